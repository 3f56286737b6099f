//! How far each square is from a goal, worked backwards from it a move at a time.

use std::cell::RefCell;
use std::mem::take;

use super::March;
use crate::board::Cell;
use crate::systems::chosen_men::setting::{Setting, distance};
use crate::systems::chosen_men::terrain::Terrain;

thread_local! {
    /// A mark for every square, kept blank between surveys so that each costs only the ground it covers.
    static BLANK: RefCell<Vec<Mark>> = const { RefCell::new(Vec::new()) };
}

/// Moves to the goal, then steps in the first of them: the less, the further on.
pub type Remaining = (u32, u8);

#[derive(Clone, Copy, Default)]
struct Mark {
    remaining: Option<Remaining>,
    crossed: Crossed,
}

/// The best way in which the survey has gone on through a square.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Crossed {
    #[default]
    Not,
    OffRoad,
    ByRoad,
}

pub struct Survey<'a> {
    setting: &'a Setting,
    marks: Vec<Mark>,
    /// The squares marked, in the order of their moves.
    marked: Vec<Cell>,
}

impl<'a> Survey<'a> {
    /// Covers the ground that a march of at most `limit` moves could cross, if there is such a march.
    pub fn new(
        setting: &'a Setting,
        march: March,
        limit: u32,
        is_shunned: &impl Fn(Cell) -> bool,
    ) -> Option<Self> {
        let mut survey = Self {
            setting,
            marks: BLANK.take(),
            marked: Vec::new(),
        };
        survey.marks.resize(setting.board.area(), Mark::default());
        // Leaving the map is one more step, so the goal is then a step into the last move.
        let last_step = u8::from(march.goal.is_exit);
        survey.mark(march.goal.at, (last_step.into(), last_step));
        let mut ends = 0..1;
        for moves in 1..=limit {
            let taken = if moves == 1 { last_step } else { 0 };
            let open = survey.marked[ends.clone()].iter();
            let open = open
                .map(|&cell| (cell, taken, setting.board.is_road(cell)))
                .collect();
            survey.sweep(open, moves, march, limit, is_shunned);
            if survey.remaining(march.from).is_some() {
                return Some(survey);
            }
            ends = if taken > 0 { 0 } else { ends.end }..survey.marked.len();
            if ends.is_empty() {
                break;
            }
        }
        None
    }

    /// Marks every square from which one move reaches any of `open`.
    fn sweep(
        &mut self,
        mut open: Vec<(Cell, u8, bool)>,
        moves: u32,
        march: March,
        limit: u32,
        is_shunned: &impl Fn(Cell) -> bool,
    ) {
        let (board, going, pace) = (&self.setting.board, self.setting.going(), march.pace);
        let rate = |by_road| if by_road { pace.road } else { pace.off_road };
        // One move is spare, as the force may have used part of its first.
        let steps_to_spare = (limit + 2 - moves).saturating_mul(rate(going.has_roads).into());
        let mut next = 0;
        while let Some(&(to, taken, by_road)) = open.get(next) {
            next += 1;
            let wades = board.at(to) == Terrain::Creek;
            if taken >= rate(by_road) || wades && taken > 0 {
                continue;
            }
            let steps = taken + 1;
            for from in going.onward(board, to) {
                let Some(index) = board.index(from) else {
                    continue;
                };
                let mark = self.marks[index];
                if mark.remaining.is_some_and(|(sooner, _)| sooner < moves) {
                    continue;
                }
                let by_road = by_road && board.is_road(from);
                let crossed = if by_road {
                    Crossed::ByRoad
                } else {
                    Crossed::OffRoad
                };
                if mark.crossed >= crossed
                    || steps > rate(by_road)
                    || distance(march.from, from) + u32::from(steps) > steps_to_spare
                    || from != march.from && is_shunned(from)
                {
                    continue;
                }
                self.mark(from, (moves, steps));
                if !wades {
                    self.marks[index].crossed = crossed;
                    open.push((from, steps, by_road));
                }
            }
        }
    }

    fn mark(&mut self, cell: Cell, remaining: Remaining) {
        let unmarked = self
            .setting
            .board
            .index(cell)
            .filter(|&index| self.marks[index].remaining.is_none());
        if let Some(index) = unmarked {
            self.marks[index].remaining = Some(remaining);
            self.marked.push(cell);
        }
    }

    pub fn remaining(&self, cell: Cell) -> Option<Remaining> {
        self.marks[self.setting.board.index(cell)?].remaining
    }
}

impl Drop for Survey<'_> {
    fn drop(&mut self) {
        for index in self
            .marked
            .iter()
            .filter_map(|&cell| self.setting.board.index(cell))
        {
            self.marks[index] = Mark::default();
        }
        BLANK.set(take(&mut self.marks));
    }
}
