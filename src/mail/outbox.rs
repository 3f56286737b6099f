//! What is due to go out: the difference between the game and the ledger.

use std::collections::BTreeMap;

use anyhow::Result;
use itertools::Itertools;
use jiff::Timestamp;

use super::entry::{Entry, Reply};
use super::matters::Matter;
use super::office::Office;
use crate::campaign::Outgoing;
use crate::engine::CommanderId;
use crate::input::Problem;
use crate::settings::Address;

/// One mail to one person.
pub struct Item {
    pub(super) id: String,
    /// Nobody, for a mail to the referee.
    pub commander: Option<CommanderId>,
    pub address: Address,
    /// "dispatch for day 1"
    pub what: String,
    pub awaits_approval: bool,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Dispatch(Bundle),
    Sheet(Box<Outgoing>),
    Reply(Reply),
    Reminder { due: Timestamp, is_queried: bool },
    Notice(Vec<Matter>),
}

/// The dispatches that a player lacks. The latest is the mail, and the rest are attached to it.
#[derive(Default)]
pub(super) struct Bundle {
    pub turns: Vec<u32>,
    /// Those of them that he has had in another version.
    pub corrected: Vec<u32>,
}

impl Office {
    /// Receipts come first, so that one for the last turn is not read after the next dispatch.
    pub fn outbox(&self) -> Result<Vec<Item>> {
        let (clerk, mut items) = (self.clerk(), Vec::new());
        if self.players.is_empty() {
            return Ok(items);
        }
        for reply in self.ledger.replies.values() {
            let commander = self.head().roster.find(&reply.commander);
            if let Some(commander) =
                commander.filter(|&commander| self.holder(commander) == reply.holder)
            {
                let what = format!("receipt for {}", clerk.turn_name(reply.turn));
                items.extend(self.item(
                    commander,
                    reply.id.clone(),
                    what,
                    Kind::Reply(reply.clone()),
                ));
            }
        }
        let mut digests = Digests::default();
        for commander in self
            .head()
            .roster
            .ids()
            .filter(|&commander| self.address(commander).is_some())
        {
            let bundle = self.bundle(commander, &mut digests)?;
            let Some(&turn) = bundle.turns.last() else {
                continue;
            };
            let id = clerk.dispatch_id(commander, turn, digests.of(self, commander, turn)?);
            let mut what = match turn {
                0 => "opening briefing".to_owned(),
                _ if bundle.corrected.is_empty() => {
                    format!("dispatch for {}", clerk.turn_name(turn))
                }
                _ => format!("corrected dispatch for {}", clerk.turn_name(turn)),
            };
            if bundle.turns.len() > 1 {
                what += &format!(", with {} earlier attached", bundle.turns.len() - 1);
            }
            items.extend(self.item(commander, id, what, Kind::Dispatch(bundle)));
        }
        for sheet in self.campaign.open_sheets(&[])? {
            let id = clerk.sheet_id(&sheet, &sheet.digest);
            let what = format!(
                "sheet for battle {} of {}",
                sheet.sheet.unwrap_or(1),
                clerk.turn_name(sheet.turn)
            );
            if !self.ledger.sent.contains_key(&id) {
                items.extend(self.item(sheet.commander, id, what, Kind::Sheet(Box::new(sheet))));
            }
        }
        Ok(items)
    }

    pub(super) fn item(
        &self,
        commander: CommanderId,
        id: String,
        what: String,
        kind: Kind,
    ) -> Option<Item> {
        let is_paper = matches!(kind, Kind::Dispatch(_) | Kind::Sheet(_));
        let awaits_approval =
            is_paper && self.campaign.settings.approve && !self.ledger.approved.contains(&id);
        Some(Item {
            id,
            commander: Some(commander),
            address: self.address(commander)?.clone(),
            what,
            awaits_approval,
            kind,
        })
    }

    fn bundle(&self, commander: CommanderId, digests: &mut Digests) -> Result<Bundle> {
        let mut bundle = Bundle::default();
        for turn in 0..=self.head().turn {
            let Some(sent) = self.clerk().edition(commander, turn) else {
                bundle.turns.push(turn);
                continue;
            };
            // Only a turn that has been played again needs its snapshot looked at.
            let replayed = self.campaign.edition(turn) != Some(&sent.playing);
            let changed = replayed && digests.of(self, commander, turn)? != sent.content;
            bundle.corrected.extend(changed.then_some(turn));
            bundle.turns.extend((changed || sent.again).then_some(turn));
        }
        Ok(bundle)
    }

    /// The time from which the deadline counts, if this mail is what starts it.
    pub(super) fn opens(&self, bundle: &Bundle) -> Option<Timestamp> {
        let (last, next) = (self.head().turn, self.head().next_turn());
        let first = bundle.turns.contains(&last) && !self.ledger.opened.contains_key(&next);
        (first || bundle.corrected.contains(&last)).then_some(self.now)
    }

    /// Lets the dispatches and sheets that are waiting go, exactly as they now are.
    pub fn approve(&mut self) -> Result<Vec<Item>> {
        let mut waiting = self.outbox()?;
        waiting.retain(|item| item.awaits_approval);
        waiting
            .iter()
            .for_each(|item| self.ledger.record(Entry::Approved(item.id.clone())));
        self.ledger.commit().map(|()| waiting)
    }

    /// Makes a commander's latest dispatch due once more, as a new mail.
    pub fn send_again(&mut self, commander: CommanderId) -> Result<(), Problem> {
        if self.address(commander).is_none() {
            let missing = Problem::new(format!("{} has no address", self.name(commander)));
            return Err(missing.mend("fill it in under `players:` in game.yaml"));
        }
        let (commander, turn) = (self.file(commander).to_owned(), self.head().turn);
        self.ledger.record(Entry::Again { commander, turn });
        Ok(())
    }

    /// Notes that the turns from `first` on were taken back, and gives those who hold a battle
    /// sheet for one of them and no dispatch.
    pub fn withdraw_sheets(&mut self, first: u32) -> Result<Vec<CommanderId>> {
        let sheets = self.ledger.sheets.range((first, String::new())..);
        let holders = sheets.filter_map(|((_, commander), _)| self.head().roster.find(commander));
        let holders: Vec<_> = holders.sorted().dedup().collect();
        if !holders.is_empty() {
            self.ledger.record(Entry::Undone(first));
            self.ledger.commit()?;
        }
        Ok(holders)
    }

    /// Those who have been sent a dispatch for `turn` or a later one.
    pub fn sent_since(&self, turn: u32) -> Vec<CommanderId> {
        let has = |commander: &CommanderId| {
            self.ledger
                .editions
                .get(self.file(*commander))
                .is_some_and(|sent| sent.range(turn..).next().is_some())
        };
        self.head().roster.ids().filter(has).collect()
    }
}

/// The digests of each turn's dispatches, read from its snapshot at most once.
#[derive(Default)]
pub(super) struct Digests(BTreeMap<u32, Vec<String>>);

impl Digests {
    pub fn of(&mut self, office: &Office, commander: CommanderId, turn: u32) -> Result<&str> {
        use std::collections::btree_map::Entry::{Occupied, Vacant};
        let all = match self.0.entry(turn) {
            Occupied(known) => known.into_mut(),
            Vacant(new) => new.insert(office.campaign.digests(turn)?),
        };
        Ok(all.get(commander.index()).map_or("", String::as_str))
    }
}
