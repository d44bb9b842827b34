//! The events that a fold can ask for: dsh's names for their types, and what each one says.

use super::Blocks;
use super::input::{Input, Run};

/// Gives [`Event::Mark`].
pub const TURN_START: &str = "turn/start";
/// Gives [`Event::Mark`].
pub const TURN_END: &str = "turn/end";
/// Gives [`Event::Mark`].
pub const STEP_END: &str = "step/end";
/// Gives [`Event::Message`].
pub const MESSAGE: &str = "assistant/message";
/// Gives [`Event::StreamedBill`], for the one chunk of a stream that holds a bill.
pub const CHUNK: &str = "assistant/chunk";
/// Gives [`Event::FailedAttempt`].
pub const ATTEMPT: &str = "assistant/attempt";
/// Gives [`Event::Compaction`].
pub const COMPACTION: &str = "compaction/summary";
/// Gives [`Event::Retry`].
pub const RETRY: &str = "llm/retry-started";
/// Gives [`Event::Route`].
pub const ROUTE: &str = "request/context";

/// A longer name of a provider or a model is cut.
const MAX_NAME_BYTES: usize = 200;

/// `number`, if it is whole and from 0 to 2³² − 1. No sum of such counts comes near 2⁵³.
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, clippy::float_cmp, reason = "the cast is checked")]
pub fn count(number: f64) -> Option<u64> {
    (f64::from(number as u32) == number).then_some(number as u64)
}

/// `provider/model`, or the one of them that is not empty.
pub fn label(provider: &str, model: &str) -> Option<String> {
    let [provider, model] = [provider, model].map(|name| &name[..name.floor_char_boundary(MAX_NAME_BYTES)]);
    let slash = if provider.is_empty() || model.is_empty() { "" } else { "/" };
    Some([provider, slash, model].concat()).filter(|label| !label.is_empty())
}

/// A request's bill, in tokens; 0 where it says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bill {
    pub(crate) input: u64,
    pub(crate) cache_read: u64,
    pub(crate) cache_write: u64,
    pub(crate) output: u64,
    pub(crate) reasoning: u64,
}

impl Bill {
    /// Takes the input, cache read, cache write, output and reasoning tokens. What is no count counts as nothing.
    pub fn new(numbers: [f64; 5]) -> Self {
        let [input, cache_read, cache_write, output, reasoning] = numbers.map(|number| count(number).unwrap_or(0));
        Self { input, cache_read, cache_write, output, reasoning }
    }
}

/// What a model answered to one request.
pub struct Reply<'a> {
    /// The model's, if the event names it.
    pub label: Option<String>,
    /// All zeros if the event has none.
    pub bill: Bill,
    /// What the model wrote.
    pub blocks: Blocks<'a>,
}

/// An event, whose texts are still those of its line.
#[allow(missing_docs, reason = "the fields are dsh's")]
pub enum Event<'a> {
    /// A point in a turn. `name` is the event's type.
    Mark { name: &'a str, turn: u64, step: Option<u64> },
    /// The reply that ends a step.
    Message { turn: u64, step: Option<u64>, reply: Reply<'a> },
    /// In formats 0 and 1, a bill as it arrives. The step's message repeats it, unless the attempt fails.
    StreamedBill { turn: Option<u64>, step: Option<u64>, reply: Reply<'a> },
    /// From format 2 on, a request that became no message.
    FailedAttempt(Reply<'a>),
    /// The request for a summary of a run of messages.
    Compaction { summed_up: Option<Run>, reply: Reply<'a> },
    /// A change in what requests hold. See [`super::input::is_input`].
    Input(Input<'a>),
    /// A step is tried again.
    Retry,
    /// The label of the model that requests go to from here on.
    Route(Option<String>),
}
