//! One piece of a file as it is being read, and what is done about its faults.

use std::cell::RefCell;
use std::fmt;

use rustc_hash::FxHashMap;

use super::findings::{Fault, Findings, Halt, Lessons, Shape, missing};
use crate::input::{
    At, LONGEST_NAME, Node, Problem, Value, closest, did_you_mean, fold, spelling_of,
};

type Entry = (At<String>, Node);

#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Blank,
    /// The number of the line, which [`At`] asks for.
    Line,
    /// Takes the place of what is missing or faulty, and reads as the plainest value of any type.
    StandIn,
    Text(&'a str),
    List(&'a [Node]),
    Map(&'a [Entry]),
}

impl<'a> Piece<'a> {
    fn of(node: &'a Node) -> Self {
        match &node.value {
            Value::Blank => Self::Blank,
            Value::Text(text) => Self::Text(text),
            Value::List(items) => Self::List(items),
            Value::Map(entries) => Self::Map(entries),
        }
    }
}

impl fmt::Display for Piece<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank | Self::Line | Self::StandIn => f.write_str("nothing"),
            Self::Text(text) => write!(f, "`{text:.60}`"),
            Self::List(_) => f.write_str("a list"),
            Self::Map(_) => f.write_str("something with a colon in it"),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub line: u32,
    pub piece: Piece<'a>,
    node: &'a Node,
    /// The line of the nearest name above, at which checks often point.
    owner: u32,
    /// Keys that belong here too but were split off, for suggestions.
    beside: &'a [&'a str],
    lessons: &'a Lessons,
    findings: &'a RefCell<Findings>,
}

impl<'a> Reader<'a> {
    pub fn new(
        node: &'a Node,
        beside: &'a [&'a str],
        lessons: &'a Lessons,
        findings: &'a RefCell<Findings>,
    ) -> Self {
        Self {
            line: node.line,
            piece: Piece::of(node),
            node,
            owner: 0,
            beside,
            lessons,
            findings,
        }
    }

    pub fn of(self, node: &'a Node) -> Self {
        let within = Self {
            line: node.line,
            piece: Piece::of(node),
            node,
            beside: &[],
            ..self
        };
        if self.lessons.leaves_out(node) {
            Self {
                node: self.node,
                ..within.with(Piece::StandIn)
            }
        } else {
            within
        }
    }

    pub fn with(self, piece: Piece<'a>) -> Self {
        Self { piece, ..self }
    }

    pub fn word(self, line: u32, word: &'a str) -> Self {
        Self {
            line,
            ..self.with(Piece::Text(word))
        }
    }

    fn note(self, problem: Problem) {
        self.findings.borrow_mut().problems.push(problem);
    }

    /// Notes a fault for which something will be stood in.
    fn stand_in(self, problem: Problem) {
        if !matches!(self.piece, Piece::StandIn) {
            self.note(problem);
        }
        self.findings
            .borrow_mut()
            .guess([self.line.max(1), self.owner]);
    }

    pub fn mismatch(self, wanted: &str, mend: impl Into<String>) {
        let cause = format!("expected {wanted}, but found {}", self.piece);
        self.stand_in(Problem::at(self.line.max(1), cause).mend(mend));
    }

    /// Lays a halt at this piece's door, unless it came from deeper down.
    pub fn here<T>(self, outcome: Result<T, Halt>) -> Result<T, Halt> {
        outcome.map_err(|mut halt| {
            halt.problem.line.get_or_insert(self.line.max(1));
            if let Fault::Refused | Fault::Missing(_) = halt.fault {
                halt.fault = Fault::RefusedAt(self.node, self.owner);
            }
            halt
        })
    }

    pub fn scalar<T: Default>(
        self,
        wanted: &str,
        mend: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> T {
        let parsed = match self.piece {
            Piece::Text(text) => parse(text.trim()),
            _ => None,
        };
        parsed.unwrap_or_else(|| {
            self.mismatch(wanted, mend);
            T::default()
        })
    }

    /// Nothing, if this is no mapping.
    fn entries(self) -> Option<&'a [Entry]> {
        match self.piece {
            Piece::Map(entries) => Some(entries),
            Piece::Blank | Piece::List([]) => Some(&[]),
            _ => {
                let mend = "put a colon and a space after each key, and check the indentation";
                self.mismatch("lines of the form `key: value`", mend);
                None
            }
        }
    }

    /// The word that was typed or, once the slip is noted, the one most likely meant.
    fn meant(self, what: &str, typed: &str, words: &[&'static str]) -> Option<&'static str> {
        spelling_of(typed, words).or_else(|| {
            let cause = format!("`{typed:.60}` is not a {what} that belongs here");
            let all = || words.iter().chain(self.beside).copied();
            self.note(Problem::at(self.line, cause).mend(did_you_mean(typed, all())));
            spelling_of(closest(typed, all())?, words)
        })
    }

    pub fn variant(self, typed: &'a str, variants: &[&'static str]) -> &'a str {
        self.meant("word", typed, variants).unwrap_or_else(|| {
            self.findings.borrow_mut().guess([self.line, self.owner]);
            variants.first().copied().unwrap_or(typed)
        })
    }

    /// The entries of a mapping keyed by names. One whose name is faulty may have faults within it too.
    pub fn names(self) -> impl Iterator<Item = (Self, Self)> {
        let mut seen = FxHashMap::default();
        let entries = self.entries().unwrap_or_default().iter();
        entries.map(move |(key, node)| {
            let (folded, owner) = (fold(key), key.line);
            let entry = Self { owner, ..self };
            let name = entry.word(key.line, key);
            if folded.is_empty()
                || key.chars().count() > LONGEST_NAME
                || key.contains(char::is_control)
            {
                let mend = format!("give it a name of 1 to {LONGEST_NAME} characters, on one line");
                name.stand_in(key.problem("this cannot be a name").mend(mend));
            } else if let Some(first) = seen.insert(folded, key.line) {
                name.stand_in(repeated(key, first));
            }
            (name, entry.of(node))
        })
    }

    /// The entries of a struct, with stand-ins for those that it is known to lack.
    pub fn fields(
        self,
        name: &'static str,
        keys: &'static [&'static str],
    ) -> (Shape, Vec<(Self, Self)>) {
        let entries = self.entries();
        let written = self.keyed(entries.unwrap_or_default(), keys);
        let mut shape = Shape {
            name,
            keys,
            given: 0,
        };
        let mut fields = Vec::with_capacity(written.len());
        let mut is_stood_in_for = entries.is_none();
        for (key, line, node) in written {
            if self.lessons.leaves_out(node) {
                is_stood_in_for = true;
            } else if node.value != Value::Blank {
                let place = keys.iter().position(|known| *known == key);
                shape.given |= 1u128.rotate_left(place.unwrap_or(0) as u32);
                fields.push((self.word(line, key), self.of(node)));
            }
        }
        for key in self.lessons.lacking(shape) {
            let stand_in = self.with(Piece::StandIn);
            if is_stood_in_for { stand_in } else { self }.stand_in(missing(self.line.max(1), key));
            fields.push((self.word(self.line, key), stand_in));
        }
        (shape, fields)
    }

    /// Each key once. A misspelt one is taken as it was meant, unless that is written too.
    fn keyed(self, entries: &'a [Entry], keys: &[&'static str]) -> Vec<(&'a str, u32, &'a Node)> {
        let mut written: Vec<(&str, u32, &Node)> = Vec::new();
        let mut misspelt = Vec::new();
        for entry @ (typed, node) in entries {
            let Some(key) = spelling_of(typed, keys) else {
                misspelt.push(entry);
                continue;
            };
            match written.iter().find(|(earlier, ..)| *earlier == key) {
                Some(&(_, first, _)) => self.note(repeated(typed, first)),
                None => written.push((key, typed.line, node)),
            }
        }
        for (typed, node) in misspelt {
            let meant = self.word(typed.line, typed).meant("key", typed, keys);
            let free = meant.filter(|key| written.iter().all(|(taken, ..)| taken != key));
            written.extend(free.map(|key| (key, typed.line, node)));
        }
        written
    }
}

fn repeated(key: &At<String>, first: u32) -> Problem {
    key.problem(format!(
        "`{key}` is given twice; it is also on line {first}"
    ))
    .mend("keep one, or put the two together")
}
