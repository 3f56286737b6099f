//! Where a game stands, whatever its rule system.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CommanderId, Roster};
use crate::prose;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Head {
    pub system: String,
    pub title: String,
    /// What a turn is called: "Day".
    pub turn_word: String,
    pub pooling: Pooling,
    /// How many turns late a message between commanders arrives.
    pub courier: u32,
    pub roster: Roster,
    /// The last turn finished; 0 is the opening briefing.
    pub turn: u32,
    pub phase: Phase,
    /// The commanders who have forces to order.
    pub in_the_field: Vec<CommanderId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Orders,
    /// The turn is under way, and this many battles await a result.
    Battles(usize),
    Over(String),
}

/// Who learns what a commander's forces report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Pooling {
    /// Every commander of his side, at the end of the turn.
    #[default]
    Side,
    /// He alone.
    Commander,
}

impl Head {
    /// The turn that is open for orders, or being played.
    pub fn next_turn(&self) -> u32 {
        self.turn + 1
    }

    pub fn verdict(&self) -> Option<&str> {
        match &self.phase {
            Phase::Over(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// "total French victory". A verdict is kept in lower case, for scripts and for `simulate`.
    pub fn verdict_in_prose(&self) -> Option<String> {
        let is_side = |word: &str| self.roster.ids().any(|id| self.roster[id].side == word);
        let proper = |word: &str| {
            if is_side(word) {
                prose::capitalised(word)
            } else {
                word.to_owned()
            }
        };
        Some(self.verdict()?.split(' ').map(proper).join(" "))
    }

    pub fn open_battles(&self) -> usize {
        match self.phase {
            Phase::Battles(open) => open,
            _ => 0,
        }
    }

    /// "Day 3"
    pub fn turn_name(&self, turn: u32) -> String {
        if turn == 0 {
            "Opening briefing".to_owned()
        } else {
            format!("{} {turn}", self.turn_word)
        }
    }
}
