//! A line of a log as a [`Value`], parsed no deeper than the fold looks.
//!
//! Only the few containers on the way to a message's text are opened. Everything else stays raw JSON and is decoded
//! when asked for, so an embedded stream, or text that has a reported count, is merely skipped.

use std::borrow::Cow;
use std::ffi::CStr;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::Value;
use super::price::price_utf8;

const CONTAINERS: [&[u8]; 5] = [b"data", b"message", b"content", b"source", b"usage"];

/// The bytes of a JSON string. Unlike `str` it admits `\ud83d`, which a stream cut inside an emoji leaves.
struct Bytes<'a>(Cow<'a, [u8]>);

impl<'de> Deserialize<'de> for Bytes<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Any;
        impl<'de> Visitor<'de> for Any {
            type Value = Bytes<'de>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a string")
            }

            fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
                Ok(Bytes(bytes.into()))
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
                Ok(Bytes(bytes.to_vec().into()))
            }
        }
        deserializer.deserialize_bytes(Any)
    }
}

pub enum Json<'a> {
    Object(Vec<(Cow<'a, [u8]>, Json<'a>)>),
    Array(Vec<Json<'a>>),
    Raw(&'a str),
}

struct Container;

/// Where a container should be, any other value counts as `null`.
macro_rules! as_null {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<Self::Value, E> { Ok(Json::Raw("null")) })*
    };
}

impl<'de> Visitor<'de> for Container {
    type Value = Json<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut properties = Vec::with_capacity(8);
        while let Some(Bytes(key)) = map.next_key()? {
            let is_container = CONTAINERS.contains(&&*key);
            properties.push((
                key,
                if is_container { map.next_value()? } else { Json::Raw(map.next_value::<&RawValue>()?.get()) },
            ));
        }
        Ok(Json::Object(properties))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Json::Array)
    }

    as_null!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));
}

impl<'de> Deserialize<'de> for Json<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Container)
    }
}

impl<'a> Json<'a> {
    fn decode<T: Deserialize<'a>>(&self) -> Option<T> {
        if let Self::Raw(raw) = self { serde_json::from_str(raw).ok() } else { None }
    }

    /// Whether the property `key` is `true`.
    pub fn flag(&self, key: &CStr) -> bool {
        matches!(self.get(key), Some(Self::Raw("true")))
    }
}

impl Value for &Json<'_> {
    fn get(&self, key: &CStr) -> Option<Self> {
        let Json::Object(properties) = self else { return None };
        let (_, value) = properties.iter().rfind(|(name, _)| **name == *key.to_bytes())?;
        Some(value).filter(|value| !matches!(value, Json::Raw("null")))
    }

    fn is_object(&self) -> bool {
        matches!(self, Json::Object(_) | Json::Array(_))
    }

    fn items(&self) -> Option<impl Iterator<Item = Option<Self>>> {
        if let Json::Array(items) = self { Some(items.iter().map(Some)) } else { None }
    }

    fn number(&self) -> Option<f64> {
        self.decode()
    }

    fn string(&self) -> Option<String> {
        self.decode().map(|Bytes(bytes)| String::from_utf8_lossy(&bytes).into_owned())
    }

    fn price(&self) -> Option<u64> {
        self.decode().map(|Bytes(bytes)| price_utf8(&bytes))
    }
}
