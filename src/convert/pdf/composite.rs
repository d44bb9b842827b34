//! Composite fonts, in which Chinese, Japanese and Korean are set, and much else.
//!
//! Their encoding turns a code of one or two bytes into the number of a glyph, which gives its width. The text comes
//! from the font's own map, or from one of Adobe's collections, in which a number means the same in every font.
//! `hayro-cmap` has those encodings and collections, which `pdf-inspector` misreads.

use std::sync::OnceLock;

use hayro_cmap::{BfString, CMap, CMapName, WritingMode, load_embedded};
use lopdf::{Dictionary, Document, Object};

use super::document::{array, dictionary, unpack_or_empty};
use super::glyphs::{Code, Glyph};
use crate::Reason;
use crate::convert::limits::{Allowance, PDF_MAP_COST};

/// How a font's strings are cut into codes, and which way they run.
#[derive(Clone, Copy)]
pub struct Script {
    /// A bit for each byte, which is set if that byte is a whole code.
    whole_bytes: [u128; 2],
    pub is_vertical: bool,
}

impl Script {
    /// That of a font that is not composite.
    pub const SIMPLE: Self = Self { whole_bytes: [u128::MAX; 2], is_vertical: false };
    /// That of `Identity-H`, which is by far the most common encoding.
    pub const PAIRS: Self = Self { whole_bytes: [0; 2], is_vertical: false };

    pub fn of(document: &Document, font: &Dictionary, unpacked_bytes: &Allowance) -> Result<Self, Reason> {
        let Some(encoding) = map_under(document, font, b"Encoding", unpacked_bytes)? else { return Ok(Self::PAIRS) };
        let ranges = std::iter::successors(Some(&encoding), |map| map.base()).flat_map(CMap::codespace_ranges);
        let mut whole_bytes = [0; 2];
        for byte in ranges.filter(|range| range.byte_len() == 1).flat_map(|range| range.low()..=range.high().min(0xFF))
        {
            whole_bytes[byte as usize / 128] |= 1 << (byte % 128);
        }
        Ok(Self { whole_bytes, is_vertical: encoding.metadata().writing_mode == Some(WritingMode::Vertical) })
    }

    pub fn codes(self, string: &[u8]) -> impl Iterator<Item = Code> {
        let mut bytes = string.iter().copied();
        std::iter::from_fn(move || {
            let first = bytes.next()?;
            let is_whole = self.whole_bytes[usize::from(first / 128)] >> (first % 128) & 1 == 1;
            Some(if is_whole { Code::Byte(first) } else { Code::Pair(u16::from_be_bytes([first, bytes.next()?])) })
        })
    }
}

pub fn is_composite(font: &Dictionary) -> bool {
    font.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Type0")
}

/// The map under `key`, which is one of Adobe's by name or is written out in a stream.
fn map_under(
    document: &Document,
    font: &Dictionary,
    key: &[u8],
    unpacked_bytes: &Allowance,
) -> Result<Option<CMap>, Reason> {
    let written = match font.get_deref(key, document) {
        Ok(Object::Name(name)) if name == b"Identity-H" => return Ok(Some(CMap::identity_h())),
        Ok(Object::Name(name)) => load_embedded(CMapName::from_bytes(name)).unwrap_or_default().to_vec(),
        Ok(Object::Stream(stream)) => unpack_or_empty(stream, unpacked_bytes)?,
        _ => return Ok(None),
    };
    unpacked_bytes.spend(written.len() * PDF_MAP_COST)?;
    Ok(CMap::parse(&written, load_embedded))
}

/// The text of each glyph's number, if the font is of one of Adobe's collections.
fn collection(document: &Document, descendant: &Dictionary) -> Option<&'static CMap> {
    static COLLECTIONS: [(&str, CMapName, OnceLock<Option<CMap>>); 4] = [
        ("GB1", CMapName::AdobeGb1Ucs2, OnceLock::new()),
        ("CNS1", CMapName::AdobeCns1Ucs2, OnceLock::new()),
        ("Japan1", CMapName::AdobeJapan1Ucs2, OnceLock::new()),
        ("Korea1", CMapName::AdobeKorea1Ucs2, OnceLock::new()),
    ];
    let ordering =
        dictionary(document, descendant, b"CIDSystemInfo")?.get_deref(b"Ordering", document).ok()?.as_str().ok()?;
    let (_, name, map) = COLLECTIONS.iter().find(|(own, ..)| own.as_bytes() == ordering)?;
    map.get_or_init(|| CMap::parse(load_embedded(*name)?, load_embedded)).as_ref()
}

/// The widths that a font lists, as the first and last number of each run of glyphs and their width, in order.
fn listed_widths(
    document: &Document,
    descendant: &Dictionary,
    unpacked_bytes: &Allowance,
) -> Result<Vec<(i64, i64, f32)>, Reason> {
    let list = array(document, descendant, b"W");
    unpacked_bytes.spend(size_of_val(list))?;
    let mut values = list.iter().filter_map(|value| Some(document.dereference(value).ok()?.1));
    let mut runs = Vec::new();
    while let (Some(&Object::Integer(first @ 0..=0xFFFF)), Some(second)) = (values.next(), values.next()) {
        if let Object::Array(widths) = second {
            unpacked_bytes.spend(widths.len() * size_of::<Object>())?;
            runs.extend(
                (first..).zip(widths).filter_map(|(number, width)| Some((number, number, width.as_float().ok()?))),
            );
        } else if let (Ok(last), Some(Ok(width))) = (second.as_i64(), values.next().map(Object::as_float)) {
            runs.push((first, last, width));
        }
    }
    runs.sort_by_key(|run| run.0);
    Ok(runs)
}

fn text_in(map: &CMap, number: u32) -> Option<String> {
    let text = match map.lookup_bf_string(number)? {
        BfString::Char(character) => character.into(),
        BfString::String(text) => text,
    };
    (!text.contains(['\0', char::REPLACEMENT_CHARACTER])).then_some(text)
}

/// The glyphs of `codes`. The text of one that no map knows is empty.
pub fn glyphs(
    document: &Document,
    font: &Dictionary,
    codes: &[Code],
    unpacked_bytes: &Allowance,
) -> Result<Vec<Glyph>, Reason> {
    let descendant = array(document, font, b"DescendantFonts").first();
    let descendant =
        descendant.and_then(|descendant| document.dereference(descendant).ok()?.1.as_dict().ok()).unwrap_or(font);
    let encoding = map_under(document, font, b"Encoding", unpacked_bytes)?.unwrap_or_else(CMap::identity_h);
    let own_map = map_under(document, font, b"ToUnicode", unpacked_bytes)?;
    let are_codes_unicode =
        font.get(b"ToUnicode").and_then(Object::as_name).is_ok_and(|name| name.starts_with(b"Identity"));
    let widths = listed_widths(document, descendant, unpacked_bytes)?;
    let default_width = descendant.get_deref(b"DW", document).and_then(Object::as_float).unwrap_or(1000.0);
    let glyph_of = |code: &Code| {
        let (value, length) = match *code {
            Code::Byte(byte) => (byte.into(), 1),
            Code::Pair(pair) => (pair.into(), 2),
        };
        let number = encoding.lookup_cid_code(value, length).unwrap_or(0);
        let run =
            widths[..widths.partition_point(|run| run.0 <= number.into())].last().filter(|run| run.1 >= number.into());
        let text = own_map.as_ref().and_then(|map| text_in(map, value));
        let text = text.or_else(|| text_in(collection(document, descendant)?, number));
        let text = text.or_else(|| char::from_u32(value).filter(|_| are_codes_unicode).map(String::from));
        Glyph { text: text.unwrap_or_default(), width: run.map_or(default_width, |run| run.2) / 1000.0 }
    };
    Ok(codes.iter().map(glyph_of).collect())
}
