//! Battles: who is drawn into one, and what follows from its result.

use serde::{Deserialize, Serialize};

use super::day::{Day, Id};
use crate::board::Cell;
use crate::systems::guerrilla::notice::{Event, Fate, Notice, Tenant};
use crate::systems::guerrilla::order::{Deed, Order};
use crate::systems::guerrilla::troops::{Kind, Losses, Morale, Side};

/// A fight for one cell.
#[derive(Clone, Serialize, Deserialize)]
pub struct Engagement {
    pub at: Cell,
    pub attacker: Side,
    pub forces: Vec<Id>,
    pub decision: Option<Decision>,
}

/// A result, from the table or the dice.
#[derive(Clone, Serialize, Deserialize)]
pub struct Decision {
    /// `None` is a draw.
    pub holder: Option<Side>,
    /// A force, one of its brigades, and its loss.
    pub losses: Vec<(Id, usize, Losses)>,
    pub routed: Vec<Id>,
}

impl Day<'_, '_> {
    /// Attacking troops who are already drawn up for a battle brings the attacker into that one.
    pub fn engage(&mut self, id: Id, at: Cell, defenders: &[Id]) {
        let under_way = defenders
            .iter()
            .find_map(|defender| self.engaged.get(defender))
            .copied();
        let battle = under_way.unwrap_or(self.world.battles.len());
        self.draw_in(id, battle);
        if under_way.is_none() {
            self.world.battles.push(Engagement {
                at,
                attacker: self[id].side,
                forces: Vec::new(),
                decision: None,
            });
            defenders
                .iter()
                .for_each(|&defender| self.draw_in(defender, battle));
        }
    }

    /// A corps that enters a cell under attack joins its defence.
    pub fn reinforce(&mut self, id: Id) {
        let at = self[id].at;
        let is_here = |battle: &usize| self.world.battles[*battle].at == at;
        let battle = self
            .here(at)
            .filter_map(|friend| self.engaged.get(&friend).copied())
            .find(is_here);
        if let Some(battle) = battle {
            self.draw_in(id, battle);
        }
    }

    fn draw_in(&mut self, id: Id, battle: usize) {
        self.engaged.insert(id, battle);
        self[id].today.fought = true;
    }

    /// Guerrillas may have routed one side since the troops met, which leaves the other the field.
    pub fn draw_up_battles(&mut self) {
        let mut battles = std::mem::take(&mut self.world.battles);
        for id in self.ids(|_| true) {
            if let Some(&battle) = self.engaged.get(&id) {
                battles[battle].forces.push(id);
            }
        }
        for battle in battles {
            let is_there = |side| battle.forces.iter().any(|&id| self[id].side == side);
            if Side::BOTH.into_iter().all(is_there) {
                self.world.battles.push(battle);
            } else {
                battle
                    .forces
                    .iter()
                    .for_each(|&id| self.advance(id, battle.at));
            }
        }
        self.world.battles.sort_by_key(|battle| battle.at);
    }

    pub fn conclude_battles(&mut self) {
        for mut battle in std::mem::take(&mut self.world.battles) {
            if let Some(decision) = battle.decision.take() {
                self.conclude(&battle, decision);
            }
        }
    }

    fn conclude(&mut self, battle: &Engagement, decision: Decision) {
        let strengths: Vec<u32> = battle.forces.iter().map(|&id| self[id].men()).collect();
        for (id, brigade, loss) in decision.losses {
            if let Some(brigade) = self[id].brigades.get_mut(brigade) {
                brigade.suffer(loss, Morale::Steady);
            }
        }
        let (mut winners, mut losers) = (Vec::new(), Vec::new());
        for (&id, before) in battle.forces.iter().zip(strengths) {
            let fate = match decision.holder {
                None => Fate::Drew,
                Some(side) if side == self[id].side => Fate::Won,
                Some(_) => Fate::Lost,
            };
            let men_lost = before.saturating_sub(self[id].men());
            self.note(
                id,
                Event::Battle {
                    at: battle.at,
                    fate,
                    men_lost,
                },
            );
            // They know who turned them out, even if none is left near enough to see him there.
            if fate == Fate::Lost
                && self[id].at == battle.at
                && self.setting.is_settlement(battle.at)
            {
                self.turn
                    .post
                    .tell(self[id].commander, Notice::Place(battle.at, Tenant::Corps));
            }
            match fate {
                _ if self[id].today.gone || !self.count_heads(id) => {}
                Fate::Won => winners.push(id),
                Fate::Lost => losers.push(id),
                Fate::Drew => {}
            }
        }
        let threat = winners.first().map_or(battle.at, |&id| self[id].at);
        for id in losers {
            self.withdraw(id, battle.at, threat, decision.routed.contains(&id));
        }
        winners
            .into_iter()
            .for_each(|id| self.advance(id, battle.at));
    }

    /// Beaten militia turn guerrilla. Other beaten troops are shaken, and forget their orders.
    fn withdraw(&mut self, id: Id, field: Cell, threat: Cell, is_routed: bool) {
        let kind = self[id].kind;
        let morale = match kind {
            _ if is_routed => Morale::Rout,
            Kind::Militia => Morale::Steady,
            _ => Morale::Shaken,
        };
        self[id]
            .brigades
            .iter_mut()
            .for_each(|brigade| brigade.suffer(Losses::NONE, morale));
        self[id].order = Order::default();
        match kind {
            Kind::Militia => self.turn_guerrilla(id, threat),
            Kind::Garrison => self.yield_town(id),
            _ => self[id].order = Order::from_iter([Deed::Rally.here()]),
        }
        match kind {
            Kind::Militia => {}
            _ if is_routed => self.rout(id, field),
            _ => self.retreat(id, threat),
        }
        if self[id].at == field {
            self.note(id, Event::Surrendered);
            self.disband(id);
        }
    }

    fn turn_guerrilla(&mut self, id: Id, threat: Cell) {
        let (town, full) = (self[id].at, self.setting.tables.supply.band);
        (self[id].kind, self[id].supply, self[id].today.filled) = (Kind::Band, full, true);
        if let Some(to) = self.step_back(id, threat) {
            self.note(id, Event::TookToTheHills { town, to });
        }
    }

    /// A victor that was making for the cell takes it, and does there what takes no time.
    fn advance(&mut self, id: Id, field: Cell) {
        let from = self[id].at;
        if self[id].route.front() == Some(&field) && !self.is_held_by(self[id].side.enemy(), field)
        {
            self.put(id, field);
            self[id].route.pop_front();
            self[id].today.step(from, field);
            self.carry_on(id);
        }
    }
}
