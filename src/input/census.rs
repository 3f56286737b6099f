//! Counts a large file's entries as it streams past. Parsing takes thirty times a file's size in
//! memory, so a file that holds too many of something must be refused before that.

use granit_parser::{Event, Parser, options};

use super::spelling_of;

/// Keys from the top of a file down to a mapping. `*` is any key.
pub type KeyPath = &'static [&'static str];

/// An open mapping or list.
struct Level {
    /// The paths that lead through it, without the keys already passed.
    paths: Vec<KeyPath>,
    is_mapping: bool,
    /// The paths that lead through the value about to be read, once its key has been.
    onward: Option<Vec<KeyPath>>,
}

/// The line on which the mappings at `paths` come to hold more than `most` entries between them.
/// What an alias stands for is not counted, and nor is anything after a fault of syntax.
pub(super) fn line_past(text: &str, paths: &[KeyPath], most: usize) -> Option<u32> {
    let (mut open, mut count) = (Vec::<Level>::new(), 0);
    let parser = Parser::new_from_str_with_options(text, options! { strict_indentation: false });
    for (event, span) in parser.map_while(Result::ok) {
        let key = match &event {
            Event::Scalar { value, .. } => value.as_ref(),
            Event::Alias { .. } | Event::MappingStart { .. } | Event::SequenceStart { .. } => "",
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                open.pop();
                continue;
            }
            _ => continue,
        };
        let paths = match open.last_mut() {
            None => paths.to_vec(),
            Some(level) if level.is_mapping && level.onward.is_none() => {
                count += usize::from(level.paths.iter().any(|path| path.is_empty()));
                if count > most {
                    return u32::try_from(span.start.line()).ok();
                }
                level.onward = Some(level.beyond(key));
                Vec::new()
            }
            Some(level) => level.onward.take().unwrap_or_default(),
        };
        if let Event::MappingStart { .. } | Event::SequenceStart { .. } = event {
            open.push(Level {
                paths,
                is_mapping: matches!(event, Event::MappingStart { .. }),
                onward: None,
            });
        }
    }
    None
}

impl Level {
    fn beyond(&self, key: &str) -> Vec<KeyPath> {
        let follow = |path: &KeyPath| {
            let (&next, rest) = path.split_first()?;
            (next == "*" || spelling_of(key, &[next]).is_some()).then_some(rest)
        };
        self.paths.iter().filter_map(follow).collect()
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
        let past = |most| line_past(FILE, &[&["sides", "*", "forces"]], most);
        assert_eq!(
            [0, 1, 2, 3, 4].map(past),
            [Some(5), Some(6), Some(8), Some(8), None]
        );
    }
}
