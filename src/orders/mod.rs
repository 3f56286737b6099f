//! The one order language, and its YAML and plain-text wrappers.
//!
//! This module knows how orders are laid out: headings, clauses, conditions,
//! notes and the talk around them. A rule system supplies the words, as a
//! [`Phrasebook`] compiled once and a [`Language`] holding the names that one
//! commander knows.
//!
//! ```
//! use galloper::orders::{Language, Name, Names, Phrasebook, Source, read};
//! use std::sync::LazyLock;
//!
//! #[derive(Clone, Debug, PartialEq)]
//! enum Action {
//!     March { to: usize, via: Option<usize> },
//!     Hold { until: Option<u32> },
//! }
//!
//! #[derive(Clone, PartialEq)]
//! struct EnemySeen;
//!
//! static PHRASES: LazyLock<Phrasebook<Action, EnemySeen>> = LazyLock::new(|| {
//!     Phrasebook::new()
//!         .action("march [to] {place} [via {via:place}]", |said| {
//!             Some(Action::March { to: said.id("place")?, via: said.id("via") })
//!         })
//!         .action("hold [until turn {#}]", |said| {
//!             Some(Action::Hold { until: said.number("#") })
//!         })
//!         .condition("enemy (seen|in sight)", |_| Some(EnemySeen))
//! });
//!
//! struct Vocabulary<'a> {
//!     forces: Names,
//!     places: &'a Names,
//! }
//!
//! impl Language for Vocabulary<'_> {
//!     type Action = Action;
//!     type Condition = EnemySeen;
//!
//!     fn forces(&self) -> &Names {
//!         &self.forces
//!     }
//!
//!     fn phrasebook(&self, _force: Name) -> &Phrasebook<Action, EnemySeen> {
//!         &PHRASES
//!     }
//!
//!     fn names(&self, kind: &str) -> Option<&Names> {
//!         (kind == "place").then_some(self.places)
//!     }
//! }
//!
//! let places = Names::from_iter(["Hopeton", "Mill Bridge"]);
//! let french = Vocabulary { forces: Names::from_iter(["Bleu"]), places: &places };
//! let mail = "Bleu - go to the mill bridge and wait. If the enemy is seen, head for Hopeton.";
//!
//! let mut order = read(Source::Text(mail), &french, &[]).orders.remove(0).order;
//! assert_eq!(order.current(|_| false), Some(&Action::March { to: 1, via: None }));
//! assert!(order.fire(|EnemySeen| true).is_some());
//! assert_eq!(order.current(|_| false), Some(&Action::March { to: 0, via: None }));
//! ```

mod clause;
mod doubt;
mod draft;
mod ellipsis;
mod file;
mod heading;
mod language;
mod lookup;
mod matcher;
mod names;
mod naming;
mod near;
mod numbers;
mod order;
mod page;
mod pattern;
mod phrasebook;
mod prose;
mod reading;
mod sheet;
mod signs;
mod speller;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

pub use file::OrderFile;
pub use language::Language;
pub use names::{Name, Names};
pub use naming::{check_name, is_reserved, unfit_name};
pub use order::{Order, Rule, Step, Test};
pub use phrasebook::{Phrasebook, Said};
pub use reading::{ForceOrder, Message, Objection, Query, Reading};

/// Orders in either of their wrappers.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The body of a mail or a text file. It may hold pasted YAML.
    Text(&'a str),
    File(&'a OrderFile),
}

/// Reads one commander's orders. `correspondents` are the commanders he may write to.
pub fn read<L: Language>(
    source: Source,
    language: &L,
    correspondents: &[&str],
) -> Reading<Order<L::Action, L::Condition>> {
    let speller = speller::Speller::new();
    let mut sheet = sheet::Sheet::new(language, &speller, correspondents);
    match source {
        Source::Text(text) => prose::read(text, 0, &mut sheet),
        Source::File(file) => sheet.read_file(file),
    }
    sheet.finish()
}
