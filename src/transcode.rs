//! Between UTF-16 and UTF-8, by simdutf. `encoding_rs::mem` measured over five times slower on mixed Chinese and
//! English, where it mispredicts a branch at every change of script.

use std::mem::MaybeUninit;

/// Replaces each lone surrogate with U+FFFD.
#[inline]
pub fn make_well_formed(units: &mut [u16]) {
    if !simdutf::validate_utf16(units) {
        encoding_rs::mem::ensure_utf16_validity(units);
    }
}

/// Appends `units` to `text`, after [`make_well_formed`].
pub fn push_utf16(text: &mut String, units: &mut [u16]) {
    make_well_formed(units);
    text.reserve(3 * units.len());
    // SAFETY: the input is well-formed, so the output is UTF-8 of at most three bytes a unit, and there is room.
    unsafe {
        let bytes = text.as_mut_vec();
        let room: *mut MaybeUninit<u8> = bytes.spare_capacity_mut().as_mut_ptr();
        let length = simdutf::convert_valid_utf16_to_utf8(units.as_ptr(), units.len(), room.cast());
        bytes.set_len(bytes.len() + length);
    }
}

/// The UTF-16 of `text`, in `buffer`, which must have a unit for each byte.
pub fn to_utf16<'a>(text: &str, buffer: &'a mut [u16]) -> &'a [u16] {
    let room = &mut buffer[..text.len()];
    // SAFETY: a `str` is well-formed, and takes no more units than bytes.
    let length = unsafe { simdutf::convert_valid_utf8_to_utf16(text.as_ptr(), text.len(), room.as_mut_ptr()) };
    &room[..length]
}
