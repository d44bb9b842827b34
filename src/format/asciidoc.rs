//! AsciiDoc: titles, by `=` signs or in the older underlined style, and delimited blocks.
#![allow(clippy::doc_markdown, reason = "AsciiDoc is a name")]

use super::lines::{is_blank, lines};
use super::restructured::rule_mark;
use super::{Format, Kind, Layout, Title, range_of};
use crate::{Control, Result};

pub static ASCIIDOC: Format = Format::new(Kind::Prose, "asciidoc", &[".adoc", ".asciidoc"], parse);

/// The marks that underline a title, by level.
const UNDERLINES: &[u8] = b"=-~^+";
/// The marks that delimit listings, literal text, raw text and comments, in which nothing is a title.
const DELIMITERS: &[u8] = b"-.+/";
const MIN_DELIMITER_CHARS: usize = 4;

/// The level and text of a title such as `== Install`. Markdown's `#` is allowed too.
fn marked_title(line: &str) -> Option<(usize, &str)> {
    let (marks, title) = line.split_once([' ', '\t'])?;
    let mark = rule_mark(marks).filter(|mark| b"=#".contains(mark) && marks.len() <= 6)?;
    let title = title.trim();
    let unclosed = title.trim_end_matches(char::from(mark));
    (!title.is_empty()).then_some((marks.len(), if unclosed.ends_with(' ') { unclosed.trim_end() } else { title }))
}

/// The level of `line` as a title, if `next` underlines it to within a character.
fn underlined_level(line: &str, next: &str) -> Option<usize> {
    let level = 1 + UNDERLINES.iter().position(|&mark| Some(mark) == rule_mark(next))?;
    let is_as_long = line.trim_end().chars().count().abs_diff(next.trim_end().len()) < 2;
    // Such a line leads into a listing, whose delimiter may happen to be as long.
    let is_sentence = line.trim_end().ends_with([':', '：', '.', '。']);
    (is_as_long
        && !is_sentence
        && !line.starts_with(['.', '[', ' ', '\t', '+'])
        && line.contains(char::is_alphanumeric))
    .then_some(level)
}

/// The line that closes the block that `line` opens.
fn closing_line(line: &str) -> Option<&str> {
    let line = line.trim_end();
    let is_delimiter =
        rule_mark(line).is_some_and(|mark| DELIMITERS.contains(&mark)) && line.len() >= MIN_DELIMITER_CHARS;
    if line.starts_with("```") { Some("```") } else { (is_delimiter || line.starts_with("|===")).then_some(line) }
}

fn parse(text: &str, control: &Control) -> Result<Layout> {
    let (mut layout, mut start) = (Layout::default(), 0);
    // Where the lines such as `[source,sh]` or `[[anchor]]` start that stand right above this one and belong to it.
    let (mut attributes_start, mut may_be_title) = (None, true);
    while let Some(line) = lines(&text[start..]).next() {
        control.check()?;
        let (own_start, mut end) = (attributes_start.take().unwrap_or(start), start + line.len());
        let next = lines(&text[end..]).next().unwrap_or_default();
        let title = marked_title(line).or_else(|| {
            let level = underlined_level(line, next).filter(|_| may_be_title)?;
            end += next.len();
            Some((level, line.trim_end()))
        });
        if let Some((level, title)) = title.filter(|_| may_be_title) {
            layout.add_heading(
                u8::try_from(level).unwrap_or(u8::MAX),
                Title::Source(range_of(text, title)),
                own_start..end,
            )?;
        } else if let Some(closing) = closing_line(line) {
            let (body_start, last) = (end, lines(&text[end..]).find(|later| later.trim_end() == closing));
            end = last.map_or(text.len(), |last| range_of(text, last).end);
            // A table's first row is its header.
            let header = lines(&text[body_start..end]).next().filter(|_| line.starts_with('|'));
            layout.add_block(text, own_start..end, body_start + header.map_or(0, str::len));
            may_be_title = true;
        } else if line.starts_with('[') && line.trim_end().ends_with(']') {
            (attributes_start, may_be_title) = (Some(own_start), true);
        } else {
            // Within a paragraph nothing is a title. Comments, attributes and conditions start none.
            let is_setting = line.starts_with("//")
                || line.starts_with(':')
                || (line.contains("::") && line.trim_end().ends_with(']'));
            may_be_title = is_blank(line) || (may_be_title && is_setting);
        }
        start = end;
    }
    Ok(layout)
}
