//! The longest start or end of a text that fits a number of tokens.

use std::cell::Cell;
use std::ops::Range;

use super::boundary::{Boundaries, Level};
use crate::count::{Ruler, Tokenizer, likely_seams};
use crate::{Control, Counter, Error, Limit, Result};

/// A longer head or tail can cost less, when it completes a word. This many characters are tried past the last that fitted.
const LONGER_TRIES: usize = 16;
/// Text between the guessed cut and the part of a long exact head or tail that is counted only once.
const UNSETTLED_BYTES: usize = 2048;
/// In a run of this length with no break between words, no longer cut is tried than the first that is found.
const LONG_RUN_BYTES: usize = 16 << 10;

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

/// Which end of a text is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// Its start.
    Head,
    /// Its end.
    Tail,
}

/// A search for where to cut a window, so that what lies between the cut and `anchor` fits `tokens`.
struct Search<'a> {
    ruler: Ruler<'a>,
    /// An end of the window, or a seam beyond which the text has been counted once and for all.
    anchor: usize,
    tokens: usize,
    /// What has been tokenized, if the cut lies in a run with no break between words. Such a run has no seam, and is slow.
    recounted_bytes: Option<Cell<usize>>,
}

impl Search<'_> {
    fn between(&self, cut: usize) -> Range<usize> {
        cut.min(self.anchor)..cut.max(self.anchor)
    }

    fn fits(&self, cut: usize) -> Result<bool> {
        if let Some(recounted) = &self.recounted_bytes {
            recounted.set(recounted.get() + self.between(cut).len());
            Limit::RecountBytes.check(recounted.get())?;
        }
        Ok(self.ruler.count(self.between(cut))? <= self.tokens)
    }

    /// Moves the anchor to a seam near the `guess`, so that each try tokenizes little.
    fn settle(&mut self, tokenizer: &Tokenizer, guess: usize, end: End) -> Result<()> {
        let (text, kept) = (self.ruler.text, self.between(guess));
        let near = if end == End::Head { guess.saturating_sub(UNSETTLED_BYTES) } else { guess + UNSETTLED_BYTES };
        if let Some(seam) = tokenizer.seam(text, near)?.filter(|seam| kept.contains(seam))
            && let Some(left) =
                self.tokens.checked_sub(self.ruler.count(self.between(seam))?).filter(|&left| left > 2 * LONGER_TRIES)
        {
            (self.anchor, self.tokens) = (seam, left);
        } else if kept.len() > LONG_RUN_BYTES && likely_seams(text, kept).next().is_none() {
            self.recounted_bytes = Some(Cell::new(0));
        }
        Ok(())
    }

    /// The furthest of the `longer` cuts that fits, giving up after [`LONGER_TRIES`] in a row that do not.
    fn lengthen(&self, mut cut: usize, longer: impl Iterator<Item = usize>) -> Result<usize> {
        let mut misses = 0;
        for tried in longer.take_while(|_| self.recounted_bytes.is_none()) {
            (cut, misses) = if self.fits(tried)? { (tried, 0) } else { (cut, misses + 1) };
            if misses == LONGER_TRIES {
                break;
            }
        }
        Ok(cut)
    }
}

/// Where to cut `window` for the longest head or tail within `tokens`. The window is that same end of a text.
///
/// Gives `None` if the window is not the whole text and may be too short to hold the answer.
pub fn longest_end(window: &str, is_whole: bool, end: End, tokens: usize, counter: &Counter) -> Result<Option<usize>> {
    let tokens = tokens.checked_sub(counter.special_tokens()).ok_or(Error::Argument { argument: "tokens" })?;
    let ruler = Ruler::new(window, counter, tokens, Control::unwatched())?;
    let (anchor, far_end, guess) = match end {
        End::Head => (0, window.len(), ruler.reach(0, tokens)),
        End::Tail => (window.len(), 0, ruler.reach_back(window.len(), tokens)),
    };
    let window_tokens = ruler.count(0..window.len())?;
    if is_whole && window_tokens <= tokens {
        return Ok(Some(far_end));
    }
    if !is_whole && window_tokens <= tokens + LONGER_TRIES {
        return Ok(None);
    }
    let (mut search, boundaries) = (Search { ruler, anchor, tokens, recounted_bytes: None }, Boundaries::new(window));
    match counter {
        Counter::Exact(tokenizer) => search.settle(tokenizer, guess, end)?,
        // An estimator's price of a character depends only on what comes before it, so its reach is exact.
        _ if end == End::Head => return Ok(Some(guess)),
        _ => {}
    }
    if end == End::Head {
        let is_over = |cut| Ok(!search.fits(cut)?);
        let first_over =
            earliest_fitting(&boundaries, Level::CodePoint, search.anchor + 1..window.len(), guess, is_over)?;
        let cut = window.floor_char_boundary(first_over.unwrap_or(window.len()) - 1);
        let later = window[cut..].char_indices().map(|(offset, character)| cut + offset + character.len_utf8());
        return search.lengthen(cut, later).map(Some);
    }
    let found = earliest_fitting(&boundaries, Level::CodePoint, 0..search.anchor, guess, |cut| search.fits(cut))?;
    let cut = found.unwrap_or(search.anchor);
    let may_cost_less = !matches!(counter, Counter::Classic);
    search
        .lengthen(cut, window[..cut].char_indices().rev().map(|(offset, _)| offset).take_while(|_| may_cost_less))
        .map(Some)
}
