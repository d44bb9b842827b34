//! Packs many files into one prompt that fits a budget.
//!
//! If they all fit, they go in whole. Otherwise `plan` gives each file a form, and the prompt ends with a list of those
//! that got none (`omitted`).

mod markup;
mod omitted;
mod pieces;
mod plan;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::control::on_all_cores;
use crate::find::Query;
use crate::workspace::{Found, Listing, Masked, Reader, Skipped, sort_skipped};
use crate::{Limit, Result};
use plan::{Form, Planned};

/// Files with more bytes than this for each token of the budget do not all fit it.
const HOPEFUL_BYTES_PER_TOKEN: usize = 8;
/// How many files are read in parallel. Their memory is then used again, which is quicker than getting more.
const READ_TOGETHER: usize = 128;
/// A project keeps its main source at its top, or under a folder of one of these names.
const MAIN_FOLDERS: [&str; 4] = ["src", "lib", "source", "Sources"];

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
    /// The files of which it holds the passages that a query found.
    pub excerpted: Vec<String>,
    /// The files that it holds as outlines.
    pub outlined: Vec<String>,
    /// The files that it had no room for. It names or counts them.
    pub omitted: Vec<String>,
    /// Where it has `[secret]` in place of a key, a token or a password.
    pub masked: Vec<Masked>,
    /// What is not text, could not be read, or may hold secrets. By path.
    pub skipped: Vec<Skipped>,
}

impl Pack {
    fn add(&mut self, file: &Found, form: Form) {
        let (list, piece) = match form {
            Form::Whole(piece) => (&mut self.whole, piece),
            Form::Passages(piece) => (&mut self.excerpted, piece),
            Form::Outline(piece) => (&mut self.outlined, piece),
            Form::Omitted => return self.omitted.push(file.place.name.clone()),
            Form::Skipped(skipped) => return self.skipped.push(skipped),
        };
        list.push(file.place.name.clone());
        self.text += &piece.text;
        self.masked.extend(piece.masked);
    }

    fn counted(mut self, reader: Reader) -> Result<Self> {
        Limit::PromptBytes.check(self.text.len())?;
        self.tokens = if self.text.is_empty() { 0 } else { reader.counter.count(&self.text, reader.control)? };
        Ok(self)
    }
}

/// The prompt with every file whole, unless the files prove too long to fit `budget`. That needs no plan, so only the
/// prompt is counted.
fn of_everything(files: &[Found], budget: usize, reader: Reader) -> Result<Option<Pack>> {
    let mut pack = Pack::default();
    let max_bytes = budget.saturating_mul(HOPEFUL_BYTES_PER_TOKEN).min(Limit::PromptBytes.max());
    let bytes = std::sync::atomic::AtomicUsize::new(0);
    let read = |file| {
        reader.control.note_file();
        let piece = pieces::whole(file, reader).map(|piece| piece.map_or_else(Form::Skipped, Form::Whole));
        let length = if let Ok(Form::Whole(piece)) = &piece { piece.text.len() } else { 0 };
        (bytes.fetch_add(length, std::sync::atomic::Ordering::Relaxed) + length <= max_bytes).then_some(piece)
    };
    for batch in files.chunks(READ_TOGETHER) {
        let Some(forms) = batch.par_iter().map(read).collect::<Option<Vec<_>>>() else { return Ok(None) };
        for (file, form) in batch.iter().zip(forms) {
            pack.add(file, form?);
        }
    }
    Ok(Some(pack.counted(reader)?).filter(|pack| pack.tokens <= budget))
}

fn as_planned(files: &[Found], query: Option<&Query>, budget: usize, reader: Reader) -> Result<Pack> {
    let budget = budget.saturating_sub(reader.counter.special_tokens());
    // With no room even to say that files are missing, the prompt is empty.
    let mut pack = Pack::default();
    let Some(list_tokens) = omitted::tokens_to_keep(files, budget, reader)? else {
        pack.omitted.extend(files.iter().map(|file| file.place.name.clone()));
        return Ok(pack);
    };
    let (planned, left_tokens) = plan::plan(files, query, budget - list_tokens, reader)?;
    for Planned { file, form, .. } in planned {
        pack.add(file, form);
    }
    pack.text += &omitted::list(&pack.omitted, budget, list_tokens + left_tokens, reader)?;
    pack.counted(reader)
}

/// Those with the first claim first: by entry, by role, the main source before other code, from the top down,
/// and `_private` files after their neighbours.
fn put_in_order(Listing { files, starts, .. }: &mut Listing) {
    files.par_sort_by_cached_key(|Found { place, start, role, .. }| {
        let below = place.name[starts[*start].name.len()..].trim_start_matches('/');
        let depth = below.matches('/').count();
        let is_side_file = below.ends_with(".d.ts") || below.contains(".config.");
        let is_main = !is_side_file && (depth == 0 || below.split('/').any(|folder| MAIN_FOLDERS.contains(&folder)));
        let is_private = below.split('/').any(|name| name.starts_with('_') && !name.starts_with("__"));
        (*start, *role, !is_main, depth, is_private, place.name.clone())
    });
}

/// Packs the files that `entries` name into at most `budget` tokens. The passages that answer a `query` have the first
/// claim, and then the earlier entries.
pub fn pack(entries: &[String], query: Option<&Query>, budget: usize, reader: Reader) -> Result<Pack> {
    on_all_cores(|| {
        let (mut listing, budget) = (reader.list(entries)?, reader.safe_share_of(budget));
        put_in_order(&mut listing);
        let (mut fitting, mut held_back) = (of_everything(&listing.files, budget, reader)?, 0);
        // A text's tokens need not be the sum over its pieces. If the prompt is over, it is planned again with less room.
        let mut pack = loop {
            if let Some(pack) = fitting {
                break pack;
            }
            let pack = as_planned(&listing.files, query, budget.saturating_sub(held_back), reader)?;
            held_back = 2 * held_back + pack.tokens.saturating_sub(budget);
            fitting = (pack.tokens <= budget).then_some(pack);
        };
        pack.skipped.append(&mut listing.skipped);
        sort_skipped(&mut pack.skipped);
        Ok(pack)
    })
}
