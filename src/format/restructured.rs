//! reStructuredText: titles, and the indented blocks after `::` or a directive.
//!
//! A title is underlined, and perhaps overlined, with one mark. Its level is the order in which that style first appears.

use super::lines::{indentation, is_blank, lines};
use super::{Format, Kind, Layout, Title, range_of};
use crate::{Control, Result};

pub static RESTRUCTURED: Format = Format::new(Kind::Prose, "restructuredtext", &[".rst", ".rest", ".rst.txt"], parse);

/// A rule of this length underlines a title of any length, as in Docutils.
const SURE_RULE_CHARS: usize = 4;

#[derive(PartialEq)]
struct Style {
    mark: u8,
    is_overlined: bool,
}

/// The mark of a line that is one mark over and over.
pub(super) fn rule_mark(line: &str) -> Option<u8> {
    let line = line.trim_end().as_bytes();
    line.first().copied().filter(|mark| mark.is_ascii_punctuation() && line.iter().all(|byte| byte == mark))
}

/// The title that `rest` starts with: its style, its text and its last line.
fn title_at(rest: &str) -> Option<(Style, &str, &str)> {
    let mut lines = lines(rest);
    let first = lines.next()?;
    let overline = rule_mark(first);
    let title = if overline.is_some() { lines.next()? } else { first };
    let underline = lines.next()?;
    let mark = rule_mark(underline).filter(|&mark| overline.is_none_or(|overline| overline == mark))?;
    let is_long_enough = underline.trim_end().len() >= title.trim().chars().take(SURE_RULE_CHARS).count();
    let is_placed = overline.is_some() || !(title.starts_with([' ', '\t']) || title.starts_with(".. "));
    let style = Style { mark, is_overlined: overline.is_some() };
    (is_long_enough && is_placed && !is_blank(title) && rule_mark(title).is_none())
        .then(|| (style, title.trim(), underline))
}

/// Whether the lines indented under `line` are literal text or a formula.
fn opens_literal(line: &str) -> bool {
    match line.trim().strip_prefix(".. ") {
        Some(directive) => ["code", "sourcecode", "math", "parsed-literal", "doctest", "testcode"]
            .iter()
            .any(|name| directive.starts_with(name)),
        None => line.trim_end().ends_with("::"),
    }
}

fn parse(text: &str, control: &Control) -> Result<Layout> {
    let (mut layout, mut styles) = (Layout::default(), Vec::new());
    let (mut start, mut may_be_title) = (0, true);
    while let Some(line) = lines(&text[start..]).next() {
        control.check()?;
        let mut end = start + line.len();
        if let Some((style, title, underline)) = may_be_title.then(|| title_at(&text[start..])).flatten() {
            let depth = styles.iter().position(|known| *known == style).unwrap_or(styles.len());
            if depth == styles.len() {
                styles.push(style);
            }
            end = range_of(text, underline).end;
            layout.add_heading(
                u8::try_from(depth + 1).unwrap_or(u8::MAX),
                Title::Source(range_of(text, title)),
                start..end,
            )?;
        } else if opens_literal(line) {
            let block = lines(&text[end..]).take_while(|next| is_blank(next) || indentation(next) > indentation(line));
            let (body_start, length) = (end, block.map(str::len).sum::<usize>());
            end += length;
            layout.add_block(text, start..end, body_start);
            may_be_title = true;
        } else {
            // A title may stand right under a label or the indented end of a block.
            may_be_title = is_blank(line) || line.starts_with(".. ") || indentation(line) > 0;
        }
        start = end;
    }
    Ok(layout)
}
