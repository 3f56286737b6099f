//! The only place that names `serde_yaml`.

use std::borrow::Cow;

use serde::de::{DeserializeOwned, DeserializeSeed};

use super::builder::{Builder, HIDDEN_NUMBER};
use super::tidy::tidy;
use super::{MIB, Node, Problem, Problems, Seen, census, over_limit};

/// The limit of the largest kind of file, a scenario.
pub const MAX_BYTES: usize = 32 * MIB;
const CHEAP_TO_PARSE: usize = MIB / 2;
/// The parser's cost grows with the square of the depth of brackets.
const DEEPEST: usize = 200;

/// Parses a file of any size up to [`MAX_BYTES`].
pub fn parse(text: &str) -> Result<Node, Problems> {
    parse_within(text, MAX_BYTES)
}

/// Parses a file and reads it as a type, as [`Node::read`] does.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, Problems> {
    parse(text)?.read()
}

/// Parses a file that may not pass `limit` bytes, even once its aliases are expanded.
pub fn parse_within(text: &str, limit: usize) -> Result<Node, Problems> {
    build(&tidy_within(text, limit)?, limit)
}

/// Parses a file. If it is large, `see` is first shown each value, and may refuse it.
pub fn parse_counting(
    text: &str,
    see: impl FnMut(Seen) -> Result<(), Problem>,
) -> Result<Node, Problems> {
    let text = tidy_within(text, MAX_BYTES)?;
    if text.len() > CHEAP_TO_PARSE {
        census::walk(&text, see)?;
    }
    build(&text, MAX_BYTES)
}

fn tidy_within(text: &str, limit: usize) -> Result<Cow<'_, str>, Problem> {
    if text.len() > limit {
        return Err(over_limit(limit));
    }
    let text = tidy(text)?;
    refuse_deep_brackets(&text)?;
    Ok(text)
}

fn build(text: &str, limit: usize) -> Result<Node, Problems> {
    let builder = Builder::new(text, limit);
    builder
        .deserialize(serde_yaml::Deserializer::from_str(text))
        .map_err(|error| {
            if builder.is_spent() || error.to_string().contains("repetition limit") {
                let cause = format!("its aliases expand past the limit of {} MiB", limit / MIB);
                return Problem::new(cause)
                    .mend("write it out without `*` aliases")
                    .into();
            }
            syntax_problem(&error).into()
        })
}

/// Text as a key or value on one line, in quotes only if it needs them.
pub fn quote(text: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || " -.'()/;".contains(c);
    let is_plain = text.starts_with(char::is_alphanumeric)
        && text.chars().all(is_safe)
        && serde_yaml::from_str::<serde_yaml::Value>(text)
            .is_ok_and(|read| read.as_str() == Some(text));
    if is_plain {
        text.to_owned()
    } else {
        serde_json::Value::from(text).to_string()
    }
}

fn syntax_problem(error: &serde_yaml::Error) -> Problem {
    let line = error.location().map_or(0, |place| place.line() as u32);
    let detail = error.to_string();
    if detail.contains(HIDDEN_NUMBER) {
        return Problem::at(line, HIDDEN_NUMBER).mend(
            "put \"double quotes\" round the text or, if it is a comment, a space after the `#`",
        );
    }
    let mend = if detail.contains("more than one document") {
        "take out the `---` line that parts the file"
    } else {
        "check the indentation, put a space after each colon, and put \"double quotes\" round text that holds a colon or starts with a symbol"
    };
    Problem::at(line, format!("this is not valid YAML: {detail}")).mend(mend)
}

fn refuse_deep_brackets(text: &str) -> Result<(), Problem> {
    let (mut depth, mut line) = (0usize, 1);
    for byte in text.bytes() {
        match byte {
            b'\n' => line += 1,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > DEEPEST {
            return Err(
                Problem::at(line, "too many brackets are left open").mend("close each `[` and `{`")
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::input::{At, Either, Named, Value};

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(rename_all = "lowercase")]
    enum Arm {
        Foot,
        Horse,
    }

    #[derive(Debug, Deserialize, PartialEq)]
    struct Unit {
        arm: Arm,
        men: At<u32>,
        #[serde(default)]
        battle_honours: Vec<String>,
    }

    const CLEAN: &str =
        "King's Own:\n  arm: horse\n  men: 12\n  battle_honours:\n    - \"Talavera: 1809\"\n";

    fn errors(text: &str) -> String {
        read::<Named<Unit>>(text).unwrap_err().to_string()
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let clean: Named<Unit> = read(CLEAN).unwrap();
        for saved in [
            format!("\u{feff}{CLEAN}"),
            CLEAN.replace('\n', "\r\n"),
            CLEAN.replace('\n', "\r"),
            format!("```yaml\n{CLEAN}```"),
            CLEAN.replace("  ", "\t"),
            CLEAN.replace(' ', "\u{a0}"),
            CLEAN
                .replace("arm: horse", "ARM: Horse")
                .replace("battle_h", "Battle H"),
            CLEAN.replace("- \"", "– “").replace('"', "”"),
        ] {
            assert_eq!(read::<Named<Unit>>(&saved).unwrap(), clean, "{saved:?}");
        }
    }

    #[test]
    fn every_fault_is_reported_at_once_with_its_line() {
        let report =
            errors("A:\n  arm: hors\n  men: ten\n  mem: 3\na:\n  arm: foot\n  men: 1\n  men: 2\n");
        for expected in [
            "line 2: `hors`",
            "did you mean `horse`",
            "line 3: expected a whole",
            "line 4: `mem`",
            "line 5: `a` is given twice",
            "line 8: `men` is given twice",
        ] {
            assert!(report.contains(expected), "{expected} in {report}");
        }
    }

    #[test]
    fn missing_and_misshapen_values_hide_no_other_fault() {
        let report =
            errors("A: {arm: foot}\nB: [1, 2]\nC: {men: 1}\nD: {arm: foot}\nE: {arm: [x], men: 1}");
        let causes: Vec<&str> = report
            .lines()
            .filter(|line| line.starts_with("line"))
            .collect();
        assert_eq!(
            causes,
            [
                "line 1: `men` is missing here",
                "line 2: expected lines of the form `key: value`, but found a list",
                "line 3: `arm` is missing here",
                "line 4: `men` is missing here",
                "line 5: expected one word, but found a list",
            ]
        );
    }

    #[test]
    fn what_was_read_is_checked_too_but_not_blamed_for_a_stand_in() {
        let file = parse("A:\n  arm: foot\n  men: ten\nB:\n  arm: foot\n  menn: 0\n").unwrap();
        let check = |units: Named<Unit>| {
            let faults = units
                .iter()
                .filter_map(|(_, unit)| unit.men.within(1..=9).err());
            faults.collect::<Problems>().or(())
        };
        let problems = file.read_and(&[], check).unwrap_err();
        let causes: Vec<_> = problems.iter().map(|problem| &problem.cause).collect();
        assert_eq!(
            causes,
            [
                "expected a whole number, but found `ten`",
                "`menn` is not a key that belongs here",
                "0 is out of range here"
            ]
        );
    }

    #[test]
    fn a_value_that_its_type_refuses_is_never_dropped_in_silence() {
        type Counts = Named<At<std::num::NonZeroU8>>;
        let problems = read::<Counts>("a: 0\nb: 1\nc: ten").unwrap_err();
        assert_eq!(problems.iter().next().unwrap().line, Some(1));
        assert!(
            read::<Counts>("c: ten")
                .unwrap_err()
                .to_string()
                .contains("`ten`")
        );
    }

    #[test]
    fn a_number_sign_does_not_cut_a_text_short_in_silence() {
        let refusal = parse("a: b\nc: Spy #2 says so").unwrap_err().to_string();
        assert!(
            refusal.starts_with("line 2: everything from the `#`"),
            "{refusal}"
        );
        let kept: Named<String> = read("a: \"Spy #2\"\nb: Spy # 2\nc: |\n  Spy #2").unwrap();
        let texts: Vec<&str> = kept.iter().map(|(_, text)| text.as_str()).collect();
        assert_eq!(texts, ["Spy #2", "Spy", "Spy #2"]);
    }

    #[test]
    fn a_plus_sign_is_kept_and_is_refused_where_it_could_only_be_misread() {
        let file = "a: +5\nb: 5";
        assert_eq!(read::<Named<String>>(file).unwrap()[0].1, "+5");
        assert_eq!(read::<Named<i32>>(file).unwrap()[0].1, 5);
        let problems = read::<Named<u32>>(file).unwrap_err();
        assert_eq!(
            problems
                .iter()
                .map(|problem| problem.line)
                .collect::<Vec<_>>(),
            [Some(1)]
        );
    }

    #[test]
    fn tabs_among_spaces_are_ambiguous() {
        assert!(
            errors("A:\n  arm: foot\n\tmen: 1\n")
                .starts_with("line 3: this line is indented with a tab")
        );
    }

    #[test]
    fn a_value_may_be_written_short_or_long() {
        let read: Named<Either<u32, Named<u32>>> = read("a: 1\nb: {dead: 2}").unwrap();
        assert_eq!(read[0].1, Either::Short(1));
        assert!(matches!(&read[1].1, Either::Long(long) if long[0].1 == 2));
    }

    #[test]
    fn aliases_count_towards_the_limit() {
        let bomb = format!("a: &a {}\nb: [{}]", "x".repeat(10_000), "*a,".repeat(200));
        assert!(
            parse_within(&bomb, MIB)
                .unwrap_err()
                .to_string()
                .contains("aliases expand")
        );
    }

    #[test]
    fn quoted_text_reads_back_as_it_was() {
        for text in [
            "9e Léger",
            "King's <i>Own</i> {{turn}}",
            "null",
            "1.50",
            "a: b # c",
            "x\ny",
            "a, b",
        ] {
            let document = format!("{0}: {0}", quote(text));
            let Value::Map(entries) = parse(&document).unwrap().value else {
                panic!("{document}")
            };
            assert_eq!(
                (entries[0].0.as_str(), &entries[0].1.value),
                (text, &Value::Text(text.into()))
            );
        }
    }
}
