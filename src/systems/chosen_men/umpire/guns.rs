//! Hearing battles, and marching to them.

use itertools::Itertools;

use super::World;
use super::force::{Duty, Id};
use super::obey::Progress::{self, Done, Under};
use super::obey::{Aim, go};
use crate::board::{Cell, Topology};
use crate::systems::chosen_men::log::{Event, Failure};
use crate::systems::chosen_men::setting::{Setting, distance};

/// How far from a named place on water or swamp a force will look for firm ground.
const NEAR_ENOUGH: u32 = 4;

impl World {
    /// It makes for the place that the sound comes from, and for the fight itself once that is in view.
    pub(super) fn seek_guns(&mut self, setting: &Setting, id: Id, here: Cell) -> Progress {
        let can_reach = |cell: &Cell| setting.going().connects(here, *cell);
        let fights = self
            .in_view(id)
            .filter_map(|(enemy, at, _)| match enemy.duty {
                Duty::Fighting(battle) if can_reach(&at) => {
                    Some((at, self.battles.get(battle)?.sound.1))
                }
                _ => None,
            });
        let fight = fights.min_by_key(|&(at, place)| (distance(here, at), at, place));
        let chosen = fight
            .map(|(_, place)| place)
            .or(self.forces[id].mind.errand);
        let Some(place) = chosen.or_else(|| self.latest_gunfire(id, here)) else {
            return Under(Aim::Stay);
        };
        let force = &mut self.forces[id];
        if force.mind.errand.replace(place) != Some(place) {
            force.note(self.clock, Event::MarchedToGuns(place));
        }
        if let Some((at, _)) = fight {
            return go(at);
        }
        let firm = setting.board.within(place, NEAR_ENOUGH).filter(can_reach);
        match Some(place)
            .filter(can_reach)
            .or_else(|| firm.min_by_key(|cell| cell.crow_flight(place)))
        {
            Some(goal) if goal != here => return go(goal),
            Some(_) => force.note(self.clock, Event::Reached(here)),
            None => force.note(self.clock, Event::Failed(Failure::NoWay(place))),
        }
        // With nothing else to do, it listens for the next battle.
        (force.mind.errand, force.mind.answered) = (None, self.battles.len());
        if force.detachment.standing.order.steps.len() > 1 {
            Done
        } else {
            Under(Aim::Stay)
        }
    }

    /// Whether there has been a battle today other than its own.
    pub(super) fn has_heard_guns(&self, id: Id) -> bool {
        let own = &self.forces[id].mind.battles;
        (0..self.battles.len()).any(|battle| !own.contains(&battle))
    }

    /// Where the latest battle that it has not answered was heard; of several, the nearest.
    fn latest_gunfire(&self, id: Id, here: Cell) -> Option<Cell> {
        let mind = &self.forces[id].mind;
        if mind.answered >= self.battles.len() {
            return None;
        }
        let by_move = self.guns.get_or_init(|| {
            let sounds = self
                .battles
                .iter()
                .map(|battle| battle.sound)
                .zip(0..)
                .collect_vec();
            let moves = sounds.chunk_by(|(one, _), (next, _)| one.0 == next.0);
            moves
                .map(|sounds| {
                    sounds
                        .iter()
                        .map(|(sound, battle)| (sound.1, *battle))
                        .collect()
                })
                .collect()
        });
        let is_new = |_, battle: &usize| *battle >= mind.answered && !mind.battles.contains(battle);
        let mut nearest = by_move
            .iter()
            .rev()
            .filter_map(|guns| guns.nearest(Topology::Eight, here, is_new));
        nearest.next().map(|(place, _)| place)
    }
}
