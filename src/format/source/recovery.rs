//! Reads a file in which a syntax error has wrecked the tree, so that the error costs only what it is in.
//!
//! With a bracket missing, the parser takes all that follows for part of one function, or for nothing at all. So the file
//! is cut into `pieces` by its indentation, and each is parsed alone. A piece that fails is opened: its *frame*, which is
//! its lines without its bodies, is parsed first, and closed if need be. The pieces of its bodies are then parsed inside
//! that frame, since a method reads as one only in a class.
//!
//! ```text
//! class A {          class A {     class A {      class A {      class A {
//!   a() {            }               a() {          a() {          b() {}
//!     if (x) {                       }                if (x) {   }
//!   }                              }                }
//!   b() {}                                        }
//! }                  A's frame     a's frame      the error      b
//! ```
//!
//! Most of the file is thus parsed once more, and the piece with the error a few times.

use std::borrow::Cow;
use std::ops::Range;

use tree_sitter::Tree;

use super::blanking::blank_conditionals;
use super::errors::{self, Errors};
use super::excerpt::{Excerpt, Part};
use super::parser::Parser;
use super::pieces::{Line, bodies, enum_constants, lines_of, pieces, track_brackets};
use super::{Language, walk};
use crate::format::Layout;
use crate::format::lines::{line_end, lines};
use crate::{Control, Limit, Result};

/// A piece inside more than this many others is not opened.
const MAX_DEPTH: usize = 16;

/// The frames that a piece lies in.
#[derive(Default)]
struct Frames<'a> {
    before: Vec<Part<'a>>,
    after: Vec<Part<'a>>,
    depth: usize,
}

/// What some lines gave when they were parsed in their frames. Its offsets are the file's.
struct Reading {
    layout: Layout,
    errors: Errors,
}

struct Recovery<'a> {
    code: &'a str,
    language: &'a Language,
    control: &'a Control,
    /// None once it has been given up on.
    parser: Option<Parser<'a>>,
    /// What each excerpt after it must start with.
    code_start: Option<Part<'a>>,
    layout: Layout,
}

/// The layout of `code`, whose `tree` has errors, unless the parser is given up on.
pub fn layout_of(tree: &Tree, code: &str, language: &Language, control: &Control) -> Result<Option<Layout>> {
    let mut code = Cow::from(code);
    if language.rules.has_directives {
        // An `#if` and its `#endif` may be in different pieces.
        blank_conditionals(&mut code);
    }
    let parser = Some(Parser::new(language.grammar(), code.len(), control)?);
    let code_start = language.rules.code_start.and_then(|mark| {
        let start = code.find(mark)?;
        Some(Part { text: format!("{mark}\n").into(), bytes: start..start + mark.len() })
    });
    let mut recovery = Recovery { code: &code, language, control, parser, code_start, layout: Layout::default() };
    recovery.read_lines(&lines_of(tree, &code, language.rules), &Frames::default())?;
    recovery.layout.headings.sort_by_key(|heading| heading.section.start);
    Ok(recovery.parser.map(|_| recovery.layout))
}

fn bytes_of(lines: &[Line]) -> Range<usize> {
    lines.first().zip(lines.last()).map_or(0..0, |(first, last)| first.bytes.start..last.bytes.end)
}

impl<'a> Recovery<'a> {
    /// Parses `parts` inside `frames`, and keeps what starts in them.
    fn parse(&mut self, parts: &[Part<'a>], frames: &Frames<'a>) -> Result<Reading> {
        let mut reading = Reading { layout: Layout::default(), errors: Errors::default() };
        let Some(parser) = &mut self.parser else { return Ok(reading) };
        let first = frames.before.first().unwrap_or(&parts[0]);
        let before = self.code_start.iter().filter(|mark| mark.bytes.end <= first.bytes.start).chain(&frames.before);
        let own_start: usize = before.clone().map(|part| part.text.len()).sum();
        let own = own_start..own_start + parts.iter().map(|part| part.text.len()).sum::<usize>();
        let excerpt = Excerpt::joined(before.chain(parts).chain(&frames.after), self.code.len());
        let Some(tree) = parser.parse(&excerpt.text)? else {
            self.parser = None;
            return Ok(reading);
        };
        let Reading { layout, errors } = &mut reading;
        (*layout, *errors) = (walk::layout_of(&tree, &excerpt, self.language, self.control)?, errors::find(&tree));
        layout.headings.retain(|heading| own.contains(&heading.section.start));
        layout.kept_whole.retain(|bytes| own.contains(&bytes.start));
        layout.introductions.retain(|bytes| own.contains(&bytes.start));
        layout.cuts.retain(|at| own.contains(at));
        layout.syntax_errors = errors.offsets.iter().copied().filter(|at| own.contains(at)).collect();
        if errors.may_spread {
            // What follows from the first error says nothing more, and a missing bracket is noticed only in the frame.
            layout.syntax_errors = vec![layout.syntax_errors.first().copied().unwrap_or(own.start)];
        }
        layout.move_offsets(|at| excerpt.in_file(at));
        Ok(reading)
    }

    fn parse_lines(&mut self, bytes: Range<usize>, frames: &Frames<'a>) -> Result<Reading> {
        self.parse(&[Part::of(self.code, bytes)], frames)
    }

    /// Adds what was read of the lines that end at `end`.
    fn keep(&mut self, Reading { mut layout, .. }: Reading, end: usize) -> Result<()> {
        // What was left open has run on into the frame.
        let end = self.code[..end].trim_end().len();
        let end = line_end(self.code, end);
        layout.move_offsets(|at| at.min(end));
        layout.headings.retain(|heading| !heading.section.is_empty());
        self.layout.headings.append(&mut layout.headings);
        self.layout.kept_whole.append(&mut layout.kept_whole);
        self.layout.introductions.append(&mut layout.introductions);
        self.layout.cuts.append(&mut layout.cuts);
        self.layout.syntax_errors.append(&mut layout.syntax_errors);
        Limit::Headings.check(self.layout.headings.len())
    }

    /// Reads a whole file or a body, in which there may be an error.
    fn read_lines(&mut self, lines: &[Line], frames: &Frames<'a>) -> Result<()> {
        if lines.is_empty() {
            return Ok(());
        }
        let rules = self.language.rules;
        let pieces: Vec<_> = pieces(lines, rules).into_iter().map(|piece| (piece, bodies(piece, rules))).collect();
        // Pieces that are short or were intact are tried together, to save parsing the frames for each.
        for run in pieces.chunk_by(|a, b| a.1.is_empty() && b.1.is_empty()) {
            if let [(first, _), .., (last, _)] = run {
                let bytes = bytes_of(first).start..bytes_of(last).end;
                let reading = self.parse_lines(bytes.clone(), frames)?;
                if !reading.errors.may_spread {
                    self.keep(reading, bytes.end)?;
                    continue;
                }
            }
            for (piece, bodies) in run {
                self.read_piece(piece, bodies, 2 * bytes_of(piece).len() > self.code.len(), frames)?;
            }
        }
        Ok(())
    }

    /// A piece that `is_most` of the file is opened without being tried, which would take as long as all the rest.
    fn read_piece(
        &mut self,
        piece: &[Line],
        bodies: &[Range<usize>],
        is_most: bool,
        frames: &Frames<'a>,
    ) -> Result<()> {
        if is_most && self.open(piece, bodies, frames)? {
            return Ok(());
        }
        let reading = self.parse_lines(bytes_of(piece), frames)?;
        if reading.errors.may_spread && !is_most && self.open(piece, bodies, frames)? {
            return Ok(());
        }
        self.keep(reading, bytes_of(piece).end)
    }

    /// The brackets, or else the word, that would close `frame`.
    fn closing(&self, frame: &[Part]) -> String {
        let (mut closers, rules) = (String::new(), self.language.rules);
        frame.iter().flat_map(|part| lines(&part.text)).for_each(|line| track_brackets(&mut closers, line, rules));
        let closing =
            if closers.is_empty() { rules.block_end.into() } else { closers.chars().rev().collect::<String>() };
        format!("\n{closing}\n")
    }

    /// Reads a piece as its frame and its bodies. Gives false if it has none, or the frame cannot be mended.
    fn open(&mut self, piece: &[Line], bodies: &[Range<usize>], frames: &Frames<'a>) -> Result<bool> {
        if bodies.is_empty() || frames.depth == MAX_DEPTH {
            return Ok(false);
        }
        let (Range { mut start, end }, mut frame) = (bytes_of(piece), Vec::new());
        for body in bodies.iter().map(|body| bytes_of(&piece[body.clone()])).chain(std::iter::once(end..end)) {
            frame.push(Part::of(self.code, start..body.start));
            start = body.end;
        }
        let mut reading = self.parse(&frame, frames)?;
        if reading.errors.may_spread {
            frame.pop();
            frame.push(Part { text: self.closing(&frame).into(), bytes: end..end });
            reading = self.parse(&frame, frames)?;
            if reading.errors.may_spread {
                return Ok(false);
            }
            // The line that opens the block which is not closed.
            let opening = bodies.last().map_or(0, |body| body.start - 1);
            reading.layout.syntax_errors = vec![piece[opening].bytes.start];
        }
        self.keep(reading, end)?;
        for (index, body) in bodies.iter().enumerate() {
            if self.parser.is_none() {
                break;
            }
            let (before, after) = frame.split_at(index + 1);
            let (before, after) = ([&frames.before, before].concat(), [after, &frames.after].concat());
            let (mut frames, mut lines) = (Frames { before, after, depth: frames.depth + 1 }, &piece[body.clone()]);
            if self.language.rules.has_enum_members
                && let Some(count) = enum_constants(&piece[body.start - 1], lines)
            {
                let end = bytes_of(&lines[..count]).end;
                self.read_lines(&lines[..count], &frames)?;
                frames.before.push(Part { text: "A;\n".into(), bytes: end..end });
                lines = &lines[count..];
            }
            self.read_lines(lines, &frames)?;
        }
        Ok(true)
    }
}
