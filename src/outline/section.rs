//! The stretches of a document that its headings govern.

use std::ops::Range;

use crate::format::{Heading, Layout};

/// A stretch of a document, and the heading that it lies under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section<'a> {
    /// `None` for text under no heading.
    pub heading: Option<&'a Heading>,
    /// Where it is.
    pub bytes: Range<usize>,
}

impl<'a> From<&'a Heading> for Section<'a> {
    fn from(heading: &'a Heading) -> Self {
        Self { heading: Some(heading), bytes: heading.section.clone() }
    }
}

impl Section<'_> {
    /// Its heading's level; 0 for text under no heading.
    pub fn level(&self) -> u8 {
        self.heading.map_or(0, |heading| heading.level)
    }
}

/// The innermost section that holds a byte. Under no heading, that is the text between the sections on either side.
pub fn section_at<'a>(text: &str, layout: &'a Layout, offset_bytes: usize) -> Section<'a> {
    if let Some(index) = layout.heading_at(offset_bytes) {
        return Section::from(&layout.headings[index]);
    }
    let next = layout.headings_in(&(0..offset_bytes)).end;
    let start = layout.ancestry(next.checked_sub(1)).last().map_or(0, |before| layout.headings[before].section.end);
    Section { heading: None, bytes: start..layout.headings.get(next).map_or(text.len(), |next| next.section.start) }
}

/// All of `text[bytes]`, cut before each heading of `level` or higher.
///
/// A definition in source code ends before the next one starts. What lies between is a section of its own, unless it is
/// only blank lines and closing brackets.
pub fn sections<'a>(text: &str, layout: &'a Layout, bytes: Range<usize>, level: u8) -> Vec<Section<'a>> {
    let under = |offset_bytes: usize| {
        let mut above = layout.ancestry(layout.heading_at(offset_bytes)).map(|index| &layout.headings[index]);
        above.find(|heading| heading.level <= level || heading.section.start <= bytes.start)
    };
    let cuts = layout.headings[layout.headings_in(&bytes)].iter().filter(|heading| heading.level <= level);
    let (mut sections, mut start) = (Vec::<Section>::new(), bytes.start);
    let has_words = |bytes: Range<usize>| text[bytes].contains(char::is_alphanumeric);
    for next_cut in cuts.map(|heading| heading.section.start).chain([bytes.end]) {
        while start < next_cut {
            let heading = under(start);
            let own_end = heading.map_or(next_cut, |heading| heading.section.end.min(next_cut));
            let end = if has_words(own_end..next_cut) { own_end } else { next_cut };
            let is_continuation = heading.is_none_or(|heading| heading.section.start < start);
            match sections.last_mut().filter(|_| is_continuation && !has_words(start..end)) {
                Some(before) => before.bytes.end = end,
                None => sections.push(Section { heading, bytes: start..end }),
            }
            start = end;
        }
    }
    sections
}
