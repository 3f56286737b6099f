//! What a pass over a file finds, and what the next pass must know to get further.

use std::collections::BTreeSet;
use std::{fmt, ptr};

use serde::de;

use crate::input::{Node, Problem, Problems};

#[derive(Default)]
pub(super) struct Findings {
    pub problems: Problems,
    /// The lines whose values were stood in for. Any other complaint about one is not the author's fault.
    guessed: BTreeSet<u32>,
}

impl Findings {
    pub fn guess(&mut self, lines: [u32; 2]) {
        self.guessed.extend(lines);
    }

    /// Notes why a piece will be left out, unless it was only a stand-in that was refused.
    pub fn give_up_on(&mut self, problem: Problem, owner: u32) {
        let line = problem.line.unwrap_or(0);
        if self.is_news(&problem) {
            self.problems.push(problem);
        }
        self.guess([line, owner]);
    }

    fn is_news(&self, problem: &Problem) -> bool {
        problem.line.map_or(self.guessed.is_empty(), |line| {
            !self.guessed.contains(&line)
        })
    }

    /// Adds what was found by checking the value that was read.
    pub fn with<T>(mut self, checked: Result<T, Problems>) -> Result<T, Problems> {
        match checked {
            Ok(value) => self.problems.or(value),
            Err(more) => {
                let news: Vec<_> = more.into_iter().filter(|more| self.is_news(more)).collect();
                self.problems.extend(news);
                Err(self.problems.sorted())
            }
        }
    }
}

/// A problem that serde cannot go on from, and as much as is known of where it lies.
#[derive(Debug)]
pub(super) struct Halt {
    pub problem: Box<Problem>,
    pub fault: Fault,
}

#[derive(Debug)]
pub(super) enum Fault {
    Missing(&'static str),
    Lacks(Shape, &'static str),
    Refused,
    /// A type refused the node at this address, which belongs to the name on this line.
    RefusedAt(*const Node, u32),
}

/// A struct, and which of its keys were given. Serde does not say which are required.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape {
    pub name: &'static str,
    pub keys: &'static [&'static str],
    /// A bit for each key.
    pub given: u128,
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem.fmt(f)
    }
}

impl std::error::Error for Halt {}

impl de::Error for Halt {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self {
            problem: Box::new(Problem::new(cause.to_string())),
            fault: Fault::Refused,
        }
    }

    fn missing_field(key: &'static str) -> Self {
        Self {
            problem: Box::new(missing(0, key)),
            fault: Fault::Missing(key),
        }
    }
}

pub(super) fn missing(line: u32, key: &str) -> Problem {
    Problem::at(line, format!("`{key}` is missing here"))
        .mend(format!("add `{key}:` and its value"))
}

#[derive(Default)]
pub(super) struct Lessons {
    pub lacking: Vec<(Shape, &'static str)>,
    pub left_out: Vec<*const Node>,
}

impl Lessons {
    pub fn lacking(&self, shape: Shape) -> impl Iterator<Item = &'static str> {
        let alike = self
            .lacking
            .iter()
            .filter(move |(known, _)| *known == shape);
        alike.map(|&(_, key)| key)
    }

    pub fn leaves_out(&self, node: &Node) -> bool {
        self.left_out.contains(&ptr::from_ref(node))
    }
}
