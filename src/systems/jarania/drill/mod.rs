//! How columns work through their orders, in all that needs no dice.

mod depot;
mod regroup;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use super::Setting;
use super::army::{Army, Column};
use super::country::Country;
use super::map::Place;
use super::naming::Fellows;
use super::order::{Action, Condition, Plan};
use crate::engine::{CommanderId, Pooling};

/// One pass through the army's orders.
pub struct Drill<'a> {
    setting: &'a Setting,
    country: &'a Country,
    army: &'a mut Army,
    month: u32,
    fellows: Fellows<'a>,
    supplied: BTreeSet<Place>,
    /// The columns that have joined others in this pass, and their hosts.
    merged: BTreeMap<(Circle, String), String>,
    log: Log,
}

/// The columns that have word of one another: one commander's, or with `None` the whole side's.
type Circle = Option<CommanderId>;

#[derive(Default)]
pub struct Log {
    pub entries: Vec<Entry>,
    /// The men that points have bought, and those points by nation.
    pub drafted: u32,
    pub spent: [u32; 3],
    pub disbanded: u32,
    /// The commanders whose refills the points did not cover.
    pub short_of_points: BTreeSet<CommanderId>,
}

pub struct Entry {
    pub commander: CommanderId,
    pub text: String,
    /// Something that could not be done. These are in the present tense, to serve as warnings too.
    pub is_hitch: bool,
}

/// What comes of one clause.
enum Then {
    Next,
    /// It has used the month, and is done.
    NextMonth,
    /// It has used the month, and goes on.
    Stay,
    /// The column has become part of this one.
    Merge(String),
}

impl<'a> Drill<'a> {
    pub fn new(
        setting: &'a Setting,
        country: &'a Country,
        army: &'a mut Army,
        month: u32,
        fellows: Fellows<'a>,
    ) -> Self {
        Self {
            supplied: country.supplied_towns(&setting.map),
            setting,
            country,
            army,
            month,
            fellows,
            merged: BTreeMap::new(),
            log: Log::default(),
        }
    }

    /// Does all that comes before the march, and leaves each column with its route.
    pub fn before_marching(mut self, depots: Vec<(CommanderId, Plan)>) -> Log {
        for (commander, order) in depots {
            self.depot(commander, order);
        }
        for name in self.names(|_| true) {
            self.work_through(&name, |drill, column| {
                drill.miss_arrivals(column);
                let mut order = take(&mut column.order);
                if let Some(rule) = order.fire(|test| drill.holds(test, column)) {
                    let rule = rule.in_words(drill.setting);
                    let text = format!("{} acted on its order: {rule}.", column.name);
                    drill.done(column.commander, text);
                    column.route.clear();
                }
                column.order = order;
                drill.clauses(column, |_| true)
            });
        }
        self.follow_mergers();
        self.pay_for_new_units();
        self.pursue();
        self.army.columns_mut().for_each(|c| c.is_repulsed = false);
        self.log
    }

    /// Ends the marches that are over. What takes no time, but for refills, need not wait a month.
    pub fn after_marching(mut self) -> Log {
        for column in self.army.columns_mut() {
            if column.track.is_empty() || column.is_repulsed || column.has_held {
                continue;
            }
            column.strike_off_waypoints();
            if column.route.is_empty() {
                column.has_marched = true;
                if let Some(Action::March(_)) = column.in_hand() {
                    column.order.finish();
                }
            }
        }
        let regroups = |column: &Column| {
            let is_due = !column.track.is_empty() || column.joining().is_some();
            let next = column.in_hand();
            is_due
                && !column.has_held
                && matches!(
                    next,
                    Some(
                        Action::Join(_)
                            | Action::Detach { .. }
                            | Action::Disband(_)
                            | Action::Raise { .. }
                    )
                )
        };
        // "Raise..., then bank" spares the new unit only if both fall in one month.
        let goes_on = |column: &Column| regroups(column) || column.in_hand() == Some(&Action::Bank);
        for name in self.names(regroups) {
            self.work_through(&name, |drill, column| drill.clauses(column, goes_on));
        }
        self.follow_mergers();
        self.log
    }

    /// An order goes only by the columns that its commander has word of.
    fn known(&self, name: &str, to: &Column) -> Option<&Column> {
        let other = self.army.column(name)?;
        (other.circle(self.fellows.pooling) == to.circle(self.fellows.pooling)).then_some(other)
    }

    /// Why a column is not known. One who pools nothing cannot tell whether it still exists.
    fn absence(&self) -> &'static str {
        match self.fellows.pooling {
            Pooling::Side => "is no more",
            Pooling::Commander => "is not now under your command",
        }
    }

    fn miss_arrivals(&mut self, column: &Column) {
        for name in BTreeSet::from_iter(column.order.arrivals()) {
            if self.known(name, column).is_none() && !column.joined_by.contains(name) {
                self.hitch(
                    column,
                    &format!("waits for {name}, which {}", self.absence()),
                );
            }
        }
    }

    fn names(&self, wanted: impl Fn(&Column) -> bool) -> Vec<String> {
        let columns = self.army.columns().filter(|column| wanted(column));
        columns.map(|column| column.name.clone()).collect()
    }

    /// Takes a column out of the army while it acts, so that it can look at the others.
    fn work_through(
        &mut self,
        name: &str,
        act: impl FnOnce(&mut Self, &mut Column) -> Option<String>,
    ) {
        let Some(mut column) = self.army.remove(name) else {
            return;
        };
        let host = act(self, &mut column);
        match host.and_then(|host| self.army.column_mut(&host)) {
            Some(host) => {
                let text = format!("{name} joined {}.", host.name);
                let commanders = BTreeSet::from([column.commander, host.commander]);
                let joiner = (column.circle(self.fellows.pooling), name.to_owned());
                self.merged.insert(joiner, host.name.clone());
                host.take_in(column);
                for commander in commanders {
                    self.done(commander, text.clone());
                }
            }
            None if column.units.is_empty() => {}
            None => self.army.add(column),
        }
    }

    /// Carries out clauses until one takes the month. Gives the column that it joins, if any.
    fn clauses(&mut self, column: &mut Column, may: impl Fn(&Column) -> bool) -> Option<String> {
        // "Hold and reinforce" is one month's work.
        let spends = |column: &Column| column.in_hand().is_some_and(Action::is_spending);
        while may(column) && (!column.has_held || spends(column)) {
            let mut order = take(&mut column.order);
            let action = order.current(|test| self.holds(test, column)).cloned();
            column.order = order;
            let then = self.carry_out(column, action?);
            if matches!(then, Then::Next | Then::NextMonth) {
                column.order.finish();
                column.route.clear();
            }
            match then {
                Then::Next => {}
                Then::NextMonth => column.has_held = true,
                Then::Stay => break,
                Then::Merge(host) => return Some(host),
            }
        }
        None
    }

    fn carry_out(&mut self, column: &mut Column, action: Action) -> Then {
        match action {
            Action::March(goals) => self.set_out(column, &goals),
            Action::Hold { at: Some(at), .. } | Action::Await { at: Some(at), .. }
                if at != column.at =>
            {
                self.set_out(column, &[at])
            }
            Action::Hold { months: ..=1, .. } => Then::NextMonth,
            Action::Hold { at, months } => {
                let months = months - 1;
                column.amend(Action::Hold { at, months });
                Then::Stay
            }
            Action::Await { until, .. } if self.holds(&until, column) => Then::Next,
            Action::Await { .. } | Action::Raid => Then::Stay,
            Action::Patrol(mut beat) => {
                let next = beat.iter().position(|&goal| goal != column.at);
                beat.rotate_left(next.unwrap_or_default());
                let then = self.set_out(column, beat.get(..1).unwrap_or_default());
                column.amend(Action::Patrol(beat));
                then
            }
            Action::Join(host) => self.join(column, host),
            Action::Detach { units, name, to } => self.detach(column, &units, name, to),
            Action::Disband(units) => self.disband(column, &units),
            Action::Reinforce(units) => self.reinforce(column, &units),
            Action::Raise { arm, nation, name } => self.raise(column.commander, arm, nation, name),
            Action::Bank => self.bank(column.commander),
        }
    }

    fn holds(&self, test: &Condition, column: &Column) -> bool {
        match test {
            Condition::Repulsed => column.is_repulsed,
            Condition::Arrived { column: name, at } => match (self.known(name, column), at) {
                (Some(other), Some(place)) => other.at == *place,
                (Some(other), None) => {
                    !other.has_further_to_go() && (other.has_marched || other.at == column.at)
                }
                (None, _) => column.joined_by.contains(name),
            },
            _ => test.holds_in(self.country, self.month),
        }
    }

    fn set_out(&mut self, column: &mut Column, goals: &[Place]) -> Then {
        if column.route.is_empty() {
            match self.setting.map.route(column.at, goals) {
                Some(route) => column.route = route,
                None => self.hitch(column, "can find no way to its goal"),
            }
        }
        if column.route.is_empty() {
            Then::Next
        } else {
            Then::Stay
        }
    }

    fn done(&mut self, commander: CommanderId, text: String) {
        self.log.entries.push(Entry {
            commander,
            text,
            is_hitch: false,
        });
    }

    fn hitch(&mut self, column: &Column, what: &str) {
        self.warn(column.commander, format!("{} {what}.", column.name));
    }

    fn warn(&mut self, commander: CommanderId, text: String) {
        self.log.entries.push(Entry {
            commander,
            text,
            is_hitch: true,
        });
    }
}

impl Column {
    /// The first clause left, unless it still has a condition to pass.
    fn in_hand(&self) -> Option<&Action> {
        let step = self.order.steps.front()?;
        step.guard.is_none().then_some(&step.action)
    }

    fn circle(&self, pooling: Pooling) -> Circle {
        (pooling == Pooling::Commander).then_some(self.commander)
    }

    /// The column that it makes for this month.
    fn joining(&self) -> Option<&String> {
        match self.in_hand() {
            Some(Action::Join(host)) if !self.has_held => Some(host),
            _ => None,
        }
    }

    fn amend(&mut self, action: Action) {
        if let Some(step) = self.order.steps.front_mut() {
            step.action = action;
        }
    }

    /// So that it does not go back for them if a ruling moves it off its route.
    fn strike_off_waypoints(&mut self) {
        if let Some(Action::March(goals)) = self.in_hand() {
            let mut left = goals.as_slice();
            for place in self.track.iter().chain([&self.at]) {
                if left.len() > 1 && left.first() == Some(place) {
                    left = &left[1..];
                }
            }
            self.amend(Action::March(left.to_vec()));
        }
    }

    fn has_further_to_go(&self) -> bool {
        let mut goals = self.order.steps.iter().flat_map(|step| step.action.goals());
        goals.any(|&goal| goal != self.at)
    }
}

impl Army {
    /// Wipes out last month's tracks, and counts this one as spent standing until a column moves.
    pub fn new_month(&mut self) {
        for column in self.columns_mut() {
            column.track.clear();
            column.has_held = false;
            column.still = column.still.saturating_add(1);
        }
    }
}
