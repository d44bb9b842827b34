//! Finds headings by title.

use pulldown_cmark::{Event, Options, Parser};
use unicode_normalization::UnicodeNormalization;

use crate::format::Heading;

/// A longer title is matched only as written, since parsing takes about 50 bytes of memory for each mark.
const MAX_RENDERED_BYTES: usize = 4096;

/// Text with differences of case, width and spacing removed.
fn fold(text: &str) -> String {
    // Looking characters up in Unicode's tables is most of a search, and these are not in them.
    let is_simple = |character: char| character.is_ascii() || matches!(character, '\u{4E00}'..='\u{9FFF}');
    let folded: String = if text.chars().all(is_simple) {
        text.to_ascii_lowercase()
    } else {
        text.nfkc().flat_map(char::to_lowercase).collect()
    };
    let is_tidy = !folded.starts_with(' ')
        && !folded.ends_with(' ')
        && !folded.contains("  ")
        && !folded.contains(|c: char| c.is_whitespace() && c != ' ');
    if is_tidy { folded } else { folded.split_whitespace().collect::<Vec<_>>().join(" ") }
}

/// A title as a reader sees it, folded, if it may hold markup.
fn rendered(title: &str) -> Option<String> {
    if title.len() > MAX_RENDERED_BYTES
        || !title.bytes().any(|byte| matches!(byte, b'*' | b'_' | b'`' | b'[' | b'<' | b'~' | b'&' | b'\\'))
    {
        return None;
    }
    let mut visible = String::new();
    // The definitions of reference links are elsewhere in the document, so every `[label]` is taken for a link.
    let (line, any_link) = (format!("# {title} #"), |_| Some(("".into(), "".into())));
    for event in Parser::new_with_broken_link_callback(&line, Options::ENABLE_STRIKETHROUGH, Some(any_link)) {
        if let Event::Text(text) | Event::Code(text) = event {
            visible.push_str(&text);
        }
    }
    Some(fold(&visible))
}

/// The indices of the headings that `wanted` names, best first: those whose title it is as written, then those
/// whose title it is but for case, width and inline markup, then those whose title holds it.
pub fn search(source: &str, headings: &[Heading], wanted: &str) -> Vec<usize> {
    let wanted = wanted.trim();
    // A model often copies the line, markers and all.
    let unmarked = wanted.trim_start_matches('#').strip_prefix(' ').unwrap_or(wanted);
    // Markup in either may be literal (`__init__`, `Vec<T>`), so both readings of both are tried.
    let forms = [Some(fold(wanted)), Some(fold(unmarked)), rendered(unmarked)];
    let forms = || forms.iter().flatten().filter(|form| !form.is_empty());
    let rank = |title: &str| {
        if title == wanted {
            return Some(0);
        }
        let seen = [Some(fold(title)), rendered(title)];
        let seen = || seen.iter().flatten();
        if forms().any(|form| seen().any(|title| title == form)) {
            return Some(1);
        }
        forms().any(|form| seen().any(|title| title.contains(form))).then_some(2)
    };
    let mut ranked: Vec<_> = headings
        .iter()
        .enumerate()
        .filter_map(|(index, heading)| Some((rank(&heading.title(source))?, index)))
        .collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, index)| index).collect()
}
