//! What an event changes in a session's context, with its text reduced to a count.

use std::borrow::Cow;
use std::path::Path;

use serde::Deserialize;

use crate::session::Blocks;
use crate::session::input::{Author, Input, Run};
use crate::thinking::{Text, written_tokens};

/// The most that an image costs with the default provider. The growth of the bill corrects it.
const IMAGE_TOKENS: u64 = 1024;

/// [`Input`] says what each of these is.
pub enum Change {
    Header { system: u64, schemas: u64 },
    Message { author: Author, tokens: u64, replaces: Option<Run> },
    Call { id: String, tool: String, file: Option<String> },
    Folder(String),
    Unknown,
}

/// The file that a call's arguments name. dsh's tools call it `file_path`, and ours `file`. A `path` is as often a
/// folder to search, so it counts only if it has an extension.
fn file_named(arguments: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Arguments {
        file_path: Option<String>,
        file: Option<String>,
        path: Option<String>,
    }
    let Arguments { file_path, file, path } = serde_json::from_str(arguments).ok()?;
    let path = path.filter(|path| Path::new(path).extension().is_some());
    [file_path, file, path].into_iter().flatten().find(|name| !name.is_empty())
}

impl Change {
    /// A reply goes back to the model as it was written, with its thinking and its calls.
    pub fn of_reply(blocks: &Blocks) -> Self {
        Self::Message { author: Author::Assistant, tokens: written_tokens(blocks), replaces: None }
    }
}

impl From<Input<'_>> for Change {
    fn from(input: Input) -> Self {
        match input {
            Input::Header { system, schemas } => {
                Self::Header { system: system.calibrated(), schemas: Cow::from(schemas).calibrated() }
            }
            Input::Message { author, blocks, replaces } => {
                let tokens = blocks.joined("text").calibrated() + IMAGE_TOKENS * blocks.count_of("image") as u64;
                Self::Message { author, tokens, replaces }
            }
            Input::Call { id, call } => Self::Call { id, file: file_named(&call.arguments), tool: call.name.into() },
            Input::Folder(folder) => Self::Folder(folder),
            Input::Unreadable => Self::Unknown,
        }
    }
}
