//! Which cells touch, and how far apart they are.

use serde::{Deserialize, Serialize};

use super::Cell;
use crate::chart::Compass;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Topology {
    /// Squares that touch at sides and corners.
    Eight,
    /// Squares that touch at sides alone.
    Four,
    /// Hexes in rows. Rows B, D, F… lie half a hex to the east.
    Hex,
}

impl Topology {
    /// Steps from one to the other over open ground.
    pub fn distance(self, from: Cell, to: Cell) -> u32 {
        let (south, east) = from.towards(to);
        match self {
            Self::Eight => south.unsigned_abs().max(east.unsigned_abs()),
            Self::Four => south.unsigned_abs() + east.unsigned_abs(),
            Self::Hex => {
                let slant = east - (i32::from(to.row / 2) - i32::from(from.row / 2));
                (south.unsigned_abs() + slant.unsigned_abs() + (south + slant).unsigned_abs()) / 2
            }
        }
    }

    /// In reading order, on a map with no southern or eastern edge.
    pub(super) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        #[rustfmt::skip]
        let steps: &[(i16, i16)] = match self {
            Self::Eight => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
            Self::Four => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::Hex if cell.row % 2 == 1 => &[(-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)],
            Self::Hex => &[(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)],
        };
        steps
            .iter()
            .filter_map(move |&(south, east)| cell.offset(south, east))
    }

    /// The cells after `from` along the straightest chain of neighbours to `to`.
    pub(super) fn line(self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
        let next = move |&here: &Cell| {
            let nearer = |cell: &Cell| self.distance(*cell, to) < self.distance(here, to);
            self.neighbours(here)
                .filter(nearer)
                .min_by_key(|&cell| self.stray(from, to, cell))
        };
        std::iter::successors(Some(from), next).skip(1)
    }

    /// How far `cell` lies to one side of the line between two others, in a unit good only for
    /// comparing it with another cell.
    pub fn stray(self, from: Cell, to: Cell, cell: Cell) -> u64 {
        let [(y, x), (to_y, to_x), (cell_y, cell_x)] =
            [from, to, cell].map(|cell| self.centre(cell));
        ((to_y - y) * (cell_x - x) - (to_x - x) * (cell_y - y)).unsigned_abs()
    }

    /// The point of the compass at which `there` lies, and its name. A cell is north of itself.
    pub fn bearing(self, here: Cell, there: Cell) -> (Compass, &'static str) {
        let [(y, x), (to_y, to_x)] = [here, there].map(|cell| self.centre(cell));
        let (south, east) = (2 * (to_y - y), to_x - x);
        let sense = |along: i64, across: i64| {
            if 2 * along.abs() < across.abs() {
                0
            } else {
                along.signum()
            }
        };
        match (sense(south, east), sense(east, south)) {
            (-1, -1) => (Compass::NorthWest, "north-west"),
            (-1, 1) => (Compass::NorthEast, "north-east"),
            (0, -1) => (Compass::West, "west"),
            (0, 1) => (Compass::East, "east"),
            (1, -1) => (Compass::SouthWest, "south-west"),
            (1, 0) => (Compass::South, "south"),
            (1, 1) => (Compass::SouthEast, "south-east"),
            _ => (Compass::North, "north"),
        }
    }

    /// In rows and half columns.
    fn centre(self, cell: Cell) -> (i64, i64) {
        let shift = if self == Self::Hex { cell.row % 2 } else { 0 };
        (
            cell.row.into(),
            2 * i64::from(cell.column) + i64::from(shift),
        )
    }
}
