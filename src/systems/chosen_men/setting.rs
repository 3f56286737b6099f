//! What every commander knows from the start: the map, the sides and the tables.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::march::Going;
use super::scenario::firm_ground;
use super::tables::Tables;
use super::terrain::Terrain;
use crate::board::{Board, Cell, Nearby, Places, Topology, between};
use crate::engine::CommanderId;
use crate::input::{At, Problem, fold};
use crate::orders::Names;
use crate::prose::capitalised;

/// Words that players use for a crossing when there is only one that they could mean.
const CROSSINGS: [&str; 2] = ["bridge", "ford"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    Looter,
    Defender,
}

/// Points of loot by square.
pub type Stocks = BTreeMap<Cell, u32>;

#[derive(Serialize, Deserialize)]
pub struct Setting {
    pub board: Board<Terrain>,
    pub places: Places,
    /// Names of streams, woods and the like, which are only lettered on the map.
    pub features: Places,
    /// The loot as printed on the map, whatever has become of it since.
    pub loot: Stocks,
    pub days: u32,
    pub tables: Tables,
    /// The looter's, then the defender's.
    pub camps: [Camp; 2],
    /// In the roster's order.
    pub allegiances: Vec<Side>,
    #[serde(skip)]
    pub derived: Derived,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Camp {
    pub name: String,
    pub entries: Places,
}

/// Worked out from the rest when first needed.
#[derive(Default)]
pub struct Derived {
    going: OnceLock<Going>,
    settlements: OnceLock<Nearby<()>>,
    entries: [OnceLock<Nearby<()>>; 2],
    steps_home: [OnceLock<Vec<u32>>; 2],
    names: [OnceLock<Names>; 2],
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Looter, Self::Defender];

    pub fn enemy(self) -> Self {
        match self {
            Self::Looter => Self::Defender,
            Self::Defender => Self::Looter,
        }
    }
}

/// Squares are counted in steps, and a step may be diagonal.
pub fn distance(from: Cell, to: Cell) -> u32 {
    Topology::Eight.distance(from, to)
}

impl Setting {
    pub fn camp(&self, side: Side) -> &Camp {
        &self.camps[side as usize]
    }

    pub fn side_of(&self, commander: CommanderId) -> Side {
        self.allegiances
            .get(commander.index())
            .copied()
            .unwrap_or_default()
    }

    pub fn side_named(&self, name: &str) -> Option<Side> {
        let name = fold(name);
        Side::BOTH
            .into_iter()
            .find(|&side| fold(&self.camp(side).name) == name)
    }

    pub fn going(&self) -> &Going {
        self.derived.going.get_or_init(|| Going::new(&self.board))
    }

    pub fn sight_from(&self, observer: Cell) -> u32 {
        match self.board.at(observer) {
            Terrain::Hill => self.tables.hill_sight,
            _ => self.tables.ground_sight,
        }
    }

    pub fn sees(&self, observer: Cell, target: Cell) -> bool {
        let stands_on = self.board.at(observer);
        distance(observer, target) <= self.sight_from(observer)
            && !between(observer, target)
                .any(|cell| self.board.at(cell).blocks_sight_from(stands_on))
    }

    /// Whether enemies on these squares are in contact.
    pub fn touch(&self, one: Cell, other: Cell) -> bool {
        distance(one, other) <= 1 && !super::march::is_barred_diagonal(&self.board, one, other)
    }

    pub fn is_settlement(&self, cell: Cell) -> bool {
        self.board.at(cell).is_settlement() || self.loot.contains_key(&cell)
    }

    pub fn settlements(&self) -> &Nearby<()> {
        self.derived.settlements.get_or_init(|| {
            self.board
                .cells()
                .filter(|&cell| self.is_settlement(cell))
                .collect()
        })
    }

    /// The loot at a place, given what is known to have changed.
    pub fn stock(&self, changes: &Stocks, cell: Cell) -> u32 {
        changes
            .get(&cell)
            .or(self.loot.get(&cell))
            .copied()
            .unwrap_or(0)
    }

    pub fn entries(&self, side: Side) -> &Nearby<()> {
        let all = self.camp(side).entries.iter();
        self.derived.entries[side as usize].get_or_init(|| all.map(|(_, cell)| cell).collect())
    }

    /// Steps to the nearest of a side's entries; the greatest number where there is no way.
    pub fn steps_home(&self, side: Side, cell: Cell) -> u32 {
        let entries = self.camp(side).entries.iter().map(|(_, cell)| cell);
        let steps = self.derived.steps_home[side as usize].get_or_init(|| self.steps_from(entries));
        self.board
            .index(cell)
            .map_or(u32::MAX, |index| steps[index])
    }

    /// "Hopeton (F6)", "entry X (A6)" or "C20".
    pub fn describe(&self, cell: Cell) -> impl fmt::Display {
        let entry = move || {
            self.camps
                .iter()
                .find_map(|camp| camp.entries.name_at(cell))
        };
        fmt::from_fn(move |f| match self.places.name_at(cell) {
            Some(place) => write!(f, "{place} ({cell})"),
            None => match entry() {
                Some(entry) => write!(f, "entry {entry} ({cell})"),
                None => fmt::Display::fmt(&cell, f),
            },
        })
    }

    /// Firm ground that the referee names, as a place, an entry or a square.
    pub fn find_ground(&self, written: &At<String>) -> Result<Cell, Problem> {
        let [looters, defenders] = self.camps.each_ref().map(|camp| &camp.entries);
        firm_ground(&self.board, written, &[&self.places, looters, defenders])
    }

    /// Where a sound from this square seems to come from. A map with no named place has its ninths.
    pub fn landmark(&self, cell: Cell) -> (&str, Cell) {
        const NINTHS: [[&str; 3]; 3] = [
            ["the north-west", "the north", "the north-east"],
            ["the west", "the middle of the map", "the east"],
            ["the south-west", "the south", "the south-east"],
        ];
        self.places
            .nearest(Topology::Eight, cell)
            .unwrap_or_else(|| {
                let (rows, columns) = (self.board.rows(), self.board.columns());
                let (down, across) = (
                    (cell.row * 3 / rows).min(2),
                    (cell.column * 3 / columns).min(2),
                );
                let middle = Cell::new(rows * (2 * down + 1) / 6, columns * (2 * across + 1) / 6);
                (NINTHS[usize::from(down)][usize::from(across)], middle)
            })
    }

    /// A verdict with a capital to the name of either side.
    pub fn in_prose(&self, verdict: &str) -> String {
        let words = verdict.split(' ').map(|word| {
            if self.side_named(word).is_some() {
                capitalised(word)
            } else {
                word.to_owned()
            }
        });
        Vec::from_iter(words).join(" ")
    }

    /// Every name that a side may use for a square. Each one's id is its square's.
    pub fn names(&self, side: Side) -> &Names {
        self.derived.names[side as usize].get_or_init(|| {
            let mut names = Names::new();
            let (own, theirs) = (&self.camp(side).entries, &self.camp(side.enemy()).entries);
            for (name, cell) in own.iter().chain(self.places.iter()).chain(theirs.iter()) {
                names.add(name, cell.id());
            }
            for word in CROSSINGS {
                if let Some(cell) = self.only_crossing(word) {
                    names.add(word, cell.id());
                }
            }
            names
        })
    }

    /// The one place called a bridge or a ford, or failing any, the one crossing with no name.
    fn only_crossing(&self, word: &str) -> Option<Cell> {
        let is_so_called =
            |(name, _): &(&str, Cell)| name.split(' ').any(|part| part.eq_ignore_ascii_case(word));
        let is_nameless = |cell: &Cell| {
            self.board.at(*cell) == Terrain::Crossing && self.places.name_at(*cell).is_none()
        };
        match self.places.iter().filter(is_so_called).at_most_one().ok()? {
            Some((_, cell)) => Some(cell),
            None => self.board.cells().filter(is_nameless).exactly_one().ok(),
        }
    }
}
