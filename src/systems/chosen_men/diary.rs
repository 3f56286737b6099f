//! A detachment's day in sentences.

use std::fmt::{self, Display, Write};

use itertools::Itertools;

use super::detachment::{Arm, Detachment};
use super::log::{DUSK, Event, Failure, Fight, Fortune, Glimpse, Look, Trail};
use super::orders::{Order, Stance};
use super::setting::Setting;
use crate::board::Cell;
use crate::prose::{count, list};

/// A diary tells of this many enemy forces, and counts the rest.
const MOST_TRAILS: usize = 8;
/// In bytes.
const USUAL_SENTENCE: usize = 56;

enum Entry<'a> {
    Event(&'a Event),
    /// So many trails that are just alike.
    Trail(usize, &'a Trail),
    Sentence(String),
}

/// A line for each move on which something happened. `more` are timed sentences to weave in.
pub fn diary(
    detachment: &Detachment,
    setting: &Setting,
    more: impl Iterator<Item = (u8, String)>,
) -> Vec<String> {
    let log = &detachment.log;
    let events = |are_openings| {
        let chosen = log
            .events
            .iter()
            .filter(move |(_, event)| event.is_opening() == are_openings);
        chosen.map(|(time, event)| (*time, Entry::Event(event)))
    };
    let began = |trail: &Trail| trail.glimpses.first().map_or(0, |first| first.0);
    let (told, untold) = log.trails.split_at(log.trails.len().min(MOST_TRAILS));
    let rest = untold.first().map(|trail| {
        let more = count(untold.len(), "more sighting", "more sightings");
        (began(trail), format!("Made {more} from then on."))
    });
    let halt = match log.stages.last() {
        Some(&(time, Some(camp))) if log.events.iter().all(|(noted, _)| *noted < time) => Some((
            time,
            Entry::Sentence(format!("Halted at {}.", setting.describe(camp))),
        )),
        _ => None,
    };
    let mut entries = events(true).collect_vec();
    entries.extend(
        told.iter()
            .dedup_with_count()
            .map(|(alike, trail)| (began(trail), Entry::Trail(alike, trail))),
    );
    entries.extend(
        rest.into_iter()
            .chain(more)
            .map(|(time, sentence)| (time, Entry::Sentence(sentence))),
    );
    entries.extend(events(false).chain(halt));
    entries.sort_by_key(|(time, _)| *time);
    let line = |same_move: &[(u8, Entry)]| {
        let mut line = match same_move[0].0 {
            0 => "Before dawn:".to_owned(),
            time => format!("Turn {time}:"),
        };
        line.reserve(same_move.len() * USUAL_SENTENCE);
        for (time, entry) in same_move {
            line.push(' ');
            match entry {
                Entry::Event(event) => line += &event.words(setting, *time),
                Entry::Trail(alike, trail) => {
                    trail.tell(setting, &mut line).unwrap_or_default();
                    if *alike > 1 {
                        line += &format!(" There were {alike} such sightings.");
                    }
                }
                Entry::Sentence(sentence) => line += sentence,
            }
        }
        line
    };
    entries.chunk_by(|a, b| a.0 == b.0).map(line).collect()
}

fn wagons(wagons: u32) -> String {
    match wagons {
        0 => "no wagons".to_owned(),
        _ => count(wagons, "wagon", "wagons"),
    }
}

pub fn with_wagons(number: u32) -> String {
    if number == 0 {
        String::new()
    } else {
        format!(" with {}", wagons(number))
    }
}

pub fn points(points: u32) -> String {
    count(points, "point", "points")
}

/// "about 10 infantry with 3 wagons"
impl Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "about {} ", self.men())?;
        match self.arms().exactly_one() {
            Ok(arm) => f.write_str(arm.name())?,
            Err(arms) => f.write_str(&list(arms.map(Arm::name)))?,
        }
        f.write_str(&with_wagons(self.wagons()))
    }
}

impl Trail {
    /// "Saw about 10 cavalry at I23, then at I22 from turn 6 until turn 8."
    fn tell(&self, setting: &Setting, line: &mut String) -> fmt::Result {
        let (Some(&Glimpse(began, start, look)), Some(Glimpse(since, end, _))) =
            (self.glimpses.first(), self.sightings().last())
        else {
            return Ok(());
        };
        let second = self.sightings().nth(1);
        let saw = if self.until == began && second.is_none() {
            "Glimpsed"
        } else {
            "Saw"
        };
        write!(line, "{saw} {look} at {}", setting.describe(start))?;
        match second {
            None => {}
            Some(Glimpse(_, away, _)) if end == start => {
                write!(line, ", then at {}, and back again", setting.describe(away))?;
            }
            Some(_) => write!(line, ", then at {}", setting.describe(end))?,
        }
        if since > began {
            let from = if since == self.until { "on" } else { "from" };
            write!(line, " {from} turn {since}")?;
        }
        match self.until {
            DUSK => line.write_str(" until dusk.")?,
            until if until > since => write!(line, " until turn {until}.")?,
            _ => line.write_char('.')?,
        }
        let changes = self.glimpses.iter().tuple_windows();
        match changes.filter(|(before, after)| before.2 != after.2).last() {
            Some((_, &Glimpse(time, _, now)))
                if now.men() == look.men() && now.arms().eq(look.arms()) =>
            {
                write!(line, " They had {} from turn {time}.", wagons(now.wagons()))
            }
            Some((_, &Glimpse(time, at, now))) => {
                write!(
                    line,
                    " On turn {time}, at {}, they were {now}.",
                    setting.describe(at)
                )
            }
            None => Ok(()),
        }
    }
}

impl Event {
    /// Whether it is told before what was seen on its move.
    fn is_opening(&self) -> bool {
        matches!(
            self,
            Self::Entered(_) | Self::Reached(_) | Self::Detached(_) | Self::FormedFrom(_)
        )
    }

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

    /// "losing 3 men and taking 2 wagons"
    pub fn cost(&self) -> String {
        let men: u64 = self.losses.iter().map(|loss| u64::from(loss.1)).sum();
        let (before, after) = self.wagons;
        let lost = [
            (men > 0).then(|| count(men, "man", "men")),
            (after < before).then(|| wagons(before - after)),
        ];
        let lost = Some(list(lost.into_iter().flatten())).filter(|lost| !lost.is_empty());
        let cost = lost.map_or("losing nobody".to_owned(), |lost| format!("losing {lost}"));
        if after > before {
            format!("{cost} and taking {}", wagons(after - before))
        } else {
            cost
        }
    }

    fn words(&self, setting: &Setting, began: u8) -> String {
        let against = self.against.iter().join(", and ");
        let until = if self.until > began {
            format!(" until turn {}", self.until)
        } else {
            String::new()
        };
        format!(
            "Fought {against} at {}{until}, and {}, {}.",
            setting.describe(self.at),
            self.result(),
            self.cost()
        )
    }
}
