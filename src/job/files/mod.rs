//! The jobs on many files.

mod overview;

use super::{Listed, listed};

pub const JOBS: &[Listed] = &[listed::<overview::OverviewRequest>()];
