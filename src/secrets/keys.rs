//! Finds private keys as PEM and PGP write them, also inside a string of JSON or of a program.
//!
//! Code that handles keys has the same opening and closing lines. A key is told by the long run of Base64 between them.

use std::ops::Range;

use memchr::memmem;

use crate::format::range_of;

const BEGIN: &str = "-----BEGIN ";
const END: &str = "-----END ";
const DASHES: &str = "-----";
/// Such as `-----BEGIN ENCRYPTED PRIVATE KEY-----`.
const MAX_MARKER_BYTES: usize = 60;
/// No word or placeholder is this long, and a line of a key is longer.
const KEY_RUN_BYTES: usize = 40;
/// No key is longer, with all its signatures.
const MAX_KEY_BYTES: usize = 64 << 10;
/// The quotes, indentation and calls between two lines of a key are shorter than this.
const MAX_GAP_BYTES: usize = 100;
/// Its headers, such as PGP's comments, are shorter than this.
const MAX_HEADER_BYTES: usize = 2000;
/// Beside those, no more letters stand before its first line than a call such as `key.append(` has.
const MAX_CALL_LETTERS: usize = 20;

/// With the backslash, since JSON may write `\/` and `\u002B`.
fn is_base64(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '+' | '/' | '=' | '\\')
}

/// Where the marker ends that starts at `start`, if it is a private key's.
fn marker_end(text: &str, start: usize) -> Option<usize> {
    let name = &text[start + DASHES.len()..text.floor_char_boundary(start + MAX_MARKER_BYTES)];
    let name = &name[..name.find(DASHES)?];
    name.contains("PRIVATE KEY").then_some(start + name.len() + 2 * DASHES.len())
}

/// Whether a long `run` is a key's first line. One that comes after words, which may be code, must look random.
fn opens_key(before: &str, run: &str) -> bool {
    let has = |kind: fn(&char) -> bool| run.chars().any(|character| kind(&character));
    let is_random = has(char::is_ascii_digit) && has(char::is_ascii_uppercase) && has(char::is_ascii_lowercase);
    let lines = before.lines().flat_map(|line| line.split("\\n")).filter(|line| !line.contains(": "));
    let letters = || lines.flat_map(str::chars).filter(|character| character.is_alphanumeric()).count();
    // After a dot it is the rest of an address or of a name.
    before.len() <= MAX_HEADER_BYTES
        && !before.ends_with('.')
        && letters() <= if is_random { MAX_CALL_LETTERS } else { 0 }
}

/// The key whose opening line starts at `start`. It is looked for up to `limit`.
fn key_at(text: &str, start: usize, limit: usize) -> Option<Range<usize>> {
    let body_start = marker_end(text, start).filter(|&end| end <= limit)?;
    let closing = text[body_start..limit].find(END).map(|offset| body_start + offset);
    let body = &text[body_start..closing.unwrap_or(limit)];
    let runs = body.split(|character| !is_base64(character)).filter(|run| run.len() >= KEY_RUN_BYTES);
    let mut runs = runs.map(|run| range_of(text, run));
    let mut end = runs.find(|run| opens_key(&text[body_start..run.start], &text[run.clone()]))?.end;
    if let Some(closing) = closing {
        return Some(start..marker_end(text, closing).unwrap_or(closing));
    }
    // A key that was cut short ends with its last long line.
    while let Some(run) = runs.next().filter(|run| run.start - end <= MAX_GAP_BYTES) {
        end = run.end;
    }
    Some(start..end)
}

/// Where the private keys of `text` are.
pub fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let starts: Vec<_> = memmem::find_iter(text.as_bytes(), BEGIN).collect();
    (0..starts.len()).filter_map(move |index| {
        let next_start = starts.get(index + 1).copied().unwrap_or(text.len());
        key_at(text, starts[index], text.floor_char_boundary(next_start.min(starts[index] + MAX_KEY_BYTES)))
    })
}
