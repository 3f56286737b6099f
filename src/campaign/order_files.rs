//! A turn's orders folder: whose each file is, and what is wrong with it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::layout::{self, in_orders};
use super::set_aside::SET_ASIDE;
use super::snapshot::digest;
use super::{Campaign, Remark};
use crate::engine::{CommanderId, Letter};
use crate::input::{self, Problem, Problems, closest};
use crate::orders::{OrderFile, Source};

/// Orders in either wrapper, as they came from a file.
pub enum Written {
    Text(String),
    Yaml(OrderFile),
}

pub(super) struct Filed {
    pub commander: CommanderId,
    pub path: String,
    pub digest: String,
    pub written: Written,
}

/// What is in a turn's orders folder.
#[derive(Default)]
pub(super) struct Listing {
    /// Paths within the game folder. More than one is a fault.
    pub files: BTreeMap<CommanderId, Vec<String>>,
    pub strays: Vec<Remark>,
}

impl Written {
    /// The orders in a file, and its digest. Whatever is not named as YAML is plain text.
    pub fn read(path: &Path) -> Result<(Self, String), Problems> {
        let text = input::read(path, OrderFile::MAX_BYTES)?;
        let digest = digest(&text);
        let is_yaml = layout::yaml_stem(&path.to_string_lossy()).is_some();
        Ok((
            if is_yaml {
                Self::Yaml(OrderFile::parse(&text)?)
            } else {
                Self::Text(text)
            },
            digest,
        ))
    }

    /// A file's name without its ending, if it has that of an order file.
    pub fn stem(name: &str) -> Option<&str> {
        layout::yaml_stem(name).or_else(|| layout::without_ending(name, ".txt"))
    }

    pub fn source(&self) -> Source<'_> {
        match self {
            Self::Text(text) => Source::Text(text),
            Self::Yaml(file) => Source::File(file),
        }
    }
}

impl Filed {
    /// His open queries, with their file and line.
    pub fn queries(&self, letter: &Letter) -> Vec<Remark> {
        let query = |query: &crate::orders::Query| {
            let force = query
                .force
                .as_ref()
                .map_or(String::new(), |force| format!("{force}: "));
            let cause = format!("\"{force}{:.200}\": {}", query.text, query.cause);
            self.remark(Problem {
                line: query.line,
                ..Problem::new(cause).mend(&query.mend)
            })
        };
        letter.queries.iter().map(query).collect()
    }

    /// What the file holds that is neither obeyed nor queried.
    pub fn unread(&self, letter: &Letter) -> Vec<Remark> {
        let unread = letter.unread.iter().map(|line| {
            self.remark(Problem::new(format!(
                "not read as an order: \"{line:.200}\""
            )))
        });
        let empty = Problem::new("there are no orders in this file")
            .mend("write some, or `orders: no change`");
        unread
            .chain((!letter.answered).then(|| Remark {
                quotes: None,
                ..self.remark(empty)
            }))
            .collect()
    }

    fn remark(&self, problem: Problem) -> Remark {
        Remark {
            quotes: Some(self.commander),
            problem: problem.in_file(&self.path),
        }
    }
}

impl Campaign {
    pub(super) fn list_orders(&self, turn: u32) -> Result<Listing> {
        let roster = &self.head().roster;
        let mut listing = Listing::default();
        for name in layout::list(&self.dir().join(in_orders(turn, "")))?
            .into_iter()
            .filter(|name| name != SET_ASIDE)
        {
            match Written::stem(&name).and_then(|stem| roster.find(stem)) {
                Some(commander) => listing
                    .files
                    .entry(commander)
                    .or_default()
                    .push(in_orders(turn, &name)),
                None => listing
                    .strays
                    .push(self.stray(in_orders(turn, &name), &name)),
            }
        }
        Ok(listing)
    }

    /// Files that were dropped in `orders/` itself, or in `orders/1/` for `orders/001/`.
    pub(super) fn misplaced_orders(&self) -> Result<Vec<Remark>> {
        let names = layout::list(&self.dir().join("orders"))?;
        Ok(names
            .iter()
            .filter(|name| !layout::is_turn(name))
            .map(|name| self.stray(format!("orders/{name}"), name))
            .collect())
    }

    fn stray(&self, path: String, name: &str) -> Remark {
        let (roster, turn) = (&self.head().roster, self.head().next_turn());
        let stem = name.split('.').next().unwrap_or(name);
        let likely =
            closest(stem, roster.ids().map(|id| roster[id].file.as_str())).unwrap_or("COMMANDER");
        let mend = format!(
            "rename it {}, or take it in with `galloper submit`",
            in_orders(turn, &format!("{likely}.yaml"))
        );
        Problem::new("this is no commander's order file, so it is not read")
            .mend(mend)
            .in_file(path)
            .into()
    }

    /// The open turn's order files, or everything that is wrong with them.
    pub(super) fn read_orders(&self, listing: &Listing) -> (Vec<Filed>, Vec<Remark>) {
        let read: Vec<_> = listing
            .files
            .par_iter()
            .map(|(&commander, paths)| (commander, self.read_filed(commander, paths)))
            .collect();
        let (mut filed, mut faults) = (Vec::new(), Vec::new());
        for (commander, file) in read {
            match file {
                Ok(file) => filed.push(file),
                Err(problems) => faults.extend(problems.into_iter().map(|problem| Remark {
                    quotes: Some(commander),
                    problem,
                })),
            }
        }
        (filed, faults)
    }

    pub(super) fn read_filed(
        &self,
        commander: CommanderId,
        paths: &[String],
    ) -> Result<Filed, Problems> {
        let [path] = paths else {
            let twins = Problem::new(format!(
                "{} are orders for the same commander",
                crate::prose::list(paths)
            ));
            return Err(twins
                .mend("keep one; `galloper submit` can add the other to it")
                .into());
        };
        let (written, digest) =
            Written::read(&self.dir().join(path)).map_err(|problems| problems.in_file(path))?;
        self.check_address(commander, &written)
            .map_err(|problems| problems.in_file(path))?;
        Ok(Filed {
            commander,
            path: path.clone(),
            digest,
            written,
        })
    }

    fn check_address(&self, commander: CommanderId, written: &Written) -> Result<(), Problems> {
        let problems = match written {
            Written::Yaml(file) => self.misaddressed(commander, &file.commander, &file.turn),
            // Text may hold pasted YAML, and only a reading finds its keys.
            Written::Text(text) => match self.read(commander, Source::Text(text)) {
                Ok(reading) => self.misaddressed(commander, &reading.commander, &reading.turn),
                Err(error) => Problem::new(format!("{error:#}")).into(),
            },
        };
        problems.or(())
    }

    /// Whether orders say that they are another commander's, or for another turn.
    pub(super) fn misaddressed(
        &self,
        commander: CommanderId,
        named: &Option<input::At<String>>,
        turn: &Option<input::At<u32>>,
    ) -> Problems {
        let (roster, open) = (&self.head().roster, self.head().next_turn());
        let stranger = named.as_ref().filter(|named| roster.find(named) != Some(commander)).map(|named| {
            named.problem(format!("these orders say they are from `{named:.60}`, but they came as those of {}", roster[commander].name)).mend("correct the `commander:` line, or take it out")
        });
        let untimely = turn.as_ref().filter(|turn| turn.value != open).map(|turn| {
            turn.problem(format!(
                "these orders are for turn {turn}, but turn {open} is the open one"
            ))
            .mend("if they are meant for it, correct the `turn:` line")
        });
        stranger.into_iter().chain(untimely).collect()
    }
}
