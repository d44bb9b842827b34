//! Weighs the definitions of a `.doc`'s lists. Each use of one is a copy of its nine levels, with their labels.

use super::doc::part;
use super::{Budget, number_at};
use crate::Reason;

const LEVELS: usize = 9;

struct Labels<'a> {
    budget: &'a Budget<'a>,
    longest: usize,
}

impl Labels<'_> {
    /// Reads the level at `offset`, and gives the offset after it if it is whole.
    fn read_level(&mut self, bytes: &[u8], offset: usize) -> Result<Option<usize>, Reason> {
        const BULLET_OR_NOTHING: [usize; 2] = [23, 0xFF];
        let label = offset + 30 + number_at::<1>(bytes, offset + 24) + number_at::<1>(bytes, offset + 25);
        let length = number_at::<2>(bytes, label - 2);
        let end = label + 2 * length;
        if BULLET_OR_NOTHING.contains(&number_at::<1>(bytes, offset + 4)) {
            return Ok(Some(end));
        }
        self.budget.steps(4 * length.min(bytes.len()))?;
        if end > bytes.len() {
            return Ok(None);
        }
        self.longest = self.longest.max(length);
        Ok(Some(end))
    }
}

/// Gives the most bytes that an item's label may have.
pub fn weigh(main: &[u8], table: &[u8], budget: &Budget) -> Result<usize, Reason> {
    const DEFINITIONS: usize = 0x2E2;
    const USES: usize = 0x2EA;
    // The levels follow the definitions, outside their stated length.
    let mut offset = number_at::<4>(main, DEFINITIONS + 4);
    if offset == 0 {
        return Ok(0);
    }
    let definitions = table.get(number_at::<4>(main, DEFINITIONS)..).unwrap_or_default();
    let (mut labels, definition_count) = (Labels { budget, longest: 0 }, number_at::<2>(definitions, 0));
    let is_simple = |index: usize| number_at::<1>(definitions, 2 + 28 * index + 26) & 1 != 0;
    for _ in 0..(0..definition_count).map(|index| if is_simple(index) { 1 } else { LEVELS }).sum() {
        let Some(next) = labels.read_level(definitions, offset)? else { break };
        offset = next;
    }

    let uses = part(main, table, USES);
    let use_count = number_at::<4>(uses, 0);
    if use_count > uses.len().min(u16::MAX.into()) {
        return Err(Reason::Damaged);
    }
    // A use may put levels of its own in the place of the definition's.
    offset = 4 + 16 * use_count;
    for index in 0..use_count {
        for _ in 0..number_at::<1>(uses, 4 + 16 * index + 12) {
            let has_level = number_at::<1>(uses, offset + 4) & 0x20 != 0;
            offset += 8;
            if has_level {
                let Some(next) = labels.read_level(uses, offset)? else { break };
                offset = next;
            }
        }
    }
    // A label is kept in pieces: up to nine numbers, and the text around them.
    let level_bytes = 64 + 8 * labels.longest + 64 * labels.longest.min(2 * LEVELS + 1);
    budget.keep((definition_count + use_count) * LEVELS * level_bytes)?;
    Ok(4 * labels.longest)
}
