//! What a letter holds for one commander: orders, and things that he must be told were not read.

use std::borrow::Cow;

use anyhow::Result;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::echo::Echo;
use super::office::Office;
use super::read::{Attachment, Letter, page_text};
use crate::campaign::in_reports;
use crate::engine::CommanderId;
use crate::input::{self, Problem, Problems};
use crate::orders::{OrderFile, Reading, Source};
use crate::report::Format;

#[derive(Default)]
pub(super) struct Contents {
    /// The attached files and the body, as one submission.
    pub reading: Reading<()>,
    /// Why what should hold orders cannot be read.
    pub faults: Vec<String>,
    /// Files of other kinds.
    pub unopened: Vec<String>,
    /// Orders in the subject, the quoted text or the signature that are not the game's own words.
    pub misplaced: Option<Box<Reading<()>>>,
}

enum Enclosure {
    Text(String),
    File(OrderFile),
}

impl Enclosure {
    fn source(&self) -> Source<'_> {
        match self {
            Enclosure::Text(text) => Source::Text(text),
            Enclosure::File(file) => Source::File(file),
        }
    }

    fn text(text: String) -> Result<Enclosure, Problems> {
        if text.len() > OrderFile::MAX_BYTES {
            let long = Problem::new("the text is over the limit of 1 MiB");
            return Err(long.mend("send the orders alone").into());
        }
        Ok(Enclosure::Text(text))
    }

    fn attached(name: &str, bytes: &[u8]) -> Result<Enclosure, Problems> {
        let text = input::decode(bytes)?;
        if [".yaml", ".yml"]
            .iter()
            .any(|ending| name.to_lowercase().contains(ending))
        {
            OrderFile::parse(&text).map(Enclosure::File)
        } else {
            Enclosure::text(text)
        }
    }
}

/// The forces that a reading gives orders to, understood or not.
pub(super) fn forces(reading: &Reading<()>) -> impl Iterator<Item = &String> {
    let queried = reading
        .queries
        .iter()
        .filter_map(|query| query.force.as_ref());
    reading
        .orders
        .iter()
        .map(|order| &order.force)
        .chain(queried)
        .unique()
}

/// Takes out whatever a reading says of the forces for which `drop` is true.
pub(super) fn forget(reading: &mut Reading<()>, drop: impl Fn(&String) -> bool) {
    reading.orders.retain(|order| !drop(&order.force));
    reading
        .queries
        .retain(|query| !query.force.as_ref().is_some_and(&drop));
}

fn merge(all: &mut Reading<()>, later: Reading<()>) {
    let replaced: FxHashSet<&String> = later.orders.iter().map(|order| &order.force).collect();
    forget(all, |force| replaced.contains(force));
    all.commander = all.commander.take().or(later.commander);
    all.turn = all.turn.or(later.turn);
    all.no_change |= later.no_change;
    all.orders.extend(later.orders);
    all.queries.extend(later.queries);
    all.unchanged.extend(later.unchanged);
    all.notes.extend(later.notes);
    all.messages.extend(later.messages);
    all.unread.extend(later.unread);
}

/// What the writer put in front of the game's title or key, if it is more than `Re:` and its like.
fn own_subject(subject: &str, title: &str) -> Option<String> {
    let own = subject.split(title).next()?.split('[').next()?;
    let worded = own.split_whitespace().any(|word| !word.ends_with(':'));
    // The quotation mark parts it from whatever is read before it.
    worded.then(|| format!(">\n{own}"))
}

impl Contents {
    /// Whether the writer plainly meant to give orders.
    pub fn is_meant(&self) -> bool {
        !self.reading.is_empty() || !self.faults.is_empty()
    }
}

impl Office {
    pub(super) fn contents(
        &self,
        commander: CommanderId,
        letter: &Letter,
        echo: &Echo,
    ) -> Result<Contents> {
        let mut contents = Contents::default();
        let mut body = Cow::Borrowed(&letter.body);
        if let Some(start) = echo.start_in(&body) {
            body.to_mut().quote_from(start);
        }
        if body.fresh.iter().any(|line| echo.is_copied(line)) {
            contents.reading.unread = body.to_mut().cut_out(|line| echo.is_copied(line));
        }
        let mut enclosures = Vec::new();
        for Attachment { name, bytes } in &letter.attachments {
            match bytes {
                // An earlier dispatch that he sends back holds his old orders.
                Some(bytes) if echo.opens(&String::from_utf8_lossy(bytes)) => {}
                Some(bytes) => {
                    enclosures.push(Enclosure::attached(name, bytes).map_err(|p| p.in_file(name)))
                }
                None => contents.unopened.push(name.clone()),
            }
        }
        // The body comes last, so that an afterthought typed there amends the attached file.
        enclosures.push(Enclosure::text(body.text()));
        if body.overlong {
            let long = Problem::new("the text is over the limit of 200,000 lines");
            enclosures.push(Err(long.mend("send the orders alone").into()));
        }
        for enclosure in enclosures {
            match enclosure {
                Ok(found) => merge(
                    &mut contents.reading,
                    self.campaign.read(commander, found.source())?,
                ),
                Err(problems) => contents.faults.push(problems.to_string()),
            }
        }
        // Line numbers mean nothing to someone who typed into a mail.
        contents
            .reading
            .queries
            .iter_mut()
            .for_each(|query| query.line = None);

        let subject = own_subject(&letter.subject, &self.head().title);
        let aside = echo
            .foreign(&body.quoted)
            .chain(&body.signature)
            .chain(&subject)
            .join("\n");
        if !aside.is_empty() && aside.len() <= OrderFile::MAX_BYTES {
            let Reading {
                orders,
                mut queries,
                no_change,
                ..
            } = self.campaign.read(commander, Source::Text(&aside))?;
            queries.retain(|query| query.force.is_some());
            let found = Reading {
                orders,
                queries,
                no_change,
                ..Reading::default()
            };
            contents.misplaced = (!found.is_empty()).then(|| Box::new(found));
        }
        Ok(contents)
    }

    /// What a commander was sent about the orders for `turn`.
    pub(super) fn echo(&self, commander: CommanderId, turn: u32) -> Result<Echo> {
        let mut echo = Echo::default();
        let told = turn.saturating_sub(1).min(self.head().turn);
        let printed = |ending: &str| {
            let path = in_reports(told, &format!("{}.{ending}", self.file(commander)));
            std::fs::read_to_string(self.campaign.dir().join(path)).ok()
        };
        let text = match printed("txt") {
            Some(text) => Some(text),
            None => self
                .campaign
                .dispatches(told, &[commander], &[Format::Txt])?
                .pop()
                .and_then(|paper| paper.printed.txt),
        };
        echo.learn(&text.unwrap_or_default());
        echo.learn(&page_text(&printed("html").unwrap_or_default()));
        let replies = self
            .ledger
            .told
            .get(self.file(commander))
            .into_iter()
            .flatten();
        replies.for_each(|text| echo.learn(text));
        Ok(echo)
    }
}
