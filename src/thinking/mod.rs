//! How much of a session's output was thinking: the fold over its events, and the reader of its log.

mod error;
mod event;
mod fold;
mod frames;
mod json;
mod log;
mod price;
mod record;
mod sessions;
mod view;

pub use error::LogError;
pub use event::{Event, Value};
pub use fold::{Head, STORED_ROWS};
pub use log::{Session, fold_log, read_log};
pub use price::price_utf16;
pub use sessions::{SessionList, latest_log, list_sessions, locate};
pub use view::{PUBLISHED_ROWS, Row, View};
