//! Playing by mail: reading what players send, and sending what they are owed.

pub mod compose;
pub mod key;
pub mod mailbox;
pub mod net;
pub mod office;
pub mod read;
