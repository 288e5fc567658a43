//! Fills the structs of keys from parsed TOML. Unlike the `toml` crate's own way, it takes `3.0` for 3,
//! refuses a list that is too long, and words a mistake for someone who has not seen the structs.

use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, IntoDeserializer, Visitor};
use toml::Spanned;
use toml::de::DeValue;

use super::spelling::advice;

/// The rest of a sentence that begins with a key.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Mistake(String);

impl de::Error for Mistake {
    fn custom<T: fmt::Display>(message: T) -> Mistake {
        Mistake(message.to_string())
    }

    fn unknown_field(key: &str, valid: &'static [&'static str]) -> Mistake {
        Mistake(format!("is an unknown key; {}", advice(key, valid)))
    }

    fn unknown_variant(word: &str, valid: &'static [&'static str]) -> Mistake {
        Mistake(format!("is {word:?}, which is unknown; {}", advice(word, valid)))
    }

    fn missing_field(key: &'static str) -> Mistake {
        Mistake(format!("needs `{key}`"))
    }
}

type Result<T> = std::result::Result<T, Mistake>;

#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a Spanned<DeValue<'a>>);

impl Value<'_> {
    fn wrong(self, expected: impl fmt::Display) -> Mistake {
        let found = match self.0.get_ref() {
            DeValue::String(text) => format!("the text {text:?}"),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(truth) => truth.to_string(),
            DeValue::Datetime(_) => "a date or a time".into(),
            DeValue::Array(list) => format!("a list of {}", list.len()),
            DeValue::Table(_) => "a table".into(),
        };
        Mistake(format!("has {found}, but needs {expected}"))
    }

    /// Every whole number that a key accepts is exact as an `f64`.
    fn number(self) -> Option<f64> {
        match self.0.get_ref() {
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix()).ok().map(|n| n as f64),
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        }
    }

    fn whole(self, min: i64, max: i64) -> Result<i64> {
        let number = self.number().filter(|n| n.fract() == 0.0 && (min as f64..=max as f64).contains(n));
        number.map(|n| n as i64).ok_or_else(|| self.wrong(format_args!("a whole number from {min} to {max}")))
    }
}

macro_rules! whole_numbers {
    ($($method:ident: $kind:ty),+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.visit_i64(self.whole(<$kind>::MIN.into(), <$kind>::MAX.into())?)
        }
    )+};
}

impl<'de> de::Deserializer<'de> for Value<'_> {
    type Error = Mistake;

    /// For a key that takes more than one type. Its visitor says which.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let wrong = self.wrong(&visitor as &dyn de::Expected);
        match self.0.get_ref() {
            DeValue::String(text) => visitor.visit_str(text),
            DeValue::Table(_) => self.deserialize_map(visitor),
            _ => self.whole(0, u32::MAX.into()).and_then(|index| visitor.visit_i64(index)).map_err(|_| wrong),
        }
    }

    whole_numbers!(deserialize_u8: u8, deserialize_u32: u32, deserialize_i32: i32);

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.number().ok_or_else(|| self.wrong("a number"))?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.0.get_ref().as_bool().ok_or_else(|| self.wrong("true or false"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.0.get_ref().as_str().ok_or_else(|| self.wrong("text in quotes"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, words: &[&str], visitor: V) -> Result<V::Value> {
        let word = self.0.get_ref().as_str().ok_or_else(|| self.wrong(format_args!("one of {words:?}")))?;
        visitor.visit_enum(word.into_deserializer())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0.get_ref() {
            DeValue::Array(list) => visitor.visit_seq(SeqDeserializer::new(list.iter().map(Value))),
            DeValue::Table(_) => Err(self.wrong("a list; the tables of a list are headed with double brackets")),
            _ => Err(self.wrong("a list in brackets")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        match self.0.get_ref() {
            DeValue::Array(list) if list.len() == length => self.deserialize_seq(visitor),
            _ => Err(self.wrong(format_args!("a list of {length}"))),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let table = self.0.get_ref().as_table().ok_or_else(|| self.wrong("a table, headed with single brackets"))?;
        // In the file's order, so that its first mistake is the one shown.
        let mut entries = Vec::from_iter(table);
        entries.sort_by_key(|(key, _)| key.span().start);
        let entries = entries.into_iter().map(|(key, value)| (&**key.get_ref(), Value(value)));
        visitor.visit_map(MapDeserializer::new(entries))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u16 u64 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct identifier ignored_any
    }
}

impl IntoDeserializer<'_, Mistake> for Value<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
