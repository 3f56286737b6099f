//! Writes out each mail that is due.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::json;

use super::compose::Draft;
use super::entry::Reply;
use super::office::Office;
use super::outbox::{Bundle, Item, Kind};
use super::wording::Foreword;
use crate::campaign::Outgoing;
use crate::engine::CommanderId;
use crate::prose::capitalised;
use crate::report::Format;
use crate::settings::Silent;

/// The dispatches and sheets that some mails carry, by commander, turn and sheet number.
pub(super) struct Papers(BTreeMap<(CommanderId, u32, Option<u32>), Outgoing>);

impl Papers {
    fn get(&self, commander: CommanderId, turn: u32, sheet: Option<u32>) -> Result<&Outgoing> {
        self.0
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
        Ok(Papers(papers.into_iter().map(place).collect()))
    }

    pub(super) fn message(&self, item: &Item, papers: &Papers) -> Result<Vec<u8>> {
        let (clerk, head, settings) = (self.clerk(), self.head(), &self.campaign.settings);
        let next = head.next_turn();
        let commander = || item.commander.context("this mail is for no commander");
        let draft = match &item.kind {
            Kind::Dispatch(bundle) => self.dispatch(commander()?, bundle, papers)?,
            Kind::Sheet(sheet) => clerk.draft(
                papers.get(sheet.commander, sheet.turn, sheet.sheet)?,
                next,
                Foreword::default(),
            )?,
            Kind::Reply(Reply {
                subject,
                thread,
                text,
                ..
            }) => Draft {
                subject: subject.clone(),
                thread: thread.clone(),
                text: text.clone(),
                ..Draft::default()
            },
            Kind::Reminder(due) => {
                let data = json!({
                    "campaign": head.title,
                    "commander": self.name(commander()?),
                    "next": clerk.turn_name(next),
                    "deadline": settings.schedule.show(*due),
                    "built_in": settings.silent == Silent::BuiltIn,
                });
                Draft {
                    subject: clerk.subject(
                        commander()?,
                        &format!("{} reminder", head.turn_name(next)),
                        next,
                    ),
                    thread: clerk.thread(commander()?, head.turn),
                    text: clerk.words("reminder.txt", &data)?,
                    ..Draft::default()
                }
            }
            Kind::Notice(matters) => {
                let matters: Vec<String> = matters
                    .iter()
                    .map(|matter| capitalised(&matter.text))
                    .collect();
                let text = clerk.words(
                    "notice.txt",
                    &json!({ "campaign": head.title, "matters": matters }),
                )?;
                Draft {
                    subject: format!("{}: for the referee", head.title),
                    text,
                    ..Draft::default()
                }
            }
        };
        clerk.message(
            &Draft {
                id: item.id.clone(),
                ..draft
            },
            Some(&item.address),
        )
    }

    fn dispatch(&self, commander: CommanderId, bundle: &Bundle, papers: &Papers) -> Result<Draft> {
        let clerk = self.clerk();
        let (&turn, earlier) = bundle
            .turns
            .split_last()
            .context("there is no dispatch to send")?;
        let paper = papers.get(commander, turn, None)?;
        let sent_before = self.ledger.editions.contains_key(self.file(commander));
        let deadline = self
            .deadline(self.opens(bundle))
            .filter(|_| paper.asks_orders && turn == self.head().turn);
        let foreword = Foreword {
            corrected: bundle
                .corrected
                .iter()
                .filter(|&&t| t != turn)
                .map(|&t| clerk.turn_name(t))
                .collect(),
            set_aside: self
                .campaign
                .set_aside()
                .any(|orders| orders.commander == commander),
            taking_over: sent_before && clerk.edition(commander, 0).is_none(),
            attached: earlier.iter().map(|&turn| clerk.turn_name(turn)).collect(),
            deadline: deadline.map(|due| self.campaign.settings.schedule.show(due)),
            ..Foreword::default()
        };
        let attach = |&turn: &u32| {
            let text = papers
                .get(commander, turn, None)?
                .printed
                .txt
                .clone()
                .unwrap_or_default();
            Ok((format!("{}.txt", self.head().turn_name(turn)), text))
        };
        let files = earlier.iter().map(attach).collect::<Result<_>>()?;
        Ok(Draft {
            files,
            ..clerk.draft(paper, self.head().next_turn(), foreword)?
        })
    }
}
