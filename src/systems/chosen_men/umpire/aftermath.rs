//! The end of a battle: losses, wagons and retreats, from the table or from the dice.

use std::cmp::{Ordering, Reverse};
use std::mem::take;

use serde::{Deserialize, Serialize};

use super::World;
use super::contact::{Decision, Member};
use super::force::{Duty, Force, Id};
use crate::board::Cell;
use crate::engine::{CommanderId, Dice};
use crate::systems::chosen_men::log::{Event, Failure, Fight, Fortune};
use crate::systems::chosen_men::march::{FASTEST, Pace, Reach, Stop, Stride};
use crate::systems::chosen_men::orders::Standing;
use crate::systems::chosen_men::setting::{Setting, Side, distance};
use crate::systems::chosen_men::tables::Spoils;

/// Extra steps tried in turn by a force whose own move would not take it out of contact.
const HASTE: [u8; 4] = [0, 1, 2, 4];

/// How a battle went.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Settlement {
    /// Nobody holds the field after a draw.
    pub holder: Option<Side>,
    pub lots: Vec<Lot>,
}

/// What a battle did to one force. It goes by name, as the force may not yet have come up.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lot {
    pub commander: CommanderId,
    pub name: String,
    /// Men lost, by unit.
    pub losses: Vec<(String, u32)>,
    /// Wagons gained, or lost if it is negative.
    pub wagons: i64,
    pub retreat: Option<Cell>,
}

impl Lot {
    fn of(force: &Force) -> Self {
        let (commander, name) = force.key();
        Self {
            commander,
            name: name.to_owned(),
            ..Self::default()
        }
    }
}

impl World {
    /// Ends each battle whose time is up. A forecast has no dice, so battles that need them go on.
    pub(super) fn end_battles(&mut self, setting: &Setting, mut dice: Option<&mut Dice>) {
        let mut ended = Vec::new();
        for index in (0..self.first_open).filter(|&index| self.battles[index].ends <= self.clock) {
            match (&self.battles[index].decision, &mut dice) {
                (Decision::Table(settlement), _) => ended.push((index, settlement.clone())),
                (Decision::Dice, Some(dice)) => {
                    ended.push((index, self.throw_for(setting, index, dice)))
                }
                _ => {}
            }
        }
        if ended.is_empty() {
            return;
        }
        for (index, settlement) in &ended {
            self.count_the_cost(setting, *index, settlement);
        }
        self.review_views(setting);
        for (index, settlement) in ended {
            self.leave_the_field(setting, index, &settlement);
            self.battles[index].decision = Decision::Done(settlement);
        }
    }

    fn throw_for(&self, setting: &Setting, index: usize, dice: &mut Dice) -> Settlement {
        let battle = &self.battles[index];
        let forces = || battle.members.iter().map(|member| &self.forces[member.id]);
        let men = |side| {
            forces()
                .filter(move |force| force.side == side)
                .map(|force| u64::from(force.detachment.men()))
        };
        let [looter, defender] = Side::BOTH.map(|side| {
            let name = format!(
                "battle {} turn {} {}",
                battle.at,
                battle.began(),
                setting.camp(side).name
            );
            dice.roll(name, 6) + odds(men(side).sum(), men(side.enemy()).sum())
        });
        let holder = match looter.cmp(&defender) {
            Ordering::Greater => Some(Side::Looter),
            Ordering::Equal => None,
            Ordering::Less => Some(Side::Defender),
        };
        let toll = setting.tables.battle.read(looter.abs_diff(defender));
        let has_lost = |force: &Force| holder.is_some_and(|holder| holder != force.side);
        let spoils: i64 = forces()
            .filter(|force| has_lost(force))
            .map(|force| i64::from(force.detachment.wagons))
            .sum();
        let winners =
            forces().filter(|force| holder == Some(force.side) && toll.wagons == Spoils::Taken);
        let captor = winners
            .min_by_key(|force| (Reverse(force.detachment.men()), force.key()))
            .map(Force::key);
        let lot = |force: &Force| {
            let share = u32::from(if holder == Some(force.side) {
                toll.winner
            } else {
                toll.loser
            });
            let losses = force
                .detachment
                .units
                .iter()
                .map(|unit| (unit.name.clone(), (unit.men * share + 50) / 100));
            let wagons = match toll.wagons {
                Spoils::Loose | Spoils::Taken if has_lost(force) => {
                    -i64::from(force.detachment.wagons)
                }
                _ if captor == Some(force.key()) => spoils,
                _ => 0,
            };
            Lot {
                losses: losses.filter(|loss| loss.1 > 0).collect(),
                wagons,
                ..Lot::of(force)
            }
        };
        Settlement {
            holder,
            lots: forces().map(lot).collect(),
        }
    }

    fn count_the_cost(&mut self, setting: &Setting, index: usize, settlement: &Settlement) {
        let (at, members) = (self.battles[index].at, self.battles[index].members.clone());
        let before: Vec<_> = members
            .iter()
            .map(|member| &self.forces[member.id])
            .map(|force| (force.side, force.detachment.look()))
            .collect();
        let lots: Vec<(Id, &Lot)> = settlement
            .lots
            .iter()
            .filter_map(|lot| Some((self.find((lot.commander, &lot.name))?, lot)))
            .collect();
        self.share_wagons(setting, &lots);
        for &(id, lot) in &lots {
            self.weaken(setting, id, &lot.losses);
            // A latecomer may fight on the table and yet be held up on the map by another result.
            let is_changed = !lot.losses.is_empty() || lot.wagons != 0;
            if is_changed
                && self.forces[id].exists()
                && members.iter().all(|member| member.id != id)
            {
                let news = format!(
                    "Shared in the result of the battle at {}, as it was fought on the table.",
                    setting.describe(at)
                );
                self.forces[id].note(self.clock, Event::Ruled(news));
            }
        }
        for (member, (side, look)) in members.iter().zip(&before) {
            let enemies = || {
                members
                    .iter()
                    .zip(&before)
                    .filter(|(_, other)| other.0 != *side)
            };
            let mut against: Vec<_> = enemies().map(|(_, other)| other.1).collect();
            against.sort_unstable();
            let fight = Fight {
                at,
                until: self.clock,
                against,
                fortune: match settlement.holder {
                    Some(holder) if holder == *side => Fortune::Won,
                    Some(_) => Fortune::Lost,
                    None => Fortune::Drawn,
                },
                losses: lots
                    .iter()
                    .filter(|lot| lot.0 == member.id)
                    .flat_map(|lot| lot.1.losses.clone())
                    .collect(),
                wagons: (look.wagons(), self.forces[member.id].detachment.wagons),
                enemy_destroyed: enemies().all(|(enemy, _)| !self.forces[enemy.id].exists()),
            };
            self.forces[member.id].note(member.joined, Event::Fought(Box::new(fight)));
        }
    }

    /// Wagons that one force loses and none gains go loose where they were.
    fn share_wagons(&mut self, setting: &Setting, lots: &[(Id, &Lot)]) {
        let size = |change: i64| u32::try_from(change.max(0)).unwrap_or(u32::MAX);
        let mut given_up = Vec::new();
        for &(id, lot) in lots {
            let detachment = &mut self.forces[id].detachment;
            let lost = size(-lot.wagons).min(detachment.wagons);
            detachment.wagons -= lost;
            given_up.extend(detachment.at.map(|at| (at, lost)));
        }
        for &(id, lot) in lots {
            let (wagons, mut due) = (&mut self.forces[id].detachment.wagons, size(lot.wagons));
            for (_, spare) in &mut given_up {
                let taken = due.min(*spare);
                (*spare, due, *wagons) =
                    (*spare - taken, due - taken, wagons.saturating_add(taken));
            }
        }
        given_up
            .into_iter()
            .for_each(|(at, wagons)| self.set_loose(setting, at, wagons, None));
    }

    /// A force with no unit left is destroyed, and its wagons go loose.
    pub(super) fn weaken(&mut self, setting: &Setting, id: Id, losses: &[(String, u32)]) {
        let force = &mut self.forces[id];
        force.detachment.units.retain_mut(|unit| {
            let lost = losses
                .iter()
                .find(|(name, _)| *name == unit.name)
                .map_or(0, |loss| loss.1);
            unit.men = unit.men.saturating_sub(lost);
            unit.men > 0
        });
        if force.detachment.units.is_empty() && force.exists() {
            self.destroy(setting, id);
        }
    }

    pub(super) fn destroy(&mut self, setting: &Setting, id: Id) {
        let force = &mut self.forces[id];
        force.duty = Duty::Destroyed;
        force.detachment.standing = Standing::default();
        force.gait.start = force.detachment.at.take();
        force.note_stage(self.clock + 1);
        let wagons = take(&mut force.detachment.wagons);
        // Wagons that were still to arrive never do.
        if let Some(at) = force
            .gait
            .start
            .filter(|_| force.detachment.arrives <= self.day)
        {
            self.set_loose(setting, at, wagons, None);
        }
    }

    fn leave_the_field(&mut self, setting: &Setting, index: usize, settlement: &Settlement) {
        let mut members = self.battles[index].members.clone();
        members.retain(|member| self.forces[member.id].exists());
        for member in &members {
            let force = &mut self.forces[member.id];
            if settlement.holder == Some(force.side) {
                force.duty = Duty::Resting;
                force.mind.truce = members.first().map(|first| first.id);
                continue;
            }
            if !force.detachment.standing.order.is_empty() {
                force.note(self.clock, Event::Failed(Failure::CheckedInBattle));
            }
            let standing = &mut force.detachment.standing;
            *standing = Standing {
                stance: standing.stance.called_off(),
                ..Standing::default()
            };
            force.mind.fired = None;
            let lot = settlement
                .lots
                .iter()
                .find(|lot| (lot.commander, lot.name.as_str()) == force.key());
            self.retire(
                setting,
                *member,
                &members,
                settlement.holder.is_none(),
                lot.and_then(|lot| lot.retreat),
            );
        }
    }

    /// Sets a force's next move: towards its own entries and out of contact. When both sides
    /// retire each backs away from the other, so that their paths cannot cross.
    pub(super) fn retire(
        &mut self,
        setting: &Setting,
        own: Member,
        parties: &[Member],
        is_mutual: bool,
        ordered: Option<Cell>,
    ) {
        let force = &self.forces[own.id];
        let Some(here) = force.at() else { return };
        let foes = parties
            .iter()
            .filter(|party| self.forces[party.id].side != force.side);
        let foes: Vec<_> = foes
            .filter_map(|foe| Some((self.forces[foe.id].at()?, foe.from)))
            .collect();
        let (south, east) = match foes
            .iter()
            .min_by_key(|foe| (here.crow_flight(foe.0), **foe))
        {
            Some(&(at, from)) if at == here => from.unwrap_or(at).towards(own.from.unwrap_or(here)),
            Some((at, _)) => at.towards(here),
            None => (0, 0),
        };
        let enemies: Vec<Cell> = foes
            .iter()
            .map(|foe| foe.0)
            .chain(self.in_view(own.id).map(|(_, at, _)| at))
            .collect();
        let rank = |stop: &Stop| {
            let (down, across) = here.towards(stop.at);
            let is_in_contact = enemies.iter().any(|&enemy| setting.touch(stop.at, enemy));
            let room = enemies.iter().map(|&enemy| distance(stop.at, enemy)).min();
            let crosses = is_mutual && down * south + across * east <= 0;
            let homeward = setting.steps_home(force.side, stop.at);
            (
                ordered.is_some_and(|to| to != stop.at),
                is_in_contact,
                crosses,
                homeward,
                Reverse(room),
                here.crow_flight(stop.at),
            )
        };
        let pace = force.detachment.pace(&setting.tables);
        let mut tries = HASTE.iter().map(|haste| {
            let pace = Pace {
                off_road: (pace.off_road + haste).min(FASTEST),
                road: (pace.road + haste).min(FASTEST),
            };
            let is_free = |cell| (!enemies.contains(&cell)).then_some(0);
            Reach::new(
                setting,
                here,
                Stride::fresh(&setting.board, here),
                pace,
                is_free,
            )
            .best(rank)
        });
        let steps = tries
            .find(|(stop, _)| matches!(rank(stop), (false, false, ..)))
            .map(|(_, steps)| steps);
        if steps.is_none() && ordered.is_some() {
            return self.retire(setting, own, parties, is_mutual, None);
        }
        let force = &mut self.forces[own.id];
        force.duty = Duty::Retiring(steps.unwrap_or_default());
        force.mind.truce = parties.first().map(|first| first.id);
    }
}

/// What the stronger side adds to its die.
fn odds(men: u64, against: u64) -> u32 {
    let reaches = |&(more, fewer): &(u64, u64)| men * fewer >= against * more;
    [(3, 2), (2, 1), (3, 1)]
        .iter()
        .filter(|ratio| reaches(ratio))
        .count() as u32
}
