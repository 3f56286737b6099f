//! Provable dice: publishing the seeds, and checking a game against its own record.

mod revealed;
mod verify;

pub use revealed::Revealed;
