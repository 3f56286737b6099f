//! The draughtsman's tools, which know nothing of maps.
//!
//! They use only arithmetic and square roots, which every machine rounds
//! alike, so that a picture is the same bytes everywhere.

pub mod geometry;
pub mod ink;
pub mod lettering;
mod palette;
pub mod pen;
pub mod raster;
pub mod room;
