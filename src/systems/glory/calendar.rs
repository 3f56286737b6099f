//! The tour's months and seasons, and the weather that they bring.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MONTHS: [&str; 12] = [
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
    "January",
    "February",
];

/// The last week of each month, from March.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Calendar(pub [u32; 12]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Hemisphere {
    #[default]
    #[serde(alias = "north")]
    Northern,
    #[serde(alias = "south")]
    Southern,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Climate {
    Temperate,
    Tropical,
    #[default]
    Harsh,
    Desert,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Season {
    Spring,
    Summer,
    #[serde(alias = "autumn")]
    Fall,
    Winter,
}

/// What prevails for a month.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Weather {
    #[default]
    Normal,
    Cloudy,
    Hot,
    Rain,
    Snow,
}

/// What one week makes of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sky {
    #[default]
    Fair,
    Overcast,
    Showers,
    Flurries,
    Heat,
    Rain,
    Downpour,
    Snow,
    Blizzard,
}

impl Calendar {
    pub fn last_week(&self) -> u32 {
        self.0[11]
    }

    /// Counted from 0 for March.
    pub fn month(&self, week: u32) -> usize {
        self.0.iter().position(|&end| week <= end).unwrap_or(11)
    }

    pub fn month_name(&self, week: u32) -> &'static str {
        MONTHS[self.month(week)]
    }

    pub fn opens_month(&self, week: u32) -> bool {
        week == 1 || self.closes_month(week.saturating_sub(1))
    }

    pub fn closes_month(&self, week: u32) -> bool {
        self.0.contains(&week)
    }

    /// The week in which a man is back who is out for this week's month and `months` more.
    pub fn week_after(&self, week: u32, months: u8) -> u32 {
        let month = self.month(week) + usize::from(months);
        self.0[month % 12] + (month / 12) as u32 * self.last_week() + 1
    }

    pub fn season(&self, week: u32, hemisphere: Hemisphere) -> Season {
        let half_year = match hemisphere {
            Hemisphere::Northern => 0,
            Hemisphere::Southern => 2,
        };
        Season::ALL[(self.month(week) / 3 + half_year) % 4]
    }
}

impl Season {
    pub const ALL: [Self; 4] = [Self::Spring, Self::Summer, Self::Fall, Self::Winter];

    pub fn name(self) -> &'static str {
        ["spring", "summer", "fall", "winter"][self as usize]
    }
}

impl Weather {
    pub fn needs_weekly_roll(self) -> bool {
        matches!(self, Self::Cloudy | Self::Rain | Self::Snow)
    }

    pub fn sky(self, roll_is_odd: bool, is_freezing: bool) -> Sky {
        match (self, roll_is_odd) {
            (Self::Normal, _) => Sky::Fair,
            (Self::Hot, _) => Sky::Heat,
            (Self::Cloudy, false) => Sky::Overcast,
            (Self::Cloudy, true) if is_freezing => Sky::Flurries,
            (Self::Cloudy, true) => Sky::Showers,
            (Self::Rain, true) => Sky::Downpour,
            (Self::Rain, false) => Sky::Rain,
            (Self::Snow, true) => Sky::Snow,
            (Self::Snow, false) => Sky::Blizzard,
        }
    }
}

impl Sky {
    pub fn stops_missions(self) -> bool {
        matches!(self, Self::Downpour | Self::Blizzard)
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Self::Fair => "The weather is fair.",
            Self::Overcast => "The sky is cloudy, but it is dry.",
            Self::Showers => "It is cloudy, with showers.",
            Self::Flurries => "It is cloudy, with flurries of snow.",
            Self::Heat => "It is hot enough to hinder any fighting.",
            Self::Rain => "There is rain, but the roads are open.",
            Self::Downpour => "Heavy rain has closed the roads.",
            Self::Snow => "There is snow, but the roads are open.",
            Self::Blizzard => "Heavy snow has closed the roads.",
        }
    }
}
