//! Clauses that lean on earlier words: "then Ashby", "attack it", "try again".
//!
//! Each is written out in full and read again. The full words are the ones that are filed, so
//! the order means the same whenever it is read.

use std::ops::Range;

use itertools::Itertools;

use super::clause::Gap;
use super::draft::Book;
use super::page::Page;
use super::tokens::Kind;
use super::{Language, words};

/// How many tokens of a clause are looked at.
const LONGEST_CLAUSE: usize = 40;

/// What the clauses so far leave to lean on, each as the words of an action.
#[derive(Default)]
pub(super) struct Context {
    /// The last clause, if it was a journey.
    pub journey: Option<String>,
    /// The order's one step, while it has no other.
    pub only_step: Option<String>,
}

/// Some tokens, and the words that they stand for.
struct Filling {
    replaced: Range<usize>,
    words: String,
}

impl<L: Language> Page<'_, L> {
    /// The clause after `gap`, which was not understood as it stands, written out in full; and its
    /// end in this page. `last` is where the clause before it ended.
    pub fn written_out(
        &self,
        book: &Book<L>,
        context: &Context,
        last: usize,
        gap: Gap,
    ) -> Option<(String, usize)> {
        let (tokens, start) = (&self.tokens, gap.end);
        let limit = self.next_heading(start).min(start + LONGEST_CLAUSE);
        let stops = |&at: &usize| {
            matches!(tokens.kind(at), Kind::Quote | Kind::Ruler) || self.sign_off(at).is_some()
        };
        let window = start..(start..limit).find(stops).unwrap_or(limit);
        let journey = context
            .journey
            .as_deref()
            .and_then(|words| self.verb_and_name(book, words));

        let mut fillings = Vec::new();
        let follows_on =
            (last..start).any(|at| matches!(tokens.word(at), "then") || tokens.is_arrow(at));
        if let Some((verb, _)) = journey.as_ref().filter(|_| follows_on) {
            fillings.extend(self.lent_verb(book, start, verb));
        }
        let in_sentence = |&at: &usize| {
            !matches!(tokens.kind(at), Kind::Stop | Kind::Semicolon) || tokens.abbreviates(at)
        };
        for at in window.clone().take_while(in_sentence) {
            if let Some(end) = tokens.phrase(at, words::AGAIN).filter(|_| at > start) {
                let words = context.only_step.clone();
                fillings.extend(words.map(|words| Filling {
                    replaced: at..end,
                    words,
                }));
            } else if matches!(tokens.word(at), "it" | "its" | "there") {
                let earlier = journey.as_ref().map(|(_, name)| name.as_str());
                fillings.extend(self.pronoun(book, start..at, earlier));
            }
        }
        let read = |filling| self.read_with(book, window.clone(), filling);
        fillings.into_iter().take(4).find_map(read)
    }

    /// "march to" and "Hopeton", if the words end in their only name, or in the last of several
    /// that `then` puts in a row.
    fn verb_and_name(&self, book: &Book<L>, words: &str) -> Option<(String, String)> {
        let page = self.aside(words);
        let tokens = &page.tokens;
        let names = page.names_in(book, 0..tokens.len());
        let (first, last) = (names.first()?, names.last()?);
        let in_a_row = names
            .iter()
            .tuple_windows()
            .all(|(one, next)| (one.end..next.start).any(|at| tokens.word(at) == "then"));
        (first.start > 0 && last.end == tokens.len() && in_a_row)
            .then(|| (tokens.plainly(0..first.start), tokens.plainly(last.clone())))
    }

    /// "March to Hopeton, then [to] Ashby".
    fn lent_verb(&self, book: &Book<L>, start: usize, verb: &str) -> Option<Filling> {
        let to = self.tokens.word(start) == "to" && verb.to_lowercase().ends_with(" to");
        let name = start + usize::from(to);
        let article = usize::from(self.tokens.word(name) == "the");
        self.name_end(book, name)
            .or_else(|| self.name_end(book, name + article))?;
        Some(Filling {
            replaced: start..name,
            words: verb.to_owned(),
        })
    }

    /// The "it" or "there" that ends `before` is the one name in its own clause, or else the name
    /// in the journey before.
    fn pronoun(
        &self,
        book: &Book<L>,
        before: Range<usize>,
        earlier: Option<&str>,
    ) -> Option<Filling> {
        let at = before.end;
        let name = match &self.names_in(book, before)[..] {
            [] => earlier?.to_owned(),
            [only] => self.tokens.plainly(only.clone()),
            _ => return None,
        };
        Some(Filling {
            replaced: at..at + 1,
            words: name,
        })
    }

    fn read_with(
        &self,
        book: &Book<L>,
        window: Range<usize>,
        filling: Filling,
    ) -> Option<(String, usize)> {
        let Filling { replaced, words } = filling;
        let before = self.tokens.plainly(window.start..replaced.start);
        let broken = if self.tokens.starts_line(replaced.end) && !replaced.is_empty() {
            "\n"
        } else {
            " "
        };
        let after = self.tokens.typed(replaced.end..window.end);
        let text = format!("{before} {words}{broken}{after}");
        let page = self.aside(&text);
        let clause = page.clause(book, 0).ok()?;
        // The two texts end alike, so the clause is as far from the end of one as of the other.
        let end = window
            .end
            .checked_sub(page.tokens.len() - clause.span.end)?;
        (end >= replaced.end && end > window.start && self.ends_clause(end))
            .then(|| (page.tokens.plainly(clause.span), end))
    }
}
