//! Telling an order from talk, where the grammar alone cannot.

use std::ops::Range;

use super::clause::{Fault, Gap};
use super::draft::{Book, Draft};
use super::matcher::Part;
use super::page::{Conjunction, Page};
use super::tokens::Kind;
use super::{Language, words};

/// How far along a line its sense is looked for.
pub(super) const GLANCE: usize = 20;

impl<'a, L: Language> Page<'a, L> {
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
        let is_meant = match self.tokens.phrase(at, words::MODALS) {
            Some(verb) => self.tokens.word(at) == "we" && attempt.reach > verb + 1,
            // "Back to work" and "Takes a while" only start as clauses do.
            None if words::is_homely(self.tokens.word(at)) => {
                self.misspelt_name(&attempt).is_some()
            }
            None => attempt.got_anywhere(),
        };
        found.is_some() || is_meant
    }

    /// Whether a line that is no whole clause belongs to the order above it all the same.
    pub fn continues(&self, draft: &Draft<L>, gap: Gap, fault: &Fault, after_talk: bool) -> bool {
        let (tokens, at) = (&self.tokens, gap.end);
        let is_pleasantry = !gap.owed && tokens.phrase(at, words::PLEASANTRIES).is_some();
        if is_pleasantry || (after_talk && (self.wrapped(at) || gap.owed)) {
            return false;
        }
        // Past any "Actually," or "No,".
        let opening = if tokens.kind(at + 1) == Kind::Comma || tokens.word(at) == "actually" {
            self.gap(at + 1).end
        } else {
            at
        };
        if !after_talk && (self.amends(draft.book, at) || self.amends(draft.book, opening)) {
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
            || (!after_talk
                && (joins_the_last_clause || incomplete || self.gives_directions(draft.book, at)))
            || (self.lone_name(at) && self.misspelt_name(attempt).is_some())
            || self.misspelt_clause(draft.book, at)
    }

    /// Whether a line corrects or narrows the order above it.
    fn amends(&self, book: &Book<L>, at: usize) -> bool {
        let starts_with = |phrases| self.tokens.phrase(at, phrases).is_some();
        let limits = starts_with(words::LIMITS) && !self.chats(at);
        // "*Mbale" is how a text message mends a slip.
        let mends_a_name = self.tokens.is_starred(at) && self.name_end(book, at).is_some();
        starts_with(words::AFTERTHOUGHTS) || limits || mends_a_name
    }

    /// Whether a line speaks of a place or unit as an order would, in whatever words: "Be back at
    /// Y", "Ashby next", "Sikhs stay behind".
    fn gives_directions(&self, book: &Book<L>, at: usize) -> bool {
        let tokens = &self.tokens;
        let name_end = |at| {
            self.name_end(book, at)
                .filter(|_| tokens.digits(at).is_none())
        };
        let points = |at: usize| {
            let name = at + 1 + usize::from(tokens.word(at + 1) == "the");
            let is_back_at = tokens.word(at) == "at" && tokens.word(at.saturating_sub(1)) == "back";
            (is_back_at || words::points_to_a_place(tokens.word(at))) && name_end(name).is_some()
        };
        let opener = tokens
            .phrase(at, words::OPENERS)
            .or(tokens.phrase(at, &["also", "the"]));
        let name = opener.unwrap_or(at);
        let subject = name_end(name).filter(|_| self.forces(name).is_none());
        let is_told = subject.is_some_and(|end| match tokens.starts_line(end) {
            true => opener.is_some(),
            false => {
                self.opens_order(book, end)
                    || [words::OPENERS, words::CLOSERS].iter().any(|small| {
                        tokens
                            .phrase(end, small)
                            .is_some_and(|end| self.ends_clause(end))
                    })
            }
        });
        !self.chats(at) && (is_told || self.glance(at).any(points))
    }

    /// Whether the line at `at` is the player speaking for himself.
    pub fn chats(&self, at: usize) -> bool {
        let tokens = &self.tokens;
        self.glance(at).any(|at| {
            let is_i = tokens.word(at) == "i" && self.forces(at).is_none();
            is_i || words::is_chat(tokens.word(at)) || tokens.typed(at..at + 1) == "!"
        })
    }

    /// The start of the line at `at`.
    pub fn glance(&self, at: usize) -> Range<usize> {
        let end = (at + 1..at + GLANCE).find(|&end| self.tokens.starts_line(end));
        at..end.unwrap_or(at + GLANCE)
    }

    /// Whether mending its first word would make the line start with a whole clause.
    pub fn misspelt_clause(&self, book: &Book<L>, at: usize) -> bool {
        let tokens = &self.tokens;
        let end = self.glance(at).end;
        if end == at + 1 && tokens.capitalised(at) {
            return false;
        }
        self.misspelt_verb(at, &book.actions.offered())
            .is_some_and(|verb| {
                let mended = format!("{verb} {}", tokens.typed(at + 1..end));
                self.aside(&mended).clause(book, 0).is_ok()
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
