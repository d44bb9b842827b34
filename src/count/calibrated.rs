//! The calibrated estimate: each UTF-16 unit costs the sum of three weights, looked up by the unit itself, by the
//! classes of the last four units, and by a hash of the last two or four. `calibration/` fits the weights.

/// Prices are in 64ths of a token.
pub const PER_TOKEN: u64 = 64;
/// The least that a unit costs, so that no text is free.
pub const MIN_PRICE: i32 = 1;
/// The most that a unit costs.
pub const MAX_PRICE: i32 = 255;
/// How many earlier units bear on a price.
pub const CONTEXT_UNITS: usize = 3;
/// Entries in each table.
pub const ENTRIES: usize = 1 << 16;

/// Four tables of [`ENTRIES`] bytes: each unit's class (0 to 15) and weight, then the signed weights of class
/// sequences and of hashes.
static TABLES: &[u8; 4 * ENTRIES] = include_bytes!("calibrated.bin");

/// The last four units. A text starts as if after line feeds, whose class is 0.
#[derive(Clone, Copy)]
pub struct Window {
    units: u64,
    classes: u16,
}

impl Default for Window {
    fn default() -> Self {
        Self { units: 0x000A_000A_000A_000A, classes: 0 }
    }
}

impl Window {
    /// Moves on to `unit` and gives its three indices: the unit, the class sequence and the hash.
    #[inline]
    pub fn push(&mut self, unit: u16, class: u8) -> [usize; 3] {
        self.units = self.units << 16 | u64::from(unit);
        self.classes = self.classes << 4 | u16::from(class);
        // In Chinese, Japanese and Korean, four characters seldom recur, and most words have two.
        let hashed = if unit < 0x3000 { self.units } else { self.units & 0xFFFF_FFFF };
        [unit.into(), self.classes.into(), (hashed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize]
    }

    #[inline]
    #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "clamped to a byte")]
    fn price(&mut self, unit: u16) -> u8 {
        let [own, classes, hash] = self.push(unit, TABLES[usize::from(unit)]);
        let signed = |index: usize| i32::from(TABLES[index].cast_signed());
        let sum = i32::from(TABLES[ENTRIES + own]) + signed(2 * ENTRIES + classes) + signed(3 * ENTRIES + hash);
        sum.clamp(MIN_PRICE, MAX_PRICE) as u8
    }

    /// Moves through well-formed UTF-16 and gives its price.
    pub(super) fn sum_utf16(&mut self, units: &[u16]) -> u64 {
        units.iter().map(|&unit| u64::from(self.price(unit))).sum()
    }
}

/// Gives `visit` each unit's price, with the offset of a byte of its character.
#[inline]
pub fn each_price(text: &str, mut visit: impl FnMut(usize, u8)) {
    let mut window = Window::default();
    for (offset_bytes, character) in text.char_indices() {
        if let Ok(unit) = u16::try_from(character) {
            visit(offset_bytes, window.price(unit));
        } else {
            for (half, &unit) in character.encode_utf16(&mut [0; 2]).iter().enumerate() {
                visit(offset_bytes + half, window.price(unit));
            }
        }
    }
}

/// The price of UTF-8 text.
pub fn sum_utf8(text: &str) -> u64 {
    let mut total = 0;
    each_price(text, |_, price| total += u64::from(price));
    total
}
