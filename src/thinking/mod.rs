//! How much of a session's output was thinking: the fold over its events, the reader of its log, and the totals of
//! what many sessions were billed.

mod content;
mod event;
mod fold;
mod frames;
mod home;
mod json;
mod log;
mod price;
mod record;
mod sessions;
mod spend;
mod stored;
pub mod usage;
mod view;

pub use crate::error::log::LogError;
pub use content::{Call, Content, Estimator, MAX_BLOCKS, Text};
pub use event::{Event, Kind, Message, count, label};
pub use fold::{Head, STORED_ROWS};
pub use log::{About, read_log};
pub use price::price_utf16;
pub use sessions::{Found, Session, Thinking, find_thinking, fold_session};
pub use spend::{Bill, Spend};
pub use view::{PUBLISHED_ROWS, Row, View};
