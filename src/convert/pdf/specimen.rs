//! Learns from `pdf-inspector` which characters a font's glyphs are, and how wide.
//!
//! That is the hard part of reading a PDF. The answer may lie in a map, an encoding, the font's own program
//! or the metrics of a standard font, and the library knows them all. But it takes only whole
//! files. So it is given a specimen: a small PDF that shows each glyph once, on a line of its own, with a mark a known
//! distance after it. What it reads on the line is the glyph's text, and where it finds the mark gives the width.

use std::collections::HashMap;
use std::io::Write;
use std::sync::LazyLock;

use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};
use memchr::memmem;
use pdf_inspector::TextItem;

use super::document::unpack_or_empty;
use super::glyphs::{Code, Glyph};
use crate::Reason;
use crate::convert::limits::{Allowance, PDF_MAP_COST};

/// The library compares the lines of a page in pairs, but parses the font anew for each page.
const LINES_PER_PAGE: u16 = 1024;
const LINE_HEIGHT: f32 = 12.0;
/// The size of the type. Some fonts draw a hundred times as large as they are asked to.
const SIZE: f32 = 1.0;
/// From the end of a glyph to its mark.
const MARK_GAP: f32 = 500.0;

/// A font that every viewer has.
pub static HELVETICA: LazyLock<Dictionary> =
    LazyLock::new(|| dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" });

/// What a specimen shows of a font.
#[derive(Default)]
pub struct Found {
    pub glyphs: Vec<Glyph>,
    /// How much larger it draws than it is asked to.
    pub scale: Option<f32>,
    pub is_bold: bool,
    pub is_monospace: bool,
}

/// Whether a specimen does without an entry of a font's.
///
/// The resources of a font that is drawn may be those of the whole document. The rest are what `composite` reads, and
/// for each of them the library would build a table of 65,536 glyphs.
fn is_left_out(key: &[u8], value: &Object) -> bool {
    let is_adobes = |name: &[u8]| !name.starts_with(b"Identity") && !name.ends_with(b"Encoding");
    matches!(key, b"Resources" | b"CharProcs" | b"CIDSystemInfo" | b"W" | b"W2")
        || (key == b"Encoding" && value.as_name().is_ok_and(is_adobes))
}

/// Copies a font into a specimen, with all that it refers to unpacked, so that the library has nothing to unpack.
struct Copier<'a> {
    document: &'a Document,
    unpacked_bytes: &'a Allowance,
    /// The objects that copies refer to, in the order of their new numbers. The old ones may be as high as a billion.
    wanted: Vec<ObjectId>,
    new_numbers: HashMap<ObjectId, u32>,
}

impl Copier<'_> {
    fn dictionary(&mut self, dictionary: &Dictionary) -> Result<Dictionary, Reason> {
        let document = self.document;
        let kept = dictionary
            .iter()
            .filter(|(key, value)| document.dereference(value).is_ok_and(|(_, value)| !is_left_out(key, value)));
        kept.map(|(key, value)| Ok((key.clone(), self.object(value)?))).collect()
    }

    fn stream(&mut self, stream: &Stream) -> Result<Stream, Reason> {
        let mut data = unpack_or_empty(stream, self.unpacked_bytes)?;
        if memmem::find(&data, b"beginbf").is_some() {
            self.unpacked_bytes.spend(data.len() * PDF_MAP_COST)?;
        }
        // A map that extends one of Adobe's.
        for start in memmem::find_iter(&data, b"usecmap").collect::<Vec<_>>() {
            data[start] = b'x';
        }
        let mut copy = Stream::new(self.dictionary(&stream.dict)?, Vec::new());
        copy.set_plain_content(data);
        Ok(copy)
    }

    fn object(&mut self, object: &Object) -> Result<Object, Reason> {
        self.unpacked_bytes.spend(size_of::<Object>() + object.as_str().or(object.as_name()).map_or(0, <[u8]>::len))?;

        Ok(match object {
            Object::Array(items) => {
                Object::Array(items.iter().map(|item| self.object(item)).collect::<Result<_, _>>()?)
            }
            Object::Dictionary(dictionary) => self.dictionary(dictionary)?.into(),
            Object::Stream(stream) => self.stream(stream)?.into(),
            Object::Reference(id) => {
                let next = u32::try_from(self.wanted.len() + 1).map_err(|_| Reason::TooComplex)?;
                let number = *self.new_numbers.entry(*id).or_insert(next);
                self.wanted.extend((number == next).then_some(*id));
                Object::Reference((number, 0))
            }
            _ => object.clone(),
        })
    }

    /// A document that holds the font, and the font's number in it.
    fn font(mut self, font: &Dictionary) -> Result<(Document, ObjectId), Reason> {
        let (mut specimen, font) = (Document::with_version("1.7"), self.dictionary(font)?);
        while let Some(id) = self.wanted.get(specimen.objects.len()) {
            specimen.add_object(self.object(self.document.objects.get(id).unwrap_or(&Object::Null))?);
        }
        let id = specimen.add_object(font);
        Ok((specimen, id))
    }
}

fn write(mut specimen: Document, font: ObjectId, codes: &[Code]) -> std::io::Result<Vec<u8>> {
    let tree = specimen.new_object_id();
    let mut pages = Vec::new();
    for codes in codes.chunks(LINES_PER_PAGE.into()) {
        let mut content = b"BT".to_vec();
        for code in codes {
            match code {
                Code::Byte(byte) => write!(content, " /Glyph {SIZE} Tf <{byte:02X}>"),
                Code::Pair(pair) => write!(content, " /Glyph {SIZE} Tf <{pair:04X}>"),
            }?;
            write!(content, " Tj /Mark 1 Tf [{} (x)] TJ 0 {LINE_HEIGHT} Td", -1000.0 * MARK_GAP)?;
        }
        content.extend(b" ET");
        let contents = specimen.add_object(Stream::new(Dictionary::new(), content));
        let edges = [0.0, 0.0, 2.0 * MARK_GAP, f32::from(LINES_PER_PAGE) * LINE_HEIGHT];
        pages.push(Object::from(specimen.add_object(dictionary! {
            "Type" => "Page",
            "Parent" => tree,
            "MediaBox" => edges.map(Object::Real).to_vec(),
            "Resources" => dictionary! { "Font" => dictionary! { "Glyph" => font, "Mark" => HELVETICA.clone() } },
            "Contents" => contents,
        })));
    }
    specimen.objects.insert(tree, dictionary! { "Type" => "Pages", "Kids" => pages }.into());
    let catalog = specimen.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    specimen.trailer.set("Root", catalog);
    let mut bytes = Vec::new();
    specimen.save_to(&mut bytes)?;
    Ok(bytes)
}

/// Which glyph's line an item stands on.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a line off the page is no glyph's")]
fn line_of(item: &TextItem) -> usize {
    let on_page = (item.y / LINE_HEIGHT).round() as usize;
    (item.page as usize - 1).saturating_mul(LINES_PER_PAGE.into()).saturating_add(on_page)
}

/// The bitmap fonts of TeX name their glyphs `a65` and so on, after their codes. The library takes those for dingbats.
fn is_misread(font: &Dictionary, text: &str) -> bool {
    font.has(b"CharProcs")
        && !font.has(b"ToUnicode")
        && text.chars().all(|character| matches!(character, '\u{2190}'..='\u{27BF}'))
}

pub fn read(
    document: &Document,
    font: &Dictionary,
    codes: &[Code],
    unpacked_bytes: &Allowance,
) -> Result<Found, Reason> {
    let (specimen, copy) =
        Copier { document, unpacked_bytes, wanted: Vec::new(), new_numbers: HashMap::new() }.font(font)?;
    let specimen = write(specimen, copy, codes).map_err(|_| Reason::Damaged)?;
    unpacked_bytes.spend(specimen.len() * ((codes.len().max(1) - 1) / usize::from(LINES_PER_PAGE)))?;
    let mut found = Found { glyphs: vec![Glyph::default(); codes.len()], ..Found::default() };
    let Ok(items) = pdf_inspector::extract_text_with_positions_mem(&specimen) else {
        found.glyphs.fill(Glyph { text: char::REPLACEMENT_CHARACTER.into(), width: 0.5 });
        return Ok(found);
    };
    for item in items {
        let Some(glyph) = found.glyphs.get_mut(line_of(&item)) else { continue };
        if item.font_tag == "Mark" {
            glyph.width = (item.x - MARK_GAP) / SIZE;
        } else if !item.text.trim().is_empty() {
            (found.scale, found.is_bold) = (Some(item.font_size / SIZE), item.is_bold);
            (found.is_monospace, glyph.text) = (item.fixed_pitch == Some(true), item.text);
        }
    }
    for (glyph, code) in found.glyphs.iter_mut().zip(codes) {
        if let (Code::Byte(byte @ b'!'..=b'~'), true) = (*code, is_misread(font, &glyph.text)) {
            glyph.text = char::from(byte).into();
        }
    }
    Ok(found)
}
