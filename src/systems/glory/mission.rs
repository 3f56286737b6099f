//! What a week asks of the garrison.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::calendar::Sky;
use super::men::{Corps, Man, ManId};
use super::setting::{SectorId, Setting};
use super::tables::Numbers;
use crate::prose::{capitalised, count};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mission {
    Assault,
    Raid,
    Pursuit,
    Trap,
    Escort,
    Ambush,
    Rescue,
    #[serde(rename = "special escort")]
    SpecialEscort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Cargo {
    Settlers,
    Supplies,
    Decoy,
    Rifles,
    Explosives,
}

/// The week's mission, or why there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Mission(Mission),
    Weather,
    Explosion,
    Depleted,
    Besieged,
    /// By the referee.
    Cancelled,
    /// The tour has not begun, or has been cut short.
    #[default]
    Nothing,
}

/// How far the company's losses limit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    Full,
    Reduced,
    Confined,
}

/// All that the garrison knows of a week before it gives its orders.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outlook {
    pub week: u32,
    pub sky: Sky,
    pub task: Task,
    /// Not known of an Ambush. Of a Trap, where it is set if nobody says otherwise.
    pub sector: Option<SectorId>,
    pub cargo: Option<Cargo>,
    pub survivors: u32,
    pub detail: usize,
    pub is_on_foot: bool,
    /// Weeks of siege already endured.
    pub siege: u32,
    /// The man posted missing, while another can still be named in his place.
    pub deserter: Option<ManId>,
}

impl Mission {
    pub fn name(self) -> &'static str {
        [
            "assault",
            "raid",
            "pursuit",
            "trap",
            "escort",
            "ambush",
            "rescue",
            "special escort",
        ][self as usize]
    }

    /// "an Assault"
    pub fn in_a_sentence(self) -> String {
        let article = if self.name().starts_with(['a', 'e']) {
            "an"
        } else {
            "a"
        };
        format!("{article} {}", self.title())
    }

    /// "Special Escort"
    pub fn title(self) -> String {
        self.name().split(' ').map(capitalised).join(" ")
    }

    pub fn takes_every_man(self) -> bool {
        matches!(self, Self::Assault | Self::SpecialEscort)
    }

    /// These begin with a patrol, so their sector is patrolled like any other.
    pub fn falls_on_a_patrol(self) -> bool {
        matches!(self, Self::Ambush | Self::Trap)
    }

    pub fn wagons(self, numbers: &Numbers) -> u32 {
        match self {
            Self::Escort | Self::SpecialEscort => numbers.escort_wagons.into(),
            Self::Rescue => numbers.rescue_wagons.into(),
            _ => 0,
        }
    }
}

impl Cargo {
    pub fn words(self) -> &'static str {
        [
            "settlers",
            "basic supplies",
            "nothing, being a decoy",
            "rifles",
            "explosives and arms",
        ][self as usize]
    }
}

impl Task {
    pub fn mission(self) -> Option<Mission> {
        match self {
            Self::Mission(mission) => Some(mission),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        self.mission().map_or("none", Mission::name)
    }
}

/// The company's fit men, and its lightly hurt. Attached men are no part of its strength.
pub fn strength(men: &[Man]) -> (usize, usize) {
    let company = men.iter().filter(|man| man.corps == Corps::Company);
    let fit = company.clone().filter(|man| man.is_fit()).count();
    (
        fit,
        company.filter(|man| man.status.is_lightly_hurt()).count(),
    )
}

impl Footing {
    pub fn of(men: &[Man], numbers: &Numbers) -> Self {
        let (fit, lightly_hurt) = strength(men);
        if fit + lightly_hurt < numbers.confined_below.into() {
            Self::Confined
        } else if fit < numbers.reduced_below.into() {
            Self::Reduced
        } else {
            Self::Full
        }
    }

    pub fn allows(self, mission: Mission) -> bool {
        match self {
            Self::Full => true,
            Self::Reduced => matches!(mission, Mission::Escort | Mission::Rescue),
            Self::Confined => false,
        }
    }
}

impl Outlook {
    /// Where the week's trap is set, if it has one.
    pub fn trap(&self) -> Option<SectorId> {
        self.sector
            .filter(|_| self.task == Task::Mission(Mission::Trap))
    }

    /// The week's task, in a sentence or two.
    pub fn describe(&self, setting: &Setting) -> String {
        let place = self
            .sector
            .map(|sector| setting.place(sector))
            .unwrap_or_default();
        let carrying = |wagons: &str| {
            let cargo = self.cargo.map(Cargo::words);
            cargo.map_or(String::new(), |cargo| format!(" {wagons} carry {cargo}."))
        };
        let wagons = self
            .task
            .mission()
            .map_or(0, |mission| mission.wagons(&setting.tables.numbers));
        match self.task {
            Task::Mission(Mission::Assault) => format!(
                "The mission is an Assault. The main hostile base has been found in {place}, \
                 and every available man must march on it."
            ),
            Task::Mission(Mission::Raid) => {
                format!("The mission is a Raid on a suspected hostile camp in {place}.")
            }
            Task::Mission(Mission::Pursuit) => {
                format!("The mission is a Pursuit of raiders who have struck a village in {place}.")
            }
            Task::Mission(Mission::Trap) => format!(
                "The mission is a Trap. Every spare man secretly joins a patrol, and one \
                 patrol lies in wait{}.",
                self.sector.map_or(String::new(), |_| format!(
                    ": that in {place}, unless another is ordered"
                ))
            ),
            Task::Mission(Mission::Escort) => format!(
                "The mission is an Escort of {wagons} wagons through {place}.{}",
                carrying("They")
            ),
            Task::Mission(Mission::Ambush) => {
                "The mission is an Ambush. One of the patrols will be waylaid, nobody yet \
                 knows which, and a relief must stand ready."
                    .to_owned()
            }
            Task::Mission(Mission::Rescue) => format!(
                "The mission is a Rescue. {wagons} wagons and {} wounded survivors are cut \
                 off in {place}.{}",
                self.survivors,
                carrying("The wagons")
            ),
            Task::Mission(Mission::SpecialEscort) => format!(
                "The mission is a Special Escort of {wagons} wagons of {} through \
                 {place}. Every available man must go, and an attack is certain.",
                Cargo::Explosives.words()
            ),
            Task::Weather => "There is no mission, because of the weather.".to_owned(),
            Task::Explosion => "There is no mission, because of the explosion.".to_owned(),
            Task::Depleted => {
                "There is no mission, because the company is too weak for it.".to_owned()
            }
            Task::Besieged => {
                let left = u32::from(setting.tables.numbers.siege_weeks).saturating_sub(self.siege);
                format!(
                    "There is no mission, because the fort is besieged. It must surrender \
                     after {} unless a sortie drives the enemy off.",
                    count(left, "more week", "more weeks")
                )
            }
            Task::Cancelled | Task::Nothing => "There is no mission.".to_owned(),
        }
    }
}
