//! The jobs on many files.

mod find;
mod overview;
mod pack;
mod paths;

use super::contract::{Listed, listed};

pub const JOBS: &[Listed] =
    &[listed::<find::FindRequest>(), listed::<overview::OverviewRequest>(), listed::<pack::PackRequest>()];
