//! The English that every rule system shares. All of it is spelt as tokens
//! are: in lower case, without apostrophes.

mod clauses;
mod headings;
mod talk;

pub use clauses::*;
pub use headings::*;
pub use talk::*;
