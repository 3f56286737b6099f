//! A commander's mail as it would be sent, made with no folder or server.

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::clerk::Clerk;
use super::compose::Draft;
use super::key::Keys;
use super::ledger::Ledger;
use super::wording::{Answer, Foreword, Writer};
use crate::campaign::Outgoing;
use crate::engine::{CommanderId, Head};
use crate::report::Templates;
use crate::settings::Settings;

/// Writes whole MIME messages with the code that writes the real ones. The mail secret and the
/// date are fixed and nothing has been sent before, so the same papers give the same bytes.
pub struct Specimens<'a> {
    pub head: &'a Head,
    pub settings: &'a Settings,
    pub templates: &'a Templates,
}

const NOW: Timestamp = Timestamp::UNIX_EPOCH;

impl Specimens<'_> {
    /// His latest dispatch, with `earlier` ones attached as they are for a player who lacks them.
    pub fn dispatch(&self, paper: &Outgoing, earlier: &[&Outgoing]) -> Result<Vec<u8>> {
        self.mail(paper.commander, |writer| {
            writer.dispatch(paper, earlier, Some(NOW), Foreword::default())
        })
    }

    pub fn sheet(&self, sheet: &Outgoing) -> Result<Vec<u8>> {
        self.mail(sheet.commander, |writer| writer.sheet(sheet))
    }

    /// The answer to his orders, round the text of their [`Receipt`](crate::campaign::Receipt).
    pub fn receipt(&self, commander: CommanderId, read_back: String) -> Result<Vec<u8>> {
        let answer = Answer {
            read_back: Some(read_back),
            ..Answer::default()
        };
        self.mail(commander, |writer| {
            Ok(Draft {
                subject: writer.clerk.receipt_subject(commander, ""),
                text: writer.receipt(answer)?,
                ..Draft::default()
            })
        })
    }

    /// It is an error unless the turn is open for orders and the settings have a deadline.
    pub fn reminder(&self, commander: CommanderId) -> Result<Vec<u8>> {
        self.mail(commander, |writer| {
            let due = writer.clerk.deadline(Some(NOW));
            writer.reminder(commander, due.context("no orders are due")?, false)
        })
    }

    fn mail(
        &self,
        commander: CommanderId,
        write: impl FnOnce(&Writer) -> Result<Draft>,
    ) -> Result<Vec<u8>> {
        let clerk = Clerk {
            head: self.head,
            settings: self.settings,
            ledger: &Ledger::default(),
            keys: &Keys::new(&[]),
            now: NOW,
        };
        let templates = self.templates;
        let draft = write(&Writer { clerk, templates })?;
        clerk.message(&draft, clerk.address(commander))
    }
}
