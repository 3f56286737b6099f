//! A phrase's pattern, compiled to a small program for the matcher.

use std::iter::Peekable;
use std::vec::IntoIter;

use itertools::Itertools;

use super::words;

#[derive(Debug)]
pub(super) enum Op {
    /// `own` is false for a synonym, which loses a tie to a phrase's own word.
    Word {
        word: String,
        own: bool,
    },
    /// Records that the pattern's word, or a synonym of it, was said.
    Mark(&'static str),
    Slot(Slot),
    /// Go on from each of these.
    Fork(Vec<usize>),
    Jump(usize),
    Done,
}

#[derive(Debug)]
pub(super) struct Slot {
    pub label: &'static str,
    pub filling: Filling,
}

#[derive(Debug)]
pub(super) enum Filling {
    Number,
    NewName,
    /// `kinds` are parted by `|`.
    Name {
        kinds: &'static str,
        list: bool,
    },
}

#[derive(Debug)]
pub(super) struct Pattern {
    pub ops: Vec<Op>,
    /// For each op, the [`initials`] of every word that could be matched first from there.
    pub openings: Vec<u64>,
    /// The plainest wording, for a query to offer: "march to PLACE".
    pub wording: String,
}

type Parts = Peekable<IntoIter<&'static str>>;

impl Pattern {
    pub fn new(pattern: &'static str) -> Self {
        let mut ops = Vec::new();
        let wording = choice(&mut parts(pattern), &mut ops, true);
        ops.push(Op::Done);
        Self {
            openings: openings(&ops),
            ops,
            wording,
        }
    }

    /// The first word of its wording, unless that is a slot.
    pub fn verb(&self) -> Option<&str> {
        self.wording
            .split(' ')
            .next()
            .filter(|word| word.starts_with(char::is_lowercase))
    }

    /// The kinds of name that its slots take.
    pub fn kinds(&self) -> impl Iterator<Item = &'static str> {
        let kinds = self.ops.iter().filter_map(|op| match op {
            Op::Slot(Slot {
                filling: Filling::Name { kinds, .. },
                ..
            }) => Some(*kinds),
            _ => None,
        });
        kinds.flat_map(|kinds| kinds.split('|'))
    }

    /// The words that the phrase can start with; `None` stands for a slot.
    pub fn first_words(&self) -> Vec<Option<&str>> {
        let (mut first, mut open) = (Vec::new(), vec![0]);
        while let Some(at) = open.pop() {
            match &self.ops[at] {
                Op::Word { word, .. } => first.push(Some(word.as_str())),
                Op::Slot(_) => first.push(None),
                Op::Mark(_) => open.push(at + 1),
                Op::Fork(branches) => open.extend(branches.iter().rev()),
                Op::Jump(to) => open.push(*to),
                Op::Done => {}
            }
        }
        first.into_iter().unique().collect()
    }
}

/// One bit for a word's first two letters, which a verb keeps when it is inflected.
pub(super) fn initials(word: &str) -> u64 {
    let letters = word.bytes().take(2);
    1 << (letters.fold(0u32, |sum, letter| sum * 11 + u32::from(letter)) % 64)
}

/// Every jump is forward, so each op's openings follow from those after it.
fn openings(ops: &[Op]) -> Vec<u64> {
    let mut openings = vec![u64::MAX; ops.len()];
    for (at, op) in ops.iter().enumerate().rev() {
        openings[at] = match op {
            Op::Word { word, .. } => initials(word),
            Op::Fork(branches) => branches.iter().fold(0, |all, &next| all | openings[next]),
            Op::Jump(next) => openings[*next],
            Op::Mark(_) | Op::Slot(_) | Op::Done => u64::MAX,
        };
    }
    openings
}

fn parts(pattern: &'static str) -> Parts {
    let (mut parts, mut rest) = (Vec::new(), pattern.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '{' => rest.find('}').map_or(rest.len(), |close| close + 1),
            '[' | ']' | '(' | ')' | '|' | ',' => 1,
            _ => rest
                .find(|c: char| c.is_whitespace() || "[](){|,".contains(c))
                .unwrap_or(rest.len()),
        };
        parts.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    parts.into_iter().peekable()
}

/// Compiles alternatives up to a closing bracket, and returns the first one's wording.
fn choice(parts: &mut Parts, ops: &mut Vec<Op>, own: bool) -> String {
    let fork = ops.len();
    ops.push(Op::Done);
    let (mut branches, mut exits, mut wording) = (Vec::new(), Vec::new(), None);
    loop {
        branches.push(ops.len());
        wording.get_or_insert(sequence(parts, ops, own));
        if parts.next() != Some("|") {
            break;
        }
        exits.push(ops.len());
        ops.push(Op::Done);
    }
    for exit in exits {
        ops[exit] = Op::Jump(ops.len());
    }
    ops[fork] = Op::Fork(branches);
    wording.unwrap_or_default()
}

fn sequence(parts: &mut Parts, ops: &mut Vec<Op>, own: bool) -> String {
    let mut wording = Vec::new();
    while let Some(part) = parts.next_if(|part| !matches!(*part, "|" | "]" | ")")) {
        match part {
            "(" => wording.push(choice(parts, ops, own)),
            "[" => {
                let fork = ops.len();
                let inner = choice(parts, ops, own);
                let end = ops.len();
                if let Op::Fork(branches) = &mut ops[fork] {
                    branches.push(end);
                }
                // "march to PLACE" reads better than "march PLACE", but "via" can wait.
                if matches!(inner.as_str(), "to" | "at" | "the" | "is" | "in" | "a") {
                    wording.push(inner);
                }
            }
            _ if part.starts_with('{') => {
                let slot = Slot::new(part.trim_matches(['{', '}']));
                wording.push(slot.filling.placeholder());
                ops.push(Op::Slot(slot));
            }
            _ => {
                wording.push(part.to_owned());
                word(part, ops, own);
            }
        }
    }
    wording.retain(|part| !part.is_empty());
    wording.join(" ").replace("no the ", "no ")
}

fn word(written: &'static str, ops: &mut Vec<Op>, own: bool) {
    let word = written.to_lowercase().replace('\'', "");
    let optional = words::is_article(&word) || words::is_copula(&word);
    let synonyms = words::synonyms(&word).filter(|_| own);
    let fork = ops.len();
    let pieces = word.split('-').map(|piece| Op::Word {
        word: piece.to_owned(),
        own,
    });
    if optional || synonyms.is_some() {
        ops.push(Op::Done);
        ops.extend(pieces);
        let exit = ops.len();
        ops.push(Op::Done);
        if let Some(synonyms) = synonyms {
            choice(&mut parts(synonyms), ops, false);
        }
        ops[exit] = Op::Jump(ops.len());
        ops[fork] = Op::Fork(vec![fork + 1, exit + 1]);
    } else {
        ops.extend(pieces);
    }
    if own {
        ops.push(Op::Mark(written));
    }
}

impl Slot {
    fn new(inside: &'static str) -> Self {
        let bare = inside.trim_end_matches('.');
        let (label, kinds) = bare.split_once(':').unwrap_or((bare, bare));
        let filling = match kinds {
            "#" => Filling::Number,
            "new" => Filling::NewName,
            _ => Filling::Name {
                kinds,
                list: bare.len() < inside.len(),
            },
        };
        Self {
            label: label.split('|').next().unwrap_or(label),
            filling,
        }
    }
}

impl Filling {
    fn placeholder(&self) -> String {
        match self {
            Self::Number => "NUMBER".to_owned(),
            Self::NewName => "NAME".to_owned(),
            Self::Name { kinds, .. } => kinds.split('|').next().unwrap_or(kinds).to_uppercase(),
        }
    }
}
