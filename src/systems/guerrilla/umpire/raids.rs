//! A band's attacks, by the three tables.

use super::day::{Day, Id};
use crate::board::Cell;
use crate::systems::guerrilla::fitness::Bar;
use crate::systems::guerrilla::notice::{Event, Target};
use crate::systems::guerrilla::order::Deed;
use crate::systems::guerrilla::tables::Raid;
use crate::systems::guerrilla::troops::{Force, Kind, Losses, Morale, Outlook, Side};

impl Force {
    /// What a band is in place to do, if it has not fought today.
    fn ready_for(&self) -> Option<&Deed> {
        let is_ready = self.kind == Kind::Band && !self.today.fought && self.goal().is_none();
        self.action()
            .map(|action| &action.deed)
            .filter(|_| is_ready)
    }

    pub(super) fn is_in_ambush(&self) -> bool {
        let has_sprung = |event: &Event| {
            matches!(
                event,
                Event::Raided {
                    target: Target::Column,
                    ..
                } | Event::LetPass(_)
            )
        };
        let has_left = matches!(
            self.today.diary.last(),
            Some(Event::Retreated(_) | Event::Routed(_))
        );
        self.ready_for() == Some(&Deed::Ambush)
            || self.today.diary.iter().any(has_sprung) && !has_left
    }
}

impl Day<'_, '_> {
    /// Whether a band is fit and in place for the deed in hand, and that deed is `wanted`.
    pub fn is_poised(&self, id: Id, wanted: impl Fn(&Deed) -> bool) -> bool {
        let deed = self[id].ready_for();
        deed.is_some_and(|deed| wanted(deed) && self[id].bar(deed, self.setting).is_none())
    }

    /// Rolls on the target's table, and does to the band what it says.
    pub fn raid(&mut self, id: Id, target: Target, at: Cell) -> Raid {
        let (tables, band) = (&self.setting.tables, &self.world.forces[id]);
        let (table, roll_name, penalty) = match target {
            Target::Messenger => (&tables.messenger, "messenger", band.losses().steps()),
            Target::Train => (&tables.messenger, "train", band.losses().steps()),
            Target::Garrison => (&tables.garrison, "garrison", band.losses().steps()),
            Target::Column => (&tables.ambush, "ambush", 0),
        };
        let roll = self.turn.dice.roll(format!("{roll_name} {}", band.name), 6);
        let result = *table.read(i64::from(roll) - i64::from(penalty));

        let band = &mut self[id];
        band.today.fought = true;
        band.note(Event::Raided { target, at, result });
        band.brigades
            .iter_mut()
            .for_each(|men| men.suffer(result.loses, result.morale));
        // A band that keeps the field, and has nothing else to do, goes on lying in wait.
        let is_driven_off = result.retreats || result.morale == Morale::Rout;
        if is_driven_off || target == Target::Garrison || band.order.steps.len() > 1 {
            band.order.finish();
        }
        match result.morale {
            _ if !self.count_heads(id) => {}
            Morale::Rout => self.rout(id, at),
            _ if result.retreats => self.retreat(id, at),
            _ => {}
        }
        result
    }

    pub fn attack_garrisons(&mut self) {
        for id in self.ids(|force| force.kind == Kind::Band && force.today.is_quiet()) {
            let Some(&Deed::Raid(town)) = self[id].ready_for() else {
                continue;
            };
            let Some(garrison) = self.garrison(Side::French, town) else {
                self[id].give_up(Bar::NoGarrison(town));
                self.carry_on(id);
                continue;
            };
            let result = self.raid(id, Target::Garrison, town);
            if self.strike(garrison, 0, Target::Garrison, town, result) {
                self.yield_town(garrison);
                self.rout(garrison, town);
            }
        }
    }

    pub fn spring_ambushes(&mut self) {
        for id in self.ids(|force| force.kind == Kind::Band) {
            if !self.is_poised(id, |deed| *deed == Deed::Ambush) {
                continue;
            }
            let Some((column, at)) = self.passing_column(id) else {
                continue;
            };
            let cavalry = self[column].has_cavalry();
            self[id].outlook = Outlook {
                enemy: true,
                cavalry,
            };
            if self[id].heed_rules() && !self.is_poised(id, |deed| *deed == Deed::Ambush)
                || !self[id].guard_holds()
            {
                self.note(id, Event::LetPass(at));
                continue;
            }
            self.ambush(id, column, at);
        }
    }

    /// A French corps that marched through the band's cell, or else beside it.
    fn passing_column(&self, id: Id) -> Option<(Id, Cell)> {
        let lair = self[id].at;
        let mut near = std::iter::once(lair).chain(self.setting.board.neighbours(lair));
        near.find_map(|cell| {
            let column = *self.trodden.get(&(Side::French, cell))?;
            (!self[column].today.gone).then_some((column, cell))
        })
    }

    fn ambush(&mut self, band: Id, column: Id, at: Cell) {
        let result = self.raid(band, Target::Column, at);
        let brigades = self[column].brigades.len();
        let hit = match is_a_blow(result) && brigades > 1 {
            true => {
                let name = format!("brigade {}", self[band].name);
                self.turn.dice.roll(name, brigades as u32) as usize - 1
            }
            false => 0,
        };
        if !self.strike(column, hit, Target::Column, at, result) {
            return;
        }
        // The column may have ended its march as a garrison.
        if self[column].kind == Kind::Garrison {
            let town = self[column].at;
            self.yield_town(column);
            return self.rout(column, town);
        }
        let fugitives = if brigades > 1 {
            self.break_away(column, hit)
        } else {
            column
        };
        self.rout(fugitives, self[band].at);
    }

    /// Does to a French brigade what the table says. Gives whether it is left to run.
    fn strike(&mut self, id: Id, brigade: usize, target: Target, at: Cell, result: Raid) -> bool {
        let (loss, morale) = (result.french_lose, result.french_morale);
        let force = &mut self[id];
        force.today.fought = true;
        let Some(victim) = force
            .brigades
            .get_mut(brigade)
            .filter(|_| is_a_blow(result))
        else {
            force.note(Event::BeatOff { at });
            return false;
        };
        victim.suffer(loss, morale);
        let (brigade, runs) = (
            victim.name.clone(),
            morale == Morale::Rout && !victim.is_destroyed(),
        );
        force.note(Event::Mauled {
            target,
            at,
            brigade,
            loss,
            morale,
        });
        self.count_heads(id) && runs
    }
}

fn is_a_blow(result: Raid) -> bool {
    result.french_lose > Losses::NONE || result.french_morale > Morale::Steady
}
