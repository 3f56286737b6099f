//! Columns, rebels and points, as a scenario or a ruling writes them.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::board::find_named;
use crate::engine::{CommanderId, MAX_FORCES, Roster, too_many_forces, written_order};
use crate::input::{At, Either, Named, Problem, Problems, fold};
use crate::orders::check_name;
use crate::systems::jarania::Setting;
use crate::systems::jarania::army::{Army, Column, Unit};
use crate::systems::jarania::language::{Vocabulary, check_troops, check_way};
use crate::systems::jarania::map::Place;
use crate::systems::jarania::tables::{Arm, Nation, Tables, Warband};

const MOST_UNITS: usize = 1_000;
pub const MOST_POINTS: u32 = 1_000_000;

#[derive(Deserialize, JsonSchema)]
pub struct WrittenColumn {
    at: At<String>,
    /// `british` unless given.
    pub(super) commander: Option<At<String>>,
    units: Vec<WrittenUnit>,
    /// What it does until its commander says otherwise.
    orders: Option<At<String>>,
}

#[derive(Deserialize, JsonSchema)]
struct WrittenUnit {
    name: At<String>,
    nation: Nation,
    arm: Arm,
    /// Full strength unless given.
    men: Option<At<u32>>,
    /// Its full strength, if that is not the usual one for its arm.
    full: Option<At<u32>>,
    /// For the battle sheet.
    weapon: Option<String>,
    /// The tribe that it comes from, if it is irregular.
    irregular: Option<At<String>>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Pools<T> {
    british: Option<T>,
    indian: Option<T>,
    jaranian: Option<T>,
}

/// A number of warbands to roll for, or a list of their kinds.
#[derive(Deserialize, JsonSchema)]
pub struct WrittenRising(Either<At<u32>, Vec<At<String>>>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Rising {
    pub at: Place,
    pub chosen: Vec<Warband>,
    pub to_roll: u32,
}

impl<T> Default for Pools<T> {
    fn default() -> Self {
        Self {
            british: None,
            indian: None,
            jaranian: None,
        }
    }
}

impl<T> Pools<T> {
    pub fn given(self) -> impl Iterator<Item = (Nation, T)> {
        let pools = Nation::ALL
            .into_iter()
            .zip([self.british, self.indian, self.jaranian]);
        pools.filter_map(|(nation, given)| Some((nation, given?)))
    }
}

impl WrittenRising {
    pub fn read(self, district: &At<String>, setting: &Setting) -> Result<Rising, Problems> {
        let mut problems = Problems::default();
        let at = setting.map.require(district)?;
        let tribe = setting.tables.tribe(setting.map[at].tribe);
        let (to_roll, named) = match self.0 {
            Either::Short(number) => (number.clamped(1..=1_000, &mut problems), Vec::new()),
            Either::Long(kinds) => {
                let value = u32::try_from(kinds.len()).unwrap_or(u32::MAX);
                let line = district.line;
                At { line, value }.clamped(1..=1_000, &mut problems);
                (0, kinds)
            }
        };
        let kinds = Vec::from_iter(tribe.warbands.results());
        let chosen = named.iter().filter_map(|name| {
            let names = kinds.iter().map(|kind| kind.name.as_str());
            let within = format!("the table of {} warbands", tribe.name);
            Some(kinds[problems.note(find_named(name, names, &within))?].clone())
        });
        let chosen = chosen.collect();
        problems.or(Rising {
            at,
            chosen,
            to_roll,
        })
    }
}

/// Adds columns to the army, and gives their names.
pub fn enlist(
    written: Named<WrittenColumn>,
    army: &mut Army,
    setting: &Setting,
    roster: &Roster,
    problems: &mut Problems,
) -> Vec<String> {
    if let Some((name, _)) = written.get(MAX_FORCES.saturating_sub(army.columns().count())) {
        problems.push(too_many_forces(name.line));
        return Vec::new();
    }
    let mut enlisted = Vec::new();
    for (name, mut column) in written {
        let orders = column.orders.take();
        if army.is_taken(&name) {
            let cause = name.problem(format!("the name `{name}` is already in use"));
            problems.push(cause.mend("give this column another"));
        } else if let Some(column) = problems.note(column.read(&name, setting, roster)) {
            enlisted.push((column.name.clone(), orders));
            army.add(column);
        }
    }
    enlisted.sort_by(|a, b| a.0.cmp(&b.0));
    let mut vocabularies = BTreeMap::new();
    for (name, text) in &enlisted {
        let order = text
            .as_ref()
            .zip(army.column(name))
            .and_then(|(text, column)| {
                let words = vocabularies
                    .entry(column.commander)
                    .or_insert_with(|| Vocabulary::british(setting, army, column.commander));
                problems.note(written_order(name, text, words, |order| {
                    check_way(setting, column.at, order)?;
                    check_troops(army, column, order)
                }))
            });
        if let Some((order, column)) = order.zip(army.column_mut(name)) {
            column.give(order);
        }
    }
    enlisted.iter().map(|(name, _)| name.clone()).collect()
}

impl Setting {
    /// Finds a commander on the British side who is named on a line of a file.
    pub fn require_officer(
        &self,
        name: &At<String>,
        roster: &Roster,
    ) -> Result<CommanderId, Problem> {
        let commander = roster.require(name)?;
        if Some(commander) == self.native {
            let cause = name.problem(format!(
                "`{name}` leads the rebels, and cannot have a column"
            ));
            return Err(cause.mend("name a commander on the British side"));
        }
        Ok(commander)
    }
}

impl WrittenColumn {
    fn read(
        self,
        name: &At<String>,
        setting: &Setting,
        roster: &Roster,
    ) -> Result<Column, Problems> {
        let mut problems = Problems::default();
        problems.note(check_name(name));
        let at = problems.note(setting.map.require(&self.at));
        let commander = match &self.commander {
            Some(named) => problems.note(setting.require_officer(named, roster)),
            None => roster.find(crate::systems::jarania::BRITISH),
        };
        let commander = commander.filter(|&id| Some(id) != setting.native);
        let mut column = Column::new(
            name.trim().to_owned(),
            commander.unwrap_or(setting.chief),
            at.unwrap_or_default(),
            Vec::new(),
        );
        if !(1..=MOST_UNITS).contains(&self.units.len()) {
            let cause = name.problem(format!("{name} has {} units", self.units.len()));
            return Err(cause.mend("give it from 1 to 1,000").into());
        }
        let mut names = BTreeSet::new();
        for unit in self.units {
            if !names.insert(fold(&unit.name)) {
                let cause = format!("{name} has two units called `{}`", unit.name);
                problems.push(unit.name.problem(cause).mend("rename one of them"));
            }
            column.units.push(unit.read(&setting.tables, &mut problems));
        }
        problems.or(column)
    }
}

impl WrittenUnit {
    fn read(self, tables: &Tables, problems: &mut Problems) -> Unit {
        let name = self.name.trim().to_owned();
        problems.note(check_name(&self.name));
        let full = self.full.map(|full| full.clamped(1..=1_000, problems));
        let men = (self.men).map(|men| men.clamped(1..=full.unwrap_or(1_000), problems));
        let men = men.or(full).unwrap_or(tables.strength(self.arm));
        let unit = Unit::new(name, self.nation, self.arm, men, tables);
        let tribe = self.irregular.as_ref();
        Unit {
            full: full.unwrap_or(unit.full),
            weapon: self.weapon,
            irregular: tribe.and_then(|tribe| problems.note(tables.require_tribe(tribe))),
            ..unit
        }
    }
}
