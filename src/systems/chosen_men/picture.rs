//! What the commanders' maps and the referee's have in common.

use itertools::Itertools;
use serde::Serialize;

use super::MOVES;
use super::detachment::Arm;
use super::log::Look;
use super::setting::{Setting, Side, Stocks};
use crate::board::{Cell, Legend, Window, wrap_key};
use crate::chart::{self, Allegiance, Chart, Counter, Entry, Mark, MarkKind, Name};
use crate::prose::{capitalised, list};

/// The squares shown round a commander's forces on a map too large to show whole.
pub const MARGIN: u16 = 10;

/// A sentence names at most this many places.
const MOST_NAMED: usize = 24;

/// A map in characters.
#[derive(Serialize)]
pub struct Sketch {
    pub lines: Vec<String>,
    pub key: Vec<String>,
    #[serde(skip)]
    pub window: Window,
}

/// A farm or village and the loot in it.
#[derive(Serialize)]
pub struct Store {
    name: String,
    at: Cell,
    loot: u32,
}

impl Sketch {
    /// The ground, its entries, and `marks`, which `key` explains.
    pub fn new(
        setting: &Setting,
        window: Window,
        marks: impl IntoIterator<Item = (Cell, char)>,
        key: impl IntoIterator<Item = String>,
    ) -> Self {
        let entries = setting
            .camps
            .iter()
            .flat_map(|camp| camp.entries.within(window))
            .collect_vec();
        let letter = |name: &str| {
            name.chars()
                .exactly_one()
                .ok()
                .filter(char::is_ascii_alphabetic)
                .map_or('e', |letter| letter.to_ascii_lowercase())
        };
        let letters = entries
            .iter()
            .map(|(name, _)| letter(name))
            .sorted()
            .dedup()
            .join(" ");
        let marks = entries
            .iter()
            .map(|&(name, at)| (at, letter(name)))
            .chain(marks);
        let key = key
            .into_iter()
            .chain((!entries.is_empty()).then(|| format!("{letters} entries")));
        Self::bare(setting, window, marks, key)
    }

    /// The same without the entries.
    pub fn bare(
        setting: &Setting,
        window: Window,
        marks: impl IntoIterator<Item = (Cell, char)>,
        key: impl IntoIterator<Item = String>,
    ) -> Self {
        Self {
            lines: setting.board.sketch(window, marks),
            key: wrap_key(key.into_iter().chain(setting.board.key(window))),
            window,
        }
    }
}

/// The places in a window that have or had loot, sorted by name.
pub fn stores(setting: &Setting, changes: &Stocks, window: Window) -> Vec<Store> {
    let rows = window.first..=window.last;
    let squares = setting
        .loot
        .range(rows.clone())
        .chain(changes.range(rows))
        .map(|(&at, _)| at);
    let store = |at: Cell| Store {
        name: setting
            .places
            .name_at(at)
            .unwrap_or(setting.board.at(at).name())
            .to_owned(),
        at,
        loot: setting.stock(changes, at),
    };
    let stores = squares
        .filter(|&at| window.contains(at))
        .sorted()
        .dedup()
        .map(store);
    stores.sorted_by(|a, b| a.name.cmp(&b.name)).collect()
}

/// "Hopeton (F6) 3, Mill Farm (C3) 1. Emptied: Far Farm (H13)."
pub fn loot_left(stores: &[Store]) -> String {
    let named = |stores: Vec<&Store>, word: &dyn Fn(&Store) -> String| {
        let more = stores
            .len()
            .checked_sub(MOST_NAMED + 1)
            .map(|more| format!("{} more", more + 1));
        list(stores.into_iter().take(MOST_NAMED).map(word).chain(more))
    };
    let (full, empty): (Vec<_>, Vec<_>) = stores.iter().partition(|store| store.loot > 0);
    let full = named(full, &|store| {
        format!("{} at {} ({})", store.loot, store.name, store.at)
    });
    let empty = named(empty, &|store| format!("{} ({})", store.name, store.at));
    let sentences = [("Points of loot", full), ("Emptied", empty)]
        .into_iter()
        .filter(|(_, places)| !places.is_empty());
    sentences
        .map(|(lead, places)| format!("{lead}: {places}."))
        .join(" ")
}

/// The ground, with its names, entries and loot, as one side sees it.
pub fn chart(
    setting: &Setting,
    title: impl Into<String>,
    subtitle: impl Into<String>,
    window: Window,
    own: Side,
    stores: &[Store],
) -> Chart {
    let mut grid = setting.board.picture(window);
    let loot: Stocks = stores.iter().map(|store| (store.at, store.loot)).collect();
    let names = [&setting.places, &setting.features]
        .into_iter()
        .flat_map(|places| places.within(window));
    grid.names.extend(names.map(|(name, at)| {
        Name {
            at: at.into(),
            text: name.to_owned(),
            note: loot
                .get(&at)
                .filter(|&&loot| loot > 0)
                .map(|loot| format!("{loot} loot"))
                .unwrap_or_default(),
        }
    }));
    for (side, allegiance) in [(own, Allegiance::Own), (own.enemy(), Allegiance::Enemy)] {
        let entries = setting.camp(side).entries.within(window).into_iter();
        grid.entries.extend(entries.map(|(name, at)| Entry {
            at: at.into(),
            name: name.to_owned(),
            allegiance,
        }));
    }
    let mut chart = Chart::new(title, subtitle, grid);
    chart.moves = MOVES.into();
    let emptied = stores.iter().filter(|store| store.loot == 0);
    chart
        .marks
        .extend(emptied.map(|store| Mark::new(MarkKind::Looted, store.at, "")));
    chart
}

/// When a day's map is as shown.
pub fn evening(day: u32) -> String {
    match day {
        0 => "At the start".to_owned(),
        day => format!("Day {day}, at dusk"),
    }
}

/// The referee's maps draw the looter as a commander's draw his own.
pub fn colours(side: Side) -> Allegiance {
    match side {
        Side::Looter => Allegiance::Own,
        Side::Defender => Allegiance::Enemy,
    }
}

pub fn side_names(setting: &Setting) -> Vec<(Allegiance, String)> {
    Side::BOTH
        .map(|side| (colours(side), capitalised(&setting.camp(side).name)))
        .into()
}

pub fn symbol(look: Look) -> chart::Arm {
    match look.arms().exactly_one() {
        Ok(Arm::Infantry) => chart::Arm::Infantry,
        Ok(Arm::Cavalry | Arm::Dragoons) => chart::Arm::Cavalry,
        Ok(Arm::Artillery) => chart::Arm::Artillery,
        Err(_) => chart::Arm::Mixed,
    }
}

pub fn enemy(at: Cell, look: Look) -> Counter {
    Counter {
        strength: format!("about {}", look.men()),
        wagons: look.wagons(),
        ..Counter::new("", Allegiance::Enemy, symbol(look), at)
    }
}
