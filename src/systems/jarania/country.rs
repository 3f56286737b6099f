//! The state of the country, which is no secret from anyone.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::bfs_reach;
use serde::{Deserialize, Serialize};

use super::map::{Map, Place};
use super::tables::{Tables, TribeId};
use crate::prose::list;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Country {
    pub indices: Vec<u32>,
    /// Towns that rebels have taken, until troops enter them again.
    pub fallen: BTreeSet<Place>,
    pub revolts: BTreeMap<Place, Revolt>,
    pub neutrals: Vec<Neutral>,
    pub fanatics: BTreeSet<TribeId>,
}

/// A rebel force as the whole country knows it: how many warbands, never of what kind.
#[derive(Clone, Serialize, Deserialize)]
pub struct Revolt {
    pub name: String,
    pub warbands: BTreeMap<TribeId, u32>,
    /// The district that it left this month.
    pub from: Option<Place>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Neutral {
    pub name: String,
    pub is_trekkers: bool,
    pub men: u32,
    pub at: Place,
    pub bound_for: Place,
}

impl Revolt {
    pub fn size(&self) -> u32 {
        (self.warbands.values()).fold(0, |sum, &more| sum.saturating_add(more))
    }

    /// "3 Jafrayni warbands and 1 Nkwati warband"
    pub fn describe(&self, tables: &Tables) -> String {
        list(
            self.warbands
                .iter()
                .map(|(&tribe, &number)| tables.warbands(tribe, number)),
        )
    }
}

impl Country {
    pub fn index(&self, place: Place) -> u32 {
        self.indices[place.0]
    }

    pub fn is_in_revolt(&self, place: Place) -> bool {
        self.revolts.contains_key(&place)
    }

    /// The percentage of entry rolls that bring a rebellion; a 20 never does.
    pub fn chance(&self, place: Place) -> u32 {
        self.index(place).saturating_sub(1).min(19) * 5
    }

    pub fn holds_town(&self, map: &Map, place: Place) -> bool {
        map[place].is_town && !self.fallen.contains(&place) && !self.is_in_revolt(place)
    }

    /// The held towns with a rebel-free road to the capital, where units can be refilled.
    pub fn supplied_towns(&self, map: &Map) -> BTreeSet<Place> {
        if !self.holds_town(map, map.capital) {
            return BTreeSet::new();
        }
        let open_roads = |&at: &Place| {
            let roads = map[at].roads.iter().copied();
            roads.filter(|&next| !self.is_in_revolt(next))
        };
        bfs_reach(map.capital, open_roads)
            .filter(|&place| self.holds_town(map, place))
            .collect()
    }
}
