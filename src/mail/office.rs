//! The post office: a campaign, with the record of its mail.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use jiff::Timestamp;

use super::answer::is_filed;
use super::clerk::Clerk;
use super::key::{Key, Keys};
use super::ledger::Ledger;
use super::net::Access;
use super::wording::Writer;
use crate::campaign::{Campaign, Outgoing, Ran, Receipt, RunOptions};
use crate::engine::{CommanderId, Head};
use crate::input::Problem;
use crate::orders::Reading;
use crate::report::Format;
use crate::settings::Address;

const FOLDER: &str = "state/mail";

pub struct Office {
    pub campaign: Campaign,
    /// The time by which deadlines are judged and mail is dated.
    pub now: Timestamp,
    pub(super) ledger: Ledger,
    pub(super) keys: Keys,
    /// The commanders played from each address.
    pub(super) players: BTreeMap<String, Vec<CommanderId>>,
}

fn keys(campaign: &Campaign) -> Keys {
    Keys::new(campaign.mail_secret().bytes())
}

fn clerk<'a>(
    campaign: &'a Campaign,
    ledger: &'a Ledger,
    keys: &'a Keys,
    now: Timestamp,
) -> Clerk<'a> {
    Clerk {
        head: campaign.head(),
        settings: &campaign.settings,
        ledger,
        keys,
        now,
    }
}

fn writer<'a>(campaign: &'a Campaign, clerk: Clerk<'a>) -> Result<Writer<'a>> {
    let templates = &campaign.press()?.templates;
    Ok(Writer { clerk, templates })
}

/// Wraps an opening briefing, when the game has no ledger yet.
pub fn first_envelope(campaign: &Campaign, paper: &Outgoing) -> Result<Vec<u8>> {
    let (ledger, keys) = (Ledger::default(), keys(campaign));
    writer(campaign, clerk(campaign, &ledger, &keys, Timestamp::now()))?.envelope(paper)
}

impl Office {
    pub fn within(campaign: Campaign) -> Result<Office> {
        let (ledger, keys) = (Ledger::open(&campaign.dir().join(FOLDER))?, keys(&campaign));
        let mut office = Office {
            campaign,
            now: Timestamp::now(),
            ledger,
            keys,
            players: BTreeMap::new(),
        };
        office.seat_players();
        // A game on a full disk can still be looked at. Whatever writes next tries again.
        office.ledger.commit().ok();
        Ok(office)
    }

    /// Runs the turn, with held mail counting as queries, and `.eml` files among its papers.
    pub fn run(&mut self, options: RunOptions) -> Result<Ran> {
        let held = self.held().into_iter().filter(|held| held.query);
        let held: Vec<Problem> = held.map(|held| held.problem()).collect();
        let (ledger, keys, now) = (&self.ledger, &self.keys, self.now);
        let envelope = |campaign: &Campaign, paper: &Outgoing| {
            writer(campaign, clerk(campaign, ledger, keys, now))?.envelope(paper)
        };
        self.campaign.run(RunOptions {
            held: &held,
            envelope: Some(&envelope),
            ..options
        })
    }

    pub fn reprint(&self, turn: u32, formats: &[Format]) -> Result<()> {
        self.campaign.reprint(
            turn,
            formats,
            Some(&|_, paper| self.writer()?.envelope(paper)),
        )
    }

    /// Files orders, which settle any of the commander's mail that was held before them.
    pub fn submit(&mut self, commander: CommanderId, reading: Reading<()>) -> Result<Receipt> {
        let gives_orders =
            !reading.orders.is_empty() || !reading.queries.is_empty() || reading.no_change;
        let receipt = self.campaign.submit(commander, reading)?;
        if gives_orders && is_filed(receipt.filing) {
            self.supersede(commander);
        }
        Ok(receipt)
    }

    /// Makes the orders durable, and only then the record that they were taken in.
    pub fn commit(&mut self) -> Result<()> {
        self.campaign.save_orders()?;
        self.ledger.commit()
    }

    /// The way into the mail account.
    pub fn access(&self) -> Result<Access> {
        let missing = || {
            Problem::new("this game has no mail account").mend(
                "fill in `from:` and `mail:` in game.yaml, or use `submit` and `send --by-hand`",
            )
        };
        Access::to(
            self.campaign
                .settings
                .account
                .as_ref()
                .ok_or_else(missing)?,
        )
    }

    pub fn head(&self) -> &Head {
        self.campaign.head()
    }

    pub fn name(&self, commander: CommanderId) -> &str {
        &self.head().roster[commander].name
    }

    pub(super) fn file(&self, commander: CommanderId) -> &str {
        &self.head().roster[commander].file
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.campaign.dir().join(FOLDER)
    }

    pub(super) fn address(&self, commander: CommanderId) -> Option<&Address> {
        self.clerk().address(commander)
    }

    pub(super) fn played_from(&self, address: Option<&str>) -> &[CommanderId] {
        address
            .and_then(|address| self.players.get(address))
            .map_or(&[], Vec::as_slice)
    }

    pub(super) fn key(&self, commander: CommanderId, turn: u32) -> Key {
        self.clerk().key(commander, turn)
    }

    pub(super) fn holder(&self, commander: CommanderId) -> String {
        self.clerk().holder(commander)
    }

    pub(super) fn clerk(&self) -> Clerk<'_> {
        clerk(&self.campaign, &self.ledger, &self.keys, self.now)
    }

    pub(super) fn writer(&self) -> Result<Writer<'_>> {
        writer(&self.campaign, self.clerk())
    }
}
