//! Following, joining and detaching.

use std::collections::{BTreeSet, VecDeque};
use std::iter::successors;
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
        let present = self.present_form(friend);
        if present == id {
            return Done;
        }
        let other = &self.forces[present];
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
            let itinerary = self.forces[friend].mind.itinerary.iter().copied().collect();
            self.forces[id].mind.trace = Some(itinerary);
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

    /// These forces in the order of planning: each follower after the one that it looks to, so
    /// that it can keep up. Of two that look to each other, the stronger leads.
    pub(super) fn in_order_of_march(&self, ids: impl Iterator<Item = Id>) -> Vec<Id> {
        let sought = |id: Id| {
            self.forces[id]
                .detachment
                .standing
                .order
                .actions()
                .find_map(Action::leader)
        };
        let leader =
            |id: Id| Some(self.present_form(self.find((self.forces[id].key().0, sought(id)?))?));
        let (mut order, mut followers): (Vec<Id>, Vec<Id>) =
            ids.partition(|&id| sought(id).is_none());
        followers.sort_by_key(|&id| self.forces[id].detachment.men());
        let mut waiting = BTreeSet::from_iter(followers.iter().copied());
        for rear in followers {
            let column = successors(waiting.take(&rear), |&id| waiting.take(&leader(id)?));
            order.extend(Vec::from_iter(column).into_iter().rev());
        }
        order
    }

    /// Merges each force that is to join another, and stands with it.
    pub(super) fn unite(&mut self, setting: &Setting) {
        let is_joining = |&id: &Id| {
            let clause = self.forces[id].detachment.standing.order.steps.front();
            clause.is_some_and(|step| matches!(step.action, Action::Join(_)))
        };
        // Of two that are to join each other, the stronger keeps its name.
        let mut joining: Vec<Id> = self.ids().filter(is_joining).collect();
        joining.sort_by_key(|&id| self.forces[id].detachment.men());
        let mut any = false;
        for id in joining {
            let force = &self.forces[id];
            let is_free = |force: &Force| {
                force.duty == Duty::Free
                    && !force.gait.is_in_contact
                    && !force.detachment.is_handing_over
            };
            if let Some(Step {
                action: Action::Join(name),
                guard: None,
            }) = force.detachment.standing.order.steps.front()
                && let Some(host) = self
                    .find((force.key().0, name))
                    .map(|host| self.present_form(host))
                && host != id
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
        let commander = self.forces[id].key().0;
        let is_taken = self.find((commander, &split.name)).is_some();
        let newcomer = self.forces.len();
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
        self.formed.insert((commander, fold(&split.name)), newcomer);
        parent.note(self.clock, Event::Detached(split.name));
        self.forces.push(formed);
        self.inspect_place(setting, newcomer);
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
            let sought = standing
                .order
                .actions()
                .filter_map(|action| self.find((*commander, action.leader()?)));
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
