//! Counts tokens, splits text by budget, outlines documents and totals a model's thinking.
//!
//! The core works on UTF-8 and plain structs. `node` alone knows of Node, and `job` holds the calls that the dsh
//! tools and the command line share.
#![deny(unsafe_code)]

mod control;
pub mod convert;
pub mod count;
pub mod error;
mod file;
pub mod find;
pub mod format;
pub mod job;
pub mod load;
#[allow(unsafe_code)]
#[cfg(not(test))]
mod node;
pub mod outline;
pub mod pack;
pub mod position;
#[cfg(test)]
mod promises;
mod reason;
mod secrets;
pub mod session;
pub mod split;
#[cfg(test)]
mod strategies;
pub mod thinking;
#[allow(unsafe_code)]
#[cfg_attr(test, allow(dead_code, reason = "the binding, which tests leave out, uses the rest"))]
mod transcode;
pub mod usage;
pub mod workspace;

pub use control::Control;
pub use count::Counter;
pub use error::{Error, Limit, Result};
pub use reason::Reason;
