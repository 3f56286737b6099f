//! Text as a row of folded words and marks, each knowing where it came from.

mod scan;

use std::ops::Range;

use super::words;
use scan::{is_blank, is_line_end};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Letters and digits, or one sign such as `%`.
    Word,
    Comma,
    Semicolon,
    /// `.`, `!` or `?`
    Stop,
    Colon,
    /// A dash or bullet.
    Dash,
    /// A dash with a word hard against each side.
    Hyphen,
    /// A whole line that starts with `>`.
    Quote,
    /// A whole line of dashes or the like, as above a signature.
    Ruler,
    /// Past the last token.
    End,
}

#[derive(Clone, Debug)]
struct Token {
    kind: Kind,
    /// The matcher asks this of each word many times.
    is_filler: bool,
    line: u32,
    source: Range<usize>,
    folded: Range<usize>,
}

/// Any index may be asked for: past the end there is only [`Kind::End`].
pub(super) struct Tokens<'a> {
    text: &'a str,
    folded: String,
    tokens: Vec<Token>,
    /// The `# remarks` that pasted YAML may carry, and lines without a word, by line.
    pub comments: Vec<(u32, &'a str)>,
}

impl<'a> Tokens<'a> {
    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::End, |token| token.kind)
    }

    /// In lower case, without accents or apostrophes.
    pub fn word(&self, at: usize) -> &str {
        self.tokens
            .get(at)
            .map_or("", |token| &self.folded[token.folded.clone()])
    }

    pub fn is_filler(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is_filler)
    }

    pub fn digits(&self, at: usize) -> Option<u32> {
        self.word(at).parse().ok()
    }

    pub fn line(&self, at: usize) -> u32 {
        self.tokens.get(at).map_or(0, |token| token.line)
    }

    /// The end of the text starts a line too.
    pub fn starts_line(&self, at: usize) -> bool {
        at == 0 || self.line(at - 1) != self.line(at)
    }

    pub fn starts_paragraph(&self, at: usize) -> bool {
        self.line(at) > self.line(at.saturating_sub(1)).saturating_add(1)
    }

    /// The full stop of "Lt." ends no sentence.
    pub fn abbreviates(&self, at: usize) -> bool {
        at > 0 && self.word(at) == "." && words::is_abbreviation(self.word(at - 1))
    }

    /// The end of the longest of `phrases` that is written at `at`.
    pub fn phrase(&self, at: usize, phrases: &[&str]) -> Option<usize> {
        let first = *self.word(at).as_bytes().first()?;
        let end = |phrase: &&str| {
            phrase
                .split(' ')
                .try_fold(at, |at, word| (self.word(at) == word).then_some(at + 1))
        };
        phrases
            .iter()
            .filter(|phrase| phrase.as_bytes().first() == Some(&first))
            .filter_map(end)
            .max()
    }

    /// The tokens as they were typed.
    pub fn typed(&self, range: Range<usize>) -> &'a str {
        match self.tokens.get(range) {
            Some(all @ [first, ..]) => {
                &self.text[first.source.start..all[all.len() - 1].source.end]
            }
            _ => "",
        }
    }

    /// As [`Self::typed`], with any brackets or emoji on the same lines that lie round them.
    pub fn passage(&self, range: Range<usize>) -> &'a str {
        let Some(all @ [first, ..]) = self.tokens.get(range.clone()) else {
            return "";
        };
        let (start, end) = (first.source.start, all[all.len() - 1].source.end);
        let floor = range
            .start
            .checked_sub(1)
            .map_or(0, |before| self.tokens[before].source.end);
        let ceiling = self
            .tokens
            .get(range.end)
            .map_or(self.text.len(), |next| next.source.start);
        let lead = self.text[floor..start]
            .rsplit(is_line_end)
            .next()
            .unwrap_or_default();
        let tail = self.text[end..ceiling]
            .split(is_line_end)
            .next()
            .unwrap_or_default();
        self.text[start - lead.len()..end + tail.len()].trim_matches(is_blank)
    }

    /// A clause on one line, without the brackets, emphasis and remarks of its layout.
    pub fn plainly(&self, range: Range<usize>) -> String {
        let (mut text, mut last) = (String::new(), None::<&Token>);
        for token in self.tokens.get(range).unwrap_or_default() {
            // The colon of "march: C12".
            if token.kind == Kind::Colon && last.is_some_and(|last| last.source.len() == text.len())
            {
                continue;
            }
            let spaced = last.is_some_and(|last| last.source.end < token.source.start);
            if spaced && token.kind != Kind::Comma {
                text.push(' ');
            }
            text.push_str(if token.kind == Kind::Dash {
                "-"
            } else {
                &self.text[token.source.clone()]
            });
            last = Some(token);
        }
        text
    }

    /// The "ndulu" of "Ndulu's".
    pub fn possessor(&self, at: usize) -> Option<&str> {
        let owns = self
            .typed(at..at + 1)
            .strip_suffix(['s', 'S'])?
            .ends_with(['\'', '’']);
        self.word(at).strip_suffix('s').filter(|_| owns)
    }

    pub fn is_arrow(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| {
            let rest = &self.text[token.source.start..];
            rest.starts_with('→') || rest.starts_with("->")
        })
    }

    fn follows(&self, at: usize, mark: char) -> bool {
        let token = self.tokens.get(at);
        token.is_some_and(|token| self.text[..token.source.start].ends_with(mark))
    }

    pub fn opens_bracket(&self, at: usize) -> bool {
        self.follows(at, '(')
    }

    /// The game writes "[Bleu] Hold" so that its own words are never taken for an order.
    pub fn in_square_brackets(&self, at: usize) -> bool {
        self.follows(at, '[')
    }

    pub fn is_starred(&self, at: usize) -> bool {
        self.follows(at, '*')
    }

    pub fn capitalised(&self, at: usize) -> bool {
        self.typed(at..at + 1).starts_with(char::is_uppercase)
    }
}

/// The text on one line, with single spaces.
pub(super) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
    {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}
