//! Markdown and MDX.
//!
//! `pulldown-cmark` finds `CommonMark`'s headings, code blocks and HTML blocks (`blocks`), in a `skeleton` of the
//! document. What `CommonMark` lacks is found apart from it: `tables`, `maths` and `indented_fences`. A heading that overlaps one of those
//! is a misreading, such as a line of a formula that is just `=`, and is dropped.

mod blocks;
mod front_matter;
mod indented_fences;
mod maths;
mod skeleton;
mod tables;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::html::HtmlReader;
use super::layout::MAX_TITLE_BYTES;
use super::lines::line_end;
use super::{Format, Layout, Title, chapters, range_of};
use crate::{Control, Result};
use blocks::{Block, Kind};
use skeleton::Dialect;

const BLANK: [char; 4] = [' ', '\t', '\r', '\n'];

pub static MARKDOWN: Format = Format::new(
    super::Kind::Prose,
    "markdown",
    &[".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd", ".mdc", "llms.txt", "llms-full.txt"],
    |text, control| parse(text, Dialect::Markdown, control),
);

pub static MDX: Format =
    Format::new(super::Kind::Prose, "mdx", &[".mdx"], |text, control| parse(text, Dialect::Mdx, control));

/// Text with no name is Markdown. If it has no headings, its chapter lines count.
pub static UNNAMED: Format = Format::new(super::Kind::Prose, "markdown", &[], |text, control| {
    let mut layout = parse(text, Dialect::Markdown, control)?;
    if layout.headings.is_empty() {
        chapters::add_chapters(text, &mut layout, control)?;
    }
    Ok(layout)
});

fn atx_title(line: &str) -> &str {
    let content = line.trim_matches(BLANK).trim_start_matches('#');
    let unclosed = content.trim_end_matches('#');
    if unclosed.ends_with(BLANK) { unclosed } else { content }.trim_matches(BLANK)
}

/// Whether `bytes` overlaps one of `stretches`, which are in order and apart.
fn overlaps(stretches: &[Range<usize>], bytes: &Range<usize>) -> bool {
    let next = stretches.get(stretches.partition_point(|stretch| stretch.end <= bytes.start));
    next.is_some_and(|stretch| stretch.start < bytes.end)
}

/// MDX's comments and template literals that span lines, in order.
fn scripts(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut from) = (Vec::new(), 0);
    let mut kinds = vec![("{/*", "*/}"), ("{`", "`}")];
    for (start, _) in text.match_indices('{') {
        let Some(kind) = kinds.iter().position(|(opener, _)| start >= from && text[start..].starts_with(opener)) else {
            continue;
        };
        if text[..start].ends_with('`') {
            continue;
        }
        let (opener, closer) = kinds[kind];
        let Some(length) = text[start + opener.len()..].find(closer) else {
            kinds.remove(kind);
            continue;
        };
        from = start + opener.len() + length + closer.len();
        found.extend(text[start..from].contains('\n').then_some(start..from));
    }
    found
}

fn parse(text: &str, dialect: Dialect, control: &Control) -> Result<Layout> {
    let (mut layout, mut html) = (Layout::default(), HtmlReader::new(text, control));
    let tables = tables::find(text);
    let table_bytes: Vec<_> = tables.iter().map(|table| table.bytes.clone()).collect();
    let mut formulas = maths::find(text);
    layout.kept_whole.clone_from(&formulas);
    // A formula on one line may be part of a title.
    formulas.retain(|formula| text[formula.clone()].contains('\n'));

    let scripts = if dialect == Dialect::Mdx { scripts(text) } else { Vec::new() };

    let (mut fenced, mut indented) = (Vec::new(), Vec::new());
    let start = front_matter::end(text);
    blocks::read(text, start, dialect, blocks::WINDOW_BYTES, control, |Block { kind, bytes }| {
        let is_misread = || [&formulas, &table_bytes, &scripts].iter().any(|stretches| overlaps(stretches, &bytes));
        match kind {
            Kind::Heading { .. } if is_misread() => {}
            Kind::Heading { level, underline_start: None } => {
                layout.add_heading(level, Title::Source(range_of(text, atx_title(&text[bytes.clone()]))), bytes)?;
            }
            // So much text before a rule was not meant as a title.
            Kind::Heading { underline_start: Some(end), .. } if end - bytes.start > MAX_TITLE_BYTES => {}
            // Nor was the end of an admonition.
            Kind::Heading { underline_start: Some(end), .. } if text[bytes.start..end].trim_end().ends_with(":::") => {}
            Kind::Heading { level, underline_start: Some(end) } => {
                layout.add_heading(level, Title::Source(bytes.start..end), bytes)?;
            }
            Kind::IndentedCode => indented.push(bytes),
            Kind::FencedCode => {
                layout.add_block(text, bytes.clone(), line_end(text, bytes.start));
                fenced.push(bytes);
            }
            Kind::Html { is_top_level } => html.read(bytes, is_top_level, &mut layout)?,
        }
        Ok(())
    })?;
    let indented_fences = indented_fences::find(text, &fenced);
    for bytes in &indented_fences {
        layout.add_block(text, bytes.clone(), line_end(text, bytes.start));
    }
    // What the parser took for indented code may be the rest of such a block.
    for bytes in indented.into_iter().filter(|bytes| !overlaps(&indented_fences, &(bytes.start..bytes.start + 1))) {
        layout.keep_whole(text, bytes);
    }
    let is_code = |bytes: &Range<usize>| overlaps(&fenced, bytes) || overlaps(&indented_fences, bytes);
    for table in tables.into_iter().filter(|table| !is_code(&table.bytes)) {
        layout.add_block(text, table.bytes, table.body_start);
    }
    html.finish(&mut layout);
    Ok(layout)
}
