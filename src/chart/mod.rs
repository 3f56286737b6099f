//! Maps and graphs. A rule system describes a picture as a [`Chart`]; this
//! module draws it, and knows nothing of any rules.

mod backdrop;
mod country;
mod draw;
mod forces;
pub mod graph;
mod grid;
mod ground;
mod legend;
mod model;
mod page;
mod scenery;
mod stage;
mod table;
#[cfg(test)]
mod tests;

pub use backdrop::Backdrop;
pub use ground::{
    Cell, District, Districts, Entry, Grid, Ground, Joined, Name, Seat, Shape, Sheet, Sheets,
    Terrain,
};
pub use model::{
    Allegiance, Approach, Arm, Chart, Compass, Counter, Mark, MarkKind, Route, Shown, Spot,
};
