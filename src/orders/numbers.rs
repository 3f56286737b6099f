//! Numbers in figures or in words.

use super::tokens::{Kind, Tokens};

const UNITS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = [
    "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
];

/// A number in figures or in words, and its end.
pub(super) fn number(tokens: &Tokens, at: usize) -> Option<(u32, usize)> {
    if let Some(figures) = tokens.digits(at) {
        return Some((figures, at + 1));
    }
    let (count, end) = match tokens.word(at) {
        "a" | "an"
            if below_a_hundred(tokens, at + 1).is_none() && tokens.digits(at + 1).is_none() =>
        {
            (1, at + 1)
        }
        _ => below_a_hundred(tokens, at)?,
    };
    Some(match tokens.word(end) {
        "dozen" => (count * 12, end + 1),
        "hundred" => {
            let and = usize::from(tokens.word(end + 1) == "and");
            let (rest, end) = below_a_hundred(tokens, end + 1 + and).unwrap_or((0, end + 1));
            (count * 100 + rest, end)
        }
        _ => (count, end),
    })
}

fn below_a_hundred(tokens: &Tokens, at: usize) -> Option<(u32, usize)> {
    let place = |list: &[&str], at| {
        (0u32..)
            .zip(list)
            .find(|(_, word)| **word == tokens.word(at))
            .map(|(n, _)| n)
    };
    let Some(tens) = place(&TENS, at).map(|n| (n + 2) * 10) else {
        return Some((place(&UNITS, at)?, at + 1));
    };
    let next = at + 1 + usize::from(tokens.kind(at + 1) == Kind::Hyphen);
    Some(match place(&UNITS, next) {
        Some(units @ 1..=9) => (tens + units, next + 1),
        _ => (tens, at + 1),
    })
}

const ORDINALS: [[&str; 2]; 6] = [
    ["first", "1st"],
    ["second", "2nd"],
    ["third", "3rd"],
    ["fourth", "4th"],
    ["fifth", "5th"],
    ["sixth", "6th"],
];

/// "1st" for "first", and the other way about.
pub(super) fn other_ordinal(word: &str) -> Option<&'static str> {
    let pair = ORDINALS.iter().find(|pair| pair.contains(&word))?;
    pair.iter().copied().find(|other| *other != word)
}
