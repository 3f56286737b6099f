//! Forces and supply trains. The umpire holds them all; a commander is sent copies of his own.

use std::collections::VecDeque;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::notice::Event;
use super::order::{Bound, Order};
use super::tables::{Pace, Tables};
use crate::board::Cell;
use crate::engine::{CommanderId, is_default};

/// The most days of supply that a depot has room for.
pub const MOST_IN_STORE: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Allied,
    French,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Headquarters,
    Corps,
    Garrison,
    Militia,
    Band,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Arm {
    #[default]
    Infantry,
    Cavalry,
    #[serde(alias = "guns")]
    Artillery,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Conscript,
    #[default]
    Regular,
    Elite,
}

/// From best to worst.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Morale {
    #[default]
    Steady,
    Shaken,
    #[serde(alias = "routed")]
    Rout,
}

/// Casualties in percent of the original strength: 0, 10, 20 and so on.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "u32")]
pub struct Losses(u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brigade {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arm: Arm,
    #[serde(default, skip_serializing_if = "is_default")]
    pub quality: Quality,
    /// Its original strength.
    pub raised: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub losses: Losses,
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: Morale,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Force {
    pub name: String,
    pub side: Side,
    pub commander: CommanderId,
    pub kind: Kind,
    pub at: Cell,
    /// Where it runs to in a rout.
    pub home: Cell,
    /// One for a band, militia or garrison; none for headquarters.
    pub brigades: Vec<Brigade>,
    /// Days of food carried. It changes only at dusk, so all day it is the dawn's figure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub supply: u32,
    /// The stock of the depot that a garrison keeps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depot: Option<u32>,
    #[serde(default, skip_serializing_if = "Order::is_empty")]
    pub order: Order,
    /// What is left of the march in hand.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    pub route: VecDeque<Cell>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub outlook: Outlook,
    #[serde(default, skip_serializing_if = "is_default")]
    pub today: Today,
}

/// What a force had in view at dusk, which its conditions go by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    pub enemy: bool,
    pub cavalry: bool,
}

/// What has happened to a force since dawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Today {
    /// Where it began and each cell that it entered; empty if it has not moved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub track: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub diary: Vec<Event>,
    #[serde(skip_serializing_if = "is_default")]
    pub fought: bool,
    /// It has come by all the food that it can carry, and today's meal besides.
    #[serde(skip_serializing_if = "is_default")]
    pub filled: bool,
    /// It is no more, and is kept only until its commander has been told.
    #[serde(skip_serializing_if = "is_default")]
    pub gone: bool,
    /// Who had it when today's orders were written, if it has been handed over since.
    #[serde(skip)]
    pub formerly: Option<CommanderId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Train {
    pub side: Side,
    pub commander: CommanderId,
    pub from: Cell,
    pub to: Bound,
    pub at: Cell,
    /// Days of supply.
    pub load: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub today: Today,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Allied, Self::French];

    /// As the roster and the result form spell it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Allied => "allied",
            Self::French => "french",
        }
    }

    pub fn of(key: &str) -> Self {
        if key == Self::French.key() {
            Self::French
        } else {
            Self::Allied
        }
    }

    pub fn enemy(self) -> Self {
        match self {
            Self::Allied => Self::French,
            Self::French => Self::Allied,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Allied => "allied",
            Self::French => "French",
        })
    }
}

impl Kind {
    /// Whether it holds the ground that it stands on, and fights battles for it.
    pub fn holds_ground(self) -> bool {
        matches!(self, Self::Corps | Self::Garrison | Self::Militia)
    }

    /// Whether it is tied to its town.
    pub fn is_post(self) -> bool {
        matches!(self, Self::Garrison | Self::Militia)
    }

    /// Whether it lives on what it carries.
    pub fn carries_supply(self) -> bool {
        matches!(self, Self::Corps | Self::Band)
    }
}

impl Morale {
    fn mended(self) -> Self {
        match self {
            Self::Rout => Self::Shaken,
            _ => Self::Steady,
        }
    }
}

impl Losses {
    pub const NONE: Self = Self(0);
    pub const STEP: Self = Self(10);
    pub const ALL: Self = Self(100);

    pub fn of_steps(steps: u32) -> Self {
        Self(steps.min(10) * 10)
    }

    pub fn percent(self) -> u32 {
        self.0
    }

    pub fn steps(self) -> u32 {
        self.0 / 10
    }
}

impl TryFrom<u32> for Losses {
    type Error = String;

    fn try_from(percent: u32) -> Result<Self, String> {
        let is_step = percent <= 100 && percent.is_multiple_of(10);
        let odd =
            || format!("losses go in steps of 10 percent up to 100, and {percent} is not one");
        is_step.then_some(Self(percent)).ok_or_else(odd)
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

impl Brigade {
    pub fn men(&self) -> u32 {
        self.raised * (100 - self.losses.percent()) / 100
    }

    /// Losses are never replaced, and a fright never steadies anyone.
    pub fn suffer(&mut self, loss: Losses, morale: Morale) {
        self.losses = Losses::of_steps(self.losses.steps() + loss.steps());
        self.morale = self.morale.max(morale);
    }

    pub fn steps_left(&self) -> u32 {
        Losses::ALL.steps() - self.losses.steps()
    }

    pub fn is_destroyed(&self) -> bool {
        self.losses == Losses::ALL
    }
}

impl Today {
    /// Neither moving nor fighting.
    pub fn is_quiet(&self) -> bool {
        self.track.is_empty() && !self.fought
    }

    pub fn step(&mut self, from: Cell, to: Cell) {
        if self.track.is_empty() {
            self.track.push(from);
        }
        self.track.push(to);
    }

    /// A step taken of its own accord, which lengthens the march in the diary.
    pub fn march(&mut self, from: Cell, to: Cell) {
        self.step(from, to);
        match self.diary.last_mut() {
            Some(Event::Marched { to: end, .. }) => *end = to,
            _ => self.diary.push(Event::Marched { from, to }),
        }
    }
}

impl Force {
    /// A force with no troops, food or orders yet.
    pub fn new(name: String, side: Side, commander: CommanderId, kind: Kind, at: Cell) -> Self {
        Self {
            name,
            side,
            commander,
            kind,
            at,
            home: at,
            brigades: Vec::new(),
            supply: 0,
            depot: None,
            order: Order::default(),
            route: VecDeque::new(),
            outlook: Outlook::default(),
            today: Today::default(),
        }
    }

    pub fn men(&self) -> u32 {
        self.brigades
            .iter()
            .map(Brigade::men)
            .fold(0, u32::saturating_add)
    }

    /// Those of its worst-hit brigade.
    pub fn losses(&self) -> Losses {
        let each = self.brigades.iter().map(|brigade| brigade.losses);
        each.max().unwrap_or_default()
    }

    /// That of its worst brigade.
    pub fn morale(&self) -> Morale {
        let each = self.brigades.iter().map(|brigade| brigade.morale);
        each.max().unwrap_or_default()
    }

    /// It has joined another corps, which now reports for it.
    pub fn has_merged(&self) -> bool {
        self.kind == Kind::Corps && self.brigades.is_empty()
    }

    pub fn has_cavalry(&self) -> bool {
        self.brigades
            .iter()
            .any(|brigade| brigade.arm == Arm::Cavalry)
    }

    /// A corps goes at the rate of its slowest brigade.
    pub fn pace(&self, tables: &Tables) -> Pace {
        let rates = &tables.rates;
        let of_arm = |brigade: &Brigade| match brigade.arm {
            _ if self.kind == Kind::Band => rates.guerrillas,
            Arm::Infantry => rates.infantry,
            Arm::Cavalry => rates.cavalry,
            Arm::Artillery => rates.artillery,
        };
        let slowest = self.brigades.iter().map(of_arm).reduce(Pace::slower);
        slowest.unwrap_or(rates.headquarters)
    }

    /// The most days of food that it can carry.
    pub fn capacity(&self, tables: &Tables) -> u32 {
        match self.kind {
            Kind::Band => tables.supply.band,
            Kind::Corps => tables.supply.corps,
            _ => 0,
        }
    }

    /// Which brigade a corps leaves in a town: the one named, or else its weakest infantry.
    pub fn brigade_to_drop(&self, named: Option<&str>) -> Option<usize> {
        let all = self.brigades.iter().enumerate();
        all.filter(|(_, brigade)| named.is_none_or(|name| brigade.name == name))
            .min_by_key(|(_, brigade)| (brigade.arm, brigade.men()))
            .map(|(index, _)| index)
    }

    pub fn rally(&mut self) {
        for brigade in &mut self.brigades {
            brigade.morale = brigade.morale.mended();
        }
    }

    pub fn note(&mut self, event: Event) {
        self.today.diary.push(event);
    }
}
