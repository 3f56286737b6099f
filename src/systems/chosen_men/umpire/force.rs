//! A detachment in the field, with what the umpire must keep in mind about it.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::World;
use crate::board::Cell;
use crate::engine::{CommanderId, is_default};
use crate::input::fold;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::log::Event;
use crate::systems::chosen_men::march::{Goal, Pace, Route, Stride};
use crate::systems::chosen_men::setting::{Setting, Side};

/// A place in the world's forces, good until the next dawn. It never reaches a commander.
pub type Id = usize;

#[derive(Clone, Serialize, Deserialize)]
pub struct Force {
    #[serde(rename = "is")]
    pub detachment: Detachment,
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub duty: Duty,
    /// The first few enemies that it saw today, and when, for the referee's report.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spotted: Vec<(u8, Id)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mind: Mind,
    /// A game is never saved in the middle of a move.
    #[serde(skip)]
    pub gait: Gait,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Duty {
    #[default]
    Free,
    /// In the day's battle of this number.
    Fighting(usize),
    /// It spends the next move on these steps.
    Retiring(Vec<Cell>),
    Resting,
    Destroyed,
    /// It has joined another detachment.
    Merged,
}

/// What it bears in mind from move to move, and forgets at dusk.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mind {
    pub views: Vec<View>,
    pub course: Option<Course>,
    /// The rule that has fired, and takes over from the next move.
    pub fired: Option<usize>,
    /// The square that it chose for a clause which names none.
    pub errand: Option<Cell>,
    /// Where to look for the detachment that it follows or joins, the likeliest first.
    pub trace: Option<VecDeque<Cell>>,
    /// Where it stood at dawn and was told to go, which is known to those who follow it.
    pub itinerary: Vec<Cell>,
    /// Where it last saw the enemy that it shadows.
    pub quarry: Option<Cell>,
    /// The places named in its order that its general thought held at dawn.
    pub thought_held: Vec<Cell>,
    /// The battles that it has been in.
    pub battles: Vec<usize>,
    /// How many of the day's battles had begun when it last finished marching to the guns.
    pub answered: usize,
    /// Enemies that share a truce are parting, and do not come to blows on this move.
    pub truce: Option<Id>,
    /// It may have an enemy beside it without either having stepped.
    pub is_unchecked: bool,
    /// The commander who had it when today's orders were written, if it has been handed over.
    pub formerly: Option<CommanderId>,
}

/// An enemy in view.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub enemy: Id,
    /// Its place in the observer's log.
    pub trail: usize,
    /// Its square when the last move ended, or when it appeared.
    pub was: Cell,
    /// Rows and columns that it went in the last move, once it has been watched for one.
    pub heading: Option<(i32, i32)>,
    pub has_just_appeared: bool,
}

/// A route being followed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub goal: Goal,
    pub pace: Pace,
    pub route: Arc<Route>,
    /// The route's next move, which holds good only from the square `from`.
    pub next: usize,
    pub from: Cell,
}

/// The move in hand.
#[derive(Clone, Default)]
pub struct Gait {
    pub start: Option<Cell>,
    pub stride: Stride,
    pub steps: VecDeque<Cell>,
    pub rate: u8,
    /// These steps finish a march, so another may follow in the same move.
    pub arrives: bool,
    pub is_looting: bool,
    pub is_in_contact: bool,
}

impl Force {
    pub fn new(detachment: Detachment, setting: &Setting) -> Self {
        Self {
            side: setting.side_of(detachment.commander),
            detachment,
            duty: Duty::Free,
            spotted: Vec::new(),
            mind: Mind::default(),
            gait: Gait::default(),
        }
    }

    pub fn at(&self) -> Option<Cell> {
        self.detachment.at
    }

    pub fn key(&self) -> (CommanderId, &str) {
        (self.detachment.commander, &self.detachment.name)
    }

    pub fn exists(&self) -> bool {
        !matches!(self.duty, Duty::Destroyed | Duty::Merged)
    }

    pub fn avoids_battle(&self) -> bool {
        self.detachment.standing.stance.avoids_battle()
    }

    pub fn note(&mut self, time: u8, event: Event) {
        self.detachment.log.events.push((time, event));
    }

    /// Notes something that may go on for many moves, unless it is already in the day's diary.
    pub fn note_once(&mut self, time: u8, event: Event) {
        if !self
            .detachment
            .log
            .events
            .iter()
            .any(|(_, noted)| *noted == event)
        {
            self.note(time, event);
        }
    }

    /// Puts its square at the end of a move in its log, if that has changed.
    pub fn note_stage(&mut self, time: u8) {
        let (at, stages) = (self.detachment.at, &mut self.detachment.log.stages);
        if at != self.gait.start {
            if stages.is_empty() {
                stages.push((0, self.gait.start));
            }
            stages.push((time, at));
        }
    }

    /// Ends the clause in hand.
    pub fn finish(&mut self) {
        self.detachment.standing.order.finish();
        (self.mind.errand, self.mind.trace) = (None, None);
    }
}

impl World {
    pub(super) fn find(&self, key: (CommanderId, &str)) -> Option<Id> {
        let mustered = self.forces.get(..self.mustered)?;
        let formed = || self.formed.get(&(key.0, fold(key.1))).copied();
        mustered
            .binary_search_by(|force| force.key().cmp(&key))
            .ok()
            .or_else(formed)
    }

    pub(super) fn list_the_formed(&mut self) {
        let formed = self.forces.iter().enumerate().skip(self.mustered);
        self.formed = formed
            .map(|(id, force)| ((force.key().0, fold(force.key().1)), id))
            .collect();
    }

    /// The force that another's men are now with: itself, unless it has joined one today.
    pub(super) fn present_form(&self, id: Id) -> Id {
        let host = |&id: &Id| {
            let force = &self.forces[id];
            let name = force
                .detachment
                .log
                .host()
                .filter(|_| force.duty == Duty::Merged)?;
            self.find((force.key().0, name))
        };
        std::iter::successors(Some(id), host).last().unwrap_or(id)
    }
}
