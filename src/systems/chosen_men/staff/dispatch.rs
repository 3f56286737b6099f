//! A commander's dispatch, as data.

use std::iter::empty;

use itertools::Itertools;
use serde::Serialize;

use super::knowledge::LastSeen;
use super::{Desk, side};
use crate::board::Cell;
use crate::prose::{capitalised, count, list};
use crate::systems::chosen_men::MOVES;
use crate::systems::chosen_men::detachment::{Arm, Detachment};
use crate::systems::chosen_men::diary::{Account, points};
use crate::systems::chosen_men::log::{DUSK, Event, Glimpse, Look, Trail};
use crate::systems::chosen_men::notice::{Gone, Gunfire, Parting};
use crate::systems::chosen_men::picture::{self, Sketch, Store};
use crate::systems::chosen_men::setting::Side;
use crate::systems::chosen_men::table::time;

/// A list in prose stops after this many; the data has them all.
const MOST_LISTED: usize = 15;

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
    sightings: Vec<Sighting>,
    /// Each enemy force where it was last seen, the latest first.
    pub(super) enemies: Vec<Position>,
    enemy_news: Vec<String>,
    pub(super) gunfire: Vec<Heard>,
    gunfire_news: Vec<String>,
    /// The loot as far as he knows.
    pub(super) places: Vec<Store>,
    loot_left: String,
    pub(super) map: Sketch,
    #[serde(skip)]
    pub(super) sheet: super::chart::Overlay,
}

#[derive(Serialize)]
struct Sighting {
    r#move: u8,
    at: Cell,
    by: String,
    #[serde(flatten)]
    force: Seen,
}

#[derive(Serialize)]
pub struct Position {
    pub day: u32,
    pub r#move: u8,
    pub at: Cell,
    /// It was still in view at dusk that day.
    pub at_dusk: bool,
    #[serde(flatten)]
    pub force: Seen,
}

#[derive(Serialize)]
pub struct Seen {
    arms: Vec<Arm>,
    /// Men, roughly.
    strength: u32,
    wagons: u32,
    #[serde(skip)]
    pub look: Look,
}

#[derive(Serialize)]
pub struct Heard {
    pub r#move: u8,
    near: String,
    size: &'static str,
    #[serde(skip)]
    pub at: Cell,
}

impl From<Look> for Seen {
    fn from(look: Look) -> Self {
        Self {
            arms: look.arms().collect(),
            strength: look.men(),
            wagons: look.wagons(),
            look,
        }
    }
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
        let position = |&LastSeen(day, time, at, look): &LastSeen| Position {
            day,
            r#move: time.min(MOVES),
            at,
            at_dusk: time == DUSK,
            force: look.into(),
        };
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
            sightings: sightings(desk),
            enemies: known.enemies.iter().map(position).collect(),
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
            sheet: super::chart::Overlay::new(desk),
        }
    }
}

fn first_few(sentences: impl Iterator<Item = String>, all: usize, things: &str) -> Vec<String> {
    let shown = if all > MOST_LISTED + 1 {
        MOST_LISTED
    } else {
        all
    };
    let rest = (all > shown).then(|| format!("There were {} more {things}.", all - shown));
    sentences.take(shown).chain(rest).collect()
}

fn sightings(desk: &Desk) -> Vec<Sighting> {
    let all = desk.knowledge.reports().flat_map(|report| {
        let glimpses = report.log.trails.iter().flat_map(Trail::sightings);
        glimpses.map(move |glimpse| (glimpse, &report.name))
    });
    let in_order = all.sorted_by_key(|(glimpse, _)| glimpse.0);
    in_order
        .map(|(Glimpse(r#move, at, look), by)| Sighting {
            r#move,
            at,
            by: by.clone(),
            force: look.into(),
        })
        .collect()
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
    format!(
        "{when} ({age}): {} at {}.",
        look.words(),
        desk.setting.describe(at)
    )
}

fn headlines(desk: &Desk) -> Vec<String> {
    let (setting, known) = (desk.setting, desk.knowledge);
    let mut headlines = vec![if desk.turn == 0 {
        mission(desk)
    } else {
        score(desk)
    }];
    let fights = known
        .at_hand(desk.turn)
        .chain(known.merged.iter().map(|merged| &**merged))
        .flat_map(|own| {
            own.log
                .events
                .iter()
                .filter_map(move |(time, event)| match event {
                    Event::Fought(fight) => Some((*time, &own.name, fight)),
                    _ => None,
                })
        });
    let fights = fights.sorted_by_key(|fight| fight.0).collect_vec();
    let fought = fights.iter().map(|(time, name, fight)| {
        format!(
            "{name} fought at {} on turn {time} and {}, {}.",
            setting.describe(fight.at),
            fight.result(),
            fight.cost()
        )
    });
    let news = [
        first_few(
            known.gone.iter().map(|gone| parting(desk, gone)),
            known.gone.len(),
            "detachments lost",
        ),
        first_few(fought, fights.len(), "actions"),
        known
            .own
            .iter()
            .filter(|own| own.arrives > desk.turn && !desk.is_over)
            .map(|own| reinforcement(desk, own))
            .collect(),
    ];
    headlines.extend(
        news.iter()
            .filter(|sentences| !sentences.is_empty())
            .map(|sentences| sentences.join(" ")),
    );
    if desk.turn > 0 && known.reports().all(|report| report.log.trails.is_empty()) {
        headlines.push("No enemy was reported today.".to_owned());
    }
    headlines
}

fn mission(desk: &Desk) -> String {
    let setting = desk.setting;
    let entries = |side| {
        list(
            setting
                .camp(side)
                .entries
                .iter()
                .take(MOST_LISTED)
                .map(|(name, at)| format!("{name} ({at})")),
        )
    };
    let looter = capitalised(&setting.camp(Side::Looter).name);
    let days = count(setting.days, "day", "days");
    let task = match side(desk) {
        Side::Looter => format!(
            "You have {days} of {MOVES} turns to loot the farms and villages, and to escort the wagons off the map by one of your entries."
        ),
        Side::Defender => format!(
            "The {looter} side has {days} of {MOVES} turns to loot the farms and villages, and to escort the wagons off the map by one of its entries. You are to stop it."
        ),
    };
    let gates = [
        ("Your entries", entries(side(desk))),
        ("The enemy's", entries(side(desk).enemy())),
    ];
    let gates = gates
        .iter()
        .filter(|(_, all)| !all.is_empty())
        .map(|(whose, all)| format!(" {whose}: {all}."));
    let bands = setting
        .tables
        .victory
        .iter()
        .map(|(least, verdict)| format!("{least} or more, {verdict}"));
    format!(
        "{task}{} The verdict goes by the points delivered: {}.",
        gates.format(""),
        bands.format("; ")
    )
}

fn score(desk: &Desk) -> String {
    let (setting, known) = (desk.setting, desk.knowledge);
    let looter = capitalised(&setting.camp(Side::Looter).name);
    let escorted = known
        .own
        .iter()
        .fold(0, |sum: u32, own| sum.saturating_add(own.wagons));
    let delivered = known.delivered.map(|total| match (desk.is_over, total) {
        (true, _) => format!("The {looter} side delivered {} in all.", points(total)),
        (false, 0) => "Your side has delivered nothing yet.".to_owned(),
        (false, _) => format!("Your side has delivered {}.", points(total)),
    });
    let escorted = (escorted > 0).then(|| {
        format!(
            "You have {} under escort.",
            count(escorted, "wagon", "wagons")
        )
    });
    let left = (!desk.is_over).then(|| match setting.days.saturating_sub(desk.turn) {
        1 => "Tomorrow is the last day.".to_owned(),
        days => format!("{days} days are left."),
    });
    [delivered, escorted, left].into_iter().flatten().join(" ")
}

fn parting(
    desk: &Desk,
    Gone {
        commander,
        name,
        how,
    }: &Gone,
) -> String {
    let name = if *commander == desk.commander {
        name.clone()
    } else {
        format!("{name} ({})", desk.roster[*commander].name)
    };
    match how {
        Parting::Destroyed => {
            format!("No report has come from {name}, which must be given up for lost.")
        }
        Parting::Withdrawn => format!("{name} has been taken out of the campaign by the referee."),
        Parting::HandedTo(heir) => format!(
            "{name} has passed to the command of {}.",
            desk.roster[*heir].name
        ),
    }
}

fn reinforcement(desk: &Desk, own: &Detachment) -> String {
    if own.arrives == desk.turn + 1 {
        format!(
            "{} has arrived, and awaits your orders for day {}.",
            own.name, own.arrives
        )
    } else {
        format!(
            "{} will be at your orders on day {}: {}.",
            own.name,
            own.arrives,
            own.roll_call()
        )
    }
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
    let is_fresh = |seen: &LastSeen| (seen.0, seen.1) == (desk.turn, DUSK);
    let groups = [
        (
            '?',
            "enemy seen earlier",
            known
                .enemies
                .iter()
                .filter(|seen| !is_fresh(seen))
                .take(MOST_LISTED)
                .map(|seen| seen.2)
                .collect_vec(),
        ),
        (
            '*',
            "enemy at dusk",
            known
                .enemies
                .iter()
                .filter(|seen| is_fresh(seen))
                .map(|seen| seen.2)
                .collect(),
        ),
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
