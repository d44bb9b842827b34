//! Keeps secrets out of a prompt or a search's answer.
//!
//! A file that usually holds nothing else is left out by its path (`names`). In any other file, private keys (`keys`)
//! and the well-known shapes of token (`tokens`) are masked. Code that only speaks of secrets stays whole.

mod keys;
mod names;
mod tokens;

use std::borrow::Cow;

pub use names::is_secret_path;

use crate::position::{Locator, line_break};

const MASK: &str = "[secret]";

/// `text` with [`MASK`] in place of each secret, and the lines, from 1, on which those start. Every line keeps its number.
pub fn masked(text: &str) -> (Cow<'_, str>, Vec<usize>) {
    let mut secrets: Vec<_> = keys::find(text).chain(tokens::find(text)).collect();
    if secrets.is_empty() {
        return (text.into(), Vec::new());
    }
    secrets.sort_unstable_by_key(|bytes| bytes.start);
    let (mut kept, mut lines, mut end) = (String::with_capacity(text.len()), Vec::new(), 0);
    let (mut locator, line_break) = (Locator::new(text), char::from(line_break(text)));
    for bytes in secrets {
        if bytes.start >= end {
            kept.extend([&text[end..bytes.start], MASK]);
            lines.push(locator.line(bytes.start));
        }
        kept.extend(text[bytes.start.max(end)..bytes.end.max(end)].matches(line_break));
        end = bytes.end.max(end);
    }
    lines.dedup();
    ((kept + &text[end..]).into(), lines)
}
