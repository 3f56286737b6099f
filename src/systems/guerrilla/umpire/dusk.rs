//! The end of the day: observation, rally and supply.

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::day::{Day, Id};
use crate::board::Cell;
use crate::systems::guerrilla::fitness::Bar;
use crate::systems::guerrilla::notice::Event;
use crate::systems::guerrilla::order::{Bound, Deed, Term};
use crate::systems::guerrilla::troops::{Force, Kind, Losses, MOST_IN_STORE, Morale, Side};

impl Day<'_, '_> {
    pub fn dusk(&mut self) {
        self.conclude_battles();
        self.clear_the_field();
        self.observe();
        for id in self.ids(|force| force.today.is_quiet() && force.morale() != Morale::Steady) {
            self[id].rally();
            self.note(id, Event::Rallied(self[id].morale()));
        }
        self.supply();
        for id in self.ids(|force| force.goal().is_none()) {
            self.end_the_clause(id);
        }
        self.world
            .forces
            .iter_mut()
            .for_each(Force::drop_stale_route);
        self.send_returns();
    }

    /// Battles and routs may have brought a corps down on a band, a headquarters or a train.
    fn clear_the_field(&mut self) {
        let holders = self.ids(|force| force.kind.holds_ground()).into_iter();
        self.trodden = holders
            .map(|id| ((self[id].side, self[id].at), id))
            .collect();
        self.give_way(|_| true);
        self.overrun_trains();
    }

    fn supply(&mut self) {
        let gathered = self.setting.tables.supply.gathered;
        for stock in self
            .world
            .forces
            .iter_mut()
            .filter_map(|force| force.depot.as_mut())
        {
            *stock = (*stock + gathered).min(MOST_IN_STORE);
        }
        let trains = self
            .world
            .trains
            .iter()
            .enumerate()
            .filter(|(_, train)| !train.today.gone);
        let wagons = trains
            .map(|(index, train)| (train.at, index))
            .into_group_map_with_hasher(FxBuildHasher);
        for id in self.ids(|force| force.kind.carries_supply()) {
            match self[id].kind {
                Kind::Band => self.feed_band(id),
                _ => self.feed_corps(id, &wagons),
            }
        }
    }

    fn feed_band(&mut self, id: Id) {
        let (at, full) = (self[id].at, self.setting.tables.supply.band);
        let is_at_rest = self[id].today.is_quiet()
            && self.setting.is_settlement(at)
            && !self.is_held_by(self[id].side.enemy(), at);
        let band = &mut self[id];
        if is_at_rest && band.supply < full {
            band.note(Event::Resupplied);
        }
        band.supply = match is_at_rest || band.today.filled {
            true => full,
            false => band.supply.saturating_sub(1),
        };
    }

    /// A corps draws today's meal and all that it can carry: from any train that has come for it
    /// and, if it has stood all day, from the depots in reach.
    fn feed_corps(&mut self, id: Id, wagons: &FxHashMap<Cell, Vec<usize>>) {
        let wanted = self.setting.tables.supply.corps + 1;
        let mut food = self[id].supply;
        let near = self.setting.board.within(self[id].at, 1);
        for &index in near.filter_map(|cell| wagons.get(&cell)).flatten() {
            let (train, corps) = (&mut self.world.trains[index], &mut self.world.forces[id]);
            let is_for_it = train.to == Bound::Place(train.at) || train.is_bound_for(corps);
            let days = train.load.min(wanted.saturating_sub(food));
            if is_for_it && train.side == corps.side && days > 0 {
                (food, train.load) = (food + days, train.load - days);
                corps.note(Event::Drew { days, depot: None });
                train.today.gone = train.load == 0;
                train
                    .today
                    .diary
                    .extend(train.today.gone.then_some(Event::Unloaded(train.at)));
            }
        }
        if self[id].today.is_quiet() {
            for depot in self.depots_in_reach(id) {
                let stock = self[depot].depot.unwrap_or(0);
                let days = stock.min(wanted.saturating_sub(food));
                if days > 0 {
                    (food, self[depot].depot) = (food + days, Some(stock - days));
                    self.note(
                        id,
                        Event::Drew {
                            days,
                            depot: Some(self[depot].at),
                        },
                    );
                }
            }
        }
        self[id].supply = food.saturating_sub(1);
        if food == 0 {
            self.starve(id);
        }
    }

    /// The nearest first.
    fn depots_in_reach(&self, id: Id) -> Vec<Id> {
        let (board, corps) = (&self.setting.board, &self[id]);
        let near = board.within(corps.at, self.setting.tables.ranges.depot);
        let depots = near.filter_map(|cell| self.depot(corps.side, cell));
        depots
            .sorted_by_key(|&depot| board.distance(corps.at, self[depot].at))
            .collect()
    }

    fn starve(&mut self, id: Id) {
        let corps = &mut self.world.forces[id];
        // Two commanders may each have a corps of one name, and no two rolls may share one.
        let mut name = format!("hunger {}", corps.name);
        if corps.commander != self.setting.chief(Side::French) {
            name += &format!(" ({})", self.turn.roster[corps.commander].name);
        }
        let roll = self.turn.dice.roll(name, corps.brigades.len() as u32);
        if let Some(brigade) = corps.brigades.get_mut(roll as usize - 1) {
            brigade.suffer(Losses::STEP, Morale::Steady);
            let name = brigade.name.clone();
            corps.note(Event::Starved(name));
        }
        self.count_heads(id);
    }

    fn end_the_clause(&mut self, id: Id) {
        let is_in_vain = |force: &Force| {
            force.kind == Kind::Corps
                && force.today.is_quiet()
                && self.depots_in_reach(id).is_empty()
        };
        match self[id].action().map(|action| action.deed.clone()) {
            Some(Deed::Resupply) if is_in_vain(&self[id]) => {
                let at = self[id].at;
                self[id].give_up(Bar::NoDepotInReach(at));
            }
            Some(deed) if deed.lies_in_wait() && self.is_in_place(id) => {
                self[id].wait_in_vain(&deed)
            }
            Some(_) if self[id].today.is_quiet() => self[id].spend_the_day(),
            _ => {}
        }
    }

    fn is_in_place(&self, id: Id) -> bool {
        let has_stirred = |event: &Event| matches!(event, Event::LetPass(_) | Event::GaveWay(_));
        !self[id].today.fought && !self[id].today.diary.iter().any(has_stirred)
    }
}

impl Force {
    /// A march that was countermanded or cut short is not to be drawn on tonight's map.
    fn drop_stale_route(&mut self) {
        let is_joining = matches!(
            self.action().map(|action| &action.deed),
            Some(Deed::Join(_))
        );
        if !is_joining && self.route.back().copied() != self.goal() {
            self.route.clear();
        }
    }

    fn wait_in_vain(&mut self, deed: &Deed) {
        self.note(Event::Waited(match deed {
            Deed::Intercept(quarry) => Some(*quarry),
            _ => None,
        }));
    }

    /// Counts a quiet day towards the clause in hand.
    fn spend_the_day(&mut self) {
        let (is_last, is_steady) = (self.order.steps.len() == 1, self.morale() == Morale::Steady);
        let is_done = match self
            .order
            .steps
            .front_mut()
            .map(|step| &mut step.action.deed)
        {
            Some(Deed::Resupply) => true,
            Some(Deed::Rally) => is_steady,
            Some(Deed::Hold(term) | Deed::Observe(term)) => match term {
                Term::Open => !is_last,
                Term::Until(_) => false,
                Term::Days(days) => {
                    *days = days.saturating_sub(1);
                    *days == 0
                }
            },
            _ => false,
        };
        if is_done {
            self.order.finish();
        }
    }
}
