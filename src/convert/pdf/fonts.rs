//! A document's fonts, and which of their glyphs it uses.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Mutex, OnceLock, PoisonError};

use lopdf::{Dictionary, Document, Object};
use rayon::prelude::*;

use super::composite::{self, Script};
use super::glyphs::{Code, Glyphs};
use super::specimen::HELVETICA;
use crate::convert::keep_going;
use crate::convert::limits::{Allowance, PDF_DISTINCT_GLYPHS, PDF_FONTS};
use crate::{Control, Reason};

/// A font as a page has chosen it.
#[derive(Clone, Copy)]
pub struct Font<'a> {
    dictionary: &'a Dictionary,
    pub script: Script,
    /// `None` until the glyphs have been learnt.
    pub glyphs: Option<&'a Glyphs>,
}

/// A font need not be an object with a number, so it is known by where it lies in memory.
fn identity(font: &Dictionary) -> usize {
    std::ptr::from_ref(font).addr()
}

/// The glyphs that pages show, by their font.
#[derive(Default)]
pub struct Wanted<'a>(HashMap<usize, (&'a Dictionary, BTreeSet<Code>)>);

impl<'a> Wanted<'a> {
    fn codes_of(&mut self, font: &'a Dictionary) -> &mut BTreeSet<Code> {
        &mut self.0.entry(identity(font)).or_insert((font, BTreeSet::new())).1
    }

    pub fn add(&mut self, font: Font<'a>, string: &[u8]) {
        self.codes_of(font.dictionary).extend(font.script.codes(string));
    }

    pub fn merge(mut self, other: Self) -> Result<Self, Reason> {
        other.0.into_values().for_each(|(font, codes)| self.codes_of(font).extend(codes));
        let glyphs: usize = self.0.values().map(|(_, codes)| codes.len()).sum();
        if self.0.len() > PDF_FONTS || glyphs > PDF_DISTINCT_GLYPHS { Err(Reason::TooComplex) } else { Ok(self) }
    }
}

/// What is known of a document's fonts so far.
pub struct Fonts<'a> {
    document: &'a Document,
    unpacked_bytes: Allowance,
    scripts: Mutex<HashMap<usize, Script>>,
    glyphs: OnceLock<HashMap<usize, Glyphs>>,
}

impl<'a> Fonts<'a> {
    pub fn of(document: &'a Document) -> Self {
        Self {
            document,
            unpacked_bytes: Allowance::of_unpacked_bytes(),
            scripts: Mutex::default(),
            glyphs: OnceLock::new(),
        }
    }

    pub fn are_learnt(&self) -> bool {
        self.glyphs.get().is_some()
    }

    fn script_of(&self, font: &Dictionary) -> Result<Script, Reason> {
        if !composite::is_composite(font) {
            return Ok(Script::SIMPLE);
        }
        if font.get(b"Encoding").and_then(Object::as_name).is_ok_and(|name| name == b"Identity-H") {
            return Ok(Script::PAIRS);
        }
        match self.scripts.lock().unwrap_or_else(PoisonError::into_inner).entry(identity(font)) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(new) => Ok(*new.insert(Script::of(self.document, font, &self.unpacked_bytes)?)),
        }
    }

    /// The font of a page's resource. Where that is missing, viewers use Helvetica.
    pub fn choose(&'a self, resource: Option<&'a Object>) -> Result<Font<'a>, Reason> {
        let dictionary =
            resource.and_then(|font| self.document.dereference(font).ok()?.1.as_dict().ok()).unwrap_or(&HELVETICA);
        let glyphs = self.glyphs.get().and_then(|all| all.get(&identity(dictionary)));
        Ok(Font { dictionary, script: self.script_of(dictionary)?, glyphs })
    }

    /// Learns the glyphs that the pages show, once.
    pub fn learn(&self, wanted: Wanted, control: &Control) -> Result<(), Reason> {
        let learn_one = |(identity, (font, codes)): (usize, (&Dictionary, BTreeSet<Code>))| {
            keep_going(control)?;
            Ok((identity, Glyphs::learn(self.document, font, codes.into_iter().collect(), &self.unpacked_bytes)?))
        };
        let glyphs =
            Vec::from_iter(wanted.0).into_par_iter().with_max_len(1).map(learn_one).collect::<Result<_, Reason>>()?;
        self.glyphs.get_or_init(|| glyphs);
        Ok(())
    }
}
