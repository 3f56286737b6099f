//! Units, columns and the pools of points that feed them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::map::Place;
use super::order::{Condition, Plan};
use super::tables::{Arm, Nation, Tables, TribeId};
use crate::board::Muster;
use crate::engine::{CommanderId, is_default};
use crate::input::fold;
use crate::orders::Test;

/// The heading for orders that spend points without troubling a column.
pub const DEPOT: &str = "Depot";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Army {
    /// By folded name.
    columns: BTreeMap<String, Column>,
    /// By nation.
    pub points: [u32; 3],
    /// Oldest first, which is the order in which they are paid for.
    pub forming: Vec<Forming>,
    /// Folded names that stay taken, lest reusing one tell its old commander that the column is no more.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    handed_over: BTreeSet<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Unit {
    pub name: String,
    pub nation: Nation,
    pub arm: Arm,
    pub men: u32,
    pub full: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<String>,
    /// The tribe that gave it, if it is irregular.
    #[serde(default, skip_serializing_if = "is_default")]
    pub irregular: Option<TribeId>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Column {
    pub name: String,
    pub commander: CommanderId,
    pub at: Place,
    pub units: Vec<Unit>,
    #[serde(skip_serializing_if = "Plan::is_empty")]
    pub order: Plan,
    /// What is left of the march in hand. It is settled once, so it stays as it was read back.
    #[serde(skip_serializing_if = "is_default")]
    pub route: Vec<Place>,
    /// The districts that it has left this month.
    #[serde(skip_serializing_if = "is_default")]
    pub track: Vec<Place>,
    /// How many months it has stood where it is.
    #[serde(skip_serializing_if = "is_default")]
    pub still: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub is_repulsed: bool,
    /// It has spent this month on a hold that is now over, so what follows waits for the next.
    #[serde(skip_serializing_if = "is_default")]
    pub has_held: bool,
    /// It has finished a march under its present order.
    #[serde(skip_serializing_if = "is_default")]
    pub has_marched: bool,
    /// The columns that its order waits for, and that have since become part of it.
    #[serde(skip_serializing_if = "is_default")]
    pub joined_by: BTreeSet<String>,
}

/// A new unit at the capital, not yet fit to serve.
#[derive(Clone, Serialize, Deserialize)]
pub struct Forming {
    pub unit: Unit,
    pub commander: CommanderId,
    /// The month in which it was last asked for.
    pub asked: u32,
    pub is_paused: bool,
}

impl Unit {
    pub fn new(name: String, nation: Nation, arm: Arm, men: u32, tables: &Tables) -> Self {
        Self {
            name,
            nation,
            arm,
            men,
            full: tables.strength(arm).max(men),
            weapon: None,
            irregular: None,
        }
    }

    pub fn wanting(&self) -> u32 {
        self.full.saturating_sub(self.men)
    }

    /// Whether an order to reinforce these units, or all if none is named, has work to do here.
    pub fn wants_men(&self, names: &[String]) -> bool {
        self.wanting() > 0 && self.is_among(names)
    }

    /// An order that names no unit is for them all.
    pub fn is_among(&self, names: &[String]) -> bool {
        names.is_empty() || names.iter().any(|name| self.is_called(name))
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || fold(&self.name) == fold(name)
    }

    /// "British infantry", "Guruub irregular infantry"
    pub fn troops(&self, tables: &Tables) -> String {
        match self.irregular {
            Some(tribe) => format!("{} irregular {}", tables.tribe(tribe).name, self.arm.name()),
            None => format!("{} {}", tables.nation(self.nation).name, self.arm.name()),
        }
    }

    /// "Guruub irregular infantry with spears"
    pub fn kind(&self, tables: &Tables) -> String {
        match &self.weapon {
            Some(weapon) => format!("{} with {weapon}", self.troops(tables)),
            None => self.troops(tables),
        }
    }

    /// How many warbands it matches, in hundredths.
    pub fn worth(&self, tables: &Tables) -> u64 {
        let when_full = 100 * u64::from(tables.nation(self.nation).worth);
        when_full * u64::from(self.men) / u64::from(tables.strength(self.arm))
    }
}

impl Column {
    pub fn new(name: String, commander: CommanderId, at: Place, units: Vec<Unit>) -> Self {
        Self {
            name,
            commander,
            at,
            units,
            ..Self::default()
        }
    }

    pub fn men(&self) -> u32 {
        self.units.iter().map(|unit| unit.men).sum()
    }

    /// How many warbands it matches, in hundredths.
    pub fn worth(&self, tables: &Tables) -> u64 {
        self.units.iter().map(|unit| unit.worth(tables)).sum()
    }

    pub fn unit(&self, name: &str) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.is_called(name))
    }

    /// Its units and their strengths, for losses to be written against.
    pub fn muster(&self) -> Muster {
        let units = self.units.iter().map(|unit| (unit.name.clone(), unit.men));
        Muster {
            force: self.name.clone(),
            units: units.collect(),
        }
    }

    /// Replaces its order, and forgets all that belonged to the old one.
    pub fn give(&mut self, order: Plan) {
        self.order = order;
        self.order.name_districts();
        self.route.clear();
        self.joined_by.clear();
        (self.is_repulsed, self.has_marched) = (false, false);
    }

    /// Moves it to the next district of its route.
    pub fn advance(&mut self) {
        if !self.route.is_empty() {
            let next = self.route.remove(0);
            self.enter(next);
        }
    }

    fn enter(&mut self, place: Place) {
        self.track.push(self.at);
        (self.at, self.still) = (place, 0);
    }

    /// A repulse ends the order, but for what it said to do in that very case.
    pub fn fall_back(&mut self, to: Place) {
        self.enter(to);
        self.route.clear();
        self.is_repulsed = true;
        let foresees = |test: &Test<Condition>| test.conditions().contains(&&Condition::Repulsed);
        let order = &mut self.order;
        (order.steps).retain(|step| step.guard.as_ref().is_some_and(foresees));
        order.rules.retain(|rule| foresees(&rule.test));
    }

    pub fn take_in(&mut self, other: Self) {
        let is_awaited = self.order.awaits(&other.name);
        if is_awaited {
            self.joined_by.insert(other.name);
        }
        for mut unit in other.units {
            unit.name = unique(&unit.name, |name| self.unit(name).is_some());
            self.units.push(unit);
        }
    }
}

impl Army {
    pub fn columns(&self) -> impl Iterator<Item = &Column> + Clone {
        self.columns.values()
    }

    pub fn columns_mut(&mut self) -> impl Iterator<Item = &mut Column> {
        self.columns.values_mut()
    }

    pub fn under(&self, commander: CommanderId) -> impl Iterator<Item = &Column> + Clone {
        (self.columns()).filter(move |column| column.commander == commander)
    }

    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns.get(&fold(name))
    }

    pub fn column_mut(&mut self, name: &str) -> Option<&mut Column> {
        self.columns.get_mut(&fold(name))
    }

    pub fn add(&mut self, column: Column) {
        self.columns.insert(fold(&column.name), column);
    }

    pub fn hand_over(&mut self, name: &str, to: CommanderId) {
        if let Some(column) = self.columns.get_mut(&fold(name)) {
            column.commander = to;
            self.handed_over.insert(fold(name));
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<Column> {
        self.columns.remove(&fold(name))
    }

    /// Strikes off a column's empty units, and the column too if that is all of them.
    pub fn strike_off_empty(&mut self, name: &str) {
        if let Some(mut column) = self.remove(name) {
            column.units.retain(|unit| unit.men > 0);
            if !column.units.is_empty() {
                self.add(column);
            }
        }
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.column(name).is_some()
            || self.handed_over.contains(&fold(name))
            || fold(name) == fold(DEPOT)
            || crate::orders::is_reserved(name)
            || self.forming.iter().any(|new| new.unit.is_called(name))
    }

    pub fn occupied(&self) -> BTreeSet<Place> {
        self.columns().map(|column| column.at).collect()
    }

    /// Those in the field and those still forming.
    pub fn men(&self) -> u64 {
        let units = self.columns().flat_map(|column| &column.units);
        let forming = self.forming.iter().map(|new| &new.unit);
        units.chain(forming).map(|unit| u64::from(unit.men)).sum()
    }
}

/// The name as it is, or with the first number that sets it apart.
pub fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2_u64..).map(|number| format!("{name} {number}"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
