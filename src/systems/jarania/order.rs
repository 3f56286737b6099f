//! What a force can be told to do, and how that reads in plain words.

use serde::{Deserialize, Serialize};

use super::Setting;
use super::country::Country;
use super::map::Place;
use super::tables::{Arm, Nation};
use crate::orders::Order;
use crate::prose::{count, list};

pub type Plan = Order<Action, Condition>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Through each in turn; the last is the goal.
    March(Vec<Place>),
    Hold {
        at: Option<Place>,
        months: u32,
    },
    Await(Condition),
    /// Round and round, the next goal first.
    Patrol(Vec<Place>),
    Join(String),
    Detach {
        units: Vec<String>,
        name: Option<String>,
        to: Option<Place>,
    },
    /// The units named, or all if none is.
    Reinforce(Vec<String>),
    Raise {
        arm: Arm,
        nation: Nation,
        name: Option<String>,
    },
    Bank,
    /// What rebels do when left to themselves.
    Raid,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Quiet(Place),
    InRevolt(Place),
    IndexOver(Place, u32),
    IndexUnder(Place, u32),
    Month(u32),
    Repulsed,
    Arrived { column: String, at: Option<Place> },
}

impl Plan {
    /// Whether anything in it is to join that column, or turns on its arrival.
    pub fn awaits(&self, name: &str) -> bool {
        let joins = |action: &Action| matches!(action, Action::Join(host) if host == name);
        self.actions().any(joins)
            || self
                .every_condition()
                .any(|test| matches!(test, Condition::Arrived { column, .. } if column == name))
    }

    fn every_condition(&self) -> impl Iterator<Item = &Condition> {
        let awaited = self.actions().filter_map(|action| match action {
            Action::Await(condition) => Some(condition),
            _ => None,
        });
        self.conditions().chain(awaited)
    }

    pub fn in_words(&self, setting: &Setting) -> String {
        self.describe(
            |action| action.describe(setting),
            |condition| condition.describe(setting),
        )
    }
}

impl Action {
    /// The districts that it sends a force to.
    pub fn goals(&self) -> &[Place] {
        match self {
            Self::March(goals) | Self::Patrol(goals) => goals,
            Self::Hold { at, .. } => at.as_slice(),
            _ => &[],
        }
    }

    pub fn describe(&self, setting: &Setting) -> String {
        let name = |&place: &Place| setting.map.name(place);
        let clause = |word: &str, part: Option<&str>| {
            part.map_or(String::new(), |part| format!(" {word} {part}"))
        };
        match self {
            Self::March(goals) => {
                let via = &goals[..goals.len().saturating_sub(1)];
                let via = (!via.is_empty()).then(|| list(via.iter().map(name)));
                let to = clause("to", goals.last().map(name));
                format!("march{to}{}", clause("by way of", via.as_deref()))
            }
            Self::Hold { at, months } => {
                let time = (*months > 1).then(|| count(*months, "month", "months"));
                let place = clause("at", at.as_ref().map(name));
                format!("hold{place}{}", clause("for", time.as_deref()))
            }
            Self::Await(Condition::Month(month)) => format!("hold until month {month}"),
            Self::Await(condition) => format!("hold until {}", condition.describe(setting)),
            Self::Patrol(beat) => format!("patrol {}", list(beat.iter().map(name))),
            Self::Join(column) => format!("join {column}"),
            Self::Detach {
                units,
                name: new,
                to,
            } => format!(
                "detach {}{}{}",
                list(units),
                clause("as", new.as_deref()),
                clause("to march to", to.as_ref().map(name))
            ),
            Self::Reinforce(units) if units.is_empty() => "refill every unit".to_owned(),
            Self::Reinforce(units) => format!("refill {}", list(units)),
            Self::Raise { arm, nation, name } => format!(
                "raise a unit of {} {}{}",
                setting.tables.nation(*nation).name,
                arm.name(),
                clause("as", name.as_deref())
            ),
            Self::Bank => "bank the points".to_owned(),
            Self::Raid => "march on the nearest force or town".to_owned(),
        }
    }
}

impl Condition {
    /// Whether it is true of the country. What it asks of a column is never so.
    pub fn holds_in(&self, country: &Country, month: u32) -> bool {
        match *self {
            Self::Quiet(place) => !country.is_in_revolt(place),
            Self::InRevolt(place) => country.is_in_revolt(place),
            Self::IndexOver(place, index) => country.index(place) > index,
            Self::IndexUnder(place, index) => country.index(place) < index,
            Self::Month(awaited) => month >= awaited,
            Self::Repulsed | Self::Arrived { .. } => false,
        }
    }

    pub fn describe(&self, setting: &Setting) -> String {
        let name = |place: &Place| setting.map.name(*place);
        match self {
            Self::Quiet(place) => format!("{} is quiet", name(place)),
            Self::InRevolt(place) => format!("{} is in revolt", name(place)),
            Self::IndexOver(place, index) => {
                format!("the index of {} is over {index}", name(place))
            }
            Self::IndexUnder(place, index) => {
                format!("the index of {} is under {index}", name(place))
            }
            Self::Month(month) => format!("month {month} has come"),
            Self::Repulsed => "repulsed".to_owned(),
            Self::Arrived { column, at: None } => format!("{column} has arrived"),
            Self::Arrived {
                column,
                at: Some(place),
            } => format!("{column} has arrived in {}", name(place)),
        }
    }
}
