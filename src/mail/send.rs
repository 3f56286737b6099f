//! Sends what is due, writing down each mail as it goes.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::entry::{Entry, Trouble};
use super::net::{Access, Courier};
use super::office::Office;
use super::outbox::{Digests, Item, Kind};
use crate::campaign::disk;

/// What became of the mail that was due.
#[derive(Default)]
pub struct Posted {
    pub sent: Vec<Item>,
    pub refused: Vec<(Item, String)>,
    /// Why the rest could not be tried.
    pub failure: Option<anyhow::Error>,
}

impl Posted {
    fn cut_short(self, error: anyhow::Error) -> Self {
        let failure = Some(error);
        Self { failure, ..self }
    }
}

impl Office {
    /// A crash between the server's word and the ledger's repeats one mail at
    /// most, under the same Message-ID, which mail programs show once.
    pub fn send(&mut self, access: &Access, items: Vec<Item>) -> Result<Posted> {
        let mut posted = Posted::default();
        if items.is_empty() {
            return Ok(posted);
        }
        let from = self
            .campaign
            .settings
            .from
            .clone()
            .context("game.yaml has no `from:` address")?;
        // A key must not leave before the seat that it belongs to is on record.
        self.ledger.commit()?;
        let mut courier = match Courier::connect(access) {
            Ok(courier) => courier,
            Err(error) => return Ok(posted.cut_short(error)),
        };
        let (papers, mut digests) = (self.papers(&items)?, Digests::default());
        for item in items {
            match courier.send(&from, &item.address, &self.message(&item, &papers)?) {
                Ok(Ok(())) => {
                    self.record_sent(&item, &mut digests)?;
                    posted.sent.push(item);
                }
                Ok(Err(refusal)) => {
                    let trouble = Trouble {
                        lasting: refusal.lasting,
                        reason: refusal.reason.clone(),
                    };
                    if self.ledger.refused.get(&item.id) != Some(&trouble) {
                        self.ledger.record(Entry::Refused(item.id.clone(), trouble));
                    }
                    posted.refused.push((item, refusal.reason));
                }
                Err(error) => return Ok(posted.cut_short(error)),
            }
            self.ledger.commit()?;
        }
        Ok(posted)
    }

    /// Writes the mail into `outbox/` for the referee to send himself, and counts it as sent.
    pub fn send_by_hand(&mut self, items: &[Item]) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        let (papers, mut digests) = (self.papers(items)?, Digests::default());
        for item in items {
            let who = item
                .commander
                .map_or("referee", |commander| self.file(commander));
            let path = PathBuf::from(format!(
                "outbox/{:04}-{who}.eml",
                self.ledger.sent.len() + 1
            ));
            disk::write(
                &self.campaign.dir().join(&path),
                &self.message(item, &papers)?,
            )?;
            self.record_sent(item, &mut digests)?;
            paths.push(path);
        }
        self.ledger.commit()?;
        Ok(paths)
    }

    fn record_sent(&mut self, item: &Item, digests: &mut Digests) -> Result<()> {
        let mut entries = Vec::new();
        let sent = |id: &String, commander| Entry::Sent {
            id: id.clone(),
            commander,
        };
        match (&item.kind, item.commander) {
            (Kind::Dispatch(bundle), Some(commander)) => {
                for &turn in &bundle.turns {
                    entries.push(Entry::Edition {
                        commander: self.file(commander).to_owned(),
                        turn,
                        id: item.id.clone(),
                        content: digests.of(self, commander, turn)?.to_owned(),
                        playing: self.campaign.edition(turn).unwrap_or_default().to_owned(),
                        holder: self.holder(commander),
                    });
                }
                entries.extend(
                    self.opens(bundle)
                        .map(|at| Entry::Opened(self.head().next_turn(), at)),
                );
            }
            (Kind::Sheet(sheet), _) => entries.extend([
                sent(&self.clerk().sheet_id(sheet, ""), None),
                Entry::Sheet(self.file(sheet.commander).to_owned(), sheet.turn),
            ]),
            (Kind::Notice(matters), _) => {
                entries.extend(matters.iter().map(|matter| sent(&matter.id, None)))
            }
            _ => {}
        }
        entries.push(sent(
            &item.id,
            item.commander
                .map(|commander| self.file(commander).to_owned()),
        ));
        entries
            .into_iter()
            .for_each(|entry| self.ledger.record(entry));
        Ok(())
    }
}
