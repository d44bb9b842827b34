//! A title as a reader sees it.

use std::borrow::Cow;

use pulldown_cmark::{Event, Options, Parser};
use unicode_normalization::UnicodeNormalization;

/// Text with differences of case, width, spacing and the shape of quotes removed.
pub fn fold(text: &str) -> String {
    // Looking characters up in Unicode's tables is most of a search, and these are not in them.
    let is_simple = |character: char| character.is_ascii() || matches!(character, '\u{4E00}'..='\u{9FFF}');
    let straighten = |character| match character {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        // A listing shows a tab as this symbol.
        '␉' => ' ',
        other => other,
    };
    let folded: String = if text.chars().all(is_simple) {
        text.to_ascii_lowercase()
    } else {
        text.nfkc().map(straighten).flat_map(char::to_lowercase).collect()
    };
    let is_tidy = !folded.starts_with(' ')
        && !folded.ends_with(' ')
        && !folded.contains("  ")
        && !folded.contains(|c: char| c.is_whitespace() && c != ' ');
    if is_tidy { folded } else { folded.split_whitespace().collect::<Vec<_>>().join(" ") }
}

/// Whether the text after a `{` is an attribute list: `#id` or `.class`, `: #id` in `MkDocs`, `/* #id */` in MDX.
fn is_attributes(inside: &str) -> bool {
    inside.trim_start_matches([' ', ':', '/', '*']).starts_with(['#', '.'])
}

fn without_attributes(mut title: &str) -> String {
    let mut kept = String::new();
    while let Some((before, (inside, after))) =
        title.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    {
        // Pandoc writes an anchor as `[]{#id}`, and Docusaurus escapes the brace.
        let shown = if is_attributes(inside) {
            before.trim_end_matches("[]").trim_end_matches('\\')
        } else {
            &title[..title.len() - after.len()]
        };
        kept.push_str(shown);
        title = after;
    }
    kept + title
}

/// `title` without attributes, tags and inline markup, if it may hold any.
pub fn rendered(title: &str) -> Option<String> {
    if !title.bytes().any(|byte| matches!(byte, b'*' | b'_' | b'`' | b'[' | b'<' | b'~' | b'&' | b'\\' | b'{')) {
        return None;
    }
    let mut visible = String::new();
    // The definitions of reference links are elsewhere in the document, so every `[label]` is taken for a link.
    let (line, any_link) = (format!("# {} #", without_attributes(title)), |_| Some(("".into(), "".into())));
    for event in Parser::new_with_broken_link_callback(&line, Options::ENABLE_STRIKETHROUGH, Some(any_link)) {
        if let Event::Text(text) | Event::Code(text) = event {
            visible.push_str(&text);
        }
    }
    Some(visible.trim().into())
}

/// `title` for a listing: without the addresses of links, tags and attributes, which cost tokens and say nothing.
pub fn readable(title: Cow<str>) -> Cow<str> {
    let has_noise = title.contains("](") || title.contains("</") || title.split('{').skip(1).any(is_attributes);
    has_noise.then(|| rendered(&title)).flatten().filter(|visible| !visible.is_empty()).map_or(title, Cow::from)
}
