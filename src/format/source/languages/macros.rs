//! Blanks out the macros that stand where C and C++ allow only an attribute.
//!
//! The parser cannot expand them, and one such as `EXPORT` in `class EXPORT Tide {` makes it misread all that follows.
//! A word in capitals is taken for such a macro by what stands on either side of it.

use std::borrow::Cow;

use crate::format::lines::{indented_start, lines};
use crate::format::range_of;
use crate::format::source::blanking::blank;
use crate::format::source::rules::Rules;

/// Words that start a declaration, so that a word in capitals before one is no type.
const DECLARATION_STARTS: &str = "static inline extern explicit virtual constexpr friend template typedef using namespace class \
    struct enum public private protected void bool char int long unsigned double float auto size_t";

/// How far back a word's neighbour is looked for, through white space and macros that have been blanked.
const LOOK_BACK_BYTES: usize = 200;
/// Longer arguments are not an attribute's.
const MAX_ARGUMENT_BYTES: usize = 400;

fn is_word_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn is_capitals(word: &str) -> bool {
    word.len() > 2
        && word.contains(|c: char| c.is_ascii_uppercase())
        && !word.contains(|c: char| c.is_ascii_lowercase())
}

fn is_attribute(before: &str, word: &str, after: &str) -> bool {
    let (starts_line, has_line) = (indented_start(before, before.len()).is_some(), after.starts_with(['\r', '\n']));
    let (before, after) = (before.trim_end(), after.trim_start());
    let next = after.split(|c| !is_word_part(c)).next().unwrap_or_default();
    let last = before.rsplit(|c| !is_word_part(c)).next().unwrap_or_default();
    if matches!(last, "class" | "struct") {
        // In `struct POINT origin;` the word is the type itself.
        let rest = after[next.len()..].trim_start();
        let names_class = rest.starts_with(['{', ':']) || rest.starts_with("final");
        return !next.is_empty()
            && next != "final"
            && (names_class || (is_capitals(next) && rest.starts_with(is_word_part)));
    }
    let ends_signature =
        (before.ends_with(')') || last == "const") && (after.starts_with('{') || (has_line && after.starts_with(':')));
    let leads = || {
        DECLARATION_STARTS.split(' ').any(|start| start == next)
            || (has_line && (is_capitals(next) || after.starts_with(['}', '/', '#'])))
    };
    word.contains("DEPRECATE")
        || word.contains('_')
            && (ends_signature || (starts_line && !before.ends_with([',', '=', '(', '|', '+', '\\']) && leads()))
}

/// How long the arguments in brackets are that `after` starts with; 0 if there are none.
fn arguments_length(after: &str) -> usize {
    let mut depth = 0;
    let closes = |byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth <= 0
    };
    if after.starts_with('(') {
        after.bytes().take(MAX_ARGUMENT_BYTES).position(closes).map_or(0, |last| last + 1)
    } else {
        0
    }
}

/// Puts spaces in place of those macros.
pub fn blank_macros(code: &mut Cow<str>, _: &Rules) {
    let statements = lines(code).filter(|line| !line.trim_start().starts_with(['#', '*', '/']));
    let words = statements.flat_map(|line| line.split(|c| !is_word_part(c))).filter(|word| is_capitals(word));
    for word in words.map(|word| range_of(code, word)).collect::<Vec<_>>() {
        let end = word.end + arguments_length(&code[word.end..]);
        let before = &code[code.floor_char_boundary(word.start.saturating_sub(LOOK_BACK_BYTES))..word.start];
        if is_attribute(before, &code[word.clone()], &code[end..]) {
            blank(code, word.start..end);
        }
    }
}
