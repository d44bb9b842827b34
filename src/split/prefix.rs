//! The text that goes before a chunk so that it can be read alone: its heading path, a blank line, and the table header
//! or opening fence that it starts under.
//!
//! A prefix takes at most half the budget. To get there the outer titles go first, and then the end of what is left.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::Splitter;
use super::located::first_visible;
use crate::Result;
use crate::outline::readable;

/// No counter puts this many bytes of a header in a token, so a longer one is cut before it is counted.
const MAX_BYTES_PER_TOKEN: usize = 16;
/// Prefixes that are kept. The cutter goes back and forth between a few places.
const REMEMBERED: usize = 8;

#[derive(Clone)]
pub struct Prefix {
    pub text: Rc<str>,
    /// With any special tokens.
    pub tokens: usize,
}

/// The innermost heading and the opening, which are all that a prefix depends on.
type Key = (Option<usize>, Option<Range<usize>>);

/// The prefixes of one stretch of a document.
pub struct Prefixes<'a> {
    document: Splitter<'a>,
    /// Where the stretch starts.
    offset_bytes: usize,
    recent: RefCell<Vec<(Key, Prefix)>>,
}

impl<'a> Prefixes<'a> {
    pub fn new(document: Splitter<'a>, offset_bytes: usize) -> Self {
        Self { document, offset_bytes, recent: RefCell::default() }
    }

    /// The prefix of a chunk that starts at `start` of the stretch.
    pub fn at(&self, start: usize) -> Result<Prefix> {
        let Splitter { text, layout, .. } = self.document;
        let at = first_visible(text, self.offset_bytes + start);
        let key = (layout.heading_at(at), layout.opening_at(at));
        let mut recent = self.recent.borrow_mut();
        if let Some((_, prefix)) = recent.iter().find(|(known, _)| *known == key) {
            return Ok(prefix.clone());
        }
        let prefix = self.make(&key)?;
        recent.truncate(REMEMBERED - 1);
        recent.insert(0, (key, prefix.clone()));
        Ok(prefix)
    }

    fn make(&self, (heading, opening): &Key) -> Result<Prefix> {
        let Splitter { text, layout, options, counter, control } = self.document;
        let max_tokens = options.budget / 2;
        let mut titles: Vec<_> =
            layout.ancestry(*heading).map(|index| readable(layout.headings[index].title(text))).collect();
        titles.reverse();
        let opening = opening.clone().map_or("", |bytes| &text[bytes]);
        let mut opening = &opening[..opening.floor_char_boundary(max_tokens.saturating_mul(MAX_BYTES_PER_TOKEN))];
        let mut path = titles.join(" > ");
        loop {
            let path_end = if path.is_empty() { "" } else { "\n\n" };
            let opening_end = if opening.is_empty() || opening.ends_with(['\n', '\r']) { "" } else { "\n" };
            let prefix = [&path, path_end, opening, opening_end].concat();
            let tokens = counter.count(&prefix, control)?;
            if tokens <= max_tokens || prefix.is_empty() {
                return Ok(Prefix { text: prefix.into(), tokens });
            }
            // Each round takes a quarter off the longer part.
            if titles.len() > 1 {
                titles.remove(0);
                path = titles.join(" > ");
            } else if opening.len() > path.len() {
                opening = &opening[..opening.floor_char_boundary(opening.len() * 3 / 4)];
            } else {
                path.truncate(path.floor_char_boundary(path.len() * 3 / 4));
            }
        }
    }
}
