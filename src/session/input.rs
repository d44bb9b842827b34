//! The events that tell what a request's input held.
//!
//! dsh builds every request from the newest header and from a list of messages, which it calls the surface. An event
//! adds its message to the end of that list, or puts it in place of a run of others, as compaction and pruning do.

use std::borrow::Cow;

use serde::Deserialize;

use super::json::{Raw, count, string};
use super::{Blocks, Call};

const HEADER: &str = "request/header";
const SYSTEM: &str = "system/message";
const DEVELOPER: &str = "developer/message";
const USER: &str = "user/message";
const CALL: &str = "tool/call";
const RESULT: &str = "tool/result";
const FOLDER: &str = "working-directory/change";

/// Whether events of this type give [`super::Event::Input`].
pub fn is_input(kind: &str) -> bool {
    matches!(kind, HEADER | SYSTEM | DEVELOPER | USER | CALL | RESULT | FOLDER)
}

/// A run of messages, by the `seq` of its first and its last. After a replacement, the first may be the higher.
#[derive(Clone, Copy, Deserialize)]
#[allow(missing_docs, reason = "the fields are dsh's")]
pub struct Run {
    #[serde(alias = "startSeq")]
    pub start: u64,
    #[serde(alias = "endSeq")]
    pub end: u64,
}

/// Who a message is from.
pub enum Author {
    /// dsh or a plugin: the system prompt, and context that is injected.
    System,
    /// The person, or the parent of a subagent.
    User,
    /// The model: a reply, or its summary of the history.
    Assistant,
    /// The tool that got the call with this id.
    Tool(String),
}

/// What an event says of the requests that follow it.
#[allow(missing_docs, reason = "the fields are documented with their variants")]
pub enum Input<'a> {
    /// What they start with: the tools' schemas, as JSON, and up to format 2 the system prompt.
    Header { system: Cow<'a, str>, schemas: &'a str },
    /// A message that they hold. The model's replies are events of their own.
    Message { author: Author, blocks: Blocks<'a>, replaces: Option<Run> },
    /// A call, whose result will name its `id`.
    Call { id: String, call: Call<'a> },
    /// The folder that the paths in later calls start from.
    Folder(String),
    /// It is not as dsh writes it. That is no damage, since no bill depends on it.
    Unreadable,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    #[serde(borrow)]
    seq: Raw<'a>,
    surface_op: Raw<'a>,
    data: Data<'a>,
}

/// The fields of all the events above. A user's message has no `message`: it is the data itself.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    #[serde(borrow)]
    header: Option<Header<'a>>,
    message: Option<Message<'a>>,
    content: Option<Blocks<'a>>,
    source: Option<Source<'a>>,
    call_id: Raw<'a>,
    name: Raw<'a>,
    arguments: Raw<'a>,
    cwd: Raw<'a>,
}

#[derive(Deserialize)]
struct Header<'a> {
    #[serde(borrow)]
    system: Raw<'a>,
    tools: Raw<'a>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message<'a> {
    #[serde(borrow)]
    content: Blocks<'a>,
    source: Option<Source<'a>>,
    tool_call_id: Raw<'a>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Source<'a> {
    #[serde(borrow)]
    kind: Raw<'a>,
    call_id: Raw<'a>,
    compaction_id: Raw<'a>,
}

/// Whoever wrote a message that has the user's role.
fn author_of(source: Option<&Source>) -> Author {
    match source {
        Some(Source { compaction_id: Some(_), .. }) => Author::Assistant,
        Some(Source { kind, .. }) if string(*kind).as_deref() != Some("user") => Author::System,
        _ => Author::User,
    }
}

/// The `seq` of a line for which [`is_input`] holds, and what it says.
pub(super) fn read<'a>(kind: &str, line: &'a str) -> Option<(Option<u64>, Input<'a>)> {
    let Line { seq, surface_op, data } = serde_json::from_str(line).ok()?;
    let replaces = match surface_op {
        Some(op) if op.get() != r#""append""# => Some(serde_json::from_str(op.get()).ok()?),
        _ => None,
    };
    let message =
        |author, blocks: Blocks<'a>| (!blocks.are_too_many()).then_some(Input::Message { author, blocks, replaces });
    let input = match kind {
        HEADER => {
            let Header { system, tools } = data.header?;
            Input::Header { system: string(system).unwrap_or_default(), schemas: tools.map_or("", |tools| tools.get()) }
        }
        USER => message(author_of(data.source.as_ref()), data.content?)?,
        CALL => {
            let call = Call { name: string(data.name)?, arguments: string(data.arguments).unwrap_or_default() };
            Input::Call { id: string(data.call_id)?.into(), call }
        }
        RESULT => {
            let Message { content, source, tool_call_id } = data.message?;
            let id = string(tool_call_id.or_else(|| source?.call_id))?;
            message(Author::Tool(id.into()), content.unwrapped()?)?
        }
        FOLDER => Input::Folder(string(data.cwd)?.into()),
        _ => message(Author::System, data.message?.content)?,
    };
    Some((count(seq).ok()?, input))
}
