//! Knows the game's own words when they come back in a reply.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::read::Body;
use crate::input::fold;

/// Lines are compared by runs of this many words, which survive any wrapping.
const RUN: usize = 3;
/// A reply that repeats this many of a mail's first words is quoting it.
const OPENING: usize = 10;
/// A line of this many words is not typed again by chance.
const COPIED: usize = 12;

/// What one commander has been sent. Words and runs of words are kept as hashes.
#[derive(Default)]
pub struct Echo {
    /// Most quoted lines come back untouched, and need not be taken apart.
    lines: FxHashSet<String>,
    runs: FxHashSet<u64>,
    openings: FxHashSet<u64>,
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

fn words(text: &str) -> Vec<u64> {
    let folded = fold(text);
    let words = folded.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(hash).collect()
}

impl Echo {
    pub fn learn(&mut self, text: &str) {
        self.lines
            .extend(text.lines().map(|line| line.trim().to_owned()));
        let words = words(text);
        self.openings.extend(words.get(..OPENING).map(hash));
        for length in 1..=RUN {
            self.runs.extend(words.windows(length).map(hash));
        }
    }

    /// Where in the new text one of the game's mails starts, in case the
    /// player's program quoted it in a way that nothing else gives away.
    pub fn start_in(&self, body: &Body) -> Option<usize> {
        let numbered = |(number, line): (usize, &String)| {
            words(line).into_iter().map(move |word| (number, word))
        };
        let (numbers, words): (Vec<usize>, Vec<u64>) =
            body.fresh.iter().enumerate().flat_map(numbered).unzip();
        let found = words
            .windows(OPENING)
            .position(|run| self.openings.contains(&hash(run)));
        numbers.get(found?).copied()
    }

    /// Whether `text` starts as one of the game's mails does.
    pub fn opens(&self, text: &str) -> bool {
        let start: String = text.chars().take(500).collect();
        words(&start)
            .get(..OPENING)
            .is_some_and(|opening| self.openings.contains(&hash(opening)))
    }

    /// Whether a line was pasted from one of the game's mails, as the order form's advice often is.
    pub fn is_copied(&self, line: &str) -> bool {
        self.lines.contains(line) && line.split(' ').count() >= COPIED
    }

    /// The lines of `quoted` that the game did not write.
    pub fn foreign<'a>(&self, quoted: &'a [String]) -> impl Iterator<Item = &'a String> {
        quoted
            .iter()
            .filter(|line| !self.lines.contains(*line))
            .filter(|line| {
                let words = words(line);
                words
                    .windows(words.len().clamp(1, RUN))
                    .any(|run| !self.runs.contains(&hash(run)))
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DISPATCH: &str =
        "TWO FARMS\nDispatch to the French, day 1\n\nBleu: march to Hopeton\nBlanc:\n";

    fn echo() -> Echo {
        let mut echo = Echo::default();
        echo.learn(DISPATCH);
        echo
    }

    fn lines(text: &str) -> Vec<String> {
        text.lines().map(str::to_owned).collect()
    }

    #[test]
    fn a_dispatch_quoted_with_no_sign_at_all_is_not_new() {
        let mut body = Body {
            fresh: lines(&format!("Bleu: hold\n{DISPATCH}")),
            ..Body::default()
        };
        body.quote_from(echo().start_in(&body).unwrap());
        assert_eq!(body.text(), "Bleu: hold\n");
    }

    #[test]
    fn an_edited_line_stands_out_and_a_wrapped_one_does_not() {
        let quoted = lines("Two Farms Dispatch to\nthe French, day 1\nBleu: march\nBlanc: hold");
        assert_eq!(echo().foreign(&quoted).collect::<Vec<_>>(), ["Blanc: hold"]);
    }
}
