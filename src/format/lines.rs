//! Moves by lines in a text whose lines end in LF.

use memchr::{memchr, memrchr};

/// Where the line that holds a byte starts.
pub fn line_start(text: &str, at: usize) -> usize {
    memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |index| index + 1)
}

/// Where the line that holds a byte ends, after its line break.
pub fn line_end(text: &str, at: usize) -> usize {
    memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |index| at + index + 1)
}

/// Where the line starts, if only indentation lies between there and `at`.
pub fn indented_start(text: &str, at: usize) -> Option<usize> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then_some(before.len())
}

/// The lines of `text`, each with its line break.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let line;
        (line, text) = text.split_at(line_end(text, 0));
        Some(line).filter(|line| !line.is_empty())
    })
}

/// How many spaces and tabs `line` starts with.
pub fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

pub fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}
