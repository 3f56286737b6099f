//! Shows a large file's values as it streams past. Parsing takes thirty times a file's size in
//! memory, so a file that holds too much of something must be refused before that.

use std::borrow::Cow;

use granit_parser::{Event, Parser, options};

use super::Problem;

/// Keys from the top of a file down to a mapping. `*` is any key.
pub type KeyPath = &'static [&'static str];

/// One value of a file. The items of a list have the list's own keys.
pub struct Seen<'a> {
    pub keys: &'a [Cow<'a, str>],
    /// Nothing for a mapping, a list or an alias.
    pub text: Option<&'a str>,
    pub is_list_item: bool,
    pub line: u32,
}

#[derive(PartialEq)]
enum Awaited {
    Key,
    Value,
    Item,
}

/// What an alias stands for is not shown again, and nor is anything after a fault of syntax.
pub(super) fn walk(
    text: &str,
    mut see: impl FnMut(Seen) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let (mut open, mut keys) = (Vec::new(), Vec::new());
    let parser = Parser::new_from_str_with_options(text, options! { strict_indentation: false });
    for (event, span) in parser.map_while(Result::ok) {
        let (text, opens) = match event {
            Event::Scalar { value, .. } => (Some(value), None),
            Event::Alias { .. } => (None, None),
            Event::MappingStart { .. } => (None, Some(Awaited::Key)),
            Event::SequenceStart { .. } => (None, Some(Awaited::Item)),
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                if open.pop().is_some_and(|closed| closed != Awaited::Item) {
                    keys.pop();
                }
                continue;
            }
            _ => continue,
        };
        match (open.last_mut(), keys.last_mut()) {
            (Some(awaited @ Awaited::Key), Some(key)) => {
                (*awaited, *key) = (Awaited::Value, text.unwrap_or_default());
            }
            (Some(awaited), _) => {
                let is_list_item = *awaited == Awaited::Item;
                if !is_list_item {
                    *awaited = Awaited::Key;
                }
                see(Seen {
                    keys: &keys,
                    text: text.as_deref(),
                    is_list_item,
                    line: span.start.line() as u32,
                })?;
            }
            (None, _) => {}
        }
        keys.extend((opens == Some(Awaited::Key)).then_some(Cow::Borrowed("")));
        open.extend(opens);
    }
    Ok(())
}

impl Seen<'_> {
    /// Whether it is under exactly these keys, followed by `more`.
    pub fn is_at(&self, path: KeyPath, more: KeyPath) -> bool {
        let is_spelt =
            |(key, wanted): (&Cow<str>, &&str)| *wanted == "*" || key.eq_ignore_ascii_case(wanted);
        self.keys.len() == path.len() + more.len()
            && self.keys.iter().zip(path.iter().chain(more)).all(is_spelt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "\
note: 'forces: {a: 1, b: 2}'
SIDES:
  north:
    Forces:
      A: &a {units: [{name: x}, {name: y}]}
      B: *a
    entries: {X: A1, Y: A2}
  south: {forces: {C: *a, D: }}
forces: {E: 1}
";

    #[test]
    fn only_the_entries_at_a_path_count_however_they_are_written() {
        let mut lines = Vec::new();
        let note = |seen: Seen| {
            lines.extend(
                seen.is_at(&["sides", "*", "forces"], &["*"])
                    .then_some(seen.line),
            );
            Ok(())
        };
        walk(FILE, note).unwrap();
        assert_eq!(lines, [5, 6, 8, 8]);
    }
}
