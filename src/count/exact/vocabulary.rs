//! Refuses a vocabulary that the tokenizer library would load until the stack or the memory ran out.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::Problem;

/// A Unigram model keeps its tokens in a tree, one level for each byte, which is freed by recursion. The longest
/// tokens of real vocabularies have a few hundred bytes.
const MAX_TOKEN_BYTES: usize = 2048;
/// The library's tables have a row for every id up to the largest. The largest real vocabularies have a million.
const MAX_ID: u64 = 4_000_000;

#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow)]
    model: Model<'a>,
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

fn check_token(Spelling(token): &Spelling, id: u64) -> Result<(), Problem> {
    if token.len() > MAX_TOKEN_BYTES {
        return Err(Problem::TokenTooLong { max: MAX_TOKEN_BYTES });
    }
    if id > MAX_ID { Err(Problem::IdTooLarge { max: MAX_ID }) } else { Ok(()) }
}

/// Checks the vocabulary in the text of a `tokenizer.json`.
pub(super) fn check(json: &str) -> Result<(), Problem> {
    let vocab = parse::<File>(json)?.model.vocab.get();
    // A Unigram model lists its tokens with their scores. The other models map each token to its id.
    if vocab.starts_with('[') {
        let scored: Vec<(Spelling, IgnoredAny)> = parse(vocab)?;
        scored.iter().zip(0..).try_for_each(|((token, _), id)| check_token(token, id))
    } else {
        let ids: HashMap<Spelling, u64> = parse(vocab)?;
        ids.iter().try_for_each(|(token, &id)| check_token(token, id))
    }
}
