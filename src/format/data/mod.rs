//! Data. A parser finds the keys and items of JSON, YAML or TOML, and `entries` makes a layout of them, the same way for
//! all three. CSV has records and no keys.

pub mod delimited;
mod entries;
pub mod json;
pub mod toml;
pub mod yaml;
