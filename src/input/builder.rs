//! Builds a tree of [`Node`]s from what the YAML parser reads.

use std::cell::Cell;
use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::{At, Node, Value};

/// Aliases may add this many values to those that a file could hold without them.
const ALIASED_VALUES: usize = 500_000;

/// "Spy #2 says" would be cut short after "Spy".
pub(super) const HIDDEN_NUMBER: &str = "everything from the `#` on would be dropped as a comment";

/// The parser gives no positions, but it lends out slices of the text, and
/// their addresses tell the line; a value that is not lent takes the line of the last that was.
pub(super) struct Builder<'t> {
    text: &'t str,
    line_starts: Vec<usize>,
    line: Cell<u32>,
    /// The text after the last slice that was lent, until a number is read from it.
    after: Cell<&'t str>,
    bytes_left: Cell<Option<usize>>,
    values_left: Cell<Option<usize>>,
}

impl<'t> Builder<'t> {
    /// The tree may not pass `limit` bytes once its aliases are expanded.
    pub fn new(text: &'t str, limit: usize) -> Self {
        let line_ends = text.match_indices('\n');
        Self {
            text,
            line_starts: line_ends.map(|(offset, _)| offset + 1).collect(),
            line: Cell::new(1),
            after: Cell::new(""),
            bytes_left: Cell::new(Some(limit)),
            values_left: Cell::new(Some(text.len() / 2 + ALIASED_VALUES)),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.bytes_left.get().is_none() || self.values_left.get().is_none()
    }

    fn node<E: de::Error>(&self, line: u32, value: Value) -> Result<Node, E> {
        let size = match &value {
            Value::Text(text) => text.len(),
            _ => 0,
        };
        self.bytes_left.set(
            self.bytes_left
                .get()
                .and_then(|left| left.checked_sub(size + 1)),
        );
        self.values_left
            .set(self.values_left.get().and_then(|left| left.checked_sub(1)));
        if self.is_spent() {
            Err(E::custom("too large"))
        } else {
            Ok(At { line, value })
        }
    }

    fn text<E: de::Error>(&self, text: impl ToString) -> Result<Node, E> {
        self.node(self.line.get(), Value::Text(text.to_string()))
    }
}

impl<'de> DeserializeSeed<'de> for &Builder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

/// A key is always text, even one that looks like a number.
struct Key<'b, 't>(&'b Builder<'t>);

impl<'de> DeserializeSeed<'de> for Key<'_, '_> {
    type Value = At<String>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<At<String>, D::Error> {
        match deserializer.deserialize_str(self.0)? {
            At {
                line,
                value: Value::Text(value),
            } => Ok(At { line, value }),
            _ => Err(de::Error::custom("a key must be plain text")),
        }
    }
}

impl<'de> Visitor<'de> for &Builder<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("plain text")
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Node, E> {
        let offset = text.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if offset < self.text.len() {
            self.line
                .set(self.line_starts.partition_point(|&start| start <= offset) as u32 + 1);
            let after = self.text.get(offset + text.len()..).unwrap_or_default();
            self.after.set(after);
            let comment = after.trim_start_matches(' ').strip_prefix('#');
            if comment.is_some_and(|comment| comment.starts_with(char::is_numeric)) {
                return Err(E::custom(HIDDEN_NUMBER));
            }
        }
        self.text(text)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.text(text)
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Node, E> {
        self.text(truth)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Node, E> {
        self.text(number)
    }

    /// The parser drops a plus sign, which in a ruling is the difference between adding and setting.
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Node, E> {
        let typed = self
            .after
            .take()
            .trim_start_matches(['"', '\'', ':', ' ', '\n']);
        if typed.starts_with('+') {
            self.text(format_args!("+{number}"))
        } else {
            self.text(number)
        }
    }

    fn visit_i128<E: de::Error>(self, number: i128) -> Result<Node, E> {
        self.text(number)
    }

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<Node, E> {
        self.text(number)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Node, E> {
        self.text(number)
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.node(self.line.get(), Value::Blank)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let line = self.line.get();
        let items = std::iter::from_fn(|| items.next_element_seed(self).transpose());
        self.node(line, Value::List(items.collect::<Result<_, _>>()?))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry_seed(Key(self), self).transpose());
        let entries: Vec<_> = entries.collect::<Result<_, _>>()?;
        let line = entries.first().map_or(self.line.get(), |(key, _)| key.line);
        self.node(line, Value::Map(entries))
    }

    /// YAML takes a word that starts with `!` for a tag, which would lose it.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Node, A::Error> {
        let (tag, value) = tagged.variant::<String>()?;
        value.newtype_variant_seed(self)?;
        Err(de::Error::custom(format!("`!{tag}` starts with a symbol")))
    }
}
