//! A copy of a document that has the same block structure and almost no text.
//!
//! Nearly all of a Markdown parser's time goes on inline content, which cannot move a heading, a code block or a
//! table. So each line is cut down to its leading markers and one letter, unless its text could still bear on the
//! blocks, and a line that then repeats the one before is dropped. The parser makes every decision; the tests
//! compare its answers on the skeleton with those on the source.

use memchr::{memchr, memchr2, memrchr};

/// A line of the skeleton, and the source line that it stands for.
#[derive(Clone, Copy)]
pub struct Line {
    pub skeleton_bytes: usize,
    pub source_bytes: usize,
    /// In the source, from 0.
    pub number: usize,
}

/// Bytes that can be part of a container's marker, a fence, a rule, an underline or a table's delimiter row.
static MARKER: [bool; 256] = {
    let (mut table, markers, mut index) = ([false; 256], b" \t\r\x0B\x0C>-+*_=#`~.)|:0123456789", 0);
    while index < markers.len() {
        table[markers[index] as usize] = true;
        index += 1;
    }
    table
};

fn marker_bytes(line: &[u8]) -> usize {
    line.iter().position(|&byte| !MARKER[usize::from(byte)]).unwrap_or(line.len())
}

/// `markers` without the emphasis or code span that opens the text after them. Three marks could be a fence.
fn without_inline_marks(markers: &[u8]) -> &[u8] {
    let marks = markers.iter().rev().take_while(|byte| matches!(byte, b'*' | b'_' | b'`' | b'~')).count();
    if marks < 3 { &markers[..markers.len() - marks] } else { markers }
}

/// Whether a line with these markers could start a heading or a code block even after a line just like it.
fn may_open_block(markers: &[u8]) -> bool {
    let markers = markers.trim_ascii_start();
    markers.iter().any(|byte| matches!(byte, b'#' | b'~' | b'\t'))
        || markers.windows(4).any(|run| run.trim_ascii().is_empty())
}

/// Whether text that starts with `[` could open a link reference definition.
fn may_define_link(text: &[u8]) -> bool {
    memchr(b']', text).is_none_or(|close| text[close - 1] == b'\\' || text.get(close + 1) == Some(&b':'))
}

/// The skeleton of a stretch of the source. It grows at its end and is discarded from its start.
pub struct Skeleton<'a> {
    source: &'a str,
    line_break: u8,
    tables: bool,
    pub text: String,
    pub lines: Vec<Line>,
    /// Where the next line starts, in the skeleton and in the source.
    next: Line,
    /// A link reference definition may be open; only a blank line surely ends it.
    in_definition: bool,
    /// An HTML block that ends at some closing `>`, not at a blank line, may be open.
    in_raw_html: bool,
    /// The markers of the previous line, if it was cut down.
    previous_markers: Option<&'a [u8]>,
}

impl<'a> Skeleton<'a> {
    /// An empty skeleton that will read `source` from the start of line `number`, at `source_bytes`.
    pub fn new(source: &'a str, line_break: u8, tables: bool, source_bytes: usize, number: usize) -> Self {
        let next = Line { skeleton_bytes: 0, source_bytes, number };
        let (text, lines) = (String::new(), Vec::new());
        Self {
            source,
            line_break,
            tables,
            text,
            lines,
            next,
            in_definition: false,
            in_raw_html: false,
            previous_markers: None,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.next.source_bytes == self.source.len()
    }

    /// Reads source lines until the skeleton holds `length_bytes`, or all of them.
    pub fn grow(&mut self, length_bytes: usize) {
        while self.text.len() < length_bytes && !self.is_complete() {
            let rest = &self.source[self.next.source_bytes..];
            let length = memchr(self.line_break, rest.as_bytes()).unwrap_or(rest.len());
            let after = rest.get(length + 1..).unwrap_or_default();
            self.add(&rest[..length], after.as_bytes());
            self.next = Line {
                skeleton_bytes: self.text.len(),
                source_bytes: self.source.len() - after.len(),
                number: self.next.number + 1,
            };
        }
    }

    fn add(&mut self, line: &'a str, after: &[u8]) {
        let line = line.strip_suffix('\r').unwrap_or(line);
        let (markers, text) = line.as_bytes().split_at(marker_bytes(line.as_bytes()));
        match text {
            [] if markers.iter().all(|byte| matches!(byte, b' ' | b'\t')) => self.in_definition = false,
            [b'[', ..] => self.in_definition |= may_define_link(text),
            [b'<', next, ..] => self.in_raw_html |= b"!?pstPST".contains(next),
            _ => {}
        }
        let whole = matches!(text, [] | [b'<', ..])
            || self.in_definition
            || (self.in_raw_html && memrchr(b'>', text).is_some())
            || markers.windows(3).any(|run| run == b"```")
            || (self.tables && self.starts_with_delimiter_row(after));
        let markers = if whole { markers } else { without_inline_marks(markers) };
        let previous = std::mem::replace(&mut self.previous_markers, (!whole).then_some(markers));
        if !whole && previous == Some(markers) && !may_open_block(markers) {
            return;
        }
        if !whole && markers.is_empty() && self.text.ends_with("\n\na\n\na\n\n") {
            // Of plain paragraphs in a row, the first may end a list and the last may be underlined. Those between are
            // dropped: this one takes the place of the one before.
            self.text.pop();
            self.lines.pop();
            if let Some(last) = self.lines.last_mut() {
                *last = Line { skeleton_bytes: last.skeleton_bytes, ..self.next };
            }
            return;
        }
        self.lines.push(self.next);
        let kept = if whole { line } else { &line[..markers.len()] };
        if kept.as_bytes().contains(&b'\r') {
            self.text.push_str(&kept.replace('\r', " "));
        } else {
            self.text.push_str(kept);
        }
        self.text.push_str(if whole { "\n" } else { "a\n" });
    }

    fn starts_with_delimiter_row(&self, text: &[u8]) -> bool {
        let length = text.iter().position(|&byte| byte == self.line_break || !b" \t\r\x0B\x0C>-|:".contains(&byte));
        let (row, rest) = text.split_at(length.unwrap_or(text.len()));
        rest.first().is_none_or(|&byte| byte == self.line_break) && memchr2(b'|', b':', row).is_some()
    }

    /// The index of the line that holds an offset of the skeleton.
    pub fn line_at(&self, skeleton_bytes: usize) -> usize {
        self.lines.partition_point(|line| line.skeleton_bytes <= skeleton_bytes) - 1
    }

    /// Where line `index` starts in the source; past the last line, where the skeleton's stretch ends.
    pub fn source_start(&self, index: usize) -> usize {
        self.lines.get(index).unwrap_or(&self.next).source_bytes
    }

    /// Discards the lines before `index`.
    pub fn discard(&mut self, index: usize) {
        let gone_bytes = self.lines[index].skeleton_bytes;
        self.text.drain(..gone_bytes);
        self.lines.drain(..index);
        for line in self.lines.iter_mut().chain([&mut self.next]) {
            line.skeleton_bytes -= gone_bytes;
        }
    }
}
