//! What a word is, in a question and in a text alike.
//!
//! A word ends at anything that is no letter or digit, between a letter and a digit, and where the case changes inside a name: `readHTTPHeader` and
//! `read_http_header` are the same three words. Where a script puts no spaces between words, or glues particles to them,
//! each character is one.

use rust_stemmers::{Algorithm, Stemmer};

/// A longer run of letters is a hash or Base64, and is not followed to its end.
const MAX_WORD_BYTES: usize = 64;

/// Han, kana, Hangul, and the scripts of South-East Asia.
pub fn stands_alone(character: char) -> bool {
    matches!(character, '\u{0E00}'..='\u{0EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' | '\u{3005}'..='\u{9FFF}'
        | '\u{AC00}'..='\u{D7A3}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}')
}

/// Whether no word goes across the offset `at`.
pub fn is_boundary(text: &str, at: usize) -> bool {
    let mut after = text[at..].chars();
    let (Some(before), Some(next)) = (text[..at].chars().next_back(), after.next()) else { return true };
    if !before.is_alphanumeric() || !next.is_alphanumeric() || stands_alone(before) || stands_alone(next) {
        return true;
    }
    if before.is_numeric() != next.is_numeric() {
        return true;
    }
    // The `H` of `HTTPHeader` starts a word, and the `L` of `URLs` does not.
    let mut small_letters = after.take_while(|character| character.is_lowercase());
    let mut starts_word = || small_letters.next().is_some_and(|first| first != 's' || small_letters.next().is_some());
    next.is_uppercase() && (!before.is_uppercase() || starts_word())
}

/// The first boundary from `at` on.
pub fn word_end(text: &str, at: usize) -> usize {
    let limit = text.floor_char_boundary(at + MAX_WORD_BYTES);
    (at..limit).find(|&end| text.is_char_boundary(end) && is_boundary(text, end)).unwrap_or(limit)
}

/// The words of `text`, in order.
pub fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = &text[text.find(char::is_alphanumeric)?..];
        let word;
        (word, text) = text.split_at(word_end(text, text.ceil_char_boundary(1)));
        Some(word)
    })
}

/// What the forms of a word have in common, in lower case: `pars` for `Parsing` and `parsed`.
pub fn stem(word: &str) -> String {
    let is_cyrillic = word.starts_with(|character| matches!(character, '\u{0400}'..='\u{04FF}'));
    Stemmer::create(if is_cyrillic { Algorithm::Russian } else { Algorithm::English })
        .stem(&word.to_lowercase())
        .into_owned()
}
