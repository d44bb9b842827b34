//! Decides in what form each file goes into a prompt.
//!
//! The entries are served in order, each from what the earlier ones left. If all the files of an entry fit whole, they
//! go in whole. If not, whole files alone would leave no room to tell of the others. So its files are gone through
//! six times, and a file takes a fuller form whenever that fits:
//!
//! 1. whole, until a share of the room is used;
//! 2. as outlines, up to half of the rest;
//! 3. by name;
//! 4. as outlines, and
//! 5. whole, in whatever is still left;
//! 6. bundles as outlines. These come last, since they are the slowest to parse and tell the least.
//!
//! With a few large files, one share may leave much of the room empty and another little. So other shares are tried
//! until one comes close to filling it.

use rayon::prelude::*;

use super::markup;
use super::pass::{COUNTED_TOGETHER, Form, Offer, Pass};
use super::shelf::{Item, Reader};
use crate::Result;

/// The shares of the room for whole files, in percent, in the order in which they are tried.
const WHOLE_SHARES: [usize; 5] = [80, 100, 60, 40, 20];
/// A plan that leaves at most this percentage of the room empty is taken without trying others.
const GOOD_ENOUGH_EMPTY: usize = 3;

/// The forms of one entry's files.
#[derive(Clone)]
struct Draft {
    /// For each of them.
    chosen: Vec<Offer>,
    /// In the whole prompt so far.
    tokens: usize,
    /// What the next name costs beside itself. The first one pays for the wrapper around them all.
    names_wrapper_tokens: usize,
}

impl Draft {
    /// What a pass may still add before the prompt has `limit` tokens.
    fn left_tokens(&self, pass: Pass, limit: usize) -> usize {
        limit.saturating_sub(self.tokens + if pass == Pass::Names { self.names_wrapper_tokens } else { 0 })
    }

    fn choose(&mut self, index: usize, (form, tokens): Offer) {
        if form == Form::Name {
            self.tokens += std::mem::take(&mut self.names_wrapper_tokens);
        }
        self.tokens = self.tokens + tokens - self.chosen[index].1;
        self.chosen[index] = (form, tokens);
    }
}

/// Plans the files of one entry.
struct Planner<'a> {
    items: &'a [Item],
    reader: Reader<'a>,
    budget: usize,
}

impl Planner<'_> {
    /// Gives each file in turn a fuller form, if the prompt then stays within `limit`.
    fn run(&self, pass: Pass, draft: &mut Draft, limit: usize) -> Result<()> {
        let (mut unseen, mut misses) = (0..self.items.len(), 0);
        while !unseen.is_empty() && !pass.is_over(draft.left_tokens(pass, limit), misses, self.budget) {
            self.reader.control.check()?;
            let concerned = unseen.by_ref().filter(|&index| pass.concerns(&self.items[index], draft.chosen[index].0));
            let next: Vec<_> = concerned.take(pass.files_together(draft.left_tokens(pass, limit), misses)).collect();
            let offers = next.par_iter().with_max_len(1).map(|&index| pass.offers(&self.items[index], self.reader));
            for (offers, index) in offers.collect::<Result<Vec<_>>>()?.into_iter().zip(next) {
                let room = draft.left_tokens(pass, limit) + draft.chosen[index].1;
                match offers.iter().find(|(_, tokens)| *tokens <= room) {
                    Some(&offer) => draft.choose(index, offer),
                    None => misses += usize::from(!offers.is_empty()),
                }
            }
        }
        Ok(())
    }

    /// The draft in which every file is whole, if that fits.
    fn all_whole(&self, mut draft: Draft) -> Result<Option<Draft>> {
        for (index, item) in self.items.iter().enumerate() {
            if item.known().is_none() {
                let next = self.items[index..].par_iter().take(COUNTED_TOGETHER);
                next.try_for_each(|item| item.whole(self.reader).map(drop))?;
            }
            if let Some(whole) = item.whole(self.reader)? {
                draft.choose(index, (Form::Whole, whole.tokens));
            }
            if draft.tokens > self.budget {
                return Ok(None);
            }
        }
        Ok(Some(draft))
    }

    /// The best draft that can follow the draft of the entry before.
    fn serve(&self, before: &Draft) -> Result<Draft> {
        let blank = Draft { chosen: vec![(Form::Absent, 0); self.items.len()], ..*before };
        if let Some(draft) = self.all_whole(blank.clone())? {
            return Ok(draft);
        }
        let (room, mut best) = (self.budget - before.tokens, blank.clone());
        let limit = |percent: usize| before.tokens + room * percent / 100;
        for share in WHOLE_SHARES {
            let mut draft = blank.clone();
            for (pass, percent) in [
                (Pass::Whole, share),
                (Pass::Outlines, share.midpoint(100)),
                (Pass::Names, 100),
                (Pass::Outlines, 100),
                (Pass::Whole, 100),
                (Pass::BundleOutlines, 100),
            ] {
                self.run(pass, &mut draft, limit(percent))?;
            }
            if draft.tokens > best.tokens {
                best = draft;
            }
            if best.tokens >= limit(100 - GOOD_ENOUGH_EMPTY) {
                break;
            }
        }
        Ok(best)
    }
}

/// The form of each file, such that their tokens add up to at most `budget`.
pub fn plan(items: &[Item], reader: Reader, budget: usize) -> Result<Vec<Form>> {
    let names_wrapper_tokens = reader.count(&markup::omitted(items.len(), ""))?;
    let (mut draft, mut forms) = (Draft { chosen: Vec::new(), tokens: 0, names_wrapper_tokens }, Vec::new());
    for items in items.chunk_by(|a, b| a.file.start == b.file.start) {
        draft = Planner { items, reader, budget }.serve(&draft)?;
        forms.extend(draft.chosen.iter().map(|chosen| chosen.0));
    }
    Ok(forms)
}
