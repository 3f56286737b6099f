//! All that one commander has been told. It does not grow as the campaign goes on.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use super::notice::{CapturedOrder, Notice, Seen, Tenant};
use super::troops::{Force, Kind, Train};
use crate::board::Cell;
use crate::engine::CommanderId;

/// How many days a sighting is worth repeating for.
const SIGHTINGS_KEPT: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Knowledge {
    /// His own and, where knowledge is pooled, his side's; sorted by name.
    pub forces: Vec<Force>,
    pub trains: Vec<Train>,
    /// The latest word of each cell where the enemy was lately seen.
    pub sightings: BTreeMap<Cell, Sighting>,
    /// The last word of the enemy in each town and village, with its day.
    pub places: BTreeMap<Cell, (Tenant, u32)>,
    pub captured: Vec<CapturedOrder>,
    /// Each force that he gave up today, and to whom.
    pub handed_over: Vec<(String, String)>,
    pub reckoning: Option<Vec<Cell>>,
    /// Which of `forces` stand in each cell.
    #[serde(skip)]
    stations: OnceLock<FxHashMap<Cell, Vec<usize>>>,
    today: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Sighting {
    pub day: u32,
    pub troops: Vec<Seen>,
    pub by: BTreeSet<String>,
}

impl Knowledge {
    pub fn learn<'n>(&mut self, day: u32, notices: impl Iterator<Item = &'n Notice>) {
        self.today = day;
        self.forces.clear();
        self.trains.clear();
        self.captured.clear();
        self.handed_over.clear();
        self.sightings
            .retain(|_, old| day.saturating_sub(old.day) <= SIGHTINGS_KEPT);
        for notice in notices {
            match notice {
                Notice::Return(force) => self.forces.push(Force::clone(force)),
                Notice::Train(train) => self.trains.push(Train::clone(train)),
                Notice::Sighting { by, at, troops } => self.sight(by, *at, troops),
                Notice::Place(at, tenant) => drop(self.places.insert(*at, (*tenant, day))),
                Notice::Captured(orders) => self.captured.clone_from(orders),
                Notice::HandedOver { force, to } => {
                    self.handed_over.push((force.clone(), to.clone()));
                }
                Notice::Reckoning(towns) => self.reckoning = Some(towns.clone()),
            }
        }
        self.forces.sort_by(|a, b| a.name.cmp(&b.name));
        self.stations = OnceLock::new();
    }

    /// Several of his forces may report the same troops, and one may make out more than another.
    fn sight(&mut self, by: &str, at: Cell, troops: &[Seen]) {
        let known = self.sightings.entry(at).or_default();
        if known.day != self.today {
            *known = Sighting {
                day: self.today,
                ..Sighting::default()
            };
        }
        let fresh = troops.iter().filter(|seen| !known.troops.contains(seen));
        known.troops.extend(fresh.cloned().collect::<Vec<_>>());
        known.troops.sort();
        if known.troops.len() > 1 {
            known.troops.retain(|seen| *seen != Seen::Troops);
        }
        known.by.insert(by.to_owned());
    }

    /// The forces that are still in being.
    pub fn in_the_field(&self) -> impl Iterator<Item = &Force> {
        self.forces.iter().filter(|force| !force.today.gone)
    }

    pub fn force(&self, commander: CommanderId, name: &str) -> Option<&Force> {
        let first = self
            .forces
            .partition_point(|force| force.name.as_str() < name);
        let mut named = self.forces[first..]
            .iter()
            .take_while(|force| force.name == name);
        named.find(|force| force.commander == commander && !force.today.gone)
    }

    pub fn forces_at(&self, cell: Cell) -> impl Iterator<Item = &Force> {
        let stations = self.stations.get_or_init(|| {
            let in_being = self
                .forces
                .iter()
                .zip(0..)
                .filter(|(force, _)| !force.today.gone);
            in_being
                .map(|(force, index)| (force.at, index))
                .into_group_map_with_hasher(FxBuildHasher)
        });
        stations
            .get(&cell)
            .into_iter()
            .flatten()
            .map(|&index| &self.forces[index])
    }

    /// His side's garrison or militia in a place.
    pub fn post_at(&self, cell: Cell) -> Option<&Force> {
        self.forces_at(cell).find(|force| force.kind.is_post())
    }

    /// Whether an enemy garrison or militia is believed to be there.
    pub fn is_enemy_post(&self, cell: Cell) -> bool {
        self.enemy_post(cell).is_some()
    }

    pub fn enemy_post(&self, cell: Cell) -> Option<Seen> {
        self.places.get(&cell)?.0.post()
    }

    /// Whether enemy troops who would bar a cell were seen in it last night.
    pub fn is_occupied(&self, cell: Cell) -> bool {
        self.sightings.get(&cell).is_some_and(|last| {
            last.day == self.today
                && last
                    .troops
                    .iter()
                    .any(|seen| seen.tenant() != Tenant::Nobody)
        })
    }

    /// A corps goes round enemy towns but not round enemy corps; all others go round both.
    pub fn is_in_the_way(&self, kind: Kind, cell: Cell) -> bool {
        self.is_enemy_post(cell) || kind != Kind::Corps && self.is_occupied(cell)
    }
}
