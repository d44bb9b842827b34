//! How a prompt sets out its files.

use std::collections::HashSet;
use std::fmt::Write;

/// A path that can neither end an attribute, nor open a tag, nor start a line.
fn escaped(path: &str) -> String {
    let mut escaped = String::with_capacity(path.len());
    for character in path.chars() {
        if character.is_control() || matches!(character, '"' | '&' | '<' | '>' | '\u{2028}' | '\u{2029}') {
            _ = write!(escaped, "&#{};", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// `tag`, or if `text` holds anything that reads as its closing tag, the first of `tag-1`, `tag-2`… that it does not.
/// Escaping the text instead would show the model something other than what is in the file.
fn unclosed_tag(tag: &str, text: &str) -> String {
    let mut closed = HashSet::new();
    for start in memchr::memmem::find_iter(text.as_bytes(), "</") {
        let Some((name, rest)) = text[start + 2..].trim_start().split_at_checked(tag.len()) else { continue };
        if name.eq_ignore_ascii_case(tag) {
            let digits = rest.strip_prefix('-').and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
            closed.extend([0, digits.and_then(|digits| digits.parse().ok()).unwrap_or(0)]);
        }
    }
    match (0..=closed.len()).find(|number| !closed.contains(number)) {
        None | Some(0) => tag.into(),
        Some(number) => format!("{tag}-{number}"),
    }
}

fn wrapped(tag: &str, path: &str, text: &str) -> String {
    let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    let tag = unclosed_tag(tag, text);
    ["<", &tag, " path=\"", &escaped(path), "\">\n", text, line_end, "</", &tag, ">\n"].concat()
}

/// A whole file.
pub fn whole(path: &str, text: &str) -> String {
    wrapped("file", path, text)
}

/// The start of a file.
pub fn beginning(path: &str, text: &str) -> String {
    wrapped("beginning", path, text)
}

/// One heading of an outline.
pub struct Row {
    /// From 1.
    pub level: u8,
    /// From 1.
    pub line: usize,
    pub title: String,
}

/// A file's headings down to `last_level`, each after its line's number and indented by its level.
pub fn outline(path: &str, rows: &[Row], last_level: u8) -> String {
    let mut text = String::new();
    for Row { level, line, title } in rows.iter().filter(|row| row.level <= last_level) {
        _ = writeln!(text, "{line}:{}{title}", " ".repeat(usize::from(*level)));
    }
    wrapped("outline", path, &text)
}

/// The line that names an omitted file.
pub fn name(path: &str) -> String {
    escaped(path) + "\n"
}

/// The end of a prompt: how many files were omitted, and the lines of those that there was room to name.
pub fn omitted(count: usize, names: &str) -> String {
    format!("<omitted count=\"{count}\">\n{names}</omitted>\n")
}
