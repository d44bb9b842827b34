//! Headings and sections.

mod search;
mod section;
mod skeleton;
mod structure;
#[cfg(test)]
mod tests;

pub use search::search;
pub use section::{Section, Trail, section_of, sections};
pub use structure::{Block, Heading, Structure, headings};
