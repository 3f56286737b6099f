//! Text as a row of folded words and marks, each knowing where it came from.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::words;
use crate::input::fold;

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
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Self {
            text,
            folded: String::with_capacity(text.len()),
            tokens: Vec::with_capacity(text.len() / 4 + 1),
            comments: Vec::new(),
        };
        let (mut start, mut number) = (0, 1u32);
        for line in text.split_inclusive(is_line_end) {
            tokens.scan_line(line, start, number);
            start += line.len();
            if !(line.ends_with('\r') && text[start..].starts_with('\n')) {
                number = number.saturating_add(1);
            }
        }
        tokens
    }

    fn scan_line(&mut self, line: &'a str, offset: usize, number: u32) {
        let body = line.trim_start_matches(is_blank);
        let mut at = offset + line.len() - body.len();
        let body = body.trim_end_matches(is_blank);
        let end = at + body.len();
        if body.starts_with('>') {
            return self.push(Kind::Quote, "", at..end, number);
        }
        if body.chars().nth(1).is_some() && body.chars().all(|c| is_dash(c) || "_=*~` ".contains(c))
        {
            return self.push(Kind::Ruler, "", at..end, number);
        }
        let first = self.tokens.len();
        while let Some(c) = self.text[at..end].chars().next() {
            let (before, rest) = (&self.text[offset..at], &self.text[at..end]);
            if c.is_alphanumeric() {
                let length = word_length(rest);
                self.push_word(at..at + length, number);
                at += length;
                continue;
            }
            let after = &rest[c.len_utf8()..];
            let spaced = after.starts_with(is_blank);
            let numbers = || after.trim_start().starts_with(|c: char| c.is_ascii_digit());
            if c == '#' && spaced && !numbers() && before.chars().next_back().is_none_or(is_blank) {
                return self.comments.push((number, rest));
            }
            let span = at..at + c.len_utf8();
            at = span.end;
            let on_line = self.tokens.len() - first;
            let (kind, word) = match c {
                ':' | ';' if after.starts_with(')') => continue,
                ':' | ';' if after.starts_with("-)") => {
                    at += 1;
                    continue;
                }
                ',' => (Kind::Comma, ","),
                ';' => (Kind::Semicolon, ";"),
                '.' | '!' | '…' => (Kind::Stop, "."),
                '?' => (Kind::Stop, "?"),
                ':' | '：' => (Kind::Colon, ":"),
                // The bracket of "1) march".
                ')' if on_line == 1 && self.digits(first).is_some() => (Kind::Stop, "."),
                '*' | '+' if on_line == 0 && spaced => (Kind::Dash, "-"),
                '•' | '◦' | '‣' | '·' | '▪' | '●' | '○' | '■' | '⁃' | '\u{f0b7}' => {
                    (Kind::Dash, "-")
                }
                '&' | '+' => (Kind::Word, "and"),
                // YAML's mark for a folded block, or the head of an arrow.
                '>' if after.is_empty() && before.trim_end().ends_with(':') => continue,
                '>' if before.ends_with(is_dash) => continue,
                '<' | '>' | '=' | '%' | '/' | '@' | '≤' | '≥' => {
                    (Kind::Word, &rest[..span.len()])
                }
                '→' => (Kind::Dash, "-"),
                _ if is_dash(c) => {
                    let tight = c != '—'
                        && before.ends_with(char::is_alphanumeric)
                        && after.starts_with(char::is_alphanumeric);
                    (if tight { Kind::Hyphen } else { Kind::Dash }, "-")
                }
                // Spaces, quotation marks, brackets, emphasis and emoji say nothing.
                _ => continue,
            };
            self.push(kind, word, span, number);
        }
        if self.tokens.len() == first && !body.is_empty() {
            self.comments.push((number, body));
        }
    }

    fn push(&mut self, kind: Kind, word: &str, source: Range<usize>, line: u32) {
        let folded = self.folded.len()..self.folded.len() + word.len();
        self.folded.push_str(word);
        self.tokens.push(Token {
            kind,
            line,
            source,
            folded,
        });
    }

    fn push_word(&mut self, source: Range<usize>, line: u32) {
        let (word, start) = (&self.text[source.clone()], self.folded.len());
        let kept = |c: &char| c.is_alphanumeric() || *c == '.';
        if word.is_ascii() {
            self.folded
                .extend(word.chars().filter(kept).map(|c| c.to_ascii_lowercase()));
        } else {
            self.folded.extend(fold(word).chars().filter(kept));
        }
        let folded = start..self.folded.len();
        self.tokens.push(Token {
            kind: Kind::Word,
            line,
            source,
            folded,
        });
    }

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

    pub fn opens_bracket(&self, at: usize) -> bool {
        self.tokens
            .get(at)
            .is_some_and(|token| self.text[..token.source.start].ends_with('('))
    }

    /// The game writes "[Bleu] Hold" so that its own words are never taken for an order.
    pub fn in_square_brackets(&self, at: usize) -> bool {
        self.tokens
            .get(at)
            .is_some_and(|token| self.text[..token.source.start].ends_with('['))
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

/// A word runs on through an apostrophe, and a number through a decimal point.
fn word_length(text: &str) -> usize {
    let mut length = 0;
    for (at, c) in text.char_indices() {
        let next = at + c.len_utf8();
        if c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c)) {
            length = next;
            continue;
        }
        let decimal = c == '.'
            && text[next..].starts_with(|c: char| c.is_ascii_digit())
            && text[..at].bytes().all(|byte| byte.is_ascii_digit());
        if !(decimal || is_invisible(c) || matches!(c, '\'' | '’' | '‘' | '`' | '´')) {
            break;
        }
    }
    length
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}
