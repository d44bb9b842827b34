//! Fenced code that is indented under a tab or an admonition, such as `=== "Shell"` or `!!! note` in `MkDocs`.
//!
//! `CommonMark` takes it for more of the paragraph above, or for indented code, and so ends it in the wrong places.

use std::ops::Range;

use memchr::memmem;

use super::overlaps;
use crate::format::lines::{indentation, indented_start, is_blank, line_end, lines};

fn is_indented(line: &str) -> bool {
    line.starts_with("    ") || line.starts_with('\t')
}

/// The whole lines of each such block that is closed, in order. `fenced` are the blocks that `CommonMark` has found.
pub fn find(text: &str, fenced: &[Range<usize>]) -> Vec<Range<usize>> {
    let marks = ["```", "~~~"].into_iter().flat_map(|fence| memmem::find_iter(text.as_bytes(), fence));
    let mut starts: Vec<_> = marks.filter_map(|at| indented_start(text, at)).collect();
    starts.retain(|&start| is_indented(&text[start..]) && !overlaps(fenced, &(start..start + 1)));
    starts.sort_unstable();
    let (mut found, mut end) = (Vec::new(), 0);
    for start in starts {
        if start < end {
            continue;
        }
        end = line_end(text, start);
        let opening = text[start..end].trim_start();
        let mark = if opening.starts_with('`') { '`' } else { '~' };
        let fence = &opening[..opening.len() - opening.trim_start_matches(mark).len()];
        if opening[fence.len()..].contains(fence) {
            continue;
        }
        for line in lines(&text[end..]).take_while(|line| is_blank(line) || is_indented(line)) {
            end += line.len();
            if line[indentation(line)..].starts_with(fence) && is_blank(line.trim_start().trim_start_matches(mark)) {
                found.extend(Some(start..end).filter(|bytes| !overlaps(fenced, bytes)));
                break;
            }
        }
    }
    found
}
