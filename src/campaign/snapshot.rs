//! The saved game: a charter that never changes, and a snapshot for each turn and pause.
//!
//! Both are lines of JSON, checked by a digest that ignores how the lines end.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::disk;
use super::history::{FORMAT, History, refuse_newer};
use super::referee_files::Obeyed;
use crate::engine::{CommanderId, Head, Parts, Play, Seed, System};
use crate::input::{Problem, Problems};
use crate::systems::REGISTRY;

const CHARTER: &str = "state/charter.json";
const SPARE_CHARTER: &str = "state/charter.spare.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Charter {
    format: u32,
    system: String,
    pub seed: Seed,
    pub mail_secret: Seed,
    /// The digest of `scenario.yaml` as `new` read it.
    pub scenario: String,
    /// The second line of the file. The third is the digest of the first two.
    #[serde(skip)]
    setting: String,
}

/// A snapshot's first line. The game's own lines follow.
#[derive(Serialize, Deserialize)]
pub(super) struct Stamp {
    format: u32,
    /// The digest of each order file when the turn closed.
    pub orders: BTreeMap<CommanderId, String>,
    /// The digest of each commander's dispatch data, once the turn is finished.
    pub dispatches: Vec<String>,
    /// The referee's files, once the turn is finished.
    #[serde(default)]
    pub obeyed: Option<Obeyed>,
}

pub(super) struct Snapshot {
    pub stamp: Stamp,
    pub head: Head,
    text: String,
}

/// Tells texts apart, but not by their line ends.
pub(super) fn digest(text: &str) -> String {
    let (text, mut hasher) = (text.trim_end(), blake3::Hasher::new());
    for part in text.split('\r') {
        hasher.update(part.as_bytes());
    }
    if !text.is_empty() {
        hasher.update(b"\n");
    }
    hex::encode(&hasher.finalize().as_bytes()[..12])
}

impl Charter {
    pub fn new(game: &dyn Play, seed: Seed, scenario: &str) -> Result<Self> {
        let system = game.head().system.clone();
        Ok(Self {
            format: FORMAT,
            system,
            seed,
            mail_secret: Seed::random(),
            scenario: digest(scenario),
            setting: game.save_setting()?,
        })
    }

    /// No undo can bring back a lost seed, so there are two copies.
    pub fn save(&self, dir: &Path) -> Result<()> {
        let lines = format!("{}\n{}\n", serde_json::to_string(self)?, self.setting);
        let text = format!("{lines}\"{}\"\n", digest(&lines));
        [CHARTER, SPARE_CHARTER]
            .iter()
            .try_for_each(|path| disk::write(&dir.join(path), text.as_bytes()))
    }

    pub fn load(dir: &Path) -> Result<Self, Problems> {
        match Self::load_unchecked(dir)? {
            (charter, true) => Ok(charter),
            (_, false) => Err(Self::damaged()),
        }
    }

    /// The charter, and whether it is as it was written.
    pub fn load_unchecked(dir: &Path) -> Result<(Self, bool), Problems> {
        let text = fs::read_to_string(dir.join(CHARTER)).unwrap_or_default();
        let (lines, seal) = text
            .trim_end()
            .rsplit_once('\n')
            .ok_or_else(Self::damaged)?;
        let (first, setting) = lines.split_once('\n').ok_or_else(Self::damaged)?;
        refuse_newer(first)?;
        let charter: Self = serde_json::from_str(first).map_err(|_| Self::damaged())?;
        Ok((
            Self {
                setting: setting.trim_end().to_owned(),
                ..charter
            },
            seal.trim_matches('"') == digest(lines),
        ))
    }

    pub fn damaged() -> Problems {
        Problems::from(
            Problem::new("this file is missing, damaged or altered")
                .mend(format!("copy {SPARE_CHARTER} over it")),
        )
        .in_file(CHARTER)
    }

    pub fn system(&self) -> Result<&'static System, Problem> {
        let unknown = || {
            Problem::new(format!(
                "this game uses the rule system `{}`, which this Galloper lacks",
                self.system
            ))
            .mend("install a newer version")
        };
        REGISTRY
            .iter()
            .find(|system| system.name == self.system)
            .ok_or_else(unknown)
    }

    pub fn game(&self, snapshot: &Snapshot) -> Result<Box<dyn Play>> {
        let parts = Parts {
            setting: &self.setting,
            lines: &snapshot.game_lines(),
        };
        (self.system()?.load)(parts, self.seed.clone()).context("the saved game cannot be read")
    }
}

impl Stamp {
    pub fn new(
        orders: BTreeMap<CommanderId, String>,
        dispatches: Vec<String>,
        obeyed: Option<Obeyed>,
    ) -> Self {
        Self {
            format: FORMAT,
            orders,
            dispatches,
            obeyed,
        }
    }
}

impl Snapshot {
    /// Stands in while a new game's first dispatches are printed, since their digests go into its stamp.
    pub fn unsaved(head: &Head) -> Self {
        Self {
            stamp: Stamp::new(BTreeMap::new(), Vec::new(), None),
            head: head.clone(),
            text: String::new(),
        }
    }

    /// `lines` are those of [`Play::save`].
    pub fn of(head: &Head, mut lines: Vec<String>, stamp: Stamp) -> Result<Self> {
        lines.insert(0, serde_json::to_string(&stamp)?);
        Ok(Self {
            stamp,
            head: head.clone(),
            text: lines.join("\n"),
        })
    }

    /// Writes it beside the others, and gives its name. Nothing refers to it yet.
    pub fn save(&self, dir: &Path) -> Result<String> {
        let turn = self.head.turn + u32::from(self.head.open_battles() > 0);
        let name = format!("{turn:03}-{}", digest(&self.text));
        disk::write(&dir.join(Self::path(&name)), self.text.as_bytes())?;
        Ok(name)
    }

    pub fn load(dir: &Path, name: &str, history: &History) -> Result<Self> {
        let snapshot =
            Self::load_unchecked(dir, name)?.filter(|snapshot| snapshot.is_as_written(name));
        Ok(snapshot.ok_or_else(|| Self::damaged(dir, name, history))?)
    }

    /// Nothing, if it cannot be read at all.
    pub fn load_unchecked(dir: &Path, name: &str) -> Result<Option<Self>, Problem> {
        let text = fs::read_to_string(dir.join(Self::path(name))).unwrap_or_default();
        let mut lines = text.lines();
        let (stamp, head) = (
            lines.next().unwrap_or_default(),
            lines.next().unwrap_or_default(),
        );
        refuse_newer(stamp)?;
        let read = serde_json::from_str(stamp)
            .ok()
            .zip(serde_json::from_str(head).ok());
        Ok(read.map(|(stamp, head)| Self { stamp, head, text }))
    }

    pub fn is_as_written(&self, name: &str) -> bool {
        name.split_once('-')
            .is_some_and(|(_, seal)| seal == digest(&self.text))
    }

    fn damaged(dir: &Path, name: &str, history: &History) -> Problem {
        let is_good = |name: &String| {
            Self::load_unchecked(dir, name)
                .is_ok_and(|read| read.is_some_and(|read| read.is_as_written(name)))
        };
        let earlier = history
            .turns
            .split(|turn| turn == name)
            .next()
            .unwrap_or_default();
        let way_back = match earlier.iter().rposition(is_good) {
            Some(good) => format!(
                "`galloper undo --to {}` goes back to the last good snapshot, and `galloper run` plays on from the same orders and dice",
                good + 1
            ),
            None => "start again with `galloper new`".to_owned(),
        };
        Problem::new("this snapshot is missing, damaged or altered")
            .mend(format!("restore it from a backup; or {way_back}"))
            .in_file(Self::path(name))
    }

    fn game_lines(&self) -> Vec<&str> {
        self.text.lines().skip(1).collect()
    }

    fn path(name: &str) -> String {
        format!("state/snapshots/{name}.json")
    }
}
