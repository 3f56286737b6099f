//! The named places of a map.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Cell, Nearby, Topology};
use crate::orders::Names;

/// Names and where they are, sorted by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Places {
    all: Vec<(String, Cell)>,
    #[serde(skip)]
    nearby: OnceLock<Nearby<usize>>,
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

    /// Those within `range` rows and columns, sorted by name.
    pub fn around(&self, centre: Cell, range: u32) -> Vec<(&str, Cell)> {
        let found = self.nearby().around(centre, range);
        let mut places: Vec<_> = found
            .map(|(cell, &index)| (self.name(index), cell))
            .collect();
        places.sort_unstable();
        places
    }

    pub fn name_at(&self, cell: Cell) -> Option<&str> {
        let here = self.nearby().around(cell, 0);
        here.map(|(_, &index)| self.name(index)).min()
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
