//! Stances: what a detachment does, in place of its orders, about the enemy that it can see.

use std::cmp::Reverse;
use std::sync::Arc;

use super::World;
use super::force::{Course, Id};
use super::obey::Aim;
use crate::board::Cell;
use crate::systems::chosen_men::detachment::pace_of;
use crate::systems::chosen_men::log::{Event, Failure};
use crate::systems::chosen_men::march::{Goal, Reach, Stop, Stride};
use crate::systems::chosen_men::orders::Stance;
use crate::systems::chosen_men::setting::{Setting, distance};

/// The least distance that is out of contact.
const CLEAR: u32 = 2;
/// A shadower stays this close, so that a move by its quarry does not lose him.
const SHADOWING: u32 = 4;

/// An enemy in view, as a wary force weighs him.
#[derive(Clone, Copy)]
struct Threat {
    at: Cell,
    /// Where another move like his last would put him.
    expected: Cell,
    /// The distance at which his next move cannot bring contact.
    berth: u32,
}

/// How far inside anyone's berth a square is.
fn danger(threats: &[Threat], cell: Cell) -> u32 {
    let each = threats
        .iter()
        .map(|threat| threat.berth.saturating_sub(distance(cell, threat.at)));
    each.max().unwrap_or(0)
}

fn is_beside(setting: &Setting, threats: &[Threat], cell: Cell) -> bool {
    threats.iter().any(|threat| setting.touch(cell, threat.at))
}

impl World {
    /// Plans the move if its stance has anything to say, and tells whether it had.
    pub(super) fn react(&mut self, setting: &Setting, id: Id, aim: Aim) -> bool {
        let force = &self.forces[id];
        let (stance, Some(here)) = (force.detachment.standing.stance, force.at()) else {
            return false;
        };
        match stance {
            Stance::Steady => false,
            Stance::Shadow if force.mind.views.is_empty() => self.cast_about(setting, id, here),
            _ if force.mind.views.is_empty() => false,
            Stance::Attack => self.attack(setting, id, here),
            Stance::Avoid => self.avoid(setting, id, aim),
            Stance::Shadow => self.shadow(setting, id, here),
        }
    }

    fn attack(&mut self, setting: &Setting, id: Id, here: Cell) -> bool {
        let seen = self.in_view(id).map(|(_, at, _)| at);
        let nearest = seen
            .filter(|&at| setting.going().connects(here, at))
            .min_by_key(|&at| nearness(here, at));
        let Some(enemy) = nearest else { return false };
        let force = &mut self.forces[id];
        force.note_once(self.clock, Event::Reacted(Stance::Attack));
        force.head_for(setting, enemy.into());
        force.gait.arrives = false;
        true
    }

    /// It goes on with its orders by a way that keeps clear, and gives ground where it must.
    fn avoid(&mut self, setting: &Setting, id: Id, aim: Aim) -> bool {
        let threats = self.threats(setting, id);
        let goal = match aim {
            Aim::Go(goal) => Some(goal),
            _ => None,
        };
        let has_way = goal.is_none_or(|goal| self.steer_round(setting, id, goal, &threats));
        if goal.is_none() {
            self.pursue(setting, id, aim);
        }
        let force = &self.forces[id];
        let leaves = goal.is_some_and(|goal| goal.is_exit) && force.gait.arrives;
        if has_way
            && (leaves
                || force
                    .bound_for()
                    .is_none_or(|end| danger(&threats, end) == 0))
        {
            return true;
        }
        let side = force.side;
        self.sidestep(setting, id, &threats, |stop| {
            let onward = goal.map_or(0, |goal| stop.at.crow_flight(goal.at));
            (onward, stop.stride.steps, setting.steps_home(side, stop.at))
        });
        let event = match goal {
            Some(goal) if !has_way => Event::Failed(Failure::WayBarred(goal.at)),
            _ => Event::Reacted(Stance::Avoid),
        };
        self.forces[id].note_once(self.clock, event);
        true
    }

    /// Sets out for a goal by a route that passes no enemy in view, if there is one.
    fn steer_round(&mut self, setting: &Setting, id: Id, goal: Goal, threats: &[Threat]) -> bool {
        let force = &mut self.forces[id];
        let Some(march) = force.march_to(setting, goal) else {
            return false;
        };
        let is_shunned = |cell| is_beside(setting, threats, cell);
        let kept = force
            .mind
            .course
            .take()
            .filter(|course| course.serves(march));
        let course = kept.or_else(|| Some(Course::new(march, setting.route(march)?)));
        let is_clear = |course: &Course| {
            !course
                .route
                .0
                .iter()
                .skip(course.next)
                .flatten()
                .any(|&cell| is_shunned(cell))
        };
        force.mind.course = course.filter(is_clear).or_else(|| {
            let detour = setting.detour(march, is_shunned)?;
            force.note_once(self.clock, Event::Reacted(Stance::Avoid));
            Some(Course::new(march, Arc::new(detour)))
        });
        force.keep_course(setting)
    }

    fn shadow(&mut self, setting: &Setting, id: Id, here: Cell) -> bool {
        let threats = self.threats(setting, id);
        let nearest = threats
            .iter()
            .min_by_key(|threat| (nearness(here, threat.at), threat.expected));
        let Some(&quarry) = nearest else { return false };
        self.sidestep(setting, id, &threats, |stop| {
            let views = [quarry.expected, quarry.at].map(|at| setting.sees(stop.at, at));
            let spare_sight = setting
                .sight_from(stop.at)
                .saturating_sub(setting.tables.ground_sight);
            let lag = distance(stop.at, quarry.expected).saturating_sub(SHADOWING + spare_sight);
            (
                Reverse(views),
                lag,
                stop.stride.steps,
                stop.at.crow_flight(quarry.expected),
            )
        });
        let force = &mut self.forces[id];
        force.mind.quarry = Some(quarry.at);
        force.note_once(self.clock, Event::Reacted(Stance::Shadow));
        true
    }

    /// A shadower that has lost its quarry goes to where it last saw him before it gives up.
    fn cast_about(&mut self, setting: &Setting, id: Id, here: Cell) -> bool {
        let force = &mut self.forces[id];
        force.mind.quarry.take_if(|last_seen| *last_seen == here);
        let is_searching = force
            .mind
            .quarry
            .is_some_and(|last_seen| force.head_for(setting, last_seen.into()));
        force.gait.arrives = false;
        is_searching
    }

    /// Moves to the safest square in reach, and among those to the one that ranks first.
    fn sidestep<K: Ord>(
        &mut self,
        setting: &Setting,
        id: Id,
        threats: &[Threat],
        rank: impl Fn(&Stop) -> K,
    ) {
        let force = &mut self.forces[id];
        let Some(here) = force.at() else { return };
        let pace = force.detachment.pace(&setting.tables);
        let is_clear = |cell| (!is_beside(setting, threats, cell)).then_some(0);
        let reach = Reach::new(setting, here, force.gait.stride, pace, is_clear);
        let (_, steps) = reach.best(|stop| (danger(threats, stop.at), rank(stop)));
        // With nowhere safer to go, a looter may as well finish.
        if !(steps.is_empty() && force.gait.is_looting) {
            force.set_out(setting, &steps, false);
        }
    }

    fn threats(&self, setting: &Setting, id: Id) -> Vec<Threat> {
        let threats = self.in_view(id).map(|(enemy, at, view)| {
            let look = enemy.detachment.look();
            let rate = pace_of(look.arms(), look.wagons(), &setting.tables)
                .rate(Stride::fresh(&setting.board, at));
            let (south, east) = view.heading.unwrap_or_default();
            let expected = at
                .offset(south as i16, east as i16)
                .filter(|&cell| setting.board.contains(cell));
            let is_standing = view.heading == Some((0, 0));
            Threat {
                at,
                expected: expected.unwrap_or(at),
                berth: CLEAR + if is_standing { 0 } else { rate.into() },
            }
        });
        threats.collect()
    }

    /// A wary force stops short rather than step up to an enemy who has just come into view.
    pub(super) fn would_blunder(&self, setting: &Setting, id: Id) -> bool {
        let force = &self.forces[id];
        let next = force
            .gait
            .steps
            .front()
            .filter(|&&next| force.at() != Some(next));
        force.avoids_battle()
            && force.mind.truce.is_none()
            && next.is_some_and(|&next| self.in_view(id).any(|(_, at, _)| setting.touch(next, at)))
    }
}

/// Ranks squares from the nearest out, by nothing but where they are.
fn nearness(here: Cell, there: Cell) -> (u32, u64, Cell) {
    (distance(here, there), here.crow_flight(there), there)
}
