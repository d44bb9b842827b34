//! Writes `anydoc`'s model of a document as Markdown.
//!
//! The library's own writer takes only a whole file, so it cannot be given headings for slides. It also spends tokens
//! on anchors and on links within the document, which are left out here.

use std::collections::HashMap;

use anydoc::model::{
    Block, CellSlot, Document, Inline, LinkTarget, List, MarkerKind, Style, checkbox_text, inlines_to_plain_text,
};

use super::{Kind, slides};
use crate::Reason;
use crate::convert::markdown::{Markdown, Table, backticks_around};

struct Writer<'a> {
    kind: Kind,
    /// The number of each footnote or endnote, by its id.
    note_numbers: HashMap<&'a str, usize>,
}

/// Adds `text` in `style`. The marks go inside any spaces at its ends, or Markdown would not read them.
fn push_styled(out: &mut String, text: &str, style: Style) {
    let core = text.trim();
    let marks = [(style.strike, "~~"), (style.bold, "**"), (style.italic, "*")];
    let mut opening: String = marks.iter().filter(|(is_on, _)| *is_on).map(|(_, mark)| *mark).collect();
    if style.code {
        opening = backticks_around(core, 1);
    }
    if opening.is_empty() || core.is_empty() {
        return out.push_str(text);
    }
    let (before, after) = (&text[..text.len() - text.trim_start().len()], &text[text.trim_end().len()..]);
    out.extend([before, &opening, core, &opening.chars().rev().collect::<String>(), after]);
}

/// The cells of a row, each with its column.
fn cells(row: &[CellSlot]) -> impl Iterator<Item = (usize, &[Block])> {
    row.iter().enumerate().filter_map(|(column, slot)| match slot {
        CellSlot::Origin(cell) => Some((column, cell.blocks.as_slice())),
        CellSlot::Covered { .. } => None,
    })
}

/// Each item's number as the document shows it, or `-`.
fn labels(list: &List) -> impl Iterator<Item = (String, &[Block])> {
    list.items.iter().zip(0..).map(|(item, index)| {
        let counted = || list.marker.label(list.start.saturating_add(index));
        (item.marker_label.clone().unwrap_or_else(counted), item.blocks.as_slice())
    })
}

impl Writer<'_> {
    fn push_inlines(&self, out: &mut String, inlines: &[Inline]) {
        let style_of = |inline: &Inline| if let Inline::Text { style, .. } = inline { Some(*style) } else { None };
        // Word cuts a run of one style wherever it was edited.
        for run in inlines.chunk_by(|one, next| style_of(one).is_some() && style_of(one) == style_of(next)) {
            match &run[0] {
                Inline::Text { style, .. } => push_styled(out, &inlines_to_plain_text(run), *style),
                Inline::Link { content, target: LinkTarget::External(url) }
                    if *url != inlines_to_plain_text(content) =>
                {
                    out.extend(["[", &self.inlines(content), "](", url, ")"]);
                }
                Inline::Link { content, .. } => self.push_inlines(out, content),
                Inline::Image { alt, .. } if !alt.trim().is_empty() => out.extend(["![", alt.trim(), "]"]),
                Inline::NoteRef(id) => {
                    out.extend(self.note_numbers.get(id.as_str()).map(|number| format!("[^{number}]")));
                }
                Inline::LineBreak => out.push('\n'),
                Inline::Math(formula) => out.extend(["$", formula.trim(), "$"]),
                Inline::Checkbox(is_checked) => out.push_str(checkbox_text(*is_checked)),
                Inline::Image { .. } | Inline::Anchor(_) => {}
            }
        }
    }

    fn inlines(&self, inlines: &[Inline]) -> String {
        let mut text = String::new();
        self.push_inlines(&mut text, inlines);
        text
    }

    /// Adds blocks as running text, for a table's cell.
    fn push_flat(&self, out: &mut String, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Heading { content, .. } | Block::Paragraph(content) => self.push_inlines(out, content),
                Block::List(list) => labels(list).for_each(|(label, item)| {
                    out.extend([&label, " "]);
                    self.push_flat(out, item);
                }),
                Block::Table(table) => {
                    table.grid.iter().flat_map(|row| cells(row)).for_each(|(_, cell)| self.push_flat(out, cell));
                }
                Block::BlockQuote(quoted) => self.push_flat(out, quoted),
                Block::CodeBlock { text, .. } | Block::Math(text) => out.push_str(text),
                Block::Rule => {}
            }
            out.push('\n');
        }
    }

    fn table(&self, out: &mut Markdown, grid: &[Vec<CellSlot>]) -> Result<(), Reason> {
        // A table of one column is a frame around ordinary text.
        if self.kind != Kind::Sheets && grid.iter().all(|row| row.len() <= 1) {
            return grid.iter().flat_map(|row| cells(row)).try_for_each(|(_, cell)| self.blocks(out, cell));
        }
        let (mut table, mut text) = (Table::default(), String::new());
        for row in grid {
            table.start_row();
            for (column, cell) in cells(row) {
                text.clear();
                self.push_flat(&mut text, cell);
                table.add(column, &text)?;
            }
        }
        out.table(&table)
    }

    fn list(&self, out: &mut Markdown, list: &List) -> Result<(), Reason> {
        for (index, (label, item)) in labels(list).enumerate() {
            let is_markdowns = matches!(list.marker, MarkerKind::Bullet | MarkerKind::Decimal)
                && list.items[index].marker_label.is_none()
                && label.len() <= 10;
            if is_markdowns {
                out.item(&format!("{label} "), index == 0, |out| self.blocks(out, item))?;
                continue;
            }
            // Markdown has no `a.` or `2.1`, so such a label starts the item's text.
            let (first, rest) = match item {
                [Block::Paragraph(first), rest @ ..] => (self.inlines(first), rest),
                _ => (String::new(), item),
            };
            out.item("- ", index == 0, |out| {
                out.paragraph(&format!("{label} {first}"))?;
                self.blocks(out, rest)
            })?;
        }
        Ok(())
    }

    fn blocks<'b>(&self, out: &mut Markdown, blocks: impl IntoIterator<Item = &'b Block>) -> Result<(), Reason> {
        blocks.into_iter().try_for_each(|block| match block {
            Block::Heading { level, content, .. } => {
                let level = if self.kind == Kind::Prose { *level } else { 1 };
                out.heading(level.into(), &inlines_to_plain_text(content))?;
                // A title is plain, so the marks of its notes follow it.
                let notes: Vec<_> =
                    content.iter().filter(|inline| matches!(inline, Inline::NoteRef(_))).cloned().collect();
                out.paragraph(&self.inlines(&notes))
            }
            Block::Paragraph(content) => out.paragraph(&self.inlines(content)),
            Block::List(list) => self.list(out, list),
            Block::Table(table) => self.table(out, &table.grid),
            Block::BlockQuote(quoted) => out.quote(|out| self.blocks(out, quoted)),
            Block::CodeBlock { lang, text } => out.code(lang.as_deref().unwrap_or_default(), text),
            Block::Math(formula) => out.paragraph(&format!("$$\n{formula}\n$$")),
            Block::Rule => Ok(()),
        })
    }

    /// A slide is headed by its number and its title, wherever that stands among its shapes. Many have their title in a
    /// plain box, so with no other, a short first paragraph serves.
    fn slide(&self, out: &mut Markdown, number: usize, blocks: &[Block]) -> Result<(), Reason> {
        let has_title = blocks.iter().any(|block| matches!(block, Block::Heading { .. }));
        let (mut titles, mut body) = (Vec::new(), Vec::new());
        for (index, block) in blocks.iter().enumerate() {
            match block {
                Block::Heading { content, .. } => titles.push(inlines_to_plain_text(content)),
                Block::Paragraph(content) if index == 0 && !has_title && is_short_text(content) => {
                    titles.push(inlines_to_plain_text(content));
                }
                _ => body.push(block),
            }
        }
        let colon = if titles.is_empty() { "" } else { ": " };
        out.heading(1, &format!("Slide {number}{colon}{}", titles.join(" ")))?;
        self.blocks(out, body)
    }
}

fn is_short_text(inlines: &[Inline]) -> bool {
    const MAX_TITLE_BYTES: usize = 100;
    inlines.iter().all(|inline| matches!(inline, Inline::Text { .. }))
        && (1..=MAX_TITLE_BYTES).contains(&inlines_to_plain_text(inlines).trim().len())
}

/// `first_sheet` names a workbook's sheet if the model does not.
pub fn write(document: &Document, kind: Kind, first_sheet: Option<&str>) -> Result<Markdown, Reason> {
    let note_numbers = document.notes.iter().map(|note| note.id.as_str()).zip(1..).collect();
    let (writer, mut out) = (Writer { kind, note_numbers }, Markdown::default());
    if kind == Kind::Sheets && matches!(document.blocks.first(), Some(Block::Table(_))) {
        out.heading(1, first_sheet.unwrap_or("Sheet 1"))?;
    }
    let mut parts = document.blocks.split(slides::is_mark);
    writer.blocks(&mut out, parts.next().unwrap_or_default())?;
    parts.zip(1..).try_for_each(|(slide, number)| writer.slide(&mut out, number, slide))?;
    for (note, number) in document.notes.iter().zip(1..) {
        let mut text = String::new();
        writer.push_flat(&mut text, &note.blocks);
        out.paragraph(&format!("[^{number}]: {}", text.trim()))?;
    }
    Ok(out)
}
