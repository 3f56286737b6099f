//! The record of all mail taken in and sent: a file that is only ever added to.
//!
//! Each line is one batch of [`Entry`]s. A line that a crash or a full disk
//! cut short has no line end, and counts as never written.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::entry::{Cursor, Entry, Fate, Reply, Seat, Taken, Trouble};

const REMEMBERED: usize = 4;

/// The last version of one turn's dispatch that went to one commander.
pub struct Edition {
    pub id: String,
    pub content: String,
    /// Which playing of the turn it came from.
    pub playing: String,
    pub holder: String,
    /// How many have gone, this one included.
    pub count: u32,
    /// The referee has asked for it to be sent once more.
    pub again: bool,
}

/// What the entries so far add up to. Commanders go by their file names.
#[derive(Default)]
pub struct Ledger {
    path: PathBuf,
    /// The length of the whole lines in the file.
    length: u64,
    unwritten: Vec<Entry>,
    pub begun: Option<Timestamp>,
    pub cursor: Option<Cursor>,
    pub seats: BTreeMap<String, Seat>,
    pub taken: BTreeMap<String, Taken>,
    /// By turn and commander: the messages that wait for the referee, oldest first.
    pub held: BTreeMap<(u32, String), Vec<String>>,
    /// Replies not yet sent, by their place in the queue.
    pub replies: BTreeMap<u64, Reply>,
    /// Each commander's latest replies, which his next mail may quote.
    pub told: BTreeMap<String, VecDeque<String>>,
    places: BTreeMap<String, u64>,
    queued: u64,
    /// Every mail that has gone, and to which commander.
    pub sent: BTreeMap<String, Option<String>>,
    pub editions: BTreeMap<String, BTreeMap<u32, Edition>>,
    /// By turn and commander, the battle sheets that no dispatch has followed yet, and whether
    /// the turn has been taken back since.
    pub sheets: BTreeMap<(u32, String), bool>,
    /// Dispatches that a correction has replaced.
    pub corrected: BTreeSet<String>,
    pub approved: BTreeSet<String>,
    pub refused: BTreeMap<String, Trouble>,
    /// The reason for each commander's last bounce, until he is heard from.
    pub bounces: BTreeMap<String, String>,
    /// When the dispatches that ask for each turn's orders went out.
    pub opened: BTreeMap<u32, Timestamp>,
    /// By commander and turn: when each force was last given an order, by the sender's clock.
    pub ordered: BTreeMap<(String, u32), BTreeMap<String, i64>>,
    /// How many mails in a row from each commander have held no orders.
    pub idle: BTreeMap<String, u32>,
}

impl Ledger {
    pub fn open(folder: &Path) -> Result<Ledger> {
        let path = folder.join("ledger.jsonl");
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.with_context(|| format!("{} cannot be read", path.display()))?,
        };
        let mut ledger = Ledger {
            path,
            ..Ledger::default()
        };
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        for (line, number) in lines.filter(|line| line.ends_with(b"\n")).zip(1..) {
            let batch: Vec<Entry> = serde_json::from_slice(line).ok().with_context(|| {
                format!(
                    "{}, line {number}: this line is damaged, or from a newer Galloper\n  \
                     mend: restore the file from a copy, or delete the line; \
                     the mail that it recorded may then be sent or taken in again",
                    ledger.path.display()
                )
            })?;
            batch.into_iter().for_each(|entry| ledger.apply(entry));
            ledger.length += line.len() as u64;
        }
        Ok(ledger)
    }

    /// Takes effect at once, and lasts from the next [`Ledger::commit`].
    pub fn record(&mut self, entry: Entry) {
        self.unwritten.push(entry.clone());
        self.apply(entry);
    }

    pub fn commit(&mut self) -> Result<()> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        let mut line = serde_json::to_vec(&self.unwritten)?;
        line.push(b'\n');
        let append = || {
            let mut file = open_at(&self.path, self.length)?;
            file.write_all(&line)?;
            file.sync_data()
        };
        append().with_context(|| format!("{} cannot be written", self.path.display()))?;
        self.length += line.len() as u64;
        self.unwritten.clear();
        Ok(())
    }

    fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Begun(at) => self.begun = Some(at),
            Entry::Cursor(cursor) => self.cursor = Some(cursor),
            Entry::Seat(commander, seat) => {
                self.bounces.remove(&commander);
                self.seats.insert(commander, seat);
            }
            Entry::Taken(id, taken) => self.take(id, taken),
            Entry::Reply(reply) => {
                let told = self.told.entry(reply.commander.clone()).or_default();
                told.push_front(reply.text.clone());
                told.truncate(REMEMBERED);
                self.queued += 1;
                if let Some(earlier) = self.places.insert(reply.id.clone(), self.queued) {
                    self.replies.remove(&earlier);
                }
                self.replies.insert(self.queued, reply);
            }
            Entry::Sent { id, commander } => {
                self.places
                    .remove(&id)
                    .and_then(|place| self.replies.remove(&place));
                self.refused.remove(&id);
                self.sent.insert(id, commander);
            }
            Entry::Edition {
                commander,
                turn,
                id,
                content,
                playing,
                holder,
            } => {
                let mut edition = Edition {
                    id,
                    content,
                    playing,
                    holder,
                    count: 1,
                    again: false,
                };
                self.idle.remove(&commander);
                self.sheets.remove(&(turn, commander.clone()));
                let editions = self.editions.entry(commander).or_default();
                if let Some(earlier) = editions.remove(&turn) {
                    edition.count += earlier.count;
                    self.corrected
                        .extend((earlier.content != edition.content).then_some(earlier.id));
                }
                editions.insert(turn, edition);
            }
            Entry::Sheet(commander, turn) => {
                self.sheets.entry((turn, commander)).or_default();
            }
            Entry::Undone(first) => {
                let undone = self.sheets.range_mut((first, String::new())..);
                undone.for_each(|(_, is_undone)| *is_undone = true);
            }
            Entry::Again { commander, turn } => {
                self.bounces.remove(&commander);
                self.editions
                    .entry(commander)
                    .or_default()
                    .entry(turn)
                    .and_modify(|sent| sent.again = true);
            }
            Entry::Opened(turn, at) => drop(self.opened.insert(turn, at)),
            Entry::Approved(id) => drop(self.approved.insert(id)),
            Entry::Refused(id, trouble) => drop(self.refused.insert(id, trouble)),
            Entry::Bounced { commander, reason } => drop(self.bounces.insert(commander, reason)),
        }
    }

    fn take(&mut self, id: String, taken: Taken) {
        if let Some(earlier) = self.taken.get(&id)
            && let Some(held) = self
                .held
                .get_mut(&(earlier.turn, earlier.commander.clone()))
            && !matches!(taken.fate, Fate::Held { query: false, .. })
        {
            held.iter()
                .rposition(|other| *other == id)
                .map(|at| held.remove(at));
        }
        match &taken.fate {
            Fate::Held { query: true, .. } => {
                self.held
                    .entry((taken.turn, taken.commander.clone()))
                    .or_default()
                    .push(id.clone());
            }
            Fate::NoOrders | Fate::Late => {
                *self.idle.entry(taken.commander.clone()).or_default() += 1
            }
            Fate::Obeyed {
                forces, written, ..
            } => {
                let ordered = self
                    .ordered
                    .entry((taken.commander.clone(), taken.turn))
                    .or_default();
                ordered.extend(
                    forces
                        .iter()
                        .filter_map(|force| Some((force.clone(), (*written)?))),
                );
                self.idle.remove(&taken.commander);
                self.bounces.remove(&taken.commander);
            }
            Fate::Held { .. } | Fate::Bounce | Fate::Discarded | Fate::Superseded => {}
        }
        self.taken.insert(id, taken);
    }
}

/// Opens a file to add to its first `length` bytes, making it durably if it is new.
pub fn open_at(path: &Path, length: u64) -> io::Result<File> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).append(true).open(path)?;
    if file.metadata()?.len() > length {
        file.set_len(length)?;
    }
    if length == 0 && cfg!(unix) {
        folder
            .ancestors()
            .take(2)
            .try_for_each(|folder| File::open(folder)?.sync_all())?;
    }
    Ok(file)
}
