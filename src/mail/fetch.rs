//! Takes in what is new in the IMAP folder, fetching only what may concern the game.

use anyhow::Result;

use super::answer::Outcome;
use super::claim::Claim;
use super::entry::{Cursor, Entry};
use super::intake::Intake;
use super::key::digest;
use super::mailbox::Raw;
use super::net::{Access, Glance, Inbox};
use super::office::Office;
use super::read::{Letter, MAIL_LIMIT, Origin};

/// How many headers, and how many bytes of whole messages, are asked for at once.
const HEADERS: usize = 500;
const BYTES: usize = 8 << 20;
/// Allows for clocks that disagree about when the game began.
const DAY: i64 = 24 * 60 * 60;

/// What was taken in, which stands even if the connection then failed.
pub struct Fetched {
    pub outcomes: Vec<Outcome>,
    pub failure: Option<anyhow::Error>,
}

impl Office {
    pub fn fetch(&mut self, access: &Access) -> Result<Fetched> {
        let mut inbox = match Inbox::open(access) {
            Ok(inbox) => inbox,
            Err(error) => {
                return Ok(Fetched {
                    outcomes: Vec::new(),
                    failure: Some(error),
                });
            }
        };
        // A renumbered folder or a new address means looking at everything again.
        // What was taken in before is known by its identity, and counts once.
        let referee = self
            .campaign
            .settings
            .referee()
            .map(|address| address.folded())
            .unwrap_or_default();
        let mut view = vec![inbox.name(), referee];
        view.extend(self.players.keys().cloned());
        let view = digest(&view.iter().map(String::as_bytes).collect::<Vec<_>>());
        let known = self
            .ledger
            .cursor
            .clone()
            .filter(|cursor| cursor.view == view);
        let start = known
            .filter(|_| inbox.validity.is_some())
            .map_or(0, |cursor| cursor.last);

        let mut intake = self.intake(None);
        let mut last = start;
        let failure = intake.read_folder(&mut inbox, &mut last)?.err();
        if failure.is_none() {
            inbox.close();
        }
        let cursor = Cursor { view, last };
        if intake.office.ledger.cursor.as_ref() != Some(&cursor) {
            intake.office.ledger.record(Entry::Cursor(cursor));
        }
        Ok(Fetched {
            outcomes: intake.finish()?,
            failure,
        })
    }

    fn may_concern(&self, glance: &Glance) -> bool {
        let Some(letter) = Letter::read(&glance.header) else {
            return false;
        };
        let before_the_game = (glance.arrived.zip(self.ledger.begun))
            .is_some_and(|(arrived, begun)| arrived < begun.as_second() - DAY);
        match (&letter.origin, self.claim(&letter)) {
            // A friend's holiday photographs are not worth a reply.
            (_, Claim::Keyless | Claim::Nobodys) if glance.size > MAIL_LIMIT => false,
            (Origin::Machine, _) => false,
            (Origin::Person, Claim::Proved { .. } | Claim::Borrowed(_)) => true,
            (Origin::Person, Claim::Nobodys) => self.is_referee(&letter) && !before_the_game,
            (Origin::Person, Claim::Keyless) | (Origin::Bounce(_), _) => !before_the_game,
        }
    }
}

impl Intake<'_> {
    /// Moves `last` past each message that has been dealt with. The inner error is the server's.
    fn read_folder(&mut self, inbox: &mut Inbox, last: &mut u32) -> Result<Result<()>> {
        macro_rules! served {
            ($call:expr) => {
                match $call {
                    Ok(value) => value,
                    Err(error) => return Ok(Err(error)),
                }
            };
        }
        for uids in served!(inbox.after(*last)).chunks(HEADERS) {
            let mut wanted = served!(inbox.glance(uids));
            wanted.retain(|glance| self.office.may_concern(glance));
            let mut room = BYTES;
            let batches = wanted.chunk_by(|_, next| {
                let fits = room.checked_sub(next.size);
                room = fits.unwrap_or(BYTES);
                fits.is_some()
            });
            for batch in batches {
                let small = batch.iter().filter(|glance| glance.size <= MAIL_LIMIT);
                let whole =
                    served!(inbox.whole(&small.map(|glance| glance.uid).collect::<Vec<_>>()));
                for glance in batch {
                    if let Some(message) = whole.get(&glance.uid) {
                        self.add(Raw::new(message))?;
                    } else if glance.size > MAIL_LIMIT {
                        self.add(Raw {
                            bytes: &glance.header,
                            too_large: true,
                        })?;
                    }
                    *last = glance.uid;
                }
            }
            *last = uids.last().copied().unwrap_or(*last);
        }
        Ok(Ok(()))
    }
}
