//! What a rule system tells the grammar about one commander.

use super::{Name, Names, Phrasebook};

/// One commander's vocabulary. It is built from his knowledge alone, because
/// queries quote from it.
pub trait Language {
    type Action: Clone;
    type Condition: Clone;

    /// The headings that he may give orders under.
    fn forces(&self) -> &Names;

    /// The clauses allowed under one of those headings.
    fn phrasebook(&self, force: Name) -> &Phrasebook<Self::Action, Self::Condition>;

    /// The names that fill a `{kind}` slot.
    fn names(&self, kind: &str) -> Option<&Names>;

    /// The id of a one-word name that is worked out rather than listed, such
    /// as a grid square. `word` is in lower case. Listed names are tried first.
    fn computed(&self, _kind: &str, _word: &str) -> Option<usize> {
        None
    }

    /// Whether `All:` addresses this heading.
    fn in_all(&self, _force: Name) -> bool {
        true
    }

    /// Whether a remark in brackets after a heading, as in "Bleu (infantry):", is true of the
    /// whole force. Otherwise it may pick out a part, and is queried.
    fn describes(&self, _force: Name, _remark: &str) -> bool {
        false
    }

    /// The heading that an order written without one belongs to.
    fn default_force(&self) -> Option<&str> {
        None
    }
}
