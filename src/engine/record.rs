//! A turn's audit trail: what went into it, and every roll.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{CommanderId, Roll};
use crate::orders::{ForceOrder, Message, OrderFile, Query, Reading};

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
    /// He gave orders, if only "no change", and not just talk.
    pub answered: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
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

impl Letter {
    pub fn new<O>(commander: CommanderId, reading: &Reading<O>) -> Self {
        let orders = reading
            .orders
            .iter()
            .map(|given| (given.force.clone(), given.text.clone()));
        Self {
            commander,
            // The order of a letter's lines must not matter, as the same orders come in many wrappers.
            orders: orders.sorted().collect(),
            answered: reading.no_change
                || !reading.orders.is_empty()
                || !reading.queries.is_empty(),
            unread: reading.unread.clone(),
            queries: reading.queries.clone(),
            notes: reading.notes.clone(),
            messages: reading.messages.clone(),
        }
    }

    /// A file that gives the same turn again.
    pub fn to_file(&self) -> OrderFile {
        let order = |(force, text): &(String, String)| ForceOrder {
            force: force.clone(),
            text: text.clone(),
            line: None,
            order: (),
        };
        let mut file = OrderFile::default();
        file.amend(&Reading {
            orders: self.orders.iter().map(order).collect(),
            queries: self.queries.clone(),
            no_change: self.answered && self.orders.is_empty() && self.queries.is_empty(),
            notes: self.notes.clone(),
            messages: self.messages.clone(),
            ..Reading::default()
        });
        file
    }
}
