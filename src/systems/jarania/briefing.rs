//! The sheets from which a battle is set up on the table.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::army::Column;
use super::country::Revolt;
use super::map::Place;
use super::tables::{Posture, Reconnaissance, Situation, Tables, TribeId, Warband};
use super::{Setting, picture};
use crate::engine::{Section, Sheet};
use crate::prose::count;

/// All the warbands of one kind in a rebel force.
#[derive(Clone, Serialize, Deserialize)]
pub struct Band {
    pub tribe: TribeId,
    pub kind: Warband,
    pub number: u32,
}

/// A battle as one reader may know it.
#[derive(Clone)]
pub struct Briefing {
    pub at: Place,
    pub month: u32,
    pub situation: Situation,
    pub columns: Vec<Column>,
    pub revolt: Revolt,
    /// `None` where they are concealed from him.
    pub bands: Option<Vec<Band>>,
    pub fanatics: BTreeSet<TribeId>,
}

impl Band {
    /// "2 Jafrayni warbands (spears)"
    pub fn describe(&self, tables: &Tables) -> String {
        let number = tables.warbands(self.tribe, self.number);
        format!("{number} ({})", self.kind.name)
    }

    fn with_figures(&self, tables: &Tables) -> String {
        let figures = tables.strength(self.kind.arm);
        let figures = if self.kind.arm.is_guns() {
            format!("a gun and {}", count(figures, "gunner", "gunners"))
        } else {
            count(figures, "figure", "figures")
        };
        let each = if self.number > 1 { " each" } else { "" };
        format!("{}: {figures}{each}", self.describe(tables))
    }
}

impl Briefing {
    pub fn sheet(&self, setting: &Setting) -> Sheet {
        let columns = (self.columns.iter()).map(|column| troops(column, &setting.tables));
        let mut sections = vec![self.ground(setting)];
        sections.extend(columns);
        sections.push(self.natives(&setting.tables));
        let title = format!("Battle of {}", setting.map.name(self.at));
        Sheet {
            chart: Some(picture::table(setting, self, &title)),
            title,
            time: format!("Month {}", self.month),
            sections,
        }
    }

    fn ground(&self, setting: &Setting) -> Section {
        let district = &setting.map[self.at];
        let built = match (district.is_town, district.is_fort) {
            (true, true) => ", with a town and its fort",
            (true, false) => ", with a town",
            (false, true) => ", with a fort",
            (false, false) => "",
        };
        let deployment = match self.situation.battle {
            Posture::Encounter => "The two sides come on from opposite edges.",
            Posture::Attack => "The natives set up first, and the British come on against them.",
            Posture::Defend => "The British set up first, and the natives come on against them.",
            Posture::ColumnAttacked => {
                "The British are in column of march, and must get off the natives' edge."
            }
        };
        let concealment = match self.situation.reconnaissance {
            Reconnaissance::Good => "The natives are all in plain sight.",
            Reconnaissance::Poor => "The natives all start concealed.",
        };
        Section::new("Situation")
            .paragraph(format!("{}. {deployment} {concealment}", self.situation))
            .paragraph(format!("The ground is {}{built}.", district.terrain.name()))
    }

    fn natives(&self, tables: &Tables) -> Section {
        let tribes = || self.revolt.warbands.keys();
        let classes = self.revolt.warbands.iter().map(|(&tribe, &number)| {
            let class = &tables.tribe(tribe).class;
            format!("{}, classed as {class}.", tables.warbands(tribe, number))
        });
        let mut section = classes.fold(Section::new(&self.revolt.name), Section::paragraph);
        for &tribe in tribes().filter(|tribe| self.fanatics.contains(tribe)) {
            section = section.paragraph(format!(
                "Fanaticism: {} warbands need no morale check to charge.",
                tables.tribe(tribe).name
            ));
        }
        match &self.bands {
            Some(bands) => section.items(bands.iter().map(|band| band.with_figures(tables))),
            None => {
                section.paragraph("Your scouts cannot say how they are armed, or where they lie.")
            }
        }
    }
}

fn troops(column: &Column, tables: &Tables) -> Section {
    Section::new(&column.name).items(column.units.iter().map(|unit| {
        let class = match unit.irregular {
            Some(tribe) => &tables.tribe(tribe).class,
            None => &tables.nation(unit.nation).class,
        };
        let figures = count(unit.men, "figure", "figures");
        format!(
            "{}: {figures}, {}, classed as {class}",
            unit.name,
            unit.kind(tables)
        )
    }))
}
