//! Splits a text into chunks, and finds its longest start or end within a number of tokens.
//!
//! # How a text is split
//!
//! One pass prices every byte, so that any stretch can then be measured at once (`measure`). Chunks are filled from
//! the front, and only the text around each cut is looked at:
//!
//! 1. The chunk starts with its overlap, the end of the chunk before. Its *room* runs from there for as many tokens as
//!    the budget allows (`fill`).
//! 2. Some paragraph straddles the end of the room. If that paragraph would fit a chunk of its own, the cut goes before
//!    it. If not, it must be cut anyway, so the same question is put to the line that straddles the end of the room,
//!    then to the sentence, the word, the grapheme and the code point (`cut`, `boundary`).
//! 3. A place counts as a boundary only if the document's layout allows a cut there: not inside a code block that
//!    fits, say, or between a heading and its text (`unbroken`). What may not be parted is one piece in step 2.
//! 4. If the new chunk is a scrap, the one before gives it some text. If it repeats all that was new in the one before,
//!    that one is dropped (`tidy`).
//!
//! With a budget of 12, by the classic rule of four letters to a token:
//!
//! ```text
//! Short one.¶¶Alpha beta gamma. Delta epsilon zeta. Eta theta iota kappa.
//! └────────────────────── room ──────────────────┘
//! ```
//!
//! The second paragraph straddles the end of the room. It costs 15 tokens, so it cannot stay whole, and nor can its one
//! line. The sentence `Delta epsilon zeta.` can, so the first chunk ends before it, and holds `Alpha beta gamma.` too.

mod boundary;
mod cut;
mod ends;
mod fill;
mod located;
mod measure;
mod prefix;
#[cfg(test)]
mod tests;
mod tidy;
mod unbroken;

use std::ops::Range;

pub use ends::{End, longest_end};
pub use located::{Located, Place};

use crate::count::{Ruler, UnitPrices, utf16_units};
use crate::format::Layout;
use crate::{Control, Counter, Error, Limit, Result};
use boundary::Boundaries;
use cut::{Cutter, Fit};
use fill::{Filler, end_of};
use measure::Measure;
use prefix::Prefixes;
use unbroken::Unbroken;

/// The most that one character costs, by any counter.
const MAX_CHARACTER_TOKENS: usize = 4;
/// A text with at most this many bytes for each token of the budget may well fit, so it is counted before all else.
const LIKELY_BYTES_PER_TOKEN: usize = 5;

/// How to split.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The most tokens in a chunk; at least 1.
    pub budget: usize,
    /// The most tokens that a chunk repeats from the one before; clamped to `budget - 1`.
    pub overlap: usize,
    /// A new chunk starts, with no overlap, at each heading of this level or higher. 0 for none.
    pub break_at: u8,
    /// Whether each chunk has a prefix that says where it is, within the budget.
    pub context: bool,
}

impl Options {
    /// The overlap that is used.
    pub fn clamped_overlap(self) -> usize {
        self.overlap.min(self.budget - 1)
    }
}

/// One piece of a split text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    /// Where it is in the document, overlap included.
    pub bytes: Range<usize>,
    /// The counter's count of its prefix and its text together.
    pub tokens: usize,
    /// Empty without [`Options::context`].
    pub prefix: std::rc::Rc<str>,
}

/// A document that is being split.
#[derive(Clone, Copy)]
pub struct Splitter<'a> {
    /// The whole document.
    pub text: &'a str,
    /// Its structure.
    pub layout: &'a Layout,
    /// How to split it.
    pub options: Options,
    /// How to count.
    pub counter: &'a Counter,
    /// How the work is stopped.
    pub control: &'a Control,
}

impl Splitter<'_> {
    /// The chunks of a stretch of the document.
    ///
    /// They cover it in order, each brings new text, and none exceeds the budget unless it is a single character. Time
    /// is linear in input plus output.
    pub fn split(self, bytes: Range<usize>) -> Result<Vec<Chunk>> {
        self.split_priced(bytes, None)
    }

    /// [`Self::split`], with the calibrated counter's `prices` of that stretch, if the caller has them.
    pub fn split_priced(self, bytes: Range<usize>, prices: Option<UnitPrices>) -> Result<Vec<Chunk>> {
        if self.options.budget <= self.counter.special_tokens() {
            return Err(Error::Argument { argument: "budget" });
        }
        let mut output = Output::default();
        let mut start = bytes.start;
        if self.options.break_at > 0 {
            for heading in &self.layout.headings[self.layout.headings_in(&bytes)] {
                let at = heading.section.start;
                if heading.level <= self.options.break_at && !self.text[start..at].trim_start().is_empty() {
                    self.split_between_breaks(start..at, None, &mut output)?;
                    start = at;
                }
            }
        }
        self.split_between_breaks(start..bytes.end, prices.filter(|_| start == bytes.start), &mut output)?;
        Ok(output.chunks)
    }

    /// Splits a stretch that no break falls in. All the other modules see only that stretch, with offsets from its start.
    fn split_between_breaks(self, bytes: Range<usize>, prices: Option<UnitPrices>, output: &mut Output) -> Result<()> {
        let Self { layout, options, counter, control, .. } = self;
        let (text, budget) = (&self.text[bytes.clone()], options.budget);
        control.check()?;
        if text.is_empty() {
            return Ok(());
        }
        if text.len() / LIKELY_BYTES_PER_TOKEN <= budget && !options.context {
            let tokens = counter.count(text, control)?;
            if tokens <= budget {
                output.chunks.push(Chunk { bytes, tokens, prefix: std::rc::Rc::default() });
                return Limit::Chunks.check(output.chunks.len());
            }
        }
        let ruler = match prices {
            Some(prices) => Ruler::priced(text, &prices, control),
            None => Ruler::new(text, counter, budget, control)?,
        };
        // There must be at least this many chunks, so a hopeless split is refused before it starts.
        Limit::Chunks.check(ruler.estimate(0..text.len()) / (budget + MAX_CHARACTER_TOKENS))?;
        let prefixes = options.context.then(|| Prefixes::new(self, bytes.start));
        let cutter = Cutter {
            measure: Measure { ruler, budget, prefixes },
            boundaries: Boundaries::new(text).with_cuts(&layout.cuts, bytes.start),
            unbroken: Unbroken::new(text, bytes.start, layout),
        };
        let filler = Filler { cutter, overlap: options.clamped_overlap() };

        let mut chunks = Vec::new();
        let may_repeat = options.overlap > 0 || options.context;
        output.units += if may_repeat { utf16_units(text.as_bytes()) } else { 0 };
        while end_of(chunks.last()) < text.len() {
            control.check()?;
            let chunk = filler.next(chunks.last(), budget, Fit::Text)?;
            let chunk = filler.tidy(&mut chunks, chunk)?;
            if may_repeat {
                let overlap = &text.as_bytes()[chunk.bytes.start..end_of(chunks.last())];
                output.units += utf16_units(overlap) + utf16_units(chunk.prefix.as_bytes());
                Limit::OutputUnits.check(output.units)?;
            }
            chunks.push(chunk);
            Limit::Chunks.check(output.chunks.len() + chunks.len())?;
        }
        let in_document =
            |chunk: Chunk| Chunk { bytes: chunk.bytes.start + bytes.start..chunk.bytes.end + bytes.start, ..chunk };
        output.chunks.extend(chunks.into_iter().map(in_document));
        Ok(())
    }
}

#[derive(Default)]
struct Output {
    chunks: Vec<Chunk>,
    /// The UTF-16 units in them all. They are counted only if the chunks repeat text.
    units: usize,
}
