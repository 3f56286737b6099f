//! Takes in a batch of messages: sorts them, keeps them, and has each one answered.
//!
//! The originals are made durable first, then the orders, then the ledger.
//! After a crash between those the batch is taken in again, and filing the
//! same orders in the same order a second time changes nothing.

use std::cmp::Reverse;
use std::collections::btree_map::Entry::{Occupied, Vacant};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;

use super::answer::{Arrival, Outcome};
use super::claim::Claim;
use super::contents::Contents;
use super::echo::Echo;
use super::entry::{Entry, Fate, Hold, Taken};
use super::kept::Kept;
use super::key::{Key, digest};
use super::mailbox::{self, Raw};
use super::office::Office;
use super::read::{Bounce, Letter, Origin};
use crate::engine::CommanderId;

pub(super) struct Intake<'a> {
    pub(super) office: &'a mut Office,
    /// The commander whom the referee says the messages are from.
    vouched: Option<CommanderId>,
    kept: Kept,
    echoes: BTreeMap<(CommanderId, u32), Echo>,
    seen: BTreeSet<String>,
    arrivals: Vec<Arrival>,
    outcomes: Vec<Outcome>,
}

/// The same for one message by whatever road it comes, and different for
/// two that share a Message-ID but not their words.
pub(super) fn identity(letter: &Letter) -> String {
    let when = letter
        .message_id
        .clone()
        .or(letter.written.map(|at| at.to_string()));
    let (when, text) = (when.unwrap_or_default(), letter.body.text());
    let keys: String = Key::all_in(&letter.subject)
        .iter()
        .map(Key::to_string)
        .collect();
    let from = letter.from.as_deref().unwrap_or_default();
    let mut parts = vec![
        from.as_bytes(),
        when.as_bytes(),
        keys.as_bytes(),
        text.as_bytes(),
    ];
    parts.extend(
        letter
            .attachments
            .iter()
            .filter_map(|file| file.bytes.as_deref()),
    );
    digest(&parts)
}

impl Office {
    /// Takes in `.eml` files, mboxes and Maildirs as one batch.
    pub fn take_in(
        &mut self,
        vouched: Option<CommanderId>,
        paths: &[PathBuf],
    ) -> Result<Vec<Outcome>> {
        let mut intake = self.intake(vouched);
        paths
            .iter()
            .try_for_each(|path| mailbox::each(path, &mut |raw| intake.add(raw)))?;
        intake.finish()
    }

    pub(super) fn intake(&mut self, vouched: Option<CommanderId>) -> Intake<'_> {
        Intake {
            kept: Kept::of_turn(&self.folder(), self.head().next_turn()),
            office: self,
            vouched,
            echoes: BTreeMap::new(),
            seen: BTreeSet::new(),
            arrivals: Vec::new(),
            outcomes: Vec::new(),
        }
    }
}

impl Intake<'_> {
    pub fn add(&mut self, raw: Raw) -> Result<()> {
        let Some(outer) = Letter::read(raw.bytes) else {
            self.outcomes.push(Outcome::Nobodys);
            return Ok(());
        };
        let mut letters = Vec::new();
        if outer.origin == Origin::Person && !raw.too_large && self.may_forward(&outer) {
            letters = self.office.unwrapped(&outer, raw.bytes);
        }
        if letters.is_empty() {
            letters.push(outer);
        }
        for letter in letters {
            let outcome = match &letter.origin {
                Origin::Machine => Some(Outcome::Automatic),
                Origin::Bounce(bounce) => Some(self.bounce(&letter, bounce, &raw)?),
                Origin::Person => self.sort(&letter, &raw)?,
            };
            self.outcomes.extend(outcome);
        }
        Ok(())
    }

    fn may_forward(&self, outer: &Letter) -> bool {
        let only_passes_on = |commander| {
            let own_words = || self.office.contents(commander, outer, &Echo::default());
            self.office.played_from(outer.from.as_deref()).is_empty()
                && own_words().is_ok_and(|contents| !contents.is_meant())
        };
        self.office.is_referee(outer) || self.vouched.is_some_and(only_passes_on)
    }

    /// Sets a letter aside to be answered, or says why it needs no answer.
    fn sort(&mut self, letter: &Letter, raw: &Raw) -> Result<Option<Outcome>> {
        let id = identity(letter);
        let earlier = self
            .office
            .ledger
            .taken
            .get(&id)
            .map(|taken| taken.fate.clone());
        let vouched_anew = self.vouched.is_some() && !matches!(earlier, Some(Fate::Obeyed { .. }));
        if self.seen.contains(&id) || (earlier.is_some() && !vouched_anew) {
            return Ok(Some(Outcome::Again {
                obeyed: matches!(earlier, None | Some(Fate::Obeyed { whole: true, .. })),
            }));
        }
        let open = self.office.head().next_turn();
        let senders = self.office.played_from(letter.from.as_deref()).iter();
        let keyless = senders.map(|&commander| (commander, Some(Hold::NoKey)));
        let (candidates, turn): (Vec<_>, _) = match (self.office.claim(letter), self.vouched) {
            (Claim::Proved { commander, .. }, Some(named)) if commander != named => {
                return Ok(Some(Outcome::Anothers(commander)));
            }
            (_, Some(named)) => (vec![(named, None)], open),
            (Claim::Nobodys, None) if raw.too_large => return Ok(Some(Outcome::TooLarge)),
            (Claim::Nobodys, None) => return Ok(Some(Outcome::Nobodys)),
            (Claim::Proved { commander, turn }, None) => {
                (vec![(commander, self.office.doubt(letter, turn))], turn)
            }
            // An ally may have answered a dispatch that was passed on to him with orders of his own.
            (Claim::Borrowed(owner), None) => (
                [(owner, Some(Hold::OtherAddress))]
                    .into_iter()
                    .chain(keyless)
                    .collect(),
                open,
            ),
            (Claim::Keyless, None) => (keyless.collect(), open),
        };
        let mut readings = Vec::new();
        for (commander, hold) in candidates {
            if raw.too_large {
                readings.push((commander, Some(Hold::TooLarge), Contents::default()));
                continue;
            }
            let contents = self.contents(commander, turn, letter)?;
            // Friends also write to each other about other things.
            let proved = !matches!(hold, Some(Hold::NoKey | Hold::OtherAddress));
            readings.extend((proved || contents.is_meant()).then_some((commander, hold, contents)));
        }
        let understood = |(.., contents): &(_, _, Contents)| Reverse(contents.reading.orders.len());
        let Some((commander, hold, contents)) = readings.into_iter().min_by_key(understood) else {
            return Ok(Some(Outcome::Nobodys));
        };
        if earlier.is_none() {
            self.kept.add(&id, self.office.now, raw.bytes)?;
        }
        self.seen.insert(id.clone());
        let mut arrival = Arrival::of(id, commander, letter, contents, hold);
        arrival.vouched = self.vouched.is_some();
        arrival.early = turn > open;
        self.arrivals.push(arrival);
        Ok(None)
    }

    fn contents(&mut self, commander: CommanderId, turn: u32, letter: &Letter) -> Result<Contents> {
        let echo = match self.echoes.entry((commander, turn)) {
            Occupied(known) => known.into_mut(),
            Vacant(new) => new.insert(self.office.echo(commander, turn)?),
        };
        self.office.contents(commander, letter, echo)
    }

    fn bounce(&mut self, letter: &Letter, bounce: &Bounce, raw: &Raw) -> Result<Outcome> {
        let office = &mut *self.office;
        let ids = office.keys.message_ids(&bounce.report);
        let named = bounce
            .recipients
            .iter()
            .flat_map(|to| office.played_from(Some(to)));
        let by_id = ids
            .iter()
            .find_map(|&id| office.ledger.sent.get(id)?.as_deref());
        let another_games = ids.is_empty() && bounce.report.contains("<galloper.");
        let commander = match by_id.and_then(|file| office.head().roster.find(file)) {
            // The address that failed may have been mended since.
            Some(commander) => {
                let now = office.address(commander).map(|address| address.folded());
                let current = now.is_some_and(|now| bounce.report.to_lowercase().contains(&now));
                (current || bounce.recipients.is_empty()).then_some(commander)
            }
            None => named.copied().next().filter(|_| !another_games),
        };
        let Some(commander) = commander else {
            return Ok(Outcome::Automatic);
        };
        let id = identity(letter);
        if office.ledger.taken.contains_key(&id) {
            return Ok(Outcome::Automatic);
        }
        self.kept.add(&id, office.now, raw.bytes)?;
        let (file, turn) = (office.file(commander).to_owned(), office.head().next_turn());
        let from = letter.from.clone().unwrap_or_default();
        let taken = Taken {
            commander: file.clone(),
            turn,
            from,
            fate: Fate::Bounce,
        };
        office.ledger.record(Entry::Taken(id, taken));
        office.ledger.record(Entry::Bounced {
            commander: file,
            reason: bounce.reason.clone(),
        });
        Ok(Outcome::Bounced(commander))
    }

    /// Files the orders in the order in which they were written, and queues the answers.
    pub fn finish(mut self) -> Result<Vec<Outcome>> {
        self.kept.sync()?;
        let mut last = i64::MIN;
        let dated = self.arrivals.into_iter().map(|arrival| {
            last = arrival.written.unwrap_or(last);
            (last, arrival)
        });
        let mut dated: Vec<_> = dated.collect();
        dated.sort_by_key(|&(written, _)| written);
        for (_, arrival) in dated {
            self.outcomes.push(self.office.answer(arrival)?);
        }
        self.office.commit()?;
        Ok(self.outcomes)
    }
}
