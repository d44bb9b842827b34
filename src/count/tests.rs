use proptest::prelude::*;

use super::*;
use crate::promises::{COUNTERS, count};
use crate::strategies::{any_counter, seeded, wild_text};
use crate::thinking::price_utf16;

/// The classic rule as the manual states it.
fn plain_classic(text: &str) -> usize {
    let is_han = |c: char| matches!(c, '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}');
    text.chars().map(|c| if is_han(c) { 60 } else { 25 }).sum::<usize>().div_ceil(100)
}

fn plain_thinking_price(unit: u16) -> u64 {
    match unit {
        0x3000..=0x30FF | 0x3400..=0x4DBF | 0x4E00..=0x9FFF | 0xAC00..=0xD7AF | 0xF900..=0xFAFF | 0xFF00..=0xFFEF => 20,
        0x0370..=0x07BF | 0x08A0..=0x10FF | 0x1200..=0x137F | 0x1780..=0x17FF => 8,
        _ => 5,
    }
}

fn estimate<E: Estimate>(units: &[u16]) -> usize {
    let mut estimate = E::default();
    estimate.add(&mut units.to_vec());
    estimate.tokens()
}

#[test]
fn the_kernels_price_every_character_as_their_plain_twins_do() {
    for character in ('\0'..='\u{FFFF}').chain(['\u{10000}', '\u{20BB7}', char::MAX]) {
        let text = character.to_string().repeat(20);
        let units: Vec<_> = text.encode_utf16().collect();
        assert_eq!(count(&Counter::Classic, &text), plain_classic(&text), "{character:?}");
        assert_eq!(estimate::<ClassicEstimate>(&units), plain_classic(&text), "{character:?}");
        assert_eq!(price_utf16(&units), units.iter().copied().map(plain_thinking_price).sum::<u64>(), "{character:?}");
    }
}

#[test]
fn a_pair_or_a_han_character_is_priced_right_across_every_block_boundary() {
    for before in (0..70).chain(1015..1030).chain(2040..2055) {
        let text = "x".repeat(before) + &"🦉山".repeat(7);
        assert_eq!(estimate::<ClassicEstimate>(&text.encode_utf16().collect::<Vec<_>>()), plain_classic(&text));
        assert_eq!(count(&Counter::Classic, &text), plain_classic(&text));
    }
}

#[test]
fn a_long_text_counted_in_parts_has_the_count_of_the_whole() {
    let Counter::Exact(tokenizer) = &COUNTERS[2] else { unreachable!() };
    let text = "abe abe aaaaa b.\nab e a\n\n".repeat(20_000);
    assert_eq!(count(&COUNTERS[2], &text), tokenizer.encode(&text, &mut Vec::new()).unwrap().len());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn utf16_with_lone_surrogates_costs_what_its_utf8_does(
        units in prop::collection::vec(prop_oneof![0..0x80_u16, 0xD7F0..0xE010_u16, any::<u16>()], 0..2500),
    ) {
        let text = String::from_utf16_lossy(&units);
        prop_assert_eq!(estimate::<ClassicEstimate>(&units), plain_classic(&text));
        prop_assert_eq!(count(&Counter::Classic, &text), plain_classic(&text));
        prop_assert_eq!(estimate::<CalibratedEstimate>(&units), count(&Counter::Calibrated, &text));
        prop_assert_eq!(utf16_units(text.as_bytes()), units.len());
        prop_assert_eq!(code_points(&text), text.chars().count());
    }

    #[test]
    fn a_ruler_counts_any_range_as_a_text_of_its_own(
        text in wild_text(), a in 0..400_usize, b in 0..400_usize, tokens in 0..40_usize, counter in any_counter(),
    ) {
        let ruler = Ruler::new(&text, &counter, tokens, Control::unwatched()).unwrap();
        let (start, end) = (text.floor_char_boundary(a.min(b)), text.floor_char_boundary(a.max(b)));
        prop_assert_eq!(ruler.count(start..end).unwrap(), count(&counter, &text[start..end]));
        if !ruler.is_sampled() {
            let reach = ruler.reach(start, tokens);
            prop_assert!(count(&counter, &text[start..reach]) <= tokens);
            prop_assert!(reach == text.len() || count(&counter, &text[start..text.ceil_char_boundary(reach + 1)]) > tokens);
        }
    }
}
