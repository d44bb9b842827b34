//! Sections, and finding them by title, in a document of any format.

mod search;
mod section;

pub use search::search;
pub use section::{Section, section_at, sections};
