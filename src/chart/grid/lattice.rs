//! Where the squares or hexes of a window lie on the page.

use std::collections::BTreeMap;

use itertools::iproduct;

use crate::chart::draw::geometry::{Point, Rect, point};
use crate::chart::ground::{Cell, Grid, Shape};
use crate::chart::model::Spot;
use crate::chart::stage::{Site, Sites};

/// A row and column of the whole map, which may lie off its edge.
pub type Place = (i64, i64);

pub fn place(cell: Cell) -> Place {
    (cell.row.into(), cell.column.into())
}

/// A corner of a cell, in whole steps across and down, so that neighbours
/// agree on it exactly.
type Corner = (i64, i64);

/// The distance between rows of hexes that are 1 wide.
const HEX_ROW: f64 = 0.866;

#[derive(Clone, Copy)]
pub struct Lattice {
    pub shape: Shape,
    pub first: Place,
    pub rows: i64,
    pub columns: i64,
    /// The width of a cell.
    pub cell: f64,
    /// The top left of the window on the page.
    pub origin: Point,
}

impl Lattice {
    /// With cells 1 wide, at the page's corner.
    pub fn new(grid: &Grid) -> Self {
        Self {
            shape: grid.shape,
            first: place(grid.corner),
            rows: grid.terrain.len().max(1) as i64,
            columns: grid.terrain.iter().map(Vec::len).max().unwrap_or(0).max(1) as i64,
            cell: 1.0,
            origin: Point::default(),
        }
    }

    /// The size on the page of so many rows and columns.
    pub fn span(&self, rows: i64, columns: i64) -> Point {
        let (rows, columns) = (rows as f64, columns as f64);
        match self.shape {
            Shape::Square => point(columns, rows) * self.cell,
            Shape::Hex => point(columns + 0.5, (rows + 1.0 / 3.0) * HEX_ROW) * self.cell,
        }
    }

    pub fn frame(&self) -> Rect {
        Rect::new(self.origin, self.span(self.rows, self.columns))
    }

    /// The window's cells and `rim` more all round, a row at a time.
    pub fn places(&self, rim: i64) -> impl Iterator<Item = Place> + use<> {
        let (row, column) = self.first;
        iproduct!(
            row - rim..row + self.rows + rim,
            column - rim..column + self.columns + rim
        )
    }

    /// The window's nearest cell.
    pub fn clamp(&self, (row, column): Place) -> Place {
        let (top, left) = self.first;
        (
            row.clamp(top, top + self.rows - 1),
            column.clamp(left, left + self.columns - 1),
        )
    }

    pub fn holds(&self, place: Place) -> bool {
        self.clamp(place) == place
    }

    fn middle(&self, (row, column): Place) -> Corner {
        match self.shape {
            Shape::Square => (2 * column + 1, 2 * row + 1),
            Shape::Hex => (2 * column + 1 + (row & 1), 3 * row + 2),
        }
    }

    fn on_page(&self, (x, y): Corner) -> Point {
        let (row, column) = self.first;
        let down = match self.shape {
            Shape::Square => (y - 2 * row) as f64 / 2.0,
            Shape::Hex => (y - 3 * row) as f64 * HEX_ROW / 3.0,
        };
        self.origin + point((x - 2 * column) as f64 / 2.0, down) * self.cell
    }

    pub fn centre(&self, place: Place) -> Point {
        self.on_page(self.middle(place))
    }

    /// Each side, clockwise from the east: the cell beyond it, and its two ends.
    fn sides(&self, (row, column): Place) -> impl Iterator<Item = (Place, Corner, Corner)> + use<> {
        const SQUARE: &[(Place, Corner)] = &[
            ((0, 1), (1, -1)),
            ((1, 0), (1, 1)),
            ((0, -1), (-1, 1)),
            ((-1, 0), (-1, -1)),
        ];
        const HEX: &[(Place, Corner)] = &[
            ((0, 1), (1, -1)),
            ((1, 0), (1, 1)),
            ((1, -1), (0, 2)),
            ((0, -1), (-1, 1)),
            ((-1, -1), (-1, -1)),
            ((-1, 0), (0, -2)),
        ];
        let (sides, shift) = match self.shape {
            Shape::Square => (SQUARE, 0),
            Shape::Hex => (HEX, row & 1),
        };
        let (x, y) = self.middle((row, column));
        sides.iter().zip(sides.iter().cycle().skip(1)).map(
            move |(&((down, east), from), &(_, to))| {
                let beyond = (row + down, column + east + shift * down.abs());
                (beyond, (x + from.0, y + from.1), (x + to.0, y + to.1))
            },
        )
    }

    /// The cells that share a side with it, clockwise.
    pub fn neighbours(&self, place: Place) -> impl Iterator<Item = Place> + use<> {
        self.sides(place).map(|(beyond, ..)| beyond)
    }

    /// Its corners, clockwise from the top of its eastern side.
    pub fn outline(&self, place: Place) -> Vec<Point> {
        self.sides(place)
            .map(|(_, from, _)| self.on_page(from))
            .collect()
    }

    /// The outlines of each patch of cells that are `within`, and of its holes.
    /// A patch may run two cells past the window, so that its edge is not seen.
    pub fn patches(&self, within: impl Fn(Place) -> bool) -> Vec<Vec<Point>> {
        let (top, left) = self.first;
        let near = |(row, column): Place| {
            (top - 2..top + self.rows + 2).contains(&row)
                && (left - 2..left + self.columns + 2).contains(&column)
        };
        let mut edges: BTreeMap<Corner, Vec<Corner>> = BTreeMap::new();
        for place in self.places(2).filter(|&place| within(place)) {
            for (_, from, to) in self
                .sides(place)
                .filter(|&(beyond, ..)| !(near(beyond) && within(beyond)))
            {
                edges.entry(from).or_default().push(to);
            }
        }
        let mut outlines = Vec::new();
        for start in edges.keys().copied().collect::<Vec<_>>() {
            let (mut outline, mut at) = (Vec::new(), start);
            while let Some(next) = edges.get_mut(&at).and_then(Vec::pop) {
                outline.push(self.on_page(at));
                at = next;
            }
            if !outline.is_empty() {
                outlines.push(outline);
            }
        }
        outlines
    }
}

impl Sites for Lattice {
    fn site(&self, spot: &Spot) -> Option<Site<'_>> {
        let Spot::Cell(cell) = spot else { return None };
        let at = self
            .holds(place(*cell))
            .then(|| self.centre(place(*cell)))?;
        Some(Site {
            at,
            home: &[],
            bounds: Rect::square(at, self.cell),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::Terrain;

    fn hexes() -> Lattice {
        Lattice::new(&Grid::new(Shape::Hex, 6, 6, |_| Terrain::Open))
    }

    #[test]
    fn every_neighbour_of_a_hex_is_one_hex_away() {
        let lattice = hexes();
        for place in lattice.places(0) {
            let apart = |other| lattice.centre(place).distance(lattice.centre(other));
            assert_eq!(
                lattice
                    .neighbours(place)
                    .filter(|&other| (apart(other) - 1.0).abs() < 0.01)
                    .count(),
                6
            );
        }
    }

    #[test]
    fn two_hexes_that_touch_have_one_outline() {
        let outlines = hexes().patches(|place| place == (1, 1) || place == (2, 2));
        assert_eq!(outlines.iter().map(Vec::len).collect::<Vec<_>>(), [10]);
    }
}
