//! Finds a document's headings, code blocks and tables.

mod skeleton;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::{Format, Layout, Title, range_of};
use crate::position::line_break;
use crate::{Control, Limit, Result};
use skeleton::Skeleton;

/// Skeleton that is parsed at a time, which keeps the parser's tree in the cache and its memory flat.
const WINDOW_BYTES: usize = 8 << 10;

/// A `CommonMark` heading at the top level of a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// 1 to 6.
    pub level: u8,
    /// Its text without the markers.
    pub title_bytes: Range<usize>,
    /// Its first line, from 0.
    pub line: usize,
    /// Its whole lines, with any underline.
    pub bytes: Range<usize>,
}

/// A code block or a table, at any depth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Its whole lines.
    pub bytes: Range<usize>,
    /// How many lines introduce it: a fence, or a header and its delimiter row.
    pub opening_lines: usize,
}

/// What the splitter needs to know of a document.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Structure {
    /// In order.
    pub headings: Vec<Heading>,
    /// In order.
    pub blocks: Vec<Block>,
}

const BLANK: [char; 4] = [' ', '\t', '\r', '\n'];

/// The offset and the number of the first line after a byte-order mark and YAML or TOML front matter.
fn body_start(source: &str, line_break: u8) -> (usize, usize) {
    let text = source.strip_prefix('\u{FEFF}').unwrap_or(source);
    let mark_bytes = source.len() - text.len();
    let mut lines = text.split_inclusive(char::from(line_break));
    let opening = lines.next().unwrap_or_default();
    let closings: &[&str] = match opening.trim_end() {
        "---" => &["---", "..."],
        "+++" => &["+++"],
        _ => return (mark_bytes, 0),
    };
    let mut end = mark_bytes + opening.len();
    for (index, line) in lines.enumerate() {
        end += line.len();
        match line.trim_end() {
            // A rule followed by a blank line opens no front matter.
            "" if index == 0 => break,
            line if closings.contains(&line) => return (end, index + 2),
            _ => {}
        }
    }
    (mark_bytes, 0)
}

fn atx_title(line: &str) -> &str {
    let content = line.trim_matches(BLANK).trim_start_matches('#');
    let unclosed = content.trim_end_matches('#');
    if unclosed.ends_with(BLANK) { unclosed } else { content }.trim_matches(BLANK)
}

impl Structure {
    /// Parses about `window_bytes` of skeleton at a time. Without `with_blocks` it is plain `CommonMark`, and only
    /// headings are collected.
    pub fn read(source: &str, with_blocks: bool, window_bytes: usize, control: &Control) -> Result<Self> {
        let line_break = line_break(source);
        let (start, first_line) = body_start(source, line_break);
        let mut skeleton = Skeleton::new(source, line_break, with_blocks, start, first_line);
        let mut found = Self::default();
        loop {
            control.check()?;
            // What is left of the last window is one open block. Growing by a factor keeps the rereading linear.
            skeleton.grow(window_bytes + 4 * skeleton.text.len());
            if skeleton.text.len() > Limit::BlockMarks.max() {
                Limit::BlockMarks
                    .check(skeleton.text.bytes().filter(|b| b.is_ascii_punctuation() || *b == b'\n').count())?;
            }
            let resume = found.collect(source, &skeleton, with_blocks);
            Limit::Headings.check(found.headings.len())?;
            if skeleton.is_complete() {
                break;
            }
            let resume_bytes = skeleton.source_start(resume);
            found.headings.truncate(found.headings.partition_point(|heading| heading.bytes.start < resume_bytes));
            found.blocks.truncate(found.blocks.partition_point(|block| block.bytes.start < resume_bytes));
            skeleton.discard(resume);
        }
        // The byte-order mark is part of the first line.
        if let Some(first) = found.headings.first_mut().filter(|heading| heading.line == 0) {
            first.bytes.start = 0;
        }
        Ok(found)
    }

    /// Adds what the skeleton holds. Gives the last of its lines from which a fresh parser reads the same: one that
    /// starts a top-level block after a blank line, or a `#` heading.
    fn collect(&mut self, source: &str, skeleton: &Skeleton, with_blocks: bool) -> usize {
        let options = if with_blocks { Options::ENABLE_TABLES } else { Options::empty() };
        let (mut depth, mut resume_bytes) = (0_usize, 0);
        for (event, range) in Parser::new_ext(&skeleton.text, options).into_offset_iter() {
            let tag = match event {
                Event::Start(tag) => tag,
                Event::End(_) => {
                    depth -= 1;
                    continue;
                }
                _ => continue,
            };
            depth += 1;
            if depth == 1 && skeleton.text.as_bytes()[..range.start].ends_with(b"\n\n") {
                resume_bytes = range.start;
            }
            let lines = || (skeleton.line_at(range.start), skeleton.line_at(range.end - 1));
            let opening_lines = match tag {
                Tag::Heading { level, .. } if depth == 1 => {
                    let (first, last) = lines();
                    let bytes = skeleton.source_start(first)..skeleton.source_start(last + 1);
                    let title_bytes = if first == last {
                        resume_bytes = range.start;
                        range_of(source, atx_title(&source[bytes.clone()]))
                    } else {
                        bytes.start..skeleton.source_start(last)
                    };
                    self.headings.push(Heading {
                        level: level as u8,
                        title_bytes,
                        line: skeleton.lines[first].number,
                        bytes,
                    });
                    continue;
                }
                Tag::CodeBlock(CodeBlockKind::Indented) if with_blocks => 0,
                Tag::CodeBlock(CodeBlockKind::Fenced(_)) if with_blocks => 1,
                Tag::Table(_) => 2,
                _ => continue,
            };
            let (first, last) = lines();
            self.blocks
                .push(Block { bytes: skeleton.source_start(first)..skeleton.source_start(last + 1), opening_lines });
        }
        if resume_bytes == 0 { 0 } else { skeleton.line_at(resume_bytes) }
    }
}

/// `CommonMark` with GitHub's tables.
pub static MARKDOWN: Format =
    Format { endings: &[".md", ".markdown", ".mdx", ".mdown", ".mkd", ".qmd", ".rmd"], parse };

fn parse(text: &str, control: &Control) -> Result<Layout> {
    let (Structure { headings, blocks }, mut layout) =
        (Structure::read(text, true, WINDOW_BYTES, control)?, Layout::default());
    for Heading { level, title_bytes, bytes, .. } in headings {
        layout.add_heading(level, Title::Source(title_bytes), bytes)?;
    }
    for Block { bytes, opening_lines } in blocks {
        let opening: usize = text[bytes.clone()].split_inclusive('\n').take(opening_lines).map(str::len).sum();
        if opening == 0 {
            layout.add_whole(text, bytes);
        } else {
            layout.add_block(text, bytes.clone(), bytes.start + opening);
        }
    }
    Ok(layout)
}
