//! Gathers orders as they are read, and settles which stands for each force.

mod copies;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::draft::{Book, OrderIn, Outcome};
use super::heading::Heading;
use super::page::Page;
use super::speller::Speller;
use super::tokens::{Tokens, one_line};
use super::{
    ForceOrder, Language, Message, Name, Names, Objection, OrderFile, Reading, prose, words,
};
use crate::input::MIB;

/// What `All:` may grow to once every force has its copy.
const MOST_COPIED: usize = 16 * MIB;

pub(super) struct Sheet<'a, L: Language> {
    pub language: &'a L,
    pub speller: &'a Speller,
    pub reading: Reading<OrderIn<L>>,
    correspondents: &'a [&'a str],
    addressees: OnceCell<Names>,
    rows: Vec<Row<'a, OrderIn<L>>>,
    row_of: FxHashMap<&'a str, usize>,
    /// The order under `All:`, and the forces that it leaves out.
    all: Option<(Given<'a, L>, Vec<Name<'a>>)>,
    /// The latest order, which "ditto" repeats.
    above: Option<(&'a Book<L>, Option<String>)>,
    /// How many bytes of orders have been copied.
    copied: usize,
    unread: Vec<(u32, String)>,
}

/// An order as read by one phrasebook.
pub(super) struct Given<'a, L: Language> {
    pub outcome: Outcome<OrderIn<L>>,
    pub book: &'a Book<L>,
    pub line: Option<u32>,
}

struct Row<'a, O> {
    force: &'a str,
    order: Option<ForceOrder<O>>,
    query: Option<super::Query>,
    unchanged: bool,
}

impl<'a, L: Language> Sheet<'a, L> {
    pub fn new(language: &'a L, speller: &'a Speller, correspondents: &'a [&'a str]) -> Self {
        Self {
            language,
            speller,
            reading: Reading::default(),
            correspondents,
            addressees: OnceCell::new(),
            rows: Vec::new(),
            row_of: FxHashMap::default(),
            all: None,
            above: None,
            copied: 0,
            unread: Vec::new(),
        }
    }

    pub fn read_file(&mut self, file: &'a OrderFile) {
        self.reading.commander = file.commander.clone();
        self.reading.turn = file.turn;
        self.reading.no_change = file.no_change;
        for entry in &file.entries {
            let line = Some(entry.text.line).filter(|&line| line > 0);
            match &entry.heading {
                Some(heading) => self.read_entry(heading, &entry.text, line),
                None => prose::read(&entry.text, line.map_or(0, |line| line - 1), self),
            }
        }
        self.reading.notes.extend(file.notes.iter().cloned());
        for message in &file.messages {
            self.message(
                &message.to,
                message.text.clone(),
                Some(message.line).filter(|&line| line > 0),
            );
        }
        self.reading.queries.extend(file.queried.iter().cloned());
    }

    fn read_entry(&mut self, heading: &'a str, text: &str, line: Option<u32>) {
        let (language, key) = (
            self.language,
            Page::of_one_order(heading, self.language, self.speller),
        );
        let addressed = key.addressed(0).filter(|(_, end)| *end == key.tokens.len());
        let page = Page::of_one_order(text, language, self.speller);
        let given = |force| {
            let book = language.phrasebook(force);
            Given {
                outcome: page.whole_order(book),
                book,
                line,
            }
        };
        match (addressed, self.first_of_all()) {
            (Some((Heading::Forces(forces), _)), _) => {
                if let Some(first) = forces.first() {
                    self.give(&forces, given(*first));
                }
            }
            (Some((Heading::All { except }, _)), Some(first)) => {
                self.give_all(given(first), except)
            }
            _ => {
                let objection = key.not_a_force(0..key.tokens.len());
                self.query(objection, &format!("{heading}: {text}"), line);
            }
        }
        for (_, comment) in &page.tokens.comments {
            self.unread(line.unwrap_or(0), comment);
        }
    }

    /// The force whose phrasebook `All:` is first read by, if it addresses any.
    pub fn first_of_all(&self) -> Option<Name<'a>> {
        self.language
            .forces()
            .iter()
            .find(|force| self.language.in_all(*force))
    }

    pub fn has_orders(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Whether anything has been said to this force so far.
    pub fn names(&self, force: Name) -> bool {
        self.row_of.contains_key(force.text)
    }

    pub fn give_all(&mut self, given: Given<'a, L>, except: Vec<Name<'a>>) {
        let given = self.copied(given);
        if matches!(given.outcome, Outcome::Blank) {
            return;
        }
        if let Some((
            Given {
                outcome: Outcome::Understood { text, .. } | Outcome::Queried { text, .. },
                line,
                ..
            },
            _,
        )) = self.all.replace((given, except))
        {
            self.superseded("All", &text, line);
        }
    }

    pub fn give(&mut self, forces: &[Name<'a>], given: Given<'a, L>) {
        let given = self.copied(given);
        if let [only] = forces
            && std::ptr::eq(self.language.phrasebook(*only), given.book)
        {
            return self.enter(*only, given.outcome, given.line);
        }
        for force in forces {
            let book = self.language.phrasebook(*force);
            let outcome = match &given.outcome {
                Outcome::Understood { text, .. } | Outcome::Queried { text, .. }
                    if !std::ptr::eq(book, given.book) =>
                {
                    Page::of_one_order(text, self.language, self.speller).whole_order(book)
                }
                outcome => outcome.clone(),
            };
            self.enter(*force, outcome, given.line);
        }
    }

    fn enter(&mut self, name: Name<'a>, outcome: Outcome<OrderIn<L>>, line: Option<u32>) {
        let (force, adds_up) = (name.text, self.language.phrasebook(name).actions.fallbacks);
        if matches!(outcome, Outcome::Blank) {
            return;
        }
        let place = *self.row_of.entry(force).or_insert(self.rows.len());
        if place == self.rows.len() {
            self.rows.push(Row {
                force,
                order: None,
                query: None,
                unchanged: false,
            });
        }
        let row = &mut self.rows[place];
        let mut replaced = [row.query.take().map(|query| (query.text, query.line)), None];
        row.unchanged = matches!(outcome, Outcome::Unchanged);
        match (outcome, &mut row.order) {
            (Outcome::Understood { order, text }, Some(earlier)) if adds_up => {
                earlier.text += &format!("; {text}");
                earlier.order.steps.extend(order.steps);
                earlier.order.rules.extend(order.rules);
            }
            (Outcome::Understood { order, text }, _) => {
                let earlier = row.order.replace(ForceOrder {
                    force: force.to_owned(),
                    text,
                    line,
                    order,
                });
                replaced[1] = earlier.map(|earlier| (earlier.text, earlier.line));
            }
            (Outcome::Queried { objection, text }, _) => {
                row.query = Some(objection.query(Some(force.to_owned()), text, line))
            }
            (Outcome::Blank | Outcome::Unchanged | Outcome::Copy { .. }, _) => {}
        }
        for (text, line) in replaced.into_iter().flatten() {
            self.superseded(force, &text, line);
        }
    }

    fn superseded(&mut self, force: &str, text: &str, line: Option<u32>) {
        self.unread(
            line.unwrap_or(0),
            &format!("{force}: {text} (replaced by a later order)"),
        );
    }

    /// A query that belongs to no force.
    pub fn query(&mut self, objection: Objection, text: &str, line: Option<u32>) {
        self.reading
            .queries
            .push(objection.query(None, one_line(text), line));
    }

    pub fn addressees(&self) -> &Names {
        self.addressees
            .get_or_init(|| self.correspondents.iter().collect())
    }

    pub fn message(&mut self, to: &str, text: String, line: Option<u32>) {
        let tokens = Tokens::new(to);
        match self.addressees().get(to).map(|name| name.text.to_owned()) {
            Some(to) => self.reading.messages.push(Message { to, text }),
            None if tokens.phrase(0, words::REFEREE) == Some(tokens.len()) => {
                self.reading.notes.push(text)
            }
            None => {
                let objection =
                    self.speller
                        .unknown(to, "a commander you can write to", self.addressees());
                self.query(objection, &format!("Message to {to}: {text}"), line);
            }
        }
    }

    pub fn unread(&mut self, line: u32, text: &str) {
        self.unread.push((line, one_line(text)));
    }

    fn expand_all(&mut self, all: Given<'a, L>, except: &[Name]) {
        let unnamed = |force: &Name| {
            self.language.in_all(*force) && !self.names(*force) && !except.contains(force)
        };
        let forces: Vec<_> = self.language.forces().iter().filter(unnamed).collect();
        let one_book = forces
            .iter()
            .all(|force| std::ptr::eq(self.language.phrasebook(*force), all.book));
        match all.outcome {
            Outcome::Unchanged => self.reading.no_change = true,
            Outcome::Queried { objection, text } if one_book => {
                self.query(objection, &format!("All: {text}"), all.line)
            }
            Outcome::Understood { text, .. } if forces.is_empty() => {
                self.unread(
                    all.line.unwrap_or(0),
                    &format!("All: {text} (every force has an order of its own)"),
                );
            }
            Outcome::Understood { text, .. } | Outcome::Queried { text, .. }
                if text.len().saturating_mul(forces.len()) > MOST_COPIED =>
            {
                self.query(too_long(), &format!("All: {text}"), all.line);
            }
            _ => self.give(&forces, all),
        }
    }

    pub fn finish(mut self) -> Reading<OrderIn<L>> {
        if let Some((all, except)) = self.all.take() {
            self.expand_all(all, &except);
        }
        let mut reading = self.reading;
        for row in self.rows {
            if row.unchanged && row.order.is_none() {
                reading.no_change = true;
                reading.unchanged.push(row.force.to_owned());
            }
            reading.orders.extend(row.order);
            reading.queries.extend(row.query);
        }
        reading.queries.sort_by_key(|query| query.line);
        self.unread.sort_by_key(|(line, _)| *line);
        reading.unread = self.unread.into_iter().map(|(_, text)| text).collect();
        reading
    }
}

fn too_long() -> Objection {
    Objection::new(
        "this order is too long to give to so many forces",
        "shorten it",
    )
}
