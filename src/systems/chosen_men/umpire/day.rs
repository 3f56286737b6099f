//! Dawn and dusk.

use std::mem::take;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::force::{Duty, Force, Id, Mind};
use super::{Turn, World};
use crate::engine::Given;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::log::{DUSK, Event, Log};
use crate::systems::chosen_men::notice::{Gone, Gunfire, Notice, Parting};
use crate::systems::chosen_men::orders::{
    Condition, Order, Stance, Standing, arranged, brings_back, keep_destination,
};
use crate::systems::chosen_men::setting::{Setting, Side};
use crate::systems::chosen_men::{ChosenMen, MOVES};

impl World {
    /// Puts yesterday away.
    pub(super) fn break_camp(&mut self, day: u32, setting: &Setting) {
        (self.day, self.clock) = (day, 0);
        self.battles.clear();
        self.guns.take();
        for force in &mut self.forces {
            force.detachment.log = Log::default();
            force.spotted.clear();
        }
        self.muster(setting);
    }

    /// Drops the forces that are no more, brings in those that are due, and sorts them all.
    pub(super) fn muster(&mut self, setting: &Setting) {
        self.forces.retain(Force::exists);
        let due = self
            .expected
            .extract_if(.., |detachment| detachment.arrives <= self.day);
        let arrived = |due| Detachment {
            arrives: 0,
            log: Log::default(),
            ..due
        };
        self.forces
            .extend(due.map(|due| Force::new(arrived(due), setting)));
        self.forces.sort_by(|a, b| a.key().cmp(&b.key()));
        self.mustered = self.forces.len();
        self.formed.clear();
    }

    /// Gives each detachment its order, and what its general knows.
    pub(super) fn hand_out(&mut self, orders: Vec<Given<ChosenMen>>, turn: &Turn) {
        let former_key = |id: Id| {
            let force = &self.forces[id];
            Some(((force.mind.formerly?, force.detachment.name.clone()), id))
        };
        let handed_over: FxHashMap<_, _> = self.ids().filter_map(former_key).collect();
        for Given {
            commander,
            force,
            order,
        } in orders
        {
            let key = (commander, force);
            if let Some(id) = handed_over
                .get(&key)
                .copied()
                .or_else(|| self.find((commander, &key.1)))
            {
                self.give_order(id, order);
            }
        }
        self.share_itineraries();
        self.beliefs = turn
            .knowledge
            .iter()
            .map(|known| known.stocks().clone())
            .collect();
        for force in &mut self.forces {
            force.mind.is_unchecked = true;
            let Detachment {
                commander,
                standing,
                ..
            } = &force.detachment;
            let asked = standing
                .order
                .conditions()
                .filter_map(|condition| match condition {
                    Condition::Held(place) => Some(*place),
                    _ => None,
                });
            let known = &turn.knowledge[commander.index()];
            force.mind.thought_held = asked
                .filter(|&place| known.was_held_at_dusk(turn.setting, place, turn.number - 1))
                .collect();
        }
    }

    pub(super) fn give_order(&mut self, id: Id, order: Order) {
        let detachment = &mut self.forces[id].detachment;
        let mut order = arranged(order);
        keep_destination(&mut order.steps, take(&mut detachment.standing.order.steps));
        if !brings_back(&order) {
            detachment.left_by = None;
        }
        detachment.standing = Standing {
            order,
            stance: Stance::Steady,
            day: self.day,
        };
    }

    pub(super) fn make_camp(&mut self, turn: &mut Turn) {
        self.retire_at_nightfall(turn.setting);
        for id in self.ids() {
            self.obey_fired_rule(id);
            let force = &mut self.forces[id];
            let trails = &mut force.detachment.log.trails;
            force
                .mind
                .views
                .iter()
                .for_each(|view| trails[view.trail].until = DUSK);
            // The order in which enemies were noticed follows their names, which are hidden.
            trails.sort_unstable();
            force.mind = Mind::default();
            if force.exists() {
                force.duty = Duty::Free;
            }
        }
        self.strays.iter_mut().for_each(super::Stray::forget);
        self.beliefs.clear();
        self.clock = DUSK;
        self.send_reports(turn);
    }

    /// Nobody camps in contact: a force due to retire after the last move does so in the twilight.
    fn retire_at_nightfall(&mut self, setting: &Setting) {
        let mut moved = Vec::new();
        for (id, force) in self.forces.iter_mut().enumerate() {
            if let Duty::Retiring(steps) = &force.duty
                && let Some(&camp) = steps.last()
            {
                force.gait.start = force.detachment.at.replace(camp);
                force.note_stage(MOVES);
                force.note(MOVES, Event::Retired(camp));
                moved.push(id);
            }
        }
        if !moved.is_empty() {
            self.review_views(setting);
            self.look(setting, &moved);
            self.note_sightings();
        }
    }

    pub(super) fn send_reports(&mut self, turn: &mut Turn) {
        for id in self.ids() {
            // Men who joined another detachment share its fate.
            let is_lost = self.forces[self.present_form(id)].duty == Duty::Destroyed;
            let detachment = &mut self.forces[id].detachment;
            let (commander, trails) = (detachment.commander, take(&mut detachment.log.trails));
            let notice = if is_lost {
                Notice::Gone(Gone {
                    commander,
                    name: detachment.name.clone(),
                    how: Parting::Destroyed,
                })
            } else {
                let mut report = detachment.clone();
                report.log.trails = trails;
                Notice::Report(Arc::new(report))
            };
            turn.post.tell(commander, notice);
        }
        for detachment in &self.expected {
            turn.post.confide(
                detachment.commander,
                Notice::Report(Arc::new(detachment.clone())),
            );
        }
        let mut gunfire: Vec<Gunfire> = self.battles.iter().map(|battle| battle.sound).collect();
        gunfire.sort_unstable();
        turn.post.tell_everyone(Notice::Gunfire(gunfire));
        let delivered = Notice::Delivered(self.delivered);
        let looter = turn
            .roster
            .ids()
            .find(|&id| turn.setting.side_of(id) == Side::Looter);
        if self.day >= turn.setting.days {
            turn.post.tell_everyone(delivered);
        } else if let Some(looter) = looter {
            turn.post.tell_side_of(looter, delivered);
        }
    }
}
