//! Who sees whom, and what each writes down.

use rayon::prelude::*;

use super::World;
use super::force::{Force, Id, View};
use crate::board::{Cell, Nearby};
use crate::systems::chosen_men::log::{Glimpse, Look, Trail};
use crate::systems::chosen_men::setting::{Setting, Side, distance};

/// How many of the enemies that a force saw are named to the referee.
const MOST_SPOTTED: usize = 6;

/// Fewer are not worth sharing among threads.
const FEW_FORCES: usize = 500;

/// Each force's square and how it looks, if it is on the map.
pub type Figures = Vec<Option<(Cell, Look)>>;

/// What there is to be seen just after some forces have stepped.
struct Scene {
    figures: Figures,
    has_stepped: Vec<bool>,
    /// Each side's forces, and those of them that have stepped.
    armies: [Nearby<(Id, Look)>; 2],
    marchers: [Nearby<(Id, Look)>; 2],
}

fn figures(forces: &[Force]) -> Figures {
    let figure = |force: &Force| Some((force.at()?, force.detachment.look()));
    forces.iter().map(figure).collect()
}

impl Scene {
    fn new(forces: &[Force], movers: &[Id]) -> Self {
        let figures = figures(forces);
        let mut has_stepped = vec![false; forces.len()];
        movers.iter().for_each(|&id| has_stepped[id] = true);
        let on_side = |side, id: Id| {
            let (at, look) = figures[id].filter(|_| forces[id].side == side)?;
            Some((at, (id, look)))
        };
        Self {
            armies: Side::BOTH.map(|side| {
                (0..forces.len())
                    .filter_map(|id| on_side(side, id))
                    .collect()
            }),
            marchers: Side::BOTH
                .map(|side| movers.iter().filter_map(|&id| on_side(side, id)).collect()),
            figures,
            has_stepped,
        }
    }
}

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
    /// and gives the pairs that are in contact.
    pub(super) fn look(&mut self, setting: &Setting, movers: &[Id]) -> Vec<(Id, Id)> {
        if movers.is_empty() {
            return Vec::new();
        }
        let (scene, now) = (Scene::new(&self.forces, movers), self.clock);
        let observers = self
            .forces
            .par_iter_mut()
            .with_min_len(FEW_FORCES)
            .enumerate();
        observers.for_each(|(id, force)| force.watch(setting, &scene, id, now));
        let mut contacts = Vec::new();
        for &id in movers {
            let force = &self.forces[id];
            // Neighbours always see each other.
            let beside = force
                .mind
                .views
                .iter()
                .map(|view| view.enemy)
                .filter(|&enemy| {
                    let squares = force.at().zip(scene.figures[enemy]);
                    squares.is_some_and(|(here, (there, _))| setting.touch(here, there))
                });
            let truce = force.mind.truce;
            let hostile =
                beside.filter(|&enemy| truce.is_none() || truce != self.forces[enemy].mind.truce);
            contacts.extend(hostile.map(|enemy| (id, enemy)));
        }
        contacts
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
        let figures = figures(&self.forces);
        for force in &mut self.forces {
            for view in &mut force.mind.views {
                let Some((at, look)) = figures[view.enemy] else {
                    continue;
                };
                let is_old_news = view.heading.is_some()
                    && self.last_figures.get(view.enemy) == Some(&figures[view.enemy]);
                let heading = view.was.towards(at);
                view.heading = (!view.has_just_appeared || heading != (0, 0)).then_some(heading);
                (view.was, view.has_just_appeared) = (at, false);
                if is_old_news {
                    continue;
                }
                let glimpses = &mut force.detachment.log.trails[view.trail].glimpses;
                if glimpses
                    .last()
                    .is_none_or(|last| (last.1, last.2) != (at, look))
                {
                    glimpses.push(Glimpse(self.clock, at, look));
                }
            }
        }
        self.last_figures = figures;
    }
}

impl Force {
    /// Looks again wherever a step, its own or an enemy's, may have changed the view.
    fn watch(&mut self, setting: &Setting, scene: &Scene, id: Id, now: u8) {
        let Some(here) = self.at() else { return };
        let has_stepped = scene.has_stepped[id];
        for view in (0..self.mind.views.len()).rev() {
            let enemy = self.mind.views[view].enemy;
            let is_hidden = |(there, _)| !setting.sees(here, there);
            if (has_stepped || scene.has_stepped[enemy])
                && scene.figures[enemy].is_some_and(is_hidden)
            {
                self.lose_sight(view, now);
            }
        }
        let enemies = if has_stepped {
            &scene.armies
        } else {
            &scene.marchers
        };
        let in_range = enemies[self.side.enemy() as usize].around(here, setting.sight_from(here));
        let earlier = self.detachment.log.trails.len();
        in_range.for_each(|(there, &(enemy, look))| {
            if self.mind.views.iter().all(|view| view.enemy != enemy) && setting.sees(here, there) {
                self.catch_sight(enemy, Glimpse(now, there, look), earlier);
            }
        });
    }

    /// Its first `earlier` trails are from before this look. The order of the rest follows the
    /// enemies' names, which must count for nothing.
    fn catch_sight(&mut self, enemy: Id, glimpse: Glimpse, earlier: usize) {
        let Glimpse(now, at, look) = glimpse;
        let trails = &mut self.detachment.log.trails;
        // An enemy found just where one like him was left is taken to have stood still.
        let mut last_seen = trails[..earlier]
            .iter()
            .filter_map(|trail| trail.glimpses.last());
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
