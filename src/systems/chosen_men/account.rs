//! One detachment, as a dispatch or the referee's report gives it.

use itertools::Itertools;
use serde::Serialize;

use super::detachment::{Detachment, Unit};
use super::diary::{diary, with_wagons};
use super::setting::Setting;
use super::{MOVES, picture};
use crate::board::Cell;
use crate::chart::{self, Allegiance, Counter};
use crate::engine::Roster;
use crate::prose::count;

#[derive(Serialize)]
pub struct Account {
    name: String,
    commander: String,
    at: Option<Cell>,
    men: u32,
    loot: u32,
    units: Vec<Unit>,
    /// Its square after each move.
    track: [Option<Cell>; MOVES as usize],
    /// Its camp, strength, loot and standing orders.
    pub summary: String,
    /// A line for each move on which something happened.
    diary: Vec<String>,
    #[serde(skip)]
    dawn: Option<Cell>,
    #[serde(skip)]
    symbol: chart::Arm,
}

impl Account {
    /// `more` are timed sentences to weave into its diary.
    pub fn new(
        detachment: &Detachment,
        setting: &Setting,
        roster: &Roster,
        more: impl Iterator<Item = (u8, String)>,
    ) -> Self {
        let [dawn, track @ ..] = detachment.log.track(detachment.at);
        Self {
            name: detachment.name.clone(),
            commander: roster[detachment.commander].name.clone(),
            at: detachment.at,
            men: detachment.men(),
            loot: detachment.wagons,
            units: detachment.units.clone(),
            track,
            summary: summary(detachment, setting),
            diary: diary(detachment, setting, more),
            dawn,
            symbol: picture::symbol(detachment.look()),
        }
    }

    /// Everywhere that it stood at dawn or ended a move.
    pub fn squares(&self) -> impl Iterator<Item = Cell> {
        self.dawn
            .into_iter()
            .chain(self.track.into_iter().flatten())
            .dedup()
    }

    pub fn counter(&self, allegiance: Allegiance) -> Counter {
        let track = [self.dawn].into_iter().chain(self.track);
        let has_moved = !track.clone().all_equal();
        Counter {
            label: self.name.clone(),
            allegiance,
            arm: self.symbol,
            at: self.at.map(Into::into),
            strength: count(self.men, "man", "men"),
            wagons: self.loot,
            track: track
                .filter(|_| has_moved)
                .map(|square| square.map(Into::into))
                .collect(),
            ..Counter::default()
        }
    }
}

fn summary(detachment: &Detachment, setting: &Setting) -> String {
    if let Some(host) = detachment.log.host() {
        return format!("Now part of {host}.");
    }
    let camp = match (detachment.at, detachment.left_by) {
        (Some(at), _) => format!("At {}", setting.describe(at)),
        (None, Some(entry)) => format!("Off the map beyond {}", setting.describe(entry)),
        (None, None) => "Off the map".to_owned(),
    };
    let mut summary = format!(
        "{camp}{}: {}.",
        with_wagons(detachment.wagons),
        detachment.roll_call()
    );
    if !detachment.standing.is_blank() {
        summary += " Standing orders: ";
        summary += &detachment.standing.words(setting);
    }
    summary
}
