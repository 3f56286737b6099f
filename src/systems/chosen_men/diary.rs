//! A detachment's day in sentences.

use itertools::Itertools;
use serde::Serialize;

use super::detachment::{Arm, Detachment, Unit};
use super::log::{DUSK, Event, Failure, Fight, Fortune, Glimpse, Look, Trail};
use super::orders::{Order, Stance};
use super::setting::Setting;
use super::{MOVES, picture};
use crate::board::Cell;
use crate::chart::{self, Allegiance, Counter};
use crate::engine::Roster;
use crate::prose::{count, list};

/// A diary tells of this many enemy forces, and counts the rest.
const MOST_TRAILS: usize = 8;

/// One detachment, as a dispatch or the referee's report gives it.
#[derive(Serialize)]
pub struct Account {
    pub name: String,
    pub commander: String,
    pub at: Option<Cell>,
    pub men: u32,
    pub loot: u32,
    pub units: Vec<Unit>,
    /// Its square after each move.
    pub track: [Option<Cell>; MOVES as usize],
    /// Its camp, strength, loot and standing orders.
    pub summary: String,
    /// A line for each move on which something happened.
    pub diary: Vec<String>,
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

fn diary(
    detachment: &Detachment,
    setting: &Setting,
    more: impl Iterator<Item = (u8, String)>,
) -> Vec<String> {
    let log = &detachment.log;
    let event = |(time, event): &(u8, Event)| (*time, event.words(setting, *time));
    let (first, rest): (Vec<_>, Vec<_>) = log.events.iter().partition(|(_, event)| {
        matches!(
            event,
            Event::Entered(_) | Event::Reached(_) | Event::Detached(_) | Event::FormedFrom(_)
        )
    });
    let mut entries = first.into_iter().map(event).collect_vec();
    entries.extend(
        log.trails
            .iter()
            .take(MOST_TRAILS)
            .filter_map(|trail| trail.words(setting)),
    );
    if let Some(Glimpse(time, ..)) = log
        .trails
        .get(MOST_TRAILS)
        .and_then(|trail| trail.glimpses.first())
    {
        let more = count(
            log.trails.len() - MOST_TRAILS,
            "more sighting",
            "more sightings",
        );
        entries.push((*time, format!("Made {more} from then on.")));
    }
    entries.extend(more.chain(rest.into_iter().map(event)));
    if let Some(&(time, Some(camp))) = log.stages.last()
        && log.events.iter().all(|(noted, _)| *noted < time)
    {
        entries.push((time, format!("Halted at {}.", setting.describe(camp))));
    }
    entries.sort_by_key(|(time, _)| *time);
    let line = |same_move: &[(u8, String)]| {
        let sentences = same_move.iter().map(|(_, sentence)| sentence).format(" ");
        match same_move.first().map_or(0, |(time, _)| *time) {
            0 => format!("Before dawn: {sentences}"),
            time => format!("Turn {time}: {sentences}"),
        }
    };
    entries.chunk_by(|a, b| a.0 == b.0).map(line).collect()
}

fn wagons(wagons: u32) -> String {
    count(wagons, "wagon", "wagons")
}

fn with_wagons(number: u32) -> String {
    if number == 0 {
        String::new()
    } else {
        format!(" with {}", wagons(number))
    }
}

pub fn points(points: u32) -> String {
    count(points, "point", "points")
}

impl Look {
    /// "about 10 infantry with 3 wagons"
    pub fn words(self) -> String {
        format!(
            "about {} {}{}",
            self.men(),
            list(self.arms().map(Arm::name)),
            with_wagons(self.wagons())
        )
    }
}

impl Trail {
    fn words(&self, setting: &Setting) -> Option<(u8, String)> {
        let (&Glimpse(time, start, look), &Glimpse(then, end, last_look)) =
            (self.glimpses.first()?, self.glimpses.last()?);
        let mut words = format!("Saw {} at {}.", look.words(), setting.describe(start));
        let change = self
            .glimpses
            .iter()
            .tuple_windows()
            .filter(|(before, after)| before.2 != after.2)
            .last();
        if let Some((_, &Glimpse(changed, at, _))) = change {
            words += &format!(
                " On turn {changed}, at {at}, they were {}.",
                last_look.words()
            );
        }
        let has_moved = self.sightings().nth(1).is_some();
        words += &match (self.until, has_moved) {
            (DUSK, false) => " They were still there at dusk.".to_owned(),
            (DUSK, true) => format!(
                " They moved to {}, and were in view there at dusk.",
                setting.describe(end)
            ),
            (until, false) => format!(" They were lost to view on turn {until}."),
            (until, true) => format!(
                " They were at {} on turn {then}, and lost to view on turn {until}.",
                setting.describe(end)
            ),
        };
        Some((time, words))
    }
}

impl Event {
    fn words(&self, setting: &Setting, time: u8) -> String {
        let name = |cell: &Cell| setting.describe(*cell);
        match self {
            Self::Entered(at) => format!("Came on at {}.", name(at)),
            Self::Reached(at) => format!("Reached {}.", name(at)),
            Self::Looted(at, loot) => format!("Looted {} of {}.", name(at), points(*loot)),
            Self::Found(at, 0) => format!("Found {} stripped bare.", name(at)),
            Self::Found(at, loot) => format!("Found {} of loot at {}.", points(*loot), name(at)),
            Self::Delivered(at, loot) => format!(
                "Left the map by {} and delivered {}.",
                name(at),
                points(*loot)
            ),
            Self::SawWagons(at, loot) => {
                format!("Saw {} without an escort at {}.", wagons(*loot), name(at))
            }
            Self::TookWagons(at, loot) => format!("Rounded up {} at {}.", wagons(*loot), name(at)),
            Self::LeftWagons(at, loot) => format!("Let {} go at {}.", wagons(*loot), name(at)),
            Self::Fired(rule) => {
                let rule = rule.describe(
                    |action| action.words(setting),
                    |condition| condition.words(setting),
                );
                format!("Acted on the order \"{rule}\".")
            }
            Self::Skipped(step) => {
                let order = Order {
                    steps: [(**step).clone()].into(),
                    rules: Vec::new(),
                };
                let clause = order.describe(
                    |action| action.words(setting),
                    |condition| condition.words(setting),
                );
                format!("Passed over this clause, as its condition ruled it out: \"{clause}\"")
            }
            Self::Failed(why) => why.words(setting),
            Self::Reacted(Stance::Attack) => "Moved to attack the enemy in view.".to_owned(),
            Self::Reacted(Stance::Shadow) => "Began to shadow the enemy.".to_owned(),
            Self::Reacted(_) => "Turned aside to keep clear of the enemy.".to_owned(),
            Self::MarchedToGuns(at) => {
                format!("Marched for the gunfire near {}.", setting.landmark(*at).0)
            }
            Self::Detached(name) => format!("Detached {name}."),
            Self::FormedFrom(name) => format!("Was detached from {name}."),
            Self::Joined(name) => format!("Joined {name}."),
            Self::JoinedBy(name) => format!("Was joined by {name}."),
            Self::StoodOff(at) => format!(
                "Ran into the enemy at {}. Neither side would fight.",
                name(at)
            ),
            Self::Fought(fight) => fight.words(setting, time),
            Self::Retired(at) => format!("Retired to {}.", name(at)),
            Self::Ruled(sentence) => sentence.clone(),
        }
    }
}

impl Failure {
    fn words(&self, setting: &Setting) -> String {
        match self {
            Self::OffTheMap => "Could not go on with its order, being off the map.".to_owned(),
            Self::NoWay(to) => format!("Could find no way to {}.", setting.describe(*to)),
            Self::WayBarred(to) => format!(
                "Could not get to {} without fighting.",
                setting.describe(*to)
            ),
            Self::NothingToLoot(at) => {
                format!("There was nothing to loot at {}.", setting.describe(*at))
            }
            Self::CheckedInBattle => "Gave up its orders after the battle.".to_owned(),
            Self::NoLootKnown => "Knew of nowhere left to loot.".to_owned(),
            Self::NothingToDeliver => "Had no wagons to deliver.".to_owned(),
            Self::NoWayHome => "Could find no way to any of its entries.".to_owned(),
            Self::NoWagonsInView => "Could see no loose wagons to take.".to_owned(),
            Self::NotFound(name) => format!("Could not find {name}."),
            Self::CannotDetach(name) => format!(
                "Could not detach {name}: the name was taken, or it had not the units to spare."
            ),
        }
    }
}

impl Fight {
    /// "held the field", to follow a name.
    pub fn result(&self) -> &'static str {
        match self.fortune {
            Fortune::Won if self.enemy_destroyed => "destroyed the enemy",
            Fortune::Won => "held the field",
            Fortune::Drawn => "drew off undecided",
            Fortune::Lost => "was driven off",
        }
    }

    /// "3 men and 2 wagons" lost, and what was taken.
    pub fn cost(&self) -> String {
        let men: u64 = self.losses.iter().map(|loss| u64::from(loss.1)).sum();
        let (before, after) = self.wagons;
        let lost = [
            (men > 0).then(|| count(men, "man", "men")),
            (after < before).then(|| wagons(before - after)),
        ];
        let lost = Some(list(lost.into_iter().flatten())).filter(|lost| !lost.is_empty());
        let cost = lost.map_or("without loss".to_owned(), |lost| format!("losing {lost}"));
        if after > before {
            format!("{cost}, and took {}", wagons(after - before))
        } else {
            cost
        }
    }

    fn words(&self, setting: &Setting, began: u8) -> String {
        let against = self.against.iter().map(|look| look.words()).join(", and ");
        let until = if self.until > began {
            format!(" until turn {}", self.until)
        } else {
            String::new()
        };
        format!(
            "Fought {against} at {}{until}. It {}, {}.",
            setting.describe(self.at),
            self.result(),
            self.cost()
        )
    }
}
