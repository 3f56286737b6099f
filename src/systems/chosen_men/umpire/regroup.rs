//! Following, joining and detaching.

use std::collections::VecDeque;
use std::mem::take;

use super::World;
use super::force::{Duty, Force, Id};
use super::obey::Progress::{self, Done, Failed, Under};
use super::obey::{Aim, go};
use crate::board::Cell;
use crate::input::fold;
use crate::systems::chosen_men::detachment::{Detachment, Unit};
use crate::systems::chosen_men::log::{Event, Failure};
use crate::systems::chosen_men::orders::{Action, Split, Standing, Step};
use crate::systems::chosen_men::setting::Setting;

impl World {
    /// It goes by eye while it can. Otherwise it tries where the other was last known to be, and
    /// then where he was then bound.
    pub(super) fn seek_friend(
        &mut self,
        setting: &Setting,
        id: Id,
        here: Cell,
        name: String,
    ) -> Progress {
        let Some(friend) = self.find((self.forces[id].key().0, &name)) else {
            return Failed(Failure::NotFound(name));
        };
        let other = &self.forces[friend];
        let is_seen = other.at().is_some_and(|at| setting.sees(here, at));
        if is_seen {
            let onward = other
                .detachment
                .standing
                .order
                .steps
                .iter()
                .flat_map(|step| step.action.squares());
            self.forces[id].mind.trace = Some(
                other
                    .bound_for()
                    .into_iter()
                    .chain(onward.take(1))
                    .collect(),
            );
        } else if self.forces[id].mind.trace.is_none() {
            self.forces[id].mind.trace = Some(other.mind.itinerary.iter().copied().collect());
        }
        let force = &mut self.forces[id];
        let trace = force.mind.trace.get_or_insert_with(VecDeque::new);
        trace.retain(|&cell| setting.going().connects(here, cell));
        if !is_seen {
            trace.drain(..trace.iter().take_while(|&&cell| cell == here).count());
        }
        match trace.front() {
            Some(&cell) if cell != here => return go(cell),
            Some(_) => {}
            None => force.note_once(self.clock, Event::Failed(Failure::NotFound(name))),
        }
        Under(Aim::Stay)
    }

    /// Merges each force that is to join another, and stands with it.
    pub(super) fn unite(&mut self, setting: &Setting) {
        let mut any = false;
        for id in self.ids() {
            let force = &self.forces[id];
            let is_free = |force: &Force| force.duty == Duty::Free && !force.gait.is_in_contact;
            if let Some(Step {
                action: Action::Join(name),
                guard: None,
            }) = force.detachment.standing.order.steps.front()
                && let Some(host) = self.find((force.key().0, name)).filter(|&host| host != id)
                && is_free(force)
                && is_free(&self.forces[host])
                && force.at() == self.forces[host].at()
            {
                self.merge(id, host);
                any = true;
            }
        }
        if any {
            self.review_views(setting);
        }
    }

    fn merge(&mut self, id: Id, host: Id) {
        let host_name = self.forces[host].detachment.name.clone();
        let force = &mut self.forces[id];
        let detachment = &mut force.detachment;
        let (name, units, wagons) = (
            detachment.name.clone(),
            take(&mut detachment.units),
            take(&mut detachment.wagons),
        );
        force.duty = Duty::Merged;
        (detachment.at, detachment.standing) = (None, Standing::default());
        force.note(self.clock, Event::Joined(host_name));
        let host = &mut self.forces[host];
        for mut unit in units {
            // A result form tells units apart by name.
            while host
                .detachment
                .units
                .iter()
                .any(|other| fold(&other.name) == fold(&unit.name))
            {
                unit.name = format!("{} of {name}", unit.name);
            }
            host.detachment.units.push(unit);
        }
        host.detachment.wagons = host.detachment.wagons.saturating_add(wagons);
        if host
            .detachment
            .standing
            .order
            .steps
            .front()
            .is_some_and(|step| step.action == Action::Join(name.clone()))
        {
            host.finish();
        }
        host.note(self.clock, Event::JoinedBy(name));
    }

    pub(super) fn detach(&mut self, setting: &Setting, id: Id, split: Split) -> Progress {
        let (commander, folded) = (self.forces[id].key().0, fold(&split.name));
        let formed = self.forces.iter().skip(self.mustered).map(Force::key);
        let is_taken = self.find((commander, &split.name)).is_some()
            || formed
                .into_iter()
                .any(|(his, name)| his == commander && fold(name) == folded);
        let parent = &mut self.forces[id];
        let goes = |unit: &Unit| {
            split
                .units
                .iter()
                .any(|name| fold(name) == fold(&unit.name))
        };
        let (going, staying): (Vec<Unit>, Vec<Unit>) =
            parent.detachment.units.iter().cloned().partition(goes);
        if is_taken || going.is_empty() || staying.is_empty() {
            return Failed(Failure::CannotDetach(split.name));
        }
        parent.detachment.units = staying;
        let detachment = Detachment {
            name: split.name.clone(),
            commander,
            units: going,
            at: parent.at(),
            wagons: if split.with_wagons {
                take(&mut parent.detachment.wagons)
            } else {
                0
            },
            standing: Standing {
                order: split.task.into_iter().collect(),
                stance: parent.detachment.standing.stance.called_off(),
                day: self.day,
            },
            ..Detachment::default()
        };
        let mut formed = Force::new(detachment, setting);
        // Its men have come the same way, and seen the same farms.
        formed
            .detachment
            .log
            .stages
            .clone_from(&parent.detachment.log.stages);
        (formed.gait.start, formed.gait.stride) = (parent.gait.start, parent.gait.stride);
        formed.note(
            self.clock,
            Event::FormedFrom(parent.detachment.name.clone()),
        );
        parent.note(self.clock, Event::Detached(split.name));
        self.forces.push(formed);
        self.inspect_place(setting, self.forces.len() - 1);
        Done
    }

    /// Before they part at dawn, followers learn where their leaders are and have been told to go.
    pub(super) fn share_itineraries(&mut self) {
        for id in self.ids() {
            let Detachment {
                commander,
                standing,
                ..
            } = &self.forces[id].detachment;
            let sought = standing.order.actions().filter_map(|action| match action {
                Action::Follow(name) | Action::Join(name) => self.find((*commander, name)),
                _ => None,
            });
            for leader in sought.collect::<Vec<_>>() {
                let Force {
                    detachment, mind, ..
                } = &mut self.forces[leader];
                let ordered = detachment
                    .standing
                    .order
                    .steps
                    .iter()
                    .flat_map(|step| step.action.squares());
                mind.itinerary = detachment
                    .at
                    .or(detachment.left_by)
                    .into_iter()
                    .chain(ordered)
                    .collect();
            }
        }
    }
}
