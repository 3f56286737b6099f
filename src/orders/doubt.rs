//! The wording of queries: what was not understood, and what would be.

use std::cell::Cell;
use std::ops::Range;

use itertools::Itertools;

use super::draft::Book;
use super::matcher::{Attempt, Part};
use super::page::Page;
use super::pattern::Pattern;
use super::tokens::{Kind, one_line};
use super::{Language, Names, Objection, words};
use crate::input;

/// Comparisons allowed in one reading, so that a page of nonsense stays cheap.
const SPELLING_BUDGET: usize = 100_000;
const LONGEST_NAME: usize = 4;
const LONGEST_EXCERPT: usize = 12;
const MOST_OFFERED: usize = 16;

/// Suggests names, from the commander's own vocabulary only.
pub(super) struct Speller {
    budget: Cell<usize>,
}

impl Speller {
    pub fn new() -> Self {
        Self {
            budget: Cell::new(SPELLING_BUDGET),
        }
    }

    pub fn closest<'a>(
        &self,
        typed: &str,
        names: impl ExactSizeIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        self.budget.set(self.budget.get().checked_sub(names.len())?);
        input::closest(typed, names)
    }

    pub fn closest_name<'a>(&self, typed: &str, names: &'a Names) -> Option<&'a str> {
        self.closest(typed, names.iter().map(|name| name.text))
    }

    /// The query for a name that is none of `names`, which are his `what`.
    pub fn unknown(&self, typed: &str, what: &str, names: &Names) -> Objection {
        let mend = match self.closest_name(typed, names) {
            Some(likely) => format!("did you mean \"{likely}\"?"),
            None if (1..=MOST_OFFERED).contains(&names.iter().len()) => {
                format!(
                    "write one of: {}",
                    names.iter().map(|name| name.text).format(", ")
                )
            }
            None => "use a name from your dispatch".to_owned(),
        };
        Objection::new(format!("\"{}\" is not {what}", short(typed)), mend)
    }
}

impl<'a, L: Language> Page<'a, L> {
    pub fn explain(&self, book: &Book<L>, attempt: &Attempt) -> Objection {
        let patterns = match attempt.part {
            Part::Action => book.actions.offered(),
            Part::Condition => book.conditions.offered(),
        };
        let stuck = self.past_fillers(attempt.reach);
        let clause = self.excerpt(attempt.start..self.words_end(stuck, LONGEST_EXCERPT));
        let rest = self.excerpt(stuck..self.words_end(stuck, LONGEST_NAME));

        if let Some((kind, likely, typed)) = self.misspelt_name(attempt) {
            let mended = one_line(&format!(
                "{} {likely}",
                self.excerpt(attempt.start..typed.start)
            ));
            let typed = self.excerpt(typed);
            let example = if mended == likely {
                String::new()
            } else {
                format!(" Then write \"{mended}\"")
            };
            return Objection::new(
                unknown_name(&typed, kind),
                format!("did you mean \"{likely}\"?{example}"),
            );
        }
        if !attempt.got_anywhere() {
            // "March to Hopeton, then the mill" could mean a march there, or any other verb again.
            let march = format!("march to {clause}");
            let page = Page::of_one_order(&march, self.language, self.speller);
            if attempt.part == Part::Action && !clause.is_empty() && page.clause(book, 0).is_ok() {
                return Objection::new(
                    format!("\"{clause}\" does not say what to do there"),
                    format!("give each place its own verb, as in \"{march}\""),
                );
            }
            return self.unknown_phrase(attempt.part, &clause, stuck, &patterns);
        }
        let wording = match attempt.part {
            Part::Action => book
                .actions
                .all
                .get(attempt.phrase)
                .map(|phrase| &phrase.pattern),
            Part::Condition => book
                .conditions
                .all
                .get(attempt.phrase)
                .map(|phrase| &phrase.pattern),
        };
        let first = wording.and_then(Pattern::verb);
        let alike = patterns
            .iter()
            .filter(|pattern| pattern.verb() == first)
            .map(|pattern| &pattern.wording);
        let alike = alike
            .unique()
            .take(3)
            .map(|wording| format!("\"{wording}\""))
            .join(" or ");
        let mend = if alike.is_empty() {
            offer(attempt.part, &patterns)
        } else {
            format!("write it as {alike}")
        };
        match attempt.wanted.first() {
            _ if rest.is_empty() => Objection::new(format!("\"{clause}\" is incomplete"), mend),
            Some(kinds)
                if words::leads_on(self.tokens.word(attempt.reach - 1))
                    || self.tokens.capitalised(stuck) =>
            {
                Objection::new(
                    unknown_name(&rest, kinds),
                    format!("{mend}, with a name from your dispatch"),
                )
            }
            _ => Objection::new(
                format!("\"{rest}\" was not understood in \"{clause}\""),
                format!("{mend}, with a semicolon before the next clause"),
            ),
        }
    }

    fn unknown_phrase(
        &self,
        part: Part,
        clause: &str,
        at: usize,
        patterns: &[&Pattern],
    ) -> Objection {
        let cause = match part {
            _ if clause.is_empty() => "a clause is missing or starts with a stray mark".to_owned(),
            Part::Action => format!("\"{clause}\" is not an order that can be given here"),
            Part::Condition => format!("\"{clause}\" is not a condition that can be tested"),
        };
        match self.misspelt_verb(at, patterns) {
            Some(likely) => Objection::new(
                cause,
                format!("did you mean \"{likely}\"? Then write it again"),
            ),
            None => Objection::new(cause, offer(part, patterns)),
        }
    }

    pub fn misspelt_verb<'p>(&self, at: usize, patterns: &[&'p Pattern]) -> Option<&'p str> {
        let verbs = patterns
            .iter()
            .filter_map(|pattern| pattern.verb())
            .collect_vec();
        let word = self.tokens.word(at);
        self.speller
            .closest(word, verbs.into_iter())
            .filter(|verb| *verb != word && word.len() > 2)
    }

    /// A name that is nearly written where the attempt stuck: its kind, itself, and what was typed.
    pub fn misspelt_name(
        &self,
        attempt: &Attempt,
    ) -> Option<(&'static str, &'a str, Range<usize>)> {
        let stuck = self.past_fillers(attempt.reach);
        let wanted = attempt
            .wanted
            .iter()
            .flat_map(|kinds| kinds.split('|'))
            .unique()
            .map(|kind| (kind, stuck));
        // "Mill Brige" starts with a name that was understood.
        let begun = attempt
            .last_name
            .map(|(kind, start)| (kind, self.past_fillers(start)));
        let ends = (stuck + 1..=self.words_end(stuck, LONGEST_NAME)).rev();
        ends.cartesian_product(wanted.chain(begun).collect_vec())
            .find_map(|(end, (kind, start))| {
                // Any one or two letters are close to any others.
                let typed = Some(self.tokens.typed(start..end)).filter(|typed| typed.len() > 2)?;
                let names = self
                    .language
                    .names(kind)
                    .filter(|names| names.get(typed).is_none())?;
                let likely = self.speller.closest_name(typed, names)?;
                let understood = names.get(self.tokens.typed(start..attempt.reach));
                understood
                    .is_none_or(|name| name.text != likely)
                    .then_some((kind, likely, start..end))
            })
    }

    fn past_fillers(&self, start: usize) -> usize {
        let idle = |&at: &usize| {
            let filler =
                words::is_filler(self.tokens.word(at)) && self.tokens.kind(at + 1) == Kind::Word;
            filler || matches!(self.tokens.kind(at), Kind::Colon | Kind::Hyphen)
        };
        start + (start..start + 3).take_while(idle).count()
    }

    /// The end of up to `most` words that belong together.
    fn words_end(&self, start: usize, most: usize) -> usize {
        let limit = self.next_heading(start).min(start + most);
        let together = |&at: &usize| {
            let first =
                at == start && self.tokens.kind(at) == Kind::Word && self.sign_off(at).is_none();
            first || !self.ends_clause(at) || self.tokens.abbreviates(at)
        };
        start + (start..limit).take_while(together).count()
    }

    fn excerpt(&self, range: Range<usize>) -> String {
        short(self.tokens.typed(range))
    }

    pub fn leading_unless(&self, condition: Range<usize>) -> Objection {
        let typed = self.excerpt(condition.start + 1..condition.end);
        Objection::new(
            "\"unless\" cannot start a sentence",
            format!("put it after the clause that it governs: \"... unless {typed}\""),
        )
    }

    pub fn nothing_to_do(&self, condition: Range<usize>) -> Objection {
        let typed = self.excerpt(condition);
        Objection::new(
            format!(
                "\"{}\" does not say what to do",
                typed.trim_end_matches([',', ':'])
            ),
            "follow it with a comma and an order, in the same sentence",
        )
    }

    pub fn runs_on(&self, condition: Range<usize>) -> Objection {
        let rest = self.excerpt(condition.end..self.words_end(condition.end, LONGEST_EXCERPT));
        Objection::new(
            format!(
                "\"{rest}\" was not understood after \"{}\"",
                self.excerpt(condition)
            ),
            "take it out, or put a semicolon before it; an \"if\" that governs it must start a sentence",
        )
    }
}

fn unknown_name(typed: &str, kinds: &str) -> String {
    let article = if kinds.starts_with(['a', 'e', 'i', 'o']) {
        "an"
    } else {
        "a"
    };
    format!(
        "\"{typed}\" is not {article} {} that you know",
        kinds.replace('|', " or ")
    )
}

fn offer(part: Part, patterns: &[&Pattern]) -> String {
    let wordings = patterns
        .iter()
        .map(|pattern| &pattern.wording)
        .unique()
        .take(MOST_OFFERED)
        .join("; ");
    match part {
        _ if wordings.is_empty() => "take it out".to_owned(),
        Part::Action => format!("use one of: {wordings}. Put anything else after \"Note:\""),
        Part::Condition => format!("use one of: {wordings}"),
    }
}

/// Enough of a text to recognise it by.
fn short(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((cut, _)) => one_line(&text[..cut]) + "...",
        None => one_line(text),
    }
}
