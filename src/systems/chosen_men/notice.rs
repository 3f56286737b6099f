//! All that passes from the umpire to a commander.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::detachment::Detachment;
use super::log::Look;
use crate::board::Cell;
use crate::engine::CommanderId;

#[derive(Serialize, Deserialize)]
pub enum Notice {
    /// A detachment's own account of itself at dusk.
    Report(Arc<Detachment>),
    Gone(Gone),
    Gunfire(Vec<Gunfire>),
    /// The looting side's total so far.
    Delivered(u32),
}

/// A detachment that a commander no longer has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Gone {
    pub commander: CommanderId,
    pub name: String,
    pub how: Parting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Parting {
    Destroyed,
    Withdrawn,
    HandedTo(CommanderId),
}

/// A battle heard: its first move, the square of the nearest named place, and whether it was large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Gunfire(pub u8, pub Cell, pub bool);

/// What a commander may know of a battle before it is fought.
pub struct Briefing {
    pub day: u32,
    pub began: u8,
    /// The square of his first detachment in it.
    pub at: Cell,
    /// His own detachments, those still on their way among them.
    pub own: Vec<Arrival>,
    /// Other commanders' detachments that stand with his.
    pub friends: Vec<Arrival>,
    pub enemies: Vec<(Cell, Look)>,
}

/// A detachment as it comes into a battle.
#[derive(Clone)]
pub struct Arrival {
    pub detachment: Detachment,
    pub at: Cell,
    /// The square that it has just marched from, unless it was standing.
    pub from: Option<Cell>,
    /// The tabletop turn on which it is first there.
    pub turn: u32,
}

/// The tabletop turns from the start of one move to the end of another.
pub fn tabletop_turns(first: u8, last: u8) -> u32 {
    2 * (u32::from(last) + 1).saturating_sub(first.into())
}
