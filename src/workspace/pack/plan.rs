//! Decides in what form each file goes into a prompt.
//!
//! The entries are served in order, each from what the earlier ones left. If all the files of an entry fit whole, they
//! go in whole. If not, whole files alone would leave no room to tell of the others. So its files are gone through
//! five times, and a file takes a fuller form whenever that fits:
//!
//! 1. whole, until a share of the room is used;
//! 2. as outlines, up to half of the rest;
//! 3. by name;
//! 4. as outlines, and
//! 5. whole, in whatever is still left.
//!
//! With a few large files, one share may leave much of the room empty and another little. So other shares are tried
//! until one comes close to filling it.

use std::ops::Range;

use super::markup;
use super::shelf::Shelf;
use crate::Result;

/// The shares of the room for whole files, in percent, in the order in which they are tried.
const WHOLE_SHARES: [usize; 5] = [80, 100, 60, 40, 20];
/// A plan that leaves at most this percentage of the room empty is taken without trying others.
const GOOD_ENOUGH_EMPTY: usize = 3;
/// A pass ends once less than one part in this many of the budget is left for it. Looking through a whole tree for
/// files that are small enough would take long and add next to nothing.
const FULL_PARTS: usize = 200;
/// A pass parses no more files once so many outlines have been too large.
const MAX_OUTLINE_MISSES: usize = 32;

/// How a file appears in a prompt.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Absent,
    Name,
    /// With the index among its outlines.
    Outline(usize),
    Whole,
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Whole,
    Outlines,
    Names,
}

/// The forms of one entry's files.
struct Draft {
    files: Range<usize>,
    /// For each of them, its form and its tokens.
    chosen: Vec<(Form, usize)>,
    /// In the whole prompt so far.
    tokens: usize,
    /// What the next name costs beside itself. The first one pays for the wrapper around them all.
    names_wrapper_tokens: usize,
}

struct Planner<'a, 'b> {
    shelf: &'a mut Shelf<'b>,
    budget: usize,
}

impl Planner<'_, '_> {
    /// The file's fullest form of this pass's kind that takes at most `room` tokens.
    fn offer(&mut self, pass: Pass, files: Range<usize>, room: usize) -> Result<Option<(Form, usize)>> {
        let index = files.start;
        if pass == Pass::Names {
            let item = &self.shelf.items[index];
            let tokens = self.shelf.reader.count(&markup::name(&item.file.place.name))?;
            return Ok((tokens <= room && !matches!(item.whole, Some(Err(_)))).then_some((Form::Name, tokens)));
        }
        let Some(whole_tokens) = self.shelf.whole_tokens(index)? else { return Ok(None) };
        if pass == Pass::Whole {
            return Ok((whole_tokens <= room).then_some((Form::Whole, whole_tokens)));
        }
        let mut outlines = self.shelf.outlines(files)?.iter().enumerate();
        let fitting = outlines.find(|(_, outline)| outline.tokens <= room && outline.tokens < whole_tokens);
        Ok(fitting.map(|(index, outline)| (Form::Outline(index), outline.tokens)))
    }

    /// Gives each file in turn a fuller form, if the prompt then stays within `limit`.
    fn run(&mut self, pass: Pass, draft: &mut Draft, limit: usize) -> Result<()> {
        let mut outline_misses = 0;
        for (index, chosen) in draft.files.clone().zip(&mut draft.chosen) {
            self.shelf.reader.control.check()?;
            let wrapper_tokens = if pass == Pass::Names { draft.names_wrapper_tokens } else { 0 };
            let left = limit.saturating_sub(draft.tokens + wrapper_tokens);
            if left <= self.budget / FULL_PARTS || outline_misses == MAX_OUTLINE_MISSES {
                break;
            }
            if chosen.0 == Form::Whole || pass == Pass::Names && chosen.0 != Form::Absent {
                continue;
            }
            if let Some(fuller) = self.offer(pass, index..draft.files.end, left + chosen.1)? {
                draft.tokens = draft.tokens + wrapper_tokens + fuller.1 - chosen.1;
                draft.names_wrapper_tokens -= wrapper_tokens;
                *chosen = fuller;
            } else if pass == Pass::Outlines {
                let smallest = self.shelf.items[index].outlines.as_ref().and_then(|outlines| outlines.last());
                outline_misses += usize::from(smallest.is_some_and(|outline| outline.tokens > left));
            }
        }
        Ok(())
    }

    /// Makes every file whole, and tells whether that fits.
    fn take_all(&mut self, draft: &mut Draft) -> Result<bool> {
        for (index, chosen) in draft.files.clone().zip(&mut draft.chosen) {
            if let Some(tokens) = self.shelf.whole_tokens(index)? {
                *chosen = (Form::Whole, tokens);
                draft.tokens += tokens;
            }
            if draft.tokens > self.budget {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The best draft for the files of one entry, after the draft of the entry before.
    fn serve(&mut self, files: Range<usize>, before: &Draft) -> Result<Draft> {
        let blank = || Draft { files: files.clone(), chosen: vec![(Form::Absent, 0); files.len()], ..*before };
        let mut all_whole = blank();
        if self.take_all(&mut all_whole)? {
            return Ok(all_whole);
        }
        let (room, mut best) = (self.budget - before.tokens, blank());
        let limit = |percent: usize| before.tokens + room * percent / 100;
        for share in WHOLE_SHARES {
            let mut draft = blank();
            for (pass, percent) in [
                (Pass::Whole, share),
                (Pass::Outlines, share.midpoint(100)),
                (Pass::Names, 100),
                (Pass::Outlines, 100),
                (Pass::Whole, 100),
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

/// The form of each file on the shelf, such that their tokens add up to at most `budget`.
pub fn plan(shelf: &mut Shelf, budget: usize) -> Result<Vec<Form>> {
    let entries = shelf.items.chunk_by(|a, b| a.file.start == b.file.start);
    let lengths: Vec<_> = entries.map(<[_]>::len).collect();
    let names_wrapper_tokens = shelf.reader.count(&markup::omitted(shelf.items.len(), ""))?;
    let mut draft = Draft { files: 0..0, chosen: Vec::new(), tokens: 0, names_wrapper_tokens };
    let (mut planner, mut forms) = (Planner { shelf, budget }, Vec::new());
    for length in lengths {
        draft = planner.serve(forms.len()..forms.len() + length, &draft)?;
        forms.extend(draft.chosen.iter().map(|chosen| chosen.0));
    }
    Ok(forms)
}
