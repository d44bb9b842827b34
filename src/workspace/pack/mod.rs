//! Packs many files into one prompt that fits a budget.

mod markup;
mod plan;
mod secrets;
mod shelf;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::Workspace;
use super::listing::{Found, Listing, Skipped, list, sort_skipped};
use crate::control::on_all_cores;
use crate::file::Encoding;
use crate::{Control, Counter, Limit, Reason, Result};
use plan::{Form, plan};
use secrets::is_secret_name;
use shelf::{Item, Reader, Shelf};

/// The endings of the names of lock files and bundles, which tools write and nobody reads.
const GENERATED: [&str; 8] =
    [".lock", "-lock.json", "-lock.yaml", "-shrinkwrap.json", "go.sum", ".map", ".min.css", ".min.js"];

/// How many files are read in parallel as the prompt is put together.
const READ_TOGETHER: usize = 256;

/// The percentage of the budget that may stay empty while some file is not there whole.
const MAX_EMPTY_PERCENT: usize = 4;

/// A prompt, and what became of each file.
#[derive(Default, Serialize, JsonSchema)]
pub struct Pack {
    /// The prompt.
    #[serde(skip)]
    pub text: String,
    /// In the prompt, wrappers included.
    pub tokens: usize,
    /// The files that it holds whole, in its order.
    pub whole: Vec<String>,
    /// The files that it holds as outlines.
    pub outlined: Vec<String>,
    /// The files that it had no room for. It names as many of them as it can.
    pub omitted: Vec<String>,
    /// The one file, outlined or omitted, whose beginning fills the room that nothing else would fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub begun: Option<String>,
    /// What is not text, could not be read, or may hold secrets. By path.
    pub skipped: Vec<Skipped>,
}

/// The files that may be packed, those with the first claim first, and all that was skipped.
fn candidates(workspace: &Workspace, Listing { files, mut skipped, starts }: Listing) -> (Vec<Item>, Vec<Skipped>) {
    // Whoever wrote a repository chose where its links lead, and it may be to the reader's own files.
    let objection = |Found { place, start, is_named }: &Found| {
        if *is_named {
            None
        } else if is_secret_name(place.name.as_ref()) || is_secret_name(&place.real) {
            Some(Reason::Secret)
        } else {
            let is_near = workspace.is_under_root(&place.real) || place.real.starts_with(&starts[*start].real);
            (!is_near).then_some(Reason::Outside)
        }
    };
    let mut items = Vec::with_capacity(files.len());
    let objections: Vec<_> = files.par_iter().map(objection).collect();
    for (file, objection) in files.into_iter().zip(objections) {
        match objection {
            Some(reason) => skipped.push(Skipped::new(&file.place.name, reason, false)),
            None => items.push(Item { file, whole: None, outlines: None }),
        }
    }
    items.par_sort_by_cached_key(|Item { file: Found { place, start, .. }, .. }| {
        let below = &place.name[starts[*start].name.len()..];
        let is_generated = GENERATED.iter().any(|ending| place.name.ends_with(ending));
        let is_hidden = below.split('/').any(|part| part.starts_with('.'));
        (*start, is_generated, is_hidden, below.matches('/').count(), place.name.clone())
    });
    (items, skipped)
}

/// The prompt that has each file in its form, and then, if much of `budget` is left, the beginning of the first file
/// that is not whole. A file that can no longer be read is skipped.
fn assemble(shelf: &Shelf, forms: &[Form], budget: usize) -> Result<Pack> {
    let read = |(item, form): (&Item, &Form)| {
        shelf.reader.control.check()?;
        Ok((*form == Form::Whole).then(|| shelf.reader.whole(&item.file)))
    };
    let (mut pack, mut names) = (Pack::default(), String::new());
    // A few at a time, so that a prompt that is too large is refused before it has filled the memory.
    for (items, forms) in shelf.items.chunks(READ_TOGETHER).zip(forms.chunks(READ_TOGETHER)) {
        let texts: Vec<_> = items.par_iter().zip(forms).map(read).collect::<Result<_>>()?;
        for ((item, form), text) in items.iter().zip(forms).zip(texts) {
            let path = item.file.place.name.clone();
            match (text, &item.whole, form, &item.outlines) {
                (Some(Ok(text)), ..) => {
                    pack.text += &text;
                    pack.whole.push(path);
                }
                (Some(Err(skipped)), ..) => pack.skipped.push(skipped),
                (_, Some(Err(skipped)), ..) => pack.skipped.push(skipped.clone()),
                (.., Form::Outline(index), Some(outlines)) => {
                    pack.text += &outlines[*index].text;
                    pack.outlined.push(path);
                }
                _ => {
                    names.extend((*form == Form::Name).then(|| markup::name(&path)));
                    pack.omitted.push(path);
                }
            }
            Limit::FileBytes.check(pack.text.len())?;
        }
    }
    let files_end = pack.text.len();
    if !names.is_empty() {
        pack.text += &markup::omitted(pack.omitted.len(), &names);
    }
    pack.tokens = if pack.text.is_empty() { 0 } else { shelf.reader.count(&pack.text)? };

    let (room, spare) = (budget.saturating_sub(pack.tokens), budget * MAX_EMPTY_PERCENT / 100);
    let is_lacking = |(item, form): &(&Item, &Form)| **form != Form::Whole && matches!(item.whole, Some(Ok(_)));
    if room > spare
        && let Some((Item { file, .. }, _)) = shelf.items.iter().zip(forms).find(is_lacking)
        && let Some(beginning) = shelf.reader.beginning(file, room, spare / 2)?
    {
        pack.text.insert_str(files_end, &beginning);
        Limit::FileBytes.check(pack.text.len())?;
        pack.tokens = shelf.reader.count(&pack.text)?;
        pack.begun = Some(file.place.name.clone());
    }
    Ok(pack)
}

/// Packs the files that `entries` name into at most `budget` tokens. Earlier entries have the first claim.
pub fn pack(
    workspace: &Workspace,
    entries: &[String],
    budget: usize,
    encoding: Option<Encoding>,
    counter: &Counter,
    control: &Control,
) -> Result<Pack> {
    on_all_cores(|| {
        let (items, skipped) = candidates(workspace, list(workspace, entries, control)?);
        let mut shelf = Shelf { items, reader: Reader { encoding, counter, control } };
        // A text's tokens need not be the sum over its pieces, and a file may have grown since it was counted. So the
        // prompt itself is counted, and if it is over, it is planned again with more held back.
        let mut held_back = 0;
        loop {
            let planned = budget.saturating_sub(held_back);
            let forms = plan(&mut shelf, planned)?;
            let mut pack = assemble(&shelf, &forms, planned)?;
            if pack.tokens <= budget {
                pack.skipped.extend(skipped);
                sort_skipped(&mut pack.skipped);
                return Ok(pack);
            }
            held_back = 2 * held_back + (pack.tokens - budget);
        }
    })
}
