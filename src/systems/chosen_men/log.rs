//! What one detachment did and saw in a day. It holds nothing that the detachment could not tell.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};

use super::MOVES;
use super::detachment::Arm;
use super::orders::{Action, Condition, Stance};
use crate::board::Cell;
use crate::engine::is_default;
use crate::orders::{Rule, Step};

/// The time of whatever was still so when the day ended.
pub const DUSK: u8 = MOVES + 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Log {
    /// Where it was at dawn, as move 0, and after each move that ended elsewhere. Empty if it
    /// never stirred.
    #[serde(skip_serializing_if = "is_default")]
    pub stages: Vec<(u8, Option<Cell>)>,
    #[serde(skip_serializing_if = "is_default")]
    pub events: Vec<(u8, Event)>,
    #[serde(skip_serializing_if = "is_default")]
    pub trails: Vec<Trail>,
}

/// One enemy force, from when it came into view until it was lost. Nothing ties one trail to another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Trail {
    /// Its first square, then each move that it ended elsewhere or looking different.
    #[serde(rename = "seen")]
    pub glimpses: Vec<Glimpse>,
    /// The last move on which it was in view, or [`DUSK`].
    pub until: u8,
}

/// The move, the square, and what was there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Glimpse(pub u8, pub Cell, pub Look);

/// An enemy force from a distance: its arms, one to a bit; its rough strength; its wagons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Look(u8, u32, u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Entered(Cell),
    Reached(Cell),
    Looted(Cell, u32),
    /// A place held other than the loot expected.
    Found(Cell, u32),
    Delivered(Cell, u32),
    SawWagons(Cell, u32),
    TookWagons(Cell, u32),
    LeftWagons(Cell, u32),
    Fired(Box<Rule<Action, Condition>>),
    /// A clause whose own condition ruled it out.
    Skipped(Box<Step<Action, Condition>>),
    Failed(Failure),
    /// Its stance took it from its orders.
    Reacted(Stance),
    MarchedToGuns(Cell),
    Detached(String),
    FormedFrom(String),
    Joined(String),
    JoinedBy(String),
    StoodOff(Cell),
    Fought(Box<Fight>),
    Retired(Cell),
    /// The referee's doing, as a sentence.
    Ruled(String),
}

/// Why a clause could not be carried out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    OffTheMap,
    NoWay(Cell),
    WayBarred(Cell),
    NothingToLoot(Cell),
    NoLootKnown,
    NothingToDeliver,
    NoWayHome,
    NoWagonsInView,
    NotFound(String),
    CannotDetach(String),
    /// It lost or drew, and so holds where it retires to.
    CheckedInBattle,
}

/// A battle as one of its detachments remembers it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub at: Cell,
    pub until: u8,
    pub against: Vec<Look>,
    pub fortune: Fortune,
    /// Men lost, by unit.
    pub losses: Vec<(String, u32)>,
    /// Wagons before and after.
    pub wagons: (u32, u32),
    pub enemy_destroyed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fortune {
    Won,
    Drawn,
    Lost,
}

impl Log {
    /// Its square at dawn and after each move, for a detachment that ended the day at `at`.
    pub fn track(&self, at: Option<Cell>) -> [Option<Cell>; DUSK as usize] {
        let mut track = [at; DUSK as usize];
        for &(from, stage) in &self.stages {
            track
                .iter_mut()
                .skip(from.into())
                .for_each(|square| *square = stage);
        }
        track
    }

    /// Each thing that it learnt of a place's loot, and when.
    pub fn stocks(&self) -> impl DoubleEndedIterator<Item = (u8, Cell, u32)> {
        self.events.iter().filter_map(|(time, event)| match *event {
            Event::Looted(cell, _) => Some((*time, cell, 0)),
            Event::Found(cell, stock) => Some((*time, cell, stock)),
            _ => None,
        })
    }

    /// The detachment that it became part of, if it did.
    pub fn host(&self) -> Option<&str> {
        match self.events.last() {
            Some((_, Event::Joined(host))) => Some(host),
            _ => None,
        }
    }
}

/// What several detachments learnt of the loot in a day, with the last word on each place last.
pub fn findings<'a>(logs: impl Iterator<Item = &'a Log>) -> impl Iterator<Item = (Cell, u32)> {
    logs.flat_map(|log| log.stocks().rev().unique_by(|&(_, place, _)| place))
        .sorted_by_key(|&(time, _, stock)| (time, Reverse(stock)))
        .map(|(_, place, stock)| (place, stock))
}

/// Trails are most of a crowded game's snapshot, so they are saved without their keys. Either way
/// of writing one can be read.
impl Serialize for Trail {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.glimpses, self.until).serialize(serializer)
    }
}

impl Trail {
    /// The glimpses that count as sightings: the first, and those on a new square.
    pub fn sightings(&self) -> impl Iterator<Item = Glimpse> {
        let mut last = None;
        let is_elsewhere = move |glimpse: &Glimpse| last.replace(glimpse.1) != Some(glimpse.1);
        self.glimpses.iter().copied().filter(is_elsewhere)
    }
}

impl Look {
    pub fn new(arms: impl Iterator<Item = Arm>, men: u32, wagons: u32) -> Self {
        Self(
            arms.fold(0, |bits, arm| bits | 1 << arm as u8),
            roughly(men),
            wagons,
        )
    }

    pub fn arms(self) -> impl Iterator<Item = Arm> {
        Arm::ALL
            .into_iter()
            .filter(move |&arm| self.0 & 1 << arm as u8 != 0)
    }

    pub fn men(self) -> u32 {
        self.1
    }

    pub fn wagons(self) -> u32 {
        self.2
    }
}

/// A count as it is guessed through a glass: the larger, the rounder.
pub fn roughly(men: u32) -> u32 {
    let round = match men {
        0..30 => 5,
        30..100 => 10,
        100..1000 => 50,
        _ => 500,
    };
    (men.saturating_add(round / 2) / round).max(1) * round
}
