//! Runs tree-sitter with a limit on its work.
//!
//! Work is counted and never timed, so the same text always gets the same answer. Three things are counted: the parser's
//! steps, the bytes that it allocates, and the bytes that its lexers read. They read some text many times, as when they
//! look past comments for the next token. To count that, the text is handed over in small windows.

use std::cell::Cell;
use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, ParseState, Tree};

use super::allocations;
use super::guard::{self, Grammar};
use crate::{Control, Error, Result};

/// The parser is given up on after this many steps,
const BASE_STEPS: usize = 200_000;
/// and this many more for each byte, of which real code takes about one,
const STEPS_PER_BYTE: usize = 16;
/// but never more than this. Each takes 100 to 250 bytes.
const MAX_STEPS: usize = 2_500_000;
/// How often tree-sitter reports its progress.
const STEPS_PER_REPORT: usize = 100;
/// Getting past a token that was not expected takes as long as this many steps.
const STEPS_PER_UNEXPECTED_TOKEN: usize = 200;
/// It is also given up on when it has read this many bytes,
const BASE_READ_BYTES: usize = 32 << 20;
/// and the file this many times over.
const MAX_READINGS: usize = 16;
/// And when it has allocated this many bytes,
const BASE_ALLOCATED_BYTES: usize = 32 << 20;
/// and this many for each byte of the file.
const ALLOCATED_PER_BYTE: usize = 300;
const WINDOW_BYTES: usize = 256;

/// Parses one file, or excerpts of it, out of one allowance.
pub struct Parser<'a> {
    inner: tree_sitter::Parser,
    grammar: &'a Grammar,
    control: &'a Control,
    steps_left: usize,
    bytes_left: Cell<usize>,
    max_allocated_bytes: usize,
}

impl<'a> Parser<'a> {
    pub fn new(grammar: &'a Grammar, file_bytes: usize, control: &'a Control) -> Result<Self> {
        allocations::start_count();
        let max_allocated_bytes = BASE_ALLOCATED_BYTES + ALLOCATED_PER_BYTE * file_bytes;
        let mut inner = tree_sitter::Parser::new();
        inner.set_language(&grammar.language).map_err(Error::internal)?;
        let bytes_left = Cell::new(BASE_READ_BYTES + MAX_READINGS * file_bytes);
        Ok(Self {
            inner,
            grammar,
            control,
            steps_left: MAX_STEPS.min(BASE_STEPS + STEPS_PER_BYTE * file_bytes),
            bytes_left,
            max_allocated_bytes,
        })
    }

    /// Gives nothing once the allowance is spent, or if the guard has stopped the scanner.
    pub fn parse(&mut self, text: &str) -> Result<Option<Tree>> {
        let Self { inner, grammar, control, steps_left, bytes_left, max_allocated_bytes } = self;
        let mut read = |offset: usize, _| {
            // Kotlin's scanner looks for the white space after an annotation for ever, so the last line must end.
            if offset == text.len() && !text.ends_with('\n') {
                return b"\n".as_slice();
            }
            let window = text.as_bytes().get(offset..text.ceil_char_boundary(offset + WINDOW_BYTES));
            bytes_left.set(bytes_left.get().saturating_sub(window.map_or(0, <[u8]>::len)));
            if bytes_left.get() == 0 {
                guard::stop_scanner();
            }
            window.unwrap_or_default()
        };
        let has_failed =
            || bytes_left.get() == 0 || allocations::count() > *max_allocated_bytes || guard::has_overflowed();
        let mut watch = |_: &ParseState| {
            *steps_left = steps_left
                .saturating_sub(STEPS_PER_REPORT + STEPS_PER_UNEXPECTED_TOKEN * guard::take_unexpected_tokens());
            let must_stop = *steps_left == 0 || has_failed() || control.check().is_err();
            if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut watch);
        let tree = grammar.run(|| inner.parse_with_options(&mut read, None, Some(options)).filter(|_| !has_failed()));
        // The last steps were not reported, and in a short excerpt they are all.
        *steps_left = steps_left.saturating_sub(
            text.len().min(STEPS_PER_REPORT) + STEPS_PER_UNEXPECTED_TOKEN * guard::take_unexpected_tokens(),
        );
        // A parser that was stopped would go on from there with its next text.
        inner.reset();
        control.check()?;
        Ok(tree.filter(|_| *steps_left > 0))
    }
}
