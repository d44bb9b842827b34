//! Finds displayed formulas, wherever their delimiters stand in a line.
//!
//! A stray delimiter must not swallow what follows. So a formula holds no fence, and unless its opener has a line to
//! itself, no blank line and no `#` line either. If it does have one, only a `#` line after a blank line rules it out.

use std::ops::Range;

use memchr::{memchr2, memmem};

use crate::format::lines::{is_blank, line_start, lines};

const DELIMITERS: [(&str, &str); 7] = [
    ("$$", "$$"),
    ("\\[", "\\]"),
    ("\\begin{equation", "\\end{equation"),
    ("\\begin{align", "\\end{align"),
    ("\\begin{gather", "\\end{gather"),
    ("\\begin{multline", "\\end{multline"),
    ("\\begin{eqnarray", "\\end{eqnarray"),
];
/// No formula is longer.
const MAX_BYTES: usize = 16 << 10;

/// Whether the text between an opener and a closer can be a formula. `before` leads up to the opener.
fn is_formula(before: &str, inside: &str) -> bool {
    let mut lines = lines(inside);
    let Some(first) = lines.next().filter(|first| first.ends_with('\n')) else { return true };
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(MAX_BYTES))..];
    let lead = before[line_start(before, before.len())..].trim_start_matches([' ', '\t', '>']);
    let stands_alone = lead.is_empty() && is_blank(first);
    let mut after_blank = false;
    !lead.starts_with('#')
        && lines.map(|line| line.trim_start_matches([' ', '\t', '>'])).all(|line| {
            let is_heading = line.starts_with('#') && (after_blank || !stands_alone);
            after_blank = is_blank(line) && line.ends_with('\n');
            !(line.starts_with("```") || line.starts_with("~~~") || is_heading || (after_blank && !stands_alone))
        })
}

/// Each formula with its delimiters, in order. Some may lie in code blocks, where they do no harm.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let (bytes, mut formulas, mut from) = (text.as_bytes(), Vec::new(), 0);
    // Where each closer next stands. Remembering it keeps many openers with no closer linear.
    let mut next_closers = [0; DELIMITERS.len()];
    while let Some(start) = bytes.get(from..).and_then(|rest| memchr2(b'$', b'\\', rest)).map(|index| from + index) {
        // Whatever a backslash stands before is escaped.
        from = start + if bytes[start] == b'\\' { 2 } else { 1 };
        let Some(kind) = DELIMITERS.iter().position(|(opener, _)| text[start..].starts_with(opener)) else { continue };
        let (opener, closer) = DELIMITERS[kind];
        from = start + opener.len();
        if text[..start].ends_with('`') {
            continue;
        }
        if next_closers[kind] < from {
            next_closers[kind] =
                memmem::find(&bytes[from..], closer.as_bytes()).map_or(usize::MAX, |index| from + index);
        }
        let close = next_closers[kind];
        if close - start <= MAX_BYTES && is_formula(&text[..start], &text[from..close]) {
            from = close + closer.len();
            formulas.push(start..from);
        }
    }
    formulas
}
