//! The jobs on many files.

mod overview;
mod pack;

use super::contract::{Listed, listed};

pub const JOBS: &[Listed] = &[listed::<overview::OverviewRequest>(), listed::<pack::PackRequest>()];
