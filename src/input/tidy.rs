//! Undoes what editors, phones and word processors do to YAML. Lines keep their numbers.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::Problem;
use super::spelling::is_invisible;

/// What a chat program or a forum puts round pasted YAML.
const FENCE: &str = "```";

pub(super) fn tidy(text: &str) -> Result<Cow<'_, str>, Problem> {
    if text.is_ascii() && !text.contains(['\t', '\r']) && !text.contains(FENCE) {
        return Ok(Cow::Borrowed(text));
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.lines() {
        if is_tidy(line) {
            plain.push_str(line);
        } else {
            plain.extend(line.nfc().filter_map(ordinary));
        }
        plain.push('\n');
    }
    refuse_mixed_indents(&plain)?;
    let mut tidied = String::with_capacity(plain.len());
    for line in plain.split_inclusive('\n') {
        if line.starts_with(FENCE) {
            tidied.push('\n');
        } else if is_tidy(line) {
            tidied.push_str(line);
        } else {
            retype(line, &mut tidied);
        }
    }
    Ok(Cow::Owned(tidied))
}

/// Most lines of a large file hold nothing stranger than an accented letter.
fn is_tidy(line: &str) -> bool {
    let is_plain = |c| matches!(c, '\n' | ' '..='~' | 'À'..='ſ');
    line.chars().all(is_plain)
}

fn retype(line: &str, tidied: &mut String) {
    let rest = line.trim_start_matches([' ', '\t']);
    tidied.push_str(&line[..line.len() - rest.len()].replace('\t', "  "));
    let rest = match rest.strip_prefix(['–', '—', '•']) {
        Some(item) if item.starts_with([' ', '\t']) => format!("-{item}"),
        _ => rest.to_owned(),
    };
    let rest = straighten(rest.replace('\t', " "), ['“', '”'], '"');
    tidied.push_str(&straighten(rest, ['‘', '’'], '\''));
}

fn ordinary(c: char) -> Option<char> {
    match c {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some(' '),
        _ if is_invisible(c) => None,
        _ => Some(c),
    }
}

/// A tab's width is anyone's guess once other lines are indented with spaces.
fn refuse_mixed_indents(text: &str) -> Result<(), Problem> {
    let indented_with = |indent: char| {
        text.lines().position(|line| {
            let words = line.trim_start();
            line.starts_with(indent) && !words.is_empty() && !words.starts_with('#')
        })
    };
    match (indented_with('\t'), indented_with(' ')) {
        (Some(tabbed), Some(_)) => Err(Problem::at(
            tabbed as u32 + 1,
            "this line is indented with a tab, and others with spaces",
        )
        .mend("indent every line with spaces")),
        _ => Ok(()),
    }
}

/// Straightens curly quotes that enclose a whole key or value; those within one stay as typed.
fn straighten(line: String, [open, close]: [char; 2], straight: char) -> String {
    if !line.contains(open) || line.contains(['"', '\'']) {
        return line;
    }
    let mut done = String::with_capacity(line.len());
    let mut rest = line.as_str();
    while let Some((before, quoted)) = rest.split_once(open) {
        done.push_str(before);
        let starts_value = done
            .trim_end()
            .chars()
            .next_back()
            .is_none_or(|c| ":-[{,".contains(c));
        let ends_value = |after: &str| {
            after
                .trim_start()
                .chars()
                .next()
                .is_none_or(|c| ":]},#".contains(c))
        };
        match quoted.split_once(close) {
            Some((inside, after)) if starts_value && ends_value(after) => {
                done.push(straight);
                done.push_str(&inside.replace('\\', if straight == '"' { "\\\\" } else { "\\" }));
                done.push(straight);
                rest = after;
            }
            Some((inside, after)) => {
                done.push(open);
                done.push_str(inside);
                done.push(close);
                rest = after;
            }
            None => {
                done.push(open);
                rest = quoted;
                break;
            }
        }
    }
    done + rest
}
