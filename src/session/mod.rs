//! Finds and reads dsh's session logs.
//!
//! A log is a header and then one event a line. What is made of it is up to a [`Fold`], which names the types of event
//! that it wants. All other lines are only checked for damage.

pub mod event;
mod family;
mod frames;
mod home;
pub mod input;
mod json;
mod line;
mod log;
mod project;

pub use event::{Bill, Event, Reply, count, label};
pub(crate) use family::nest;
pub(crate) use home::{Sessions, latest_log, logs_under, read_each, read_file, sqlite_stores};
pub(crate) use json::string;
pub use json::{Blocks, Call, MAX_BLOCKS};
pub use log::{About, Fold, Record, read_log};
pub(crate) use project::project_of;
