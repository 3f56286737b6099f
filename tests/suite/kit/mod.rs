//! Two ways to play in a test: at a [`Table`] in memory, or in a [`Folder`] through the real binary.

mod faults;
mod folder;
mod table;

pub use faults::at_every_write;
pub use folder::{Folder, Outcome, galloper};
pub use table::{Inputs, Table};

/// Two worlds that differ only in what the rules hide from `observer`.
pub struct Twins {
    pub observer: String,
    pub worlds: [World; 2],
}

#[derive(Clone, Default)]
pub struct World {
    pub scenario: String,
    /// Each turn's inputs. The dice of a turn also serve for what is rolled ahead of its orders.
    pub turns: Vec<Inputs>,
}

/// The text of a bundled scenario.
pub fn bundled(name: &str) -> &'static str {
    galloper::bundle::scenario(name).unwrap()
}

/// The item of a JSON list that has this `name`.
#[track_caller]
pub fn named<'a>(list: &'a serde_json::Value, name: &str) -> &'a serde_json::Value {
    let found = list
        .as_array()
        .and_then(|items| items.iter().find(|item| item["name"] == name));
    found.unwrap_or_else(|| panic!("no {name} in {list}"))
}
