//! What was made of one mail or order file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::At;

/// Everything that a commander wrote, sorted by what became of it.
#[derive(Clone, Debug)]
pub struct Reading<O> {
    pub commander: Option<At<String>>,
    pub turn: Option<At<u32>>,
    /// One a force, with `All:` expanded.
    pub orders: Vec<ForceOrder<O>>,
    pub queries: Vec<Query>,
    /// He said "no change", of all his forces or of some.
    pub no_change: bool,
    /// The forces told by name to carry on.
    pub unchanged: Vec<String>,
    pub notes: Vec<String>,
    pub messages: Vec<Message>,
    /// Every line not read as an order, to be quoted back.
    pub unread: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ForceOrder<O> {
    /// As the system spells it.
    pub force: String,
    /// One line that reads again as the same order.
    pub text: String,
    pub line: Option<u32>,
    pub order: O,
}

/// An order that was not accepted, why not, and what to write instead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    /// `None` when the heading is not one of his forces; `text` then includes it.
    pub force: Option<String>,
    pub text: String,
    pub line: Option<u32>,
    pub cause: String,
    pub mend: String,
}

/// Why an order cannot be carried out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objection {
    cause: String,
    mend: String,
}

/// Words for another commander.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Message {
    pub to: String,
    pub text: String,
}

impl Objection {
    pub fn new(cause: impl Into<String>, mend: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            mend: mend.into(),
        }
    }

    pub(super) fn query(self, force: Option<String>, text: String, line: Option<u32>) -> Query {
        Query {
            force,
            text,
            line,
            cause: self.cause,
            mend: self.mend,
        }
    }
}

impl<O> Default for Reading<O> {
    fn default() -> Self {
        Self {
            commander: None,
            turn: None,
            orders: Vec::new(),
            queries: Vec::new(),
            no_change: false,
            unchanged: Vec::new(),
            notes: Vec::new(),
            messages: Vec::new(),
            unread: Vec::new(),
        }
    }
}

impl<O> Reading<O> {
    /// Turns each order that `check` objects to into a query.
    pub fn check(&mut self, mut check: impl FnMut(&str, &O) -> Result<(), Objection>) {
        self.orders.retain(|given| {
            let Err(objection) = check(&given.force, &given.order) else {
                return true;
            };
            let force = Some(given.force.clone());
            self.queries
                .push(objection.query(force, given.text.clone(), given.line));
            false
        });
    }

    /// The same reading with each order as text alone.
    pub fn untyped(self) -> Reading<()> {
        let orders = self.orders.into_iter().map(
            |ForceOrder {
                 force, text, line, ..
             }| {
                ForceOrder {
                    force,
                    text,
                    line,
                    order: (),
                }
            },
        );
        Reading {
            commander: self.commander,
            turn: self.turn,
            orders: orders.collect(),
            queries: self.queries,
            no_change: self.no_change,
            unchanged: self.unchanged,
            notes: self.notes,
            messages: self.messages,
            unread: self.unread,
        }
    }

    /// Nothing was found but talk.
    pub fn is_empty(&self) -> bool {
        self.orders.is_empty()
            && self.queries.is_empty()
            && self.notes.is_empty()
            && self.messages.is_empty()
            && !self.no_change
    }
}
