//! `state/current.json`: which snapshots make up the game. Replacing it is what commits a command.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::disk;
use crate::engine::CommanderId;
use crate::input::{Problem, Problems};

/// The version of everything under `state/`.
pub(super) const FORMAT: u32 = 1;
const CURRENT: &str = "state/current.json";
const SPARE: &str = "state/current.spare.json";

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct History {
    format: u32,
    /// The snapshot at the end of each turn, from turn 0.
    pub turns: Vec<String>,
    /// The snapshot of a turn that has stopped for battles.
    pub pause: Option<String>,
    /// Every run that was taken back, oldest first. Its snapshot is kept.
    pub undone: Vec<Undone>,
    /// After an undo, nothing runs unattended until the referee has run by hand.
    pub suspended: bool,
    /// Turns that were run and taken back: their orders are in, whatever the mail brings.
    pub closed_to_mail: BTreeSet<u32>,
    pub set_aside: Vec<SetAside>,
    /// The last turn whose seed has been published.
    pub revealed: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Undone {
    pub turn: u32,
    pub snapshot: String,
    pub was_finished: bool,
}

/// Orders for `turn` that answered a dispatch which has since changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SetAside {
    pub turn: u32,
    pub commander: CommanderId,
    /// The folder that they are now in, within the game's.
    pub file: String,
    /// The digest of the dispatch that they answered.
    #[serde(default)]
    pub answered: Option<String>,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl History {
    pub fn new(opening: String) -> Self {
        Self {
            format: FORMAT,
            turns: vec![opening],
            ..Self::default()
        }
    }

    pub fn exists(dir: &Path) -> bool {
        dir.join(CURRENT).exists() || dir.join(SPARE).exists()
    }

    pub fn load(dir: &Path) -> Result<Self, Problems> {
        let text = fs::read_to_string(dir.join(CURRENT)).unwrap_or_default();
        refuse_newer(&text)?;
        let history = serde_json::from_str(&text)
            .ok()
            .filter(|history: &Self| !history.turns.is_empty());
        history.ok_or_else(|| {
            let mend = if Self::exists(dir) {
                format!("copy {SPARE} over it")
            } else {
                "if `galloper new` was cut short, give it again".to_owned()
            };
            Problems::from(Problem::new("this file is missing or damaged").mend(mend))
                .in_file(CURRENT)
        })
    }

    pub fn save(&self, dir: &Path) -> Result<()> {
        let json = serde_json::to_vec(self)?;
        disk::write(&dir.join(CURRENT), &json)?;
        // The command has taken effect, so a spare that cannot be written must not say otherwise.
        drop(disk::write_loosely(&dir.join(SPARE), &json));
        Ok(())
    }

    pub fn latest(&self) -> &str {
        self.pause
            .as_ref()
            .or(self.turns.last())
            .map_or("", String::as_str)
    }

    pub fn last_turn(&self) -> u32 {
        self.turns.len().saturating_sub(1) as u32
    }
}

/// Refuses a line of JSON whose `format` is later than this program's.
pub(super) fn refuse_newer(json: &str) -> Result<(), Problem> {
    match serde_json::from_str(json) {
        Ok(Version { format }) if format > FORMAT => Err(Problem::new(format!(
            "this game was saved by a newer Galloper, in format {format}; this one reads format {FORMAT}"
        ))
        .mend("install the newer version; the game has not been touched")),
        _ => Ok(()),
    }
}
