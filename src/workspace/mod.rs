//! Finds the files that a request names, decides which may be read, and sizes them up.

mod admit;
mod advice;
mod git;
mod ignore;
mod listing;
mod overview;
mod reader;
mod role;
mod root;
mod selection;
mod tracked;
mod tree;
mod walk;

pub use admit::{Admitted, Purpose};
pub use advice::LeaveOut;
pub use listing::{Found, Listing, Skipped, sort_skipped};
pub use overview::{Entry, Overview, largest_first};
pub use reader::{Masked, Reader, Textless, UnlessSkipped};
pub use role::Role;
pub use root::{Place, Scope, Workspace};
pub use selection::split_list;
pub use tree::{Branch, Tree};
