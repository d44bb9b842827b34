//! Exact counts from a `tokenizer.json`.

mod parts;
mod seam;
mod vocabulary;

use std::path::Path;

use tokenizers::{EncodeOptions, Token};

use crate::error::tokenizer::Problem;
use crate::{Control, Result, file, load};
pub use seam::likely_seams;

/// A loaded tokenizer that neither truncates nor pads.
pub struct Tokenizer {
    inner: tokenizers::Tokenizer,
    options: EncodeOptions,
    path: String,
    special_tokens: usize,
}

impl Tokenizer {
    /// Loads a `tokenizer.json`, or the one in a folder. Errors call it `name`, or else by its path.
    pub fn load(path: &Path, name: Option<&str>) -> Result<Self> {
        let file = if path.is_dir() { path.join("tokenizer.json") } else { path.to_owned() };
        let name = name.map_or_else(|| file.display().to_string(), str::to_owned);
        let fail = |reason| Problem::Unread { reason }.at(&name);
        let bytes = file::read(&file).map_err(fail)?.bytes;
        let json = load::decode(&bytes).map_err(fail)?;
        Self::parse(&json, &name)
    }

    /// Reads the text of a `tokenizer.json`, which errors will call `path`. It adds no special tokens.
    pub fn parse(json: &str, path: &str) -> Result<Self> {
        // What a clone made without Git LFS has in place of a large file.
        if json.starts_with("version https://git-lfs.github.com/spec/") {
            return Err(Problem::LfsPointer.at(path));
        }
        vocabulary::check(json).map_err(|problem| problem.at(path))?;
        Ok(Self {
            inner: tokenizers::from_str(json).map_err(|error| Problem::unusable(error).at(path))?,
            options: EncodeOptions::no_specials().without_padding().without_truncation(),
            path: path.into(),
            special_tokens: 0,
        })
    }

    /// Makes every count include the tokens that the model puts around a text, such as `[CLS]` and `[SEP]`.
    pub fn with_special_tokens(mut self) -> Result<Self> {
        let (options, mut tokens) = (self.options.clone().with_add_special_tokens(true), Vec::new());
        self.inner.encode_into("", &options, &mut tokens).map_err(|error| Problem::unusable(error).at(&self.path))?;
        self.special_tokens = tokens.len();
        Ok(self)
    }

    /// How many special tokens each count includes, even that of an empty text.
    pub fn special_tokens(&self) -> usize {
        self.special_tokens
    }

    /// The tokens of `text` itself, without the special ones around it, in `tokens`, which is reused.
    pub(super) fn encode<'a>(&self, text: &str, tokens: &'a mut Vec<Token>) -> Result<&'a [Token]> {
        tokens.clear();
        self.inner
            .encode_into(text, &self.options, tokens)
            .map_err(|error| Problem::FailedOnText { detail: error.to_string() }.at(&self.path))?;
        Ok(tokens)
    }

    pub(super) fn count(&self, text: &str, control: &Control) -> Result<usize> {
        Ok(parts::count(self, text, control)? + self.special_tokens)
    }
}
