//! Orders as understood, and the words that they are read back in.

use serde::{Deserialize, Serialize};

use super::knowledge::Knowledge;
use super::setting::Setting;
use super::troops::{Force, Kind, Morale};
use crate::board::Cell;
use crate::orders;
use crate::prose::{count, list};

pub type Order = orders::Order<Action, Condition>;
pub type Step = orders::Step<Action, Condition>;
pub type Rule = orders::Rule<Action, Condition>;

/// One clause: go somewhere, or stay, and do something there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    /// The places to pass through, and last the place to do it in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub go: Vec<Cell>,
    pub deed: Deed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Arrive,
    GoHome,
    Hold(Term),
    Observe(Term),
    Resupply,
    Rally,
    Intercept(Quarry),
    Ambush,
    /// A band's attack on the garrison of a neighbouring cell.
    Raid(Cell),
    /// A corps' attack on the place that it goes to.
    Assault,
    /// Leave a garrison, with the brigade if one is named.
    Garrison(Option<String>),
    OpenDepot(Option<String>),
    Join(String),
    Send {
        days: u32,
        from: Option<Cell>,
        to: Bound,
    },
}

/// How long a force stays put.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    /// A day if more clauses follow; otherwise until further orders.
    Open,
    /// It goes on to its next clause on this day.
    Until(u32),
    Days(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quarry {
    Messengers,
    Trains,
    Both,
}

/// Where a train is sent.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    Place(Cell),
    Corps(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    SupplyUnder(u32),
    SupplyAtLeast(u32),
    /// In percent.
    LossesOver(u32),
    LossesUnder(u32),
    Shaken,
    EnemySeen,
    EnemyCavalry,
}

impl Deed {
    pub fn here(self) -> Action {
        self.at(None)
    }

    pub fn at(self, place: impl Into<Option<Cell>>) -> Action {
        Action {
            go: Vec::from_iter(place.into()),
            deed: self,
        }
    }

    /// Whether it cannot share a day with a march.
    pub fn takes_the_day(&self) -> bool {
        use Deed::{Hold, Observe, Raid, Rally, Resupply};
        matches!(self, Hold(_) | Observe(_) | Resupply | Rally | Raid(_))
    }

    pub fn lies_in_wait(&self) -> bool {
        matches!(self, Self::Intercept(_) | Self::Ambush)
    }
}

impl Action {
    /// "march to Lerma (F6) via C4". It reads again as the same clause.
    pub fn words(&self, kind: Kind, setting: &Setting) -> String {
        let place = |lead: &str| match self.go.last() {
            Some(&cell) => format!(" {lead}{}", setting.describe(cell)),
            None => String::new(),
        };
        let with = |brigade: &Option<String>| {
            let named = brigade.as_ref().map(|name| format!(" with {name}"));
            named.unwrap_or_default()
        };
        let via = match self.go.split_last() {
            Some((_, via)) if !via.is_empty() => {
                format!(
                    " via {}",
                    list(via.iter().map(|&cell| setting.describe(cell)))
                )
            }
            _ => String::new(),
        };
        match &self.deed {
            Deed::Arrive if kind == Kind::Corps => format!("march{}{via}", place("to ")),
            Deed::Arrive => format!("move{}{via}", place("to ")),
            Deed::GoHome => "go home".to_owned(),
            Deed::Hold(term) => format!("hold{}{}", place("at "), term.words()),
            Deed::Observe(term) => format!("observe{}{}", place("from "), term.words()),
            Deed::Resupply => format!("resupply{}", place("at ")),
            Deed::Rally => format!("rally{}", place("at ")),
            Deed::Intercept(quarry) => format!("intercept {}{}", quarry.words(), place("at ")),
            Deed::Ambush => format!("lie in ambush{}", place("at ")),
            Deed::Raid(town) => format!("attack {}{}", setting.describe(*town), place("from ")),
            Deed::Assault => format!("attack{}{via}", place("")),
            Deed::Garrison(brigade) if self.go.is_empty() => {
                format!("leave a garrison{}", with(brigade))
            }
            Deed::Garrison(brigade) => format!("garrison{}{}", place(""), with(brigade)),
            Deed::OpenDepot(brigade) => format!("open a depot{}{}", place("at "), with(brigade)),
            Deed::Join(corps) => format!("join {corps}"),
            Deed::Send { days, from, to } => {
                let from = from.map(|depot| format!(" from {}", setting.describe(depot)));
                let (load, to) = (days_of_supply(*days), to.words(setting));
                format!("send {load}{} to {to}", from.unwrap_or_default())
            }
        }
    }
}

impl Term {
    fn words(self) -> String {
        match self {
            Self::Open => String::new(),
            Self::Until(day) => format!(" until day {day}"),
            Self::Days(days) => format!(" for {}", count(days, "day", "days")),
        }
    }
}

impl Quarry {
    pub fn words(self) -> &'static str {
        match self {
            Self::Messengers => "messengers",
            Self::Trains => "supply trains",
            Self::Both => "messengers and supply trains",
        }
    }

    pub fn includes(self, other: Self) -> bool {
        self == Self::Both || self == other
    }
}

impl Bound {
    pub fn name(&self, setting: &Setting) -> String {
        match self {
            Self::Place(cell) => setting.name(*cell),
            Self::Corps(name) => name.clone(),
        }
    }

    pub fn words(&self, setting: &Setting) -> String {
        match self {
            Self::Place(cell) => setting.describe(*cell),
            Self::Corps(name) => name.clone(),
        }
    }
}

impl Condition {
    /// Judged by what the force itself knows.
    pub fn holds_for(self, force: &Force) -> bool {
        let supply = force.depot.unwrap_or(force.supply);
        match self {
            Self::SupplyUnder(days) => supply < days,
            Self::SupplyAtLeast(days) => supply >= days,
            Self::LossesOver(percent) => force.losses().percent() > percent,
            Self::LossesUnder(percent) => force.losses().percent() < percent,
            Self::Shaken => force.morale() != Morale::Steady,
            Self::EnemySeen => force.outlook.enemy,
            Self::EnemyCavalry => force.outlook.cavalry,
        }
    }

    pub fn words(&self) -> String {
        match *self {
            Self::SupplyUnder(days) => format!("supply is under {}", count(days, "day", "days")),
            Self::SupplyAtLeast(days) => {
                format!("supply is at least {}", count(days, "day", "days"))
            }
            Self::LossesOver(0) => "it has casualties".to_owned(),
            Self::LossesOver(percent) => format!("casualties are over {percent}%"),
            Self::LossesUnder(percent) => format!("casualties are under {percent}%"),
            Self::Shaken => "it is shaken".to_owned(),
            Self::EnemySeen => "the enemy is seen".to_owned(),
            Self::EnemyCavalry => "the enemy has cavalry".to_owned(),
        }
    }
}

/// "3 days' supply"
pub fn days_of_supply(days: u32) -> String {
    format!("{} supply", count(days, "day's", "days'"))
}

/// An order in whole sentences. It is built from the understood order, so it holds nothing else
/// of what the player typed.
pub fn describe(order: &Order, kind: Kind, setting: &Setting) -> String {
    order.describe(|action| action.words(kind, setting), Condition::words)
}

impl Force {
    /// The clause in hand.
    pub fn action(&self) -> Option<&Action> {
        self.order.steps.front().map(|step| &step.action)
    }

    /// Where the clause in hand takes it next, unless it is there already.
    pub fn goal(&self) -> Option<Cell> {
        let action = self.action()?;
        let home = (action.deed == Deed::GoHome).then_some(self.home);
        let mut places = action.go.iter().copied().chain(home);
        places.find(|&place| place != self.at)
    }

    /// Strikes out the places on the way that it has got to, or as near to as it can. Gives
    /// whether `reached` was one of those, and not the last.
    pub fn pass(&mut self, reached: Cell) -> bool {
        let Some(step) = self.order.steps.front_mut() else {
            return false;
        };
        let go = &mut step.action.go;
        let on_the_way = go.iter().take(go.len().saturating_sub(1));
        let passed = on_the_way.take_while(|&&place| place == reached).count();
        go.drain(..passed);
        passed > 0
    }

    /// Lays its route to `goal` on what its commander knows, unless the one it has will serve.
    pub fn plan_route(&mut self, goal: Cell, setting: &Setting, knowledge: &Knowledge) -> bool {
        let avoid = |cell| cell != goal && knowledge.is_in_the_way(self.kind, cell);
        let starts_here = |&first: &Cell| setting.board.distance(self.at, first) == 1;
        let serves = self.route.back() == Some(&goal)
            && self.route.front().is_some_and(starts_here)
            && !self.route.iter().any(|&cell| avoid(cell));
        if !serves {
            let route = setting.route(self.pace(&setting.tables), self.at, goal, avoid);
            self.route = route.unwrap_or_default().into();
        }
        !self.route.is_empty()
    }
}
