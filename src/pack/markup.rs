//! How a prompt sets out its files.

use std::collections::HashSet;
use std::fmt::Write;

use crate::find::Passage;

/// A path that can neither end an attribute, nor open a tag, nor start a line.
pub fn escaped(path: &str) -> String {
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

/// `text` between tags that it cannot close. The opening one has the `path`, and then any other `attributes`.
pub fn wrapped(tag: &str, path: &str, attributes: &str, text: &str) -> String {
    let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    let tag = unclosed_tag(tag, text);
    ["<", &tag, " path=\"", &escaped(path), "\"", attributes, ">\n", text, line_end, "</", &tag, ">\n"].concat()
}

/// Some of a file's lines.
pub fn passage(Passage { path, start_line, end_line, text, .. }: &Passage) -> String {
    wrapped("passage", path, &format!(" lines=\"{start_line}-{end_line}\""), text)
}
