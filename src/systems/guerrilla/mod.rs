//! guerrilla

pub const SYSTEMS: &[crate::engine::System] = &[];
