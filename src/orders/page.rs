//! A text with its landmarks: headings, sentences, sign-offs and the ends of clauses.

use super::speller::Speller;
use super::tokens::{Kind, Tokens};
use super::{Language, Name, words};

/// Mail programs wrap near 76 columns, so a shorter line was ended on purpose.
const WRAPPING_WIDTH: usize = 60;

pub(super) struct Page<'a, L> {
    pub language: &'a L,
    pub speller: &'a Speller,
    pub tokens: Tokens<'a>,
    /// Mail, where there are headings and talk, rather than the text of one order.
    pub prose: bool,
    /// Where a heading starts a line or sentence. No clause runs past one.
    headings: Vec<usize>,
}

impl<'a, L: Language> Page<'a, L> {
    pub fn of_one_order(text: &'a str, language: &'a L, speller: &'a Speller) -> Self {
        Self {
            language,
            speller,
            tokens: Tokens::new(text),
            prose: false,
            headings: Vec::new(),
        }
    }

    pub fn of_prose(text: &'a str, language: &'a L, speller: &'a Speller) -> Self {
        let page = Self {
            prose: true,
            ..Self::of_one_order(text, language, speller)
        };
        let starts = (0..page.tokens.len()).filter(|&at| page.starts_sentence(at));
        let headings = starts.filter(|&at| page.heading(at).is_some()).collect();
        Self { headings, ..page }
    }

    /// Other words in the same language, to see how they would read.
    pub fn aside<'t>(&'t self, text: &'t str) -> Page<'t, L> {
        Page::of_one_order(text, self.language, self.speller)
    }

    pub fn next_heading(&self, from: usize) -> usize {
        let next = self.headings.partition_point(|&at| at < from);
        self.headings
            .get(next)
            .copied()
            .unwrap_or(self.tokens.len())
    }

    /// Whether a clause that is whole may end before `at`.
    pub fn ends_clause(&self, at: usize) -> bool {
        let tokens = &self.tokens;
        match tokens.kind(at) {
            Kind::Colon | Kind::Hyphen => false,
            Kind::Word => {
                tokens.starts_line(at)
                    || matches!(tokens.word(at), "and" | "then" | "plus" | "but") || tokens.opens_bracket(at)
                    || self.conjunction(at).is_some()
                    // Outlook joins lines together.
                    || self.heading(at).is_some_and(|(_, body)| tokens.kind(body - 1) == Kind::Colon)
                    || self.sign_off(at).is_some()
            }
            _ => true,
        }
    }

    /// The `if` or its like at `at`, and its end.
    pub fn conjunction(&self, at: usize) -> Option<(Conjunction, usize)> {
        let kinds = [
            (Conjunction::If, words::IF),
            (Conjunction::Unless, words::UNLESS),
            (Conjunction::When, words::WHEN),
            (Conjunction::Otherwise, words::OTHERWISE),
        ];
        let found = kinds
            .into_iter()
            .filter_map(|(kind, phrases)| Some((kind, self.tokens.phrase(at, phrases)?)));
        let Some(found) = found.max_by_key(|(_, end)| *end) else {
            let end = self.tokens.phrase(at, words::SUPPOSING)?;
            let leads = self.starts_sentence(at)
                || matches!(
                    self.tokens.kind(at - 1),
                    Kind::Semicolon | Kind::Colon | Kind::Dash
                );
            return leads.then_some((Conjunction::Supposing, end));
        };
        match found {
            // "If not, hold" is another matter than "if not carrying loot".
            (Conjunction::Otherwise, end)
                if self.tokens.word(at) == "if" && self.tokens.kind(end) == Kind::Word =>
            {
                Some((Conjunction::If, at + 1))
            }
            _ if self.tokens.phrase(at, words::OPENERS).is_some() => None,
            found => Some(found),
        }
    }

    pub fn starts_sentence(&self, at: usize) -> bool {
        let tokens = &self.tokens;
        tokens.starts_line(at)
            || match tokens.kind(at - 1) {
                Kind::Stop => !tokens.abbreviates(at - 1),
                Kind::Dash => tokens.starts_line(at - 1),
                _ => false,
            }
    }

    pub fn line_end(&self, at: usize) -> usize {
        (at + 1..self.tokens.len())
            .find(|&next| self.tokens.starts_line(next))
            .unwrap_or(self.tokens.len())
    }

    /// Whether the line that starts at `at` looks like the rest of the sentence above it.
    pub fn wrapped(&self, at: usize) -> bool {
        let tokens = &self.tokens;
        if at == 0
            || !tokens.starts_line(at)
            || tokens.kind(at - 1) != Kind::Word
            || tokens.capitalised(at)
        {
            return false;
        }
        let above = (0..at)
            .rfind(|&start| tokens.starts_line(start))
            .unwrap_or(0);
        words::leads_on(tokens.word(at - 1)) || tokens.typed(above..at).len() >= WRAPPING_WIDTH
    }

    /// The end of the words "Regards", "Sent from" or their like.
    pub fn sign_off(&self, at: usize) -> Option<usize> {
        let tokens = &self.tokens;
        let end = tokens.phrase(at, words::SIGN_OFFS).filter(|_| self.prose)?;
        let stands_alone =
            tokens.kind(end) != Kind::Word || tokens.starts_line(end) || tokens.capitalised(end);
        (stands_alone || (self.starts_sentence(at) && tokens.word(end - 1) != "best"))
            .then_some(end)
    }

    /// A line that could be a person's name and nothing more.
    pub fn lone_name(&self, at: usize) -> bool {
        let tokens = &self.tokens;
        let Some(end) = (at + 1..=at + 6).find(|&end| tokens.starts_line(end)) else {
            return false;
        };
        let mut words = (at..end).filter(|&at| tokens.kind(at) == Kind::Word);
        let marks_fit = (at..end).all(|at| {
            matches!(tokens.kind(at), Kind::Word | Kind::Hyphen) || tokens.word(at) == "."
        });
        marks_fit
            && (end == at + 1
                || words.all(|at| tokens.capitalised(at) || words::is_particle(tokens.word(at))))
    }

    /// The end of a "no change" that is a whole clause.
    pub fn no_change(&self, at: usize) -> Option<usize> {
        words::no_change(&self.tokens, at)
            .filter(|&end| self.ends_clause(end) && self.tokens.word(end) != "?")
    }

    /// A "no change" under no heading, with the forces that it names if any, and its end.
    pub fn no_change_for(&self, at: usize) -> Option<(Vec<Name<'a>>, usize)> {
        let end = words::no_change(&self.tokens, at).filter(|_| !self.wrapped(at))?;
        let named = self
            .tokens
            .phrase(end, &["for", "to"])
            .and_then(|name| self.forces(name));
        let (forces, end) = named.unwrap_or((Vec::new(), end));
        let qualified = self.conjunction(end).is_some() || self.tokens.word(end) == "?";
        (self.ends_clause(end) && !qualified).then_some((forces, end))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conjunction {
    If,
    /// An `if` that can only lead its clauses.
    Supposing,
    Unless,
    When,
    Otherwise,
}
