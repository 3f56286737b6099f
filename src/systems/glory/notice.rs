//! What the umpire tells a commander.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::calendar::Sky;
use super::duty::Duties;
use super::men::Man;
use super::mission::Outlook;
use super::order::Heading;
use super::score::Score;
use super::setting::{SectorId, TribeId};
use super::standing::Standing;
use super::tables::Activity;
use super::warplan::Warplan;

#[derive(Clone, Serialize, Deserialize)]
pub enum Notice {
    Garrison(Box<GarrisonReturn>),
    Tribe(Box<TribeReturn>),
    /// The headings that he gives orders under.
    Command(Vec<Heading>),
    /// Something of the week just played.
    News(String),
    /// The hospital, honours and succession, which are told after the battles.
    Gazette(String),
    /// Something of the week to come.
    Omen(String),
    Action(Action),
    /// The tour is over, and these are the full scores, by tribe.
    Reckoning(Vec<Score>),
}

/// The garrison's own state as a week opens.
#[derive(Clone, Serialize, Deserialize)]
pub struct GarrisonReturn {
    pub men: Vec<Man>,
    pub standing: Standing,
    pub outlook: Outlook,
    /// Those of the week just played, with the sector that the mission went to.
    pub duties: Duties,
    pub sector: Option<SectorId>,
    pub field_points: FieldPoints,
    /// Some headings do not report to its reader, and their orders are left blank.
    #[serde(default)]
    pub is_partial: bool,
}

/// A tribe's own state as a week opens. Nothing in it comes from the garrison's charts.
#[derive(Clone, Serialize, Deserialize)]
pub struct TribeReturn {
    pub tribe: TribeId,
    pub leaders: Vec<Man>,
    pub strength: u32,
    pub activity: Activity,
    pub sky: Sky,
    /// The percentage of its strength that meets the mission.
    pub presence: u8,
    /// Warriors cited in battle, who wait for a follower's place.
    pub candidates: usize,
    /// Weeks for which it has besieged the fort.
    pub siege: u32,
    pub plan: Warplan,
    pub field_points: FieldPoints,
}

/// The points from the battles and convoys that one commander knows of.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct FieldPoints {
    pub week: i64,
    pub tour: i64,
}
