//! The jobs on many files.

mod overview;
mod pack;

use super::{Listed, listed};

pub const JOBS: &[Listed] = &[listed::<overview::OverviewRequest>(), listed::<pack::PackRequest>()];
