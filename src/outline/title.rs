//! A title as a reader sees it.

use std::borrow::Cow;

use pulldown_cmark::{Event, Options, Parser};
use unicode_normalization::UnicodeNormalization;

fn is_han(character: char) -> bool {
    matches!(character, '\u{4E00}'..='\u{9FFF}')
}

/// Text with differences of case, width, spacing and the shape of quotes removed.
pub fn fold(text: &str) -> String {
    // Looking characters up in Unicode's tables is most of a search, and these are not in them.
    let is_simple = |character: char| character.is_ascii() || is_han(character);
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
    let mut tidy = String::with_capacity(folded.len());
    for word in folded.split_whitespace() {
        // Beside a Han character, a space is a matter of taste.
        if !tidy.is_empty() && !tidy.ends_with(is_han) && !word.starts_with(is_han) {
            tidy.push(' ');
        }
        tidy.push_str(word);
    }
    tidy
}

/// The number that `numeral` spells, as in `一百零八`, `一〇八` or `0108`.
fn number_of(numeral: &str) -> Option<u32> {
    let (mut total, mut digits) = (0_u32, None::<u32>);
    for character in numeral.chars() {
        if let Some(&(_, unit)) = [('十', 10), ('百', 100), ('千', 1000)].iter().find(|(sign, _)| *sign == character)
        {
            total = total.checked_add(digits.take().unwrap_or(1).checked_mul(unit)?)?;
        } else {
            digits = Some(digits.unwrap_or(0).checked_mul(10)?.checked_add(digit_of(character)?)?);
        }
    }
    total.checked_add(digits.unwrap_or(0))
}

fn digit_of(character: char) -> Option<u32> {
    match character {
        '〇' => Some(0),
        '两' | '兩' => Some(2),
        _ => character
            .to_digit(10)
            .or_else(|| Some("零一二三四五六七八九".chars().zip(0..).find(|(sign, _)| *sign == character)?.1)),
    }
}

/// A `folded` title with its first ordinal, such as `第四章`, written as `第4章`, if it has one.
pub fn with_digits(folded: &str) -> Option<String> {
    let (before, rest) = folded.split_once('第')?;
    let after = rest.trim_start_matches(|character| digit_of(character).is_some() || "十百千".contains(character));
    let numeral = rest.strip_suffix(after).filter(|numeral| !numeral.is_empty() && after.starts_with(is_han))?;
    Some(format!("{before}第{}{after}", number_of(numeral)?))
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
