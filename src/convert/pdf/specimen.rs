//! Learns from `pdf-inspector` which characters a font's glyphs are, and how wide.
//!
//! That is the hard part of reading a PDF. The answer may lie in a map, an encoding, the font's own program
//! or the metrics of a standard font, and the library knows them all. But it takes only whole
//! files. So it is given a specimen: a small PDF that shows each glyph once, on a line of its own, with a mark a known
//! distance after it. What it reads on the line is the glyph's text, and where it finds the mark gives the width.

use std::io::Write;
use std::sync::LazyLock;

use lopdf::{Dictionary, Document, Object, Stream, dictionary};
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

/// Copies into `specimen` all that `font` refers to, unpacked, so that the library has nothing to unpack.
fn copy_parts(
    document: &Document,
    font: &Dictionary,
    specimen: &mut Document,
    unpacked_bytes: &Allowance,
) -> Result<(), Reason> {
    // A font that is drawn, not embedded, has resources, which may be those of the whole document.
    fn parts(dictionary: &Dictionary) -> impl Iterator<Item = &Object> {
        dictionary
            .iter()
            .filter(|(key, _)| !matches!(key.as_slice(), b"Resources" | b"CharProcs"))
            .map(|(_, value)| value)
    }
    let mut waiting: Vec<_> = parts(font).collect();
    while let Some(object) = waiting.pop() {
        unpacked_bytes.spend(size_of::<Object>() + object.as_str().or(object.as_name()).map_or(0, <[u8]>::len))?;
        match object {
            Object::Array(items) => waiting.extend(items),
            Object::Dictionary(dict) | Object::Stream(Stream { dict, .. }) => waiting.extend(parts(dict)),
            Object::Reference(id) if !specimen.has_object(*id) => {
                let Some(part) = document.objects.get(id) else { continue };
                let mut copy = part.clone();
                if let Object::Stream(stream) = &mut copy {
                    // The text can often be read without the font's shapes.
                    stream.set_plain_content(unpack_or_empty(stream, unpacked_bytes)?);
                    if memchr::memmem::find(&stream.content, b"beginbf").is_some() {
                        unpacked_bytes.spend(stream.content.len() * PDF_MAP_COST)?;
                    }
                }
                specimen.objects.insert(*id, copy);
                waiting.push(part);
            }
            _ => {}
        }
    }
    specimen.max_id = specimen.objects.keys().last().map_or(0, |id| id.0);
    Ok(())
}

fn write(mut specimen: Document, font: &Dictionary, codes: &[Code]) -> std::io::Result<Vec<u8>> {
    let (tree, font) = (specimen.new_object_id(), specimen.add_object(font.clone()));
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
    let mut specimen = Document::with_version("1.7");
    copy_parts(document, font, &mut specimen, unpacked_bytes)?;
    let specimen = write(specimen, font, codes).map_err(|_| Reason::Damaged)?;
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
