//! Confined reading, walking, and the overview of many files.

mod overview;
mod root;
mod selection;
mod walk;

pub use overview::{Entry, Overview, Skipped, overview};
pub use root::{Scope, Workspace};
pub use selection::split_list;
