//! The names in one commander's orders, and the short forms that players type.

use super::order::{Action, Condition};
use super::phrases::{ARMY, BANDS, Book};
use super::setting::Setting;
use super::troops::{Force, Kind};
use crate::board::Cell;
use crate::orders::{Language, Name, Names};

/// The names that one commander can use.
pub struct Vocabulary<'a> {
    setting: &'a Setting,
    forces: Names,
    /// By the ids of `forces`.
    kinds: Vec<Kind>,
    corps: Names,
    brigades: Names,
}

impl<'a> Vocabulary<'a> {
    pub fn new<'f>(setting: &'a Setting, own: impl Iterator<Item = &'f Force>) -> Self {
        let (mut forces, mut corps, mut brigades) = (Names::new(), Names::new(), Names::new());
        let mut kinds = Vec::new();
        for (id, force) in own.enumerate() {
            forces.add(&force.name, id);
            kinds.push(force.kind);
            for alias in aliases(force, setting) {
                forces.alias(&alias, &force.name);
            }
            if force.kind == Kind::Corps {
                corps.add(&force.name, id);
                force
                    .brigades
                    .iter()
                    .for_each(|brigade| brigades.add(&brigade.name, id));
            }
        }
        Self {
            setting,
            forces,
            kinds,
            corps,
            brigades,
        }
    }
}

/// A corps' numeral, and how else players type it.
const CORPS_NUMBERS: [[&str; 4]; 6] = [
    ["I", "1", "1st", "First"],
    ["II", "2", "2nd", "Second"],
    ["III", "3", "3rd", "Third"],
    ["IV", "4", "4th", "Fourth"],
    ["V", "5", "5th", "Fifth"],
    ["VI", "6", "6th", "Sixth"],
];

fn aliases(force: &Force, setting: &Setting) -> Vec<String> {
    match force.kind {
        Kind::Headquarters => ["HQ", "Headquarters", "Supply", "Trains"]
            .map(str::to_owned)
            .into(),
        Kind::Garrison => {
            let town = setting.name(force.at);
            vec![format!("{town} Depot"), town]
        }
        _ => {
            let (first, rest) = force.name.split_once(' ').unwrap_or_default();
            let town = force.name.strip_suffix(" Militia").map(str::to_owned);
            let bare = matches!(first, "El" | "La" | "Los" | "Las").then(|| rest.to_owned());
            let numbered = CORPS_NUMBERS.iter().filter(|numbers| numbers[0] == first);
            let numbered = numbered
                .flat_map(|numbers| &numbers[1..])
                .map(|number| format!("{number} {rest}"));
            town.into_iter().chain(bare).chain(numbered).collect()
        }
    }
}

impl Language for Vocabulary<'_> {
    type Action = Action;
    type Condition = Condition;

    fn forces(&self) -> &Names {
        &self.forces
    }

    fn phrasebook(&self, force: Name) -> &Book {
        match self.kinds.get(force.id) {
            Some(Kind::Band | Kind::Militia) => &BANDS,
            _ => &ARMY,
        }
    }

    fn names(&self, kind: &str) -> Option<&Names> {
        match kind {
            "place" => Some(self.setting.names()),
            "corps" => Some(&self.corps),
            "brigade" => Some(&self.brigades),
            _ => None,
        }
    }

    fn computed(&self, kind: &str, word: &str) -> Option<usize> {
        self.setting
            .board
            .cell(word)
            .filter(|_| kind == "place")
            .map(Cell::id)
    }

    fn in_all(&self, force: Name) -> bool {
        matches!(self.kinds.get(force.id), Some(Kind::Band | Kind::Corps))
    }
}
