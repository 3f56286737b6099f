//! JSON Schemas that agree with how files are read.

use std::borrow::Cow;

use schemars::transform::{RecursiveTransform, Transform, transform_subschemas};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema, schema_for};
use serde_json::{Value, json};

use super::{At, Either, Named};

/// The schema of a file that is read as `T`.
pub fn schema<T: JsonSchema>() -> Schema {
    let mut schema = schema_for!(T);
    OneForAList.transform(&mut schema);
    schema
}

/// The same, for a file whose keys and words the manual spells with spaces.
pub fn spaced_schema<T: JsonSchema>() -> Value {
    let mut schema = schema::<T>();
    RecursiveTransform(spell_with_spaces).transform(&mut schema);
    schema.into()
}

fn spell_with_spaces(schema: &mut Schema) {
    let spaced = |word: &str| word.replace('_', " ");
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(keys)) => {
                let respell = |(key, schema): (String, Value)| (spaced(&key), schema);
                *keys = std::mem::take(keys).into_iter().map(respell).collect();
            }
            ("required" | "enum", Value::Array(words)) => {
                for word in words {
                    if let Value::String(word) = word {
                        *word = spaced(word);
                    }
                }
            }
            ("const", Value::String(word)) => *word = spaced(word),
            _ => {}
        }
    }
}

/// One value does for a list of one.
struct OneForAList;

impl Transform for OneForAList {
    fn transform(&mut self, schema: &mut Schema) {
        transform_subschemas(self, schema);
        if let Some(item) = schema.remove("items") {
            let list = json!({"type": schema.remove("type"), "items": item});
            schema.insert("anyOf".to_owned(), json!([list, item]));
        }
    }
}

impl<T: JsonSchema> JsonSchema for At<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

impl JsonSchema for super::Value {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Any".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({})
    }
}

impl<T: JsonSchema> JsonSchema for Named<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Named{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["object", "null"], "additionalProperties": generator.subschema_for::<T>()})
    }
}

impl<S: JsonSchema, L: JsonSchema> JsonSchema for Either<S, L> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}Or{}", S::schema_name(), L::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [generator.subschema_for::<S>(), generator.subschema_for::<L>()]})
    }
}
