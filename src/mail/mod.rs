//! Playing by mail: reading what players send, and sending what they are owed.

pub mod read;
