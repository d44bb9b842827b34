//! Finds pipe tables: a line with a `|`, a row of dashes under it, and every line with a `|` after that.
//!
//! The parser's own tables are not used. It fills every short row up with empty cells, so that half a megabyte can take
//! gigabytes, and it misses a table that is indented in an admonition or whose header has a cell too few.

use std::ops::Range;

use memchr::memchr;

use crate::format::lines::{line_end, line_start, lines};

pub struct Table {
    /// Its whole lines.
    pub bytes: Range<usize>,
    /// After the header and the row of dashes.
    pub body_start: usize,
}

fn is_delimiter_row(line: &str) -> bool {
    line.bytes().all(|byte| b" \t\r\n>|:-".contains(&byte)) && line.contains('|') && line.contains('-')
}

fn is_row(line: &str) -> bool {
    let first_word = line.trim_start().split(' ').next().unwrap_or_default();
    let opens_block = first_word.starts_with("```") || first_word.bytes().all(|byte| byte == b'#');
    !opens_block && memchr(b'|', line.as_bytes()).is_some()
}

/// In order. Some may lie in code blocks.
pub fn find(text: &str) -> Vec<Table> {
    let (mut tables, mut from) = (Vec::new(), 0);
    while let Some(pipe) = memchr(b'|', &text.as_bytes()[from..]).map(|index| from + index) {
        from = line_end(text, pipe);
        let body_start = line_end(text, from);
        if !is_delimiter_row(&text[from..body_start]) {
            continue;
        }
        let start = line_start(text, pipe);
        if is_row(&text[start..from]) {
            from = body_start + lines(&text[body_start..]).take_while(|line| is_row(line)).map(str::len).sum::<usize>();
            tables.push(Table { bytes: start..from, body_start });
        }
    }
    tables
}
