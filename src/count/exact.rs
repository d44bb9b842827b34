//! Exact counts from a `tokenizer.json`.

use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;
use tokenizers::{EncodeOptions, Token};

use crate::control::on_all_cores;
use crate::file;
use crate::{Control, Error, Reason, Result};

/// A long text is counted in parts of about this size: the tokenizer's buffers stay small, the parts share out
/// over the cores, and an abort is noticed between them.
const PART_BYTES: usize = 64 << 10;
/// Text on each side of a seam that is tokenized to check it.
const SEAM_CONTEXT_BYTES: usize = 128;
/// Places tried for one seam. Some tokenizers have none, such as those that prefix every input.
const SEAM_TRIES: usize = 4;

/// Why a tokenizer cannot be used.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename = "ERR_TOKENIZER")]
pub struct TokenizerError {
    path: String,
    #[serde(flatten)]
    problem: Problem,
}

/// A `detail` is the tokenizer library's own message.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "problem", rename_all = "camelCase")]
enum Problem {
    Unread { reason: Reason },
    Unusable { detail: String },
    FailedOnText { detail: String },
}

impl Problem {
    fn at(self, path: &str) -> Error {
        Error::Tokenizer(TokenizerError { path: path.into(), problem: self })
    }
}

/// A loaded tokenizer that adds no special tokens and neither truncates nor pads.
pub struct Tokenizer {
    inner: tokenizers::Tokenizer,
    options: EncodeOptions,
    path: String,
}

/// The offsets in `within` where tokenizers tend to start afresh: before a lone space or a CJK mark that follows a
/// letter, and at an unindented line.
pub fn likely_seams(text: &str, within: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    (within.start.max(1)..within.end.min(bytes.len().saturating_sub(1))).filter(move |&at| {
        let after_letter = || text[..at].ends_with(char::is_alphanumeric);
        match bytes[at] {
            b' ' => !bytes[at + 1].is_ascii_whitespace() && after_letter(),
            0xE3 | 0xEF => text[at..].starts_with(['，', '。', '、']) && after_letter(),
            byte => bytes[at - 1] == b'\n' && byte.is_ascii_graphic(),
        }
    })
}

impl Tokenizer {
    /// Loads a `tokenizer.json`, or the one in a folder.
    pub fn load(path: &Path) -> Result<Self> {
        let file = if path.is_dir() { path.join("tokenizer.json") } else { path.to_owned() };
        let path = file.display().to_string();
        let fail = |reason| Problem::Unread { reason }.at(&path);
        let bytes = file::read(&file).map_err(fail)?.bytes;
        let json = file::decode(&bytes).map_err(fail)?;
        Self::parse(&json, &path)
    }

    /// Reads the text of a `tokenizer.json`, which errors will call `path`.
    pub fn parse(json: &str, path: &str) -> Result<Self> {
        let inner =
            tokenizers::from_str(json).map_err(|error| Problem::Unusable { detail: error.to_string() }.at(path))?;
        Ok(Self {
            inner,
            options: EncodeOptions::no_specials().without_padding().without_truncation(),
            path: path.into(),
        })
    }

    /// The tokens of `text`, in `tokens`, which is reused.
    pub(super) fn encode<'a>(&self, text: &str, tokens: &'a mut Vec<Token>) -> Result<&'a [Token]> {
        tokens.clear();
        self.inner
            .encode_into(text, &self.options, tokens)
            .map_err(|error| Problem::FailedOnText { detail: error.to_string() }.at(&self.path))?;
        Ok(tokens)
    }

    /// An offset soon after `from_bytes` where cutting `text` changes no token. Each candidate is checked on the
    /// text around it, so this holds for any tokenizer whose choices depend on nearby text only.
    pub(crate) fn seam(&self, text: &str, from_bytes: usize) -> Result<Option<usize>> {
        let (mut joined, mut left, mut right) = (Vec::new(), Vec::new(), Vec::new());
        for at in likely_seams(text, from_bytes..from_bytes + PART_BYTES / 2).take(SEAM_TRIES) {
            let start = text.floor_char_boundary(at.saturating_sub(SEAM_CONTEXT_BYTES));
            let end = text.ceil_char_boundary(at + SEAM_CONTEXT_BYTES);
            let apart =
                self.encode(&text[start..at], &mut left)?.iter().chain(self.encode(&text[at..end], &mut right)?);
            if apart.eq(self.encode(&text[start..end], &mut joined)?) {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    pub(super) fn count(&self, text: &str, control: &Control) -> Result<usize> {
        let count_part = |part: &str| {
            control.check()?;
            Ok(self.encode(part, &mut Vec::with_capacity(part.len() / 2))?.len())
        };
        if text.len() < 2 * PART_BYTES {
            return count_part(text);
        }
        let mut cuts = vec![0];
        for from_bytes in (PART_BYTES..text.len()).step_by(PART_BYTES) {
            control.check()?;
            cuts.extend(self.seam(text, from_bytes)?);
        }
        cuts.push(text.len());
        on_all_cores(|| cuts.par_windows(2).map(|cut| count_part(&text[cut[0]..cut[1]])).sum())
    }
}
