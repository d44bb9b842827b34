//! LaTeX: its sections and a presentation's frames are headings, and an environment is kept whole.
//!
//! A command counts at the start of a line, which leaves out those in comments and in the definitions of macros. Levels
//! go by the commands that a text has, so that in an article the sections are level 1.

use std::ops::Range;

use super::layout::MAX_TITLE_BYTES;
use super::lines::{line_end, lines};
use super::{Format, Kind, Layout, Title, range_of};
use crate::{Control, Limit, Result};

pub static LATEX: Format = Format::new(Kind::Prose, "latex", &[".tex", ".ltx", ".latex"], parse);

/// From the largest down.
const SECTIONS: [&str; 8] =
    ["part", "chapter", "section", "subsection", "subsubsection", "frametitle", "paragraph", "subparagraph"];
/// Environments in which nothing is a command.
const VERBATIM: [&str; 6] = ["verbatim", "Verbatim", "lstlisting", "minted", "comment", "filecontents"];
/// Environments inside more than this many others are not looked at.
const MAX_DEPTH: usize = 32;

/// What is inside the brackets that `text` starts with, and what follows them.
fn bracketed(text: &str, opening: u8, closing: u8) -> Option<(&str, &str)> {
    let (text, mut depth, mut is_escaped) = (text.trim_start_matches(' '), 0, false);
    let inside = text.strip_prefix(char::from(opening))?;
    let end = inside.bytes().take(MAX_TITLE_BYTES).position(|byte| {
        let counts = !is_escaped;
        is_escaped = counts && byte == b'\\';
        depth += i32::from(counts && byte == b'{') - i32::from(counts && byte == b'}');
        counts && byte == closing && depth == -i32::from(closing == b'}')
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

/// The argument in braces that `text` starts with, after any star and options, and what follows it.
fn argument(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('*').unwrap_or(text);
    let text = bracketed(text, b'<', b'>').map_or(text, |(_, rest)| rest);
    bracketed(bracketed(text, b'[', b']').map_or(text, |(_, rest)| rest), b'{', b'}')
}

fn parse(text: &str, control: &Control) -> Result<Layout> {
    let (mut layout, mut start) = (Layout::default(), 0);
    let (mut titles, mut open) = (Vec::<(usize, &str, Range<usize>)>::new(), Vec::<(&str, Range<usize>)>::new());
    while let Some(line) = lines(&text[start..]).next() {
        control.check()?;
        let bytes = start..start + line.len();
        start = bytes.end;
        let Some(command) = line.trim_start().strip_prefix('\\') else { continue };
        let name = command.split(|character: char| !character.is_ascii_alphabetic()).next().unwrap_or_default();
        let Some((first, rest)) = argument(&text[range_of(text, name).end..]) else { continue };
        let (name, title) = match (name, first) {
            ("begin", "frame") => ("frametitle", argument(rest).map_or("", |(title, _)| title)),
            _ => (name, first),
        };
        if let Some(rank) = SECTIONS.iter().position(|section| *section == name)
            && !title.trim().is_empty()
            && !title.contains("#1")
        {
            start = line_end(text, range_of(text, title).end);
            titles.push((rank, title.trim(), bytes.start..start));
            Limit::Headings.check(titles.len())?;
        }
        let closing = || format!("\\end{{{first}}}");
        if command.starts_with("begin") && VERBATIM.contains(&first.trim_end_matches('*')) {
            start = text[bytes.start..].find(&closing()).map_or(text.len(), |end| line_end(text, bytes.start + end));
            layout.add_block(text, bytes.start..start, bytes.end);
        } else if command.starts_with("begin")
            && first != "document"
            && open.len() < MAX_DEPTH
            && !line.contains(&closing())
        {
            open.push((first, bytes));
        } else if name == "end"
            && let Some(depth) = open.iter().rposition(|(environment, _)| *environment == first)
        {
            let opening = open.split_off(depth).swap_remove(0).1;
            layout.keep_whole(text, opening.start..bytes.end);
            layout.introductions.push(opening);
        }
    }
    let mut ranks: Vec<_> = titles.iter().map(|title| title.0).collect();
    ranks.sort_unstable();
    ranks.dedup();
    for (rank, title, bytes) in titles {
        let level = u8::try_from(1 + ranks.partition_point(|&known| known < rank)).unwrap_or(u8::MAX);
        layout.add_heading(level, Title::Source(range_of(text, title)), bytes)?;
    }
    Ok(layout)
}
