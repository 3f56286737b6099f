//! Working through an order, clause by clause, on what the detachment itself knows.

use std::mem::take;

use super::World;
use super::force::{Force, Id};
use crate::board::Cell;
use crate::systems::chosen_men::log::{Event, Failure, roughly};
use crate::systems::chosen_men::march::Goal;
use crate::systems::chosen_men::orders::{
    Action, Condition, Step, keep_destination, waits_to_enter,
};
use crate::systems::chosen_men::setting::{Setting, distance};

/// What its order asks of a force now.
#[derive(Clone, Copy)]
pub enum Aim {
    Stay,
    Loot,
    Enter(Cell),
    Go(Goal),
}

/// Where a clause stands.
pub enum Progress {
    Under(Aim),
    Done,
    Failed(Failure),
}

use Progress::{Done, Failed, Under};

pub fn go(to: Cell) -> Progress {
    Under(Aim::Go(to.into()))
}

impl World {
    /// Finishes every clause that is done or takes no time, and gives the aim of the next.
    pub(super) fn aim(&mut self, setting: &Setting, id: Id) -> Aim {
        while let Some(action) = self.clause_in_hand(setting, id) {
            match self.progress(setting, id, action) {
                Under(aim) => return aim,
                Done => {}
                Failed(why) => self.forces[id].note(self.clock, Event::Failed(why)),
            }
            self.forces[id].finish();
        }
        Aim::Stay
    }

    /// A clause's own condition is tested once, when the clause is reached.
    fn clause_in_hand(&mut self, setting: &Setting, id: Id) -> Option<Action> {
        loop {
            let order = &self.forces[id].detachment.standing.order;
            let Step { action, guard } = order.steps.front()?.clone();
            if guard
                .as_ref()
                .is_none_or(|test| test.holds(&mut |&condition| self.holds(setting, id, condition)))
            {
                self.forces[id].detachment.standing.order.choose();
                return Some(action);
            }
            self.forces[id].note(self.clock, Event::Skipped(Box::new(Step { action, guard })));
            self.forces[id].finish();
        }
    }

    fn progress(&mut self, setting: &Setting, id: Id, action: Action) -> Progress {
        let (day, now) = (self.day, self.clock);
        let detachment = &mut self.forces[id].detachment;
        let has_come = |turn: Option<u32>| {
            turn.is_some_and(|turn| detachment.standing.has_come(turn, day, now))
        };
        match (action, detachment.at, detachment.left_by) {
            (Action::Enter { .. }, Some(_), _) => Done,
            (Action::Enter { on, .. }, ..) if on.is_some() && !has_come(on) => Under(Aim::Stay),
            (Action::Enter { at, .. }, _, left_by) => Under(Aim::Enter(left_by.unwrap_or(at))),
            (Action::Adopt(stance), ..) => {
                detachment.standing.stance = stance;
                Done
            }
            (Action::Hold { until, .. }, ..) if has_come(until) => Done,
            (_, None, Some(entry)) if !waits_to_enter(&detachment.standing.order.steps) => {
                Under(Aim::Enter(entry))
            }
            (Action::Hold { at: None, .. }, ..) => Under(Aim::Stay),
            (Action::Pause(moves), ..) => self.forces[id].pause(moves),
            (Action::Detach(split), ..) => self.detach(setting, id, *split),
            (Action::Join(host), None, _)
                if self
                    .find((self.forces[id].key().0, &host))
                    .is_some_and(|host| self.forces[host].at().is_none()) =>
            {
                Under(Aim::Stay)
            }
            (_, None, _) => Failed(Failure::OffTheMap),
            (action, Some(here), _) => self.progress_on_the_map(setting, id, here, action),
        }
    }

    fn progress_on_the_map(
        &mut self,
        setting: &Setting,
        id: Id,
        here: Cell,
        action: Action,
    ) -> Progress {
        let force = &mut self.forces[id];
        if let Some(cut_off) = action
            .squares()
            .find(|&square| !setting.going().connects(here, square))
        {
            return Failed(Failure::NoWay(cut_off));
        }
        if matches!(action, Action::FallBack(_) | Action::GoHome) {
            force.detachment.standing.stance = force.detachment.standing.stance.called_off();
        }
        match action {
            Action::March { .. } | Action::FallBack(_) | Action::Via(_) | Action::Patrol(_) => {
                force.next_waypoint(self.clock, here)
            }
            Action::Hold { at: Some(post), .. } if post != here => go(post),
            Action::Hold { .. } if force.gait.stride.steps > 0 => {
                force.note_once(self.clock, Event::Reached(here));
                Under(Aim::Stay)
            }
            Action::Loot(prize) => self.seek_loot(setting, id, here, prize),
            Action::Deliver(entry) => self.head_home(setting, id, here, entry, true),
            Action::GoHome => self.head_home(setting, id, here, None, false),
            Action::TakeWagons => self.chase_strays(setting, id, here),
            Action::LeaveWagons => self.leave_wagons(setting, id, here),
            Action::Follow(name) | Action::Join(name) => self.seek_friend(setting, id, here, name),
            Action::MarchToGuns => self.seek_guns(setting, id, here),
            _ => Under(Aim::Stay),
        }
    }

    pub(super) fn judge_conditions(&mut self, setting: &Setting, id: Id) {
        let force = &self.forces[id];
        let rules = &force.detachment.standing.order.rules;
        if !rules.is_empty() && force.mind.fired.is_none() && force.exists() {
            let fired = rules.iter().position(|rule| {
                rule.test
                    .holds(&mut |&condition| self.holds(setting, id, condition))
            });
            let rule = fired.map(|fired| Event::Fired(Box::new(rules[fired].clone())));
            self.forces[id].mind.fired = fired;
            rule.into_iter()
                .for_each(|rule| self.forces[id].note(self.clock, rule));
        }
    }

    /// The clauses of a rule that has fired replace what was left to do.
    pub(super) fn obey_fired_rule(&mut self, id: Id) {
        let force = &mut self.forces[id];
        let standing = &mut force.detachment.standing;
        let Some(fired) = force
            .mind
            .fired
            .take()
            .filter(|&fired| fired < standing.order.rules.len())
        else {
            return;
        };
        let steps = standing.order.rules.remove(fired).steps;
        let left = std::mem::replace(&mut standing.order.steps, steps.into());
        let is_entry = |step: &Step| matches!(step.action, Action::Enter { .. });
        if force.detachment.at.is_none() && !standing.order.steps.iter().any(is_entry) {
            // Wherever it is now to go, it has still to come on.
            left.iter()
                .find(|step| is_entry(step))
                .into_iter()
                .for_each(|entry| standing.order.steps.push_front(entry.clone()));
        }
        if !standing
            .order
            .steps
            .iter()
            .any(|step| matches!(step.action, Action::Via(_)))
        {
            standing.stance = standing.stance.called_off();
        }
        keep_destination(&mut standing.order.steps, left);
        (force.mind.errand, force.mind.trace) = (None, None);
    }

    fn holds(&self, setting: &Setting, id: Id, condition: Condition) -> bool {
        let Force {
            detachment, mind, ..
        } = &self.forces[id];
        let enemy_strength = || {
            self.in_view(id)
                .map(|(enemy, ..)| u64::from(enemy.detachment.look().men()))
                .sum::<u64>()
        };
        let own_strength = || u64::from(roughly(detachment.men()));
        match condition {
            Condition::EnemySeen => !mind.views.is_empty(),
            Condition::ArmSeen(wanted) => self.in_view(id).any(|(enemy, ..)| {
                enemy
                    .detachment
                    .look()
                    .arms()
                    .any(|arm| arm.passes_for(wanted))
            }),
            Condition::EnemyWithin(range) => self.in_view(id).any(|(_, at, _)| {
                detachment
                    .at
                    .is_some_and(|here| distance(here, at) <= range)
            }),
            Condition::EnemyStronger => enemy_strength() > own_strength(),
            Condition::EnemyWeaker => (1..own_strength()).contains(&enemy_strength()),
            Condition::Gunfire => self.has_heard_guns(id),
            Condition::Carrying(points) => detachment.wagons >= points,
            Condition::Held(place) => self.thinks_held(setting, id, place),
            Condition::Turn(turn) => detachment.standing.has_come(turn, self.day, self.clock),
        }
    }

    /// An enemy on or beside a place holds it. Out of sight of the place, the last word stands.
    fn thinks_held(&self, setting: &Setting, id: Id, place: Cell) -> bool {
        let Force {
            detachment, mind, ..
        } = &self.forces[id];
        let mut last_seen = detachment
            .log
            .trails
            .iter()
            .filter_map(|trail| trail.glimpses.last());
        self.in_view(id).any(|(_, at, _)| setting.touch(at, place))
            || !detachment.at.is_some_and(|here| setting.sees(here, place))
                && (mind.thought_held.contains(&place)
                    || last_seen.any(|glimpse| setting.touch(glimpse.1, place)))
    }
}

impl Force {
    /// Moves a march or patrol on past any waypoint that it stands on.
    fn next_waypoint(&mut self, now: u8, here: Cell) -> Progress {
        let Some(step) = self.detachment.standing.order.steps.front_mut() else {
            return Done;
        };
        match &mut step.action {
            Action::March { via, .. } => {
                via.drain(..via.iter().take_while(|&&square| square == here).count());
            }
            Action::Patrol(beat) => {
                let passed = beat.iter().take_while(|&&square| square == here).count();
                beat.rotate_left(passed);
            }
            _ => {}
        }
        let next = step
            .action
            .squares()
            .next()
            .filter(|&square| square != here);
        next.map(go).unwrap_or_else(|| {
            if self.gait.stride.steps > 0 {
                self.note(now, Event::Reached(here));
            }
            Done
        })
    }

    /// Counts off one whole move of a pause.
    fn pause(&mut self, moves: u32) -> Progress {
        if moves == 0 {
            return Done;
        }
        if let Some(step) = self
            .detachment
            .standing
            .order
            .steps
            .front_mut()
            .filter(|_| self.gait.stride.steps == 0)
        {
            step.action = Action::Pause(moves - 1);
        }
        Under(Aim::Stay)
    }

    /// Takes up any stance that comes next in its order, as it must before contact is judged.
    pub(super) fn take_stance(&mut self) {
        let mut steps = take(&mut self.detachment.standing.order.steps);
        while let Some(Step {
            action,
            guard: None,
        }) = steps.front()
        {
            match action {
                Action::Adopt(stance) => self.detachment.standing.stance = *stance,
                Action::Enter { .. } => {}
                _ => break,
            }
            steps.pop_front();
        }
        self.detachment.standing.order.steps = steps;
    }
}
