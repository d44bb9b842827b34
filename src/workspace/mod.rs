//! Confined reading, walking, and the work on many files.

mod admit;
mod advice;
mod git;
mod ignore;
mod listing;
mod overview;
mod pack;
mod root;
mod selection;
mod tree;
mod walk;

pub use admit::Admitted;
pub use advice::LeaveOut;
pub use listing::Skipped;
pub use overview::{Entry, Overview, largest_first};
pub use pack::{Pack, pack};
pub use root::{Scope, Workspace};
pub use selection::split_list;
pub use tree::{Branch, Tree};
