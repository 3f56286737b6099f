//! Loot: taking it, delivering it, and what wagons do when nobody guards them.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::mem::take;

use serde::{Deserialize, Serialize};

use super::World;
use super::force::{Duty, Force, Id};
use super::obey::Progress::{self, Done, Failed, Under};
use super::obey::{Aim, go};
use crate::board::Cell;
use crate::systems::chosen_men::log::{Event, Failure};
use crate::systems::chosen_men::march::{Goal, Pace};
use crate::systems::chosen_men::orders::{Action, Kind, Prize};
use crate::systems::chosen_men::setting::{Setting, Side, distance};

/// Unguarded wagons go a square a move, road or no road.
const STRAYING: Pace = Pace {
    off_road: 1,
    road: 1,
};

/// Wagons with no escort.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stray {
    pub at: Cell,
    pub wagons: u32,
    /// The way to the nearest farm or village.
    way: VecDeque<Cell>,
    /// The force that let them go, and does not want them back.
    left_by: Option<Id>,
    seen_by: Vec<Id>,
}

impl Stray {
    /// Ids do not last the night.
    pub fn forget(&mut self) {
        (self.left_by, self.seen_by) = (None, Vec::new());
    }
}

impl World {
    /// The loot that a force thinks a place holds: what it has seen there today, or else what
    /// its general knew at dawn.
    fn believed_stock(&self, setting: &Setting, id: Id, place: Cell) -> u32 {
        let detachment = &self.forces[id].detachment;
        let seen = detachment.log.stocks().rfind(|&(_, at, _)| at == place);
        let told = || {
            self.beliefs
                .get(detachment.commander.index())
                .map_or(0, |known| setting.stock(known, place))
        };
        seen.map_or_else(told, |(.., stock)| stock)
    }

    /// Whoever reaches a farm or village sees what is left in it.
    pub(super) fn inspect_place(&mut self, setting: &Setting, id: Id) {
        if let Some(here) = self.forces[id]
            .at()
            .filter(|&here| setting.is_settlement(here))
        {
            let stock = setting.stock(&self.stocks, here);
            if stock != self.believed_stock(setting, id, here) {
                self.forces[id].note(self.clock, Event::Found(here, stock));
            }
        }
    }

    pub(super) fn seek_loot(
        &mut self,
        setting: &Setting,
        id: Id,
        here: Cell,
        prize: Prize,
    ) -> Progress {
        let has_loot = |place| self.believed_stock(setting, id, place) > 0;
        let nearest = |kind: Kind| {
            let force = &self.forces[id];
            let wanted = |place| kind.covers(setting.board.at(place)) && has_loot(place);
            let chosen = force.mind.errand.filter(|&place| has_loot(place));
            chosen.or_else(|| {
                setting.soonest(
                    here,
                    force.detachment.pace(&setting.tables),
                    setting.settlements(),
                    wanted,
                )
            })
        };
        let place = match prize {
            Prize::Here => Some(here),
            Prize::At(place) => Some(place),
            Prize::Nearest(kind) => nearest(kind),
            Prize::Next => nearest(Kind::Any),
        };
        let progress = match place {
            None => Failed(Failure::NoLootKnown),
            Some(place) if place != here => go(place),
            Some(_) if has_loot(here) => Under(Aim::Loot),
            Some(_) => Failed(Failure::NothingToLoot(here)),
        };
        self.forces[id].mind.errand = place;
        progress
    }

    /// Each force that has spent the whole move on it empties its place.
    pub(super) fn finish_looting(&mut self, setting: &Setting) {
        let has_looted = |&id: &Id| {
            let gait = &self.forces[id].gait;
            gait.is_looting && !gait.is_in_contact
        };
        let mut looters: Vec<Id> = self.ids().filter(has_looted).collect();
        looters.sort_by_key(|&id| Reverse(self.forces[id].claim(setting)));
        looters.into_iter().for_each(|id| self.loot(setting, id));
    }

    fn loot(&mut self, setting: &Setting, id: Id) {
        let force = &mut self.forces[id];
        let Some(here) = force.at() else { return };
        let stock = setting.stock(&self.stocks, here);
        if stock == 0 {
            return force.note(self.clock, Event::Found(here, 0));
        }
        self.stocks.insert(here, 0);
        force.detachment.wagons = force.detachment.wagons.saturating_add(stock);
        force.note(self.clock, Event::Looted(here, stock));
        force.finish();
    }

    pub(super) fn head_home(
        &mut self,
        setting: &Setting,
        id: Id,
        here: Cell,
        entry: Option<Cell>,
        is_delivery: bool,
    ) -> Progress {
        let force = &mut self.forces[id];
        let is_exit = force.side == Side::Looter && force.detachment.wagons > 0;
        let has_more_to_do = force.detachment.standing.order.steps.len() > 1;
        let pace = force.detachment.pace(&setting.tables);
        let nearest = || setting.soonest(here, pace, setting.entries(force.side), |_| true);
        force.mind.errand = entry.or(force.mind.errand).or_else(nearest);
        match force.mind.errand {
            None => Failed(Failure::NoWayHome),
            Some(at) if is_exit => Under(Aim::Go(Goal { at, is_exit })),
            Some(at) if is_delivery && (at == here || has_more_to_do) => {
                Failed(Failure::NothingToDeliver)
            }
            Some(at) if at != here => go(at),
            Some(_) => {
                force.note(self.clock, Event::Reached(here));
                Done
            }
        }
    }

    /// The step off the map.
    pub(super) fn deliver(&mut self, id: Id, entry: Cell) {
        let force = &mut self.forces[id];
        let wagons = take(&mut force.detachment.wagons);
        self.delivered = self.delivered.saturating_add(wagons);
        (force.detachment.at, force.detachment.left_by) = (None, Some(entry));
        force.detachment.is_handing_over = true;
        force.note(self.clock, Event::Delivered(entry, wagons));
        force.finish();
    }

    pub(super) fn leave_wagons(&mut self, setting: &Setting, id: Id, here: Cell) -> Progress {
        let wagons = take(&mut self.forces[id].detachment.wagons);
        if wagons > 0 {
            self.forces[id].note(self.clock, Event::LeftWagons(here, wagons));
            self.set_loose(setting, here, wagons, Some(id));
        }
        Done
    }

    pub(super) fn set_loose(
        &mut self,
        setting: &Setting,
        at: Cell,
        wagons: u32,
        left_by: Option<Id>,
    ) {
        if wagons == 0 {
            return;
        }
        let home = setting.soonest(at, STRAYING, setting.settlements(), |_| true);
        let route = home.and_then(|home| setting.route(setting.march(at, STRAYING, home)));
        let way = route
            .iter()
            .flat_map(|route| route.0.iter().flatten())
            .copied()
            .collect();
        self.strays.push(Stray {
            at,
            wagons,
            way,
            left_by,
            seen_by: Vec::from_iter(left_by),
        });
    }

    pub(super) fn chase_strays(&mut self, setting: &Setting, id: Id, here: Cell) -> Progress {
        let is_in_view = |stray: &&Stray| {
            setting.sees(here, stray.at) && setting.going().connects(here, stray.at)
        };
        let seen = self
            .strays
            .iter()
            .filter(|stray| stray.left_by != Some(id))
            .filter(is_in_view);
        let nearest = seen
            .map(|stray| stray.at)
            .min_by_key(|&at| (distance(here, at), at));
        match nearest {
            Some(at) if at == here => Under(Aim::Stay),
            Some(at) => go(at),
            None => Failed(Failure::NoWagonsInView),
        }
    }

    /// A force that is not in contact takes any loose wagons on its square. Within a move only one
    /// that has just stepped may, or the timing would betray the steps of forces far out of sight.
    pub(super) fn round_up_strays(&mut self, setting: &Setting, may_take: impl Fn(Id) -> bool) {
        if self.strays.is_empty() {
            return;
        }
        let free = self.positions(|force| {
            matches!(force.duty, Duty::Free | Duty::Resting) && !force.gait.is_in_contact
        });
        self.strays.retain(|stray| {
            let here = free.around(stray.at, 0).map(|(_, &id)| id);
            let takers = here.filter(|&id| may_take(id) && stray.left_by != Some(id));
            let Some(id) = takers.max_by_key(|&id| self.forces[id].claim(setting)) else {
                return true;
            };
            self.forces[id].take_wagons(self.clock, stray);
            false
        });
    }

    /// Loose wagons make their step at the end of the move.
    pub(super) fn drive_strays(&mut self, setting: &Setting) {
        if self.strays.is_empty() {
            return;
        }
        self.round_up_strays(setting, |_| true);
        let observers = self.positions(|_| true);
        for stray in &mut self.strays {
            stray.at = stray.way.pop_front().unwrap_or(stray.at);
            for (from, &id) in observers.around(stray.at, setting.tables.furthest_sight()) {
                if from != stray.at && !stray.seen_by.contains(&id) && setting.sees(from, stray.at)
                {
                    stray.seen_by.push(id);
                    self.forces[id].note(self.clock, Event::SawWagons(stray.at, stray.wagons));
                }
            }
        }
        let are_home = |stray: &mut Stray| stray.way.is_empty() && setting.is_settlement(stray.at);
        for stray in self.strays.extract_if(.., are_home).collect::<Vec<_>>() {
            let stock = setting
                .stock(&self.stocks, stray.at)
                .saturating_add(stray.wagons);
            self.stocks.insert(stray.at, stock);
            observers
                .around(stray.at, 0)
                .for_each(|(_, &id)| self.inspect_place(setting, id));
        }
        self.round_up_strays(setting, |_| true);
    }
}

impl Force {
    /// The wagons slow it, so it goes no further on this move.
    fn take_wagons(&mut self, now: u8, stray: &Stray) {
        self.detachment.wagons = self.detachment.wagons.saturating_add(stray.wagons);
        self.gait.steps.clear();
        self.gait.arrives = false;
        self.note(now, Event::TookWagons(stray.at, stray.wagons));
        if self.is_after_wagons() {
            self.finish();
        }
    }

    fn is_after_wagons(&self) -> bool {
        let clause = self.detachment.standing.order.steps.front();
        clause.is_some_and(|step| step.action == Action::TakeWagons)
    }

    /// Of friends who reach for the same wagons, they go to one that was sent for them, then to
    /// the one that they slow least, then to the strongest.
    fn claim(&self, setting: &Setting) -> impl Ord {
        (
            self.is_after_wagons(),
            Reverse(self.detachment.pace(&setting.tables).off_road),
            self.detachment.men(),
            Reverse(self.key()),
        )
    }
}
