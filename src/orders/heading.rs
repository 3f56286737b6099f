//! Who is addressed: forces, all of them, the referee or another commander.

use std::ops::Range;

use super::page::Page;
use super::speller::short;
use super::tokens::Kind;
use super::{Language, Name, Objection, words};

const MOST_FORCES_IN_A_HEADING: usize = 30;
const LONGEST_ADDRESSEE: usize = 12;
const LONGEST_REMARK: usize = 4;

pub(super) enum Heading<'a> {
    Forces(Vec<Name<'a>>),
    All {
        except: Vec<Name<'a>>,
    },
    Note,
    Message {
        to: Range<usize>,
    },
    Commander,
    Turn,
    /// `orders:`, which only introduces other headings.
    Orders,
    /// `messages:`, under which commanders' names are headings.
    Messages,
}

impl<'a, L: Language> Page<'a, L> {
    /// The heading at `at`, and where its body starts.
    pub fn heading(&self, at: usize) -> Option<(Heading<'a>, usize)> {
        let tokens = &self.tokens;
        if !self.prose || tokens.kind(at) != Kind::Word {
            return None;
        }
        let forces = |at| {
            let (heading, end) = self.addressed(at)?;
            Some((heading, self.mark(end)?))
        };
        let keyword = |phrases, heading| Some((heading, self.mark(tokens.phrase(at, phrases)?)?));
        let key = |word, heading| {
            let written = tokens.word(at) == word && tokens.kind(at + 1) == Kind::Colon;
            let in_a_clause = at > 0
                && tokens.kind(at - 1) == Kind::Word
                && word == "turn"
                && words::leads_on(tokens.word(at - 1));
            (written && !in_a_clause).then_some((heading, at + 2))
        };
        forces(at)
            .or_else(|| forces(tokens.phrase(at, words::HEADING_OPENERS)?))
            .or_else(|| keyword(words::NOTE, Heading::Note))
            .or_else(|| self.message_heading(at))
            .or_else(|| key("commander", Heading::Commander))
            .or_else(|| key("turn", Heading::Turn).filter(|_| tokens.digits(at + 2).is_some()))
            .or_else(|| key("orders", Heading::Orders))
            .or_else(|| key("messages", Heading::Messages))
    }

    /// Some forces or all of them, and the end of the words that say so.
    pub fn addressed(&self, at: usize) -> Option<(Heading<'a>, usize)> {
        let tokens = &self.tokens;
        let all = tokens.phrase(at, words::ALL);
        // A force may be called All Saints.
        if let Some((forces, end)) = self.forces(at).filter(|(_, end)| Some(*end) >= all) {
            let closed = tokens.phrase(end, words::HEADING_CLOSERS);
            let end = closed.filter(|_| !tokens.starts_line(end)).unwrap_or(end);
            let end = self.remark_on(&forces, end).unwrap_or(end);
            return Some((Heading::Forces(forces), end));
        }
        let word = all? + usize::from(tokens.kind(all?) == Kind::Comma);
        let except = tokens
            .phrase(word, words::EXCEPT)
            .and_then(|name| self.forces(name));
        let (except, end) = except.unwrap_or((Vec::new(), all?));
        Some((Heading::All { except }, end))
    }

    /// The end of "(infantry)", if that is what all of them are.
    fn remark_on(&self, forces: &[Name], at: usize) -> Option<usize> {
        let tokens = &self.tokens;
        if !tokens.opens_bracket(at) {
            return None;
        }
        let end = (at + 1..=at + LONGEST_REMARK).find(|&end| tokens.kind(end) != Kind::Word)?;
        let is_true = |force: &Name| self.language.describes(*force, tokens.typed(at..end));
        forces.iter().all(is_true).then_some(end)
    }

    /// Whether the words at `at` start like "All corps" or "Both bands".
    pub fn is_a_group(&self, at: usize) -> bool {
        matches!(self.tokens.word(at), "all" | "both") && self.tokens.word(at + 1).ends_with('s')
    }

    /// The query for a heading that addresses nobody.
    pub fn not_a_force(&self, heading: Range<usize>) -> Objection {
        let typed = self.tokens.typed(heading.clone());
        match self.forces(heading.start) {
            Some((_, end)) if self.tokens.opens_bracket(end) => Objection::new(
                "an order goes to a whole force, and the words in brackets may mean a part of it",
                format!("write \"{}:\" alone", self.tokens.typed(heading.start..end)),
            ),
            _ if self.is_a_group(heading.start) => Objection::new(
                format!("\"{}\" does not say exactly which forces", short(typed)),
                "write \"All:\" or \"All except NAME:\", or name them, as in \"NAME and NAME:\"",
            ),
            _ => self
                .speller
                .unknown(typed, "one of your forces", self.language.forces()),
        }
    }

    /// The "I" of "I and II Corps", which borrows the last word of the name after it.
    fn clipped_name(&self, at: usize) -> Option<(Name<'a>, usize)> {
        let (tokens, names) = (&self.tokens, self.language.forces());
        let joins = |at| matches!(tokens.word(at), "and" | ",");
        let (_, end) = (at + 1..at + MOST_FORCES_IN_A_HEADING)
            .step_by(2)
            .take_while(|&joint| joins(joint))
            .find_map(|joint| names.longest(tokens, joint + 1))?;
        let whole = format!("{} {}", tokens.word(at), tokens.word(end - 1));
        Some((names.get(&whole)?, at + 1))
    }

    /// One force's name, or several: "Bleu and Blanc".
    pub fn forces(&self, mut at: usize) -> Option<(Vec<Name<'a>>, usize)> {
        let (tokens, names) = (&self.tokens, self.language.forces());
        let (mut forces, mut end) = (Vec::new(), at);
        while forces.len() < MOST_FORCES_IN_A_HEADING {
            let after_article = || {
                names
                    .longest(tokens, at + 1)
                    .filter(|_| tokens.word(at) == "the")
            };
            let Some((force, next)) = names
                .longest(tokens, at)
                .or_else(after_article)
                .or_else(|| self.clipped_name(at))
            else {
                break;
            };
            forces.push(force);
            end = next;
            at = end + usize::from(tokens.kind(end) == Kind::Comma);
            at += usize::from(matches!(tokens.word(at), "and" | "/"));
            if at == end {
                break;
            }
        }
        (!forces.is_empty()).then_some((forces, end))
    }

    /// Past the colon or dash of a heading. A dash on the next line may be a bullet.
    fn mark(&self, at: usize) -> Option<usize> {
        match self.tokens.kind(at) {
            Kind::Colon => Some(at + 1),
            Kind::Dash if !self.tokens.starts_line(at) => Some(at + 1),
            _ => None,
        }
    }

    fn message_heading(&self, at: usize) -> Option<(Heading<'a>, usize)> {
        let name = self.tokens.phrase(at, words::MESSAGE_TO)?;
        let (end, body) = (name + 1..name + LONGEST_ADDRESSEE)
            .take_while(|&end| end == name + 1 || !self.tokens.starts_line(end - 1))
            .find_map(|end| Some((end, self.mark(end)?)))?;
        Some((Heading::Message { to: name..end }, body))
    }
}
