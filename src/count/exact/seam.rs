//! Places where a text can be cut without changing a token, and how much text bears on such a place.

use std::ops::Range;

use super::Tokenizer;
use crate::Result;

/// A context has at least this many bytes, which is more than a token has.
const CONTEXT_BYTES: usize = 128;
/// And at least this many runs. A tokenizer's word, such as ` (\n` or `"it's`, spans at most four.
const CONTEXT_RUNS: usize = 8;
/// How far a seam is looked for, and how far its context may reach.
const SEARCH_BYTES: usize = 32 << 10;
/// Places tried for one seam. Some tokenizers have none, such as those that prefix every input.
const SEAM_TRIES: usize = 4;

/// The bytes of `characters` that make a context: enough text that what lies beyond it does not change the tokens at
/// its other end. Gives `None` if that takes more than `max_bytes`, and all of them if they run out first.
///
/// A fixed length would not do. The tokens of a run of spaces, letters, digits or marks depend on where the run starts,
/// however long it is, so a context has to hold several whole runs.
pub(super) fn context_bytes(characters: impl Iterator<Item = char>, max_bytes: usize) -> Option<usize> {
    let (mut bytes, mut runs, mut last_kind) = (0, 0, None);
    for character in characters {
        let kind = Some((character.is_whitespace(), character.is_alphabetic(), character.is_numeric()));
        if kind != last_kind {
            if runs >= CONTEXT_RUNS && bytes >= CONTEXT_BYTES {
                break;
            }
            (runs, last_kind) = (runs + 1, kind);
        }
        bytes += character.len_utf8();
        if bytes > max_bytes {
            return None;
        }
    }
    Some(bytes)
}

/// The offsets in `within` where tokenizers tend to start afresh: before a lone space or a CJK mark that follows a
/// letter, and at an unindented line.
pub fn likely_seams(text: &str, within: Range<usize>) -> impl Iterator<Item = usize> {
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
    /// An offset soon after `from_bytes` where cutting `text` changes no token. Each candidate is checked on the
    /// text around it, so this holds for any tokenizer whose choices depend on nearby text only.
    pub(crate) fn seam(&self, text: &str, from_bytes: usize) -> Result<Option<usize>> {
        let (mut joined, mut left, mut right) = (Vec::new(), Vec::new(), Vec::new());
        for at in likely_seams(text, from_bytes..from_bytes + SEARCH_BYTES).take(SEAM_TRIES) {
            let before = context_bytes(text[..at].chars().rev(), SEARCH_BYTES);
            let Some((before, after)) = before.zip(context_bytes(text[at..].chars(), SEARCH_BYTES)) else { continue };
            let (start, end) = (at - before, at + after);
            let apart =
                self.encode(&text[start..at], &mut left)?.iter().chain(self.encode(&text[at..end], &mut right)?);
            if apart.eq(self.encode(&text[start..end], &mut joined)?) {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }
}
