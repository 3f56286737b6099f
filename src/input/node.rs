//! YAML as a tree that remembers its lines, and the wrappers that carry them into typed files.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, RangeInclusive};

use serde::de::{self, DeserializeOwned, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Problem, Problems, reader, spelling_of};

/// The names under which [`At`] and [`Either`] ask the reader for its help.
pub(super) const AT: &str = "$at";
pub(super) const EITHER: &str = "$either";

/// A value with the line it was written on. Two are equal when their values are.
#[derive(Clone, Copy, Debug, Default)]
pub struct At<T> {
    pub line: u32,
    pub value: T,
}

/// A piece of a YAML file. As a field of a typed file, it takes whatever is there.
pub type Node = At<Value>;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Blank,
    /// Numbers and truth values are text too, until a type asks for them.
    Text(String),
    List(Vec<Node>),
    /// In the file's order, with any repeated keys.
    Map(Vec<(At<String>, Node)>),
}

/// A mapping whose keys are names: in the file's order, none given twice in any spelling.
#[derive(Clone, Debug, PartialEq)]
pub struct Named<T>(pub Vec<(At<String>, T)>);

/// Something written either as a single value, or as a mapping or list.
#[derive(Clone, Debug, PartialEq)]
pub enum Either<S, L> {
    Short(S),
    Long(L),
}

impl<T> At<T> {
    /// A value that came from no file.
    pub fn nowhere(value: T) -> Self {
        Self { line: 0, value }
    }

    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        Problem::at(self.line, cause)
    }
}

impl At<String> {
    pub fn borrowed(&self) -> At<&str> {
        At {
            line: self.line,
            value: &self.value,
        }
    }
}

impl<N: Copy + Ord + fmt::Display> At<N> {
    pub fn within(self, range: RangeInclusive<N>) -> Result<N, Problem> {
        if range.contains(&self.value) {
            return Ok(self.value);
        }
        let mend = format!("give a number from {} to {}", range.start(), range.end());
        Err(self
            .problem(format!("{self} is out of range here"))
            .mend(mend))
    }

    /// Notes a number that is out of range, and gives the nearest that is not, so that checking can go on.
    pub fn clamped(self, range: RangeInclusive<N>, problems: &mut Problems) -> N {
        let nearest = self.value.min(*range.end()).max(*range.start());
        problems.note(self.within(range)).unwrap_or(nearest)
    }
}

impl Node {
    /// Reads the tree as a type. Keys and enum values match in any case, with spaces, hyphens
    /// or underscores; unknown and repeated keys are refused; a blank key counts as left out;
    /// and one value does for a list of one. Avoid `flatten` and `untagged`, which bypass this.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Problems> {
        reader::read(self, &[], Ok)
    }

    /// Reads the tree and then checks it, so that the faults of both steps are told together.
    /// `split_off` are keys that were taken from it, so that a misspelling of one can be named.
    ///
    /// Where reading failed, `check` is given stand-ins and its result is thrown away.
    pub fn read_and<T: DeserializeOwned, U>(
        &self,
        split_off: &[&str],
        check: impl FnOnce(T) -> Result<U, Problems>,
    ) -> Result<U, Problems> {
        reader::read(self, split_off, check)
    }

    /// The entry of a mapping that has this key.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Value::Map(entries) = &self.value else {
            return None;
        };
        let spelt = |typed: &str| spelling_of(typed, &[key]).is_some();
        entries
            .iter()
            .find(|(typed, _)| spelt(typed))
            .map(|(_, node)| node)
    }

    /// Moves the entries with these keys out of a mapping, into one of their own.
    #[must_use]
    pub fn split_off(&mut self, keys: &[&str]) -> Node {
        let mut taken = Vec::new();
        if let Value::Map(entries) = &mut self.value {
            taken.extend(entries.extract_if(.., |(key, _)| spelling_of(key, keys).is_some()));
        }
        At {
            line: self.line,
            value: Value::Map(taken),
        }
    }

    /// Whether nothing at all is written here, bar keys left empty.
    pub fn is_blank(&self) -> bool {
        match &self.value {
            Value::Blank => true,
            Value::Text(text) => text.is_empty(),
            Value::List(items) => items.iter().all(Node::is_blank),
            Value::Map(entries) => entries.iter().all(|(_, node)| node.is_blank()),
        }
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for At<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: fmt::Display> fmt::Display for At<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Named<T> {
    type Target = [(At<String>, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> IntoIterator for Named<T> {
    type Item = (At<String>, T);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

struct Expect<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple_struct(AT, 2, Expect::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Expect<At<T>> {
    type Value = At<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a line and a value")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<At<T>, A::Error> {
        match (pair.next_element()?, pair.next_element()?) {
            (Some(line), Some(value)) => Ok(At { line, value }),
            _ => Err(de::Error::invalid_length(0, &self)),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Expect::<Self>(PhantomData))
    }
}

impl<'de> Visitor<'de> for Expect<Value> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any YAML")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Blank)
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Value, A::Error> {
        Expect::<Named<Node>>(PhantomData)
            .visit_map(entries)
            .map(|named| Value::Map(named.0))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Expect::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Expect<Named<T>> {
    type Value = Named<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("names, each followed by a colon")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Named<T>, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Named)
    }
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Deserialize<'de> for Either<S, L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum(EITHER, &["short", "long"], Expect::<Self>(PhantomData))
    }
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Visitor<'de> for Expect<Either<S, L>> {
    type Value = Either<S, L>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value, a list or a mapping")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, shape: A) -> Result<Self::Value, A::Error> {
        match shape.variant::<String>()? {
            (form, value) if form == "short" => value.newtype_variant().map(Either::Short),
            (_, value) => value.newtype_variant().map(Either::Long),
        }
    }
}
