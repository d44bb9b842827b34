//! HTML, as a file and inside Markdown: headings, `<pre>` and tables. `html5gum` finds the tags, so that one in a
//! comment, a script or an attribute is not taken for real.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::layout::{Continuation, MAX_TITLE_BYTES};
use super::lines::indented_start;
use super::{Format, Kind, Layout, Title};
use crate::{Control, Result};

pub static HTML: Format = Format::new(Kind::Prose, "html", &[".html", ".htm", ".xhtml"], |text, control| {
    let (mut layout, mut reader) = (Layout::default(), HtmlReader::new(text, control));
    reader.read(0..text.len(), true, &mut layout)?;
    reader.finish(&mut layout);
    Ok(layout)
});

/// Besides headings and rows, the elements that a long line is best cut before.
const BLOCKS: [&[u8]; 11] =
    [b"p", b"div", b"li", b"ul", b"ol", b"dt", b"pre", b"table", b"section", b"article", b"blockquote"];
/// Tables inside more than this many others are not looked at.
const MAX_TABLE_DEPTH: usize = 16;

struct OpenHeading {
    level: u8,
    start: usize,
    text: Vec<u8>,
    /// The `alt` of an image in it, which stands in for a title that has no text.
    alt: Vec<u8>,
}

struct OpenTable {
    start: usize,
    /// Where its `<thead>` ends, or else its first row.
    header_end: Option<usize>,
    row_start: Option<usize>,
}

/// The start tag that is being read.
#[derive(Default)]
struct OpenTag {
    start: usize,
    has_attributes: bool,
    in_alt: bool,
    opens_raw_text: bool,
}

/// Reads the stretches of a document that are HTML. A table may go on from one stretch to the next.
pub struct HtmlReader<'a> {
    text: &'a str,
    control: &'a Control,
    tag: OpenTag,
    heading: Option<OpenHeading>,
    pre_start: Option<usize>,
    tables: Vec<OpenTable>,
    /// Where the last stretch ended.
    end: usize,
}

fn heading_level(name: &[u8]) -> Option<u8> {
    if let [b'h', digit @ b'1'..=b'6'] = name { Some(digit - b'0') } else { None }
}

/// Text on one line, without the mark that site generators add as a link to the heading.
fn title_of(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let is_link_mark = |character| matches!(character, ' ' | '¶' | '🔗' | '\u{200B}' | '\u{E000}'..='\u{F8FF}');
    let text = text.trim_matches(is_link_mark);
    text.strip_prefix("# ").or(text.strip_suffix(" #")).unwrap_or(text).into()
}

impl<'a> HtmlReader<'a> {
    pub fn new(text: &'a str, control: &'a Control) -> Self {
        Self { text, control, tag: OpenTag::default(), heading: None, pre_start: None, tables: Vec::new(), end: 0 }
    }

    /// Adds what `text[bytes]` holds to `layout`; its headings only `with_headings`.
    pub fn read(&mut self, bytes: Range<usize>, with_headings: bool, layout: &mut Layout) -> Result<()> {
        let mut start = Some(bytes.start);
        while let Some(from) = start {
            start = self.read_until_empty_raw(from..bytes.end, with_headings, layout)?;
        }
        self.close_heading(bytes.end, layout)?;
        (self.pre_start, self.end) = (None, bytes.end);
        Ok(())
    }

    /// Stops after a tag such as XHTML's `<title/>`, which the tokenizer takes to open raw text, and gives that place.
    fn read_until_empty_raw(
        &mut self,
        bytes: Range<usize>,
        with_headings: bool,
        layout: &mut Layout,
    ) -> Result<Option<usize>> {
        let text = self.text;
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
            let span =
                text.floor_char_boundary(bytes.start + span.start)..text.floor_char_boundary(bytes.start + span.end);
            if self.tag.opens_raw_text && matches!(event, CallbackEvent::CloseStartTag { self_closing: true }) {
                return Some(Ok(span.end));
            }
            self.take(&event, span, with_headings, layout).err().map(Err)
        });
        emitter.naively_switch_states(true);
        Tokenizer::new_with_emitter(&text[bytes.clone()], emitter).flatten().next().transpose()
    }

    /// Ends the tables that were never closed.
    pub fn finish(mut self, layout: &mut Layout) {
        while !self.tables.is_empty() {
            self.close_table(self.end..self.end, layout);
        }
    }

    fn take(
        &mut self,
        event: &CallbackEvent,
        span: Range<usize>,
        with_headings: bool,
        layout: &mut Layout,
    ) -> Result<()> {
        self.control.check()?;
        match *event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag = OpenTag {
                    start: span.start,
                    opens_raw_text: html5gum::naive_next_state(name).is_some(),
                    ..OpenTag::default()
                };
                self.open(name, span.start, layout);
                if let Some(level) = heading_level(name).filter(|_| with_headings && self.pre_start.is_none()) {
                    self.close_heading(span.start, layout)?;
                    self.heading = Some(OpenHeading { level, start: span.start, text: Vec::new(), alt: Vec::new() });
                }
            }
            CallbackEvent::AttributeName { name } => {
                (self.tag.has_attributes, self.tag.in_alt) = (true, name == b"alt");
            }
            CallbackEvent::AttributeValue { value } if self.tag.in_alt => {
                self.heading.iter_mut().for_each(|heading| heading.alt = value.into());
            }
            CallbackEvent::CloseStartTag { .. } if self.tag.has_attributes => {
                layout.kept_whole.push(self.tag.start..span.end);
            }
            CallbackEvent::String { value } => self.add_to_title(value),
            CallbackEvent::EndTag { name } => self.close(name, span, layout)?,
            _ => {}
        }
        Ok(())
    }

    fn add_to_title(&mut self, text: &[u8]) {
        // A lone `#` is a link to the heading. White space is dropped later, so more than a title's length is kept.
        if let Some(heading) =
            self.heading.as_mut().filter(|heading| heading.text.len() < 4 * MAX_TITLE_BYTES && text != b"#")
        {
            heading.text.extend(text.iter().take(4 * MAX_TITLE_BYTES));
        }
    }

    fn open(&mut self, name: &[u8], start: usize, layout: &mut Layout) {
        let mut is_block = heading_level(name).is_some() || (BLOCKS.contains(&name) && self.tables.is_empty());
        match name {
            b"br" => self.add_to_title(b" "),
            b"pre" => self.pre_start = self.pre_start.or(Some(start)),
            b"table" if self.tables.len() < MAX_TABLE_DEPTH => {
                self.tables.push(OpenTable { start, header_end: None, row_start: None });
            }
            b"tr" => {
                self.close_row(start, layout);
                if let Some(table) = self.tables.last_mut() {
                    (table.row_start, is_block) = (Some(start), table.header_end.is_some());
                }
            }
            _ => {}
        }
        if is_block && indented_start(self.text, start).is_none() {
            layout.cuts.push(start);
        }
    }

    fn close(&mut self, name: &[u8], tag: Range<usize>, layout: &mut Layout) -> Result<()> {
        match name {
            b"pre" => layout.kept_whole.extend(self.pre_start.take().map(|start| start..tag.end)),
            b"tr" => self.close_row(tag.end, layout),
            b"thead" => self.tables.last_mut().into_iter().for_each(|table| table.header_end = Some(tag.end)),
            b"table" => self.close_table(tag, layout),
            _ if heading_level(name).is_some() => self.close_heading(tag.end, layout)?,
            _ => {}
        }
        Ok(())
    }

    /// A heading whose end tag is missing ends at the next heading, or with the HTML.
    fn close_heading(&mut self, end: usize, layout: &mut Layout) -> Result<()> {
        let Some(OpenHeading { level, start, text, alt }) = self.heading.take() else { return Ok(()) };
        let Some(title) = [text, alt].iter().map(|text| title_of(text)).find(|title| !title.is_empty()) else {
            return Ok(());
        };
        layout.add_heading(level, Title::Made(title), indented_start(self.text, start).unwrap_or(start)..end)
    }

    fn close_row(&mut self, end: usize, layout: &mut Layout) {
        let Some(table) = self.tables.last_mut() else { return };
        if let Some(start) = table.row_start.take() {
            layout.keep_whole(self.text, start..end);
            table.header_end.get_or_insert(end);
        }
    }

    fn close_table(&mut self, tag: Range<usize>, layout: &mut Layout) {
        self.close_row(tag.start, layout);
        let Some(OpenTable { start, header_end, .. }) = self.tables.pop() else { return };
        layout.keep_whole(self.text, start..tag.end);
        if let Some(header_end) = header_end.filter(|_| self.tables.is_empty()) {
            layout.introductions.push(start..header_end);
            layout.continuations.push(Continuation { within: header_end..tag.start, opening: start..header_end });
        }
    }
}
