//! The places where a document's layout forbids a cut.

use std::cell::Cell;
use std::ops::Range;

use super::measure::Measure;
use crate::Result;
use crate::format::Layout;

/// Which bonds hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// Wholes that fit stay whole, and introductions stay with what follows.
    WholesAndIntroductions,
    /// Only wholes that fit stay whole.
    Wholes,
    /// None. Two wholes that overlap can each fit, and yet leave no place to cut.
    Nothing,
}

/// A stretch that stays whole if it fits the budget, which is found out when a cut first falls in it.
struct Whole {
    bytes: Range<usize>,
    /// The index of the whole that holds this one.
    parent: Option<usize>,
    fits: Cell<Option<bool>>,
}

/// Stretches of a text with no cut strictly inside.
pub struct Bonds {
    /// In the order of their starts, the outer first.
    wholes: Vec<Whole>,
    /// From each introduction into the first character of what it introduces. In order, and free of overlaps.
    introductions: Vec<Range<usize>>,
}

/// Those of the sorted `ranges` that lie within `bytes`, with offsets from its start.
fn inside(ranges: &[Range<usize>], bytes: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let started = ranges[ranges.partition_point(|range| range.start < bytes.start)..].iter();
    let within = started.take_while(move |range| range.start < bytes.end).filter(move |range| range.end <= bytes.end);
    within.map(move |range| range.start - bytes.start..range.end - bytes.start)
}

impl Bonds {
    /// The bonds of `text`, which starts at `offset_bytes` of the document that `layout` describes.
    pub fn new(text: &str, offset_bytes: usize, layout: &Layout) -> Self {
        let mut bonds = Self { wholes: Vec::new(), introductions: Vec::new() };
        for bytes in inside(&layout.wholes, offset_bytes..offset_bytes + text.len()) {
            let parent = bonds.ancestry(bonds.wholes.len()).find(|&outer| bytes.start < bonds.wholes[outer].bytes.end);
            bonds.wholes.push(Whole { bytes, parent, fits: Cell::new(None) });
        }
        for bytes in inside(&layout.introductions, offset_bytes..offset_bytes + text.len()) {
            let introduced = text.len() - text[bytes.end..].trim_start().len();
            let end = (introduced + 1).min(text.len());
            match bonds.introductions.last_mut() {
                Some(last) if bytes.start < last.end => last.end = last.end.max(end),
                _ => bonds.introductions.push(bytes.start..end),
            }
        }
        bonds
    }

    /// The last of the first `count` wholes, and then each whole that holds it.
    fn ancestry(&self, count: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(count.checked_sub(1), |&index| self.wholes[index].parent)
    }

    /// The widest bond that a cut at `at` would break.
    pub fn broken_by(&self, at: usize, keep: Keep, measure: &Measure) -> Result<Option<Range<usize>>> {
        if keep == Keep::Nothing {
            return Ok(None);
        }
        let mut widest = None;
        let started = self.wholes.partition_point(|whole| whole.bytes.start < at);
        for whole in self.ancestry(started).map(|index| &self.wholes[index]).filter(|whole| at < whole.bytes.end) {
            if whole.fits.get().is_none() {
                whole.fits.set(Some(measure.fits(whole.bytes.clone())?));
            }
            if whole.fits.get() == Some(false) {
                break;
            }
            widest = Some(whole.bytes.clone());
        }
        if widest.is_some() || keep == Keep::Wholes {
            return Ok(widest);
        }
        let next = self.introductions.get(self.introductions.partition_point(|bytes| bytes.end <= at));
        Ok(next.filter(|bytes| bytes.start < at).cloned())
    }
}
