//! Part of a map, as characters or as a picture.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::cell::row_letters;
use super::{Board, Cell, Legend, Topology};
use crate::chart;

/// How a sketch shows a road over open ground.
const ROAD: char = '+';
const MOST_ROWS: u16 = 30;
const MOST_CHARACTERS: u16 = 60;
/// The same with the row letters.
const WIDEST: usize = 64;

/// A rectangle of the map, by its north-western and south-eastern cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub first: Cell,
    pub last: Cell,
}

impl Window {
    pub fn contains(self, cell: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.column..=self.last.column).contains(&cell.column)
    }

    pub fn rows(self) -> u16 {
        self.last.row.saturating_sub(self.first.row) + 1
    }

    fn columns(self) -> u16 {
        self.last.column.saturating_sub(self.first.column) + 1
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.first.row..=self.last.row)
            .cartesian_product(self.first.column..=self.last.column)
            .map(|(row, column)| Cell::new(row, column))
    }

    pub(super) fn centre(self) -> Cell {
        Cell::new(
            self.first.row.midpoint(self.last.row),
            self.first.column.midpoint(self.last.column),
        )
    }

    /// The range from its centre that takes it all in.
    pub(super) fn radius(self) -> u32 {
        u32::from(self.rows().max(self.columns()) / 2)
    }
}

impl<T: Legend> Board<T> {
    pub fn whole(&self) -> Window {
        Window {
            first: Cell::default(),
            last: self.far_corner(),
        }
    }

    /// The whole map if it fits a sketch; otherwise as [`Self::cut_out`].
    pub fn window_on(&self, cells: &[Cell], margin: u16) -> Window {
        if self.rows() <= MOST_ROWS && self.columns() <= self.most_columns() {
            self.whole()
        } else {
            self.cut_out(cells, margin)
        }
    }

    /// The ground within `margin` of these cells. Where that is more than a sketch holds, the
    /// part round the middle one of them.
    pub fn cut_out(&self, cells: &[Cell], margin: u16) -> Window {
        let middle = cells.iter().sorted_unstable().nth(cells.len() / 2);
        let span = |along: fn(&Cell) -> u16, size: u16, most: u16| {
            let (low, high) = cells
                .iter()
                .map(along)
                .minmax()
                .into_option()
                .unwrap_or((0, size));
            let first = low.saturating_sub(margin).min(size - 1);
            let last = high.saturating_add(margin).min(size - 1);
            if last - first < most {
                return (first, last);
            }
            let centre = if high - low < most {
                low.midpoint(high + 1)
            } else {
                middle.map_or(0, along)
            };
            let first = centre
                .saturating_sub(most / 2)
                .clamp(first, last + 1 - most);
            (first, first + most - 1)
        };
        let (north, south) = span(|cell| cell.row, self.rows(), MOST_ROWS);
        let (west, east) = span(|cell| cell.column, self.columns(), self.most_columns());
        Window {
            first: Cell::new(north, west),
            last: Cell::new(south, east),
        }
    }

    fn most_columns(&self) -> u16 {
        match self.topology() {
            Topology::Hex => MOST_CHARACTERS / 2,
            _ => MOST_CHARACTERS,
        }
    }

    /// Lines of characters, with row letters and column numbers. `marks` are drawn over the
    /// ground, the later over the earlier.
    pub fn sketch(
        &self,
        window: Window,
        marks: impl IntoIterator<Item = (Cell, char)>,
    ) -> Vec<String> {
        let (rows, columns) = (
            window.first.row..=window.last.row,
            window.first.column..=window.last.column,
        );
        let wide = usize::from(window.columns());
        let mut symbols: Vec<char> = window.cells().map(|cell| self.symbol(cell)).collect();
        for (cell, mark) in marks.into_iter().filter(|(cell, _)| window.contains(*cell)) {
            let (south, east) = window.first.towards(cell);
            symbols[south as usize * wide + east as usize] = mark;
        }
        let is_spaced = window.columns() <= MOST_CHARACTERS / 2;
        let margin = row_letters(window.last.row).len() + 1;
        let line = |label: String, symbols: &mut dyn Iterator<Item = char>| {
            let mut line = label;
            for symbol in symbols {
                line.push(symbol);
                line.extend(is_spaced.then_some(' '));
            }
            line.truncate(line.trim_end().len());
            line
        };
        // Column numbers read downwards, a line to each digit.
        let places = [1000, 100, 10, 1]
            .into_iter()
            .filter(|&place| window.last.column + 1 >= place);
        let heads = places.map(|place| {
            let digit = |column: u16| match (column + 1) / place {
                0 => ' ',
                leading => char::from(b'0' + (leading % 10) as u8),
            };
            line(" ".repeat(margin), &mut columns.clone().map(digit))
        });
        let body = rows.zip(symbols.chunks(wide)).map(|(row, symbols)| {
            let shift = usize::from(self.topology() == Topology::Hex && row % 2 == 1);
            let label = format!("{:1$}", row_letters(row), margin + shift);
            line(label, &mut symbols.iter().copied())
        });
        heads.chain(body).collect()
    }

    /// What each character of the ground in a window means: "T trees".
    pub fn key(&self, window: Window) -> Vec<String> {
        let mut drawn = window.cells().map(|cell| self.symbol(cell)).collect_vec();
        drawn.dedup();
        let kinds = T::KINDS.iter().skip(1).map(|kind| (kind.1, kind.2));
        kinds
            .chain([(ROAD, "road")])
            .filter(|(symbol, _)| drawn.contains(symbol))
            .map(|(symbol, name)| format!("{symbol} {name}"))
            .collect()
    }

    fn symbol(&self, cell: Cell) -> char {
        match self.at(cell) {
            open if open == T::KINDS[0].0 && self.is_road(cell) => ROAD,
            terrain => terrain.symbol(),
        }
    }

    /// The ground and roads of a chart. Names and entries are the caller's to add.
    pub fn picture(&self, window: Window) -> chart::Grid {
        let shape = match self.topology() {
            Topology::Hex => chart::Shape::Hex,
            _ => chart::Shape::Square,
        };
        let mut grid = chart::Grid::window(
            shape,
            (self.rows().into(), self.columns().into()),
            window.first.into(),
            (window.rows().into(), window.columns().into()),
            |cell| {
                self.at(Cell::new(cell.row as u16, cell.column as u16))
                    .picture()
            },
        );
        let may_cross = |turns: &[Cell]| {
            turns.iter().any(|turn| turn.row >= window.first.row)
                && turns.iter().any(|turn| turn.row <= window.last.row)
                && turns.iter().any(|turn| turn.column >= window.first.column)
                && turns.iter().any(|turn| turn.column <= window.last.column)
        };
        let roads = self.turning_points().iter().zip(self.roads());
        grid.roads = roads
            .filter(|(turns, _)| may_cross(turns))
            .map(|(_, course)| course.map(Into::into).collect())
            .collect();
        grid
    }
}

/// The items of a sketch's key, as many to a line as fit under it.
pub fn wrap_key(items: impl IntoIterator<Item = String>) -> Vec<String> {
    const GAP: &str = "   ";
    let join = |line: String, item: String| {
        if line.chars().count() + GAP.len() + item.chars().count() <= WIDEST {
            Ok(line + GAP + &item)
        } else {
            Err((line, item))
        }
    };
    items.into_iter().coalesce(join).collect()
}
