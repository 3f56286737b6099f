//! The mail's part of `status`: who and how many, never anyone's orders.

use anyhow::Result;
use itertools::Itertools;
use jiff::Timestamp;
use serde::Serialize;

use super::held::Held;
use super::office::Office;
use crate::engine::CommanderId;
use crate::prose::{capitalised, count, list};

#[derive(Serialize)]
pub struct MailStatus {
    pub held: Vec<Held>,
    pub bounces: Vec<Bounced>,
    pub unsent: Vec<Unsent>,
    pub awaiting_approval: usize,
    deadline: Option<Timestamp>,
    /// A commander for each held mail that the turn waits for.
    #[serde(skip)]
    pub queries: Vec<CommanderId>,
    #[serde(skip)]
    due: Option<String>,
    #[serde(skip)]
    has_account: bool,
}

#[derive(Serialize)]
pub struct Bounced {
    commander: String,
    reason: String,
}

#[derive(Serialize)]
pub struct Unsent {
    commander: String,
    address: String,
    what: String,
    /// What the server said when it was last tried.
    refused: Option<String>,
    /// It said that trying again is of no use.
    #[serde(skip)]
    pub(super) is_hopeless: bool,
}

impl Office {
    pub fn status(&self) -> Result<MailStatus> {
        let (held, outbox, deadline) = (self.held(), self.outbox()?, self.clerk().deadline(None));
        let unsent = outbox.iter().map(|item| Unsent {
            commander: item
                .commander
                .map_or("the referee", |commander| self.file(commander))
                .to_owned(),
            address: item.address.to_string(),
            what: item.what.clone(),
            is_hopeless: self.is_hopeless(item),
            refused: self
                .ledger
                .refused
                .get(&item.id)
                .map(|trouble| trouble.reason.clone()),
        });
        let bounces = self.ledger.bounces.clone().into_iter();
        Ok(MailStatus {
            queries: held
                .iter()
                .filter(|held| held.query)
                .map(|held| held.who)
                .collect(),
            held,
            bounces: bounces
                .map(|(commander, reason)| Bounced { commander, reason })
                .collect(),
            unsent: unsent.collect(),
            awaiting_approval: outbox.iter().filter(|item| item.awaits_approval).count(),
            deadline,
            due: deadline
                .filter(|_| !self.campaign.is_suspended())
                .map(|due| self.campaign.settings.schedule.show(due)),
            has_account: self.campaign.settings.account.is_some(),
        })
    }
}

impl Bounced {
    pub(super) fn line(&self) -> String {
        let Bounced { commander, reason } = self;
        let reason = if reason.is_empty() {
            String::new()
        } else {
            format!(" ({reason})")
        };
        format!(
            "Mail to {commander} bounced{reason}. Correct his address in game.yaml, \
             or try `galloper send --again {commander}`."
        )
    }
}

impl Unsent {
    pub(super) fn refusal(&self) -> Option<String> {
        let Unsent {
            commander,
            address,
            what,
            refused,
            ..
        } = self;
        Some(format!(
            "The server refused the {what} to {commander} at {address}: {}",
            refused.as_ref()?
        ))
    }
}

impl MailStatus {
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(
            self.due
                .as_ref()
                .map(|due| format!("Orders are due by {due}.")),
        );
        lines.extend(
            self.held
                .iter()
                .map(|held| capitalised(&held.problem().cause) + "."),
        );
        lines.extend(self.bounces.iter().map(Bounced::line));
        if !self.unsent.is_empty() {
            let to = self.unsent.iter().map(|unsent| &unsent.commander).unique();
            let mails = count(self.unsent.len(), "mail", "mails");
            let how = if self.has_account {
                ""
            } else {
                " With no mail account, `galloper send --by-hand` writes them out."
            };
            lines.push(format!("Unsent: {mails}, to {}.{how}", list(to)));
        }
        lines.extend(self.unsent.iter().filter_map(Unsent::refusal));
        lines
    }

    /// What the referee should do about the mail before anything else, if there is anything.
    pub fn next_step(&self) -> Option<&'static str> {
        if !self.queries.is_empty() {
            Some("read the held mail with `galloper held`, then accept or discard it")
        } else if self.awaiting_approval > 0 {
            Some("read what is in reports/, then `galloper approve`")
        } else {
            (self.has_account && !self.unsent.is_empty()).then_some("`galloper send`")
        }
    }
}
