//! Words that say who is addressed, or that he is to go on as he is.

use crate::orders::tokens::{Kind, Tokens};

pub const HEADING_OPENERS: &[&str] = &[
    "orders for",
    "order for",
    "orders to",
    "for",
    "as for",
    "also",
    "oh and",
    "ps",
    "pps",
    "p . s",
    "no change except",
    "no change except for",
    "no changes except",
    "no changes except for",
];

/// May follow the name in a heading.
pub const HEADING_CLOSERS: &[&str] = &["detachment", "column", "force", "orders"];

/// "*Tell* Bleu to hold".
pub const BIDDINGS: &[&str] = &[
    "have",
    "please have",
    "tell",
    "please tell",
    "order",
    "i want",
    "id like",
    "i would like",
];

/// Before a force's name, these mean an order but do not spell it out.
pub const HINTS: &[&str] = &[
    "send",
    "move",
    "cancel orders for",
    "cancel my orders for",
    "cancel the order for",
    "cancel the orders for",
    "same for",
    "the same for",
    "and the same for",
    "oh and the same for",
    "ditto for",
    "likewise for",
];

pub const ALL: &[&str] = &[
    "all",
    "all forces",
    "all units",
    "all detachments",
    "all others",
    "everyone",
    "everybody",
    "everyone else",
    "everybody else",
    "all the rest",
    "the rest",
    "the others",
];

/// "All *except* Bleu".
pub const EXCEPT: &[&str] = &[
    "except",
    "except for",
    "but",
    "bar",
    "apart from",
    "other than",
];

pub const NOTE: &[&str] = &[
    "note",
    "notes",
    "note to referee",
    "note to the referee",
    "note for the referee",
];

pub const REFEREE: &[&str] = &["referee", "the referee", "umpire", "the umpire"];

pub const MESSAGE_TO: &[&str] = &["message to", "message for"];

/// Followed by a colon, these are no misspelt force.
pub const LABELS: &[&str] = &[
    "ps", "p . s .", "p . s", "pps", "re", "subject", "from", "to", "cc", "sent", "date", "tel",
    "phone", "mobile", "email", "web", "http", "https", "mailto",
];

/// Followed by a force's name, these copy its order.
pub const SAME_AS: &[&str] = &[
    "same as",
    "the same as",
    "same as for",
    "same order as",
    "same orders as",
    "do the same as",
    "does the same as",
    "as for",
    "as per",
];

/// These copy the order above.
pub const DITTO: &[&str] = &[
    "ditto",
    "likewise",
    "as above",
    "same as above",
    "do the same",
    "does the same",
    "do likewise",
];

/// These mean "no change", unless there is an order above that they could be the same as.
pub const SAME: &[&str] = &["same", "same again", "same orders"];

const NO_CHANGE: &[&str] = &[
    "no change",
    "no changes",
    "no new orders",
    "nothing new",
    "nothing from me",
    "nothing to add",
    "unchanged",
    "orders unchanged",
    "same as last time",
    "same as last turn",
    "same as last week",
    "same as last month",
    "same as yesterday",
    "same as before",
    "same",
    "n / a",
    "same again",
    "same orders",
    "same orders as last time",
    "same orders as before",
    "as before",
    "carry on",
    "carry on as before",
    "continue as before",
    "keep going",
];

/// May follow "no change".
const NO_CHANGE_TAILS: &[&str] = &[
    "today",
    "this turn",
    "this time",
    "this week",
    "this month",
    "for today",
    "for the rest",
    "for the others",
    "for anyone else",
    "for everyone else",
    "otherwise",
    "for this turn",
    "from me",
    "for me",
    "here",
    "to my orders",
    "to orders",
    "in orders",
    "please",
];

/// The end of "no change this turn" or its like.
pub fn no_change(tokens: &Tokens, at: usize) -> Option<usize> {
    let end = tokens.phrase(at, NO_CHANGE)?;
    Some(tokens.phrase(end, NO_CHANGE_TAILS).unwrap_or(end))
}

/// Whether that is all the text says.
pub fn is_no_change(tokens: &Tokens) -> bool {
    no_change(tokens, 0)
        .is_some_and(|end| (end..tokens.len()).all(|at| tokens.kind(at) != Kind::Word))
}
