//! The route that arrives in the fewest moves. It is planned on the map alone, which everyone knows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::survey::Survey;
use super::{Pace, Reach, Stop, Stride, can_step};
use crate::board::{Cell, Nearby, Topology, crookedness};
use crate::systems::chosen_men::setting::{Setting, distance};

/// Routes are remembered on maps of up to this many squares, and up to this many of them.
const SMALL_MAP: usize = 2_000;
const MOST_REMEMBERED: usize = 100_000;
/// How many moves out of its way a force will go to keep clear of the enemy.
const LONGEST_DETOUR: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Goal {
    pub at: Cell,
    /// The march goes on off the map. That step is written as the same square again.
    pub is_exit: bool,
}

/// A march to be planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct March {
    pub from: Cell,
    pub stride: Stride,
    pub pace: Pace,
    pub goal: Goal,
}

/// The steps of each move. The first is what is left of the move in hand, and may be empty.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Route(pub Vec<Vec<Cell>>);

impl From<Cell> for Goal {
    fn from(at: Cell) -> Self {
        Self { at, is_exit: false }
    }
}

impl March {
    /// The moves that it would take over open country.
    fn open_moves(self) -> u32 {
        (distance(self.from, self.goal.at) + 1).div_ceil(self.pace.off_road.max(1).into())
    }
}

impl Setting {
    /// A march that starts with a whole move.
    pub fn march(&self, from: Cell, pace: Pace, goal: impl Into<Goal>) -> March {
        March {
            from,
            stride: Stride::fresh(&self.board, from),
            pace,
            goal: goal.into(),
        }
    }

    pub fn route(&self, march: March) -> Option<Arc<Route>> {
        let (going, March { from, goal, .. }) = (self.going(), march);
        if !going.connects(from, goal.at) {
            return None;
        }
        let is_one_step =
            distance(from, goal.at) == 1 && !goal.is_exit && can_step(&self.board, from, goal.at);
        if is_one_step && march.stride.after(&self.board, goal.at).fits(march.pace) {
            return Some(Arc::new(Route(vec![vec![goal.at]])));
        }
        let remembers = self.board.area() <= SMALL_MAP;
        if remembers && let Some(route) = going.known.read().ok()?.get(&march) {
            return Some(route.clone());
        }
        // Most marches are nearly straight, so a narrow survey is tried first.
        let mut limits = std::iter::successors(Some(march.open_moves() + 1), |limit| {
            (*limit as usize <= self.board.area()).then(|| limit + limit / 2 + 1)
        });
        let route = Arc::new(limits.find_map(|limit| self.plan(march, limit, |_| false))?);
        if remembers
            && let Ok(mut known) = going.known.write()
            && known.len() < MOST_REMEMBERED
        {
            known.insert(march, route.clone());
        }
        Some(route)
    }

    /// The quickest route that keeps off some squares, unless it is a very long way round.
    pub fn detour(&self, march: March, is_shunned: impl Fn(Cell) -> bool) -> Option<Route> {
        if is_shunned(march.goal.at) {
            return None;
        }
        self.plan(march, march.open_moves() + LONGEST_DETOUR, is_shunned)
    }

    fn plan(&self, march: March, limit: u32, is_shunned: impl Fn(Cell) -> bool) -> Option<Route> {
        let March {
            from, pace, goal, ..
        } = march;
        let survey = Survey::new(self, march, limit, &is_shunned)?;
        let arrives = |stop: &Stop| {
            stop.at == goal.at
                && (!goal.is_exit || stop.stride.after(&self.board, goal.at).fits(pace))
        };
        let stray = |cell| (!is_shunned(cell)).then(|| Topology::Eight.stray(from, goal.at, cell));
        // Each move goes as far on as it can, and among equals keeps nearest the straight line.
        let rank = |stop: &Stop| {
            let remaining = survey.remaining(stop.at).unwrap_or((u32::MAX, 0));
            let line = crookedness(from, goal.at, stop.at);
            (
                !arrives(stop),
                remaining,
                line,
                stop.stride.steps,
                stop.straying,
                !stop.stride.by_road,
            )
        };
        let (mut here, mut stride, mut moves) = (from, march.stride, Vec::new());
        for _ in 0..=limit {
            let (stop, mut steps) = Reach::new(self, here, stride, pace, stray).best(rank);
            steps.extend((goal.is_exit && arrives(&stop)).then_some(goal.at));
            moves.push(steps);
            if arrives(&stop) {
                return Some(Route(moves));
            }
            (here, stride) = (stop.at, Stride::fresh(&self.board, stop.at));
        }
        None
    }

    /// Of the squares that are `wanted`, the one that a force would reach first.
    pub fn soonest(
        &self,
        from: Cell,
        pace: Pace,
        among: &Nearby<()>,
        wanted: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let will_do = |cell| wanted(cell) && self.going().connects(from, cell);
        let moves = |cell| {
            self.route(self.march(from, pace, cell))
                .map_or(u32::MAX, |route| route.0.len() as u32)
        };
        let (nearest, ()) = among.nearest(Topology::Eight, from, |cell, ()| will_do(cell))?;
        let rivals = among.around(from, moves(nearest).saturating_mul(pace.road.into()));
        rivals
            .map(|(cell, ())| cell)
            .filter(|&cell| will_do(cell))
            .min_by_key(|&cell| {
                (
                    moves(cell),
                    distance(from, cell),
                    from.crow_flight(cell),
                    cell,
                )
            })
    }
}
