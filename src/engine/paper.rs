//! Dispatches and reports as data: what every system's have in common, round the system's own part.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{CommanderId, OrderForm};
use crate::chart::Chart;
use crate::orders::Query;

/// A dispatch or a report. All its forms come from the one set of data.
pub trait Paper: Send + Sync {
    fn json(&self) -> serde_json::Result<String>;
    /// The same, for templates.
    fn data(&self) -> serde_json::Result<serde_json::Value>;
    /// The same, without the fields whose names are not among `words`.
    fn excerpt(&self, words: &FxHashSet<String>) -> serde_json::Result<serde_json::Value>;
    fn chart(&self) -> Chart;
}

pub(super) struct Drawn<'a, T, S> {
    pub data: T,
    pub setting: &'a S,
    pub draw: fn(&S, &T) -> Chart,
}

impl<T: Serialize + Send + Sync, S: Sync> Paper for Drawn<'_, T, S> {
    fn json(&self) -> serde_json::Result<String> {
        Ok(serde_json::to_string(&self.data)? + "\n")
    }

    fn data(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(&self.data)
    }

    fn excerpt(&self, words: &FxHashSet<String>) -> serde_json::Result<serde_json::Value> {
        super::excerpt::excerpt(&self.data, words)
    }

    fn chart(&self) -> Chart {
        (self.draw)(self.setting, &self.data)
    }
}

/// What reaches a commander from the referee and his fellows, rather than from the field.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Satchel {
    pub prose: Vec<String>,
    pub intelligence: Vec<String>,
    pub messages: Vec<Delivered>,
    /// His orders that were still queried when the turn was run.
    pub not_obeyed: Vec<Refused>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Delivered {
    pub from: String,
    /// "Day 2"
    pub sent: String,
    pub text: String,
}

/// A message on the road.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Courier {
    pub to: CommanderId,
    pub arrives: u32,
    pub message: Delivered,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Refused {
    force: Option<String>,
    text: String,
    cause: String,
    mend: String,
}

impl From<&Query> for Refused {
    fn from(query: &Query) -> Self {
        let Query {
            force,
            text,
            cause,
            mend,
            ..
        } = query.clone();
        Self {
            force,
            text,
            cause,
            mend,
        }
    }
}

/// The fingerprint of a coming turn's seed, which binds the referee to its dice.
#[derive(Serialize)]
pub(super) struct Pledge {
    pub turn: u32,
    /// "Day 2"
    pub title: String,
    pub fingerprint: String,
}

#[derive(Serialize)]
pub(super) struct Heading<'a> {
    pub campaign: &'a str,
    pub system: &'a str,
    pub turn: u32,
    /// "Day 1"
    pub title: String,
    pub verdict: Option<&'a str>,
    /// The same, with the sides' names in capitals.
    pub verdict_in_prose: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Dispatch<'a, B> {
    #[serde(flatten)]
    pub heading: Heading<'a>,
    pub commander: &'a str,
    pub side: &'a str,
    #[serde(flatten)]
    pub satchel: &'a Satchel,
    #[serde(flatten)]
    pub body: B,
    /// "Day 2", or nothing once the game is over.
    pub next: Option<String>,
    pub form: Option<OrderForm>,
    pub fingerprints: Vec<Pledge>,
}

#[derive(Serialize)]
pub(super) struct Report<'a, B> {
    #[serde(flatten)]
    pub heading: Heading<'a>,
    #[serde(flatten)]
    pub body: B,
    pub letters: Vec<Received<'a>>,
    pub rulings: &'a [String],
    pub rolls: Vec<Rolled<'a>>,
}

#[derive(Serialize)]
pub(super) struct Received<'a> {
    pub commander: &'a str,
    /// "Bleu: march to Hopeton"
    pub orders: Vec<String>,
    pub not_obeyed: Vec<Refused>,
    pub notes: &'a [String],
    pub messages: &'a [crate::orders::Message],
}

#[derive(Serialize)]
pub(super) struct Rolled<'a> {
    pub name: &'a str,
    pub dice: String,
    pub result: &'a [u32],
    pub real: bool,
}
