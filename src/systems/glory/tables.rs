//! The charts, as the umpire reads them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::calendar::{Calendar, Season, Weather};
use super::men::{Corps, Rank, Status};
use super::mission::{Cargo, Mission};
use super::score::{Deed, Worth};
use crate::engine::Table;

#[derive(Serialize, Deserialize)]
pub struct Tables {
    pub calendar: Calendar,
    /// For the scenario's own climate.
    pub weather: Seasonal<Weather>,
    pub garrison_activity: Table<Event>,
    pub significant_events: Table<Event>,
    pub explosion: Table<bool>,
    pub explosion_injury: Table<Status>,
    pub hostile_activity: Seasonal<Activity>,
    pub hostile_strength: BTreeMap<Activity, Muster>,
    pub presence: Table<u8>,
    pub missions: Table<Mission>,
    pub cargo: Table<Cargo>,
    pub serious_injury: Table<Prognosis>,
    pub termination: Table<Termination>,
    pub points: BTreeMap<Deed, Worth>,
    pub numbers: Numbers,
    pub settlement: Table<Decision>,
    pub wounds: Table<Status>,
}

/// A table for each season, in the order of [`Season::ALL`].
#[derive(Serialize, Deserialize)]
pub struct Seasonal<T>(pub [Table<T>; 4]);

impl<T> Seasonal<T> {
    pub fn of(&self, season: Season) -> &Table<T> {
        &self.0[season as usize]
    }
}

/// Something that befalls the garrison for a month.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Event {
    /// How the garrison's dispatch announces it.
    pub news: String,
    /// Roll on the significant events as well.
    pub significant_event: bool,
    /// Men added to the fort detail.
    pub extra_detail: u8,
    pub detail_doubled: bool,
    /// Privates who fall ill.
    pub ill: u8,
    pub lightly_injured: u8,
    pub seriously_injured: u8,
    /// Green privates, who cost points.
    pub replacements: u8,
    /// A replacement comes for every man killed or disabled.
    pub losses_replaced: bool,
    /// Veterans, who cost no points.
    pub reinforcements: BTreeMap<Place, u8>,
    pub deserter: bool,
    pub explosion: bool,
    pub animals_lost: bool,
    /// Every seriously hurt man dies.
    pub hospital_fire: bool,
}

/// A place on the garrison's establishment, in the order of its roster.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    #[serde(alias = "captains")]
    Captain,
    #[serde(alias = "lieutenants")]
    Lieutenant,
    #[serde(alias = "senior_ncos")]
    SeniorNco,
    #[serde(alias = "sergeants")]
    Sergeant,
    #[serde(alias = "corporals")]
    Corporal,
    #[serde(alias = "privates")]
    Private,
    QuartermasterNco,
    #[serde(alias = "storemen")]
    Storeman,
    MedicalCaptain,
    #[serde(alias = "orderlies")]
    Orderly,
    GunnerySergeant,
    #[serde(alias = "gunners")]
    Gunner,
    #[serde(alias = "guides")]
    Guide,
}

impl Place {
    pub fn rank_and_corps(self) -> (Rank, Corps) {
        match self {
            Self::Captain => (Rank::Captain, Corps::Company),
            Self::Lieutenant => (Rank::Lieutenant, Corps::Company),
            Self::SeniorNco => (Rank::SeniorNco, Corps::Company),
            Self::Sergeant => (Rank::Sergeant, Corps::Company),
            Self::Corporal => (Rank::Corporal, Corps::Company),
            Self::Private => (Rank::Private, Corps::Company),
            Self::QuartermasterNco => (Rank::Sergeant, Corps::Quartermaster),
            Self::Storeman => (Rank::Private, Corps::Quartermaster),
            Self::MedicalCaptain => (Rank::Captain, Corps::Medical),
            Self::Orderly => (Rank::Private, Corps::Medical),
            Self::GunnerySergeant => (Rank::Sergeant, Corps::Artillery),
            Self::Gunner => (Rank::Private, Corps::Artillery),
            Self::Guide => (Rank::Private, Corps::Guides),
        }
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum Activity {
    #[default]
    A,
    B,
    C,
    D,
    E,
}

impl Activity {
    pub fn words(self) -> &'static str {
        [
            "heavy (A)",
            "moderate (B)",
            "moderate (C)",
            "low (D)",
            "low (E)",
        ][self as usize]
    }
}

/// How many men a level of activity raises.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Muster {
    pub men: u16,
    /// Last month's survivors are added this many times.
    pub times: u8,
    /// The strength instead, when there is no last month.
    pub first_month: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prognosis {
    Disabled,
    Months(u8),
    Dies,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Termination {
    pub news: String,
    /// One more battle is fought, at equal numbers.
    #[serde(default)]
    pub last_battle: bool,
}

/// The figures that are in no chart.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Numbers {
    pub detail: u8,
    pub smallest_patrol: u8,
    pub largest_patrol: u8,
    pub reduced_below: u16,
    pub confined_below: u16,
    pub siege_weeks: u8,
    pub escort_wagons: u8,
    pub rescue_wagons: u8,
    pub soldier: u8,
    pub gun: u8,
    pub walls: u8,
}

/// How a battle settled by dice turns out.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct Decision {
    pub holds: Holder,
    #[serde(default)]
    pub rout: bool,
    /// The percentage of each side that is hit.
    pub hits: [u8; 2],
    /// The percentage of any wagons that the natives take.
    #[serde(default)]
    pub captured: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Holder {
    First,
    Second,
    Neither,
}
