//! "Did you mean", for names that are nearly right.

use std::cell::Cell;

use itertools::Itertools;

use super::tokens::one_line;
use super::{Names, Objection};
use crate::input;

/// Comparisons allowed in one reading, so that a page of nonsense stays cheap.
const SPELLING_BUDGET: usize = 100_000;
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

/// Enough of a text to recognise it by.
pub(super) fn short(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((cut, _)) => one_line(&text[..cut]) + "...",
        None => one_line(text),
    }
}
