//! Qwen's vocabulary: where its tokens end, and what it says of each character.

use std::error::Error;

use base64::Engine;
use fancy_regex::Regex;
use rustc_hash::FxHashMap;

/// Qwen's pattern, but taking digits up to three at a time as `DeepSeek` and `OpenAI` do.
const PIECES: &str = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+";
/// A Han character in at least this many tokens is common: it often shares a token with its neighbour.
const COMMON_HAN_TOKENS: usize = 12;

/// The class of emoji and of the scripts that the text holds too little of. They keep their prior cost.
pub const UNFITTED: u8 = 15;

pub struct Vocabulary {
    ranks: FxHashMap<Vec<u8>, u32>,
    pieces: Regex,
    /// How many tokens hold each character.
    uses: FxHashMap<char, usize>,
}

impl Vocabulary {
    pub fn parse(tiktoken: &str) -> Result<Self, Box<dyn Error>> {
        let (mut ranks, mut uses) = (FxHashMap::default(), FxHashMap::default());
        for (token, rank) in tiktoken.lines().filter_map(|line| line.split_once(' ')) {
            let token = base64::engine::general_purpose::STANDARD.decode(token)?;
            for character in String::from_utf8_lossy(&token).chars() {
                *uses.entry(character).or_default() += 1;
            }
            ranks.insert(token, rank.parse()?);
        }
        Ok(Self { ranks, pieces: Regex::new(PIECES)?, uses })
    }

    /// The byte offset at which each token of `text` ends.
    pub fn token_ends(&self, text: &str) -> Result<Vec<usize>, Box<dyn Error>> {
        let mut ends = Vec::new();
        for piece in self.pieces.find_iter(text) {
            let piece = piece?;
            let (bytes, mut end) = (piece.as_str().as_bytes(), piece.start());
            if self.ranks.contains_key(bytes) || bytes.iter().all(u8::is_ascii_digit) {
                ends.push(piece.end());
                continue;
            }
            for token in tiktoken_rs::byte_pair_split(bytes, &self.ranks) {
                end += token.len();
                ends.push(end);
            }
        }
        Ok(ends)
    }

    /// One of 16 classes.
    pub fn class_of(&self, unit: u16) -> u8 {
        let Some(character) = char::from_u32(unit.into()) else { return UNFITTED };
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
            '\u{400}'..='\u{52F}' => 9,
            '\u{3040}'..='\u{30FF}' => 10,
            '\u{AC00}'..='\u{D7AF}' => 11,
            '\u{3400}'..='\u{9FFF}' if self.uses.get(&character).is_some_and(|&uses| uses >= COMMON_HAN_TOKENS) => 12,
            '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' => 13,
            '\u{370}'..='\u{1DFF}' => UNFITTED,
            _ => 14,
        }
    }

    /// What a unit costs, in tokens, before any text has been seen. Units that the text lacks keep this.
    #[allow(clippy::cast_precision_loss, reason = "a character has at most four tokens")]
    pub fn prior(&self, unit: u16) -> Result<f32, Box<dyn Error>> {
        // Half of an emoji or a rare Han character, which take two or three tokens.
        let Some(character) = char::from_u32(unit.into()) else { return Ok(1.2) };
        let alone = self.token_ends(character.encode_utf8(&mut [0; 4]))?.len() as f32;
        Ok(match self.class_of(unit) {
            // In running text, two or three letters of an alphabet share a token.
            3..=5 | 9 | UNFITTED => 0.4 * alone,
            _ => alone,
        })
    }
}
