//! The words of Jarania's orders.

mod check;
mod phrases;

use super::Setting;
use super::army::{Army, Column, DEPOT};
use super::notice::Gathering;
use super::order::{Action, Condition};
use super::tables::Nation;
use crate::engine::CommanderId;
use crate::orders::{Language, Name, Names};
pub use check::{check_districts_named, check_troops, check_way};
use phrases::{ARMS, Book, COLUMN, DEPOT_ORDERS, REBEL};

/// The names that one commander can use.
pub struct Vocabulary<'a> {
    districts: &'a Names,
    forces: Names,
    columns: Names,
    units: Names,
    nations: Names,
    is_native: bool,
}

impl<'a> Vocabulary<'a> {
    pub fn british(setting: &'a Setting, army: &Army, commander: CommanderId) -> Self {
        let name = |column: &Column| column.name.clone();
        let mut forces: Names = army
            .under(commander)
            .map(name)
            .chain([DEPOT.into()])
            .collect();
        for alias in ["Reinforcements", "Points", "Headquarters", "HQ"] {
            forces.alias(alias, DEPOT);
        }
        let units = army.under(commander).flat_map(|column| &column.units);
        let mut nations = Names::from_iter(Nation::ALL.map(|n| &setting.tables.nation(n).name));
        for nation in Nation::ALL {
            let own = &setting.tables.nation(nation).name;
            nations.alias(nation.key(), own);
            nations.alias(&format!("{own}s"), own);
        }
        for alias in [setting.ruler.clone(), format!("{}'s", setting.ruler)] {
            nations.alias(&alias, &setting.tables.nation(Nation::Jaranian).name);
        }
        Self {
            districts: setting.map.names(),
            forces,
            columns: army.columns().map(name).collect(),
            units: units.map(|unit| &unit.name).collect(),
            nations,
            is_native: false,
        }
    }

    pub fn native(setting: &'a Setting, gatherings: &[Gathering]) -> Self {
        Self {
            districts: setting.map.names(),
            forces: gatherings.iter().map(|own| &own.name).collect(),
            columns: Names::new(),
            units: Names::new(),
            nations: Names::new(),
            is_native: true,
        }
    }
}

impl Language for Vocabulary<'_> {
    type Action = Action;
    type Condition = Condition;

    fn forces(&self) -> &Names {
        &self.forces
    }

    fn phrasebook(&self, force: Name) -> &Book {
        match force.text {
            _ if self.is_native => &REBEL,
            DEPOT => &DEPOT_ORDERS,
            _ => &COLUMN,
        }
    }

    fn names(&self, kind: &str) -> Option<&Names> {
        Some(match kind {
            "district" => self.districts,
            "column" => &self.columns,
            "unit" => &self.units,
            "nation" => &self.nations,
            _ => &ARMS,
        })
    }

    fn in_all(&self, force: Name) -> bool {
        force.text != DEPOT
    }
}
