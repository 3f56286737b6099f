//! Playing by mail: reading what players send, and sending what they are owed.
//!
//! The [`Office`] wraps a campaign. What comes in is [`read`], claimed for a
//! commander by address and key, kept, and answered. What goes out is worked
//! out afresh from the game and the ledger each time, so nothing can be lost
//! between running a turn and queueing its mail.

mod answer;
mod claim;
mod clerk;
mod compose;
mod contents;
mod drafting;
mod echo;
mod entry;
mod fetch;
mod held;
mod intake;
mod kept;
mod key;
mod ledger;
mod mailbox;
mod matters;
mod net;
mod office;
mod outbox;
pub mod read;
mod seats;
mod send;
mod specimen;
mod status;
mod tick;
mod wording;

pub use answer::{Answered, Outcome};
pub use mailbox::is_mail;
pub use office::{Office, first_envelope};
pub use outbox::Item;
pub use send::Posted;
pub use specimen::Specimens;
pub use tick::Round;
