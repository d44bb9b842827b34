//! Cuts PDF's syntax into tokens, and builds nothing from them.
//!
//! `lopdf` parses a whole page into objects of 120 bytes each, before anyone can say that there are too many. With
//! tokens, a chart of a million instructions is read without keeping any.

use std::borrow::Cow;

use memchr::{memchr, memchr2, memmem};

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t' | b'\x0C' | 0)
}

fn ends_word(byte: u8) -> bool {
    is_space(byte) || matches!(byte, b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'/' | b'%')
}

/// Whether a token is an operator or a keyword, and not a value.
pub fn is_operator(token: &[u8]) -> bool {
    matches!(token[0], b'a'..=b'z' | b'A'..=b'Z' | b'\'' | b'"') && !matches!(token, b"true" | b"false" | b"null")
}

pub fn number(token: &[u8]) -> Option<f32> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f32| number.is_finite())
}

/// The last `COUNT` operands, if they are numbers.
pub fn numbers<const COUNT: usize>(operands: &[&[u8]]) -> Option<[f32; COUNT]> {
    let mut numbers = [0.0; COUNT];
    for (slot, token) in numbers.iter_mut().zip(operands.last_chunk::<COUNT>()?) {
        *slot = number(token)?;
    }
    Some(numbers)
}

fn digit(byte: u8, radix: u32) -> Option<u8> {
    char::from(byte).to_digit(radix).and_then(|digit| u8::try_from(digit).ok())
}

/// The bytes of a string, which is written as `(text)` or as `<hexadecimal>`.
pub fn string(token: &[u8]) -> Option<Cow<'_, [u8]>> {
    match token {
        [b'(', inside @ .., b')'] if inside.contains(&b'\\') => Some(unescaped(inside).into()),
        [b'(', inside @ .., b')'] => Some(inside.into()),
        [b'<', inside @ .., b'>'] => {
            let mut digits = inside.iter().filter_map(|&byte| digit(byte, 16));
            Some(std::iter::from_fn(|| Some(digits.next()? << 4 | digits.next().unwrap_or(0))).collect())
        }
        _ => None,
    }
}

fn unescaped(written: &[u8]) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::with_capacity(written.len()), written.iter().copied().peekable());
    while let Some(byte) = rest.next() {
        bytes.extend(match if byte == b'\\' { rest.next() } else { None } {
            None => Some(byte),
            Some(b'n') => Some(b'\n'),
            Some(b'r') => Some(b'\r'),
            Some(b't') => Some(b'\t'),
            Some(b'b') => Some(b'\x08'),
            Some(b'f') => Some(b'\x0C'),
            Some(b'\n' | b'\r') => rest.next_if_eq(&b'\n').and(None),
            Some(first @ b'0'..=b'7') => {
                let more = std::iter::from_fn(|| rest.next_if(|byte| matches!(byte, b'0'..=b'7'))).take(2);
                Some(more.fold(first - b'0', |value, digit| value << 3 | (digit - b'0')))
            }
            other => other,
        });
    }
    bytes
}

/// The name in a token such as `/F#201`.
pub fn name(token: &[u8]) -> Vec<u8> {
    let mut parts = token[1..].split(|&byte| byte == b'#');
    let mut name = parts.next().unwrap_or_default().to_vec();
    for (digits, rest) in parts.filter_map(|part| part.split_at_checked(2)) {
        name.extend(str::from_utf8(digits).ok().and_then(|digits| u8::from_str_radix(digits, 16).ok()));
        name.extend(rest);
    }
    name
}

/// The length of the string in brackets that starts `bytes`.
fn string_length(bytes: &[u8]) -> usize {
    let (mut depth, mut index) = (0_usize, 0);
    while let Some(&byte) = bytes.get(index) {
        index += if byte == b'\\' { 2 } else { 1 };
        depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
        if depth == 0 {
            break;
        }
    }
    index.min(bytes.len())
}

/// The length of the data of a picture within a page. It ends at an `EI` that is followed by text.
fn picture_length(bytes: &[u8]) -> usize {
    let is_end = |&start: &usize| {
        let after = &bytes[start + 2..bytes.len().min(start + 8)];
        after.first().is_none_or(|&byte| is_space(byte))
            && after.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
    };
    memmem::find_iter(bytes, b"EI").find(is_end).unwrap_or(bytes.len())
}

/// The tokens of some bytes. Comments and pictures within a page are passed over.
pub struct Tokens<'a>(pub &'a [u8]);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let mut rest = self.0;
        loop {
            match *rest.first()? {
                b'%' => rest = &rest[memchr2(b'\n', b'\r', rest)?..],
                byte if is_space(byte) => rest = &rest[1..],
                _ => break,
            }
        }
        let length = match rest {
            [b'(', ..] => string_length(rest),
            [b'<', b'<', ..] | [b'>', b'>', ..] => 2,
            [b'<', ..] => memchr(b'>', rest).map_or(rest.len(), |end| end + 1),
            [b'[' | b']' | b')' | b'>', ..] => 1,
            _ => rest[1..].iter().position(|&byte| ends_word(byte)).map_or(rest.len(), |end| end + 1),
        };
        let (token, rest) = rest.split_at(length);
        self.0 = if token == b"ID" { &rest[picture_length(rest)..] } else { rest };
        Some(token)
    }
}
