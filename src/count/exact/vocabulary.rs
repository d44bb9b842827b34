//! Refuses a vocabulary that the tokenizer library would load until the stack or the memory ran out.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::Problem;

/// The longest tokens of real vocabularies have a few hundred bytes.
const MAX_TOKEN_BYTES: usize = 2048;
/// A Unigram model keeps its tokens in a tree, one level for each byte. It walks down the tree from every character of
/// a text, and frees it by recursion. Such models are usually trained with tokens of at most 16 characters.
const MAX_UNIGRAM_TOKEN_BYTES: usize = 256;
/// The library's tables have a row for every id up to the largest. The largest real vocabularies have a million.
const MAX_ID: u64 = 4_000_000;

#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow)]
    model: Model<'a>,
    #[serde(borrow)]
    added_tokens: Option<Vec<AddedToken<'a>>>,
}

#[derive(Deserialize)]
struct AddedToken<'a> {
    #[serde(borrow)]
    content: Spelling<'a>,
}

#[derive(Deserialize)]
struct Model<'a> {
    #[serde(borrow)]
    vocab: &'a RawValue,
}

#[derive(Deserialize, PartialEq, Eq, Hash)]
struct Spelling<'a>(#[serde(borrow)] Cow<'a, str>);

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Problem> {
    serde_json::from_str(json).map_err(Problem::unusable)
}

fn check_lengths<'a>(mut tokens: impl Iterator<Item = &'a Spelling<'a>>, max: usize) -> Result<(), Problem> {
    if tokens.any(|token| token.0.len() > max) { Err(Problem::TokenTooLong { max }) } else { Ok(()) }
}

/// Checks the vocabulary in the text of a `tokenizer.json`.
pub(super) fn check(json: &str) -> Result<(), Problem> {
    let file: File = parse(json)?;
    check_lengths(file.added_tokens.iter().flatten().map(|added| &added.content), MAX_TOKEN_BYTES)?;
    // A Unigram model lists its tokens with their scores. The other models map each token to its id.
    let vocab = file.model.vocab.get();
    if vocab.starts_with('[') {
        let scored: Vec<(Spelling, IgnoredAny)> = parse(vocab)?;
        return check_lengths(scored.iter().map(|(token, _)| token), MAX_UNIGRAM_TOKEN_BYTES);
    }
    let ids: HashMap<Spelling, u64> = parse(vocab)?;
    if ids.values().any(|&id| id > MAX_ID) {
        return Err(Problem::IdTooLarge { max: MAX_ID });
    }
    check_lengths(ids.keys(), MAX_TOKEN_BYTES)
}
