//! How troops march: what a move allows, and the quickest way across the map.

mod reach;
mod route;
mod survey;
#[cfg(test)]
mod tests;

use std::sync::{Arc, RwLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use reach::{Reach, Stop};
pub use route::{Goal, March, Route};

use super::setting::Setting;
use super::terrain::Terrain;
use crate::board::{Board, Cell, Regions};

/// The most steps a move that a house rule may give.
pub const FASTEST: u8 = 12;

/// Straight steps come first, so that they win a tie.
const STEPS: [(i16, i16); 8] = [
    (-1, 0),
    (0, -1),
    (0, 1),
    (1, 0),
    (-1, -1),
    (-1, 1),
    (1, -1),
    (1, 1),
];

/// Steps a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pace {
    pub off_road: u8,
    pub road: u8,
}

/// How much of a move has been used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stride {
    pub steps: u8,
    /// It began on a road, and every step has ended on one.
    pub by_road: bool,
    /// It was a step into a creek, which takes all of it.
    waded: bool,
}

/// The map as marching sees it.
pub struct Going {
    /// For each square, a bit for each of [`STEPS`] that can be taken from it.
    ways: Vec<u8>,
    regions: Regions,
    has_roads: bool,
    /// Routes already found. Simulated campaigns ask for the same ones over and over.
    known: RwLock<FxHashMap<March, Arc<Route>>>,
}

impl Pace {
    pub fn slower(self, other: Self) -> Self {
        Self {
            off_road: self.off_road.min(other.off_road),
            road: self.road.min(other.road),
        }
    }

    /// The steps in a move that has gone like this.
    pub fn rate(self, stride: Stride) -> u8 {
        match stride {
            Stride { waded: true, .. } => 1,
            Stride { by_road: true, .. } => self.road,
            _ => self.off_road,
        }
    }
}

impl Stride {
    /// A move with nothing left in it.
    pub const SPENT: Self = Self {
        steps: u8::MAX,
        by_road: false,
        waded: false,
    };

    pub fn fresh(board: &Board<Terrain>, start: Cell) -> Self {
        Self {
            by_road: board.is_road(start),
            ..Self::default()
        }
    }

    pub fn after(self, board: &Board<Terrain>, step: Cell) -> Self {
        Self {
            steps: self.steps.saturating_add(1),
            by_road: self.by_road && board.is_road(step),
            waded: self.waded || board.at(step) == Terrain::Creek,
        }
    }

    fn fits(self, pace: Pace) -> bool {
        self.steps <= pace.rate(self)
    }
}

/// Whether two neighbouring squares touch only at a corner, with water or swamp on both sides.
pub fn is_barred_diagonal(board: &Board<Terrain>, from: Cell, to: Cell) -> bool {
    from.row != to.row
        && from.column != to.column
        && board.at(Cell::new(from.row, to.column)).is_wet()
        && board.at(Cell::new(to.row, from.column)).is_wet()
}

fn can_step(board: &Board<Terrain>, from: Cell, to: Cell) -> bool {
    let is_firm = |cell| {
        board
            .get(cell)
            .is_some_and(|ground| !ground.is_impassable())
    };
    is_firm(from) && is_firm(to) && !is_barred_diagonal(board, from, to)
}

impl Going {
    pub fn new(board: &Board<Terrain>) -> Self {
        let ways_from = |from: Cell| {
            let is_open = |&(south, east)| {
                from.offset(south, east)
                    .is_some_and(|to| can_step(board, from, to))
            };
            STEPS
                .iter()
                .rfold(0, |ways, step| ways << 1 | u8::from(is_open(step)))
        };
        Self {
            ways: board.cells().map(ways_from).collect(),
            regions: board.regions(|from, to| can_step(board, from, to)),
            has_roads: board.roads().next().is_some(),
            known: RwLock::default(),
        }
    }

    pub fn connects(&self, from: Cell, to: Cell) -> bool {
        self.regions.are_joined(from, to)
    }

    /// The squares one step away.
    fn onward(&self, board: &Board<Terrain>, from: Cell) -> impl Iterator<Item = Cell> + use<> {
        let mut ways = board.index(from).map_or(0, |index| self.ways[index]);
        std::iter::from_fn(move || {
            let &(south, east) = STEPS.get(ways.trailing_zeros() as usize)?;
            ways &= ways - 1;
            Some(Cell::new(
                from.row.wrapping_add_signed(south),
                from.column.wrapping_add_signed(east),
            ))
        })
    }
}

impl Setting {
    /// For every square, the steps to the nearest of these.
    pub fn steps_from(&self, sources: impl Iterator<Item = Cell>) -> Vec<u32> {
        let nearest = self
            .board
            .flood(sources, |cell| self.going().onward(&self.board, cell));
        let steps = |found: Option<(Cell, u32)>| found.map_or(u32::MAX, |(_, steps)| steps);
        nearest.into_iter().map(steps).collect()
    }
}
