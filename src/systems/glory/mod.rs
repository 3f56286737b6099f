//! glory

pub const SYSTEMS: &[crate::engine::System] = &[];
