//! Fills chunks one after another: overlap, the cut, and the repair of scraps.

use std::ops::Range;

use super::bonds::Bonds;
use super::boundary::{Boundaries, Level};
use super::cut::{Cutter, Fit};
use super::tail::earliest_fitting;
use crate::count::{Ruler, utf16_units};
use crate::markdown::Structure;
use crate::{Control, Counter, Limit, Result};

/// Times that a chunk which fits is extended because a sampled reach fell short.
const MAX_EXTENSIONS: usize = 6;
/// A piece is still tried if its sampled price is too high by a quarter and this many tokens.
const SAMPLING_SLACK: usize = 2;

/// How to split.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    /// The most tokens in a chunk; at least 1.
    pub budget: usize,
    /// The most tokens that a chunk repeats from the one before; clamped to `budget - 1`.
    pub overlap: usize,
}

impl Sizes {
    /// The overlap that is used.
    pub fn clamped_overlap(self) -> usize {
        self.overlap.min(self.budget - 1)
    }
}

/// One piece of a split text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    /// Where it is in the source, overlap included.
    pub bytes: Range<usize>,
    /// The counter's count of it.
    pub tokens: usize,
}

struct Splitter<'a> {
    cutter: Cutter<'a>,
    overlap: usize,
    /// New text of fewer tokens than this is a scrap.
    scrap_tokens: usize,
}

fn end_of(chunk: Option<&Chunk>) -> usize {
    chunk.map_or(0, |chunk| chunk.bytes.end)
}

impl Splitter<'_> {
    /// The earliest start in `within`, at a word or else a grapheme, from which the text up to `end` fits `tokens`.
    fn overlap_start(&self, within: Range<usize>, end: usize, tokens: usize) -> Result<usize> {
        let Cutter { ruler, boundaries, .. } = &self.cutter;
        for level in [Level::Word, Level::Grapheme] {
            if let Some(start) = earliest_fitting(ruler, boundaries, level, within.clone(), end, tokens)? {
                return Ok(start);
            }
        }
        Ok(within.end)
    }

    /// The chunk whose new text, `from..end`, needs room that the overlap at `start` took.
    fn with_less_overlap(&self, mut start: usize, from: usize, end: usize) -> Result<Chunk> {
        // A shorter overlap can cost more than a longer one, so both bounds are applied until neither moves it.
        loop {
            let fitting = self.overlap_start(start..from, end, self.cutter.budget)?;
            start = self.overlap_start(fitting..from, from, self.overlap)?;
            if start == fitting {
                return Ok(Chunk { bytes: start..end, tokens: self.cutter.ruler.count(start..end)? });
            }
        }
    }

    /// The chunk after `previous`, filled to about `fill` tokens.
    fn next(&self, previous: Option<&Chunk>, fill: usize, fit: Fit) -> Result<Chunk> {
        let Cutter { ruler, budget, .. } = &self.cutter;
        let from = end_of(previous);
        let start = match previous {
            Some(previous) if self.overlap > 0 => self.overlap_start(previous.bytes.clone(), from, self.overlap)?,
            _ => from,
        };
        // With an estimator the first round is the only one. A tokenizer's count corrects the sampled room.
        let (mut room_end, mut ceiling) = (ruler.reach(start, fill).max(from), ruler.text.len());
        let (mut best, mut extensions, mut retreat) = (None::<Chunk>, 0, 1);
        loop {
            let cut = self.cutter.cut(from, room_end, fit)?;
            let tokens = ruler.count(start..cut.at)?;
            if tokens <= *budget {
                if let Some(best) = best.filter(|best| best.bytes.end >= cut.at) {
                    return Ok(best);
                }
                let chunk = Chunk { bytes: start..cut.at, tokens };
                if !ruler.is_sampled() || extensions == MAX_EXTENSIONS {
                    return Ok(chunk);
                }
                let left = fill.saturating_sub(tokens);
                let is_near = ruler.reach(cut.at, left + left / 4 + SAMPLING_SLACK).min(ceiling) >= cut.next;
                if !is_near || ruler.count(cut.at..ruler.text.ceil_char_boundary(cut.next))? > left + SAMPLING_SLACK {
                    return Ok(chunk);
                }
                room_end = ruler.text.ceil_char_boundary(ruler.reach(cut.at, left).clamp(cut.next, ceiling));
                (best, extensions) = (Some(chunk), extensions + 1);
            } else if let Some(best) = best {
                return Ok(best);
            } else if cut.at > room_end {
                return self.with_less_overlap(start, from, cut.at);
            } else {
                ceiling = ruler.text.floor_char_boundary(cut.at - 1);
                room_end = ruler.reach_back(cut.at, (tokens - budget) * retreat).clamp(from, ceiling);
                retreat *= 2;
            }
        }
    }

    /// How much new text `chunk` brings after `previous`, up to the size that is enough; 0 for white space.
    fn worth(&self, previous: Option<&Chunk>, chunk: &Chunk) -> usize {
        let (ruler, from) = (&self.cutter.ruler, end_of(previous));
        if ruler.text[from..chunk.bytes.end].trim_start().is_empty() {
            return 0;
        }
        chunk.tokens.saturating_sub(ruler.estimate(chunk.bytes.start..from)).clamp(1, self.scrap_tokens)
    }

    /// If `chunk` is a scrap, ends `last` earlier so that both hold enough.
    fn rebalance(&self, before: Option<&Chunk>, last: &Chunk, chunk: &Chunk) -> Result<Option<[Chunk; 2]>> {
        let (budget, worth) = (self.cutter.budget, self.worth(Some(last), chunk));
        if worth == self.scrap_tokens {
            return Ok(None);
        }
        // A piece that fits only without its trailing white space is cut rather than leave a blank chunk.
        let fits: &[Fit] = if worth == 0 { &[Fit::Text, Fit::TextAndSpace] } else { &[Fit::Text] };
        for &fit in fits {
            for given in [self.scrap_tokens, 1] {
                let shorter = self.next(before, last.tokens.saturating_sub(given), fit)?;
                if shorter.bytes.end >= last.bytes.end {
                    continue;
                }
                let longer = self.next(Some(&shorter), budget, Fit::Text)?;
                let least = self.worth(before, &shorter).min(self.worth(Some(&shorter), &longer));
                if longer.bytes.end >= chunk.bytes.end && least > worth {
                    return Ok(Some([shorter, longer]));
                }
            }
        }
        Ok(None)
    }

    /// A chunk that has given text away may now fit in the one before.
    fn merge_last_two(&self, chunks: &mut Vec<Chunk>) -> Result<()> {
        let [.., before, last] = &mut chunks[..] else { return Ok(()) };
        let bytes = before.bytes.start..last.bytes.end;
        let tokens = self.cutter.ruler.count(bytes.clone())?;
        if tokens <= self.cutter.budget {
            *before = Chunk { bytes, tokens };
            chunks.pop();
        }
        Ok(())
    }

    fn run(&self) -> Result<Vec<Chunk>> {
        let Cutter { ruler, budget, .. } = &self.cutter;
        let text = ruler.text;
        let (mut chunks, mut overlap_units) = (Vec::<Chunk>::new(), 0);
        let text_units = if self.overlap > 0 { utf16_units(text.as_bytes()) } else { 0 };
        while end_of(chunks.last()) < text.len() {
            ruler.control.check()?;
            let mut chunk = self.next(chunks.last(), *budget, Fit::Text)?;
            if let Some((last, earlier)) = chunks.split_last_mut()
                && let Some(pair) = self.rebalance(earlier.last(), last, &chunk)?
            {
                [*last, chunk] = pair;
                self.merge_last_two(&mut chunks)?;
            }
            if self.overlap > 0 {
                overlap_units += utf16_units(&text.as_bytes()[chunk.bytes.start..end_of(chunks.last())]);
                Limit::OutputUnits.check(text_units + overlap_units)?;
            }
            chunks.push(chunk);
            Limit::Chunks.check(chunks.len())?;
        }
        Ok(chunks)
    }
}

/// Splits `source[bytes]` into chunks, keeping the Markdown constructs in `structure` together.
///
/// The chunks cover the range in order, each brings new text, and none exceeds the budget unless it is a single
/// character. Time is linear in input plus output.
pub fn split(
    source: &str,
    bytes: Range<usize>,
    structure: &Structure,
    sizes: Sizes,
    counter: &Counter,
    control: &Control,
) -> Result<Vec<Chunk>> {
    let (text, budget, overlap) = (&source[bytes.clone()], sizes.budget, sizes.clamped_overlap());
    if text.is_empty() {
        return Ok(Vec::new());
    }
    if text.len() / 5 <= budget {
        let tokens = counter.count(text, control)?;
        if tokens <= budget {
            return Ok(vec![Chunk { bytes, tokens }]);
        }
    }
    let ruler = Ruler::new(text, counter, budget, control)?;
    // One character can cost 4 tokens and still be a single chunk, so this many chunks are certain.
    Limit::Chunks.check(ruler.estimate(0..text.len()) / (budget + 4))?;
    let boundaries = Boundaries::new(text);
    let bonds = Bonds::new(text, bytes.start, structure, boundaries.line_break());
    let scrap_tokens = (budget / 10).max(12).min((budget - overlap) / 4).max(1);
    let mut chunks = Splitter { cutter: Cutter { ruler, boundaries, bonds, budget }, overlap, scrap_tokens }.run()?;
    for chunk in &mut chunks {
        chunk.bytes = chunk.bytes.start + bytes.start..chunk.bytes.end + bytes.start;
    }
    Ok(chunks)
}
