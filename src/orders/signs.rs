//! Telling an order from talk, where the grammar alone cannot.

use super::clause::{Fault, Gap};
use super::draft::{Book, Draft};
use super::matcher::Part;
use super::page::{Conjunction, Heading, Page};
use super::tokens::Kind;
use super::{Language, Name, words};

const LONGEST_HEADING: usize = 7;
/// How far along a line its sense is looked for.
const GLANCE: usize = 20;

/// Something meant as a heading that is not written as one.
pub(super) enum NearHeading<'a> {
    /// A force's name with a hyphen, or on a line of its own; its order starts at `body`.
    Loose { forces: Vec<Name<'a>>, body: usize },
    /// Whoever is addressed, running straight into an order: "Bleu is to hold".
    Unmarked { heading: Heading<'a>, body: usize },
    /// Forces that are told something in no words of the language: "Send Bleu north".
    Hinted { forces: Vec<Name<'a>> },
    /// A name that is none of his forces, ending at `mark`.
    Unknown { mark: usize },
}

impl<'a, L: Language> Page<'a, L> {
    pub fn near_heading(&self, at: usize) -> Option<NearHeading<'a>> {
        self.known_near_heading(at)
            .or_else(|| self.unknown_heading(at))
            .or_else(|| self.hinted(at))
    }

    /// An order as a plain sentence: "Bleu, hold", "Tell Bleu to hold" or "Everyone hold".
    pub fn unmarked(&self, at: usize) -> Option<NearHeading<'a>> {
        let tokens = &self.tokens;
        let name = tokens.phrase(at, words::BIDDINGS).unwrap_or(at);
        let (heading, books, end) = match self.forces(name) {
            Some((forces, end)) => {
                let book = self.language.phrasebook(*forces.first()?);
                (Heading::Forces(forces), vec![book], end)
            }
            None => {
                let end = tokens.phrase(name, words::ALL)?;
                (Heading::All, self.books(), end)
            }
        };
        let body = end + usize::from(matches!(tokens.word(end), "," | ";" | "="));
        let whole = || {
            books.iter().any(|book| self.clause(book, body).is_ok())
                || self.no_change(body).is_some()
        };
        (!tokens.starts_line(end) && whole()).then_some(NearHeading::Unmarked { heading, body })
    }

    fn hinted(&self, at: usize) -> Option<NearHeading<'a>> {
        let (forces, _) = self.forces(self.tokens.phrase(at, words::HINTS)?)?;
        Some(NearHeading::Hinted { forces })
    }

    fn known_near_heading(&self, at: usize) -> Option<NearHeading<'a>> {
        let tokens = &self.tokens;
        let Some((forces, end)) = self.forces(at) else {
            return self.unmarked(at);
        };
        let book = self.language.phrasebook(*forces.first()?);
        match tokens.kind(end) {
            Kind::Dash => Some(NearHeading::Loose { forces, body: end }),
            Kind::Hyphen => self
                .opens_order(book, end + 1)
                .then_some(NearHeading::Loose {
                    forces,
                    body: end + 1,
                }),
            _ if tokens.starts_line(end) => self
                .opens_order(book, self.gap(end).end)
                .then_some(NearHeading::Loose { forces, body: end }),
            _ => self.unmarked(at),
        }
    }

    /// A `Name:` that is close to a force's name, or followed by something like an order.
    fn unknown_heading(&self, at: usize) -> Option<NearHeading<'a>> {
        let tokens = &self.tokens;
        let mark = self.label(at)?;
        if tokens.phrase(at, words::LABELS) == Some(mark) || self.conjunction(at).is_some() {
            return None;
        }
        let (typed, body) = (tokens.typed(at..mark), self.gap(mark + 1).end);
        let forces = self.language.forces();
        if typed.len() > 2 && self.speller.closest_name(typed, forces).is_some() {
            return Some(NearHeading::Unknown { mark });
        }
        // A dash parts clauses too: "sneak to the mill - then hold".
        let name_like =
            (at..mark).all(|at| tokens.capitalised(at) || !words::leads_on(tokens.word(at)));
        let books = self.books();
        let could_head = tokens.kind(mark) == Kind::Colon
            || (name_like && !books.iter().any(|book| self.opens_order(book, at)));
        (could_head && books.iter().any(|book| self.opens_order(book, body)))
            .then_some(NearHeading::Unknown { mark })
    }

    /// The colon or dash after a few words on one line.
    pub fn label(&self, at: usize) -> Option<usize> {
        let tokens = &self.tokens;
        let in_a_name =
            |at| matches!(tokens.kind(at), Kind::Word | Kind::Hyphen) || tokens.abbreviates(at);
        let mark = (at..at + LONGEST_HEADING)
            .find(|&next| !in_a_name(next) || (next > at && tokens.starts_line(next)))?;
        let marked =
            matches!(tokens.kind(mark), Kind::Colon | Kind::Dash) && !tokens.starts_line(mark);
        (mark > at && marked).then_some(mark)
    }

    /// The different phrasebooks among his first few headings.
    pub fn books(&self) -> Vec<&'a Book<L>> {
        let mut books: Vec<&Book<L>> = Vec::new();
        for force in self.language.forces().iter().take(GLANCE) {
            let book = self.language.phrasebook(force);
            if !books.iter().any(|seen| std::ptr::eq(*seen, book)) {
                books.push(book);
            }
        }
        books
    }

    /// Whether a whole clause or an order word is written at `at`.
    pub fn opens_order(&self, book: &Book<L>, at: usize) -> bool {
        if self.conjunction(at).is_some() {
            let mut line =
                (at + 1..at + GLANCE).take_while(|&next| self.tokens.kind(next) != Kind::Stop);
            return line.any(|next| self.search(&book.actions, Part::Action, next).0.is_some());
        }
        let (found, attempt) = self.search(&book.actions, Part::Action, at);
        // "I will wait for your reply" is no order.
        found.is_some()
            || (attempt.got_anywhere() && self.tokens.phrase(at, words::MODALS).is_none())
    }

    /// Whether a line that is no whole clause belongs to the order above it all the same.
    pub fn continues(&self, draft: &Draft<L>, gap: Gap, fault: &Fault, after_talk: bool) -> bool {
        let (tokens, at) = (&self.tokens, gap.end);
        if after_talk && (self.wrapped(at) || gap.owed) {
            return false;
        }
        // Past any "Actually," or "No,".
        let opening = if tokens.kind(at + 1) == Kind::Comma || tokens.word(at) == "actually" {
            self.gap(at + 1).end
        } else {
            at
        };
        if !after_talk && tokens.phrase(opening, words::AFTERTHOUGHTS).is_some() {
            return true;
        }
        if let Some((conjunction, end)) = self.conjunction(at) {
            let mut sentence = (at..at + GLANCE)
                .take_while(|&next| next == at || tokens.kind(next - 1) != Kind::Stop);
            let to_the_referee =
                sentence.any(|next| matches!(tokens.word(next), "?" | "me" | "again"));
            return conjunction == Conjunction::Unless
                || fault.reach() > end + 1
                || !to_the_referee;
        }
        let Fault::Unmatched(attempt) = fault else {
            return true;
        };
        let lower_case = !tokens.capitalised(at);
        let joins_the_last_clause = draft.last.as_ref().is_some_and(|last| {
            let wants_a_name = !last.wanted.is_empty() && last.reach > at;
            last.reach > at + usize::from(!lower_case)
                || wants_a_name
                || (last.reach == at && self.misspelt_name(last).is_some())
        });
        let incomplete = tokens.phrase(at, words::CONNECTIVES).is_some()
            || (lower_case && tokens.phrase(at, words::WEAK_CONNECTIVES).is_some())
            || self.wrapped(at);
        gap.owed
            || self.opens_order(draft.book, at)
            || (!after_talk && (joins_the_last_clause || incomplete))
            || (self.lone_name(at) && self.misspelt_name(attempt).is_some())
            || self.misspelt_clause(draft.book, at)
    }

    /// Whether mending its first word would make the line start with a whole clause.
    pub fn misspelt_clause(&self, book: &Book<L>, at: usize) -> bool {
        let tokens = &self.tokens;
        let end = (at + 1..at + GLANCE)
            .find(|&end| tokens.starts_line(end))
            .unwrap_or(at + GLANCE);
        if end == at + 1 && tokens.capitalised(at) {
            return false;
        }
        self.misspelt_verb(at, &book.actions.offered())
            .is_some_and(|verb| {
                let mended = format!("{verb} {}", tokens.typed(at + 1..end));
                Page::of_one_order(&mended, self.language, self.speller)
                    .clause(book, 0)
                    .is_ok()
            })
    }

    /// Whether nothing that could be another clause comes after `end`.
    pub fn is_last_clause(&self, end: usize) -> bool {
        let next = self.gap(end).end;
        matches!(
            self.tokens.kind(next),
            Kind::End | Kind::Quote | Kind::Ruler
        ) || self.heading(next).is_some()
            || self.sign_off(next).is_some()
    }

    /// Whether the line at `at` is the last that the sender typed.
    pub fn is_last_line(&self, at: usize) -> bool {
        let next = self.line_end(at);
        matches!(
            self.tokens.kind(next),
            Kind::End | Kind::Quote | Kind::Ruler
        ) || self.sign_off(next).is_some()
    }
}
