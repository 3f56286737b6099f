//! What the ledger records. Commanders go by their file names.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// Nothing that reached the mailbox long before this was meant for the game.
    Begun(Timestamp),
    Cursor(Cursor),
    Seat(String, Seat),
    Taken(String, Taken),
    Reply(Reply),
    Sent {
        id: String,
        commander: Option<String>,
    },
    /// The mail `id` carried this version of a commander's dispatch.
    Edition {
        commander: String,
        turn: u32,
        id: String,
        content: String,
        playing: String,
        holder: String,
    },
    /// He was sent a battle sheet for this turn.
    Sheet(String, u32),
    /// This turn and those after it were taken back.
    Undone(u32),
    Again {
        commander: String,
        turn: u32,
    },
    Opened(u32, Timestamp),
    Approved(String),
    Refused(String, Trouble),
    Bounced {
        commander: String,
        reason: String,
    },
}

/// How far the IMAP folder has been read.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    /// Stands for the folder, its UIDVALIDITY, and the addresses that were looked for.
    pub view: String,
    pub last: u32,
}

/// Who plays a commander, and how many did before him.
#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    pub player: String,
    pub predecessors: u32,
}

/// A message that concerned the game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Taken {
    pub commander: String,
    /// The turn that was being played when it came.
    pub turn: u32,
    pub from: String,
    pub fate: Fate,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Obeyed {
        forces: Vec<String>,
        /// When it was written, in seconds since 1970.
        written: Option<i64>,
        /// Nothing in it was queried.
        whole: bool,
    },
    Held {
        hold: Hold,
        /// Whether the turn must wait for it.
        query: bool,
    },
    NoOrders,
    Late,
    Bounce,
    Discarded,
    /// It was held, and he has sent his orders properly since.
    Superseded,
}

/// Why a message was not obeyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    NoKey,
    OldKey,
    OtherAddress,
    /// It answers a dispatch that has since been corrected.
    Corrected,
    /// Its only orders were typed into the quoted text.
    InQuote,
    Unreadable,
    TooLarge,
}

impl Hold {
    /// As `mail/receipt.txt` knows it.
    pub fn name(self) -> &'static str {
        match self {
            Hold::NoKey => "no_key",
            Hold::OldKey => "old_key",
            Hold::OtherAddress => "other_address",
            Hold::Corrected => "corrected",
            Hold::InQuote => "in_quote",
            Hold::Unreadable => "unreadable",
            Hold::TooLarge => "too_large",
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Hold::NoKey => "it does not have his key in its subject",
            Hold::OldKey => "it has the key of an earlier turn",
            Hold::OtherAddress => "it has his key, but is not from his address",
            Hold::Corrected => "it answers a dispatch that has since been corrected",
            Hold::InQuote => "its only orders are in the quoted text, subject or signature",
            Hold::Unreadable => "its orders cannot be taken as they are",
            Hold::TooLarge => "it is over the limit of 25 MiB",
        }
    }
}

/// An answer to a player, worded when his mail was taken in.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reply {
    pub id: String,
    pub commander: String,
    pub holder: String,
    pub turn: u32,
    pub subject: String,
    pub thread: Vec<String>,
    pub text: String,
}

/// The server's refusal of one mail.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Trouble {
    pub lasting: bool,
    pub reason: String,
}
