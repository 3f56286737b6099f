//! Words that show where an order stops and talk begins.

use super::{is_article, is_vague, stems};

/// No sentence ends in one of these.
pub fn leads_on(word: &str) -> bool {
    is_article(word)
        || matches!(
            word,
            "to" | "at" | "on" | "in" | "of" | "for" | "from" | "with" | "via" | "until"
        )
        || matches!(
            word,
            "and" | "or" | "not" | "never" | "dont" | "wont" | "will" | "might" | "may"
        )
}

/// The small words of "Jean de la Tour".
pub fn is_particle(word: &str) -> bool {
    matches!(
        word,
        "de" | "du" | "la" | "le" | "van" | "von" | "der" | "of"
    )
}

pub fn is_abbreviation(word: &str) -> bool {
    matches!(
        word,
        "lt" | "lieut" | "sgt" | "cpl" | "pte" | "pvt" | "capt" | "cpt" | "maj" | "col" | "gen"
    ) || matches!(word, "mr" | "dr" | "st" | "ste" | "sta" | "mt" | "ft")
}

/// A line that starts with one of these is incomplete alone.
pub const CONNECTIVES: &[&str] = &[
    "and", "then", "or", "via", "until", "till", "without", "except", "avoiding", "towards",
];

/// So is one that starts with one of these, unless it is capitalised as a new sentence.
pub const WEAK_CONNECTIVES: &[&str] = &[
    "but", "to", "at", "on", "in", "by", "with", "from", "of", "for", "through", "before", "after",
    "while", "only", "not", "as", "the", "along", "across", "into",
];

/// A line that starts with one of these alters the order above it.
pub const AFTERTHOUGHTS: &[&str] = &[
    "scratch that",
    "scrap that",
    "cancel that",
    "ignore that",
    "forget that",
    "make that",
    "on second thoughts",
    "on second thought",
    "i meant",
    "i mean",
    "sorry i mean",
    "sorry i meant",
    "or rather",
    "oops",
    "whoops",
    "correction",
    "he should",
    "he must",
    "he is to",
    "he is not to",
    "they are not to",
    "they should",
    "they must",
    "they are to",
    "tell them to",
    "have them",
];

pub fn points_to_a_place(word: &str) -> bool {
    matches!(
        word,
        "to" | "towards" | "via" | "through" | "into" | "round" | "around"
    )
}

/// These start a clause less often than they start talk.
pub fn is_homely(word: &str) -> bool {
    matches!(word, "back" | "home") || stems(word).any(is_vague)
}

/// A line that starts with one of these narrows the order above it.
pub const LIMITS: &[&str] = &["dont", "do not", "never", "only", "ignore", "on no account"];

/// These start as limits do, but are talk.
pub const PLEASANTRIES: &[&str] = &[
    "dont worry",
    "dont know",
    "dont think",
    "dont mind",
    "do not worry",
    "do not reply",
    "never mind",
    "only joking",
    "only kidding",
];

/// These start something that is no part of what went before.
pub const ASIDES: &[&str] = &["ps", "pps", "p . s", "p . s .", "btw", "ref", "oh and"];

/// Before a comma or dash, these are nobody's name.
pub fn links_a_thought(word: &str) -> bool {
    matches!(
        word,
        "also"
            | "well"
            | "so"
            | "yes"
            | "no"
            | "however"
            | "meanwhile"
            | "otherwise"
            | "first"
            | "second"
            | "finally"
            | "now"
            | "then"
            | "sir"
            | "please"
            | "remember"
            | "besides"
    )
}

/// "Blanc *too*".
pub const AS_WELL: &[&str] = &[
    "too",
    "as well",
    "also",
    "with them",
    "with it",
    "in support",
];

/// Only an order is put this way, whoever its subject is.
pub const DUTIES: &[&str] = &["should", "must", "is to", "are to"];

/// A line with one of these is the player speaking for himself, or of the past.
pub fn is_chat(word: &str) -> bool {
    matches!(
        word,
        "?" | "me" | "im" | "ive" | "was" | "were" | "had" | "did" | "last" | "sorry" | "hope"
    )
}

/// After "Bleu will", one of these makes a remark: "Bleu will *be* missed".
pub fn is_remarking(word: &str) -> bool {
    matches!(
        word,
        "be" | "have" | "need" | "never" | "probably" | "surely"
    )
}

pub const GREETINGS: &[&str] = &[
    "hi", "hello", "dear", "hey", "morning", "good", "evening", "ok", "right", "sir",
];

pub const SIGN_OFFS: &[&str] = &[
    "cheers",
    "regards",
    "kind regards",
    "best regards",
    "warm regards",
    "best",
    "best wishes",
    "all the best",
    "thanks",
    "thank you",
    "many thanks",
    "thx",
    "ta",
    "yours",
    "sincerely",
    "bye",
    "good luck",
    "take care",
    "see you",
    "speak soon",
    "thats all",
    "thats it",
    "that is all",
    "hope you",
    "hope that",
    "hope thats",
    "hope this",
    "hope all",
    "looking forward",
    "talk soon",
    "cordialement",
    "merci",
    "salut",
    "saludos",
    "grusse",
    "viele grusse",
    "mit freundlichen grussen",
    "vive",
    "sent from",
    "sent with",
    "sent via",
    "sent from my",
    "get outlook",
    "envoye de",
    "von meinem",
];
