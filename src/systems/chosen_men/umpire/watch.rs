//! Who sees whom, and what each writes down.

use super::World;
use super::force::{Force, Id, View};
use crate::board::{Cell, Nearby};
use crate::systems::chosen_men::log::{Glimpse, Trail};
use crate::systems::chosen_men::setting::{Setting, Side, distance};

/// How many of the enemies that a force saw are named to the referee.
const MOST_SPOTTED: usize = 6;

impl World {
    /// The enemies that a force can see now, with their squares.
    pub(super) fn in_view(&self, id: Id) -> impl Iterator<Item = (&Force, Cell, &View)> {
        self.forces[id].mind.views.iter().filter_map(|view| {
            let enemy = self.forces.get(view.enemy)?;
            Some((enemy, enemy.at()?, view))
        })
    }

    pub(super) fn positions(&self, wanted: impl Fn(&Force) -> bool) -> Nearby<Id> {
        let all = self
            .forces
            .iter()
            .enumerate()
            .filter(|(_, force)| wanted(force));
        all.filter_map(|(id, force)| Some((force.at()?, id)))
            .collect()
    }

    /// Judges sight both ways between each force that has just stepped and the enemies round it,
    /// and gives the pairs that are in contact. `movers` are in rising order.
    pub(super) fn look(&mut self, setting: &Setting, movers: &[Id]) -> Vec<(Id, Id)> {
        let mut contacts = Vec::new();
        // Two who were just in sight of each other may each have stepped away.
        let range = setting.tables.furthest_sight() + 2;
        for side in Side::BOTH {
            if !movers.iter().any(|&id| self.forces[id].side == side) {
                continue;
            }
            let enemies = self.positions(|force| force.side != side);
            for &id in movers {
                let Some(here) = self.forces[id]
                    .at()
                    .filter(|_| self.forces[id].side == side)
                else {
                    continue;
                };
                for (there, &enemy) in enemies.around(here, range) {
                    if side == Side::Defender && movers.binary_search(&enemy).is_ok() {
                        continue;
                    }
                    self.behold(id, enemy, there, setting.sees(here, there));
                    self.behold(enemy, id, here, setting.sees(there, here));
                    let truce = self.forces[id].mind.truce;
                    if setting.touch(here, there)
                        && (truce.is_none() || truce != self.forces[enemy].mind.truce)
                    {
                        contacts.push((id, enemy));
                    }
                }
            }
        }
        contacts
    }

    fn behold(&mut self, observer: Id, enemy: Id, at: Cell, is_seen: bool) {
        let known = self.forces[observer]
            .mind
            .views
            .iter()
            .position(|view| view.enemy == enemy);
        match (known, is_seen) {
            (Some(view), false) => self.forces[observer].lose_sight(view, self.clock),
            (None, true) => {
                let glimpse = Glimpse(self.clock, at, self.forces[enemy].detachment.look());
                self.forces[observer].catch_sight(enemy, glimpse);
            }
            _ => {}
        }
    }

    /// Ends every view that no longer holds, after forces have left the map or been put elsewhere.
    pub(super) fn review_views(&mut self, setting: &Setting) {
        for id in self.ids() {
            for view in (0..self.forces[id].mind.views.len()).rev() {
                let force = &self.forces[id];
                let ends = force
                    .at()
                    .zip(self.forces[force.mind.views[view].enemy].at());
                let is_near = |(here, there)| distance(here, there) <= setting.sight_from(here);
                if !ends.is_some_and(is_near) {
                    self.forces[id].lose_sight(view, self.clock);
                }
            }
        }
    }

    /// At the end of a move, each observer writes down the enemies that have moved or changed.
    pub(super) fn note_sightings(&mut self) {
        for id in self.ids() {
            for index in 0..self.forces[id].mind.views.len() {
                let enemy = &self.forces[self.forces[id].mind.views[index].enemy].detachment;
                let Some(at) = enemy.at else { continue };
                let glimpse = Glimpse(self.clock, at, enemy.look());
                let force = &mut self.forces[id];
                let view = &mut force.mind.views[index];
                let heading = view.was.towards(at);
                view.heading = (!view.has_just_appeared || heading != (0, 0)).then_some(heading);
                (view.was, view.has_just_appeared) = (at, false);
                let glimpses = &mut force.detachment.log.trails[view.trail].glimpses;
                if glimpses
                    .last()
                    .is_none_or(|last| (last.1, last.2) != (glimpse.1, glimpse.2))
                {
                    glimpses.push(glimpse);
                }
            }
        }
    }
}

impl Force {
    fn catch_sight(&mut self, enemy: Id, glimpse: Glimpse) {
        let Glimpse(now, at, look) = glimpse;
        let trails = &mut self.detachment.log.trails;
        // An enemy found just where one like him was left is taken to have stood still.
        let mut last_seen = trails.iter().filter_map(|trail| trail.glimpses.last());
        let has_stood = self.detachment.standing.stance.avoids_battle()
            && last_seen.any(|last| (last.1, last.2) == (at, look));
        self.mind.views.push(View {
            enemy,
            trail: trails.len(),
            was: at,
            heading: None,
            has_just_appeared: !has_stood && (now > 1 || self.gait.stride.steps > 0),
        });
        trails.push(Trail {
            glimpses: vec![glimpse],
            until: now,
        });
        if self.spotted.len() < MOST_SPOTTED && !self.spotted.iter().any(|&(_, seen)| seen == enemy)
        {
            self.spotted.push((now, enemy));
        }
    }

    fn lose_sight(&mut self, view: usize, now: u8) {
        let view = self.mind.views.swap_remove(view);
        self.detachment.log.trails[view.trail].until = now;
    }
}
