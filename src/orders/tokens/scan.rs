//! Cuts text into words and marks.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::{Kind, Token, Tokens};
use crate::input::fold;
use crate::orders::words;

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
            is_filler: false,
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
            is_filler: words::is_filler(&self.folded[start..]),
            line,
            source,
            folded,
        });
    }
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

pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}
