//! What is known of one font's glyphs: which characters they are, and how wide.

use lopdf::{Dictionary, Document, Object};
use unicode_normalization::UnicodeNormalization;

use super::{composite, specimen};
use crate::Reason;
use crate::convert::limits::{Allowance, GLYPH_TEXT_BYTES};

/// The one or two bytes of a string that stand for a glyph.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code {
    Byte(u8),
    Pair(u16),
}

#[derive(Clone, Default)]
pub struct Glyph {
    /// A blank glyph's is a space.
    pub text: String,
    /// At size 1.
    pub width: f32,
}

/// The glyphs of one font that the document uses.
#[derive(Default)]
pub struct Glyphs {
    /// In order.
    codes: Vec<Code>,
    all: Vec<Glyph>,
    /// How much larger the font draws than it is asked to.
    pub scale: f32,
    pub is_bold: bool,
    pub is_monospace: bool,
}

/// A glyph's text as one would type it, and search for it.
fn as_typed(text: &str) -> String {
    let text = &text[..text.floor_char_boundary(GLYPH_TEXT_BYTES)];
    // Ligatures, Arabic's shapes, and the radicals that some fonts give for the Han characters that look the same.
    let is_a_shape =
        |character| matches!(character, '\u{FB00}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' | '\u{2F00}'..='\u{2FDF}');
    match text.trim() {
        "" => " ".into(),
        text if text.contains(is_a_shape) => text.nfkc().collect(),
        text => text.into(),
    }
}

/// Fonts seldom say that they are monospace. Digits are so in any font, and so are Han characters.
fn look_monospace(glyphs: &[Glyph], scale: f32, says_so: bool) -> bool {
    let letters = glyphs.iter().filter(|glyph| glyph.text.starts_with(|letter: char| letter.is_ascii_alphabetic()));
    let widths: Vec<_> = letters.map(|glyph| glyph.width).collect();
    (says_so || widths.len() >= 8)
        && widths.iter().all(|width| (width - widths[0]).abs() < 0.005)
        && glyphs.iter().all(|glyph| glyph.width < 0.9 * scale)
}

impl Glyphs {
    /// `codes` are in order.
    pub fn learn(
        document: &Document,
        font: &Dictionary,
        codes: Vec<Code>,
        unpacked_bytes: &Allowance,
    ) -> Result<Self, Reason> {
        let name = String::from_utf8_lossy(font.get(b"BaseFont").and_then(Object::as_name).unwrap_or_default());
        let mut found = specimen::Found::default();
        if composite::is_composite(font) {
            found.glyphs = composite::glyphs(document, font, &codes, unpacked_bytes)?;
            let (unknown_codes, unknown): (Vec<Code>, Vec<_>) =
                codes.iter().zip(&mut found.glyphs).filter(|(_, glyph)| glyph.text.is_empty()).unzip();
            if !unknown.is_empty() {
                let guesses = specimen::read(document, font, &unknown_codes, unpacked_bytes)?.glyphs;
                unknown.into_iter().zip(guesses).for_each(|(glyph, guess)| glyph.text = guess.text);
            }
        } else {
            found = specimen::read(document, font, &codes, unpacked_bytes)?;
        }
        let all: Vec<_> = found.glyphs.iter().map(|glyph| Glyph { text: as_typed(&glyph.text), ..*glyph }).collect();
        let scale = found.scale.unwrap_or(1.0);
        let is_monospace =
            look_monospace(&all, scale, found.is_monospace || name.contains("Mono") || name.contains("Courier"));
        Ok(Self {
            codes,
            all,
            scale,
            is_bold: found.is_bold || pdf_inspector::extractor::is_bold_font(&name),
            is_monospace,
        })
    }

    /// A glyph's text, and its width at size 1.
    pub fn get(&self, code: Code) -> (&str, f32) {
        self.codes.binary_search(&code).map_or((" ", 0.0), |index| (&self.all[index].text, self.all[index].width))
    }
}
