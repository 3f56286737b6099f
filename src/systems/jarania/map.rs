//! Districts, their borders and roads, and the ways between them.

use std::collections::VecDeque;
use std::ops::Index;
use std::sync::OnceLock;

use pathfinding::prelude::{bfs, bfs_reach, dijkstra, dijkstra_reach};
use serde::{Deserialize, Serialize};

use super::tables::{Land, TribeId};
use crate::input::{At, Problem, did_you_mean, fold};
use crate::orders::Names;

/// A district's place on the map, which is sorted by name.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Place(pub usize);

#[derive(Default, Serialize, Deserialize)]
pub struct Map {
    pub districts: Vec<District>,
    pub capital: Place,
    /// Where neutrals come on and go off.
    pub edges: Vec<Place>,
    #[serde(skip)]
    names: OnceLock<Names>,
}

#[derive(Serialize, Deserialize)]
pub struct District {
    pub name: String,
    pub tribe: TribeId,
    pub terrain: Land,
    pub is_town: bool,
    pub is_fort: bool,
    /// Both are sorted, and every road is a border.
    pub borders: Vec<Place>,
    pub roads: Vec<Place>,
    /// The first district of those that can be reached from it.
    pub island: Place,
    pub position: Option<(f32, f32)>,
    pub outline: Vec<(f32, f32)>,
}

impl Index<Place> for Map {
    type Output = District;

    fn index(&self, place: Place) -> &District {
        &self.districts[place.0]
    }
}

impl Map {
    pub fn new(districts: Vec<District>) -> Self {
        Self {
            districts,
            ..Self::default()
        }
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.districts.len()).map(Place)
    }

    pub fn name(&self, place: Place) -> &str {
        &self[place].name
    }

    pub fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            let mut names: Names = self.places().map(|place| self.name(place)).collect();
            names.alias("capital", self.name(self.capital));
            names.alias("home", self.name(self.capital));
            names
        })
    }

    /// Finds a district named on a line of a file.
    pub fn require(&self, name: &At<String>) -> Result<Place, Problem> {
        self.find(name).ok_or_else(|| {
            let names = self.places().map(|place| self.name(place));
            name.problem(format!("there is no district called `{name}`"))
                .mend(did_you_mean(name, names))
        })
    }

    pub fn find(&self, name: &str) -> Option<Place> {
        let typed = fold(name);
        let found = self
            .districts
            .binary_search_by(|d| fold(&d.name).cmp(&typed));
        found.ok().map(Place)
    }

    /// Whether it belongs to the capital's tribe, as Nkwatia does.
    pub fn is_home(&self, place: Place) -> bool {
        self[place].tribe == self[self.capital].tribe
    }

    pub fn connects(&self, from: Place, to: Place) -> bool {
        self[from].island == self[to].island
    }

    pub fn has_road(&self, from: Place, to: Place) -> bool {
        self[from].roads.binary_search(&to).is_ok()
    }

    /// The districts that a column enters on its quickest way through each of `goals`.
    pub fn route(&self, mut from: Place, goals: &[Place]) -> Option<Vec<Place>> {
        // A month outweighs any number of districts, which only break ties.
        const MONTH: u64 = 1 << 32;
        let mut route = Vec::new();
        let mut has_leg_in_hand = false;
        for &goal in goals {
            let onward = |&(at, has_leg): &(Place, bool)| {
                self[at]
                    .borders
                    .iter()
                    .map(move |&next| match (self.has_road(at, next), has_leg) {
                        (true, true) => ((next, false), 1),
                        (by_road, _) => ((next, by_road), MONTH + 1),
                    })
            };
            let (way, _) = dijkstra(&(from, has_leg_in_hand), onward, |&(at, _)| at == goal)?;
            (from, has_leg_in_hand) = *way.last()?;
            route.extend(way.into_iter().skip(1).map(|(at, _)| at));
        }
        Some(route)
    }

    /// The part of a route that one month covers: two districts if both legs are road.
    pub fn month_of<'r>(&self, from: Place, route: &'r [Place]) -> &'r [Place] {
        match *route {
            [first, second, ..] if self.has_road(from, first) && self.has_road(first, second) => {
                &route[..2]
            }
            _ => &route[..route.len().min(1)],
        }
    }

    pub fn months(&self, mut from: Place, mut route: &[Place]) -> u32 {
        let mut months = 0;
        while let legs @ [.., end] = self.month_of(from, route) {
            (from, route, months) = (*end, &route[legs.len()..], months + 1);
        }
        months
    }

    /// The way across the fewest borders, from `from` itself, for those to whom roads are no help.
    pub fn walk(&self, from: Place, to: Place) -> Option<Vec<Place>> {
        bfs(&from, |&at| self[at].borders.clone(), |&at| at == to)
    }

    /// Every district that can be reached, nearest first, starting with `from`.
    pub fn outward(&self, from: Place) -> impl Iterator<Item = Place> {
        bfs_reach(from, |&at| self[at].borders.iter().copied())
    }

    /// So many of the nearest districts, each with the borders that lie between.
    pub fn surroundings(&self, from: Place, most: usize) -> impl Iterator<Item = (Place, u64)> {
        let reach = dijkstra_reach(&from, |&at| self[at].borders.iter().map(|&next| (next, 1)));
        reach.take(most).map(|found| (found.node, found.total_cost))
    }

    /// How many borders each district lies from the nearest of `sources`, by open districts.
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Place>,
        is_open: impl Fn(Place) -> bool,
    ) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.districts.len()];
        let mut queue: VecDeque<_> = sources.into_iter().map(|at| (at, 0)).collect();
        while let Some((at, distance)) = queue.pop_front() {
            if distances[at.0].is_none() {
                distances[at.0] = Some(distance);
                let open = self[at].borders.iter().filter(|&&next| is_open(next));
                queue.extend(open.map(|&next| (next, distance + 1)));
            }
        }
        distances
    }
}
