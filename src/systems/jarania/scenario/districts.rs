//! The map as a scenario writes it.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::input::{At, Named, Problem, Problems, fold};
use crate::orders::check_name;
use crate::systems::jarania::map::{District, Map, Place};
use crate::systems::jarania::tables::{Land, Tables};

const MOST_DISTRICTS: usize = 10_000;

#[derive(Deserialize, JsonSchema)]
pub struct WrittenDistrict {
    tribe: At<String>,
    /// Its rebellion index at the start; 2 unless given.
    index: Option<At<u32>>,
    #[serde(default)]
    town: bool,
    /// A single unit may garrison a fort, as it may a town.
    #[serde(default)]
    fort: bool,
    /// That of its tribe unless given.
    terrain: Option<Land>,
    /// A road given at one end holds both ways, and is a border too.
    #[serde(default)]
    roads: Vec<At<String>>,
    #[serde(default)]
    borders: Vec<At<String>>,
    /// Trekkers and task forces come on and go off here.
    #[serde(default)]
    edge: bool,
    /// Its middle on the picture: east, then south.
    position: Option<(f32, f32)>,
    /// Its corners on the picture.
    #[serde(default)]
    outline: Vec<(f32, f32)>,
}

/// The map and its opening indices.
pub fn survey(
    written: At<Named<WrittenDistrict>>,
    capital: &At<String>,
    tables: &Tables,
    [problems, warnings]: [&mut Problems; 2],
) -> (Map, Vec<u32>) {
    if !(1..=MOST_DISTRICTS).contains(&written.len()) {
        let cause = written.problem(format!("the map has {} districts", written.len()));
        problems.push(cause.mend("give it from 1 to 10,000"));
        return Default::default();
    }
    let mut written = written.value.0;
    written.sort_by_cached_key(|(name, _)| fold(name));
    let districts = written.iter().map(|(name, district)| {
        problems.note(check_name(name));
        let tribe = problems.note(tables.require_tribe(&district.tribe));
        let tribe = tribe.unwrap_or_default();
        District {
            name: name.trim().to_owned(),
            tribe,
            terrain: district.terrain.unwrap_or(tables.tribe(tribe).terrain),
            is_town: district.town,
            is_fort: district.fort,
            borders: Vec::new(),
            roads: Vec::new(),
            island: Place(MOST_DISTRICTS),
            position: district.position,
            outline: district.outline.clone(),
        }
    });
    let mut map = Map::new(districts.collect());
    map.capital = problems.note(map.require(capital)).unwrap_or_default();
    map.districts[map.capital.0].is_town = true;
    link(&mut map, &written, problems);
    part_islands(&mut map);
    map.edges = edges(&map, &written);
    warnings.extend(
        map.places()
            .filter_map(|at| out_of_reach(&map, at, &written[at.0].0)),
    );
    let indices = written.iter().map(|(_, district)| match district.index {
        Some(index) => index.clamped(0..=1_000, problems),
        None => tables.opening_index,
    });
    (map, indices.collect())
}

fn link(map: &mut Map, written: &[(At<String>, WrittenDistrict)], problems: &mut Problems) {
    for (here, (name, district)) in map.places().zip(written) {
        let roads = district.roads.iter().map(|to| (to, true));
        for (to, is_road) in roads.chain(district.borders.iter().map(|to| (to, false))) {
            let way = if is_road { "road" } else { "border" };
            match map.find(to) {
                Some(there) if there == here => {
                    let cause = to.problem(format!("{name} cannot have a {way} with itself"));
                    problems.push(cause.mend("name a neighbour"));
                }
                Some(there) => {
                    for (from, to) in [(here, there), (there, here)] {
                        map.districts[from.0].borders.push(to);
                        map.districts[from.0].roads.extend(is_road.then_some(to));
                    }
                }
                None if problems.are_many() => {}
                None => problems.extend(map.require(to).err().map(|unknown| Problem {
                    cause: format!("a {way} from {name} leads nowhere: {}", unknown.cause),
                    ..unknown
                })),
            }
        }
    }
    for district in &mut map.districts {
        for links in [&mut district.borders, &mut district.roads] {
            links.sort();
            links.dedup();
        }
    }
}

fn part_islands(map: &mut Map) {
    for first in map.places() {
        if map[first].island > first {
            for place in Vec::from_iter(map.outward(first)) {
                map.districts[place.0].island = first;
            }
        }
    }
}

/// Those marked, or else the half of the mainland with the fewest neighbours.
fn edges(map: &Map, written: &[(At<String>, WrittenDistrict)]) -> Vec<Place> {
    let marked: Vec<Place> = map.places().filter(|at| written[at.0].1.edge).collect();
    if !marked.is_empty() {
        return marked;
    }
    let mainland = || map.places().filter(|&at| map.connects(at, map.capital));
    let mut neighbours: Vec<usize> = mainland().map(|at| map[at].borders.len()).collect();
    neighbours.sort_unstable();
    let few = neighbours[(neighbours.len() - 1) / 2];
    mainland()
        .filter(|&at| map[at].borders.len() <= few)
        .collect()
}

fn out_of_reach(map: &Map, place: Place, name: &At<String>) -> Option<Problem> {
    (!map.connects(place, map.capital)).then(|| {
        let capital = map.name(map.capital);
        name.problem(format!("{name} cannot be reached from {capital}"))
            .mend("give it a border or a road")
    })
}
