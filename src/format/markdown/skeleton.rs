//! A copy of a document that has the same block structure and almost no text.
//!
//! Most of a Markdown parser's time goes on inline content, which cannot move a heading or a code block. So each line
//! is cut down to its leading markers and one letter, unless its text could still bear on the blocks, and a line that
//! then repeats the one before is dropped. The parser makes every decision; the tests compare its answers on the
//! skeleton with those on the source.
//!
//! The skeleton is also where the parser's input is bounded, and where MDX is turned into `CommonMark`.

use memchr::{memchr, memrchr};

use crate::Limit;

/// Markers past this many bytes of a line are left out. The parser's time for each line grows with how deeply the
/// quotes and lists before it nest.
const MAX_MARKER_BYTES: usize = 96;
/// What stands for a line that starts with a component's tag: a rule, which like that line ends a paragraph, and unlike
/// an HTML block does not hide the lines after it.
const COMPONENT: &str = "___";
/// The HTML that MDX documents are still read for, or whose content is not Markdown.
const HTML_IN_MDX: [&str; 15] =
    ["h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td", "pre", "script", "style"];

/// What follows the `<` of an HTML block that a blank line does not end.
const RAW_HTML_STARTS: [&str; 6] = ["pre", "script", "style", "textarea", "!", "?"];
/// What ends such a block.
const RAW_HTML_ENDS: [&str; 7] = ["</pre>", "</script>", "</style>", "</textarea>", "-->", "?>", "]]>"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// A tag is a component's if it starts with a capital and a small letter.
    Markdown,
    /// Nearly every tag is a component's, and indentation does not make code.
    Mdx,
}

/// A line of the skeleton, and the source line that it stands for.
#[derive(Clone, Copy)]
struct Line {
    skeleton_bytes: usize,
    source_bytes: usize,
    /// The lines and marks before it, for each of which the parser may keep a node.
    marks: usize,
}

/// Bytes that can be part of a container's marker, a fence, a rule or an underline, but for a list item's number.
static MARKER: [bool; 256] = {
    let (mut table, markers, mut index) = ([false; 256], b" \t\r\x0B\x0C>-+*_=#`~", 0);
    while index < markers.len() {
        table[markers[index] as usize] = true;
        index += 1;
    }
    table
};

/// How many bytes at the start of `line` are markers.
fn marker_bytes(line: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += line[length..].iter().take_while(|&&byte| MARKER[usize::from(byte)]).count();
        let digits = line[length..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits == 0 || !matches!(line.get(length + digits), Some(b'.' | b')')) {
            return length;
        }
        length += digits + 1;
    }
}

/// `markers` without the emphasis or code span that opens the text after them. Three marks could be a fence.
fn without_inline_marks(markers: &str) -> &str {
    let marks = markers.bytes().rev().take_while(|byte| matches!(byte, b'*' | b'_' | b'`' | b'~')).count();
    if marks < 3 { &markers[..markers.len() - marks] } else { markers }
}

/// Whether a line with these markers could start a heading or a code block even after a line just like it.
fn may_open_block(markers: &str) -> bool {
    let markers = markers.as_bytes().trim_ascii_start();
    markers.iter().any(|byte| matches!(byte, b'#' | b'~' | b'\t'))
        || markers.windows(4).any(|run| run.trim_ascii().is_empty())
}

/// Whether text that starts with `[` could open a link reference definition.
fn may_define_link(text: &[u8]) -> bool {
    memchr(b']', text).is_none_or(|close| text[close - 1] == b'\\' || text.get(close + 1) == Some(&b':'))
}

fn may_start_raw_html(tag: &[u8]) -> bool {
    let is_there =
        |start: &&str| tag.get(..start.len()).is_some_and(|name| name.eq_ignore_ascii_case(start.as_bytes()));
    RAW_HTML_STARTS.iter().any(is_there)
}

fn may_end_raw_html(text: &str) -> bool {
    RAW_HTML_ENDS.iter().any(|end| text.contains(end))
}

impl Dialect {
    /// Whether `text`, which follows a `<`, is a component's opening or closing tag.
    fn is_component(self, text: &str) -> bool {
        let text = text.strip_prefix('/').unwrap_or(text);
        let name = &text[..text.bytes().take_while(u8::is_ascii_alphanumeric).count()];
        match self {
            Self::Markdown => matches!(name.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]),
            Self::Mdx => text.starts_with('>') || (!name.is_empty() && !HTML_IN_MDX.contains(&name)),
        }
    }

    /// `line` without indentation that `CommonMark` would take for code, if it is a heading or a fence in MDX.
    fn unindented(self, line: &str) -> &str {
        if self == Self::Markdown || !(line.starts_with("    ") || line.starts_with('\t')) {
            return line;
        }
        let text = line.trim_ascii_start();
        if ["#", "```", "~~~", "<h"].iter().any(|start| text.starts_with(start)) { text } else { line }
    }
}

/// The skeleton of a stretch of the source. It grows at its end and is discarded from its start.
#[allow(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Skeleton<'a> {
    source: &'a str,
    dialect: Dialect,
    pub text: String,
    lines: Vec<Line>,
    /// Where the next line starts, in the skeleton and in the source.
    next: Line,
    /// A link reference definition may be open; only a blank line surely ends it.
    in_definition: bool,
    /// An HTML block that ends at some closing `>`, not at a blank line, may be open.
    in_raw_html: bool,
    /// A declaration such as `<!DOCTYPE`, which any `>` ends, may be open.
    in_declaration: bool,
    /// The previous line is all HTML.
    after_tags: bool,
    /// The markers of the previous line, if it was cut down.
    previous_markers: Option<&'a str>,
}

impl<'a> Skeleton<'a> {
    /// An empty skeleton that will read `source` from the line that starts at `source_bytes`.
    pub fn new(source: &'a str, source_bytes: usize, dialect: Dialect) -> Self {
        Self {
            source,
            dialect,
            text: String::new(),
            lines: Vec::new(),
            next: Line { skeleton_bytes: 0, source_bytes, marks: 0 },
            in_definition: false,
            in_raw_html: false,
            in_declaration: false,
            after_tags: false,
            previous_markers: None,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.next.source_bytes == self.source.len()
    }

    /// Reads source lines until the skeleton holds `length_bytes`, or all of them. Gives false if it stopped short,
    /// before a line that would take it past [`Limit::BlockMarks`].
    pub fn grow(&mut self, length_bytes: usize) -> bool {
        let max_marks = self.lines.first().unwrap_or(&self.next).marks + Limit::BlockMarks.max();
        while self.text.len() < length_bytes && !self.is_complete() {
            let rest = &self.source[self.next.source_bytes..];
            let length = memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
            let Some(marks) = self.add(&rest[..length], max_marks - self.next.marks) else { return false };
            self.next = Line {
                skeleton_bytes: self.text.len(),
                source_bytes: self.source.len().min(self.next.source_bytes + length + 1),
                marks: self.next.marks + marks,
            };
        }
        true
    }

    /// Whether the `text` after a line's `markers` could bear on the blocks.
    fn text_matters(&mut self, markers: &str, text: &str) -> bool {
        match text.as_bytes() {
            [] if markers.bytes().all(|byte| matches!(byte, b' ' | b'\t')) => self.in_definition = false,
            text @ [b'[', ..] => self.in_definition |= may_define_link(text),
            [b'<', tag @ ..] => self.in_raw_html |= may_start_raw_html(tag),
            _ => {}
        }
        matches!(text.as_bytes(), [] | [b'<', ..])
            || self.in_definition
            || (self.in_raw_html && memrchr(b'>', text.as_bytes()).is_some())
            || markers.as_bytes().windows(3).any(|run| run == b"```")
    }

    /// Adds what stands for `line` and gives its marks, unless they are more than `max_marks`.
    fn add(&mut self, line: &'a str, max_marks: usize) -> Option<usize> {
        let line = self.dialect.unindented(line.strip_suffix('\r').unwrap_or(line));
        let (markers, mut text) = line.split_at(marker_bytes(line.as_bytes()));
        let mut markers = &markers[..markers.len().min(MAX_MARKER_BYTES)];
        let mut marks = markers.len() + 1;
        let is_component = text.strip_prefix('<').is_some_and(|tag| self.dialect.is_component(tag));
        let is_replaced = is_component && !self.in_declaration && !may_end_raw_html(text);
        self.in_declaration = (self.in_declaration
            || matches!(text.as_bytes(), [b'<', b'!', b'A'..=b'Z' | b'a'..=b'z', ..]))
            && !text.contains('>');
        if is_replaced {
            (text, self.previous_markers) = (COMPONENT, None);
        } else if self.text_matters(markers, text) {
            marks += text.bytes().filter(u8::is_ascii_punctuation).count();
            self.previous_markers = None;
        } else {
            (markers, text) = (without_inline_marks(markers), "a");
            if self.is_needless(markers) {
                return Some(0);
            }
            self.previous_markers = (marks <= max_marks).then_some(markers);
        }
        if marks > max_marks {
            return None;
        }
        let is_tags = text.starts_with('<')
            && text.trim_ascii_end().ends_with('>')
            && !text.contains("<pre")
            && !text.contains("<code");
        if std::mem::replace(&mut self.after_tags, is_tags) && markers.starts_with('#') && markers.contains(' ') {
            // A blank line ends the HTML block, which would hide this heading.
            self.lines.push(self.next);
            self.text.push('\n');
        }
        let has_lone_cr = markers.bytes().chain(text.bytes()).any(|byte| byte == b'\r');
        self.lines.push(Line { skeleton_bytes: self.text.len(), ..self.next });
        if has_lone_cr {
            self.text.push_str(&[markers, text].concat().replace('\r', " "));
        } else {
            self.text.extend([markers, text]);
        }
        self.text.push('\n');
        Some(marks)
    }

    /// Whether a line that is cut down to `markers` need not be added.
    fn is_needless(&mut self, markers: &'a str) -> bool {
        if self.previous_markers == Some(markers) {
            return !may_open_block(markers);
        }
        if !markers.is_empty() || !self.text.ends_with("\n\na\n\na\n\n") {
            return false;
        }
        // Of plain paragraphs in a row, the first may end a list and the last may be underlined. Those between are
        // dropped: this one takes the place of the one before.
        self.text.pop();
        self.lines.pop();
        if let Some(last) = self.lines.last_mut() {
            (last.source_bytes, self.next.marks) = (self.next.source_bytes, last.marks + 1);
        }
        self.previous_markers = Some(markers);
        true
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
