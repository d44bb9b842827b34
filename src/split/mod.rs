//! Chunks and tails.

mod bonds;
mod boundary;
mod chunks;
mod cut;
mod tail;
#[cfg(test)]
mod tests;

pub use chunks::{Chunk, Sizes, split};
pub use tail::tail_start;
