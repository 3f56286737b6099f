//! The named places of a map.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Board, Cell, Legend, Nearby, Topology, Window};
use crate::input::{At, Problem, did_you_mean};
use crate::orders::Names;

/// Names and where they are, sorted by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Places {
    all: Vec<(String, Cell)>,
    #[serde(skip)]
    nearby: OnceLock<Nearby<usize>>,
    #[serde(skip)]
    by_cell: OnceLock<FxHashMap<Cell, usize>>,
    #[serde(skip)]
    names: OnceLock<Names>,
}

impl FromIterator<(String, Cell)> for Places {
    fn from_iter<I: IntoIterator<Item = (String, Cell)>>(places: I) -> Self {
        let mut all = Vec::from_iter(places);
        all.sort();
        Self {
            all,
            ..Self::default()
        }
    }
}

impl Places {
    pub fn iter(&self) -> impl Iterator<Item = (&str, Cell)> {
        self.all.iter().map(|(name, cell)| (name.as_str(), *cell))
    }

    /// For the order language. Each name's id is its cell's.
    pub fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            let mut names = Names::new();
            self.iter()
                .for_each(|(name, cell)| names.add(name, cell.id()));
            names
        })
    }

    /// By name, however it is typed.
    pub fn find(&self, name: &str) -> Option<Cell> {
        self.names().get(name).map(|name| Cell::from_id(name.id))
    }

    /// Those in a window, sorted by name.
    pub fn within(&self, window: Window) -> Vec<(&str, Cell)> {
        let near = self.nearby().around(window.centre(), window.radius());
        near.filter(|&(cell, _)| window.contains(cell))
            .map(|(cell, &index)| (self.name(index), cell))
            .sorted_unstable()
            .collect()
    }

    /// The first by name, if a cell has several.
    pub fn name_at(&self, cell: Cell) -> Option<&str> {
        let by_cell = self.by_cell.get_or_init(|| {
            let cells = self.all.iter().map(|place| place.1).enumerate();
            cells.rev().map(|(index, cell)| (cell, index)).collect()
        });
        by_cell.get(&cell).map(|&index| self.name(index))
    }

    pub fn nearest(&self, topology: Topology, cell: Cell) -> Option<(&str, Cell)> {
        let (at, &index) = self.nearby().nearest(topology, cell, |_, _| true)?;
        Some((self.name(index), at))
    }

    /// "Hopeton (F6)", or "C20" where there is no name.
    pub fn describe(&self, cell: Cell) -> String {
        match self.name_at(cell) {
            Some(name) => format!("{name} ({cell})"),
            None => cell.to_string(),
        }
    }

    fn name(&self, index: usize) -> &str {
        &self.all[index].0
    }

    fn nearby(&self) -> &Nearby<usize> {
        self.nearby
            .get_or_init(|| self.all.iter().map(|place| place.1).zip(0..).collect())
    }
}

impl<T: Legend> Board<T> {
    /// The cell that a file names, by one of these places or by its grid reference.
    pub fn find_place(&self, written: &At<String>, among: &[&Places]) -> Result<Cell, Problem> {
        match among.iter().find_map(|places| places.find(written)) {
            Some(cell) => Ok(cell),
            None if Cell::parse(written).is_some() => self.locate(written, written.line),
            None => {
                let names = among.iter().flat_map(|places| places.iter());
                Err(written
                    .problem(format!("there is no place called `{written:.40}`"))
                    .mend(did_you_mean(written, names.map(|(name, _)| name))))
            }
        }
    }
}
