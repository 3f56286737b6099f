//! Giving way, retreat and rout.

use std::cmp::Reverse;

use super::day::{Day, Id};
use crate::board::Cell;
use crate::systems::guerrilla::notice::Event;
use crate::systems::guerrilla::order::{Deed, Order};
use crate::systems::guerrilla::setting::DAY;
use crate::systems::guerrilla::troops::{Force, Kind};

impl Day<'_, '_> {
    /// Bands and headquarters give way one cell before a corps.
    pub fn give_way(&mut self, who: impl Fn(&Force) -> bool) {
        for id in self.ids(|force| !force.kind.holds_ground() && who(force)) {
            let (enemy, at) = (self[id].side.enemy(), self[id].at);
            let Some(&corps) = self.trodden.get(&(enemy, at)) else {
                continue;
            };
            let Some(refuge) = self.step_back(id, self[corps].at) else {
                continue;
            };
            self.note(id, Event::GaveWay(refuge));
        }
    }

    /// A train cannot give way.
    pub fn overrun_trains(&mut self) {
        for train in self
            .world
            .trains
            .iter_mut()
            .filter(|train| !train.today.gone)
        {
            if self.trodden.contains_key(&(train.side.enemy(), train.at)) {
                train.today.diary.push(Event::Taken {
                    at: train.at,
                    by_guerrillas: false,
                });
                train.today.gone = true;
            }
        }
    }

    /// One cell, away from the threat and out of the enemy's path. A band makes for cover.
    pub fn step_back(&mut self, id: Id, threat: Cell) -> Option<Cell> {
        let (force, board) = (&self[id], &self.setting.board);
        let (from, enemy) = (force.at, force.side.enemy());
        let is_free =
            |&cell: &Cell| self.setting.is_passable(cell) && !self.is_held_by(enemy, cell);
        let refuge = board.neighbours(from).filter(is_free).min_by_key(|&cell| {
            let exposure = (!board.at(cell).is_cover(), board.is_road(cell));
            (
                self.trodden.contains_key(&(enemy, cell)),
                Reverse(board.distance(cell, threat)),
                (force.kind == Kind::Band).then_some(exposure),
                board.distance(cell, force.home),
            )
        })?;
        self.flee_to(id, refuge);
        Some(refuge)
    }

    pub fn retreat(&mut self, id: Id, threat: Cell) {
        let retreat = self.step_back(id, threat).map(Event::Retreated);
        self[id].today.diary.extend(retreat);
    }

    /// A full move towards home. Where the enemy bars the first step it goes one cell elsewhere,
    /// as it does from a home that it has just lost.
    pub fn rout(&mut self, id: Id, threat: Cell) {
        let (force, setting, knowledge) = (&self[id], self.setting, self.knowledge(id));
        let (start, home, pace) = (force.at, force.home, force.pace(&setting.tables));
        let avoid = |cell| cell == threat || knowledge.is_in_the_way(Kind::Band, cell);
        let mut time = 0;
        for cell in setting.flight(pace, start, home, avoid).unwrap_or_default() {
            time += setting.step_time(pace, self[id].at, cell).unwrap_or(DAY);
            if time > DAY || self.is_held_by(self[id].side.enemy(), cell) {
                break;
            }
            self.flee_to(id, cell);
        }
        let may_stay = start == home && (start != threat || self[id].kind == Kind::Band);
        if self[id].at == start && !may_stay {
            self.step_back(id, threat);
        }
        if self[id].at != start {
            self.note(id, Event::Routed(self[id].at));
        }
    }

    /// A garrison that yields its town takes the field as a corps of one brigade.
    pub fn yield_town(&mut self, id: Id) {
        let capacity = self.setting.tables.supply.corps;
        let garrison = &mut self[id];
        let (town, depot) = (garrison.at, garrison.depot.take().is_some());
        garrison.note(Event::Yielded { town, depot });
        (garrison.kind, garrison.supply) = (Kind::Corps, capacity);
        garrison.order = Order::from_iter([Deed::Rally.here()]);
        if let Some(name) = garrison
            .brigades
            .first()
            .map(|brigade| brigade.name.clone())
        {
            self.rename(id, &name);
        }
    }

    /// A routed brigade leaves its corps, with orders to rally and rejoin it.
    pub fn break_away(&mut self, id: Id, brigade: usize) -> Id {
        let corps = &mut self[id];
        let brigade = corps.brigades.remove(brigade);
        let mut fugitives = Force {
            home: corps.home,
            supply: corps.supply,
            order: Order::from_iter([Deed::Rally.here(), Deed::Join(corps.name.clone()).here()]),
            ..Force::new(
                brigade.name.clone(),
                corps.side,
                corps.commander,
                Kind::Corps,
                corps.at,
            )
        };
        fugitives.brigades.push(brigade);
        fugitives.today.fought = true;
        fugitives.note(Event::BrokeFrom(corps.name.clone()));
        self.enlist(fugitives)
    }

    fn flee_to(&mut self, id: Id, cell: Cell) {
        let from = self[id].at;
        self.put(id, cell);
        self.engaged.remove(&id);
        self[id].today.step(from, cell);
        self[id].route.clear();
    }
}
