//! Finds YAML or TOML front matter.

use crate::format::lines::{is_blank, lines};

/// Whether `line` starts with a word and a colon.
fn has_key(line: &str) -> bool {
    let key = line.split_once([':', '：']).map(|(key, _)| key.trim_end());
    key.is_some_and(|key| !key.is_empty() && !key.starts_with(['#', ' ']) && key.split(' ').count() <= 3)
}

/// Whether the lines between two `---` are settings, and not a slide or a paragraph between two rules.
fn is_yaml(block: &str) -> bool {
    let is_comment = |line: &str| line.starts_with('#') || is_blank(line);
    let could_be_yaml = |line: &str| has_key(line) || is_comment(line) || line.starts_with([' ', '\t', '-', ']', '}']);
    lines(block).next().is_some_and(has_key) || (lines(block).any(has_key) && lines(block).all(could_be_yaml))
}

/// Where the text after the front matter starts; 0 if there is none.
pub fn end(text: &str) -> usize {
    let mut lines = lines(text);
    let opening = lines.next().unwrap_or_default();
    let (closings, is_settings): (&[&str], fn(&str) -> bool) = match opening.trim_end() {
        "---" => (&["---", "..."], is_yaml),
        "+++" => (&["+++"], |_| true),
        _ => return 0,
    };
    let mut start = opening.len();
    for line in lines {
        if closings.contains(&line.trim_end()) {
            return if is_settings(&text[opening.len()..start]) { start + line.len() } else { 0 };
        }
        start += line.len();
    }
    0
}
