//! Movement. Steps are taken in the order of their times, so nobody passes through an enemy.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::day::{Day, Id};
use crate::board::Cell;
use crate::systems::guerrilla::fitness::Bar;
use crate::systems::guerrilla::notice::{Event, Notice, Seen};
use crate::systems::guerrilla::order::Deed;
use crate::systems::guerrilla::setting::DAY;
use crate::systems::guerrilla::troops::{Force, Kind};

/// When a step ends, whose it is, where it leads and when it began.
type Stride = Reverse<(u32, Id, Cell, u32)>;

impl Day<'_, '_> {
    pub fn march(&mut self, who: impl Fn(&Force) -> bool) {
        let marchers = self.ids(|force| who(force) && !force.order.steps.is_empty());
        let mut strides: BinaryHeap<Stride> = marchers
            .iter()
            .filter_map(|&id| self.next_stride(id, 0))
            .collect();
        while let Some(Reverse((end, id, cell, start))) = strides.pop() {
            if !self[id].today.fought && self.stride(id, cell) {
                let now = if self[id].at == cell { end } else { start };
                strides.extend(self.next_stride(id, now));
            }
        }
    }

    /// A step is taken only if it can be finished by dusk.
    fn next_stride(&mut self, id: Id, now: u32) -> Option<Stride> {
        if self[id].today.fought {
            return None;
        }
        self.carry_on(id)?;
        let force = &self[id];
        let next = *force.route.front()?;
        let time = now
            + self
                .setting
                .step_time(force.pace(&self.setting.tables), force.at, next)?;
        (time <= DAY).then_some(Reverse((time, id, next, now)))
    }

    /// Gives whether the force may go on.
    fn stride(&mut self, id: Id, cell: Cell) -> bool {
        let (side, from) = (self[id].side, self[id].at);
        if self.is_held_by(side.enemy(), cell) {
            return self.meet(id, cell);
        }
        self.put(id, cell);
        self[id].route.pop_front();
        self[id].today.march(from, cell);
        if self[id].kind == Kind::Corps {
            self.trodden.entry((side, from)).or_insert(id);
            self.trodden.entry((side, cell)).or_insert(id);
            self.reinforce(id);
        }
        true
    }

    /// A corps fights the corps that it meets, and the town that it was told to attack.
    fn meet(&mut self, id: Id, cell: Cell) -> bool {
        let force = &self[id];
        let enemies: Vec<Id> = self.holders(force.side.enemy(), cell).collect();
        let is_objective = force
            .action()
            .is_some_and(|action| action.deed == Deed::Assault && action.go.last() == Some(&cell));
        let meets_regulars = enemies.iter().any(|&enemy| self[enemy].kind == Kind::Corps);
        if force.kind == Kind::Corps && (is_objective || meets_regulars) {
            self.engage(id, cell, &enemies);
            return false;
        }
        let post = enemies.iter().find(|&&enemy| self[enemy].kind.is_post());
        let notice = match post {
            Some(&post) => Notice::Place(cell, Seen::of(&self[post]).tenant()),
            None => Notice::Sighting {
                by: force.name.clone(),
                at: cell,
                troops: vec![Seen::Troops],
            },
        };
        self.turn.post.tell(self.world.forces[id].commander, notice);
        self[id].halt_before(cell)
    }
}

impl Force {
    /// Where the enemy holds the very place that it was sent to, it has come as near as it can.
    /// Gives whether it has anything else to go on with today.
    fn halt_before(&mut self, cell: Cell) -> bool {
        let is_goal = self.goal() == Some(cell);
        let is_only_a_march = self
            .action()
            .is_some_and(|action| matches!(action.deed, Deed::Arrive | Deed::GoHome));
        self.route.clear();
        if !is_goal || self.pass(cell) {
            self.note(Event::Halted { before: cell });
        } else if is_only_a_march {
            self.note(Event::Halted { before: cell });
            self.order.finish();
        } else {
            self.give_up(Bar::EnemyHolds(cell));
        }
        is_goal
    }
}
