//! report
pub mod replay;
