//! Spending points: refilling units, forming new ones, and banking.

use std::mem::take;

use super::{Drill, Then};
use crate::engine::CommanderId;
use crate::prose::{count, list};
use crate::systems::jarania::army::{Column, Forming, Unit, unique};
use crate::systems::jarania::order::{Action, Plan};
use crate::systems::jarania::tables::{Arm, Nation};

impl Drill<'_> {
    /// The depot's order is carried out at once, and does not stand.
    pub(super) fn depot(&mut self, commander: CommanderId, mut order: Plan) {
        let (country, month) = (self.country, self.month);
        let plain = list(
            order
                .steps
                .iter()
                .map(|step| step.action.describe(self.setting)),
        );
        let fired = order.fire(|test| test.holds_in(country, month));
        if let Some(rule) = fired.filter(|_| !plain.is_empty()) {
            let rule = rule.in_words(self.setting);
            let text = format!("The depot does not {plain}, since this takes its place: {rule}.");
            self.warn(commander, text);
        }
        for rule in &order.rules {
            let rule = rule.in_words(self.setting);
            let text =
                format!("The depot does not act on this in month {month}, and forgets it: {rule}.");
            self.warn(commander, text);
        }
        while let Some(action) = order.current(|test| test.holds_in(country, month)).cloned() {
            match action {
                Action::Reinforce(units) => self.reinforce_all(commander, &units),
                Action::Raise { arm, nation, name } => _ = self.raise(commander, arm, nation, name),
                _ => _ = self.bank(commander),
            }
            order.finish();
        }
    }

    fn reinforce_all(&mut self, commander: CommanderId, units: &[String]) {
        let is_short = |column: &Column| {
            column.commander == commander && column.units.iter().any(|unit| unit.wants_men(units))
        };
        for name in self.names(is_short) {
            self.work_through(&name, |drill, column| {
                drill.reinforce(column, units);
                None
            });
        }
    }

    /// As a column's last clause it stands until the units are full. Otherwise it holds nothing up.
    pub(super) fn reinforce(&mut self, column: &mut Column, names: &[String]) -> Then {
        let map = &self.setting.map;
        let place = map.name(column.at);
        if !self.supplied.contains(&column.at) {
            let why = if self.country.holds_town(map, column.at) {
                format!("has no open road to {}", map.name(map.capital))
            } else {
                "is not a town in our hands".to_owned()
            };
            self.hitch(
                column,
                &format!("cannot be refilled in {place}, which {why}"),
            );
            if !map[column.at].is_town {
                return Then::Next;
            }
        } else {
            let mut drafts = Vec::new();
            for unit in column.units.iter_mut().filter(|unit| unit.wants_men(names)) {
                let men = self.draft(unit);
                if men > 0 {
                    drafts.push(format!("{} for {}", count(men, "man", "men"), unit.name));
                }
            }
            if !drafts.is_empty() {
                let text = format!("{} drew {}.", column.name, list(drafts));
                self.done(column.commander, text);
            }
            let short = column.units.iter().filter(|unit| unit.wants_men(names));
            let short =
                list(short.map(|unit| {
                    format!("{} for {}", count(unit.wanting(), "man", "men"), unit.name)
                }));
            if !short.is_empty() {
                self.log.short_of_points.insert(column.commander);
                self.hitch(
                    column,
                    &format!("still wants {short}, which the points in hand do not cover"),
                );
            }
        }
        if column.order.steps.len() == 1 && column.units.iter().any(|unit| unit.wants_men(names)) {
            Then::Stay
        } else {
            Then::Next
        }
    }

    /// Buys a unit as many men as it wants and its nation's pool can pay for.
    fn draft(&mut self, unit: &mut Unit) -> u32 {
        let cost = self.setting.tables.cost(unit.arm);
        let pool = &mut self.army.points[unit.nation as usize];
        let men = unit.wanting().min(*pool / cost);
        *pool -= men * cost;
        unit.men += men;
        self.log.drafted += men;
        self.log.spent[unit.nation as usize] += men * cost;
        men
    }

    /// Starts a unit, or takes up again one of that name that was put off.
    pub(super) fn raise(
        &mut self,
        commander: CommanderId,
        arm: Arm,
        nation: Nation,
        name: Option<String>,
    ) -> Then {
        let tables = &self.setting.tables;
        let is_named = name.is_some();
        let name = name.unwrap_or_else(|| {
            let arm = crate::prose::capitalised(arm.name());
            format!("New {} {arm}", tables.nation(nation).name)
        });
        let name = self.fellows.own_name(commander, name);
        let begun = self.army.forming.iter_mut().find(|new| {
            let unit = &new.unit;
            // Asking twice in a month for a unit with no name is asking for two.
            let is_meant = if is_named {
                unit.is_called(&name)
            } else {
                new.asked < self.month && unit.name.starts_with(&name)
            };
            new.commander == commander && (unit.arm, unit.nation) == (arm, nation) && is_meant
        });
        if let Some(begun) = begun {
            (begun.asked, begun.is_paused) = (self.month, false);
        } else {
            let name = unique(&name, |name| self.army.is_taken(name));
            self.army.forming.push(Forming {
                unit: Unit::new(name, nation, arm, 0, tables),
                commander,
                asked: self.month,
                is_paused: false,
            });
        }
        Then::Next
    }

    /// A unit asked for this month is spared, since "raise..., bank points" means "bank the rest".
    pub(super) fn bank(&mut self, commander: CommanderId) -> Then {
        for new in &mut self.army.forming {
            new.is_paused |= new.commander == commander && new.asked < self.month;
        }
        Then::Next
    }

    /// New units have what the refills left over, and take the field once they are full.
    pub(super) fn pay_for_new_units(&mut self) {
        let map = &self.setting.map;
        let capital = map.name(map.capital);
        for mut new in take(&mut self.army.forming) {
            if !self.supplied.contains(&map.capital) {
                let text = format!("{} cannot form until {capital} is retaken.", new.unit.name);
                self.warn(new.commander, text);
            } else if !new.is_paused {
                self.draft(&mut new.unit);
            }
            if new.unit.wanting() > 0 {
                self.army.forming.push(new);
                continue;
            }
            let name = unique(&new.unit.name, |name| self.army.is_taken(name));
            let text = format!("{name} came to full strength in {capital}, and can take orders.");
            self.done(new.commander, text);
            (self.army).add(Column::new(
                name,
                new.commander,
                map.capital,
                vec![new.unit],
            ));
        }
    }
}
