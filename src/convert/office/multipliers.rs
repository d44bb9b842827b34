//! Finds the things in an XML part that cost `anydoc` far more than their size.
//!
//! | Thing | What the library does |
//! |---|---|
//! | A chart | Makes a table, with a cell for each value that each series might have |
//! | A chapter's own styles | Tries each selector on each element |
//! | The pattern of a list's labels | Copies it for each item |
//! | An item's level | Copies the item once for each level above it |
//! | Word's fields | Nests them, though their elements stand side by side |
//! | Styles that are based on others | Follows the chain for each paragraph |

use std::collections::HashMap;

use super::xml;
use crate::Reason;
use crate::convert::limits::{ELEMENT_WEIGHT, LABEL_BYTES, NESTING, STYLE_CHAIN, STYLE_COMPARISONS_PER_NODE};

#[derive(Default)]
pub struct Multipliers {
    elements: usize,
    series: usize,
    /// In the current series, and in the longest.
    values: usize,
    most_values: usize,
    selectors: usize,
    is_in_style: bool,
    levels: usize,
    open_fields: usize,
    /// The name of the style that is being defined, and the base of each.
    style: Vec<u8>,
    bases: HashMap<Vec<u8>, Vec<u8>>,
}

impl Multipliers {
    pub fn open(&mut self, name: &[u8]) {
        self.elements += 1;
        match name {
            b"ser" => (self.series, self.values) = (self.series + 1, 0),
            b"v" => (self.values, self.most_values) = (self.values + 1, self.most_values.max(self.values + 1)),
            b"style" => self.is_in_style = true,
            _ => {}
        }
    }

    pub fn attribute(&mut self, element: &[u8], name: &[u8], value: &[u8]) -> Result<(), Reason> {
        let mut is_past_limit = false;
        match (element, name, value) {
            (b"lvlText", ..) | (_, b"num-prefix" | b"num-suffix", _) => is_past_limit = value.len() > LABEL_BYTES,
            (b"ilvl", b"val", _) | (b"pPr", b"lvl", _) => {
                let level = xml::number(value).unwrap_or(0);
                (self.levels, is_past_limit) = (self.levels.saturating_add(level), level > NESTING);
            }
            (_, b"fldCharType", b"begin") => {
                (self.open_fields, is_past_limit) = (self.open_fields + 1, self.open_fields >= NESTING);
            }
            (_, b"fldCharType", b"end") => self.open_fields = self.open_fields.saturating_sub(1),
            (b"style", b"styleId" | b"name", _) => self.style = value.into(),
            (b"basedOn", b"val", _) | (b"style", b"parent-style-name", _) => {
                self.bases.insert(std::mem::take(&mut self.style), value.into());
            }
            _ => {}
        }
        if is_past_limit { Err(Reason::TooComplex) } else { Ok(()) }
    }

    pub fn close(&mut self, name: &[u8]) {
        self.is_in_style &= name != b"style";
    }

    pub fn text(&mut self, text: &str) {
        self.selectors += if self.is_in_style { text.matches([',', '{']).count() } else { 0 };
    }

    /// What they add to the part's weight, in nodes.
    pub fn nodes(&self) -> Result<usize, Reason> {
        // Some files base a style on itself.
        let base_of = |style: &&Vec<u8>| self.bases.get(*style).filter(|base| base != style);
        if self.bases.keys().any(|style| std::iter::successors(Some(style), base_of).nth(STYLE_CHAIN).is_some()) {
            return Err(Reason::TooComplex);
        }
        let chart = self.series * self.most_values * ELEMENT_WEIGHT / 2;
        Ok(chart + self.selectors + self.selectors * self.elements / STYLE_COMPARISONS_PER_NODE + self.levels)
    }
}
