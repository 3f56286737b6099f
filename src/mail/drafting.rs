//! Writes out each mail that is due.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::compose::Draft;
use super::office::Office;
use super::outbox::{Bundle, Item, Kind};
use super::wording::Foreword;
use crate::campaign::Outgoing;
use crate::engine::CommanderId;
use crate::report::Format;

/// What some mails are written from.
pub(super) struct Papers {
    /// Dispatches and sheets, by commander, turn and sheet number.
    printed: BTreeMap<(CommanderId, u32, Option<u32>), Outgoing>,
    /// Those whose orders for the open turn are in. It is filled only if a correction is due.
    answered: BTreeSet<CommanderId>,
}

impl Papers {
    fn get(&self, commander: CommanderId, turn: u32, sheet: Option<u32>) -> Result<&Outgoing> {
        self.printed
            .get(&(commander, turn, sheet))
            .context("a paper that is due was not printed")
    }
}

impl Office {
    /// Prints from the snapshots, which unlike `reports/` cannot be stale or edited. Each is read once.
    pub(super) fn papers(&self, items: &[Item]) -> Result<Papers> {
        let mut wanted: BTreeMap<(u32, bool), Vec<CommanderId>> = BTreeMap::new();
        for item in items {
            let Kind::Dispatch(Bundle { turns, .. }) = &item.kind else {
                continue;
            };
            for turn in turns {
                let attached = Some(turn) != turns.last();
                wanted
                    .entry((*turn, attached))
                    .or_default()
                    .extend(item.commander);
            }
        }
        let mut papers = Vec::new();
        if items.iter().any(|item| matches!(item.kind, Kind::Sheet(_))) {
            papers = self.campaign.open_sheets(&[Format::Eml])?;
        }
        for ((turn, attached), commanders) in wanted {
            let format = if attached { Format::Txt } else { Format::Eml };
            papers.extend(self.campaign.dispatches(turn, &commanders, &[format])?);
        }
        let place = |paper: Outgoing| ((paper.commander, paper.turn, paper.sheet), paper);
        let corrects = |item: &Item| matches!(&item.kind, Kind::Dispatch(bundle) if !bundle.corrected.is_empty());
        let mut answered = BTreeSet::new();
        if items.iter().any(corrects) {
            answered.extend(self.campaign.status()?.received);
        }
        let printed = papers.into_iter().map(place).collect();
        Ok(Papers { printed, answered })
    }

    pub(super) fn message(&self, item: &Item, papers: &Papers) -> Result<Vec<u8>> {
        let writer = self.writer()?;
        let commander = || item.commander.context("this mail is for no commander");
        let draft = match &item.kind {
            Kind::Dispatch(bundle) => self.dispatch(commander()?, bundle, papers)?,
            Kind::Sheet(sheet) => {
                writer.sheet(papers.get(sheet.commander, sheet.turn, sheet.sheet)?)?
            }
            Kind::Reply(reply) => Draft {
                subject: reply.subject.clone(),
                thread: reply.thread.clone(),
                text: reply.text.clone(),
                ..Draft::default()
            },
            &Kind::Reminder { due, is_queried } => {
                writer.reminder(commander()?, due, is_queried)?
            }
            Kind::Notice(matters) => {
                writer.notice(matters.iter().map(|matter| matter.text.as_str()))?
            }
        };
        let id = item.id.clone();
        writer
            .clerk
            .message(&Draft { id, ..draft }, Some(&item.address))
    }

    fn dispatch(&self, commander: CommanderId, bundle: &Bundle, papers: &Papers) -> Result<Draft> {
        let clerk = self.clerk();
        let printed = |&turn: &u32| papers.get(commander, turn, None);
        let all: Vec<_> = bundle.turns.iter().map(printed).collect::<Result<_>>()?;
        let (paper, earlier) = all.split_last().context("there is no dispatch to send")?;
        let corrected = bundle.corrected.iter().filter(|&&turn| turn != paper.turn);
        let sent_before = self.ledger.editions.contains_key(self.file(commander));
        let taking_over = sent_before && clerk.edition(commander, 0).is_none();
        let is_withdrawn = |turn: &&u32| {
            let sheet = (**turn, self.file(commander).to_owned());
            !taking_over && self.ledger.sheets.get(&sheet) == Some(&true)
        };
        let orders_stand = paper.asks_orders
            && bundle.corrected.contains(&self.head().turn)
            && papers.answered.contains(&commander);
        let mut set_aside = self.campaign.set_aside();
        let name = |&turn: &u32| clerk.turn_name(turn);
        let foreword = Foreword {
            corrected: corrected.map(name).collect(),
            withdrawn: bundle.turns.iter().filter(is_withdrawn).map(name).collect(),
            set_aside: !taking_over
                && !orders_stand
                && set_aside.any(|orders| orders.commander == commander),
            orders_stand,
            taking_over,
            ..Foreword::default()
        };
        self.writer()?
            .dispatch(paper, earlier, self.opens(bundle), foreword)
    }
}
