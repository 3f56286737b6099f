//! The peoples of the country, and every table and rate of the rules.

mod written;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::Table;
use crate::input::{At, Problem, did_you_mean, fold};
use crate::prose::count;
pub use written::{House, Nations, WrittenTables, WrittenTribe};

#[derive(Serialize, Deserialize)]
pub struct Tables {
    /// Sorted by key.
    tribes: Vec<Tribe>,
    pub pirates: TribeId,
    nations: [Contingent; 3],
    pub events: Table<Event>,
    pub raised: Table<Levy>,
    pub situation: Table<Situation>,
    pub skirmish: Table<Fortune>,
    pub battle: Table<Fortune>,
    pub rebel_move: Table<Stir>,
    strength: [u32; 4],
    cost: [u32; 4],
    pub opening_index: u32,
    pub rise: u32,
    pub press: u32,
    pub pestilence: u32,
    pub dead: Share,
    pub return_if_held: Share,
    pub return_if_lost: Share,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TribeId(usize);

#[derive(Serialize, Deserialize)]
pub struct Tribe {
    /// Its key first, then its other spellings, all folded.
    spellings: Vec<String>,
    pub name: String,
    /// Its troop class on the table.
    pub class: String,
    pub terrain: Land,
    pub warbands: Table<Warband>,
}

#[derive(Serialize, Deserialize)]
pub struct Contingent {
    pub name: String,
    pub class: String,
    pub dice: u32,
    pub worth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Nation {
    British,
    Indian,
    Jaranian,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Arm {
    #[default]
    Infantry,
    Cavalry,
    Artillery,
    Gatling,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Land {
    #[default]
    Savannah,
    Desert,
    Jungle,
    Mountain,
    Swamp,
}

/// A kind of warband.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Warband {
    pub name: String,
    /// Gives its number of figures.
    #[serde(default)]
    pub arm: Arm,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    None,
    Trekkers,
    Pestilence,
    Fanaticism,
    #[serde(rename = "task force")]
    TaskForce,
    Pirates,
}

/// A unit that a friendly district raises.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Levy {
    pub weapon: String,
    #[serde(default)]
    pub irregular: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct Situation {
    pub battle: Posture,
    pub reconnaissance: Reconnaissance,
}

/// What the British are doing when the battle opens.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Posture {
    Encounter,
    Attack,
    Defend,
    #[serde(rename = "column attacked")]
    ColumnAttacked,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Reconnaissance {
    Good,
    Poor,
}

/// How a fight settled by dice goes for the British.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Fortune {
    pub is_victory: bool,
    pub casualties: Share,
    pub irregulars_run: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stir {
    Stay,
    March,
}

/// A fraction from 0 to 1.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Share(u32, u32);

impl Share {
    pub fn percent(percent: u32) -> Self {
        Self(percent.min(100), 100)
    }

    /// To the nearest man, halves rounding up.
    pub fn of(self, men: u32) -> u32 {
        let (part, whole) = (u64::from(self.0), u64::from(self.1.max(1)));
        ((2 * u64::from(men) * part + whole) / (2 * whole)) as u32
    }
}

impl Nation {
    pub const ALL: [Self; 3] = [Self::British, Self::Indian, Self::Jaranian];

    /// As files and roll names spell it.
    pub fn key(self) -> &'static str {
        ["british", "indian", "jaranian"][self as usize]
    }
}

impl Arm {
    pub const ALL: [Self; 4] = [
        Self::Infantry,
        Self::Cavalry,
        Self::Artillery,
        Self::Gatling,
    ];

    pub fn name(self) -> &'static str {
        ["infantry", "cavalry", "artillery", "gatling"][self as usize]
    }

    pub fn is_guns(self) -> bool {
        matches!(self, Self::Artillery | Self::Gatling)
    }
}

impl Land {
    pub fn name(self) -> &'static str {
        ["savannah", "desert", "jungle", "mountain", "swamp"][self as usize]
    }
}

impl std::fmt::Display for Situation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let battle = match self.battle {
            Posture::Encounter => "Encounter",
            Posture::Attack => "British Attack",
            Posture::Defend => "British Defend",
            Posture::ColumnAttacked => "British Column Attacked",
        };
        let reconnaissance = match self.reconnaissance {
            Reconnaissance::Good => "good",
            Reconnaissance::Poor => "poor",
        };
        write!(f, "{battle}, {reconnaissance} reconnaissance")
    }
}

impl Tables {
    /// "3 Jafrayni warbands"
    pub fn warbands(&self, tribe: TribeId, number: u32) -> String {
        let one = format!("{} warband", self.tribe(tribe).name);
        count(number, &one, &format!("{one}s"))
    }

    pub fn tribe(&self, id: TribeId) -> &Tribe {
        &self.tribes[id.0]
    }

    pub fn nation(&self, nation: Nation) -> &Contingent {
        &self.nations[nation as usize]
    }

    /// The men in a full unit or warband.
    pub fn strength(&self, arm: Arm) -> u32 {
        self.strength[arm as usize]
    }

    /// The points that one man costs; at least 1.
    pub fn cost(&self, arm: Arm) -> u32 {
        self.cost[arm as usize]
    }

    /// Finds a tribe named on a line of a file, in the singular or the plural.
    pub fn require_tribe(&self, name: &At<String>) -> Result<TribeId, Problem> {
        let typed = fold(name);
        let spelt = |word: &str| {
            let mut tribes = self.tribes.iter();
            tribes.position(|tribe| tribe.spellings.iter().any(|own| own == word))
        };
        let found = spelt(&typed).or_else(|| spelt(typed.strip_suffix('s')?));
        found.map(TribeId).ok_or_else(|| {
            let keys = self.tribes.iter().flat_map(|tribe| tribe.spellings.first());
            let likely = did_you_mean(name, keys.map(String::as_str));
            name.problem(format!("there is no tribe called `{name}`"))
                .mend(format!(
                    "{likely} (a tribe of your own goes under `tribes:`)"
                ))
        })
    }
}
