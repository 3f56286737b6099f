//! The rule systems, one folder each.

mod chosen_men;
mod glory;
mod guerrilla;
mod jarania;

use std::sync::LazyLock;

use crate::engine::System;

pub static REGISTRY: LazyLock<Vec<System>> = LazyLock::new(|| {
    [
        chosen_men::SYSTEMS,
        jarania::SYSTEMS,
        glory::SYSTEMS,
        guerrilla::SYSTEMS,
    ]
    .concat()
});
