//! The wording of queries: what was not understood, and what would be.

use std::ops::Range;

use itertools::Itertools;

use super::draft::Book;
use super::matcher::{Attempt, Part};
use super::page::Page;
use super::pattern::Pattern;
use super::speller::short;
use super::tokens::{Kind, one_line};
use super::{Language, Objection, words};

const LONGEST_NAME: usize = 4;
const LONGEST_EXCERPT: usize = 12;
const MOST_WORDINGS: usize = 24;

impl<'a, L: Language> Page<'a, L> {
    pub fn explain(&self, book: &Book<L>, attempt: &Attempt) -> Objection {
        let (patterns, wording) = match attempt.part {
            Part::Action => (book.actions.offered(), book.actions.pattern(attempt.phrase)),
            Part::Condition => (book.conditions.offered(), None),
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
            // "Enter at X, then the mill" does not say what to do at the mill.
            let march = format!("march to {clause}");
            let page = self.aside(&march);
            if attempt.part == Part::Action && !clause.is_empty() && page.clause(book, 0).is_ok() {
                return Objection::new(
                    format!("\"{clause}\" does not say what to do there"),
                    format!("give each place its own verb, as in \"{march}\""),
                );
            }
            return self.unknown_phrase(attempt.part, &clause, stuck, &patterns);
        }
        if matches!(self.tokens.word(stuck), "nearest" | "closest") && !attempt.wanted.is_empty() {
            return Objection::new(
                format!("\"{rest}\" is not worked out for you in this order"),
                "name the one that you mean, as your dispatch does",
            );
        }
        let only_word = self.past_fillers(attempt.start);
        if attempt.reach == only_word + 1 && words::is_vague(self.tokens.word(only_word)) {
            return self.unknown_phrase(attempt.part, &clause, only_word, &patterns);
        }
        let first = wording.and_then(Pattern::verb);
        let alike = patterns
            .iter()
            .filter(|pattern| wording.is_some() && pattern.verb() == first)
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
                match alike.is_empty() {
                    true => mend,
                    false => format!("{mend}, with a semicolon before the next clause"),
                },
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
        let is_a_word = self.tokens.phrase(at, words::MODALS).is_some()
            || words::is_vague(self.tokens.word(at));
        match self.misspelt_verb(at, patterns).filter(|_| !is_a_word) {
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
            let filler = self.tokens.is_filler(at) && self.tokens.kind(at + 1) == Kind::Word;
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

    /// For a time that starts a clause, in a language that can wait for it but not test it.
    pub fn untestable_time(&self, book: &Book<L>, time: Range<usize>) -> Option<Objection> {
        let wait = format!("hold until {}", self.excerpt(time.start + 1..time.end));
        self.aside(&wait).clause(book, 0).is_ok().then(|| {
            Objection::new(
                format!("a clause cannot start with \"{}\" here", self.excerpt(time)),
                format!("write \"{wait}, then\" and the clause"),
            )
        })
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
    // One clause for each verb, or the ways of marching would crowd out all the rest.
    let wordings = patterns
        .iter()
        .unique_by(|pattern| match (part, pattern.verb()) {
            (Part::Action, Some(verb)) if !words::is_article(verb) => verb,
            _ => &pattern.wording,
        })
        .map(|pattern| &pattern.wording)
        .take(MOST_WORDINGS)
        .join("; ");
    match part {
        _ if wordings.is_empty() => "take it out".to_owned(),
        Part::Action => format!("use one of: {wordings}. Put anything else after \"Note:\""),
        Part::Condition => format!("use one of: {wordings}"),
    }
}
