//! The jobs on one document.

mod around;
mod choice;
mod count;
mod page;
mod section;
mod sections;
mod source;
mod split;
mod text;

use super::contract::{Listed, listed};

pub const JOBS: &[Listed] = &[
    listed::<count::CountRequest>(),
    listed::<split::SplitRequest>(),
    listed::<section::SectionRequest>(),
    listed::<sections::SectionsRequest>(),
    listed::<text::TextRequest>(),
];
