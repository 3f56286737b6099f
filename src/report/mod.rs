//! Turns dispatch data into text, pages and pictures.

mod helpers;
mod press;
pub mod replay;
mod templates;

pub use press::{Format, Press, Printed};
pub use templates::{Override, Templates};
