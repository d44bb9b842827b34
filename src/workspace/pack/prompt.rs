//! Puts a prompt together from files whose forms have been decided.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::pass::Form;
use super::shelf::{Item, Reader};
use super::{Pack, markup};
use crate::workspace::listing::Skipped;
use crate::{Limit, Result};

/// The percentage of the budget that may stay empty while some file is not there whole.
const MAX_EMPTY_PERCENT: usize = 4;
/// Files with more bytes than this for each token of the budget seldom fit it.
const HOPEFUL_BYTES_PER_TOKEN: usize = 5;
/// So many files have their sizes looked up first, so that a huge one is not read only to show that it is.
const SIZED_FIRST: usize = 64;
/// How many files are read in parallel. Their memory is then used again, which is quicker than getting more.
const READ_TOGETHER: usize = 256;

/// A file in its form.
struct Part<'a> {
    item: &'a Item,
    form: Form,
    /// Its text in its wrapper, if it is to be whole; or why it cannot be had, if that is known.
    text: Option<Result<String, Skipped>>,
}

/// A prompt in the making.
#[derive(Default)]
struct Prompt {
    pack: Pack,
    /// The lines of the list of omitted files.
    names: String,
}

impl Prompt {
    /// The files in their forms, or `None` if the whole ones come to more than `max_bytes`. While one batch of them is
    /// being added, the next is read.
    fn of<'a>(items: &'a [Item], forms: &[Form], reader: Reader, max_bytes: usize) -> Result<Option<Self>> {
        let bytes = AtomicUsize::new(0);
        let read = |(item, &form): (&'a Item, &Form)| {
            if form == Form::Whole && item.known().is_none() {
                reader.control.note_file();
            }
            let text = match item.known() {
                Some(Err(skipped)) => Some(Err(skipped.clone())),
                _ => (form == Form::Whole).then(|| reader.whole(&item.file)),
            };
            let length = text.iter().flatten().map(String::len).sum();
            (bytes.fetch_add(length, Relaxed) + length <= max_bytes).then_some(Part { item, form, text })
        };
        let (mut prompt, mut batch) = (Self::default(), Vec::new());
        for (items, forms) in items.chunks(READ_TOGETHER).zip(forms.chunks(READ_TOGETHER)) {
            reader.control.check()?;
            let read_next = || items.par_iter().zip(forms).map(read).collect();
            let (added, next) = rayon::join(|| prompt.add(batch, reader), read_next);
            added?;
            let Some(next) = next else { return Ok(None) };
            batch = next;
        }
        prompt.add(batch, reader)?;
        Ok(Some(prompt))
    }

    fn add(&mut self, parts: Vec<Part>, reader: Reader) -> Result<()> {
        let Self { pack, names } = self;
        for Part { item, form, text } in parts {
            let path = item.file.place.name.clone();
            match (text, form) {
                (Some(Ok(text)), _) => {
                    pack.text += &text;
                    pack.whole.push(path);
                }
                (Some(Err(skipped)), _) => pack.skipped.push(skipped),
                (None, Form::Outline(index)) => {
                    pack.text += &item.outlines(reader)?[index].text;
                    pack.outlined.push(path);
                }
                (None, _) => {
                    names.extend((form == Form::Name).then(|| markup::name(&path)));
                    pack.omitted.push(path);
                }
            }
        }
        Ok(())
    }

    /// Ends it with the list of omitted files, and counts it.
    fn finish(self, reader: Reader) -> Result<Pack> {
        let Self { mut pack, names } = self;
        if !names.is_empty() {
            pack.text += &markup::omitted(pack.omitted.len(), &names);
        }
        Limit::FileBytes.check(pack.text.len())?;
        pack.tokens = if pack.text.is_empty() { 0 } else { reader.count(&pack.text)? };
        Ok(pack)
    }
}

/// The prompt with every file whole, if the files look small enough for `budget` and then prove to be. That needs no
/// plan, so each file is read once, and only the prompt is counted.
pub fn of_everything(items: &[Item], reader: Reader, budget: usize) -> Result<Option<Pack>> {
    let forms = vec![Form::Whole; items.len()];
    let max_bytes = budget.saturating_mul(HOPEFUL_BYTES_PER_TOKEN).min(Limit::FileBytes.max());
    let mut sizes = items.iter().take(SIZED_FIRST).filter_map(|item| item.file.place.real.metadata().ok());
    if sizes.any(|size| size.len() > max_bytes as u64) {
        return Ok(None);
    }
    let pack = Prompt::of(items, &forms, reader, max_bytes)?.map(|prompt| prompt.finish(reader)).transpose()?;
    Ok(pack.filter(|pack| pack.tokens <= budget))
}

/// The prompt that has each file in its form, and then, if much of `budget` is left, the beginning of the first file
/// that is not whole. A file that can no longer be read is skipped.
pub fn as_planned(items: &[Item], forms: &[Form], reader: Reader, budget: usize) -> Result<Pack> {
    let prompt = Prompt::of(items, forms, reader, Limit::FileBytes.max())?.ok_or(Limit::FileBytes.exceeded())?;
    let files_end = prompt.pack.text.len();
    let mut pack = prompt.finish(reader)?;

    let (room, spare) = (budget.saturating_sub(pack.tokens), budget * MAX_EMPTY_PERCENT / 100);
    let is_lacking = |(item, form): &(&Item, &Form)| **form != Form::Whole && matches!(item.known(), Some(Ok(_)));
    if room > spare
        && let Some((Item { file, .. }, _)) = items.iter().zip(forms).find(is_lacking)
        && let Some(beginning) = reader.beginning(file, room, spare / 2)?
    {
        pack.text.insert_str(files_end, &beginning);
        Limit::FileBytes.check(pack.text.len())?;
        pack.tokens = reader.count(&pack.text)?;
        pack.begun = Some(file.place.name.clone());
    }
    Ok(pack)
}
