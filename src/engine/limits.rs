//! How large a scenario may be, and a first count that refuses a larger one before it is parsed.

use rustc_hash::FxHashSet;

use crate::input::{KeyPath, Problem, Seen, fold};

pub const MAX_FORCES: usize = 100_000;
pub const MAX_MAP_SIDE: usize = 1_000;
pub(super) const MAX_COMMANDERS: usize = 1_000;

pub fn too_many_forces(line: u32) -> Problem {
    Problem::at(line, "there are more forces than the limit of 100,000")
        .mend("use fewer and larger ones")
}

pub fn too_large_a_map(line: u32) -> Problem {
    Problem::at(line, "the map is over the limit of 1,000 by 1,000").mend("make it smaller")
}

pub(super) fn too_many_commanders(line: u32) -> Problem {
    Problem::at(line, "there are more commanders than the limit of 1,000")
        .mend("give each commander more forces")
}

/// It can only count too few, so whatever reads the scenario must still count for itself.
pub(super) struct Census {
    rolls: Vec<KeyPath>,
    forces: usize,
    commanders: FxHashSet<String>,
}

impl Census {
    /// `rolls` are the mappings in which forces are named.
    pub fn new(rolls: Vec<KeyPath>) -> Self {
        Self {
            rolls,
            forces: 0,
            commanders: FxHashSet::default(),
        }
    }

    pub fn count(&mut self, seen: &Seen) -> Result<(), Problem> {
        let is_in_a_roll = |more| self.rolls.iter().any(|roll| seen.is_at(roll, more));
        let is_listed =
            seen.is_at(&["commanders"], &[]) || seen.is_at(&["sides", "*", "commanders"], &[]);
        if is_in_a_roll(&["*"]) && !seen.is_list_item {
            self.forces += 1;
        } else if is_listed || is_in_a_roll(&["*", "commander"]) {
            self.commanders
                .extend(seen.text.map(fold).filter(|name| !name.is_empty()));
        } else if seen.is_at(&["map"], &[]) && seen.text.is_some_and(is_vast) {
            return Err(too_large_a_map(seen.line));
        }
        if self.forces > MAX_FORCES {
            Err(too_many_forces(seen.line))
        } else if self.commanders.len() > MAX_COMMANDERS {
            Err(too_many_commanders(seen.line))
        } else {
            Ok(())
        }
    }
}

fn is_vast(map: &str) -> bool {
    let widths = map
        .lines()
        .map(|row| row.chars().filter(|c| !c.is_whitespace()).count());
    let mut rows = widths.filter(|&width| width > 0).enumerate();
    rows.any(|(row, width)| row >= MAX_MAP_SIDE || width > MAX_MAP_SIDE)
}
