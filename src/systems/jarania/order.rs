//! What a force can be told to do, and how that reads in plain words.

use serde::{Deserialize, Serialize};

use super::Setting;
use super::country::Country;
use super::map::Place;
use super::tables::{Arm, Nation};
use crate::orders::{Order, Rule, Step, Test};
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
    Await {
        at: Option<Place>,
        until: Condition,
    },
    /// Round and round, the next goal first.
    Patrol(Vec<Place>),
    Join(String),
    Detach {
        units: Vec<String>,
        name: Option<String>,
        to: Option<Place>,
    },
    /// These two are of the units named, or of all if none is.
    Reinforce(Vec<String>),
    Disband(Vec<String>),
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
    /// The district is `None` for "it", until [`Plan::name_districts`] has said which is meant.
    Of(Option<Place>, State),
    Month(u32),
    Repulsed,
    Arrived {
        column: String,
        at: Option<Place>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum State {
    Quiet,
    InRevolt,
    IndexOver(u32),
    IndexUnder(u32),
}

impl Plan {
    /// Gives each "it" the district that its own clause makes for. One that is in doubt stays
    /// unnamed, to be queried.
    pub fn name_districts(&mut self) {
        name_districts(self.steps.iter_mut());
        for rule in &mut self.rules {
            name_districts(rule.steps.iter_mut());
        }
    }

    /// Whether anything in it is to join that column, or turns on its arrival.
    pub fn awaits(&self, name: &str) -> bool {
        let joins = |action: &Action| matches!(action, Action::Join(host) if host == name);
        self.actions().any(joins) || self.arrivals().any(|column| column == name)
    }

    /// The columns on whose arrival anything in it turns.
    pub fn arrivals(&self) -> impl Iterator<Item = &String> {
        let awaited = self.actions().filter_map(|action| match action {
            Action::Await { until, .. } => Some(until),
            _ => None,
        });
        (self.conditions().chain(awaited)).filter_map(|test| match test {
            Condition::Arrived { column, .. } => Some(column),
            _ => None,
        })
    }

    pub fn in_words(&self, setting: &Setting) -> String {
        self.describe(
            |action| action.describe(setting),
            |condition| condition.describe(setting),
        )
    }
}

impl Rule<Action, Condition> {
    pub fn in_words(&self, setting: &Setting) -> String {
        self.describe(
            |action| action.describe(setting),
            |condition| condition.describe(setting),
        )
    }
}

fn name_districts<'a>(steps: impl Iterator<Item = &'a mut Step<Action, Condition>>) {
    let mut before: Option<(Test<Condition>, Option<Place>)> = None;
    for step in steps {
        let is_vague =
            |test: &&mut Test<Condition>| test.conditions().into_iter().any(Condition::is_vague);
        let Some(guard) = step.guard.as_mut().filter(is_vague) else {
            before = None;
            continue;
        };
        let reverses =
            |a: &Test<Condition>, b: &Test<Condition>| matches!(a, Test::Not(a) if **a == *b);
        // An "otherwise" carries the condition before it, and so speaks of the same district.
        let meant = match &before {
            Some((last, meant)) if reverses(last, guard) || reverses(guard, last) => *meant,
            Some((last, _)) if last.conditions().len() + guard.conditions().len() > 2 => None,
            _ => step.action.goals().last().copied(),
        };
        before = Some((guard.clone(), meant));
        name_district(guard, meant);
    }
}

fn name_district(test: &mut Test<Condition>, meant: Option<Place>) {
    match test {
        Test::Is(Condition::Of(place @ None, _)) => *place = meant,
        Test::Is(_) => {}
        Test::Not(test) => name_district(test, meant),
        Test::All(tests) | Test::Any(tests) => {
            tests.iter_mut().for_each(|test| name_district(test, meant));
        }
    }
}

impl Action {
    /// Whether it has to do with points alone.
    pub fn is_spending(&self) -> bool {
        matches!(self, Self::Reinforce(_) | Self::Raise { .. } | Self::Bank)
    }

    /// The districts that it sends a force to.
    pub fn goals(&self) -> &[Place] {
        match self {
            Self::March(goals) | Self::Patrol(goals) => goals,
            Self::Hold { at, .. } | Self::Await { at, .. } => at.as_slice(),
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
            Self::Await { at, until } => {
                let place = clause("at", at.as_ref().map(name));
                match until {
                    Condition::Month(month) => format!("hold{place} until month {month}"),
                    _ => format!("hold{place} until {}", until.describe(setting)),
                }
            }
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
            Self::Disband(units) if units.is_empty() => "disband every unit, for good".to_owned(),
            Self::Disband(units) => format!("disband {}, for good", list(units)),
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
    pub fn is_vague(&self) -> bool {
        matches!(self, Self::Of(None, _))
    }

    /// Whether it is true of the country. What it asks of a column is never so.
    pub fn holds_in(&self, country: &Country, month: u32) -> bool {
        match *self {
            Self::Of(Some(place), state) => match state {
                State::Quiet => !country.is_in_revolt(place),
                State::InRevolt => country.is_in_revolt(place),
                State::IndexOver(index) => country.index(place) > index,
                State::IndexUnder(index) => country.index(place) < index,
            },
            Self::Month(awaited) => month >= awaited,
            Self::Of(None, _) | Self::Repulsed | Self::Arrived { .. } => false,
        }
    }

    pub fn describe(&self, setting: &Setting) -> String {
        let name = |place: &Place| setting.map.name(*place);
        match self {
            Self::Of(place, state) => {
                let place = place.as_ref().map_or("it", name);
                match state {
                    State::Quiet => format!("{place} is quiet"),
                    State::InRevolt => format!("{place} is in revolt"),
                    State::IndexOver(index) => format!("the index of {place} is over {index}"),
                    State::IndexUnder(index) => format!("the index of {place} is under {index}"),
                }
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
