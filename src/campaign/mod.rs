//! The game folder: its snapshots, its lock, and the commands that change it.

mod audit;
mod create;
pub mod disk;
mod edits;
mod history;
mod layout;
mod order_files;
mod press;
mod printing;
mod referee_files;
mod replay;
mod run;
mod scenario;
mod set_aside;
mod sitting;
mod snapshot;
mod status;
mod submit;
mod undo;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;

pub use audit::Revealed;
pub use create::NewGame;
pub use layout::{in_orders, in_referee, in_reports};
pub use order_files::Written;
pub use printing::{Envelope, Outgoing};
pub use run::{Ran, RunOptions, Stop};
pub use scenario::Scenario;
pub use status::{OpenBattle, Status};
pub use submit::{Filing, Receipt};
pub use undo::Undid;

use crate::engine::{CommanderId, Head, Play, Seed};
use crate::input::Problem;
use crate::orders::OrderFile;
use crate::report::Press;
use crate::settings::Settings;
use history::History;
use snapshot::{Charter, Snapshot};

/// A game folder, locked against other commands for as long as this lives.
pub struct Campaign {
    vault: Vault,
    pub settings: Settings,
    /// A referee who plays has asked to see the other commanders' secrets.
    pub show_secrets: bool,
    snapshot: Snapshot,
    game: OnceLock<Box<dyn Play>>,
    press: OnceLock<Press>,
    /// Orders that were submitted, and are not yet on disk.
    pending: BTreeMap<CommanderId, OrderFile>,
}

/// The folder's `state/`, locked. It opens even when the latest snapshot is damaged.
pub struct Vault {
    dir: PathBuf,
    charter: Charter,
    history: History,
    /// Another command moved the game on while this one waited for the lock.
    overtaken: bool,
    _lock: File,
}

/// Something that the referee should hear of.
#[derive(Clone, Debug)]
pub struct Remark {
    /// The commander whose orders it quotes, if it quotes any.
    pub quotes: Option<CommanderId>,
    pub problem: Problem,
}

impl From<Problem> for Remark {
    fn from(problem: Problem) -> Self {
        Self {
            quotes: None,
            problem,
        }
    }
}

impl Vault {
    /// Waits its turn if another command has the folder.
    pub fn open(dir: &Path) -> Result<Self> {
        let seen = History::load(dir).ok();
        let mut vault = Self::locked(dir, disk::lock(&layout::lock(dir)?)?)?;
        vault.overtaken = seen.is_some_and(|seen| seen.latest() != vault.history.latest());
        Ok(vault)
    }

    fn locked(dir: &Path, lock: File) -> Result<Self> {
        let history = History::load(dir)?;
        Ok(Self::new(dir, lock, Charter::load(dir)?, history))
    }

    fn new(dir: &Path, lock: File, charter: Charter, history: History) -> Self {
        Self {
            dir: dir.to_owned(),
            charter,
            history,
            overtaken: false,
            _lock: lock,
        }
    }

    fn refuse_if_overtaken(&self) -> Result<(), Problem> {
        let overtaken =
            Problem::new("another command moved the game on while this one was waiting for it");
        if self.overtaken {
            Err(overtaken
                .mend("see `galloper status`, and give the command again if you still mean it"))
        } else {
            Ok(())
        }
    }

    /// The game as it stood at the end of a turn.
    fn game_after(&self, turn: u32) -> Result<Box<dyn Play>> {
        self.charter.game(&self.snapshot_after(turn)?)
    }

    fn snapshot_after(&self, turn: u32) -> Result<Snapshot> {
        let name = self.history.turns.get(turn as usize);
        let name = name.ok_or_else(|| {
            Problem::new(format!("turn {turn} has not been played"))
                .mend(format!("name a turn up to {}", self.history.last_turn()))
        })?;
        Snapshot::load(&self.dir, name, &self.history)
    }
}

impl Campaign {
    /// Waits its turn if another command has the folder.
    pub fn open(dir: &Path) -> Result<Self> {
        Self::within(Vault::open(dir)?)
    }

    /// Gives nothing if another command has the folder.
    pub fn open_if_free(dir: &Path) -> Result<Option<Self>> {
        disk::try_lock(&layout::lock(dir)?)?
            .map(|lock| Self::within(Vault::locked(dir, lock)?))
            .transpose()
    }

    pub fn within(vault: Vault) -> Result<Self> {
        let snapshot = Snapshot::load(&vault.dir, vault.history.latest(), &vault.history)?;
        let settings = Settings::load(&vault.dir)?;
        settings.check_names(snapshot.head.roster.names())?;
        Ok(Self::assembled(vault, settings, snapshot))
    }

    fn assembled(vault: Vault, settings: Settings, snapshot: Snapshot) -> Self {
        Self {
            vault,
            settings,
            show_secrets: false,
            snapshot,
            game: OnceLock::new(),
            press: OnceLock::new(),
            pending: BTreeMap::new(),
        }
    }

    pub fn dir(&self) -> &Path {
        &self.vault.dir
    }

    pub fn head(&self) -> &Head {
        &self.snapshot.head
    }

    /// Whether the referee may be shown a commander's orders and secrets.
    pub fn may_see(&self, commander: CommanderId) -> bool {
        self.show_secrets || self.settings.may_see(&self.head().roster[commander].name)
    }

    /// Whether he may be shown everyone's.
    pub fn may_see_all(&self) -> bool {
        self.show_secrets || self.settings.seat().is_none()
    }

    /// A remark as the referee may hear it: without its words, if it quotes someone he plays against.
    pub fn veiled(&self, remark: Remark) -> Problem {
        let Some(commander) = remark.quotes.filter(|&commander| !self.may_see(commander)) else {
            return remark.problem;
        };
        let name = &self.head().roster[commander].name;
        let hidden = Problem::new(format!(
            "something in the orders of {name} needs attention, and is hidden because you play"
        ));
        Problem {
            file: remark.problem.file,
            ..hidden.mend("ask him to send them again, or add `--show-secrets` to see it")
        }
    }

    /// Always random, and nothing to do with the dice.
    pub fn mail_secret(&self) -> &Seed {
        &self.vault.charter.mail_secret
    }

    /// The game as it stands, which may be in the middle of a turn.
    fn game(&self) -> Result<&dyn Play> {
        Ok(&**get_or_load(&self.game, || {
            self.vault.charter.game(&self.snapshot)
        })?)
    }
}

fn get_or_load<T>(cell: &OnceLock<T>, load: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(loaded) => Ok(loaded),
        None => load().map(|loaded| cell.get_or_init(|| loaded)),
    }
}
