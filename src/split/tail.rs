//! The longest end of a text that fits a number of tokens.

use std::ops::Range;

use super::boundary::{Boundaries, Level};
use crate::count::Ruler;
use crate::{Control, Counter, Result};

/// A longer tail can cost less, when it completes a word. This many characters are tried past the last that fitted.
const LONGER_TRIES: usize = 16;
/// Text between the guessed start of a long exact tail and the part of it that is counted only once.
const UNSETTLED_BYTES: usize = 2048;

/// The earliest boundary of `level` in `within` from which the text up to `end` fits `tokens`.
///
/// Gallops outwards from the ruler's guess, then bisects: a handful of counts when the guess is good, and
/// logarithmically many when it is not.
pub fn earliest_fitting(
    ruler: &Ruler,
    boundaries: &Boundaries,
    level: Level,
    within: Range<usize>,
    end: usize,
    tokens: usize,
) -> Result<Option<usize>> {
    // No boundary before `low` fits, and none from `high` on beats `best`.
    let (mut low, mut high, mut best) = (within.start, within.end, None);
    let (mut probe, mut step) = (ruler.reach_back(end, tokens), 1);
    while low < high {
        probe = probe.clamp(low, high - 1);
        let middle = |low: usize, high: usize| low + high.saturating_sub(low) / 2;
        match boundaries.first(level, probe..=high - 1, within.start) {
            Some(start) if ruler.count(start..end)? > tokens => {
                low = start + 1;
                probe = (start + step).min(middle(low, high));
            }
            start => {
                (high, best) = (probe, start.or(best));
                probe = probe.saturating_sub(step).max(middle(low, high));
            }
        }
        step *= 2;
    }
    Ok(best)
}

/// The byte offset where the longest end of a text within `tokens` starts in `window`, an end of that text.
///
/// Gives `None` if the window is not the whole text and may be too short to hold the answer.
pub fn tail_start(window: &str, is_whole: bool, mut tokens: usize, counter: &Counter) -> Result<Option<usize>> {
    let (control, mut end) = (Control::unwatched(), window.len());
    let ruler = Ruler::new(window, counter, tokens, control)?;
    let window_tokens = ruler.count(0..end)?;
    if is_whole && window_tokens <= tokens {
        return Ok(Some(0));
    }
    if !is_whole && window_tokens <= tokens + LONGER_TRIES {
        return Ok(None);
    }
    if let Counter::Exact(tokenizer) = counter
        && let Some(seam) = tokenizer.seam(window, ruler.reach_back(end, tokens) + UNSETTLED_BYTES)?
        && let Some(left) = tokens.checked_sub(ruler.count(seam..end)?).filter(|&left| left > 2 * LONGER_TRIES)
    {
        (end, tokens) = (seam, left);
    }
    let found = earliest_fitting(&ruler, &Boundaries::new(window), Level::CodePoint, 0..end, end, tokens)?;
    let (mut start, mut misses) = (found.unwrap_or(end), 0);
    let may_cost_less = !matches!(counter, Counter::Classic);
    for (earlier, _) in window[..start].char_indices().rev().take_while(|_| may_cost_less) {
        (start, misses) = if ruler.count(earlier..end)? <= tokens { (earlier, 0) } else { (start, misses + 1) };
        if misses == LONGER_TRIES {
            break;
        }
    }
    Ok(Some(start))
}
