//! Maps of squares or hexes, and what the rule systems played on them share.

mod cell;
mod forces;
mod grid;
mod losses;
mod nearby;
mod places;
mod route;
mod sight;
mod sketch;
#[cfg(test)]
mod tests;
mod topology;

pub use cell::Cell;
pub use forces::{find_force, find_named, labels};
pub use grid::{Board, Legend};
pub use losses::{Loss, Losses, Lost, Muster, losses_field, read_losses};
pub use nearby::Nearby;
pub use places::Places;
pub use route::{Regions, crookedness};
pub use sight::between;
pub use sketch::{Window, wrap_key};
pub use topology::Topology;
