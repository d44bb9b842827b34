//! The stretches of a document that its headings govern.

use std::ops::Range;

use super::Heading;

/// A stretch of a document that starts at a heading, or at the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section<'a> {
    /// `None` for text under no heading.
    pub heading: Option<&'a Heading>,
    /// From the start of the heading's line.
    pub bytes: Range<usize>,
}

impl Section<'_> {
    /// Its heading's level; 0 for text under no heading.
    pub fn level(&self) -> u8 {
        self.heading.map_or(0, |heading| heading.level)
    }
}

/// The section of `headings[index]`: up to the next heading of the same or a higher level.
///
/// Asking for every heading is linear, since at most six sections run over any one heading.
pub fn section_of<'a>(source: &str, headings: &'a [Heading], index: usize) -> Section<'a> {
    let heading = &headings[index];
    let next = headings[index + 1..].iter().find(|next| next.level <= heading.level);
    let end = next.map_or(source.len(), |next| next.bytes.start);
    Section { heading: Some(heading), bytes: heading.bytes.start..end }
}

/// All of `source`, cut before each heading of `level` or higher.
pub fn sections<'a>(source: &str, headings: &'a [Heading], level: u8) -> Vec<Section<'a>> {
    let mut sections = vec![Section { heading: None, bytes: 0..source.len() }];
    for heading in headings.iter().filter(|heading| heading.level <= level) {
        if let Some(last) = sections.last_mut() {
            last.bytes.end = heading.bytes.start;
        }
        sections.push(Section { heading: Some(heading), bytes: heading.bytes.start..source.len() });
    }
    sections.retain(|section| !section.bytes.is_empty());
    sections
}

/// Walks down a document, keeping the headings that govern the current place.
pub struct Trail<'a> {
    headings: &'a [Heading],
    passed: usize,
    path: Vec<usize>,
}

impl<'a> Trail<'a> {
    /// A trail at the top of the document.
    pub fn new(headings: &'a [Heading]) -> Self {
        Self { headings, passed: 0, path: Vec::new() }
    }

    /// The indices of the headings whose sections hold the first visible character of `source[bytes]`, outermost
    /// first. Ranges must be asked for in order.
    pub fn at(&mut self, source: &str, bytes: &Range<usize>) -> &[usize] {
        let offset_bytes = bytes.start + source[bytes.clone()].find(|c: char| !c.is_whitespace()).unwrap_or(0);
        while let Some(next) = self.headings.get(self.passed).filter(|next| next.bytes.start <= offset_bytes) {
            self.path.retain(|&index| self.headings[index].level < next.level);
            self.path.push(self.passed);
            self.passed += 1;
        }
        &self.path
    }
}
