//! How much of a session's output was thinking: one fold over its events, live or from its log.

mod content;
mod event;
mod fold;
mod price;
mod sessions;
mod spend;
mod stored;
mod view;

pub use content::{Content, Estimator, Text, written_tokens};
pub use event::{Event, Kind, Message};
pub use fold::{Head, STORED_ROWS};
pub use price::price_utf16;
pub use sessions::{Found, Session, Thinking, find_thinking, fold_session};
pub use spend::Spend;
pub use view::{PUBLISHED_ROWS, Row, View};
