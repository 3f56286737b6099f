//! What comes of contact: a battle, or two wary forces drawing apart.

use std::collections::BTreeMap;

use itertools::Itertools;
use pathfinding::prelude::bfs_reach;
use serde::{Deserialize, Serialize};

use super::World;
use super::aftermath::Settlement;
use super::force::{Duty, Id};
use crate::board::Cell;
use crate::systems::chosen_men::MOVES;
use crate::systems::chosen_men::log::Event;
use crate::systems::chosen_men::notice::Gunfire;
use crate::systems::chosen_men::orders::Action;
use crate::systems::chosen_men::setting::Setting;

/// A battle of more units than this sounds large.
const SMALL_BATTLE: usize = 4;

#[derive(Clone, Serialize, Deserialize)]
pub struct Battle {
    pub at: Cell,
    pub sound: Gunfire,
    pub members: Vec<Member>,
    /// Its last move. Until it is decided, that is the day's.
    pub ends: u8,
    pub decision: Decision,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Member {
    pub id: Id,
    /// The move on which it came into contact.
    pub joined: u8,
    /// Where it began that move, if it was marching.
    pub from: Option<Cell>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Decision {
    Awaited,
    Dice,
    Table(Settlement),
    /// It is over, and this is how it went.
    Done(Settlement),
}

impl Battle {
    pub fn began(&self) -> u8 {
        self.sound.0
    }

    /// It takes half its tabletop turns in moves, rounded up, unless night falls first.
    pub fn last_move(&self, turns: u32) -> u8 {
        let last = u32::from(self.began()).saturating_add(turns.div_ceil(2).max(1) - 1);
        last.min(MOVES.into()) as u8
    }

    pub fn decide(&mut self, decision: Decision, turns: u32) {
        (self.decision, self.ends) = (decision, self.last_move(turns));
    }
}

impl World {
    pub(super) fn halt(&mut self, contacts: &[(Id, Id)]) {
        for id in contacts.iter().flat_map(|&(one, other)| [one, other]) {
            let gait = &mut self.forces[id].gait;
            gait.is_in_contact = true;
            gait.steps.clear();
        }
    }

    /// Sorts the move's contacts into affairs, each of all the forces that touch one another.
    pub(super) fn join_battles(&mut self, setting: &Setting, contacts: &[(Id, Id)]) {
        let mut touching: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
        for &(one, other) in contacts {
            touching.entry(one).or_default().push(other);
            touching.entry(other).or_default().push(one);
        }
        let mut affairs = Vec::new();
        while let Some((&first, _)) = touching.first_key_value() {
            let ids = bfs_reach(first, |id| touching.remove(id).unwrap_or_default())
                .sorted()
                .collect_vec();
            let squares = ids.iter().filter_map(|&id| self.forces[id].at());
            affairs.push((heart(setting, squares), ids));
        }
        affairs.sort();
        for (at, ids) in affairs {
            self.open_affair(setting, at, &ids);
        }
    }

    fn open_affair(&mut self, setting: &Setting, at: Cell, ids: &[Id]) {
        let (mut under_way, mut members) = (None, Vec::new());
        for &id in ids {
            let force = &mut self.forces[id];
            if let Duty::Fighting(battle) = force.duty {
                under_way = Some(under_way.map_or(battle, |other: usize| other.min(battle)));
            } else {
                force.take_stance();
                let from = force.gait.start.filter(|&start| force.at() != Some(start));
                members.push(Member {
                    id,
                    joined: self.clock,
                    from,
                });
            }
        }
        if under_way.is_none() && ids.iter().all(|&id| self.forces[id].avoids_battle()) {
            for member in &members {
                let force = &mut self.forces[member.id];
                // The heart of the affair may be the square of an enemy that it cannot see.
                force.note(self.clock, Event::StoodOff(force.at().unwrap_or(at)));
                self.retire(setting, *member, &members, true, None);
            }
            return;
        }
        let battle = under_way.unwrap_or(self.battles.len());
        if under_way.is_none() {
            let units: usize = ids
                .iter()
                .map(|&id| self.forces[id].detachment.units.len())
                .sum();
            let sound = Gunfire(self.clock, setting.landmark(at).1, units > SMALL_BATTLE);
            self.guns.take();
            self.battles.push(Battle {
                at,
                sound,
                members: Vec::new(),
                ends: MOVES,
                decision: Decision::Awaited,
            });
        }
        for member in members {
            let force = &mut self.forces[member.id];
            force.duty = Duty::Fighting(battle);
            force.mind.battles.push(battle);
            let steps = &force.detachment.standing.order.steps;
            if steps
                .front()
                .is_some_and(|step| step.action == Action::MarchToGuns)
            {
                if steps.len() > 1 {
                    force.finish();
                }
                (force.mind.errand, force.mind.answered) = (None, battle + 1);
            }
            self.battles[battle].members.push(member);
        }
    }
}

/// The square that a battle is named for: of those fought over, the nearest to a named place.
fn heart(setting: &Setting, squares: impl Iterator<Item = Cell>) -> Cell {
    let rank = |&square: &Cell| (square.crow_flight(setting.landmark(square).1), square);
    squares.min_by_key(rank).unwrap_or_default()
}
