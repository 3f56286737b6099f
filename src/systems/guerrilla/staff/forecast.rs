//! An order played through on paper, as it will go if the enemy does nothing.

use super::Desk;
use crate::board::Cell;
use crate::systems::guerrilla::fitness::Bar;
use crate::systems::guerrilla::order::{Action, Bound, Deed, Order, Step, Term};
use crate::systems::guerrilla::setting::DAY;
use crate::systems::guerrilla::troops::{Force, Kind, Morale};

/// What is expected of one clause.
#[derive(Default)]
pub struct Prospect {
    pub route: Vec<Cell>,
    /// The day on which it ends its march or, without one, starts; unknown under a leading `if`.
    pub day: Option<u32>,
    /// That day comes after a wait, which a fight would cut short.
    pub is_latest: bool,
    /// It will halt before this place, which the enemy holds.
    pub halts_before: Option<Cell>,
    /// What will stop it, and whether that is certain enough to refuse the order for.
    pub bar: Option<(Bar, bool)>,
    /// Where it will then be.
    pub at: Cell,
}

pub struct Forecast {
    /// One for each of the order's actions, in their order.
    pub prospects: Vec<Prospect>,
    /// The day on whose evening it eats its last food.
    pub last_meal: Option<u32>,
}

impl Forecast {
    pub fn new(desk: &Desk, force: &Force, order: &Order) -> Self {
        let mut plan = Rehearsal::new(desk, force);
        let mut prospects: Vec<Prospect> =
            order.steps.iter().map(|step| plan.follow(step)).collect();
        let stays_put = order
            .actions()
            .all(|action| action.go.is_empty() && action.deed != Deed::GoHome);
        for rule in &order.rules {
            let mut aside = Rehearsal {
                is_dated: false,
                is_placed: stays_put,
                taken: plan.taken.clone(),
                depots: plan.depots.clone(),
                ..Rehearsal::new(desk, force)
            };
            prospects.extend(rule.steps.iter().map(|step| aside.follow(step)));
        }
        for _ in 0..=force.capacity(&desk.setting.tables) {
            plan.dusk();
        }
        Self {
            prospects,
            last_meal: plan.last_meal,
        }
    }
}

struct Rehearsal<'a> {
    desk: &'a Desk<'a>,
    /// What stops it from fighting as things stand.
    unfitness: Option<Bar>,
    force: Force,
    day: u32,
    /// The part of that day already spent.
    time: u32,
    is_quiet: bool,
    is_dated: bool,
    has_lain_in_wait: bool,
    /// Whether it is sure to be where the rehearsal has it.
    is_placed: bool,
    /// The places that this order takes, garrisons and opens depots in.
    taken: Vec<Cell>,
    garrisons: Vec<Cell>,
    depots: Vec<Cell>,
    /// The days of supply that it has drawn from depots.
    drawn: u32,
    last_meal: Option<u32>,
}

impl<'a> Rehearsal<'a> {
    fn new(desk: &'a Desk<'a>, force: &Force) -> Self {
        Self {
            desk,
            unfitness: force.unfitness(),
            force: force.clone(),
            day: desk.turn + 1,
            time: 0,
            is_quiet: true,
            is_dated: true,
            has_lain_in_wait: false,
            is_placed: true,
            taken: Vec::new(),
            garrisons: Vec::new(),
            depots: Vec::new(),
            drawn: 0,
            last_meal: None,
        }
    }

    fn follow(&mut self, step: &Step) -> Prospect {
        let mut prospect = Prospect {
            is_latest: self.has_lain_in_wait,
            ..Prospect::default()
        };
        let start = self.force.at;
        self.force.order = Order::from_iter([step.action.clone()]);
        let was_placed = self.is_placed;
        self.is_placed |= !step.action.go.is_empty();
        let outcome = self
            .travel(&step.action, &mut prospect)
            .and_then(|()| self.act(&step.action.deed, &mut prospect));
        let waits_in_vain = matches!(outcome, Err(Bar::NoDepotInReach(_)));
        prospect.bar = outcome.err().and_then(|bar| self.weigh(bar, step));
        // It stands the day, whether or not a depot turns out to be in reach.
        if waits_in_vain {
            self.dusk();
        }
        prospect.at = self.force.at;
        prospect.day = prospect.day.filter(|_| self.is_dated);
        if !self.is_dated && !was_placed {
            prospect.route.clear();
        }
        // The clause may be skipped, and then the force is still where it was.
        self.is_placed &= step.guard.is_none() || self.force.at == start;
        prospect
    }

    /// Ground does not change, so it refuses an order. Supply and morale refuse only one that
    /// does nothing to mend them first.
    fn weigh(&self, bar: Bar, step: &Step) -> Option<(Bar, bool)> {
        let is_certain = match bar {
            Bar::OutOfSupply | Bar::Morale(_) if !self.is_dated || step.guard.is_some() => {
                return None;
            }
            Bar::OutOfSupply | Bar::Morale(_) => self.unfitness.is_some(),
            Bar::NoRoute(_) | Bar::NoRoad { .. } | Bar::TiedToTown | Bar::NotACorps => true,
            Bar::NoSuchBrigade(_) | Bar::NoSuchCorps(_) => true,
            _ if !self.is_placed => return None,
            Bar::NoDepotInReach(_) | Bar::NoDepot(_) if self.desk.has_unseen_friends() => false,
            Bar::NoDepotInReach(_) | Bar::NoDepot(_) => {
                self.is_dated && self.day == self.desk.turn + 1 && !self.may_be_opened(&bar)
            }
            Bar::EmptyDepot(_) | Bar::EnemyHolds(_) if !self.is_dated => return None,
            Bar::EmptyDepot(_) => false,
            _ => true,
        };
        Some((bar, is_certain))
    }

    /// Another of his orders for the same day may open the depot that this one needs.
    fn may_be_opened(&self, bar: &Bar) -> bool {
        let (board, reach) = (
            &self.desk.setting.board,
            self.desk.setting.tables.ranges.depot,
        );
        let Bar::NoDepotInReach(at) = *bar else {
            return false;
        };
        let knowledge = self.desk.knowledge;
        let mut places = board
            .within(at, reach)
            .filter(|&cell| self.desk.setting.is_settlement(cell));
        places.any(|place| {
            knowledge.forces_at(place).any(|other| {
                other.name != self.force.name && matches!(other.kind, Kind::Corps | Kind::Garrison)
            })
        })
    }

    fn travel(&mut self, action: &Action, prospect: &mut Prospect) -> Result<(), Bar> {
        self.force
            .bar_to_setting_out(&action.deed)
            .map_or(Ok(()), Err)?;
        let elsewhere = match &action.deed {
            Deed::GoHome => Some(self.force.home),
            Deed::Join(name) => Some(
                self.desk
                    .own_force(name)
                    .filter(|corps| corps.name != self.force.name)
                    .ok_or_else(|| Bar::NoSuchCorps(name.clone()))?
                    .at,
            ),
            _ => None,
        };
        for goal in action.go.iter().copied().chain(elsewhere) {
            let is_last = action.go.last().is_none_or(|&last| last == goal);
            let is_stormed = is_last && action.deed == Deed::Assault;
            let is_held = self.is_enemy_post(goal) && !is_stormed && goal != self.force.at;
            self.march(goal, is_held, prospect)?;
            if is_held && is_last && !matches!(action.deed, Deed::Arrive | Deed::GoHome) {
                return Err(Bar::EnemyHolds(goal));
            }
        }
        Ok(())
    }

    fn march(&mut self, goal: Cell, stops_short: bool, prospect: &mut Prospect) -> Result<(), Bar> {
        let setting = self.desk.setting;
        if goal == self.force.at {
            self.force.route.clear();
            return Ok(());
        }
        if !self.force.plan_route(goal, setting, self.desk.knowledge) {
            return Err(Bar::NoRoute(goal));
        }
        let pace = self.force.pace(&setting.tables);
        let route = std::mem::take(&mut self.force.route);
        for cell in route {
            if stops_short && cell == goal {
                prospect.halts_before = Some(goal);
                break;
            }
            let time = setting.step_time(pace, self.force.at, cell).unwrap_or(DAY);
            if self.time + time > DAY {
                self.dusk();
            }
            (self.force.at, self.time, self.is_quiet) = (cell, self.time + time, false);
            prospect.route.push(cell);
            prospect.day = Some(self.day);
        }
        Ok(())
    }

    fn act(&mut self, deed: &Deed, prospect: &mut Prospect) -> Result<(), Bar> {
        if deed.takes_the_day() && !self.is_quiet {
            self.dusk();
        }
        prospect.day.get_or_insert(self.day);
        self.force
            .bar(deed, self.desk.setting)
            .map_or(Ok(()), Err)?;
        let at = self.force.at;
        match deed {
            Deed::Arrive | Deed::GoHome | Deed::Join(_) => {}
            Deed::Hold(term) | Deed::Observe(term) => self.wait(*term),
            Deed::Resupply if self.force.kind == Kind::Corps && self.stock_in_reach().is_none() => {
                return Err(Bar::NoDepotInReach(at));
            }
            Deed::Resupply => self.dusk(),
            Deed::Rally => (0..self.force.morale() as u8).for_each(|_| self.dusk()),
            Deed::Raid(town) if self.desk.knowledge.post_at(*town).is_some() => {
                return Err(Bar::NoGarrison(*town));
            }
            Deed::Raid(_) => {
                self.is_quiet = false;
                self.dusk();
            }
            Deed::Intercept(_) | Deed::Ambush => self.lie_in_wait(),
            Deed::Assault if self.is_enemy_post(at) => {
                self.taken.push(at);
                self.time = DAY;
            }
            Deed::Assault => {}
            Deed::Garrison(named) => self.leave_garrison(named.as_deref())?,
            Deed::OpenDepot(named) => self.open_depot(named.as_deref())?,
            Deed::Send { from, to, .. } => self.send(from.unwrap_or(at), to)?,
        }
        Ok(())
    }

    fn wait(&mut self, term: Term) {
        let until = match term {
            Term::Open => self.day + 1,
            Term::Until(day) => day,
            Term::Days(days) => self.day.saturating_add(days),
        };
        while self.day < until.min(self.desk.setting.last_day + 1) {
            self.dusk();
        }
    }

    /// If nothing comes it stays until its food is gone, which in a village is never.
    fn lie_in_wait(&mut self) {
        (0..self.force.supply).for_each(|_| self.dusk());
        self.has_lain_in_wait = true;
        self.is_dated &= self.force.supply == 0;
    }

    fn is_enemy_post(&self, cell: Cell) -> bool {
        self.desk.knowledge.is_enemy_post(cell) && !self.taken.contains(&cell)
    }

    fn leave_garrison(&mut self, named: Option<&str>) -> Result<(), Bar> {
        let at = self.force.at;
        if self.desk.knowledge.post_at(at).is_some() || self.garrisons.contains(&at) {
            return Err(Bar::AlreadyGarrisoned(at));
        }
        self.garrisons.push(at);
        match self.force.brigade_to_drop(named) {
            Some(brigade) if self.force.brigades.len() > 1 => {
                drop(self.force.brigades.remove(brigade))
            }
            _ => self.force.kind = Kind::Garrison,
        }
        Ok(())
    }

    fn open_depot(&mut self, named: Option<&str>) -> Result<(), Bar> {
        let at = self.force.at;
        if self.stock(at).is_some() {
            return Err(Bar::AlreadyADepot(at));
        }
        let garrison = self
            .desk
            .knowledge
            .post_at(at)
            .filter(|post| post.kind == Kind::Garrison);
        if garrison.is_none() && !self.garrisons.contains(&at) {
            self.leave_garrison(named)?;
        }
        self.depots.push(at);
        Ok(())
    }

    fn send(&self, from: Cell, to: &Bound) -> Result<(), Bar> {
        let setting = self.desk.setting;
        let stock = self.stock(from).ok_or(Bar::NoDepot(from))?;
        let (to, is_joined) = match to {
            Bound::Place(to) => (*to, setting.share_a_road(from, *to)),
            Bound::Corps(name) => {
                let corps = self
                    .desk
                    .own_force(name)
                    .ok_or_else(|| Bar::NoSuchCorps(name.clone()))?;
                (corps.at, setting.board.is_road(from))
            }
        };
        match stock {
            _ if !is_joined => Err(Bar::NoRoad { from, to }),
            0 => Err(Bar::EmptyDepot(from)),
            _ => Ok(()),
        }
    }

    /// What a depot should hold at dawn on the day in hand.
    fn stock(&self, at: Cell) -> Option<u32> {
        let gathered = self.desk.setting.tables.supply.gathered * (self.day - self.desk.turn - 1);
        let known = self.desk.knowledge.post_at(at).and_then(|post| post.depot);
        known
            .map(|stock| stock + gathered)
            .or(self.depots.contains(&at).then_some(0))
    }

    /// What the depots in reach should hold at dusk, if there are any.
    fn stock_in_reach(&self) -> Option<u32> {
        let setting = self.desk.setting;
        let near = setting
            .board
            .within(self.force.at, setting.tables.ranges.depot);
        let stocks = near.filter_map(|cell| self.stock(cell));
        stocks
            .map(|stock| stock + setting.tables.supply.gathered)
            .reduce(u32::saturating_add)
    }

    fn dusk(&mut self) {
        let setting = self.desk.setting;
        let wanted = (self.force.capacity(&setting.tables) + 1).saturating_sub(self.force.supply);
        let found = match self.force.kind {
            Kind::Band if self.is_quiet && setting.is_settlement(self.force.at) => wanted,
            Kind::Corps if self.is_quiet => {
                let stock = self.stock_in_reach().unwrap_or(0);
                let drawn = wanted.min(stock.saturating_sub(self.drawn).max(stock.min(1)));
                self.drawn += drawn;
                drawn
            }
            _ => 0,
        };
        self.force.supply = (self.force.supply + found).saturating_sub(1);
        let is_bare = self.force.supply == 0 && self.force.kind.carries_supply();
        if is_bare && self.day <= setting.last_day {
            self.last_meal.get_or_insert(self.day);
        }
        if self.is_quiet && self.force.morale() != Morale::Steady {
            self.force.rally();
        }
        if self.force.unfitness().is_none() {
            self.unfitness = None;
        }
        // Nothing after the last day matters, and the count must not run away on a long march.
        self.day = (self.day + 1).min(setting.last_day + 1).max(self.day);
        (self.time, self.is_quiet) = (0, true);
    }
}
