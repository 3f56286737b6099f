//! Addresses, keys, ids and subjects. The clerk knows the game's head, its settings and the
//! record of its mail, and can reach neither the folder nor the world.

use anyhow::Result;
use jiff::Timestamp;

use super::compose::{Draft, full_id};
use super::key::{Key, Keys};
use super::ledger::{Edition, Ledger};
use crate::campaign::Outgoing;
use crate::engine::{CommanderId, Head, Phase};
use crate::prose::capitalised;
use crate::settings::{Address, Settings};

#[derive(Clone, Copy)]
pub(super) struct Clerk<'a> {
    pub head: &'a Head,
    pub settings: &'a Settings,
    pub ledger: &'a Ledger,
    pub keys: &'a Keys,
    pub now: Timestamp,
}

impl<'a> Clerk<'a> {
    fn file(&self, commander: CommanderId) -> &'a str {
        &self.head.roster[commander].file
    }

    pub fn address(&self, commander: CommanderId) -> Option<&'a Address> {
        self.settings.address(&self.head.roster[commander].name)
    }

    /// Blank for a seat's first player, whose briefing may be written before his address is known.
    pub fn holder(&self, commander: CommanderId) -> String {
        let seat = self
            .ledger
            .seats
            .get(self.file(commander))
            .filter(|seat| seat.predecessors > 0);
        seat.map(|seat| format!("{} {}", seat.predecessors, seat.player))
            .unwrap_or_default()
    }

    pub fn key(&self, commander: CommanderId, turn: u32) -> Key {
        self.keys
            .key(self.file(commander), &self.holder(commander), turn)
    }

    /// The id of a mail to a commander's present player.
    pub fn id(&self, commander: CommanderId, parts: &[&str]) -> String {
        self.keys
            .message_id(&[&[self.file(commander), &self.holder(commander)], parts].concat())
    }

    /// The dispatch for `turn` as his present player last had it.
    pub fn edition(&self, commander: CommanderId, turn: u32) -> Option<&'a Edition> {
        let edition = self.ledger.editions.get(self.file(commander))?.get(&turn)?;
        (edition.holder == self.holder(commander)).then_some(edition)
    }

    pub fn dispatch_id(&self, commander: CommanderId, turn: u32, digest: &str) -> String {
        match self.edition(commander, turn) {
            Some(sent) if sent.content == digest && !sent.again => sent.id.clone(),
            sent => {
                let count = sent.map_or(0, |sent| sent.count);
                self.id(
                    commander,
                    &["dispatch", &turn.to_string(), digest, &count.to_string()],
                )
            }
        }
    }

    /// With no digest, it stands for any version of the sheet.
    pub fn sheet_id(&self, sheet: &Outgoing, digest: &str) -> String {
        let number = sheet.sheet.unwrap_or(0).to_string();
        self.id(
            sheet.commander,
            &["sheet", &sheet.turn.to_string(), &number, digest],
        )
    }

    /// "Two Farms: Day 1 for French [KEY]", with his key for `turn`.
    pub fn subject(&self, commander: CommanderId, topic: &str, turn: u32) -> String {
        let head = self.head;
        let name = capitalised(&head.roster[commander].name);
        // A long subject gets cut short by some programs, and the key must survive.
        format!(
            "{:.60}: {topic} for {name:.40} {}",
            head.title,
            self.key(commander, turn)
        )
    }

    /// "day 3"
    pub fn turn_name(&self, turn: u32) -> String {
        let name = self.head.turn_name(turn).to_lowercase();
        if turn == 0 {
            format!("the {name}")
        } else {
            name
        }
    }

    /// Makes a mail an answer to his dispatch for `turn`, if he has had it.
    pub fn thread(&self, commander: CommanderId, turn: u32) -> Vec<String> {
        let from = self.settings.from.as_ref();
        self.edition(commander, turn)
            .map(|sent| full_id(&sent.id, from))
            .into_iter()
            .collect()
    }

    /// When the open turn's orders are due. `opened` stands in for the time on record.
    pub fn deadline(&self, opened: Option<Timestamp>) -> Option<Timestamp> {
        let next = self.head.next_turn();
        let opened = opened.or(self.ledger.opened.get(&next).copied());
        let due = self.settings.schedule.deadline(next, opened);
        due.filter(|_| self.head.phase == Phase::Orders)
    }

    pub fn message(&self, draft: &Draft, to: Option<&Address>) -> Result<Vec<u8>> {
        draft.message(&self.head.title, self.settings.from.as_ref(), to, self.now)
    }
}
