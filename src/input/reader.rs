//! Reads a YAML tree as a type: forgiving about spelling, strict about meaning.
//!
//! A bad key or value is noted and stood in for, so that one pass finds them all.

use std::cell::RefCell;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;

use super::node::{AT, EITHER};
use super::{At, LONGEST_NAME, Node, Problem, Problems, Value, did_you_mean, fold};

pub(super) fn read<T: DeserializeOwned>(node: &Node, beside: &[&str]) -> Result<T, Problems> {
    let problems = RefCell::default();
    let outcome = T::deserialize(Reader {
        line: node.line,
        piece: Piece::of(node),
        beside,
        problems: &problems,
    });
    let mut problems: Problems = problems.into_inner();
    match outcome {
        Ok(value) => problems.or(value),
        Err(Halt(problem)) => {
            problems.push(problem);
            Err(problems.or(()).err().unwrap_or_default())
        }
    }
}

/// The one of `words` that `typed` spells.
pub(super) fn spelling_of<'a>(typed: &str, words: &[&'a str]) -> Option<&'a str> {
    let bare = |word: &str| fold(word).replace([' ', '_', '-'], "");
    let exact = words.iter().find(|word| **word == typed);
    exact
        .or_else(|| words.iter().find(|word| bare(word) == bare(typed)))
        .copied()
}

/// A problem that reading cannot go on from.
#[derive(Debug)]
struct Halt(Problem);

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Halt {}

impl de::Error for Halt {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(Problem::new(cause.to_string()))
    }

    fn missing_field(field: &'static str) -> Self {
        Self(
            Problem::new(format!("`{field}` is missing here"))
                .mend(format!("add `{field}:` and its value")),
        )
    }
}

#[derive(Clone, Copy)]
enum Piece<'a> {
    Blank,
    Line,
    Text(&'a str),
    List(&'a [Node]),
    Map(&'a [(At<String>, Node)]),
}

impl<'a> Piece<'a> {
    fn of(node: &'a Node) -> Self {
        match &node.value {
            Value::Blank => Self::Blank,
            Value::Text(text) => Self::Text(text),
            Value::List(items) => Self::List(items),
            Value::Map(entries) => Self::Map(entries),
        }
    }
}

impl fmt::Display for Piece<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank | Self::Line => f.write_str("nothing"),
            Self::Text(text) => write!(f, "`{text:.60}`"),
            Self::List(_) => f.write_str("a list"),
            Self::Map(_) => f.write_str("something with a colon in it"),
        }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    line: u32,
    piece: Piece<'a>,
    /// Keys that belong here too but were split off, for suggestions.
    beside: &'a [&'a str],
    problems: &'a RefCell<Problems>,
}

impl<'a> Reader<'a> {
    fn of(self, node: &'a Node) -> Self {
        Self {
            line: node.line,
            piece: Piece::of(node),
            beside: &[],
            ..self
        }
    }

    fn word(self, line: u32, word: &'a str) -> Self {
        Self {
            line,
            piece: Piece::Text(word),
            ..self
        }
    }

    fn note(self, problem: Problem) {
        self.problems.borrow_mut().push(problem);
    }

    fn mismatch(self, wanted: &str) -> Problem {
        Problem::at(
            self.line,
            format!("expected {wanted}, but found {}", self.piece),
        )
    }

    fn here<T>(self, outcome: Result<T, Halt>) -> Result<T, Halt> {
        outcome.map_err(|Halt(problem)| {
            Halt(Problem {
                line: problem.line.or(Some(self.line.max(1))),
                ..problem
            })
        })
    }

    fn scalar<T: Default>(self, wanted: &str, mend: &str, parse: impl Fn(&str) -> Option<T>) -> T {
        let parsed = match self.piece {
            Piece::Text(text) => parse(text.trim()),
            _ => None,
        };
        parsed.unwrap_or_else(|| {
            self.note(self.mismatch(wanted).mend(mend));
            T::default()
        })
    }

    fn entries(self) -> Result<&'a [(At<String>, Node)], Halt> {
        match self.piece {
            Piece::Map(entries) => Ok(entries),
            Piece::Blank | Piece::List([]) => Ok(&[]),
            _ => Err(Halt(self.mismatch("lines of the form `key: value`").mend(
                "put a colon and a space after each key, and check the indentation",
            ))),
        }
    }

    fn known(self, what: &str, typed: &str, words: &[&'static str]) -> Option<&'static str> {
        let word = spelling_of(typed, words);
        if word.is_none() {
            let unknown = Problem::at(
                self.line,
                format!("`{typed:.60}` is not a {what} that belongs here"),
            );
            self.note(unknown.mend(did_you_mean(
                typed,
                words.iter().chain(self.beside).copied(),
            )));
        }
        word
    }

    fn repeated(self, key: &At<String>, first: u32) {
        let twice = key.problem(format!(
            "`{key}` is given twice; it is also on line {first}"
        ));
        self.note(twice.mend("keep one, or put the two together"));
    }
}

impl<'de> IntoDeserializer<'de, Halt> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
            if let Piece::Line = self.piece {
                return visitor.visit_u32(self.line);
            }
            let mend = if <$type>::MIN == 0 { "write it in digits, 0 or more, and not too large" } else { "write it in digits" };
            let parse = |text: &str| text.strip_suffix(".0").unwrap_or(text).parse::<$type>().ok();
            self.here(visitor.$visit(self.scalar("a whole number", mend, parse)))
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Halt;

    whole_numbers!(
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64
    );

    forward_to_deserialize_any! { bytes byte_buf unit unit_struct identifier ignored_any }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        self.here(match self.piece {
            Piece::Blank | Piece::Line => visitor.visit_unit(),
            Piece::Text(text) => visitor.visit_str(text),
            Piece::List(_) => self.deserialize_seq(visitor),
            Piece::Map(entries) => visitor.visit_map(MapDeserializer::new(
                entries
                    .iter()
                    .map(|(key, node)| (self.word(key.line, key), self.of(node))),
            )),
        })
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        visitor.visit_bool(self.scalar("yes or no", "write `true` or `false`", |text| {
            match fold(text).as_str() {
                "true" | "yes" | "y" | "on" => Some(true),
                "false" | "no" | "n" | "off" => Some(false),
                _ => None,
            }
        }))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        let parse = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
        self.here(visitor.visit_f64(self.scalar(
            "a number",
            "write it in digits, such as 1.5",
            parse,
        )))
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        self.here(match self.piece {
            Piece::Text(text) => visitor.visit_str(text),
            Piece::Blank => Err(Halt(
                self.mismatch("some text")
                    .mend("fill it in, or take the line out"),
            )),
            _ => Err(Halt(
                self.mismatch("some text")
                    .mend("put the text in \"double quotes\""),
            )),
        })
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        self.deserialize_str(visitor)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        match self.piece {
            Piece::Blank | Piece::Text("") => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Halt> {
        self.here(visitor.visit_newtype_struct(self))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        let items: Vec<Self> = match self.piece {
            Piece::Blank => Vec::new(),
            Piece::List(items) => items.iter().map(|item| self.of(item)).collect(),
            _ => vec![self],
        };
        self.here(SeqDeserializer::new(items.into_iter()).deserialize_any(visitor))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Halt> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Halt> {
        if name != AT {
            return self.deserialize_seq(visitor);
        }
        self.here(
            visitor.visit_seq(SeqDeserializer::new(
                [
                    Self {
                        piece: Piece::Line,
                        ..self
                    },
                    self,
                ]
                .into_iter(),
            )),
        )
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        let entries = self.entries()?;
        let mut seen = FxHashMap::default();
        for (key, _) in entries {
            let folded = fold(key);
            if folded.is_empty()
                || key.chars().count() > LONGEST_NAME
                || key.contains(char::is_control)
            {
                let mend = format!("give it a name of 1 to {LONGEST_NAME} characters, on one line");
                self.note(key.problem("this cannot be a name").mend(mend));
            } else if let Some(first) = seen.insert(folded, key.line) {
                self.repeated(key, first);
            }
        }
        Self {
            piece: Piece::Map(entries),
            ..self
        }
        .deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Halt> {
        let mut given: Vec<(&str, u32, &Node)> = Vec::new();
        for (key, node) in self.entries()? {
            let Some(field) = self.word(key.line, key).known("key", key, fields) else {
                continue;
            };
            match given.iter().find(|(earlier, ..)| *earlier == field) {
                Some(&(_, first, _)) => self.repeated(key, first),
                None => given.push((field, key.line, node)),
            }
        }
        let filled = given
            .into_iter()
            .filter(|(.., node)| node.value != Value::Blank);
        let pairs = filled.map(|(field, line, node)| (self.word(line, field), self.of(node)));
        self.here(visitor.visit_map(MapDeserializer::new(pairs)))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Halt> {
        let blank = Self {
            piece: Piece::Blank,
            ..self
        };
        let (variant, content) = match self.piece {
            Piece::Text(_) if name == EITHER => ("short", self),
            _ if name == EITHER => ("long", self),
            Piece::Text(text) => (
                self.known("word", text, variants)
                    .or(variants.first().copied())
                    .unwrap_or(text),
                blank,
            ),
            Piece::Map([(key, node)]) => (spelling_of(key, variants).unwrap_or(key), self.of(node)),
            _ => {
                return Err(Halt(
                    self.mismatch("one word")
                        .mend(did_you_mean("", variants.iter().copied())),
                ));
            }
        };
        let only = MapDeserializer::new(std::iter::once((self.word(self.line, variant), content)));
        self.here(visitor.visit_enum(MapAccessDeserializer::new(only)))
    }
}
