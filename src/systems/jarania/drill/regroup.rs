//! Columns that join, part and disband.

use std::collections::BTreeMap;

use super::{Circle, Drill, Then};
use crate::input::fold;
use crate::prose::list;
use crate::systems::jarania::army::{Column, Unit, unique};
use crate::systems::jarania::map::Place;
use crate::systems::jarania::order::Action;

/// Changes a column's name for that of the one that it has become part of.
fn follow(merged: &BTreeMap<(Circle, String), String>, circle: Circle, name: &mut String) {
    while let Some(host) = merged.get(&(circle, name.clone())) {
        name.clone_from(host);
    }
}

impl Drill<'_> {
    pub(super) fn join(&mut self, column: &Column, mut name: String) -> Then {
        follow(&self.merged, column.circle(self.fellows.pooling), &mut name);
        match self.known(&name, column) {
            Some(host) if host.at == column.at => Then::Merge(name),
            Some(_) => Then::Stay,
            None if name == column.name || column.joined_by.contains(&name) => Then::Next,
            None => {
                self.hitch(
                    column,
                    &format!("cannot join {name}, which {}", self.absence()),
                );
                Then::Next
            }
        }
    }

    /// Sends each column that is to join another towards where that one will end the month.
    pub(super) fn pursue(&mut self) {
        let map = &self.setting.map;
        let meet = |column: &Column| {
            let host = self.known(column.joining()?, column)?;
            // Two that each made for the other would change places for ever.
            let waits = host.joining() == Some(&column.name) && host.name < column.name;
            let legs = map.month_of(host.at, &host.route).last();
            let goal = legs
                .filter(|_| host.joining().is_none())
                .unwrap_or(&host.at);
            let route = map.route(column.at, &[*goal]).filter(|_| !waits);
            Some((column.name.clone(), route.unwrap_or_default()))
        };
        let routes: Vec<_> = self.army.columns().filter_map(meet).collect();
        for (name, route) in routes {
            if let Some(column) = self.army.column_mut(&name) {
                column.route = route;
            }
        }
    }

    pub(super) fn detach(
        &mut self,
        column: &mut Column,
        names: &[String],
        name: Option<String>,
        to: Option<Place>,
    ) -> Then {
        let is_named = |unit: &Unit| unit.is_among(names);
        if let Some(missing) = names.iter().find(|name| column.unit(name).is_none()) {
            self.hitch(
                column,
                &format!("cannot detach {missing}, which is not with it"),
            );
        } else if column.units.iter().all(is_named) {
            self.hitch(column, "cannot detach all of its units");
        } else {
            let wanted = name.or_else(|| names.first().cloned()).unwrap_or_default();
            let wanted = self.fellows.own_name(column.commander, wanted);
            let own = fold(&column.name);
            let is_taken = |name: &str| self.army.is_taken(name) || fold(name) == own;
            let units = column.units.extract_if(.., |unit| is_named(unit)).collect();
            let mut party = Column {
                still: column.still,
                order: to.map(|to| Action::March(vec![to])).into_iter().collect(),
                ..Column::new(
                    unique(&wanted, is_taken),
                    column.commander,
                    column.at,
                    units,
                )
            };
            if to.is_some() && column.track.is_empty() {
                self.set_out(&mut party, to.as_slice());
            }
            let text = format!(
                "{} detached {} as {}.",
                column.name,
                list(names),
                party.name
            );
            self.done(column.commander, text);
            self.merged
                .remove(&(party.circle(self.fellows.pooling), party.name.clone()));
            self.army.add(party);
        }
        Then::Next
    }

    /// Whoever was to join a column that has become part of another makes for that one instead.
    pub(super) fn follow_mergers(&mut self) {
        for column in self.army.columns_mut() {
            let circle = column.circle(self.fellows.pooling);
            let rules = column
                .order
                .rules
                .iter_mut()
                .flat_map(|rule| &mut rule.steps);
            for step in column.order.steps.iter_mut().chain(rules) {
                if let Action::Join(name) = &mut step.action {
                    follow(&self.merged, circle, name);
                }
            }
        }
    }

    pub(super) fn disband(&mut self, column: &mut Column, names: &[String]) -> Then {
        for missing in names.iter().filter(|name| column.unit(name).is_none()) {
            self.hitch(
                column,
                &format!("cannot disband {missing}, which is not with it"),
            );
        }
        let gone = Vec::from_iter(column.units.extract_if(.., |unit| unit.is_among(names)));
        self.log.disbanded += gone.iter().map(|unit| unit.men).sum::<u32>();
        if column.units.is_empty() {
            self.done(column.commander, format!("{} disbanded.", column.name));
            return Then::Stay;
        }
        if !gone.is_empty() {
            let units = list(gone.iter().map(|unit| &unit.name));
            self.done(
                column.commander,
                format!("{} disbanded {units}.", column.name),
            );
        }
        Then::Next
    }
}
