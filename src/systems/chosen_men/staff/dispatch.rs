//! A commander's dispatch, as data.

use std::iter::empty;

use itertools::{Either, Itertools};
use serde::Serialize;

use super::chart::Overlay;
use super::headlines::headlines;
use super::knowledge::LastSeen;
use super::sightings::{Position, Sightings};
use super::{Desk, side};
use crate::board::Cell;
use crate::prose::list;

use crate::systems::chosen_men::account::Account;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::layout::time;
use crate::systems::chosen_men::log::DUSK;
use crate::systems::chosen_men::notice::Gunfire;
use crate::systems::chosen_men::picture::{self, Sketch, Store};

/// A list in prose stops after this many; the data has them all.
pub const MOST_LISTED: usize = 15;

#[derive(Serialize)]
pub struct Dispatch {
    /// What matters most, a paragraph each.
    headlines: Vec<String>,
    delivered: Option<u32>,
    pub(super) detachments: Vec<Account>,
    /// Those that joined another today.
    merged: Vec<Account>,
    /// Those that he no longer has.
    lost: Vec<String>,
    /// His fellow commanders' detachments.
    pub(super) allies: Vec<Account>,
    sightings: Sightings,
    /// Each enemy force where it was last seen, the latest first.
    enemies: Vec<Position>,
    enemy_news: Vec<String>,
    pub(super) gunfire: Vec<Heard>,
    gunfire_news: Vec<String>,
    /// The loot as far as he knows.
    pub(super) places: Vec<Store>,
    loot_left: String,
    pub(super) map: Sketch,
    #[serde(skip)]
    pub(super) overlay: Overlay,
}

#[derive(Serialize)]
pub struct Heard {
    pub r#move: u8,
    near: String,
    size: &'static str,
    #[serde(skip)]
    pub at: Cell,
}

impl Dispatch {
    pub fn new(desk: &Desk) -> Self {
        let (setting, known) = (desk.setting, desk.knowledge);
        let account =
            |detachment: &Detachment| Account::new(detachment, setting, desk.roster, empty());
        let map = sketch(desk);
        let places = picture::stores(setting, known.stocks(), map.window);
        let gunfire = known
            .gunfire
            .iter()
            .map(|&Gunfire(r#move, at, is_large)| Heard {
                r#move,
                near: setting.landmark(at).0.to_owned(),
                size: if is_large { "large" } else { "small" },
                at,
            });
        let gunfire = gunfire.collect_vec();
        let heard = |heard: &Heard| {
            format!(
                "{}: a {} battle near {}.",
                time(desk.turn, heard.r#move),
                heard.size,
                heard.near
            )
        };
        Self {
            headlines: headlines(desk),
            delivered: known.delivered,
            detachments: known.at_hand(desk.turn + 1).map(account).collect(),
            merged: known.merged.iter().map(|merged| account(merged)).collect(),
            lost: known
                .gone
                .iter()
                .filter(|gone| gone.commander == desk.commander)
                .map(|gone| gone.name.clone())
                .collect(),
            allies: known
                .allies
                .iter()
                .filter(|ally| ally.log.host().is_none())
                .map(|ally| account(ally))
                .collect(),
            sightings: Sightings::new(known),
            enemies: known.enemies.iter().map(Position::from).collect(),
            enemy_news: first_few(
                known.enemies.iter().map(|seen| enemy_news(desk, seen)),
                known.enemies.len(),
                "sightings",
            ),
            gunfire_news: first_few(gunfire.iter().map(heard), gunfire.len(), "battles"),
            gunfire,
            loot_left: picture::loot_left(&places),
            places,
            map,
            overlay: Overlay::new(desk),
        }
    }
}

pub fn first_few(sentences: impl Iterator<Item = String>, all: usize, things: &str) -> Vec<String> {
    let shown = if all > MOST_LISTED + 1 {
        MOST_LISTED
    } else {
        all
    };
    let rest = (all > shown).then(|| format!("There were {} more {things}.", all - shown));
    sentences.take(shown).chain(rest).collect()
}

fn enemy_news(desk: &Desk, &LastSeen(day, when, at, look): &LastSeen) -> String {
    let age = match desk.turn.saturating_sub(day) {
        0 => "today".to_owned(),
        1 => "yesterday".to_owned(),
        days => format!("{days} days ago"),
    };
    let when = if when == DUSK {
        format!("Day {day}, at dusk")
    } else {
        time(day, when)
    };
    format!("{when} ({age}): {look} at {}.", desk.setting.describe(at))
}

/// His own detachments are numbered, as far as there are digits.
fn sketch(desk: &Desk) -> Sketch {
    let (setting, known) = (desk.setting, desk.knowledge);
    let own = known
        .at_hand(desk.turn + 1)
        .filter_map(|own| Some((own.at?, own.name.as_str())))
        .collect_vec();
    let mut focus = own.iter().map(|own| own.0).collect_vec();
    if focus.is_empty() {
        focus.extend(setting.camp(side(desk)).entries.iter().map(|(_, at)| at));
    }
    let window = setting.board.window_on(&focus, picture::MARGIN);
    let (fresh, stale): (Vec<_>, Vec<_>) = known.enemies_to_draw(desk.turn).partition_map(|seen| {
        if seen.was_at_dusk(desk.turn) {
            Either::Left(seen.2)
        } else {
            Either::Right(seen.2)
        }
    });
    let groups = [
        ('?', "enemy seen earlier", stale),
        ('*', "enemy at dusk", fresh),
        (
            '&',
            "friends",
            known.allies.iter().filter_map(|ally| ally.at).collect(),
        ),
    ];
    let (mut marks, mut key) = (Vec::new(), Vec::new());
    let squares = own
        .iter()
        .map(|own| own.0)
        .filter(|&at| window.contains(at))
        .unique()
        .collect_vec();
    if squares.len() > 9 {
        key.push("@ yours".to_owned());
    }
    let numbered = squares.iter().zip(1..).map(|(&at, number)| {
        (
            at,
            char::from_digit(number, 10)
                .filter(|_| squares.len() <= 9)
                .unwrap_or('@'),
        )
    });
    for (at, digit) in numbered.clone().filter(|(_, mark)| *mark != '@') {
        key.push(format!(
            "{digit} {}",
            list(own.iter().filter(|own| own.0 == at).map(|own| own.1))
        ));
    }
    for (mark, meaning, squares) in groups
        .iter()
        .filter(|group| group.2.iter().any(|&at| window.contains(at)))
    {
        marks.extend(squares.iter().map(|&at| (at, *mark)));
        key.push(format!("{mark} {meaning}"));
    }
    Sketch::new(setting, window, marks.into_iter().chain(numbered), key)
}
