//! The places where a document's layout forbids a cut.

use std::cell::Cell;
use std::ops::Range;

use super::measure::Measure;
use crate::Result;
use crate::format::Layout;

/// What is kept from being cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// Blocks that fit stay whole, and introductions stay with what follows.
    BlocksAndIntroductions,
    /// Only blocks that fit stay whole.
    Blocks,
    /// Nothing. Two blocks that overlap can each fit, and yet leave no place to cut.
    Nothing,
}

/// A stretch that stays whole if it fits the budget, which is found out when a cut first falls in it.
struct Block {
    bytes: Range<usize>,
    /// The index of the block that holds this one.
    parent: Option<usize>,
    fits: Cell<Option<bool>>,
}

/// Stretches of a text with no cut strictly inside.
pub struct Unbroken {
    /// In the order of their starts, the outer first.
    blocks: Vec<Block>,
    /// From each introduction into the first character of what it introduces. In order, and free of overlaps.
    introductions: Vec<Range<usize>>,
}

/// Those of the sorted `ranges` that lie within `bytes`, with offsets from its start.
fn inside(ranges: &[Range<usize>], bytes: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let started = ranges[ranges.partition_point(|range| range.start < bytes.start)..].iter();
    let within = started.take_while(move |range| range.start < bytes.end).filter(move |range| range.end <= bytes.end);
    within.map(move |range| range.start - bytes.start..range.end - bytes.start)
}

impl Unbroken {
    /// Those of `text`, which starts at `offset_bytes` of the document that `layout` describes.
    pub fn new(text: &str, offset_bytes: usize, layout: &Layout) -> Self {
        let mut unbroken = Self { blocks: Vec::new(), introductions: Vec::new() };
        for bytes in inside(&layout.kept_whole, offset_bytes..offset_bytes + text.len()) {
            let parent =
                unbroken.ancestry(unbroken.blocks.len()).find(|&outer| bytes.start < unbroken.blocks[outer].bytes.end);
            unbroken.blocks.push(Block { bytes, parent, fits: Cell::new(None) });
        }
        for bytes in inside(&layout.introductions, offset_bytes..offset_bytes + text.len()) {
            let introduced = text.len() - text[bytes.end..].trim_start().len();
            let end = (introduced + 1).min(text.len());
            match unbroken.introductions.last_mut() {
                Some(last) if bytes.start < last.end => last.end = last.end.max(end),
                _ => unbroken.introductions.push(bytes.start..end),
            }
        }
        unbroken
    }

    /// The last of the first `count` blocks, and then each block that holds it.
    fn ancestry(&self, count: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(count.checked_sub(1), |&index| self.blocks[index].parent)
    }

    /// The widest stretch that a cut at `at` would break.
    pub fn broken_by(&self, at: usize, keep: Keep, measure: &Measure) -> Result<Option<Range<usize>>> {
        if keep == Keep::Nothing {
            return Ok(None);
        }
        let mut widest = None;
        let started = self.blocks.partition_point(|block| block.bytes.start < at);
        for block in self.ancestry(started).map(|index| &self.blocks[index]).filter(|block| at < block.bytes.end) {
            if block.fits.get().is_none() {
                block.fits.set(Some(measure.fits(block.bytes.clone())?));
            }
            if block.fits.get() == Some(false) {
                break;
            }
            widest = Some(block.bytes.clone());
        }
        if widest.is_some() || keep == Keep::Blocks {
            return Ok(widest);
        }
        let next = self.introductions.get(self.introductions.partition_point(|bytes| bytes.end <= at));
        Ok(next.filter(|bytes| bytes.start < at).cloned())
    }
}
