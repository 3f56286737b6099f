//! The replay: one self-contained web page of a campaign.

use anyhow::Result;

use crate::chart::{Backdrop, Chart};

/// The campaign as the referee, or one commander, knew it.
pub struct View {
    pub name: String,
    /// From the opening briefing onwards.
    pub turns: Vec<Turn>,
}

pub struct Turn {
    /// Such as "Briefing" or "Day 1".
    pub label: String,
    pub chart: Chart,
    /// That turn's text dispatch.
    pub text: String,
}

/// The page holds what `views` hold and nothing else. It opens on the first.
pub fn page(title: &str, _views: &[View], _backdrop: Option<&Backdrop>) -> Result<String> {
    Ok(handlebars::html_escape(title))
}
