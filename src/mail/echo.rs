//! Knows the game's own words when they come back in a reply.

use rustc_hash::FxHashSet;

use super::read::Body;
use crate::input::fold;

/// Lines are compared by runs of this many words, which survive any wrapping.
const RUN: usize = 3;
/// A reply that repeats this many of a mail's first words is quoting it.
const OPENING: usize = 10;

/// What one commander has been sent.
#[derive(Default)]
pub struct Echo {
    runs: FxHashSet<String>,
    openings: FxHashSet<Vec<String>>,
}

fn words(text: &str) -> Vec<String> {
    let folded = fold(text);
    folded
        .split(|c: char| !c.is_alphanumeric())
        .filter(|w| !w.is_empty())
        .map(str::to_owned)
        .collect()
}

impl Echo {
    pub fn learn(&mut self, text: &str) {
        let words = words(text);
        self.openings
            .extend(words.get(..OPENING).map(<[String]>::to_vec));
        for length in 1..=RUN {
            self.runs
                .extend(words.windows(length).map(|run| run.join(" ")));
        }
    }

    /// Ends the new text where one of the game's mails starts, in case the
    /// player's program quoted it in a way that nothing else gives away.
    pub fn cut(&self, body: &mut Body) {
        let lines = body.fresh.iter().enumerate();
        let (numbers, words): (Vec<usize>, Vec<String>) = lines
            .flat_map(|(number, line)| words(line).into_iter().map(move |w| (number, w)))
            .unzip();
        let found = words
            .windows(OPENING)
            .position(|run| self.openings.contains(run));
        if let Some(&start) = found.and_then(|at| numbers.get(at)) {
            body.quote_from(start);
        }
    }

    /// Whether `text` starts as one of the game's mails does.
    pub fn opens(&self, text: &str) -> bool {
        let start: String = text.chars().take(500).collect();
        words(&start)
            .get(..OPENING)
            .is_some_and(|opening| self.openings.contains(opening))
    }

    /// The lines of `quoted` that the game did not write.
    pub fn foreign<'a>(&self, quoted: &'a [String]) -> impl Iterator<Item = &'a String> {
        quoted.iter().filter(|line| {
            let words = words(line);
            words
                .windows(words.len().clamp(1, RUN))
                .any(|run| !self.runs.contains(&run.join(" ")))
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
        echo().cut(&mut body);
        assert_eq!(body.text(), "Bleu: hold\n");
    }

    #[test]
    fn an_edited_line_stands_out_and_a_wrapped_one_does_not() {
        let quoted = lines("Two Farms Dispatch to\nthe French, day 1\nBleu: march\nBlanc: hold");
        assert_eq!(echo().foreign(&quoted).collect::<Vec<_>>(), ["Blanc: hold"]);
    }
}
