//! The enemy in a dispatch's data. There may be thousands of sightings, so they are written
//! straight from the reports, and only when they are asked for.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::knowledge::{Knowledge, LastSeen};
use crate::board::Cell;
use crate::systems::chosen_men::MOVES;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::log::{DUSK, Glimpse, Look, Trail};

/// Every sighting in the day's reports, by move.
pub struct Sightings(Vec<Arc<Detachment>>);

#[derive(Serialize)]
struct Sighting<'a> {
    r#move: u8,
    at: Cell,
    by: &'a str,
    #[serde(serialize_with = "arms")]
    arms: Look,
    strength: u32,
    wagons: u32,
}

/// An enemy force where it was last seen.
#[derive(Serialize)]
pub struct Position {
    day: u32,
    r#move: u8,
    at: Cell,
    /// It was still in view at dusk that day.
    at_dusk: bool,
    #[serde(serialize_with = "arms")]
    arms: Look,
    strength: u32,
    wagons: u32,
}

fn arms<S: Serializer>(look: &Look, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(look.arms())
}

impl Sightings {
    pub fn new(knowledge: &Knowledge) -> Self {
        Self(knowledge.reports().cloned().collect())
    }
}

impl Serialize for Sightings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let all = self.0.iter().flat_map(|report| {
            let glimpses = report.log.trails.iter().flat_map(Trail::sightings);
            glimpses.map(|Glimpse(r#move, at, look)| Sighting {
                r#move,
                at,
                by: &report.name,
                arms: look,
                strength: look.men(),
                wagons: look.wagons(),
            })
        });
        serializer.collect_seq(all.sorted_by_key(|sighting| sighting.r#move))
    }
}

impl From<&LastSeen> for Position {
    fn from(&LastSeen(day, time, at, look): &LastSeen) -> Self {
        Self {
            day,
            r#move: time.min(MOVES),
            at,
            at_dusk: time == DUSK,
            arms: look,
            strength: look.men(),
            wagons: look.wagons(),
        }
    }
}
