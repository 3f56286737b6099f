//! `submit`: filing a commander's orders, and telling him what was understood.

use anyhow::Result;
use serde::Serialize;

use super::layout::{self, in_orders};
use super::{Campaign, Remark, disk};
use crate::engine::{CommanderId, Head, Letter, Phase, Play, ReadBack};
use crate::input::Problems;
use crate::orders::{Message, OrderFile, Query, Reading, Source};
use crate::prose;
use crate::report::Templates;

/// What became of a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Filing {
    Accepted,
    /// Some of it is queried; the rest is accepted.
    Queried,
    /// There was nothing in it but talk.
    NotFound,
    /// The turn has closed, or the game is over.
    Late,
    /// None of it was taken, for the reason in the summary.
    Refused,
}

/// The answer to a submission. It holds nothing but the sender's own words and knowledge.
#[derive(Clone, Debug, Serialize)]
pub struct Receipt {
    campaign: String,
    pub commander: String,
    turn: u32,
    /// "Day 2"
    title: String,
    pub filing: Filing,
    summary: String,
    /// Every query that is still open, from this submission or an earlier one.
    queries: Vec<Query>,
    /// All his orders for the turn, from this submission and earlier ones.
    read_back: ReadBack,
    notes: Vec<String>,
    messages: Vec<Message>,
    unread: Vec<String>,
}

impl Receipt {
    /// The answer to `reading`, once it has been added to his `file` for the turn.
    pub fn of(
        game: &dyn Play,
        commander: CommanderId,
        file: &OrderFile,
        reading: Reading<()>,
    ) -> Self {
        let whole = game.read(commander, Source::File(file));
        let (filing, summary) = sum_up(&reading, &Letter::new(commander, &whole));
        let with_line = |open: Query| Query {
            line: reading
                .queries
                .iter()
                .take(100)
                .find(|new| new.text == open.text && new.force == open.force)
                .and_then(|new| new.line),
            ..open
        };
        let queries = whole.queries.into_iter().map(with_line).collect();
        let read_back = game.read_back(commander, Source::File(file));
        let Reading {
            notes,
            messages,
            unread,
            ..
        } = reading;
        Self {
            queries,
            read_back,
            notes,
            messages,
            unread,
            ..Self::bare(game.head(), commander, filing, summary)
        }
    }

    fn bare(head: &Head, commander: CommanderId, filing: Filing, summary: String) -> Self {
        let turn = if head.verdict().is_some() {
            head.turn
        } else {
            head.next_turn()
        };
        Self {
            campaign: head.title.clone(),
            commander: head.roster[commander].name.clone(),
            turn,
            title: head.turn_name(turn),
            filing,
            summary,
            queries: Vec::new(),
            read_back: ReadBack::default(),
            notes: Vec::new(),
            messages: Vec::new(),
            unread: Vec::new(),
        }
    }

    pub fn text(&self, templates: &Templates) -> Result<String> {
        templates.render("shared/receipt.txt", self)
    }
}

impl Campaign {
    /// Reads orders as one commander's staff would, and files nothing.
    pub fn read(&self, commander: CommanderId, source: Source) -> Result<Reading<()>> {
        Ok(self.game()?.read(commander, source))
    }

    /// Adds orders to those he has given this turn. They reach the disk with [`Self::save_orders`].
    /// Taking the same submission twice running changes nothing.
    pub fn submit(&mut self, commander: CommanderId, reading: Reading<()>) -> Result<Receipt> {
        if let Some((filing, summary)) = self.turned_away(commander, &reading) {
            return Ok(Receipt {
                unread: if filing == Filing::NotFound {
                    reading.unread
                } else {
                    Vec::new()
                },
                ..self.receipt(commander, filing, summary)
            });
        }
        let mut file = self.orders_so_far(commander)?;
        file.amend(&reading);
        if file
            .to_yaml(&self.head().roster[commander].name, self.head().next_turn())
            .len()
            > OrderFile::MAX_BYTES
        {
            let summary =
                "Nothing was taken: your orders for this turn would pass the limit of 1 MiB.";
            return Ok(self.receipt(commander, Filing::Refused, summary.to_owned()));
        }
        let receipt = Receipt::of(self.game()?, commander, &file, reading);
        self.pending.insert(commander, file);
        Ok(receipt)
    }

    /// A receipt that says only this.
    fn receipt(&self, commander: CommanderId, filing: Filing, summary: String) -> Receipt {
        Receipt::bare(self.head(), commander, filing, summary)
    }

    pub fn receipt_text(&self, receipt: &Receipt) -> Result<String> {
        receipt.text(&self.press()?.templates)
    }

    fn turned_away(
        &self,
        commander: CommanderId,
        reading: &Reading<()>,
    ) -> Option<(Filing, String)> {
        let misaddressed = self.misaddressed(commander, &reading.commander, &reading.turn);
        let (filing, summary) = match self.head().phase {
            Phase::Over(_) => (Filing::Late, "These orders are late: the campaign is over."),
            Phase::Battles(_) => (
                Filing::Late,
                "These orders are late: the turn has closed, and they are not obeyed. Send your next orders when its dispatch reaches you.",
            ),
            Phase::Orders if !misaddressed.is_empty() => {
                return Some((
                    Filing::Refused,
                    format!("Nothing was taken.\n{misaddressed}"),
                ));
            }
            Phase::Orders if reading.is_empty() => (
                Filing::NotFound,
                "No orders were found. Start each order with the name of one of your forces and a colon, or write \"No change\".",
            ),
            Phase::Orders => return None,
        };
        Some((filing, summary.to_owned()))
    }

    /// His file as a reading of it would have left it, so that a hand-written one can be amended too.
    fn orders_so_far(&self, commander: CommanderId) -> Result<OrderFile> {
        if let Some(pending) = self.pending.get(&commander) {
            return Ok(pending.clone());
        }
        let mut file = OrderFile::default();
        if let Some(paths) = self
            .list_orders(self.head().next_turn())?
            .files
            .get(&commander)
        {
            let veil = |problem| {
                self.veiled(Remark {
                    quotes: Some(commander),
                    problem,
                })
            };
            let filed = self
                .read_filed(commander, paths)
                .map_err(|problems| problems.into_iter().map(veil).collect::<Problems>())?;
            file.amend(&self.read(commander, filed.written.source())?);
        }
        Ok(file)
    }

    /// Writes every order file that has been amended.
    pub fn save_orders(&mut self) -> Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let turn = self.head().next_turn();
        let listing = self.list_orders(turn)?;
        for (commander, file) in &self.pending {
            let named = &self.head().roster[*commander];
            let earlier = listing.files.get(commander).and_then(|paths| paths.first());
            let own = earlier
                .filter(|path| layout::yaml_stem(path).is_some())
                .cloned();
            let path = own.unwrap_or_else(|| in_orders(turn, &format!("{}.yaml", named.file)));
            disk::write(
                &self.dir().join(&path),
                file.to_yaml(&named.name, turn).as_bytes(),
            )?;
            if let Some(text_file) = earlier.filter(|earlier| **earlier != path) {
                let kept = disk::unused(|copy| {
                    self.dir().join(format!(
                        "state/replaced/{turn:03}-{}-{copy}.txt",
                        named.file
                    ))
                });
                disk::shift(&self.dir().join(text_file), &kept)?;
            }
        }
        self.pending.clear();
        Ok(())
    }
}

fn sum_up(new: &Reading<()>, whole: &Letter) -> (Filing, String) {
    let queried = prose::count(whole.queries.len(), "order is", "orders are");
    if !new.queries.is_empty() {
        let summary = format!(
            "{queried} queried. A force whose order is queried keeps its earlier one, and the turn waits until you send a correction. Anything else you sent is accepted."
        );
        (Filing::Queried, summary)
    } else if !whole.queries.is_empty() {
        (
            Filing::Accepted,
            format!(
                "These orders are accepted, but {queried} still queried from before. The turn waits until you send a correction."
            ),
        )
    } else if !whole.answered {
        (Filing::Accepted, "Your words are passed on. Your orders are still awaited: send them, or write \"No change\".".to_owned())
    } else {
        (Filing::Accepted, "Your orders are accepted. Until the turn is run, a later order for a force replaces its earlier one.".to_owned())
    }
}
