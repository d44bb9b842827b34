//! The longest start or end of a text that fits a number of tokens.

use std::ops::Range;

use super::boundary::{Boundaries, Level};
use crate::count::Ruler;
use crate::{Control, Counter, Error, Result};

/// A longer tail can cost less, when it completes a word. This many characters are tried past the last that fitted.
const LONGER_TRIES: usize = 16;
/// Text between the guessed start of a long exact tail and the part of it that is counted only once.
const UNSETTLED_BYTES: usize = 2048;

/// The earliest boundary of `level` in `within` that `fits`. Every later one must fit too.
///
/// Gallops outwards from the `guess`, then bisects: a handful of counts when the guess is good, and
/// logarithmically many when it is not.
pub fn earliest_fitting(
    boundaries: &Boundaries,
    level: Level,
    within: Range<usize>,
    guess: usize,
    fits: impl Fn(usize) -> Result<bool>,
) -> Result<Option<usize>> {
    // No boundary before `low` fits, and none from `high` on beats `best`.
    let (mut low, mut high, mut best) = (within.start, within.end, None);
    let (mut probe, mut step) = (guess, 1);
    while low < high {
        probe = probe.clamp(low, high - 1);
        let middle = |low: usize, high: usize| low + high.saturating_sub(low) / 2;
        match boundaries.first(level, probe..=high - 1, within.start) {
            Some(start) if !fits(start)? => {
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

/// What is left of `tokens` beside the counter's special ones.
fn for_text(tokens: usize, counter: &Counter) -> Result<usize> {
    tokens.checked_sub(counter.special_tokens()).ok_or(Error::Argument { argument: "tokens" })
}

/// The byte offset where the longest end of a text within `tokens` starts in `window`, an end of that text.
///
/// Gives `None` if the window is not the whole text and may be too short to hold the answer.
pub fn tail_start(window: &str, is_whole: bool, tokens: usize, counter: &Counter) -> Result<Option<usize>> {
    let mut tokens = for_text(tokens, counter)?;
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
    let fits = |start: usize| Ok(ruler.count(start..end)? <= tokens);
    let found =
        earliest_fitting(&Boundaries::new(window), Level::CodePoint, 0..end, ruler.reach_back(end, tokens), fits)?;
    let (mut start, mut misses) = (found.unwrap_or(end), 0);
    let may_cost_less = !matches!(counter, Counter::Classic);
    for (earlier, _) in window[..start].char_indices().rev().take_while(|_| may_cost_less) {
        (start, misses) = if fits(earlier)? { (earlier, 0) } else { (start, misses + 1) };
        if misses == LONGER_TRIES {
            break;
        }
    }
    Ok(Some(start))
}

/// The byte offset where the longest start of a text within `tokens` ends in `window`, a start of that text.
///
/// Gives `None` if the window is not the whole text and may be too short to hold the answer.
pub fn head_end(window: &str, is_whole: bool, tokens: usize, counter: &Counter) -> Result<Option<usize>> {
    let mut tokens = for_text(tokens, counter)?;
    let (ruler, mut start) = (Ruler::new(window, counter, tokens, Control::unwatched())?, 0);
    let window_tokens = ruler.count(0..window.len())?;
    if is_whole && window_tokens <= tokens {
        return Ok(Some(window.len()));
    }
    if !is_whole && window_tokens <= tokens + LONGER_TRIES {
        return Ok(None);
    }
    let guess = ruler.reach(0, tokens);
    let Counter::Exact(tokenizer) = counter else {
        // An estimator's price of a character depends only on what comes before it.
        return Ok(Some(guess));
    };
    if let Some(before_guess) = guess.checked_sub(UNSETTLED_BYTES)
        && let Some(seam) = tokenizer.seam(window, before_guess)?.filter(|&seam| seam < guess)
        && let Some(left) = tokens.checked_sub(ruler.count(0..seam)?).filter(|&left| left > 2 * LONGER_TRIES)
    {
        (start, tokens) = (seam, left);
    }
    let is_over = |end: usize| Ok(ruler.count(start..end)? > tokens);
    let within = start + 1..window.len();
    let first_over = earliest_fitting(&Boundaries::new(window), Level::CodePoint, within, guess, is_over)?;
    let (mut end, mut misses) = (window.floor_char_boundary(first_over.unwrap_or(window.len()) - 1), 0);
    let mut later = end;
    while misses < LONGER_TRIES && later < window.len() {
        later = window.ceil_char_boundary(later + 1);
        (end, misses) = if is_over(later)? { (end, misses + 1) } else { (later, 0) };
    }
    Ok(Some(end))
}
