//! As much of a paper's data as its templates mention.
//!
//! Handlebars needs a tree of values, and building one for a large game costs more than rendering
//! it. Most of that tree is tracks and sightings, which only the JSON file and the map use.

use rustc_hash::FxHashSet;
use serde::ser::{Serialize, SerializeMap, SerializeSeq, SerializeStruct, Serializer};
use serde_json::value::Serializer as Whole;
use serde_json::{Error, Map, Value};

/// The value, without the fields whose names are not among `words`.
pub(super) fn excerpt(value: &impl Serialize, words: &FxHashSet<String>) -> Result<Value, Error> {
    value.serialize(Excerpt {
        words,
        is_top: true,
    })
}

#[derive(Clone, Copy)]
struct Excerpt<'a> {
    words: &'a FxHashSet<String>,
    /// The top of a paper is a map of fields. Any deeper map may be keyed by names, so is kept whole.
    is_top: bool,
}

struct List<'a>(Excerpt<'a>, Vec<Value>);

struct Fields<'a> {
    excerpt: Excerpt<'a>,
    kept: Map<String, Value>,
    key: String,
}

impl Excerpt<'_> {
    fn within(self) -> Self {
        Self {
            is_top: false,
            ..self
        }
    }
}

/// Leaves these to `serde_json`.
macro_rules! whole {
    ($($method:ident($($name:ident: $type:ty),*) -> $made:ty;)*) => {$(
        fn $method(self, $($name: $type),*) -> Result<$made, Error> {
            Whole.$method($($name),*)
        }
    )*};
}

impl<'a> Serializer for Excerpt<'a> {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = List<'a>;
    type SerializeMap = Fields<'a>;
    type SerializeStruct = Fields<'a>;
    type SerializeTuple = <Whole as Serializer>::SerializeTuple;
    type SerializeTupleStruct = <Whole as Serializer>::SerializeTupleStruct;
    type SerializeTupleVariant = <Whole as Serializer>::SerializeTupleVariant;
    type SerializeStructVariant = <Whole as Serializer>::SerializeStructVariant;

    whole! {
        serialize_bool(v: bool) -> Value;
        serialize_i8(v: i8) -> Value;
        serialize_i16(v: i16) -> Value;
        serialize_i32(v: i32) -> Value;
        serialize_i64(v: i64) -> Value;
        serialize_u8(v: u8) -> Value;
        serialize_u16(v: u16) -> Value;
        serialize_u32(v: u32) -> Value;
        serialize_u64(v: u64) -> Value;
        serialize_f32(v: f32) -> Value;
        serialize_f64(v: f64) -> Value;
        serialize_char(v: char) -> Value;
        serialize_str(v: &str) -> Value;
        serialize_bytes(v: &[u8]) -> Value;
        serialize_none() -> Value;
        serialize_unit() -> Value;
        serialize_unit_struct(name: &'static str) -> Value;
        serialize_unit_variant(name: &'static str, index: u32, variant: &'static str) -> Value;
        serialize_tuple(length: usize) -> Self::SerializeTuple;
        serialize_tuple_struct(name: &'static str, length: usize) -> Self::SerializeTupleStruct;
        serialize_tuple_variant(name: &'static str, index: u32, variant: &'static str, length: usize) -> Self::SerializeTupleVariant;
        serialize_struct_variant(name: &'static str, index: u32, variant: &'static str, length: usize) -> Self::SerializeStructVariant;
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value, Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<Value, Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<Value, Error> {
        Whole.serialize_newtype_variant(name, index, variant, value)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<List<'a>, Error> {
        Ok(List(self.within(), Vec::with_capacity(length.unwrap_or(0))))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Fields<'a>, Error> {
        Ok(Fields {
            excerpt: self,
            kept: Map::new(),
            key: String::new(),
        })
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Fields<'a>, Error> {
        self.serialize_map(None)
    }
}

impl SerializeSeq for List<'_> {
    type Ok = Value;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
        item.serialize(self.0).map(|item| self.1.push(item))
    }

    fn end(self) -> Result<Value, Error> {
        Ok(Value::Array(self.1))
    }
}

impl Fields<'_> {
    fn keep(&mut self, key: String, value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        self.kept
            .insert(key, value.serialize(self.excerpt.within())?);
        Ok(())
    }
}

impl SerializeMap for Fields<'_> {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key = match key.serialize(Whole)? {
            Value::String(key) => key,
            number => number.to_string(),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let key = std::mem::take(&mut self.key);
        if self.excerpt.is_top && !self.excerpt.words.contains(&key) {
            Ok(())
        } else {
            self.keep(key, value)
        }
    }

    fn end(self) -> Result<Value, Error> {
        Ok(Value::Object(self.kept))
    }
}

impl SerializeStruct for Fields<'_> {
    type Ok = Value;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        key: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        if self.excerpt.words.contains(key) {
            self.keep(key.to_owned(), value)
        } else {
            Ok(())
        }
    }

    fn end(self) -> Result<Value, Error> {
        SerializeMap::end(self)
    }
}
