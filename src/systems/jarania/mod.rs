//! jarania

pub const SYSTEMS: &[crate::engine::System] = &[];
