//! Finds tables. A pipe table is a line with a `|`, a row of dashes under it, and every line with a `|` after that.
//! Pandoc's grid tables are read as such, and its multiline tables lie between two indented rules.
//!
//! The parser's own tables are not used. It fills every short row up with empty cells, so that half a megabyte can take
//! gigabytes, and it misses a table that is indented in an admonition or whose header has a cell too few.

use std::ops::Range;

use memchr::{memchr, memmem};

use crate::format::lines::{is_blank, line_end, line_start, lines};
use crate::format::range_of;

pub struct Table {
    /// Its whole lines.
    pub bytes: Range<usize>,
    /// After the header and the row of dashes.
    pub body_start: usize,
}

/// A multiline table's closing rule is looked for this far on.
const MAX_MULTILINE_BYTES: usize = 64 << 10;

fn is_delimiter_row(line: &str) -> bool {
    line.bytes().all(|byte| b" \t\r\n>|+:=-".contains(&byte))
        && (line.contains('|') || line.starts_with('+'))
        && line.contains(['-', '='])
}

fn is_row(line: &str) -> bool {
    let first_word = line.trim_start().split(' ').next().unwrap_or_default();
    let opens_block = first_word.starts_with("```") || first_word.bytes().all(|byte| byte == b'#');
    !opens_block && (memchr(b'|', line.as_bytes()).is_some() || line.starts_with("+-"))
}

fn find_pipe_tables(text: &str) -> Vec<Table> {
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

fn find_multiline_tables(text: &str) -> Vec<Table> {
    let (mut tables, mut from) = (Vec::new(), 0);
    let rule_starts = memmem::find_iter(text.as_bytes(), b"\n  -----").map(|line_break| line_break + 1);
    for start in rule_starts {
        let after = line_end(text, start);
        let rule = &text[start..after];
        if start < from
            || !rule.trim().bytes().all(|byte| byte == b'-')
            || !is_blank(&text[line_start(text, start - 1)..start])
        {
            continue;
        }
        let rest = &text[after..text.floor_char_boundary(after + MAX_MULTILINE_BYTES)];
        let rows = || lines(rest).take_while(|line| line.starts_with("  ") || is_blank(line));
        let ruler =
            rows().take_while(|line| !is_blank(line)).find(|line| line.starts_with("  --") && line.contains("- -"));
        let closing = ruler.and_then(|_| rows().find(|line| line.trim_end() == rule.trim_end()));
        if let (Some(ruler), Some(closing)) = (ruler, closing) {
            from = range_of(text, closing).end;
            tables.push(Table { bytes: start..from, body_start: range_of(text, ruler).end.min(from) });
        }
    }
    tables
}

/// In order, and apart. Some may lie in code blocks.
pub fn find(text: &str) -> Vec<Table> {
    let mut tables = find_pipe_tables(text);
    tables.extend(find_multiline_tables(text));
    tables.sort_by_key(|table| table.bytes.start);
    tables.dedup_by(|later, earlier| later.bytes.start < earlier.bytes.end);
    tables
}
