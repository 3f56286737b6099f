//! Finds the phrase that is written at a place in the text.

use std::cmp::Reverse;

use super::page::Page;
use super::pattern::{Filling, Op, Slot, initials};
use super::phrasebook::{Phrases, Said, Value};
use super::tokens::Kind;
use super::{Language, Objection, numbers, words};

/// These bound the work that one clause can cause, whatever the text.
const MOST_FILLERS: usize = 5;
const LONGEST_LIST: usize = 100;
const LONGEST_NEW_NAME: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Action,
    Condition,
}

pub(super) struct Match<T> {
    pub meaning: Result<T, Objection>,
    pub negated: bool,
    /// Its verb is one of [`words::JOURNEYS`].
    pub is_journey: bool,
    pub end: usize,
}

/// How far any phrase got, which is what a query explains.
#[derive(Clone)]
pub(super) struct Attempt {
    pub part: Part,
    pub start: usize,
    /// The end of the last word or slot matched; `start` if there was none.
    pub reach: usize,
    pub phrase: usize,
    /// The kinds of name that could have come next.
    pub wanted: Vec<&'static str>,
    /// The kind and start of the name that ends at `reach`, if one does.
    pub last_name: Option<(&'static str, usize)>,
}

impl Attempt {
    pub fn got_anywhere(&self) -> bool {
        self.reach > self.start
    }
}

/// Longest, then most literal, then first declared.
type Rank = (usize, Reverse<usize>, Reverse<usize>);

struct Search<'a, L, T> {
    page: &'a Page<'a, L>,
    phrases: &'a Phrases<T>,
    limit: usize,
    phrase: usize,
    said: Vec<(&'static str, Value<'a>)>,
    best: Option<(Rank, Match<T>)>,
    attempt: Attempt,
}

/// One way through a pattern.
#[derive(Clone, Copy)]
struct Path {
    op: usize,
    at: usize,
    /// The end of the last word or slot matched.
    reach: usize,
    liberties: usize,
    negated: bool,
}

impl Path {
    fn on(self, at: usize) -> Self {
        Self {
            op: self.op + 1,
            at,
            ..self
        }
    }
}

impl<L: Language> Page<'_, L> {
    pub fn search<T>(
        &self,
        phrases: &Phrases<T>,
        part: Part,
        start: usize,
    ) -> (Option<Match<T>>, Attempt) {
        let mut search = Search {
            page: self,
            phrases,
            limit: self.next_heading(start),
            phrase: 0,
            said: Vec::new(),
            best: None,
            attempt: Attempt {
                part,
                start,
                reach: start,
                phrase: 0,
                wanted: Vec::new(),
                last_name: None,
            },
        };
        let mut path = Path {
            op: 0,
            at: start,
            reach: start,
            liberties: 0,
            negated: false,
        };
        for _ in 0..=MOST_FILLERS {
            for phrase in phrases.candidates(self.tokens.word(path.at)) {
                search.phrase = phrase;
                search.follow(path);
            }
            let opener = self
                .tokens
                .phrase(path.at, words::OPENERS)
                .or_else(|| self.tokens.phrase(path.at, words::MODALS));
            match (search.skip(path), opener) {
                (_, Some(at)) if part == Part::Action => path.at = at,
                (Some(next), _) => path = next,
                _ => break,
            }
        }
        (search.best.map(|(_, found)| found), search.attempt)
    }
}

impl<'a, L: Language, T> Search<'a, L, T> {
    fn follow(&mut self, path: Path) {
        let (pattern, tokens) = (&self.phrases.all[self.phrase].pattern, &self.page.tokens);
        match &pattern.ops[path.op] {
            Op::Word { word, own } => {
                self.past_fillers(path, |search, path| {
                    let comma =
                        tokens.kind(path.at) == Kind::Comma && words::may_follow_comma(word);
                    let at = path.at + usize::from(comma);
                    if search.is_written(word, at, path) && at < search.limit {
                        let is_exact = *own && tokens.word(at) == word;
                        let liberties = path.liberties + usize::from(!is_exact);
                        search.follow(Path { liberties, ..path }.on(at + 1));
                    }
                });
            }
            Op::Mark(word) => self.say(word, Value::Word, path.on(path.at)),
            Op::Slot(slot) => {
                self.want(slot, path);
                self.past_fillers(path, |search, path| search.fill(slot, path));
            }
            Op::Fork(branches) => {
                // Most branches are synonyms that a glance rules out.
                let plain = tokens.kind(path.at) != Kind::Comma && self.skip(path).is_none();
                let here = if plain {
                    initials(tokens.word(path.at))
                } else {
                    u64::MAX
                };
                for &op in branches {
                    if pattern.openings[op] & here != 0 {
                        self.follow(Path { op, ..path });
                    }
                }
            }
            Op::Jump(op) => self.follow(Path { op: *op, ..path }),
            Op::Done => self.finish(path),
        }
    }

    fn is_written(&self, word: &str, at: usize, path: Path) -> bool {
        let typed = self.page.tokens.word(at);
        let is_verb = || {
            let starts_a_clause = path.reach == self.attempt.start
                || matches!(self.page.tokens.word(at.saturating_sub(1)), "and" | "then");
            self.attempt.part == Part::Action && starts_a_clause
        };
        let is_inflected = || typed.ends_with('s') && words::stems(typed).any(|stem| stem == word);
        typed == word || (is_inflected() && is_verb())
    }

    /// Tries the text as it stands before skipping any of it, so that names come first.
    fn past_fillers(&mut self, mut path: Path, mut attempt: impl FnMut(&mut Self, Path)) {
        for _ in 0..=MOST_FILLERS {
            attempt(self, path);
            match self.skip(path) {
                Some(next) => path = next,
                None => return,
            }
        }
    }

    fn skip(&self, path: Path) -> Option<Path> {
        let (tokens, next) = (
            &self.page.tokens,
            Path {
                at: path.at + 1,
                ..path
            },
        );
        let word = || tokens.word(path.at);
        let condition = self.attempt.part == Part::Condition;
        match tokens.kind(path.at) {
            Kind::Hyphen | Kind::Colon => Some(next),
            Kind::Stop if tokens.abbreviates(path.at) => Some(next),
            Kind::Word
                if tokens.is_filler(path.at)
                    || (condition && words::is_condition_filler(word())) =>
            {
                Some(next)
            }
            Kind::Word if condition && !path.negated && words::is_negation(word()) => Some(Path {
                negated: true,
                liberties: path.liberties + 100,
                ..next
            }),
            _ => None,
        }
    }

    fn say(&mut self, label: &'static str, value: Value<'a>, mut path: Path) {
        if path.at > self.limit {
            return;
        }
        let (before, last) = (path.reach, self.page.tokens.word(path.at.saturating_sub(1)));
        if matches!(value, Value::Name(..))
            || !(words::is_article(label) || words::is_article(last))
        {
            path.reach = path.at;
        }
        if path.reach > self.attempt.reach {
            (self.attempt.reach, self.attempt.phrase) = (path.reach, self.phrase);
            self.attempt.wanted.clear();
            self.attempt.last_name = match value {
                Value::Name(kind, _) => Some((kind, before)),
                _ => None,
            };
        }
        self.said.push((label, value));
        self.follow(path);
        self.said.pop();
    }

    fn want(&mut self, slot: &Slot, path: Path) {
        if let Filling::Name { kinds, .. } = slot.filling
            && path.reach == self.attempt.reach
            && !self.attempt.wanted.contains(&kinds)
        {
            self.attempt.wanted.push(kinds);
        }
    }

    fn fill(&mut self, slot: &'a Slot, path: Path) {
        match slot.filling {
            Filling::Number => {
                if let Some((number, end)) = numbers::number(&self.page.tokens, path.at) {
                    self.say(slot.label, Value::Number(number), path.on(end));
                }
            }
            Filling::NewName => self.new_name(slot, path),
            Filling::Name { kinds, list: true } => self.list(slot, kinds, path),
            Filling::Name { kinds, list: false } => {
                self.page.each_name(kinds, path.at, |kind, name, end| {
                    self.say(slot.label, Value::Name(kind, name), path.on(end));
                })
            }
        }
    }

    /// Each item is the longest name there, so a list has one reading for each length.
    fn list(&mut self, slot: &Slot, kinds: &'static str, path: Path) {
        let (page, said_before, mut at) = (self.page, self.said.len(), path.at);
        for _ in 0..LONGEST_LIST {
            let article = usize::from(words::is_article(page.tokens.word(at)));
            let Some((kind, name, end)) = page
                .longest_name(kinds, at)
                .or_else(|| page.longest_name(kinds, at + article))
            else {
                break;
            };
            self.say(slot.label, Value::Name(kind, name), path.on(end));
            self.said.push((slot.label, Value::Name(kind, name)));
            self.want(slot, Path { reach: end, ..path });
            at = end + usize::from(page.tokens.kind(end) == Kind::Comma);
            at += usize::from(page.tokens.word(at) == "and");
            if at == end {
                break;
            }
        }
        self.said.truncate(said_before);
    }

    fn new_name(&mut self, slot: &Slot, path: Path) {
        let (tokens, mut at) = (&self.page.tokens, path.at);
        for _ in 0..LONGEST_NEW_NAME {
            if tokens.kind(at) != Kind::Word || words::ends_a_name(tokens.word(at)) {
                return;
            }
            // Only what comes after it can show that a word on the next line is a wrap.
            let wraps = !tokens.starts_line(at + 1)
                && self.page.ends_clause(at + 1)
                && tokens.capitalised(at)
                && self.page.sign_off(at).is_none();
            if at > path.at && tokens.starts_line(at) && !wraps {
                return;
            }
            at += 1;
            self.say(slot.label, Value::NewName(tokens, path.at, at), path.on(at));
            at += usize::from(tokens.kind(at) == Kind::Hyphen || tokens.abbreviates(at));
        }
    }

    fn finish(&mut self, path: Path) {
        let rank = (path.at, Reverse(path.liberties), Reverse(self.phrase));
        if path.reach == self.attempt.start
            || self.best.as_ref().is_some_and(|(best, _)| *best >= rank)
        {
            return;
        }
        let end = match self.attempt.part {
            Part::Action => self.clause_end(path.at),
            Part::Condition => Some(path.at),
        };
        let Some(end) = end else { return };
        let (phrase, said) = (&self.phrases.all[self.phrase], Said(&self.said));
        let meaning = match &phrase.meaning {
            Ok(build) => build(&said).map(Ok),
            Err(refusal) => Some(Err(refusal.clone())),
        };
        if let Some(meaning) = meaning {
            self.best = Some((
                rank,
                Match {
                    meaning,
                    negated: path.negated != phrase.is_reversed,
                    is_journey: words::JOURNEYS.iter().any(|verb| said.has(verb)),
                    end,
                },
            ));
        }
    }

    /// Where a clause whose phrase ends at `at` itself ends, after any "it" or "at once".
    fn clause_end(&self, mut at: usize) -> Option<usize> {
        let mut end = None;
        for _ in 0..MOST_FILLERS {
            if self.page.ends_clause(at) || self.phrases.falls_back(self.page.tokens.word(at)) {
                end = Some(at);
            }
            let comma = self.page.tokens.kind(at) == Kind::Comma
                && self.page.tokens.word(at + 1) == "please";
            match self
                .page
                .tokens
                .phrase(at + usize::from(comma), words::CLOSERS)
            {
                Some(next) if next <= self.limit => at = next,
                _ => break,
            }
        }
        let last = self
            .page
            .tokens
            .phrase(at, words::THIS_TURN)
            .filter(|&end| self.page.is_last_clause(end));
        last.or(end)
    }
}
