//! A battle report, as both sides enter it in their logs.

use serde::{Deserialize, Serialize};

use super::mission::Mission;
use super::order::Heading;
use super::setting::{SectorId, Setting};
use crate::engine::Section;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Mission(Mission),
    /// A second attack, on a patrol.
    Patrol,
    Fort,
    Sortie,
    LastBattle,
    /// One tribe raids another.
    Feud,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Action {
    /// What citations refer to it by: its week and place, so that it counts no other battles.
    pub code: String,
    pub week: u32,
    pub title: String,
    /// Counted from 1.
    pub sector: usize,
    /// It was the week's mission, not a second attack.
    pub is_mission: bool,
    /// A side's name, or nothing for a draw.
    pub holds: Option<String>,
    /// The result, in a sentence.
    pub summary: String,
    pub account: Vec<String>,
    pub forces: Vec<Engaged>,
    pub wagons_captured: u32,
    pub wagons_safe: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Engaged {
    pub name: String,
    pub side: String,
    pub men: u32,
    pub killed: u32,
    pub seriously_wounded: u32,
    pub lightly_wounded: u32,
    pub missing: u32,
}

/// A line of the unit log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub code: String,
    pub week: u32,
    pub title: String,
    pub summary: String,
}

impl Kind {
    pub fn mission(self) -> Option<Mission> {
        match self {
            Self::Mission(mission) => Some(mission),
            _ => None,
        }
    }

    /// The headings, of either side, whose men take part.
    pub fn witnesses(self) -> &'static [Heading] {
        use Heading::{Dispositions, Fort, Patrols, Trap, Warband};
        match self {
            Self::Mission(Mission::Trap) => &[Trap, Patrols, Warband, Dispositions],
            Self::Mission(Mission::Ambush) => &[Heading::Mission, Patrols, Warband],
            Self::Mission(_) => &[Heading::Mission, Warband],
            Self::Patrol => &[Patrols, Warband],
            Self::Fort => &[Fort, Warband],
            Self::Sortie | Self::LastBattle => &[Heading::Mission, Fort, Warband],
            Self::Feud => &[Warband],
        }
    }

    pub fn involves(self, headings: &[Heading]) -> bool {
        headings.iter().any(|held| self.witnesses().contains(held))
    }

    /// The fort falls if the natives hold the field.
    pub fn is_for_the_fort(self) -> bool {
        matches!(self, Self::Fort | Self::LastBattle)
    }

    pub fn is_at_the_fort(self) -> bool {
        matches!(self, Self::Fort | Self::Sortie | Self::LastBattle)
    }

    pub fn title(self, sector: SectorId, setting: &Setting) -> String {
        let (place, fort) = (setting.place(sector), &setting.fort);
        match self {
            Self::Mission(mission) => format!("{} in {place}", mission.title()),
            Self::Patrol => format!("Attack on the patrol in {place}"),
            Self::Fort => format!("Attack on {fort}"),
            Self::Sortie => format!("Sortie from {fort}"),
            Self::LastBattle => format!("Last battle for {fort}"),
            Self::Feud => format!("Tribal raid in {place}"),
        }
    }
}

impl Action {
    pub fn entry(&self) -> Entry {
        Entry {
            code: self.code.clone(),
            week: self.week,
            title: self.title.clone(),
            summary: self.summary.clone(),
        }
    }

    pub fn section(&self) -> Section {
        Section::new(format!("Report {}: {}", self.code, self.title))
            .paragraph(&self.summary)
            .items(self.account.iter().cloned())
    }
}
