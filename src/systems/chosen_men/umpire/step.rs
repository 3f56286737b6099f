//! One move: everyone steps together, and after each step sight, conditions and contact are judged.

use std::sync::Arc;

use super::World;
use super::force::{Course, Duty, Force, Gait, Id};
use super::obey::Aim;
use crate::board::Cell;
use crate::systems::chosen_men::log::{Event, Failure};
use crate::systems::chosen_men::march::{Goal, March, Pace, Route, Stride};
use crate::systems::chosen_men::orders::{Action, Stance};
use crate::systems::chosen_men::setting::Setting;

/// The length of a move, in a unit that every rate up to 12 divides.
const WHOLE_MOVE: u32 = 27_720;

impl World {
    pub(super) fn make_move(&mut self, setting: &Setting) {
        self.clock += 1;
        let mut contacts = self.form_up(setting);
        let already_formed = self.forces.len();
        self.plan_all(setting);
        contacts.extend(self.look(setting, &Vec::from_iter(already_formed..self.forces.len())));
        self.halt(&contacts);
        // Whatever planning changed is judged now, not at the first step of someone out of sight.
        self.ids().for_each(|id| self.judge_conditions(setting, id));
        let mut marching: Vec<Id> = self
            .ids()
            .filter(|&id| self.forces[id].next_step_time().is_some())
            .collect();
        while let Some(time) = marching
            .iter()
            .filter_map(|&id| self.forces[id].next_step_time())
            .min()
        {
            let due = marching
                .iter()
                .copied()
                .filter(|&id| self.forces[id].next_step_time() == Some(time));
            self.step_together(setting, due.collect(), &mut contacts);
            marching.retain(|&id| self.forces[id].next_step_time().is_some());
        }
        self.end_move(setting, &contacts);
    }

    /// Whatever is settled before anyone steps. Gives the enemies who are already in contact.
    fn form_up(&mut self, setting: &Setting) -> Vec<(Id, Id)> {
        let mut unchecked = Vec::new();
        for (id, force) in self.forces.iter_mut().enumerate() {
            let stride = force
                .at()
                .map(|at| Stride::fresh(&setting.board, at))
                .unwrap_or_default();
            force.gait.steps.clear();
            let steps = std::mem::take(&mut force.gait.steps);
            force.gait = Gait {
                start: force.at(),
                stride,
                steps,
                ..Gait::default()
            };
            unchecked.extend(std::mem::take(&mut force.mind.is_unchecked).then_some(id));
        }
        let contacts = self.look(setting, &unchecked);
        self.halt(&contacts);
        unchecked
            .iter()
            .for_each(|&id| self.inspect_place(setting, id));
        for id in self.ids() {
            self.judge_conditions(setting, id);
            self.obey_fired_rule(id);
        }
        self.unite(setting);
        contacts
    }

    /// A force that is detached while others plan sets off on the same move.
    fn plan_all(&mut self, setting: &Setting) {
        let mut planned = 0;
        while planned < self.forces.len() {
            let unplanned = self.in_order_of_march(planned..self.forces.len());
            planned = self.forces.len();
            unplanned.into_iter().for_each(|id| self.plan(setting, id));
        }
    }

    fn plan(&mut self, setting: &Setting, id: Id) {
        let force = &mut self.forces[id];
        match &force.duty {
            Duty::Retiring(steps) => {
                let steps = steps.clone();
                force.set_out(setting, &steps, false);
            }
            Duty::Free if force.detachment.is_handing_over => {
                force.detachment.is_handing_over = false
            }
            Duty::Free if !force.gait.is_in_contact => {
                let aim = self.aim(setting, id);
                if !self.react(setting, id, aim) {
                    self.pursue(setting, id, aim);
                }
            }
            _ => {}
        }
    }

    pub(super) fn pursue(&mut self, setting: &Setting, id: Id, aim: Aim) {
        let force = &mut self.forces[id];
        match aim {
            Aim::Stay => {}
            Aim::Loot => force.gait.is_looting = force.gait.stride.steps == 0,
            Aim::Enter(entry) => {
                force.gait.stride = Stride::fresh(&setting.board, entry);
                force.set_out(setting, &[entry], true);
            }
            Aim::Go(goal) => {
                if !force.head_for(setting, goal) {
                    force.note_once(self.clock, Event::Failed(Failure::NoWay(goal.at)));
                }
            }
        }
    }

    fn step_together(
        &mut self,
        setting: &Setting,
        mut movers: Vec<Id>,
        contacts: &mut Vec<(Id, Id)>,
    ) {
        for id in movers
            .extract_if(.., |&mut id| self.would_blunder(setting, id))
            .collect::<Vec<_>>()
        {
            self.forces[id].gait.steps.clear();
            self.forces[id].note_once(self.clock, Event::Reacted(Stance::Avoid));
        }
        movers.iter().for_each(|&id| self.step(setting, id));
        if movers.iter().any(|&id| self.forces[id].at().is_none()) {
            self.review_views(setting);
        }
        let met = self.look(setting, &movers);
        self.halt(&met);
        contacts.extend(met);
        self.round_up_strays(setting, |id| movers.binary_search(&id).is_ok());
        let already_formed = self.forces.len();
        for id in self.in_order_of_march(movers.into_iter()) {
            let Force {
                gait, detachment, ..
            } = &self.forces[id];
            if gait.arrives
                && gait.steps.is_empty()
                && !gait.is_in_contact
                && detachment.at.is_some()
            {
                let aim = self.aim(setting, id);
                self.pursue(setting, id, aim);
            }
        }
        self.look(setting, &Vec::from_iter(already_formed..self.forces.len()));
        self.ids().for_each(|id| self.judge_conditions(setting, id));
    }

    fn step(&mut self, setting: &Setting, id: Id) {
        let force = &mut self.forces[id];
        let Some(next) = force.gait.steps.pop_front() else {
            return;
        };
        force.gait.stride = force.gait.stride.after(&setting.board, next);
        match force.detachment.at.replace(next) {
            Some(entry) if entry == next => return self.deliver(id, entry),
            Some(_) => {}
            None => {
                force.detachment.left_by = None;
                force.note(self.clock, Event::Entered(next));
            }
        }
        self.inspect_place(setting, id);
    }

    fn end_move(&mut self, setting: &Setting, contacts: &[(Id, Id)]) {
        self.finish_looting(setting);
        self.drive_strays(setting);
        for force in &mut self.forces {
            force.note_stage(self.clock);
            if let (Duty::Retiring(_), Some(at)) = (&force.duty, force.at()) {
                force.note(self.clock, Event::Retired(at));
            }
            if matches!(force.duty, Duty::Retiring(_) | Duty::Resting) {
                force.duty = Duty::Free;
            }
            force.mind.is_unchecked |= force.mind.truce.take().is_some();
        }
        self.note_sightings();
        self.unite(setting);
        self.join_battles(setting, contacts);
    }
}

impl Force {
    /// At rate r, step k falls at k/r of the move.
    fn next_step_time(&self) -> Option<u32> {
        let step = u32::from(self.gait.stride.steps) + 1;
        (!self.gait.steps.is_empty()).then(|| step * WHOLE_MOVE / u32::from(self.gait.rate.max(1)))
    }

    /// Where this move's steps will leave it.
    pub(super) fn bound_for(&self) -> Option<Cell> {
        self.gait.steps.back().copied().or(self.at())
    }

    /// Sets the steps for the rest of the move towards a goal, unless there is no way there.
    pub(super) fn head_for(&mut self, setting: &Setting, goal: Goal) -> bool {
        let Some(march) = self.march_to(setting, goal) else {
            return false;
        };
        if march.stride.steps >= march.pace.rate(march.stride) {
            return true;
        }
        if !self
            .mind
            .course
            .as_ref()
            .is_some_and(|course| course.serves(march))
        {
            self.mind.course = setting.route(march).map(|route| Course::new(march, route));
        }
        self.keep_course(setting)
    }

    pub(super) fn march_to(&self, setting: &Setting, goal: Goal) -> Option<March> {
        let pace = self.detachment.pace(&setting.tables);
        Some(March {
            from: self.at()?,
            stride: self.gait.stride,
            pace,
            goal,
        })
    }

    pub(super) fn keep_course(&mut self, setting: &Setting) -> bool {
        let Some(mut course) = self.mind.course.take() else {
            return false;
        };
        let steps = course
            .route
            .0
            .get(course.next)
            .map_or(&[][..], Vec::as_slice);
        course.next += 1;
        course.from = steps.last().copied().unwrap_or(course.from);
        let arrives = course.next >= course.route.0.len();
        self.set_out(setting, steps, arrives);
        self.mind.course = (!arrives).then_some(course);
        true
    }

    pub(super) fn set_out(&mut self, setting: &Setting, steps: &[Cell], arrives: bool) {
        let pace = self.detachment.pace(&setting.tables);
        let walk = |stride, steps: &[Cell]| {
            steps.iter().fold(stride, |stride: Stride, &step| {
                stride.after(&setting.board, step)
            })
        };
        let mut stride = walk(self.gait.stride, steps);
        // Whether the whole move is on a road may hang on the march that follows.
        if let Some(&end) = steps
            .last()
            .filter(|_| arrives && stride.by_road && stride.steps < pace.off_road)
            && let Some(onward) = self
                .march_after(end, stride, pace)
                .and_then(|march| setting.route(march))
        {
            stride = walk(stride, onward.0.first().map_or(&[], Vec::as_slice));
        }
        self.gait.steps.clear();
        self.gait.steps.extend(steps);
        self.gait.rate = pace.rate(stride).max(stride.steps);
        (self.gait.arrives, self.gait.is_looting) = (arrives, false);
    }

    /// The march that its order will go straight on with from a square.
    fn march_after(&self, from: Cell, stride: Stride, pace: Pace) -> Option<March> {
        for step in &self.detachment.standing.order.steps {
            if let Some(to) = step.action.squares().find(|&square| square != from) {
                return Some(March {
                    from,
                    stride,
                    pace,
                    goal: to.into(),
                });
            }
            if !matches!(
                step.action,
                Action::Enter { .. }
                    | Action::March { .. }
                    | Action::FallBack(_)
                    | Action::Via(_)
                    | Action::Adopt(_)
            ) {
                break;
            }
        }
        None
    }
}

impl Course {
    pub(super) fn new(march: March, route: Arc<Route>) -> Self {
        Self {
            goal: march.goal,
            pace: march.pace,
            route,
            next: 0,
            from: march.from,
        }
    }

    pub(super) fn serves(&self, march: March) -> bool {
        (self.goal, self.pace, self.from, 0)
            == (march.goal, march.pace, march.from, march.stride.steps)
    }
}
