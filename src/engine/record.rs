//! A turn's audit trail: what went into it, and every roll.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CommanderId, Roll};
use crate::orders::{Message, Query};

/// The record of the turn being played or, between turns, of the last one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub letters: Vec<Letter>,
    /// `rulings.yaml` as it stood when the turn began, and when it ended.
    pub opening_rulings: String,
    pub closing_rulings: String,
    /// What the rulings did, a sentence each.
    pub ruled: Vec<String>,
    /// How each battle was settled, in the order of their numbers.
    pub battles: Vec<Settled>,
    /// How many battle sheets each commander had before those now open.
    pub sheets: BTreeMap<CommanderId, u32>,
    pub rolls: Vec<Roll>,
    /// The next turn's rolls that had to be made before its orders.
    pub rolls_ahead: Vec<Roll>,
}

/// What was understood of one commander's orders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    pub commander: CommanderId,
    /// Each force, with its order.
    pub orders: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub queries: Vec<Query>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Settled {
    /// By dice, without a form.
    Auto,
    /// By this form, which may itself have asked for dice.
    Form(String),
}
