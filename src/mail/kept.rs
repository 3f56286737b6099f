//! The original of every message that concerned the game, in one mbox a turn.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::{ledger, mailbox};

pub(super) struct Kept {
    path: PathBuf,
    file: Option<BufWriter<File>>,
}

impl Kept {
    pub fn of_turn(folder: &Path, turn: u32) -> Kept {
        Kept {
            path: folder.join(format!("received-{turn:03}.mbox")),
            file: None,
        }
    }

    pub fn add(&mut self, id: &str, at: Timestamp, message: &[u8]) -> Result<()> {
        let mut add = || {
            let file = match &mut self.file {
                Some(file) => file,
                None => self.file.insert(open(&self.path)?),
            };
            mailbox::append(file, id, at, message)
        };
        add().with_context(|| format!("{} cannot be written", self.path.display()))
    }

    pub fn sync(&mut self) -> Result<()> {
        let Some(file) = &mut self.file else {
            return Ok(());
        };
        let synced = file.flush().and_then(|()| file.get_ref().sync_data());
        synced.with_context(|| format!("{} cannot be written", self.path.display()))
    }

    /// The last copy counts: a crash may have cut an earlier one short.
    pub fn find(&self, id: &str) -> Result<Vec<u8>> {
        let missing = || format!("the message is no longer in {}", self.path.display());
        let (wanted, mut found) = (format!("From {id} "), None);
        let file = BufReader::new(File::open(&self.path).with_context(missing)?);
        mailbox::mbox(file, &mut |separator, raw| {
            if separator.starts_with(wanted.as_bytes()) {
                found = Some(raw.bytes.to_vec());
            }
            Ok(())
        })?;
        found.with_context(missing)
    }
}

fn open(path: &Path) -> io::Result<BufWriter<File>> {
    let length = path.metadata().map_or(0, |file| file.len());
    let mut file = BufWriter::with_capacity(1 << 16, ledger::open_at(path, length)?);
    if length > 0 {
        // Ends any line that a crash left open.
        file.write_all(b"\n")?;
    }
    Ok(file)
}
