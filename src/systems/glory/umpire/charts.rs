//! The month's and the week's charts, which are rolled before orders.

use serde::{Deserialize, Serialize};

use super::{Frontier, Turn};
use crate::systems::glory::calendar::{Season, Sky, Weather};
use crate::systems::glory::men::ManId;
use crate::systems::glory::mission::{Cargo, Footing, Mission, Outlook, Task};
use crate::systems::glory::setting::{SectorId, Setting, TribeId};
use crate::systems::glory::tables::Activity;

/// A Rescue has this many survivors, and one to five more.
const FEWEST_SURVIVORS: u32 = 5;

/// What lasts a month.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Month {
    weather: Weather,
    pub detail: usize,
    pub is_on_foot: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rolled {
    week: u32,
    pub sky: Sky,
    pub mission: Option<Mission>,
    /// The referee has named the mission, and nothing stops it; or he has cancelled it.
    pub is_decreed: bool,
    pub sector: SectorId,
    cargo: Option<Cargo>,
    survivors: u32,
    pub has_exploded: bool,
    pub deserter: Option<ManId>,
    /// What the sides were told of the month's events, for the referee's report.
    pub omens: Vec<String>,
}

/// A roll that each tribe makes bears its name, when there are several.
pub fn roll_name(roll: &str, tribe: TribeId, setting: &Setting) -> String {
    if setting.has_rival_tribes() {
        format!("{roll} {}", setting.tribes[tribe])
    } else {
        roll.to_owned()
    }
}

impl Frontier {
    pub(super) fn roll_charts(&mut self, turn: &mut Turn) {
        let (setting, tables) = (turn.setting, &turn.setting.tables);
        self.rolled = Rolled {
            week: turn.number,
            ..Rolled::default()
        };
        if tables.calendar.opens_month(turn.number) {
            self.open_month(turn);
        }
        let weather = self.month.weather;
        let is_odd = weather.needs_weekly_roll() && turn.dice.roll("weekly weather", 6) % 2 == 1;
        let winter_brings_snow = tables
            .weather
            .of(Season::Winter)
            .results()
            .any(|weather| *weather == Weather::Snow);
        self.rolled.sky = weather.sky(
            is_odd,
            winter_brings_snow && setting.season(turn.number) == Season::Winter,
        );
        for (id, tribe) in self.tribes.iter_mut().enumerate() {
            tribe.presence = *tables
                .presence
                .read(turn.dice.roll(roll_name("presence", id, setting), 10));
        }
        let mission = *tables.missions.read(turn.dice.total("mission", 2, 6));
        self.rolled.sector = turn.dice.roll("sector", setting.sectors.len() as u32) as usize - 1;
        self.set_mission(mission, turn);
    }

    /// Rolls whatever the mission needs that has not been rolled already.
    pub(super) fn set_mission(&mut self, mission: Mission, turn: &mut Turn) {
        let rolled = &mut self.rolled;
        rolled.mission = Some(mission);
        if matches!(mission, Mission::Escort | Mission::Rescue) && rolled.cargo.is_none() {
            rolled.cargo = Some(*turn.setting.tables.cargo.read(turn.dice.roll("cargo", 6)));
        }
        if mission == Mission::Rescue && rolled.survivors == 0 {
            rolled.survivors = FEWEST_SURVIVORS + turn.dice.roll("survivors", 5);
        }
    }

    fn open_month(&mut self, turn: &mut Turn) {
        let (setting, tables) = (turn.setting, &turn.setting.tables);
        let season = setting.season(turn.number);
        // Judged before the new month's events, which count only from the next.
        let is_confined = Footing::of(&self.men, &tables.numbers) == Footing::Confined;
        self.month = Month {
            weather: *tables.weather.of(season).read(turn.dice.roll("weather", 6)),
            detail: tables.numbers.detail.into(),
            is_on_foot: false,
        };
        self.roll_garrison_activity(turn);
        for (id, tribe) in self.tribes.iter_mut().enumerate() {
            let roll = turn
                .dice
                .roll(roll_name("hostile activity", id, setting), 6);
            tribe.activity = if is_confined {
                Activity::A
            } else {
                *tables.hostile_activity.of(season).read(roll)
            };
            let muster = tables
                .hostile_strength
                .get(&tribe.activity)
                .copied()
                .unwrap_or_default();
            let total = match tribe.survivors {
                Some(survivors) => u32::from(muster.men) + survivors * u32::from(muster.times),
                None => muster.first_month.unwrap_or(muster.men).into(),
            };
            tribe.raise(total.min(setting.hostile_cap));
        }
    }

    /// Worked out afresh whenever it is wanted, since a ruling may change the company's strength.
    pub(super) fn outlook(&self, setting: &Setting) -> Outlook {
        let rolled = &self.rolled;
        let task = match rolled.mission {
            _ if self.ending.is_some() => Task::Nothing,
            _ if self.siege.is_some() => Task::Besieged,
            None if rolled.is_decreed => Task::Cancelled,
            None => Task::Nothing,
            Some(mission) if rolled.is_decreed => Task::Mission(mission),
            _ if rolled.has_exploded => Task::Explosion,
            _ if rolled.sky.stops_missions() => Task::Weather,
            Some(mission) if Footing::of(&self.men, &setting.tables.numbers).allows(mission) => {
                Task::Mission(mission)
            }
            Some(_) => Task::Depleted,
        };
        Outlook {
            week: rolled.week,
            sky: rolled.sky,
            task,
            sector: task
                .mission()
                .filter(|&mission| mission != Mission::Ambush)
                .map(|_| rolled.sector),
            cargo: match task.mission() {
                Some(Mission::Escort | Mission::Rescue) => rolled.cargo,
                Some(Mission::SpecialEscort) => Some(Cargo::Explosives),
                _ => None,
            },
            survivors: if task == Task::Mission(Mission::Rescue) {
                rolled.survivors
            } else {
                0
            },
            detail: self.month.detail,
            is_on_foot: self.month.is_on_foot,
            siege: self.siege.map_or(0, |siege| siege.weeks),
            deserter: rolled.deserter,
        }
    }
}
