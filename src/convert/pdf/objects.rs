//! Builds `lopdf`'s objects from tokens, and counts them as it goes.

use lopdf::{Dictionary, Object};

use super::tokens::{self, Tokens};
use crate::Reason;
use crate::convert::limits::PDF_DEPTH;

pub struct Parser<'a> {
    pub tokens: Tokens<'a>,
    /// How many more values it may build.
    pub room: usize,
}

pub fn whole_number<Number: std::str::FromStr>(token: &[u8]) -> Option<Number> {
    str::from_utf8(token).ok()?.parse().ok()
}

impl<'a> Parser<'a> {
    /// The next token, unless it ends the array or dictionary. So does the end of the object, if a bracket is missing.
    fn next_inside(&mut self) -> Option<&'a [u8]> {
        let mut ahead = Tokens(self.tokens.0);
        let token = ahead.next().filter(|token| !matches!(*token, b"endobj" | b"stream" | b"obj"))?;
        self.tokens = ahead;
        Some(token).filter(|token| !matches!(*token, b"]" | b">>"))
    }

    /// A whole number, or the reference such as `12 0 R` that it starts.
    fn number_or_reference(&mut self, number: i64) -> Object {
        let mut ahead = Tokens(self.tokens.0);
        let is_followed_by_number = self.tokens.0.trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
        let generation = is_followed_by_number.then(|| ahead.next()).flatten().and_then(whole_number);
        match (u32::try_from(number), generation) {
            (Ok(id), Some(generation)) if ahead.0.trim_ascii_start().starts_with(b"R") => {
                ahead.next();
                self.tokens = ahead;
                Object::Reference((id, generation))
            }
            _ => Object::Integer(number),
        }
    }

    fn value_from(&mut self, first: &[u8], depth: usize) -> Result<Object, Reason> {
        self.room = self.room.checked_sub(1).filter(|_| depth < PDF_DEPTH).ok_or(Reason::TooComplex)?;
        Ok(match first {
            b"[" => {
                let mut items = Vec::new();
                while let Some(token) = self.next_inside() {
                    items.push(self.value_from(token, depth + 1)?);
                }
                items.shrink_to_fit();
                Object::Array(items)
            }
            b"<<" => {
                let mut dictionary = Dictionary::new();
                while let Some(key) = self.next_inside() {
                    if key.starts_with(b"/") {
                        let Some(token) = self.next_inside() else { break };
                        self.room = self.room.saturating_sub(1);
                        dictionary.set(tokens::name(key), self.value_from(token, depth + 1)?);
                    }
                }
                Object::Dictionary(dictionary)
            }
            b"true" | b"false" => Object::Boolean(first == b"true"),
            [b'/', ..] => Object::Name(tokens::name(first)),
            [b'(' | b'<', ..] => tokens::string(first).map_or(Object::Null, Object::string_literal),
            _ => match whole_number(first) {
                Some(number) => self.number_or_reference(number),
                None => tokens::number(first).map_or(Object::Null, Object::Real),
            },
        })
    }

    /// The next value. What the text has no use for is `Null`, and takes no room: most of a large file's objects are
    /// links, and the tags that help a screen reader.
    pub fn value(&mut self) -> Result<Object, Reason> {
        let room = self.room;
        let value = self.next_inside().map_or(Ok(Object::Null), |first| self.value_from(first, 0))?;
        let is_link = |dictionary: &Dictionary| {
            dictionary.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Link")
        };
        let is_tag = |dictionary: &Dictionary| dictionary.has(b"S") && dictionary.has(b"P");
        if value.as_dict().is_ok_and(|dictionary| is_link(dictionary) || is_tag(dictionary)) {
            self.room = room;
            return Ok(Object::Null);
        }
        Ok(value)
    }
}
