//! A page's lines in reading order, and how they are written.

use std::collections::HashMap;

use pdf_inspector::TextItem;
use pdf_inspector::extractor::group_into_lines_preserving_all_text;
use pdf_inspector::types::TextLine;

use super::drawing::Drawing;
use crate::Reason;
use crate::convert::markdown::Markdown;

/// Baselines that are more than this many times the type's size apart have a paragraph's break between them.
const PARAGRAPH_GAP: f32 = 1.5;

pub struct Line {
    pub text: String,
    /// Where it starts and ends, and its baseline, in points from the page's bottom left corner.
    pub right: f32,
    pub y: f32,
    pub size: f32,
    pub is_code: bool,
    /// Whether a heading says just the same, and stands in its place.
    pub is_replaced: bool,
}

pub struct Heading {
    /// The index of the line that it stands before.
    pub line: usize,
    pub level: usize,
    pub title: String,
}

pub struct Page {
    pub lines: Vec<Line>,
    /// In the order of their lines.
    pub headings: Vec<Heading>,
}

/// The size of type in which most of the text is set.
pub fn body_size(pages: &[Vec<TextItem>]) -> f32 {
    let mut bytes_by_size = HashMap::new();
    for piece in pages.iter().flatten() {
        *bytes_by_size.entry(piece.font_size.round().to_bits()).or_insert(0) += piece.text.len();
    }
    bytes_by_size.into_iter().max_by_key(|&(size, bytes)| (bytes, size)).map_or(0.0, |(size, _)| f32::from_bits(size))
}

impl Line {
    fn of(line: &TextLine) -> Self {
        let pieces = || line.items.iter();
        Self {
            text: line.text(),
            right: pieces().map(|piece| piece.x + piece.width).fold(f32::MIN, f32::max),
            y: line.y,
            size: pieces().map(|piece| piece.font_size).fold(0.0, f32::max),
            is_code: pieces().all(|piece| piece.fixed_pitch == Some(true) && piece.text.is_ascii()),
            is_replaced: false,
        }
    }

    fn continues(&self, above: &Self) -> bool {
        self.is_code == above.is_code && (0.0..PARAGRAPH_GAP * self.size).contains(&(above.y - self.y))
    }
}

fn write_lines(lines: &[Line], out: &mut Markdown) -> Result<(), Reason> {
    for block in lines.chunk_by(|above, line| line.continues(above)) {
        let text: Vec<_> = block.iter().filter(|line| !line.is_replaced).map(|line| line.text.as_str()).collect();
        if block[0].is_code { out.code("", &text.join("\n")) } else { out.paragraph(&text.join("\n")) }?;
    }
    Ok(())
}

impl Page {
    pub fn arrange(pieces: Vec<TextItem>, _drawing: &Drawing) -> Self {
        Self {
            lines: group_into_lines_preserving_all_text(pieces).iter().map(Line::of).collect(),
            headings: Vec::new(),
        }
    }

    pub fn write(&self, out: &mut Markdown) -> Result<(), Reason> {
        let mut written = 0;
        for heading in &self.headings {
            write_lines(&self.lines[written..heading.line], out)?;
            out.heading(heading.level, &heading.title)?;
            written = heading.line;
        }
        write_lines(&self.lines[written..], out)
    }
}
