//! The unattended round: fetch, answer, run if it is time, send, remind, and call the referee.

use anyhow::Result;

use super::answer::Outcome;
use super::net::Access;
use super::office::Office;
use super::outbox::{Item, Kind};
use super::send::Posted;
use crate::campaign::{RunOptions, Status, Stop};
use crate::engine::CommanderId;
use crate::prose::{count, list};
use crate::report::Format;

/// What one round did.
#[derive(Default)]
pub struct Round {
    pub outcomes: Vec<Outcome>,
    /// What came of running the turn, if it was run.
    pub ran: Option<String>,
    pub posted: Vec<Posted>,
    /// Whatever needs the referee, whether or not he has been told before.
    pub matters: Vec<String>,
    pub failures: Vec<anyhow::Error>,
}

impl Office {
    pub fn tick(&mut self) -> Result<Round> {
        let mut round = Round::default();
        let account = self.campaign.settings.account.clone();
        let access = account.as_ref().map(Access::to).transpose()?;
        let fetches = account
            .as_ref()
            .is_some_and(|account| account.imap.is_some());
        let mut courier = access
            .as_ref()
            .filter(|_| account.is_some_and(|account| account.smtp.is_some()));

        if let Some(access) = access.as_ref().filter(|_| fetches) {
            let fetched = self.fetch(access)?;
            round.outcomes = fetched.outcomes;
            round.failures.extend(fetched.failure);
        }
        // Orders may be lying in a mailbox that could not be read.
        let heard_all = round.failures.is_empty();
        self.post(&mut courier, self.outbox()?, &mut round)?;

        let mut troubles = Vec::new();
        if let Some(force) = self.time_to_run()?.filter(|_| heard_all) {
            match self.run_unattended(force) {
                Ok((ran, remarks)) => (round.ran, troubles) = (ran, remarks),
                Err(error) => {
                    troubles.push(format!("the turn cannot be run: {error:#}"));
                    round.failures.push(error);
                }
            }
        }

        let mut due = if round.ran.is_some() {
            self.outbox()?
        } else {
            Vec::new()
        };
        let status = self.campaign.status()?;
        if heard_all {
            due.extend(self.reminders(&status)?);
        }
        self.post(&mut courier, due, &mut round)?;

        round.matters = self.matters(&status)?;
        let notice = self.notice(round.matters.iter().chain(&troubles));
        self.post(&mut courier, notice.into_iter().collect(), &mut round)?;
        Ok(round)
    }

    /// Leaves alone what the server has refused for good, and a server that has failed this round.
    fn post(
        &mut self,
        courier: &mut Option<&Access>,
        mut items: Vec<Item>,
        round: &mut Round,
    ) -> Result<()> {
        let Some(access) = *courier else {
            return Ok(());
        };
        items.retain(|item| !item.awaits_approval && !self.is_hopeless(item));
        let mut posted = self.send(access, items)?;
        if let Some(failure) = posted.failure.take() {
            round.failures.push(failure);
            *courier = None;
        }
        round.posted.push(posted);
        Ok(())
    }

    pub(super) fn is_hopeless(&self, item: &Item) -> bool {
        self.ledger
            .refused
            .get(&item.id)
            .is_some_and(|trouble| trouble.lasting)
    }

    /// Those who still lack their dispatch, and cannot be blamed for their silence.
    pub(super) fn untold(&self) -> Result<Vec<CommanderId>> {
        let dispatches = self
            .outbox()?
            .into_iter()
            .filter(|item| matches!(item.kind, Kind::Dispatch(_)));
        Ok(dispatches.filter_map(|item| item.commander).collect())
    }

    pub(super) fn time_is_up(&self) -> bool {
        self.clerk()
            .deadline(None)
            .is_some_and(|due| due <= self.now)
    }

    /// Whether to force the turn, if it should be run now.
    fn time_to_run(&self) -> Result<Option<bool>> {
        let status = self.campaign.status()?;
        let queried = !status.queries.is_empty() || self.held().iter().any(|held| held.query);
        if self.head().verdict().is_some()
            || queried
            || self.outbox()?.iter().any(|item| item.awaits_approval)
        {
            return Ok(None);
        }
        if status.is_ready() {
            return Ok(Some(false));
        }
        let fair = !self
            .untold()?
            .iter()
            .any(|commander| status.awaited.contains(commander));
        Ok((self.time_is_up() && fair).then_some(true))
    }

    /// Gives what happened, and anything about it that the referee should know.
    fn run_unattended(&mut self, force: bool) -> Result<(Option<String>, Vec<String>)> {
        let silent = list(
            self.campaign
                .status()?
                .awaited
                .iter()
                .map(|&commander| self.name(commander)),
        );
        let options = RunOptions {
            force,
            auto: false,
            formats: Format::ALL,
            held: &[],
            envelope: None,
        };
        let ran = self.run(options)?;
        let name = self.head().turn_name(ran.turn);
        let without = if force {
            format!(" without orders from {silent}")
        } else {
            String::new()
        };
        let happened = match ran.stop {
            Stop::Finished => Some(format!("{name} has been run{without}.")),
            Stop::Battles(open) => Some(format!(
                "{name} has been run{without}, up to {}.",
                count(open.len(), "battle", "battles")
            )),
            Stop::Orders { .. } | Stop::Unreadable(_) => None,
        };
        // Remarks that quote orders were answered in their senders' receipts.
        let remarks = ran
            .remarks
            .into_iter()
            .filter(|remark| remark.quotes.is_none());
        Ok((
            happened,
            remarks.map(|remark| remark.problem.to_string()).collect(),
        ))
    }

    fn reminders(&self, status: &Status) -> Result<Vec<Item>> {
        let turn = self.head().next_turn();
        let reminder = self
            .ledger
            .opened
            .get(&turn)
            .zip(self.clerk().deadline(None))
            .and_then(|(&opened, due)| {
                Some((
                    due,
                    self.campaign
                        .settings
                        .schedule
                        .reminder(opened, due, self.now)?,
                ))
            });
        let Some((due, at)) = reminder else {
            return Ok(Vec::new());
        };
        let untold = self.untold()?;
        let remind = |&commander: &CommanderId| {
            let id = self
                .clerk()
                .id(commander, &["reminder", &turn.to_string(), &at.to_string()]);
            let wanted = !self.ledger.sent.contains_key(&id) && !untold.contains(&commander);
            let what = format!("reminder for {}", self.clerk().turn_name(turn));
            let is_queried = status.queries.contains_key(&commander);
            self.item(commander, id, what, Kind::Reminder { due, is_queried })
                .filter(|_| wanted)
        };
        let owing = status.awaited.iter().chain(status.queries.keys());
        Ok(owing.filter_map(remind).collect())
    }
}
