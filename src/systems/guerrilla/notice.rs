//! What the umpire tells a commander.

use serde::{Deserialize, Serialize};

use super::fitness::Bar;
use super::order::{Action, Bound, Quarry, Rule, Step};
use super::tables::Raid;
use super::troops::{Arm, Force, Kind, Losses, Morale, Train};
use crate::board::Cell;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// The evening state of one of his side's forces.
    Return(Box<Force>),
    Train(Box<Train>),
    /// The enemy in one cell.
    Sighting {
        by: String,
        at: Cell,
        troops: Vec<Seen>,
    },
    /// What enemy, if any, is in a town or village.
    Place(Cell, Tenant),
    Captured(Vec<CapturedOrder>),
    /// One of his forces has gone to another commander.
    HandedOver {
        force: String,
        to: String,
    },
    /// The towns in French hands at the end.
    Reckoning(Vec<Cell>),
}

/// An enemy force as it looks from outside: no name, and nothing of a band but that it is there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seen {
    Corps {
        brigades: usize,
        arms: Vec<Arm>,
    },
    Garrison {
        depot: bool,
    },
    Militia,
    Headquarters,
    Train,
    Guerrillas,
    /// Run into, but not made out.
    Troops,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tenant {
    Nobody,
    Corps,
    Garrison,
    Militia,
}

impl Tenant {
    /// How it looks, if it is tied to the place and so will be there tomorrow too.
    pub fn post(self) -> Option<Seen> {
        match self {
            Self::Nobody | Self::Corps => None,
            Self::Garrison => Some(Seen::Garrison { depot: false }),
            Self::Militia => Some(Seen::Militia),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CapturedOrder {
    pub force: String,
    pub order: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Messenger,
    Train,
    Garrison,
    Column,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Won,
    Drew,
    Lost,
}

/// A line in the diary of a force or a train: only what it could tell for itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Marched {
        from: Cell,
        to: Cell,
    },
    Halted {
        before: Cell,
    },
    Fired(Rule),
    Skipped(Step),
    Unable(Action, Bar),
    /// It lay in wait for these, or else for a column, and none came.
    Waited(Option<Quarry>),
    LetPass(Cell),
    Raided {
        target: Target,
        at: Cell,
        result: Raid,
    },
    /// The French side of an attack on a garrison, a column or a train.
    BeatOff {
        at: Cell,
    },
    Mauled {
        target: Target,
        at: Cell,
        brigade: String,
        loss: Losses,
        morale: Morale,
    },
    Battle {
        at: Cell,
        fate: Fate,
        men_lost: u32,
    },
    Retreated(Cell),
    Routed(Cell),
    GaveWay(Cell),
    /// Found only in saved games: a corps does not see the band that gives way to it.
    Scattered(Cell),
    BrokeFrom(String),
    Yielded {
        town: Cell,
        depot: bool,
    },
    TookToTheHills {
        town: Cell,
        to: Cell,
    },
    Occupied(Cell),
    Garrisoned {
        at: Cell,
        brigade: String,
    },
    OpenedDepot(Cell),
    Sent {
        days: u32,
        from: Cell,
        to: Bound,
    },
    Joined(String),
    Resupplied,
    Drew {
        days: u32,
        depot: Option<Cell>,
    },
    Starved(String),
    Rallied(Morale),
    Unloaded(Cell),
    /// The corps that a train was sent to is no more.
    TurnedBack(String),
    Taken {
        at: Cell,
        by_guerrillas: bool,
    },
    Surrendered,
    Destroyed,
    Arrived,
    Withdrawn,
    /// What the referee did to its place, strength, morale or supply.
    Ruled(String),
}

impl Seen {
    pub fn of(force: &Force) -> Self {
        match force.kind {
            Kind::Headquarters => Self::Headquarters,
            Kind::Militia => Self::Militia,
            Kind::Band => Self::Guerrillas,
            Kind::Garrison => Self::Garrison {
                depot: force.depot.is_some(),
            },
            Kind::Corps => {
                let mut arms: Vec<Arm> = force.brigades.iter().map(|brigade| brigade.arm).collect();
                arms.sort();
                arms.dedup();
                Self::Corps {
                    brigades: force.brigades.len(),
                    arms,
                }
            }
        }
    }

    pub fn tenant(&self) -> Tenant {
        match self {
            Self::Garrison { .. } => Tenant::Garrison,
            Self::Militia => Tenant::Militia,
            Self::Corps { .. } | Self::Troops => Tenant::Corps,
            _ => Tenant::Nobody,
        }
    }
}
