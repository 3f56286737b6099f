//! A detachment, as far as it knows itself.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::log::{Log, Look};
use super::march::Pace;
use super::orders::Standing;
use super::tables::Tables;
use crate::board::Cell;
use crate::engine::{CommanderId, is_default};
use crate::prose::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Arm {
    Infantry,
    Cavalry,
    /// They ride on the march and fight on foot.
    Dragoons,
    Artillery,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub name: String,
    pub arm: Arm,
    pub men: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Detachment {
    pub name: String,
    #[serde(rename = "of")]
    pub commander: CommanderId,
    pub units: Vec<Unit>,
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<Cell>,
    /// The entry by which it took wagons off the map, and will come back.
    #[serde(skip_serializing_if = "is_default")]
    pub left_by: Option<Cell>,
    /// It has still to spend a move handing over those wagons.
    #[serde(skip_serializing_if = "is_default")]
    pub is_handing_over: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub wagons: u32,
    /// The first day on which it can be given orders, if that is still to come.
    #[serde(skip_serializing_if = "is_default")]
    pub arrives: u32,
    #[serde(skip_serializing_if = "Standing::is_blank")]
    pub standing: Standing,
    #[serde(skip_serializing_if = "is_default")]
    pub log: Log,
}

impl Arm {
    pub const ALL: [Self; 4] = [
        Self::Infantry,
        Self::Cavalry,
        Self::Dragoons,
        Self::Artillery,
    ];

    /// Dragoons are mounted when they are seen on the march.
    pub fn passes_for(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Dragoons, Self::Cavalry)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Infantry => "infantry",
            Self::Cavalry => "cavalry",
            Self::Dragoons => "dragoons",
            Self::Artillery => "artillery",
        }
    }
}

impl Detachment {
    pub fn men(&self) -> u32 {
        self.units
            .iter()
            .fold(0, |men, unit| men.saturating_add(unit.men))
    }

    pub fn pace(&self, tables: &Tables) -> Pace {
        pace_of(self.units.iter().map(|unit| unit.arm), self.wagons, tables)
    }

    /// What an enemy can tell of it.
    pub fn look(&self) -> Look {
        Look::new(
            self.units.iter().map(|unit| unit.arm),
            self.men(),
            self.wagons,
        )
    }

    /// "Battery (artillery, 4 men), 45e Ligne (infantry, 10 men)"
    pub fn roll_call(&self) -> String {
        let line = |unit: &Unit| {
            format!(
                "{} ({}, {})",
                unit.name,
                unit.arm.name(),
                count(unit.men, "man", "men")
            )
        };
        self.units.iter().map(line).join(", ")
    }
}

/// A force goes at the rate of its slowest part.
pub fn pace_of(arms: impl Iterator<Item = Arm>, wagons: u32, tables: &Tables) -> Pace {
    let parts = arms.map(|arm| tables.pace(arm));
    let parts = parts.chain((wagons > 0).then_some(tables.wagons));
    parts.reduce(Pace::slower).unwrap_or(tables.wagons)
}
