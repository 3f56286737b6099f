//! The rule systems, one folder each.

mod chosen_men;
mod glory;
mod guerrilla;
mod jarania;

use crate::engine::{Rules, System};

/// What `new` and `demo` play unless they are told otherwise.
pub const USUAL: &str = chosen_men::ChosenMen::NAME;

pub static REGISTRY: &[System] = &[
    System::of::<chosen_men::ChosenMen>(),
    System::of::<jarania::Jarania>(),
    System::of::<glory::Glory>(),
    System::of::<guerrilla::Guerrilla>(),
];

pub fn names() -> Vec<&'static str> {
    REGISTRY.iter().map(|system| system.name).collect()
}
