//! What to offer when no title matches: titles that are nearly it, and sections whose text holds its words.

use memchr::memmem::Finder;

use super::title::{fold, rendered};
use crate::format::Layout;
use crate::{Control, Result};

/// Only this much of a title is compared, since the time grows with the square of it.
const COMPARED_CHARS: usize = 64;
/// From 0 for nothing in common to 1 for the same. A title below this is not offered.
const MIN_SIMILARITY: f64 = 0.5;
/// A title whose words are near the wanted ones ranks a little below one that is as near as a whole.
const BY_WORDS_FACTOR: f64 = 0.85;
/// Only this many words are looked for in the text.
const MAX_WORDS: usize = 8;

fn compared(title: &str) -> String {
    fold(rendered(title).as_deref().unwrap_or(title)).chars().take(COMPARED_CHARS).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// By the letters that must be added, dropped, changed or swapped.
#[allow(clippy::cast_precision_loss, reason = "the lengths are small")]
fn similarity(a: &str, b: &str) -> f64 {
    1.0 - strsim::osa_distance(a, b) as f64 / a.chars().count().max(b.chars().count()).max(1) as f64
}

/// The indices of at most `count` headings whose titles are nearest to `wanted`, nearest first.
pub fn nearest(text: &str, layout: &Layout, wanted: &str, count: usize, control: &Control) -> Result<Vec<usize>> {
    let wanted = compared(wanted.rsplit(" > ").next().unwrap_or(wanted));
    let mut scored = Vec::new();
    for (index, heading) in layout.headings.iter().enumerate() {
        control.check()?;
        let title = compared(&heading.title(text));
        let best_for = |word| words(&title).map(|other| similarity(word, other)).fold(0.0, f64::max);
        let (sum, word_count) =
            words(&wanted).fold((0.0, 0.0), |(sum, count), word| (sum + best_for(word), count + 1.0));
        let score = similarity(&wanted, &title).max(BY_WORDS_FACTOR * sum / f64::max(word_count, 1.0));
        if score >= MIN_SIMILARITY {
            scored.push((score, index));
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(scored.into_iter().take(count).map(|(_, index)| index).collect())
}

/// The indices of at most `count` headings whose own text, up to the next heading, holds every word of `wanted`. Those
/// that hold the whole phrase most often come first, and then those that hold its rarest word most often.
pub fn holding(text: &str, layout: &Layout, wanted: &str, count: usize, control: &Control) -> Result<Vec<usize>> {
    let wanted = wanted.trim().to_lowercase();
    let (phrase, finders) = (Finder::new(&wanted), words(&wanted).take(MAX_WORDS).map(Finder::new).collect::<Vec<_>>());
    let mut scored = Vec::new();
    for (index, heading) in layout.headings.iter().enumerate() {
        control.check()?;
        let next_start = layout.headings.get(index + 1).map_or(text.len(), |next| next.section.start);
        let own = text[heading.section.start..heading.section.end.min(next_start)].to_lowercase();
        let times = |finder: &Finder| finder.find_iter(own.as_bytes()).count();
        if let Some(rarest @ 1..) = finders.iter().map(times).min() {
            scored.push((std::cmp::Reverse((times(&phrase), rarest)), index));
        }
    }
    scored.sort_unstable();
    Ok(scored.into_iter().take(count).map(|(_, index)| index).collect())
}
