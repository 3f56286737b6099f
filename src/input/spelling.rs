//! Comparing names as people type them.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Few enough to list in a message.
const SHORT_LIST: usize = 20;
/// Nobody misspells a name this long, and comparing costs its square.
const LONGEST_COMPARED: usize = 120;

/// A name without its case, accents, curly quotes, long dashes or extra spaces.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        if word.is_ascii() {
            folded.extend(word.chars().map(|c| c.to_ascii_lowercase()));
        } else {
            folded.extend(word.nfkd().filter_map(plain).flat_map(char::to_lowercase));
        }
    }
    folded
}

fn plain(c: char) -> Option<char> {
    match c {
        '‘' | '’' | '‚' | 'ʼ' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        _ if is_invisible(c) || is_combining_mark(c) => None,
        _ => Some(c),
    }
}

pub(super) fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}'
    )
}

/// The one of `words` that `typed` spells, in any case and with spaces, hyphens or underscores.
pub fn spelling_of<'a>(typed: &str, words: &[&'a str]) -> Option<&'a str> {
    let bare = |word: &str| fold(word).replace([' ', '_', '-'], "");
    let exact = words.iter().find(|word| **word == typed);
    let loose = || {
        let typed = bare(typed);
        words.iter().find(|word| bare(word) == typed)
    };
    exact.or_else(loose).copied()
}

/// Yes or no, however it is typed.
pub fn truth(typed: &str) -> Option<bool> {
    match fold(typed).as_str() {
        "true" | "yes" | "y" | "on" => Some(true),
        "false" | "no" | "n" | "off" => Some(false),
        _ => None,
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = fold(name);
    if name.len() > LONGEST_COMPARED {
        return None;
    }
    let slips = (name.chars().count() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= 2 * slips + 2)
        .map(|candidate| (strsim::osa_distance(&name, &fold(candidate)), candidate))
        .filter(|&(distance, _)| distance <= slips)
        .min()
        .map(|(_, candidate)| candidate)
}

/// The mend for an unknown name: the likely one, or else the choices if they are few.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    match closest(name, candidates.iter().copied()) {
        Some(likely) => format!("did you mean `{likely}`?"),
        None if candidates.is_empty() => "take it out".to_owned(),
        None if candidates.len() <= SHORT_LIST => {
            format!("use one of `{}`", candidates.iter().format("`, `"))
        }
        None => "check its spelling".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_quotes_and_spaces_fold_away() {
        assert_eq!(fold(" 9e\u{a0} LÉGER’s–own\u{200b}"), "9e leger's-own");
    }

    #[test]
    fn only_a_near_miss_is_suggested() {
        assert_eq!(closest("Hopton", ["Mill Farm", "Hopeton"]), Some("Hopeton"));
        assert_eq!(closest("Paris", ["Mill Farm", "Hopeton"]), None);
    }
}
