//! Working through an order, and the clauses that take no time.

use super::day::{Day, Id};
use crate::board::Cell;
use crate::systems::guerrilla::fitness::Bar;
use crate::systems::guerrilla::notice::Event;
use crate::systems::guerrilla::order::{Bound, Condition, Deed, Step, Term};
use crate::systems::guerrilla::troops::{Force, Kind, Morale, Today, Train};

impl Force {
    /// Fires the first of its leading `if`s that holds.
    pub(super) fn heed_rules(&mut self) -> bool {
        let mut order = std::mem::take(&mut self.order);
        let fired = order.fire(|condition| condition.holds_for(self));
        self.order = order;
        fired.map(|rule| self.note(Event::Fired(rule))).is_some()
    }

    /// Tests the guard of the clause in hand, and drops the clause if it fails.
    fn passes_guard(&mut self) -> bool {
        let Some(step) = self.order.steps.front() else {
            return true;
        };
        if waits_for_the_column(step) {
            return true;
        }
        if self.guard_holds() {
            self.order.choose();
            return true;
        }
        let skipped = self.order.steps.pop_front().map(Event::Skipped);
        self.today.diary.extend(skipped);
        false
    }

    pub(super) fn guard_holds(&self) -> bool {
        let guard = self
            .order
            .steps
            .front()
            .and_then(|step| step.guard.as_ref());
        guard.is_none_or(|test| test.holds(&mut |condition| condition.holds_for(self)))
    }

    /// Gives up the clause in hand, and says why.
    pub(super) fn give_up(&mut self, bar: Bar) {
        let unable = self.order.finish().map(|action| Event::Unable(action, bar));
        self.today.diary.extend(unable);
    }
}

/// "Ambush unless the enemy has cavalry" can be judged only when a column comes.
fn waits_for_the_column(step: &Step) -> bool {
    let mut conditions = step.guard.iter().flat_map(|test| test.conditions());
    step.action.deed == Deed::Ambush && conditions.any(|&asked| asked == Condition::EnemyCavalry)
}

impl Day<'_, '_> {
    pub fn take_up_orders(&mut self) {
        let all = self.ids(|force| !force.order.is_empty());
        for &id in &all {
            self[id].heed_rules();
        }
        // Depots are opened before trains are sent, whatever the forces are called.
        let (corps, others): (Vec<Id>, _) =
            all.iter().partition(|&&id| self[id].kind == Kind::Corps);
        for id in corps.into_iter().chain(others) {
            self.carry_on(id);
        }
    }

    /// Does or drops clauses until one needs time. Gives where to go, if that is a march.
    pub fn carry_on(&mut self, id: Id) -> Option<Cell> {
        loop {
            let force = &mut self[id];
            let is_for_tomorrow = force.action()?.deed.takes_the_day() && !force.today.is_quiet();
            if is_for_tomorrow && force.goal().is_none() {
                return None;
            }
            if !force.passes_guard() {
                continue;
            }
            force.pass(force.at);
            match self.attempt(id) {
                Ok(Progress::Done) => drop(self[id].order.finish()),
                Ok(Progress::March(goal)) => return Some(goal),
                Ok(Progress::Stay) => return None,
                Err(bar) => self[id].give_up(bar),
            }
        }
    }

    fn attempt(&mut self, id: Id) -> Result<Progress, Bar> {
        let Some(deed) = self[id].action().map(|action| action.deed.clone()) else {
            return Ok(Progress::Stay);
        };
        self[id].bar_to_setting_out(&deed).map_or(Ok(()), Err)?;
        if let Deed::Join(name) = &deed {
            return self.join(id, name);
        }
        if let Some(goal) = self[id].goal() {
            return self.set_out(id, goal);
        }
        self[id].bar(&deed, self.setting).map_or(Ok(()), Err)?;
        let at = self[id].at;
        match deed {
            Deed::Arrive | Deed::GoHome => {}
            Deed::Assault if self.setting.is_settlement(at) => self.note(id, Event::Occupied(at)),
            Deed::Assault => {}
            Deed::Garrison(brigade) => drop(self.leave_garrison(id, brigade.as_deref())?),
            Deed::OpenDepot(brigade) => self.open_depot(id, brigade.as_deref())?,
            Deed::Send { days, from, to } => self.send_train(id, days, from.unwrap_or(at), to)?,
            Deed::Rally if self[id].morale() == Morale::Steady => {}
            Deed::Hold(Term::Until(day)) | Deed::Observe(Term::Until(day))
                if day <= self.turn.number => {}
            _ => return Ok(Progress::Stay),
        }
        Ok(Progress::Done)
    }

    fn set_out(&mut self, id: Id, goal: Cell) -> Result<Progress, Bar> {
        let (setting, knowledge) = (self.setting, self.knowledge(id));
        let has_route = self[id].plan_route(goal, setting, knowledge);
        has_route
            .then_some(Progress::March(goal))
            .ok_or(Bar::NoRoute(goal))
    }

    fn join(&mut self, id: Id, name: &str) -> Result<Progress, Bar> {
        let corps = self
            .corps_of(self[id].commander, name)
            .filter(|&other| other != id);
        let corps = corps.ok_or_else(|| Bar::NoSuchCorps(name.to_owned()))?;
        if self[corps].at != self[id].at {
            return self.set_out(id, self[corps].at);
        }
        if self.engaged.contains_key(&id) {
            return Ok(Progress::Stay);
        }
        let (name, food) = (self[id].name.clone(), self[id].supply);
        let newcomers = std::mem::take(&mut self[id].brigades);
        self.disband(id);
        // An ambush on the road that it came by now falls on the whole corps.
        for cell in self[id].today.track.clone() {
            let first = self.trodden.get_mut(&(self.world.forces[id].side, cell));
            if let Some(first) = first.filter(|first| **first == id) {
                *first = corps;
            }
        }
        self.redirect_trains(id, corps);
        let corps = &mut self[corps];
        // Their food is pooled, brigade for brigade.
        let (old, new) = (corps.brigades.len() as u32, newcomers.len() as u32);
        corps.supply = (corps.supply * old + food * new + (old + new) / 2) / (old + new).max(1);
        for mut brigade in newcomers {
            while corps
                .brigades
                .iter()
                .any(|other| other.name == brigade.name)
            {
                brigade.name += " bis";
            }
            corps.brigades.push(brigade);
        }
        corps.brigades.sort_by(|a, b| a.name.cmp(&b.name));
        corps.note(Event::Joined(name));
        Ok(Progress::Done)
    }

    /// A corps that leaves its last brigade becomes the garrison.
    fn leave_garrison(&mut self, id: Id, named: Option<&str>) -> Result<Id, Bar> {
        let (side, at) = (self[id].side, self[id].at);
        if self
            .holders(side, at)
            .any(|other| self[other].kind.is_post())
        {
            return Err(Bar::AlreadyGarrisoned(at));
        }
        let name = format!("{} Garrison", self.setting.name(at));
        let corps = &mut self[id];
        let dropped = corps.brigade_to_drop(named).ok_or(Bar::NotACorps)?;
        corps.note(Event::Garrisoned {
            at,
            brigade: corps.brigades[dropped].name.clone(),
        });
        if corps.brigades.len() == 1 {
            (corps.kind, corps.supply) = (Kind::Garrison, 0);
            self.rename(id, &name);
            return Ok(id);
        }
        let garrison = Force {
            brigades: vec![corps.brigades.remove(dropped)],
            home: corps.home,
            // Its brigade has had the corps' day, quiet or not.
            today: Today {
                fought: !corps.today.is_quiet(),
                ..Today::default()
            },
            ..Force::new(name, side, corps.commander, Kind::Garrison, at)
        };
        Ok(self.enlist(garrison))
    }

    fn open_depot(&mut self, id: Id, named: Option<&str>) -> Result<(), Bar> {
        let (side, at) = (self[id].side, self[id].at);
        let keeper = match self.garrison(side, at) {
            Some(garrison) if self[garrison].depot.is_some() => return Err(Bar::AlreadyADepot(at)),
            Some(garrison) => garrison,
            None => self.leave_garrison(id, named)?,
        };
        self[keeper].depot = Some(0);
        self.note(id, Event::OpenedDepot(at));
        Ok(())
    }

    fn send_train(&mut self, id: Id, days: u32, from: Cell, to: Bound) -> Result<(), Bar> {
        let (side, commander) = (self[id].side, self[id].commander);
        let depot = self.depot(side, from).ok_or(Bar::NoDepot(from))?;
        match &to {
            &Bound::Place(to) if !self.setting.share_a_road(from, to) => {
                return Err(Bar::NoRoad { from, to });
            }
            Bound::Corps(name) if self.corps_of(commander, name).is_none() => {
                return Err(Bar::NoSuchCorps(name.clone()));
            }
            _ => {}
        }
        let stock = self[depot].depot.unwrap_or(0);
        let load = days.min(stock).min(self.setting.tables.supply.train);
        if load == 0 {
            return Err(Bar::EmptyDepot(from));
        }
        self[depot].depot = Some(stock - load);
        self.note(
            id,
            Event::Sent {
                days: load,
                from,
                to: to.clone(),
            },
        );
        let today = Today::default();
        self.world.trains.push(Train {
            side,
            commander,
            from,
            to,
            at: from,
            load,
            today,
        });
        Ok(())
    }
}

enum Progress {
    Done,
    March(Cell),
    Stay,
}
