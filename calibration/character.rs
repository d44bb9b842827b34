//! The class of each UTF-16 unit, and what it costs before any text has been seen.

/// A Han character in at least this many tokens is common: it often shares a token with its neighbour.
const COMMON_HAN_TOKENS: u16 = 12;
/// The class of Cyrillic, Arabic and Thai. There are only 16 classes, and these scripts do not mix.
const ALPHABET: u8 = 9;
/// The class of emoji and of the scripts that are not fitted. They keep their prior cost.
pub const UNFITTED: u8 = 15;

/// What a vocabulary says of one unit.
pub struct Character {
    pub unit: u16,
    /// The tokens that it takes when it stands alone.
    pub tokens_alone: u16,
    /// How many tokens hold it.
    pub uses: u16,
}

impl Character {
    /// One of 16 classes.
    pub fn class(&self) -> u8 {
        let Some(character) = char::from_u32(self.unit.into()) else { return UNFITTED };
        match character {
            '\n' | '\r' => 0,
            ' ' | '\t' => 1,
            '0'..='9' => 2,
            'a' | 'e' | 'i' | 'o' | 'u' | 'y' => 3,
            'a'..='z' => 4,
            'A'..='Z' => 5,
            '.' | '_' | '-' | '/' | '(' => 6,
            '\0'..='\x7F' => 7,
            '\u{C0}'..='\u{24F}' | '\u{1E00}'..='\u{1EFF}' => 8,
            '\u{400}'..='\u{52F}' | '\u{600}'..='\u{6FF}' | '\u{E00}'..='\u{E7F}' => ALPHABET,
            '\u{3040}'..='\u{30FF}' => 10,
            '\u{AC00}'..='\u{D7AF}' => 11,
            '\u{3400}'..='\u{9FFF}' if self.uses >= COMMON_HAN_TOKENS => 12,
            '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' => 13,
            '\u{370}'..='\u{1DFF}' => UNFITTED,
            _ => 14,
        }
    }

    /// What the unit costs, in tokens, before the fit. Units that the text lacks keep this.
    pub fn prior(&self) -> f32 {
        let alone = f32::from(self.tokens_alone);
        match (self.unit, self.class()) {
            // Half of an emoji or a rare Han character, which take two or three tokens.
            (0xD800..=0xDFFF, _) => 1.2,
            // In running text, two letters of Devanagari share a token, and two or three of another alphabet.
            (0x900..=0x97F, _) => 0.5 * alone,
            (_, 3..=5 | ALPHABET | UNFITTED) => 0.4 * alone,
            _ => alone,
        }
    }
}
