//! Sections, and finding them by title, in a document of any format.

mod search;
mod section;
mod suggest;
mod title;

pub use search::search;
pub use section::{Section, section_at, sections};
pub use suggest::{holding, nearest};
pub use title::readable;
