//! Messengers and supply trains, and the bands that wait for them.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::day::{Day, Id};
use crate::board::Cell;
use crate::systems::guerrilla::notice::{CapturedOrder, Event, Target};
use crate::systems::guerrilla::order::{Bound, Deed, Quarry, describe};
use crate::systems::guerrilla::troops::{Force, Kind, MOST_IN_STORE, Side, Train};

/// A messenger on his way from headquarters to a corps.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ride {
    pub corps: String,
    /// From where he was at dawn to the end of his road.
    road: Vec<Cell>,
}

impl Train {
    pub(super) fn is_bound_for(&self, corps: &Force) -> bool {
        self.commander == corps.commander
            && matches!(&self.to, Bound::Corps(name) if *name == corps.name)
    }
}

impl Ride {
    /// The cells that he rides today.
    pub fn stretch(&self, rate: u32) -> &[Cell] {
        &self.road[..self.road.len().min(rate as usize + 1)]
    }

    pub fn arrives(&self, rate: u32) -> bool {
        self.stretch(rate).len() == self.road.len()
    }
}

impl Day<'_, '_> {
    /// The day's French orders as understood, if any band might come by them.
    pub fn french_orders(&self) -> Vec<CapturedOrder> {
        let may_intercept = |force: &Force| {
            force
                .order
                .actions()
                .any(|action| matches!(action.deed, Deed::Intercept(_)))
        };
        if !self.world.in_the_field().any(may_intercept) {
            return Vec::new();
        }
        let french = self
            .world
            .in_the_field()
            .filter(|force| force.side == Side::French);
        let addressed = french.filter(|force| force.kind == Kind::Corps || !force.order.is_empty());
        let paper = |force: &Force| CapturedOrder {
            force: force.name.clone(),
            order: match force.order.is_empty() {
                true => "Hold its ground.".to_owned(),
                false => describe(&force.order, force.kind, self.setting),
            },
        };
        addressed.map(paper).collect()
    }

    /// Yesterday's messengers ride on if their road was long, and one more sets out for each corps.
    pub fn send_messengers(&mut self) {
        let (setting, rate) = (self.setting, self.setting.tables.rates.messenger);
        self.world.rides.retain(|ride| !ride.arrives(rate));
        self.world
            .rides
            .iter_mut()
            .for_each(|ride| drop(ride.road.drain(..rate as usize)));
        let french = |kind| self.ids(|force| force.side == Side::French && force.kind == kind);
        let Some(base) = french(Kind::Headquarters).first().map(|&id| self[id].at) else {
            return;
        };
        let Some(gate) = setting.nearest(base, |cell| setting.board.is_road(cell)) else {
            return;
        };
        let ways = setting.roads_from(gate);
        let days_left = setting.last_day.saturating_sub(self.turn.number) + 1;
        let ride = |id: Id| {
            let corps = Some(&self[id]).filter(|corps| corps.at != base)?;
            let road = ways(setting.road_end(gate, corps.at)?);
            Some(Ride {
                corps: corps.name.clone(),
                // One cell more than he has time for shows that he has not arrived.
                road: road
                    .into_iter()
                    .take((days_left * rate) as usize + 2)
                    .collect(),
            })
        };
        let rides: Vec<Ride> = french(Kind::Corps).into_iter().filter_map(ride).collect();
        self.world.rides.extend(rides);
    }

    /// Gives whether the orders were captured. The French are told nothing either way.
    pub fn waylay_messengers(&mut self) -> bool {
        let rate = self.setting.tables.rates.messenger;
        let ridden: FxHashSet<Cell> = self
            .world
            .rides
            .iter()
            .flat_map(|ride| ride.stretch(rate))
            .copied()
            .collect();
        let mut are_captured = false;
        for id in self.ids(|force| force.kind == Kind::Band && ridden.contains(&force.at)) {
            if self.lies_in_wait_for(id, Quarry::Messengers) {
                are_captured |= self.raid(id, Target::Messenger, self[id].at).captures;
            }
        }
        are_captured
    }

    fn lies_in_wait_for(&self, id: Id, prey: Quarry) -> bool {
        self.is_poised(
            id,
            |deed| matches!(deed, Deed::Intercept(quarry) if quarry.includes(prey)),
        )
    }

    pub fn move_trains(&mut self) {
        for index in 0..self.world.trains.len() {
            if !self.world.trains[index].today.gone {
                self.move_train(index);
            }
        }
    }

    fn move_train(&mut self, index: usize) {
        let goal = self.aim(index);
        let train = &self.world.trains[index];
        let (side, knowledge) = (train.side, &self.turn.knowledge[train.commander.index()]);
        let avoid = |cell| knowledge.is_in_the_way(Kind::Headquarters, cell);
        let road = self.setting.road(train.at, goal, avoid).unwrap_or_default();
        if self.waylay_train(index) {
            return;
        }
        for cell in road
            .into_iter()
            .take(self.setting.tables.rates.train as usize)
        {
            let is_barred = self.is_held_by(side.enemy(), cell);
            let train = &mut self.world.trains[index];
            if is_barred {
                return train.today.diary.push(Event::Halted { before: cell });
            }
            train.today.march(train.at, cell);
            train.at = cell;
            if self.waylay_train(index) {
                return;
            }
        }
        self.unload(index);
    }

    /// The trains of a corps that has joined another go on to that one.
    pub fn redirect_trains(&mut self, from: Id, to: Id) {
        let new = Bound::Corps(self[to].name.clone());
        for train in &mut self.world.trains {
            if train.is_bound_for(&self.world.forces[from]) {
                train.to = new.clone();
            }
        }
    }

    /// A train follows its corps as far as the road goes, and turns back if the corps is no more.
    fn aim(&mut self, index: usize) -> Cell {
        let train = &self.world.trains[index];
        let corps = match &train.to {
            Bound::Place(place) => return *place,
            Bound::Corps(name) => self.corps_of(train.commander, name),
        };
        if let Some(corps) = corps {
            return self
                .setting
                .road_end(train.at, self[corps].at)
                .unwrap_or(train.at);
        }
        let train = &mut self.world.trains[index];
        let meant = std::mem::replace(&mut train.to, Bound::Place(train.from));
        train
            .today
            .diary
            .push(Event::TurnedBack(meant.name(self.setting)));
        train.from
    }

    /// Each band in the train's cell tries in turn. Gives whether the train is lost.
    fn waylay_train(&mut self, index: usize) -> bool {
        let (side, at) = (self.world.trains[index].side, self.world.trains[index].at);
        let is_raider =
            |&id: &Id| self[id].side != side && self.lies_in_wait_for(id, Quarry::Trains);
        let mut raiders: Vec<Id> = self.here(at).filter(is_raider).collect();
        raiders.sort_unstable();
        raiders.into_iter().any(|id| {
            let is_taken = self.raid(id, Target::Train, at).captures;
            self[id].today.filled = is_taken;
            let today = &mut self.world.trains[index].today;
            today.gone = is_taken;
            today.diary.push(match is_taken {
                true => Event::Taken {
                    at,
                    by_guerrillas: true,
                },
                false => Event::BeatOff { at },
            });
            is_taken
        })
    }

    fn unload(&mut self, index: usize) {
        let train = &self.world.trains[index];
        let (at, load) = (train.at, train.load);
        let depot = self
            .depot(train.side, at)
            .filter(|_| train.to == Bound::Place(at));
        if let Some(depot) = depot {
            self[depot].depot = self[depot]
                .depot
                .map(|stock| (stock + load).min(MOST_IN_STORE));
            let today = &mut self.world.trains[index].today;
            today.diary.push(Event::Unloaded(at));
            today.gone = true;
        }
    }
}
