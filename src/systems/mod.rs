//! The rule systems, one folder each.

mod chosen_men;
mod glory;
mod guerrilla;
mod jarania;

use crate::engine::System;

pub static REGISTRY: &[System] = &[
    System::of::<chosen_men::ChosenMen>(),
    System::of::<jarania::Jarania>(),
    System::of::<glory::Glory>(),
    System::of::<guerrilla::Guerrilla>(),
];
