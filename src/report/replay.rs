//! The replay: one self-contained web page of a campaign.

use anyhow::Result;
use handlebars::Handlebars;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;

use crate::chart::{Backdrop, Chart};

const PAGE: &str = include_str!("../../templates/replay/page.html");
const STYLE: &str = include_str!("../../templates/replay/style.css");
const SCRIPT: &str = include_str!("../../templates/replay/player.js");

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

/// What the page's script plays. Most of a map or dispatch is the same from
/// turn to turn, so each is a list of numbered pieces, and a piece is kept once.
#[derive(Default, Serialize)]
struct Reel<'a> {
    pieces: Vec<String>,
    views: Vec<ReelView<'a>>,
    #[serde(skip)]
    numbers: FxHashMap<String, usize>,
}

#[derive(Serialize)]
struct ReelView<'a> {
    name: &'a str,
    turns: Vec<ReelTurn<'a>>,
}

#[derive(Serialize)]
struct ReelTurn<'a> {
    label: &'a str,
    frames: Vec<Vec<usize>>,
    text: Vec<usize>,
}

impl<'a> Reel<'a> {
    fn add(&mut self, view: &'a View, backdrop: Option<&Backdrop>) {
        let drawn: Vec<_> = view
            .turns
            .par_iter()
            .map(|turn| turn.chart.frames(backdrop))
            .collect();
        let turns = view.turns.iter().zip(drawn).map(|(turn, frames)| ReelTurn {
            label: &turn.label,
            frames: frames.into_iter().map(|frame| self.number(frame)).collect(),
            text: self.number(turn.text.split_inclusive("\n\n").map_into()),
        });
        let turns = turns.collect();
        self.views.push(ReelView {
            name: &view.name,
            turns,
        });
    }

    fn number(&mut self, pieces: impl IntoIterator<Item = String>) -> Vec<usize> {
        let numbers = pieces.into_iter().map(|piece| {
            *self.numbers.entry(piece).or_insert_with_key(|piece| {
                self.pieces.push(piece.clone());
                self.pieces.len() - 1
            })
        });
        numbers.collect()
    }
}

/// The page holds what `views` hold and nothing else. It opens on the first.
pub fn page(title: &str, views: &[View], backdrop: Option<&Backdrop>) -> Result<String> {
    let mut reel = Reel::default();
    for view in views {
        reel.add(view, backdrop);
    }
    // Only `</` and `<!` can end a script element or change how it is read.
    let reel = serde_json::to_string(&reel)?
        .replace("</", r"<\/")
        .replace("<!", r"<\u0021");
    let scan = backdrop.map(Backdrop::svg);
    let parts =
        json!({ "title": title, "style": STYLE, "script": SCRIPT, "reel": reel, "scan": scan });
    Ok(Handlebars::new().render_template(PAGE, &parts)?)
}
