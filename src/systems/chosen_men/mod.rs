//! chosen_men

pub const SYSTEMS: &[crate::engine::System] = &[];
