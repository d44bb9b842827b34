//! Jupyter notebooks: their Markdown, their code in fences, and the start of each output that is text. Never pictures.

use std::fmt;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};

use super::limits::{ELEMENTS, OUTPUT_LINE_BYTES, OUTPUT_LINES};
use super::markdown::Markdown;
use crate::Reason;

#[derive(Deserialize)]
struct Notebook {
    cells: Option<Vec<Cell>>,
    /// Where version 3 of the format keeps its cells.
    worksheets: Option<Vec<Worksheet>>,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Deserialize)]
struct Worksheet {
    cells: Vec<Cell>,
}

#[derive(Default, Deserialize)]
struct Metadata {
    language_info: Option<LanguageInfo>,
    kernelspec: Option<Kernel>,
}

#[derive(Deserialize)]
struct LanguageInfo {
    name: Option<String>,
}

#[derive(Deserialize)]
struct Kernel {
    language: Option<String>,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(rename = "cell_type")]
    kind: String,
    #[serde(default, alias = "input")]
    source: Text,
    /// That of a `heading` cell, in version 3.
    level: Option<usize>,
    outputs: Option<Vec<Output>>,
}

#[derive(Deserialize)]
struct Output {
    text: Option<Text>,
    data: Option<Data>,
    #[serde(rename = "ename")]
    error_name: Option<String>,
    #[serde(rename = "evalue")]
    error_message: Option<Text>,
}

#[derive(Deserialize)]
struct Data {
    #[serde(rename = "text/plain")]
    plain: Option<Text>,
}

/// A string, or a list of its lines.
#[derive(Default)]
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Text {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string or a list of strings")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut lines: A) -> Result<Self, A::Error> {
        while let Some(line) = lines.next_element::<String>()? {
            self.0.push_str(&line);
        }
        Ok(self)
    }
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

static PICTURE: LazyLock<Regex> = LazyLock::new(|| pattern(r"data:[a-z]+/[a-z0-9.+-]+;base64,[A-Za-z0-9+/=\r\n]+"));
static COLOUR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\x1B\[[0-9;?]*[A-Za-z]"));

impl Output {
    fn into_text(self) -> Option<String> {
        let error = self.error_name.map(|name| format!("{name}: {}", self.error_message.unwrap_or_default().0));
        // `<Figure size 640x480 with 1 Axes>` and its like only stand in for what is not text.
        let is_stand_in = |Text(text): &Text| text.starts_with('<') && text.ends_with('>') && !text.contains('\n');
        let shown = self.data.and_then(|data| data.plain).filter(|text| !is_stand_in(text));
        error.or(self.text.or(shown).map(|text| text.0))
    }
}

/// The start of an output, as a terminal would show it, and how much is left out.
fn shortened(output: &str) -> String {
    let plain = COLOUR.replace_all(output, "");
    let mut lines = plain.trim_end().lines();
    let mut kept = Vec::new();
    for line in lines.by_ref().take(OUTPUT_LINES) {
        // A progress bar writes over itself.
        let line = line.rsplit('\r').find(|state| !state.is_empty()).unwrap_or_default();
        let end = line.floor_char_boundary(OUTPUT_LINE_BYTES);
        kept.push(format!("{}{}", &line[..end], if end < line.len() { "…" } else { "" }));
    }
    kept.extend(Some(lines.count()).filter(|&more| more > 0).map(|more| format!("… {more} more lines")));
    kept.join("\n")
}

/// The fence that a cell opens and does not close. Jupyter closes it at the end of the cell.
fn open_fence(markdown: &str) -> Option<&str> {
    markdown.lines().fold(None, |open: Option<&str>, line| {
        let line = line.trim_start();
        let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(['`', '~']).len());
        match open {
            Some(opening) => (!fence.starts_with(opening) || !rest.trim().is_empty()).then_some(opening),
            None => (fence.len() >= 3 && !rest.contains('`')).then_some(fence),
        }
    })
}

pub fn convert(bytes: &[u8]) -> Result<Markdown, Reason> {
    let (json, ..) = encoding_rs::UTF_8.decode(bytes);
    if !json.trim_start().starts_with('{') {
        return Err(Reason::Misnamed);
    }
    if memchr::memchr_iter(b'{', json.as_bytes()).count() > ELEMENTS {
        return Err(Reason::TooComplex);
    }
    let Notebook { cells, worksheets, metadata } = serde_json::from_str(&json).map_err(|_| Reason::Damaged)?;
    let old_cells = worksheets.map(|sheets| sheets.into_iter().flat_map(|sheet| sheet.cells).collect());
    let language = metadata.language_info.and_then(|info| info.name);
    let language = language.or(metadata.kernelspec.and_then(|kernel| kernel.language)).unwrap_or_default();

    let mut markdown = Markdown::default();
    for Cell { kind, source: Text(source), level, outputs } in cells.or(old_cells).ok_or(Reason::Misnamed)? {
        match kind.as_str() {
            "markdown" => {
                let closing = open_fence(&source).unwrap_or_default();
                markdown.verbatim(&format!("{}\n{closing}", PICTURE.replace_all(source.trim_end(), "")))?;
            }
            "heading" => markdown.heading(level.unwrap_or(1), &source)?,
            "code" => markdown.code(&language, &source)?,
            _ => markdown.code("", &source)?,
        }
        // A loop that prints gives an output for each line.
        let texts = outputs.into_iter().flatten().filter_map(Output::into_text);
        let lines: Vec<_> = texts.map(|text| text.trim_end().to_owned()).collect();
        markdown.code("output", &shortened(&lines.join("\n")))?;
    }
    Ok(markdown)
}
