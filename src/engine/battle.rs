//! A battle as it is handed over to the table.

use serde::Serialize;

use super::form::SET_UP;
use super::{CommanderId, Field, Form};
use crate::chart::Chart;
use crate::input::yaml;

/// An open battle, as the umpire describes it.
pub struct Battle<B> {
    pub form: Form,
    /// The referee's set-up sheet.
    pub sheet: Sheet,
    /// What each commander who has a part in it may know.
    pub briefings: Vec<(CommanderId, B)>,
}

/// An open battle with its papers drawn up.
pub struct Tabled {
    /// Its number among the turn's battles, which only the referee may see.
    pub number: u32,
    pub form: Form,
    pub sheet: Sheet,
    /// Each player's sheet, with its number among his own this turn.
    pub player_sheets: Vec<(CommanderId, u32, Sheet)>,
}

impl Tabled {
    /// The form as the referee is given it.
    pub fn blank_form(&self) -> String {
        let mut form = self.form.to_yaml();
        Field::text(SET_UP, &self.set_up())
            .comment("Ties this form to its set-up sheet, in case of an undo. Leave it as it is.")
            .write(0, &mut form);
        form
    }

    /// Whether a form was written for other strengths or ground than these, at the same place and time.
    pub fn was_set_up_otherwise(&self, form: &str) -> bool {
        let written = yaml::parse(form).ok();
        let written = written.and_then(|form| form.get(SET_UP)?.read::<String>().ok());
        written.is_some_and(|written| !written.eq_ignore_ascii_case(&self.set_up()))
    }

    fn set_up(&self) -> String {
        let sheet = serde_json::to_vec(&self.sheet).unwrap_or_default();
        // The letter keeps YAML from reading it as a number.
        format!("s{:.8}", blake3::hash(&sheet).to_hex())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Holds {
    /// One of the form's `sides`, spelt as it is there.
    Side(String),
    Draw,
}

/// A page for setting up the table.
#[derive(Clone, Default, Serialize)]
pub struct Sheet {
    /// "Battle at Mill Bridge"
    pub title: String,
    /// "Day 1, turn 4"
    pub time: String,
    pub sections: Vec<Section>,
    /// The cut-out of the ground.
    #[serde(skip)]
    pub chart: Option<Chart>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Section {
    pub heading: String,
    pub paragraphs: Vec<String>,
    pub items: Vec<String>,
    /// Lines for a fixed-width font. The page leaves them out, since it has the picture.
    pub sketch: Vec<String>,
}

impl Section {
    pub fn new(heading: impl Into<String>) -> Self {
        Self {
            heading: heading.into(),
            ..Self::default()
        }
    }

    #[must_use]
    pub fn paragraph(mut self, text: impl Into<String>) -> Self {
        self.paragraphs.push(text.into());
        self
    }

    #[must_use]
    pub fn items(mut self, items: impl IntoIterator<Item = String>) -> Self {
        self.items.extend(items);
        self
    }
}
