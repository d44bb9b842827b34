//! Counts a long text in parts, so that the tokenizer's buffers stay small, the work shares out over the cores, and an
//! abort is noticed.
//!
//! The counts of plain slices do not add up: a cut can split a token, and some tokenizers put a mark before every
//! input. So each part is tokenized together with a context, the end of the part before it, and the count of the context
//! alone is taken off. Whatever the context's start or the cut does to the tokens is in both counts, and cancels.
//!
//! That is right if the tokenizer has fallen into step by the end of the context. This is checked: the context alone must
//! end in the same tokens as the part before. Where it does not, the two parts are joined and counted again.

use rayon::prelude::*;
use tokenizers::Token;

use super::seam::context_bytes;
use super::{Problem, Tokenizer};
use crate::control::on_all_cores;
use crate::{Control, Result};

/// The usual size of a part.
const PART_BYTES: usize = 64 << 10;
/// A text of more than this is worth cutting, and a part of more than this has a long run in it.
const LONG_BYTES: usize = 2 * PART_BYTES;
/// The most that is tokenized at once. It takes about 40 bytes of memory for each byte.
const MAX_PART_BYTES: usize = 4 << 20;
/// How many tokens before a cut are compared, at most.
const COMPARED_TOKENS: usize = 8;

/// Where a part's context starts, and where the part itself does.
#[derive(Clone, Copy)]
struct Cut {
    context: usize,
    start: usize,
}

/// What the tokenizer made of a part.
#[derive(Default)]
struct Counted {
    /// Those of the context and the part together.
    tokens: usize,
    last_tokens: Vec<Token>,
    /// The tokens of the context alone.
    context: Vec<Token>,
}

impl Counted {
    fn follows(&self, before: &Self) -> bool {
        // The first half of a context may be out of step.
        let compared = (self.context.len() / 2).min(COMPARED_TOKENS);
        before.last_tokens.ends_with(&self.context[self.context.len() - compared..])
    }
}

/// The cuts of a text, from its start to its end. Gives `None` if a run is too long for any part.
fn cuts_of(text: &str) -> Option<Vec<Cut>> {
    let mut cuts = vec![Cut { context: 0, start: 0 }];
    let mut start = 0;
    while start < text.len() {
        let context = text.ceil_char_boundary(start + PART_BYTES);
        start = context + context_bytes(text[context..].chars(), MAX_PART_BYTES)?;
        cuts.push(Cut { context, start });
    }
    Some(cuts)
}

/// Counts the part between each two of `cuts`.
fn count_parts(tokenizer: &Tokenizer, text: &str, cuts: &[Cut], control: &Control) -> Result<Vec<Counted>> {
    let is_long = |part: &[Cut]| part[1].start - part[0].context > LONG_BYTES;
    let count_part = |part: &[Cut], counted: &mut Counted| {
        control.check()?;
        let mut tokens = Vec::new();
        tokenizer.encode(&text[part[0].context..part[1].start], &mut tokens)?;
        counted.tokens = tokens.len();
        counted.last_tokens = tokens[tokens.len().saturating_sub(COMPARED_TOKENS)..].to_vec();
        tokenizer.encode(&text[part[0].context..part[0].start], &mut counted.context).map(drop)
    };
    let mut counted: Vec<Counted> = cuts.windows(2).map(|_| Counted::default()).collect();
    // The tokenizer keeps each thread's buffers at the largest size that they have had, so one thread takes the long parts.
    (cuts.windows(2).zip(&mut counted))
        .filter(|(part, _)| is_long(part))
        .try_for_each(|(part, counted)| count_part(part, counted))?;
    on_all_cores(|| {
        (cuts.par_windows(2).zip(&mut counted))
            .filter(|(part, _)| !is_long(part))
            .try_for_each(|(part, counted)| count_part(part, counted))
    })?;
    Ok(counted)
}

/// The tokens in `text`, without special tokens.
pub(super) fn count(tokenizer: &Tokenizer, text: &str, control: &Control) -> Result<usize> {
    control.check()?;
    if text.len() <= LONG_BYTES {
        return Ok(tokenizer.encode(text, &mut Vec::with_capacity(text.len() / 2))?.len());
    }
    let unbroken = || Problem::UnbrokenText { max: MAX_PART_BYTES }.at(&tokenizer.path);
    let mut cuts = cuts_of(text).ok_or_else(unbroken)?;
    loop {
        if cuts.windows(2).any(|part| part[1].start - part[0].start > MAX_PART_BYTES) {
            return Err(unbroken());
        }
        let counted = count_parts(tokenizer, text, &cuts, control)?;
        let in_step: Vec<bool> = counted.windows(2).map(|pair| pair[1].follows(&pair[0])).collect();
        if !in_step.contains(&false) {
            let contexts: usize = counted.iter().map(|part| part.context.len()).sum();
            return Ok(counted.iter().map(|part| part.tokens).sum::<usize>() - contexts);
        }
        // The first cut and the last are the text's ends, and stay.
        let mut stays = [true].into_iter().chain(in_step);
        cuts.retain(|_| stays.next().unwrap_or(true));
    }
}
