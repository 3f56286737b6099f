//! Galloper referees play-by-email wargame campaigns.
//!
//! Data goes one way: a mail or file becomes [`orders`]; the [`engine`] gives
//! them to the umpire of one of the [`systems`]; his notices become each
//! commander's knowledge; and that alone becomes a dispatch, which [`report`]
//! renders and [`mail`] sends. [`campaign`] keeps it all in a folder.

pub mod board;
pub mod bundle;
pub mod campaign;
pub mod chart;
pub mod cli;
pub mod engine;
pub mod input;
pub mod mail;
pub mod orders;
pub mod prose;
pub mod report;
pub mod settings;
pub mod simulate;
pub mod systems;
