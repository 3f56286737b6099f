//! How each of serde's types is read from a piece of a file.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;

use super::findings::{Fault, Halt};
use super::piece::{Piece, Reader};
use crate::input::node::{AT, EITHER};
use crate::input::{did_you_mean, truth};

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
            let is_signed = <$type>::MIN != 0;
            let mend = if is_signed { "write it in digits" } else { "write the number itself in digits, with no sign, and not too large" };
            // `+5` would be taken for 5 by one who means five more.
            let parse = |text: &str| text.strip_suffix(".0").unwrap_or(text).parse::<$type>().ok().filter(|_| is_signed || !text.starts_with('+'));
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
            Piece::Blank | Piece::Line | Piece::StandIn => visitor.visit_unit(),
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
        visitor.visit_bool(self.scalar("yes or no", "write `true` or `false`", truth))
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
        let mend = match self.piece {
            Piece::Text(text) => return self.here(visitor.visit_str(text)),
            Piece::Blank => "fill it in, or take the line out",
            _ => "put the text in \"double quotes\"",
        };
        self.mismatch("some text", mend);
        self.here(visitor.visit_str(""))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        self.deserialize_str(visitor)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        match self.piece {
            Piece::Blank | Piece::StandIn | Piece::Text("") => visitor.visit_none(),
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
            Piece::Blank | Piece::StandIn => Vec::new(),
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
        self.here(visitor.visit_seq(SeqDeserializer::new(
            [self.with(Piece::Line), self].into_iter(),
        )))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        self.here(visitor.visit_map(MapDeserializer::new(self.names())))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Halt> {
        let (shape, fields) = self.fields(name, keys);
        let outcome = visitor.visit_map(MapDeserializer::new(fields.into_iter()));
        self.here(outcome.map_err(|mut halt| {
            if let Fault::Missing(key) = halt.fault {
                halt.fault = Fault::Lacks(shape, key);
            }
            halt
        }))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Halt> {
        let (variant, content) = match self.piece {
            Piece::Text(_) if name == EITHER => ("short", self),
            _ if name == EITHER => ("long", self),
            Piece::Text(text) => (self.variant(text, variants), self.with(Piece::Blank)),
            Piece::Map([(key, node)]) => (self.variant(key, variants), self.of(node)),
            _ => {
                self.mismatch("one word", did_you_mean("", variants.iter().copied()));
                let first = variants.first().copied().unwrap_or_default();
                (first, self.with(Piece::StandIn))
            }
        };
        let only = MapDeserializer::new(std::iter::once((self.word(self.line, variant), content)));
        self.here(visitor.visit_enum(MapAccessDeserializer::new(only)))
    }
}
