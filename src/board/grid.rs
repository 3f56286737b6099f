//! A scenario's map: terrain and roads.

use std::cmp::Reverse;
use std::iter::repeat;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::cell::row_letters;
use super::{Cell, Topology};
use crate::chart;
use crate::engine::{MAX_MAP_SIDE, too_large_a_map};
use crate::input::{At, Problem, Problems};

/// A rule system's kinds of terrain.
pub trait Legend: Copy + PartialEq + 'static {
    /// Each kind with its character, its name and its picture. The first is open ground.
    const KINDS: &'static [(Self, char, &'static str, chart::Terrain)];

    fn symbol(self) -> char {
        entry(self).1
    }

    fn name(self) -> &'static str {
        entry(self).2
    }

    fn picture(self) -> chart::Terrain {
        entry(self).3
    }

    fn from_symbol(symbol: char) -> Option<Self> {
        let exact = Self::KINDS.iter().find(|kind| kind.1 == symbol);
        let any_case = || {
            Self::KINDS
                .iter()
                .find(|kind| kind.1.eq_ignore_ascii_case(&symbol))
        };
        exact.or_else(any_case).map(|kind| kind.0)
    }
}

fn entry<T: Legend>(terrain: T) -> &'static (T, char, &'static str, chart::Terrain) {
    let found = T::KINDS.iter().find(|kind| kind.0 == terrain);
    found.unwrap_or(&T::KINDS[0])
}

/// Each row's line and characters, if there are some and not too many.
fn written_rows(map: &At<String>) -> Result<Vec<(u32, Vec<char>)>, Problem> {
    let lines = (map.line + 1..).zip(map.lines());
    let mut rows = Vec::new();
    for (line, text) in lines.filter(|(_, text)| !text.trim().is_empty()) {
        // A phone makes an ellipsis of three stops and a dash of two hyphens.
        let text = text.replace('…', "...").replace(['–', '—'], "--");
        let symbols = text.chars().filter(|c| !c.is_whitespace());
        let symbols = symbols.take(MAX_MAP_SIDE + 1).collect_vec();
        if symbols.len() > MAX_MAP_SIDE || rows.len() == MAX_MAP_SIDE {
            return Err(too_large_a_map(line));
        }
        rows.push((line, symbols));
    }
    if rows.is_empty() {
        let blank = map.problem("the map is empty");
        return Err(blank.mend("write `map: |` and then a line of characters for each row"));
    }
    Ok(rows)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board<T> {
    topology: Topology,
    rows: u16,
    columns: u16,
    terrain: Vec<T>,
    paved: Vec<bool>,
    /// Each road by its turning points.
    roads: Vec<Vec<Cell>>,
}

impl<T: Legend> Board<T> {
    /// Reads a block of characters, a row to a line. Spaces between them mean nothing. Open ground
    /// stands in for whatever is at fault, so that the rest of a scenario can still be checked.
    pub fn parse(map: &At<String>, topology: Topology, problems: &mut Problems) -> Option<Self> {
        let rows = problems.note(written_rows(map))?;
        // A slip is more likely in one row than in all the others.
        let widths = rows.iter().map(|(_, symbols)| symbols.len());
        let counts = widths.clone().counts();
        let columns = widths.min_by_key(|width| Reverse(counts[width]))?;
        let mut terrain = Vec::with_capacity(rows.len() * columns);
        for ((line, symbols), row) in rows.iter().zip(0..) {
            if symbols.len() != columns {
                let (row, width) = (row_letters(row), symbols.len());
                let ragged = format!("row {row} of the map is {width} wide, not {columns}");
                problems.push(Problem::at(*line, ragged).mend("make every row the same length"));
            }
            let kinds = symbols.iter().map(|&symbol| T::from_symbol(symbol));
            if let Some(column) = kinds.clone().position(|kind| kind.is_none()) {
                let (symbol, cell) = (symbols[column], Cell::new(row, column as u16));
                let key = T::KINDS
                    .iter()
                    .map(|kind| format!("`{}` {}", kind.1, kind.2));
                problems.push(
                    Problem::at(*line, format!("`{symbol}` at {cell} is no kind of ground"))
                        .mend(format!("use {}", key.format(", "))),
                );
            }
            let padded = kinds.chain(repeat(None)).take(columns);
            terrain.extend(padded.map(|kind| kind.unwrap_or(T::KINDS[0].0)));
        }
        Some(Self {
            topology,
            rows: rows.len() as u16,
            columns: columns as u16,
            paved: vec![false; terrain.len()],
            terrain,
            roads: Vec::new(),
        })
    }

    /// Lays roads, each written as its turning points: `A6 I6 I9`. Where corners touch, a run is
    /// straight or diagonal; elsewhere it takes the straightest chain of neighbours. A road may
    /// not cross ground that `is_barred`.
    pub fn lay_roads(&mut self, roads: &[At<String>], is_barred: impl Fn(T) -> bool) -> Problems {
        let mut problems = Problems::default();
        let mut laid: Vec<_> = roads
            .iter()
            .filter_map(|road| problems.note(self.survey(road, &is_barred)))
            .collect();
        laid.sort();
        laid.dedup();
        laid.into_iter().for_each(|turns| self.pave(turns));
        problems
    }

    fn survey(
        &self,
        road: &At<String>,
        is_barred: impl Fn(T) -> bool,
    ) -> Result<Vec<Cell>, Problem> {
        let words = road
            .split([' ', ',', '-', '–'])
            .filter(|word| !word.is_empty());
        let turns: Vec<Cell> = words
            .map(|word| self.locate(word, road.line))
            .try_collect()?;
        for (&from, &to) in turns.iter().tuple_windows() {
            let (south, east) = from.towards(to);
            let is_straight = south == 0 || east == 0 || south.abs() == east.abs();
            if self.topology == Topology::Eight && !is_straight {
                let bent = format!("the road from {from} to {to} is neither straight nor diagonal");
                return Err(road.problem(bent).mend("name the square where it bends"));
            }
        }
        let mut course = self.course(&turns);
        if let Some(cell) = course.find(|&cell| !self.contains(cell) || is_barred(self.at(cell))) {
            let obstacle = self.get(cell).map_or("edge of the map", T::name);
            return Err(road
                .problem(format!("this road runs into the {obstacle} at {cell}"))
                .mend("take it round, or put a bridge there"));
        }
        drop(course);
        Ok(turns)
    }

    /// Every cell along a road with these turning points.
    fn course<'a>(&self, turns: &'a [Cell]) -> impl Iterator<Item = Cell> + use<'a, T> {
        let topology = self.topology;
        let runs = turns.iter().tuple_windows();
        let onward = runs.flat_map(move |(&from, &to)| topology.line(from, to));
        turns.first().copied().into_iter().chain(onward)
    }

    fn pave(&mut self, turns: Vec<Cell>) {
        for cell in self.course(&turns) {
            if let Some(index) = self.index(cell) {
                self.paved[index] = true;
            }
        }
        self.roads.push(turns);
    }

    /// The cell that a grid reference on a line of a file names.
    pub fn locate(&self, reference: &str, line: u32) -> Result<Cell, Problem> {
        self.cell(reference).ok_or_else(|| {
            let corner = self.far_corner();
            Problem::at(line, format!("`{reference:.40}` is not on the map"))
                .mend(format!("give a row and a column, from A1 to {corner}"))
        })
    }

    pub fn cell(&self, reference: &str) -> Option<Cell> {
        Cell::parse(reference).filter(|&cell| self.contains(cell))
    }

    /// Off the map is open ground.
    pub fn at(&self, cell: Cell) -> T {
        self.get(cell).unwrap_or(T::KINDS[0].0)
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        self.terrain.get(self.index(cell)?).copied()
    }

    /// Each road, cell by cell.
    pub fn roads(&self) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        self.roads.iter().map(|turns| self.course(turns))
    }

    pub(super) fn turning_points(&self) -> &[Vec<Cell>] {
        &self.roads
    }
}

impl<T> Board<T> {
    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub fn rows(&self) -> u16 {
        self.rows
    }

    pub fn columns(&self) -> u16 {
        self.columns
    }

    /// How many cells there are.
    pub fn area(&self) -> usize {
        self.terrain.len()
    }

    /// The south-eastern cell.
    pub fn far_corner(&self) -> Cell {
        Cell::new(self.rows.saturating_sub(1), self.columns.saturating_sub(1))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// Its place in reading order, for tables with an item to each cell.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.contains(cell)
            .then(|| usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column))
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
    }

    pub fn is_road(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.paved[index])
    }

    /// In reading order.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<T> {
        let (rows, columns) = (self.rows, self.columns);
        let all = self.topology.neighbours(cell);
        all.filter(move |next| next.row < rows && next.column < columns)
    }

    pub fn distance(&self, from: Cell, to: Cell) -> u32 {
        self.topology.distance(from, to)
    }

    /// The cells within `range` steps, `centre` among them, in reading order.
    pub fn within(&self, centre: Cell, range: u32) -> impl Iterator<Item = Cell> + use<T> {
        let (topology, reach) = (self.topology, u16::try_from(range).unwrap_or(u16::MAX));
        let span = move |middle: u16, size: u16| {
            middle.saturating_sub(reach)..middle.saturating_add(reach).saturating_add(1).min(size)
        };
        span(centre.row, self.rows)
            .cartesian_product(span(centre.column, self.columns))
            .map(|(row, column)| Cell::new(row, column))
            .filter(move |&cell| topology.distance(centre, cell) <= range)
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    topology: Topology,
    columns: u16,
    map: String,
    roads: Vec<Vec<Cell>>,
}

impl<T: Legend> Serialize for Board<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            topology: self.topology,
            columns: self.columns,
            map: self.terrain.iter().map(|kind| kind.symbol()).collect(),
            roads: self.roads.clone(),
        };
        saved.serialize(serializer)
    }
}

impl<'de, T: Legend> Deserialize<'de> for Board<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(deserializer)?;
        let damaged = || serde::de::Error::custom("the map is damaged");
        let terrain: Option<Vec<T>> = saved.map.chars().map(T::from_symbol).collect();
        let terrain = terrain.ok_or_else(damaged)?;
        let rows = terrain.len().checked_div(saved.columns.into());
        let rows = rows.and_then(|rows| u16::try_from(rows).ok());
        let mut board = Self {
            topology: saved.topology,
            rows: rows.ok_or_else(damaged)?,
            columns: saved.columns,
            paved: vec![false; terrain.len()],
            terrain,
            roads: Vec::new(),
        };
        saved.roads.into_iter().for_each(|turns| board.pave(turns));
        Ok(board)
    }
}
