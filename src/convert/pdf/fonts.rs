//! Which glyphs of which fonts a document uses, and what has been learnt of them.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use lopdf::{Dictionary, Document, Object, dictionary};
use rayon::prelude::*;

use super::specimen::{self, Learnt};
use crate::convert::keep_going;
use crate::convert::limits::{Allowance, PDF_DISTINCT_GLYPHS, PDF_FONTS};
use crate::{Control, Reason};

/// What viewers show text in when its font is missing.
pub static HELVETICA: LazyLock<Dictionary> =
    LazyLock::new(|| dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" });

/// The one or two bytes of a string that stand for a glyph.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code {
    Byte(u8),
    Pair(u16),
}

impl Code {
    /// Whether the spacing of words applies after it.
    pub fn is_space(self) -> bool {
        self == Self::Byte(b' ')
    }
}

/// How a font's strings are cut into codes.
#[derive(Clone, Copy)]
enum Cut {
    Bytes,
    Pairs,
    /// As in GBK, Big5 and EUC: ASCII takes one byte, and the rest two.
    Mixed,
    /// The same, but narrow katakana take one too.
    ShiftJis,
}

/// A font as a page has chosen it.
#[derive(Clone, Copy)]
pub struct Font<'a> {
    dictionary: &'a Dictionary,
    cut: Cut,
    pub is_vertical: bool,
    /// `None` until the fonts have been learnt.
    pub learnt: Option<&'a Learnt>,
}

/// A font need not be an object with a number, so it is known by where it lies in memory.
fn identity(font: &Dictionary) -> usize {
    std::ptr::from_ref(font).addr()
}

impl<'a> Font<'a> {
    pub fn of(document: &'a Document, resource: Option<&'a Object>, fonts: Option<&'a Fonts>) -> Self {
        let dictionary =
            resource.and_then(|font| document.dereference(font).ok()?.1.as_dict().ok()).unwrap_or(&HELVETICA);
        let name = |key: &[u8]| dictionary.get_deref(key, document).and_then(Object::as_name).ok();
        let encoding = name(b"Encoding").and_then(|name| str::from_utf8(name).ok()).unwrap_or_default();
        let cut = match encoding {
            _ if name(b"Subtype") != Some(b"Type0") => Cut::Bytes,
            _ if encoding.starts_with("Identity") || encoding.starts_with("Uni") => Cut::Pairs,
            _ if encoding.contains("RKSJ") => Cut::ShiftJis,
            _ if ["EUC", "GBK", "B5", "UHC"].iter().any(|family| encoding.contains(family)) => Cut::Mixed,
            _ => Cut::Pairs,
        };
        let learnt = fonts.map(|fonts| fonts.by_identity.get(&identity(dictionary)).unwrap_or(&fonts.unused));
        Self { dictionary, cut, is_vertical: encoding.ends_with("-V"), learnt }
    }

    pub fn codes(self, string: &[u8]) -> impl Iterator<Item = Code> {
        let (cut, mut bytes) = (self.cut, string.iter().copied());
        std::iter::from_fn(move || match (cut, bytes.next()?) {
            (Cut::Bytes, byte) | (Cut::Mixed | Cut::ShiftJis, byte @ ..=0x80) | (Cut::ShiftJis, byte @ 0xA0..=0xDF) => {
                Some(Code::Byte(byte))
            }
            (_, first) => Some(Code::Pair(u16::from_be_bytes([first, bytes.next()?]))),
        })
    }
}

/// The glyphs that pages show, by their font.
#[derive(Default)]
pub struct Wanted<'a>(HashMap<usize, (&'a Dictionary, BTreeSet<Code>)>);

impl<'a> Wanted<'a> {
    fn codes_of(&mut self, font: &'a Dictionary) -> &mut BTreeSet<Code> {
        &mut self.0.entry(identity(font)).or_insert((font, BTreeSet::new())).1
    }

    pub fn add(&mut self, font: Font<'a>, string: &[u8]) {
        self.codes_of(font.dictionary).extend(font.codes(string));
    }

    pub fn merge(mut self, other: Self) -> Result<Self, Reason> {
        other.0.into_values().for_each(|(font, codes)| self.codes_of(font).extend(codes));
        let glyphs: usize = self.0.values().map(|(_, codes)| codes.len()).sum();
        if self.0.len() > PDF_FONTS || glyphs > PDF_DISTINCT_GLYPHS { Err(Reason::TooComplex) } else { Ok(self) }
    }
}

/// What is known of a document's fonts.
pub struct Fonts {
    by_identity: HashMap<usize, Learnt>,
    unused: Learnt,
}

impl Fonts {
    pub fn learn(document: &Document, wanted: Wanted, control: &Control) -> Result<Self, Reason> {
        let unpacked_bytes = Allowance::of_unpacked_bytes();
        let learn_one = |(identity, (font, codes)): (usize, (&Dictionary, BTreeSet<Code>))| {
            keep_going(control)?;
            Ok((identity, specimen::learn(document, font, codes.into_iter().collect(), &unpacked_bytes)?))
        };
        let fonts = Vec::from_iter(wanted.0).into_par_iter().with_max_len(1);
        Ok(Self { by_identity: fonts.map(learn_one).collect::<Result<_, Reason>>()?, unused: Learnt::default() })
    }
}
