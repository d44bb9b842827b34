//! Runs the `CommonMark` parser on a document's skeleton, a window at a time, and reports the blocks that matter.
//!
//! A window's last block may go on in the next. So blocks are reported only up to the last line from which a fresh
//! parser reads the same, and the rest of the window is parsed again with what follows.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::skeleton::{Dialect, Skeleton};
use crate::{Control, Limit, Result};

/// Skeleton that is parsed at a time, which keeps the parser's tree in the cache and its memory flat.
pub const WINDOW_BYTES: usize = 8 << 10;
/// A window that is all one open block grows by this factor, which keeps the rereading linear.
const WINDOW_GROWTH: usize = 4;

#[derive(Debug, PartialEq, Eq)]
pub enum Kind {
    /// Outside quotes and lists.
    Heading {
        level: u8,
        underline_start: Option<usize>,
    },
    FencedCode,
    IndentedCode,
    Html {
        is_top_level: bool,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub struct Block {
    pub kind: Kind,
    /// Its whole lines, in the document.
    pub bytes: Range<usize>,
}

/// Adds the skeleton's blocks to `found`. Gives the last of its lines from which a fresh parser reads the same: one
/// that starts a top-level block after a blank line, or a `#` heading.
fn parse_window(skeleton: &Skeleton, found: &mut Vec<Block>) -> usize {
    let (mut depth, mut resume_bytes) = (0_usize, 0);
    for (event, range) in Parser::new(&skeleton.text).into_offset_iter() {
        let tag = match event {
            Event::Start(tag) => tag,
            Event::End(_) => {
                depth -= 1;
                continue;
            }
            _ => continue,
        };
        depth += 1;
        let is_top_level = depth == 1;
        if is_top_level && skeleton.text.as_bytes()[..range.start].ends_with(b"\n\n") {
            resume_bytes = range.start;
        }
        let mut kind = match tag {
            Tag::Heading { level, .. } if is_top_level => Kind::Heading { level: level as u8, underline_start: None },
            Tag::CodeBlock(CodeBlockKind::Indented) => Kind::IndentedCode,
            Tag::CodeBlock(CodeBlockKind::Fenced(_)) => Kind::FencedCode,
            Tag::HtmlBlock => Kind::Html { is_top_level },
            _ => continue,
        };
        let (first, last) = (skeleton.line_at(range.start), skeleton.line_at(range.end - 1));
        match &mut kind {
            Kind::Heading { .. } if first == last => resume_bytes = range.start,
            Kind::Heading { underline_start, .. } => *underline_start = Some(skeleton.source_start(last)),
            _ => {}
        }
        found.push(Block { kind, bytes: skeleton.source_start(first)..skeleton.source_start(last + 1) });
    }
    if resume_bytes == 0 { 0 } else { skeleton.line_at(resume_bytes) }
}

/// Gives `visit` the blocks of `text` from `start` on, in order.
pub fn read(
    text: &str,
    start: usize,
    dialect: Dialect,
    window_bytes: usize,
    control: &Control,
    mut visit: impl FnMut(Block) -> Result<()>,
) -> Result<()> {
    let (mut skeleton, mut found) = (Skeleton::new(text, start, dialect), Vec::new());
    loop {
        control.check()?;
        let has_room = skeleton.grow(window_bytes + WINDOW_GROWTH * skeleton.text.len());
        let resume = parse_window(&skeleton, &mut found);
        if skeleton.is_complete() {
            return found.into_iter().try_for_each(visit);
        }
        if resume == 0 && !has_room {
            return Err(Limit::BlockMarks.exceeded());
        }
        let resume_bytes = skeleton.source_start(resume);
        found.drain(..).take_while(|block| block.bytes.start < resume_bytes).try_for_each(&mut visit)?;
        skeleton.discard(resume);
    }
}
