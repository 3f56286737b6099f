//! The English that every rule system shares. All of it is spelt as tokens
//! are: in lower case, without apostrophes.

use super::tokens::{Kind, Tokens};

/// What else a word of a pattern accepts, itself as a pattern.
pub(super) fn synonyms(word: &str) -> Option<&'static str> {
    Some(match word {
        "march" | "move" | "go" => {
            "(march|move|go|advance|head|proceed|travel|ride|walk|marches|moves|goes|advances|heads\
             |marching|moving|hurry|push|press|continue|make [your|its|their] way|set off|set out|make for|on to)\
             [on|up|down|over|off|out|forward|straight|directly|quickly]"
        }
        "to" => "towards|toward|for|onto|on to|into|as far as",
        "via" => "by way of|through|by|thru|passing [through]",
        "at" => "in|on",
        "hold" => "holds|wait|waits|stay [put]|stays|remain|halt|stop|stand fast|sit tight",
        "attack" => "attacks|assault|storm|strike|engage",
        "join" => "joins|rejoin|(merge|combine|unite|link up|join up) with",
        "follow" => "follows|accompany",
        "detach" => "detaches|split off|hive off",
        "enter" => "enters",
        "fall" => "falls",
        "loot" => "loots",
        "deliver" => "delivers",
        "patrol" => "patrols",
        "until" => "till|til",
        "dont" => "do not|never",
        "enemy" => "enemies|foe",
        "seen" => "sighted|spotted",
        "nearest" => "closest",
        "has" | "have" => "(has|have) [got]",
        "under" => "[falls|drops|goes] (below|under)|(less|fewer|lower) than|<",
        "over" => "[goes|rises|climbs] (above|over)|(more|greater|higher) than|exceeds|>",
        "men" => "man|soldiers|troops",
        "days" => "day",
        "points" => "point",
        _ => return None,
    })
}

pub(super) fn is_article(word: &str) -> bool {
    matches!(word, "the" | "a" | "an")
}

/// Words that may stand anywhere in a clause and change nothing.
pub(super) fn is_filler(word: &str) -> bool {
    is_article(word)
        || matches!(
            word,
            "please" | "kindly" | "just" | "also" | "now" | "immediately"
        )
        || matches!(word, "my" | "our" | "your" | "its" | "their" | "his")
}

/// The same for conditions: "if *there is* gunfire", "if *you are* repulsed".
pub(super) fn is_condition_filler(word: &str) -> bool {
    is_copula(word)
        || matches!(
            word,
            "you"
                | "we"
                | "i"
                | "it"
                | "youre"
                | "there"
                | "theres"
                | "any"
                | "still"
                | "ever"
                | "do"
                | "does"
        )
}

pub(super) fn is_copula(word: &str) -> bool {
    matches!(word, "is" | "are" | "am" | "was" | "were" | "be" | "been")
}

pub(super) fn is_negation(word: &str) -> bool {
    matches!(word, "not" | "no" | "isnt" | "arent" | "dont" | "doesnt")
}

/// "March to Hopeton, *via* the ford" is one clause.
pub(super) fn may_follow_comma(word: &str) -> bool {
    matches!(word, "via" | "until" | "till" | "with" | "by" | "through")
}

/// No sentence ends in one of these.
pub(super) fn leads_on(word: &str) -> bool {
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

/// A name of the player's invention stops short of these.
pub(super) fn ends_a_name(word: &str) -> bool {
    matches!(
        word,
        "and"
            | "then"
            | "but"
            | "with"
            | "if"
            | "unless"
            | "when"
            | "once"
            | "otherwise"
            | "please"
            | "to"
            | "at"
            | "in"
    )
}

/// The small words of "Jean de la Tour".
pub(super) fn is_particle(word: &str) -> bool {
    matches!(
        word,
        "de" | "du" | "la" | "le" | "van" | "von" | "der" | "of"
    )
}

pub(super) fn is_abbreviation(word: &str) -> bool {
    matches!(
        word,
        "lt" | "lieut" | "sgt" | "cpl" | "pte" | "pvt" | "capt" | "cpt" | "maj" | "col" | "gen"
    ) || matches!(word, "mr" | "dr" | "st" | "ste" | "sta" | "mt" | "ft")
}

/// May open a clause and change nothing.
pub(super) const OPENERS: &[&str] = &[
    "first",
    "firstly",
    "next",
    "finally",
    "lastly",
    "afterwards",
    "after that",
    "on arrival",
    "once there",
    "when there",
    "from there",
    "once done",
    "when done",
];

/// So may these, but they open talk just as often.
pub(super) const MODALS: &[&str] = &[
    "will",
    "shall",
    "should",
    "must",
    "is to",
    "are to",
    "to",
    "you are to",
    "you will",
    "you should",
    "they should",
    "they will",
    "we will",
    "we shall",
    "i will",
    "i shall",
    "ill",
    "lets",
    "we",
    "try to",
    "i want",
    "i want to",
    "i want them to",
    "id like",
    "id like to",
    "i would like",
    "i would like to",
    "im going to",
    "we are going to",
    "tell them to",
    "have them",
    "they are to",
];

/// May close a clause and change nothing.
pub(super) const CLOSERS: &[&str] = &[
    "it",
    "him",
    "there",
    "here",
    "please",
    "now",
    "immediately",
    "at once",
    "quickly",
    "first",
    "too",
    "as well",
    "again",
    "instead",
    "afterwards",
    "asap",
    "as fast as possible",
    "as fast as you can",
    "as quickly as possible",
    "as soon as possible",
    "at best speed",
    "with all speed",
    "where you are",
    "where it is",
    "where they are",
];

/// May close only the last clause: "hold this month" must not hold for ever before a march.
pub(super) const THIS_TURN: &[&str] = &[
    "today",
    "tomorrow",
    "this turn",
    "this week",
    "this month",
    "this time",
    "for now",
    "for further orders",
    "until further orders",
    "until further notice",
];

pub(super) const IF: &[&str] = &[
    "if",
    "only if",
    "but only if",
    "otherwise if",
    "else if",
    "provided",
    "provided that",
];
pub(super) const UNLESS: &[&str] = &["unless", "except if", "but not if"];
/// Like `if`, but these wait for their moment even when they follow their clause.
pub(super) const WHEN: &[&str] = &["when", "once", "as soon as", "whenever"];
pub(super) const OTHERWISE: &[&str] = &[
    "otherwise",
    "else",
    "or else",
    "failing that",
    "or failing that",
    "if not",
];

/// A line that starts with one of these is incomplete alone.
pub(super) const CONNECTIVES: &[&str] = &[
    "and", "then", "or", "via", "until", "till", "without", "except", "avoiding", "towards",
];

/// So is one that starts with one of these, unless it is capitalised as a new sentence.
pub(super) const WEAK_CONNECTIVES: &[&str] = &[
    "but", "to", "at", "on", "in", "by", "with", "from", "of", "for", "through", "before", "after",
    "while", "only", "not", "as", "the", "along", "across", "into",
];

pub(super) const NO_CHANGE: &[&str] = &[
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
pub(super) const NO_CHANGE_TAILS: &[&str] = &[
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

pub(super) const SIGN_OFFS: &[&str] = &[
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

pub(super) const GREETINGS: &[&str] = &[
    "hi", "hello", "dear", "hey", "morning", "good", "evening", "ok", "right", "sir",
];

/// Followed by a colon, these are no misspelt force.
pub(super) const LABELS: &[&str] = &[
    "ps", "p . s .", "p . s", "pps", "re", "subject", "from", "to", "cc", "sent", "date", "tel",
    "phone", "mobile", "email", "web", "http", "https", "mailto",
];

pub(super) const HEADING_OPENERS: &[&str] = &[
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
pub(super) const HEADING_CLOSERS: &[&str] = &["detachment", "column", "force", "orders"];
/// "*Tell* Bleu to hold".
pub(super) const BIDDINGS: &[&str] = &[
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
pub(super) const HINTS: &[&str] = &[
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
/// A line that starts with one of these alters the order above it.
pub(super) const AFTERTHOUGHTS: &[&str] = &[
    "scratch that",
    "scrap that",
    "cancel that",
    "ignore that",
    "forget that",
    "make that",
    "on second thoughts",
    "on second thought",
    "i meant",
    "they should",
    "they must",
    "they are to",
    "tell them to",
    "have them",
];
pub(super) const ALL: &[&str] = &[
    "all",
    "all forces",
    "all units",
    "all others",
    "everyone",
    "everybody",
    "everyone else",
    "everybody else",
    "all the rest",
    "the rest",
    "the others",
];
pub(super) const NOTE: &[&str] = &[
    "note",
    "notes",
    "note to referee",
    "note to the referee",
    "note for the referee",
];
pub(super) const REFEREE: &[&str] = &["referee", "the referee", "umpire", "the umpire"];
pub(super) const MESSAGE_TO: &[&str] = &["message to", "message for"];

/// The end of "no change this turn" or its like.
pub(super) fn no_change(tokens: &Tokens, at: usize) -> Option<usize> {
    let end = tokens.phrase(at, NO_CHANGE)?;
    Some(tokens.phrase(end, NO_CHANGE_TAILS).unwrap_or(end))
}

/// Whether that is all the text says.
pub(super) fn is_no_change(tokens: &Tokens) -> bool {
    no_change(tokens, 0)
        .is_some_and(|end| (end..tokens.len()).all(|at| tokens.kind(at) != Kind::Word))
}
