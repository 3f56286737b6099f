//! What an unattended game needs its referee for.

use anyhow::Result;

use super::office::Office;
use super::outbox::{Item, Kind};
use crate::campaign::Status;
use crate::engine::Phase;
use crate::prose::count;

/// Something that the referee is told once.
pub(super) struct Matter {
    pub id: String,
    pub text: String,
}

impl Office {
    pub(super) fn matters(&self, status: &Status) -> Result<Vec<String>> {
        let mail = self.status()?;
        let mut matters = Vec::new();
        for battle in status.battles.iter().filter(|battle| !battle.filled_in) {
            // A referee who plays is not told where, since the battle may be none of his.
            let place = self
                .campaign
                .may_see_all()
                .then(|| format!(" at {} ({})", battle.place, battle.time));
            matters.push(format!(
                "a battle is to be fought{}. Fill in {}, and the turn goes on.",
                place.unwrap_or_default(),
                battle.form
            ));
        }
        for (&commander, &open) in &status.queries {
            let queries = count(open, "queried order", "queried orders");
            matters.push(format!(
                "{} has {queries}. The turn waits for a correction, or for `galloper run --force`.",
                self.name(commander)
            ));
        }
        matters.extend(
            mail.held
                .iter()
                .map(|held| held.problem())
                .map(|held| format!("{}; {}.", held.cause, held.mend.unwrap_or_default())),
        );
        matters.extend(mail.bounces.iter().map(|bounce| bounce.line()));
        let hopeless = mail.unsent.iter().filter(|unsent| unsent.is_hopeless);
        matters.extend(hopeless.filter_map(|unsent| unsent.refusal()));
        if mail.awaiting_approval > 0 {
            let papers = if self.head().open_battles() > 0 {
                "battle sheets"
            } else {
                "dispatches"
            };
            matters.push(format!(
                "the {papers} in reports/ wait for `galloper approve`."
            ));
        }
        if self.time_is_up() && (!status.queries.is_empty() || !mail.queries.is_empty()) {
            matters.push(
                "the deadline has passed, but a turn is never run unattended past a query."
                    .to_owned(),
            );
        } else if self.time_is_up()
            && self
                .untold()?
                .iter()
                .any(|who| status.awaited.contains(who))
        {
            matters.push("the deadline has passed, but not everyone who owes orders has had his dispatch. `galloper run --force` goes on without them.".to_owned());
        }
        if let Phase::Over(verdict) = &self.head().phase {
            matters.push(format!("the campaign is over: {verdict}."));
        }
        Ok(matters)
    }

    /// One mail with whatever the referee has not yet been told this turn.
    pub(super) fn notice<'a>(&self, matters: impl Iterator<Item = &'a String>) -> Option<Item> {
        let address = self.campaign.settings.referee()?.clone();
        let playing = self.campaign.edition(self.head().turn).unwrap_or_default();
        let matters = matters.map(|text| Matter {
            id: self.keys.message_id(&["matter", playing, text]),
            text: text.clone(),
        });
        let new: Vec<Matter> = matters
            .filter(|matter| !self.ledger.sent.contains_key(&matter.id))
            .collect();
        let ids = new
            .iter()
            .map(|matter| matter.id.as_str())
            .chain([address.as_str()]);
        let id = self.keys.message_id(&ids.collect::<Vec<_>>());
        let what = "notice".to_owned();
        (!new.is_empty()).then_some(Item {
            id,
            commander: None,
            address,
            what,
            awaits_approval: false,
            kind: Kind::Notice(new),
        })
    }
}
