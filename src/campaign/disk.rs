//! Writes that survive a kill or a full disk, and the lock.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::layout;
use crate::input::Problem;

const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(10);

/// Replaces a file whole or not at all, and does not return until it is on the disk.
/// The caller holds the game's lock.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // One fixed name, so that a killed write leaves nothing that the next does not clear.
    let draft = folder.join(".draft");
    let written = (|| {
        make_folder(folder)?;
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&draft, path)?;
        sync_folder(folder)
    })();
    written
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .with_context(|| cannot_write(path))
}

/// Writes a file that can be made again, so need not be synced.
pub fn write_loosely(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match fs::write(path, bytes) {
        Err(error) if error.kind() == ErrorKind::NotFound => path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(path, bytes)),
        written => written,
    };
    written.with_context(|| cannot_write(path))
}

/// Moves a file or a folder, making its new parent if need be.
pub(super) fn shift(from: &Path, to: &Path) -> Result<()> {
    let moved = to
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::rename(from, to));
    moved.with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}

/// The first of `name(1)`, `name(2)`… that nothing has yet.
pub fn unused(name: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..u32::MAX)
        .map(&name)
        .find(|path| !path.exists())
        .unwrap_or_else(|| name(0))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn make_folder(folder: &Path) -> std::io::Result<()> {
    if folder.as_os_str().is_empty() || folder.is_dir() {
        return Ok(());
    }
    let parent = folder.parent().unwrap_or(Path::new(""));
    make_folder(parent)?;
    fs::create_dir(folder)?;
    sync_folder(parent)
}

/// Windows cannot open a folder as a file, and journals a rename by itself.
fn sync_folder(folder: &Path) -> std::io::Result<()> {
    if cfg!(windows) {
        Ok(())
    } else {
        File::open(Path::new(".").join(folder))?.sync_all()
    }
}

/// The system frees the lock when its holder ends, however that happens.
pub(super) fn try_lock(path: &Path) -> Result<Option<File>> {
    let file = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(path)
        .with_context(|| cannot_write(path))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => {
            Err(error).with_context(|| format!("cannot lock {}", path.display()))
        }
    }
}

pub(super) fn lock(path: &Path) -> Result<File> {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        if let Some(lock) = try_lock(path)? {
            return Ok(lock);
        }
        std::thread::sleep(POLL);
    }
    Err(
        Problem::new("another galloper command is at work on this game")
            .mend("try again when it has finished")
            .into(),
    )
}

/// Files gathered out of sight, so that a command which is refused leaves none of them.
pub(super) struct Stage {
    game: PathBuf,
    wings: PathBuf,
}

impl Stage {
    pub(super) fn new(game: &Path) -> Self {
        let stage = Self {
            game: game.to_owned(),
            wings: game.join(layout::STATE).join("staging"),
        };
        stage.clear();
        stage
    }

    pub(super) fn put(&self, path: &str, bytes: &[u8]) -> Result<()> {
        write_loosely(&self.wings.join(path), bytes)
    }

    /// Moves every file to its place in the game folder.
    pub(super) fn publish(self) -> Result<()> {
        merge(&self.wings, &self.game)
    }

    fn clear(&self) {
        // What cannot be cleared now is only litter, and the next command tries again.
        drop(fs::remove_dir_all(&self.wings));
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.clear();
    }
}

fn merge(from: &Path, into: &Path) -> Result<()> {
    layout::list(from)?.iter().try_for_each(|name| {
        let (from, to) = (from.join(name), into.join(name));
        if to.is_dir() && from.is_dir() {
            merge(&from, &to)
        } else {
            fs::rename(&from, &to).with_context(|| cannot_write(&to))
        }
    })
}
