//! Words that a clause may hold besides those of its pattern.

/// The synonyms of one word for going. They leave out the bare word, or each clause that starts
/// with it would be matched twice.
macro_rules! going {
    (particles) => {
        "on|up|down|over|off|out|forward|ahead|together|straight|directly|quickly"
    };
    ($own:literal, $others:literal) => {
        concat!(
            $own, " (", going!(particles), ")|(", $others,
            "|advance|head|proceed|travel|ride|gallop|walk|marching|moving|hurry|dash|rush|push\
             |press|continue|carry on|make [your|its|their] way|set off|set out|make for|on to) [",
            going!(particles), "]"
        )
    };
}

/// What else a word of a pattern accepts, itself as a pattern.
pub fn synonyms(word: &str) -> Option<&'static str> {
    Some(match word {
        "march" => going!("march", "move|go"),
        "move" => going!("move", "march|go"),
        "go" => going!("go", "march|move"),
        "to" => "towards|toward|for|onto|on to|into|as far as",
        "via" => "by way of|through|by|thru|passing [through]",
        "at" => "in|on",
        "hold" => "wait|stay [put]|remain|halt|stop|stand fast|sit tight",
        "attack" => "assault|storm|strike|engage|hit",
        "join" => "rejoin|(merge|combine|unite|link up|join up|join forces) with",
        "follow" => "follow (behind|after)|accompany",
        "detach" => "split off|hive off",
        "until" => "till|til",
        "appears" => "appear|(turns|turn|shows|show) up",
        "dont" => "do not|never",
        "enemy" => "enemies|foe",
        "seen" => "sighted|spotted",
        "nearest" => "closest",
        "has" | "have" => "(has|have) [got]",
        "under" => {
            "[falls|fall|drops|drop|goes|go|gets|get] (below|under)|(less|fewer|lower) than|<"
        }
        "over" => {
            "[goes|go|rises|rise|climbs|gets|get] (above|over)|(more|greater|higher) than|exceeds|>"
        }
        "men" => "man|soldiers|troops",
        "days" => "day",
        "points" => "point",
        _ => return None,
    })
}

pub fn is_article(word: &str) -> bool {
    matches!(word, "the" | "a" | "an")
}

/// Words that may stand anywhere in a clause and change nothing.
pub fn is_filler(word: &str) -> bool {
    is_article(word)
        || matches!(
            word,
            "please" | "pls" | "plz" | "kindly" | "just" | "also" | "now" | "immediately"
        )
        || matches!(word, "my" | "our" | "your" | "its" | "their" | "his")
}

/// The same for conditions: "if *there is* gunfire", "if *you are* repulsed".
pub fn is_condition_filler(word: &str) -> bool {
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

pub fn is_copula(word: &str) -> bool {
    matches!(word, "is" | "are" | "am" | "was" | "were" | "be" | "been")
}

pub fn is_negation(word: &str) -> bool {
    matches!(word, "not" | "no" | "isnt" | "arent" | "dont" | "doesnt")
}

/// "March to Hopeton, *via* the ford" is one clause.
pub fn may_follow_comma(word: &str) -> bool {
    matches!(word, "via" | "until" | "till" | "with" | "by" | "through")
}

/// A name of the player's invention stops short of these.
pub fn ends_a_name(word: &str) -> bool {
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

/// "Marches" is "march" too, when it is a clause's verb.
pub fn stems(word: &str) -> impl Iterator<Item = &str> {
    let stems = [word.strip_suffix('s'), word.strip_suffix("es")];
    // "Its" and "as" are no verbs.
    let is_verb = |stem: &&str| stem.len() > 2 || matches!(*stem, "go" | "do");
    stems.into_iter().flatten().filter(is_verb)
}

/// The words of a pattern that "then Ashby" or "attack it" can be understood to go on from.
pub const JOURNEYS: &[&str] = &["march", "move", "go", "attack", "take", "loot"];

/// Alone, one of these gives no hint of which clause was meant.
pub fn is_vague(word: &str) -> bool {
    matches!(
        word,
        "do" | "dont" | "no" | "keep" | "take" | "get" | "set" | "lay" | "put" | "make" | "on"
    )
}

/// "*On turn* 8, fall back".
pub fn starts_a_time(word: &str, unit: &str) -> bool {
    matches!(word, "on" | "at" | "in" | "from") && matches!(unit, "turn" | "move" | "day" | "month")
}

pub const AGAIN: &[&str] = &[
    "try again",
    "try it again",
    "try once more",
    "have another go",
];

/// May open a clause and change nothing.
pub const OPENERS: &[&str] = &[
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
pub const MODALS: &[&str] = &[
    "will",
    "shall",
    "should",
    "must",
    "can",
    "is going to",
    "are going to",
    "needs to",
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
pub const CLOSERS: &[&str] = &[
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
    "pls",
    "plz",
    "together",
    "in that order",
    "with the rest",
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
pub const THIS_TURN: &[&str] = &[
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

pub const IF: &[&str] = &[
    "if",
    "only if",
    "but only if",
    "otherwise if",
    "else if",
    "provided",
    "provided that",
    "as long as",
    "so long as",
];

/// These mean `if` only at the start of a sentence: "hold it *in case* of attack" is a precaution.
pub const SUPPOSING: &[&str] = &[
    "in case",
    "in the event",
    "in the event that",
    "at the first",
    "at first",
    "should the",
    "should you",
    "should we",
    "should there",
];

pub const UNLESS: &[&str] = &["unless", "except if", "but not if"];

/// Like `if`, but these wait for their moment even when they follow their clause.
pub const WHEN: &[&str] = &["when", "once", "as soon as", "whenever"];

pub const OTHERWISE: &[&str] = &[
    "otherwise",
    "else",
    "or else",
    "failing that",
    "or failing that",
    "if not",
];
