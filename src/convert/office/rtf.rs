//! Weighs an RTF.

use super::weight::{Load, Weight};
use super::xml;
use crate::Reason;
use crate::convert::limits::{ELEMENT_WEIGHT, NESTING};

/// Any group or command of an RTF may start a paragraph or a run of text, and `anydoc` recurses over its groups.
pub fn weigh(mut rest: &[u8], load: &Load) -> Result<(), Reason> {
    let (mut marks, mut depth) = (0, 0_usize);
    while let Some(at) = memchr::memchr3(b'{', b'}', b'\\', rest) {
        let length = match &rest[at..] {
            [b'}', ..] => {
                depth = depth.saturating_sub(1);
                1
            }
            [b'{', ..] => {
                (marks, depth) = (marks + 1, depth + 1);
                1
            }
            // So many bytes of a picture follow, which may hold any of these marks.
            [_, b'b', b'i', b'n', after @ ..] => {
                let digits = after.iter().take_while(|digit| digit.is_ascii_digit()).count();
                xml::number(&after[..digits]).map_or(2, |bytes| bytes.min(after.len()) + digits + "\\bin ".len())
            }
            // A character.
            [_, b'\'' | b'{' | b'}' | b'\\', ..] | [_, b'u', b'0'..=b'9' | b'-', ..] => 2,
            _ => {
                marks += 1;
                2
            }
        };
        if depth > NESTING {
            return Err(Reason::TooComplex);
        }
        rest = rest.get(at + length..).unwrap_or_default();
    }
    load.add(Weight { nodes: ELEMENT_WEIGHT / 2, text_bytes: 0 }, marks)
}
