//! The names of new columns, which must not betray the names of another commander's.

use super::BRITISH;
use crate::engine::{CommanderId, Pooling, Roster};
use crate::input::fold;
use crate::prose::capitalised;

/// The British side's commanders, and what they share.
#[derive(Clone, Copy)]
pub struct Fellows<'a> {
    pub roster: &'a Roster,
    pub pooling: Pooling,
}

impl Fellows<'_> {
    /// How his new columns' names begin, if he has fellows whose columns he cannot see: "Sultan's".
    pub fn mark(self, commander: CommanderId) -> Option<String> {
        let has_fellows = self.roster.on_side(BRITISH).nth(1).is_some();
        let name = capitalised(&self.roster[commander].name);
        let ending = if fold(&name) == BRITISH { "" } else { "'s" };
        (self.pooling == Pooling::Commander && has_fellows).then(|| name + ending)
    }

    /// A name that no fellow's new column can have, so that numbering it tells him nothing.
    pub fn own_name(self, commander: CommanderId, wanted: String) -> String {
        match self.mark(commander) {
            Some(mark) if !wanted.starts_with(&format!("{mark} ")) => format!("{mark} {wanted}"),
            _ => wanted,
        }
    }
}
