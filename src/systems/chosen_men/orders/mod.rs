//! What a detachment can be told to do.

mod arrange;
mod check;
mod phrases;
mod wording;

use serde::{Deserialize, Serialize};

pub use arrange::{arranged, brings_back, keep_destination, waits_to_enter};
pub use check::Command;
pub use phrases::Vocabulary;

use super::MOVES;
use super::detachment::Arm;
use super::terrain::Terrain;
use crate::board::Cell;
use crate::engine::is_default;

pub type Order = crate::orders::Order<Action, Condition>;
pub type Step = crate::orders::Step<Action, Condition>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Enter {
        at: Cell,
        on: Option<u32>,
    },
    March {
        to: Cell,
        #[serde(default, skip_serializing_if = "is_default")]
        via: Vec<Cell>,
    },
    FallBack(Cell),
    /// A way round, to wherever it was going.
    Via(Cell),
    Hold {
        at: Option<Cell>,
        until: Option<u32>,
    },
    /// Hold for so many moves more.
    Pause(u32),
    Loot(Prize),
    /// Several places in turn, which [`arranged`] parts into a clause for each.
    LootEach(Vec<Cell>),
    Deliver(Option<Cell>),
    /// Deliver any wagons, or else just march to the nearest entry.
    GoHome,
    TakeWagons,
    LeaveWagons,
    Follow(String),
    Join(String),
    /// The squares in turn, the next one first.
    Patrol(Vec<Cell>),
    MarchToGuns,
    Detach(Box<Split>),
    Adopt(Stance),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Prize {
    Here,
    At(Cell),
    Nearest(Kind),
    /// The nearest of whatever kind was last asked for.
    Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Any,
    Farm,
    Village,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub units: Vec<String>,
    pub name: String,
    pub with_wagons: bool,
    /// The new detachment's first order.
    pub task: Option<Action>,
}

/// What a detachment does about an enemy in view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stance {
    /// It keeps to its orders and fights what it meets.
    #[default]
    Steady,
    Attack,
    Avoid,
    Shadow,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    EnemySeen,
    ArmSeen(Arm),
    EnemyWithin(u32),
    EnemyStronger,
    EnemyWeaker,
    Gunfire,
    Carrying(u32),
    Held(Cell),
    Turn(u32),
}

/// What is left of a detachment's order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    pub order: Order,
    #[serde(skip_serializing_if = "is_default")]
    pub stance: Stance,
    /// The day that it was given for, to which its times belong.
    pub day: u32,
}

impl Standing {
    pub fn is_blank(&self) -> bool {
        self.order.is_empty() && self.stance == Stance::Steady
    }

    /// Whether a turn named in the order has come by this move of this day.
    pub fn has_come(&self, turn: u32, day: u32, now: u8) -> bool {
        day > self.day || u32::from(now) >= turn.min(MOVES.into())
    }
}

impl Stance {
    pub fn avoids_battle(self) -> bool {
        matches!(self, Self::Avoid | Self::Shadow)
    }

    /// What is left of it when a force is called away: it stops seeking the enemy, but stays wary.
    pub fn called_off(self) -> Self {
        if self.avoids_battle() {
            Self::Avoid
        } else {
            Self::Steady
        }
    }
}

impl Kind {
    pub fn covers(self, terrain: Terrain) -> bool {
        match self {
            Self::Any => true,
            Self::Farm => terrain == Terrain::Farm,
            Self::Village => terrain == Terrain::Village,
        }
    }
}

impl Action {
    /// The square where it ends, if the order names one.
    fn destination(&self) -> Option<Cell> {
        match *self {
            Self::Enter { at, .. } | Self::Loot(Prize::At(at)) => Some(at),
            Self::March { to, .. } | Self::FallBack(to) | Self::Via(to) => Some(to),
            Self::Hold { at, .. } | Self::Deliver(at) => at,
            Self::Patrol(ref beat) => beat.first().copied(),
            _ => None,
        }
    }

    /// Every square that it names, in the order of marching.
    pub fn squares(&self) -> impl Iterator<Item = Cell> {
        let (first, last) = match self {
            Self::March { to, via } => (via.as_slice(), Some(*to)),
            Self::Patrol(beat) => (beat.as_slice(), None),
            other => (&[][..], other.destination()),
        };
        first.iter().copied().chain(last)
    }

    /// Whether it takes a force across the map to somewhere.
    pub fn is_journey(&self) -> bool {
        match self {
            Self::Enter { .. } | Self::Via(_) | Self::Loot(Prize::Here) => false,
            Self::Loot(_)
            | Self::LootEach(_)
            | Self::Deliver(_)
            | Self::GoHome
            | Self::MarchToGuns => true,
            other => other.destination().is_some(),
        }
    }

    fn can_be_done_off_the_map(&self) -> bool {
        matches!(
            self,
            Self::Enter { .. }
                | Self::Hold { at: None, .. }
                | Self::Pause(_)
                | Self::Detach(_)
                | Self::Join(_)
                | Self::Adopt(_)
        )
    }

    /// The detachment that it goes after.
    pub fn leader(&self) -> Option<&str> {
        match self {
            Self::Follow(name) | Self::Join(name) => Some(name),
            _ => None,
        }
    }

    /// Only a condition or a new order ends it.
    pub fn is_endless(&self) -> bool {
        matches!(
            self,
            Self::Hold { until: None, .. } | Self::Patrol(_) | Self::Follow(_)
        )
    }
}
