//! Going between a row of a tile as a word of bits, and as a value for each pixel.
//!
//! Bits become values through tables of masks, and values become bits by a multiplication. Neither branches on a
//! pixel, so noise costs no more than a smooth edge.

use super::value::Value;
use crate::image::Rgba;
use crate::pixel::Material;
use crate::tile::SIDE;

/// The lowest bit of each byte of a word.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// For each byte, a word whose byte `n` is all ones if that byte's bit `n` is set.
static BYTE_MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (bits, place) = (entry / 8, entry % 8);
        masks[bits] |= (bits as u64 >> place & 1) * (0xff << (8 * place));
        entry += 1;
    }
    masks
};

/// For each four bits, four colours that are all ones where a bit is set.
static COLOUR_MASKS: [[u8; 16]; 16] = {
    let mut masks = [[0; 16]; 16];
    let mut entry = 0;
    while entry < 16 * 16 {
        let (bits, byte) = (entry / 16, entry % 16);
        masks[bits][byte] = (bits >> (byte / 4) & 1) as u8 * 0xff;
        entry += 1;
    }
    masks
};

/// The mask for the bytes of a row's `group`th eight pixels.
#[inline(always)]
fn byte_mask(bits: u64, group: usize) -> u64 {
    BYTE_MASKS[usize::from((bits >> (8 * group)) as u8)]
}

/// Writes 1 for each `soft` pixel, 2 for each `hard` one, and 0 for the rest.
#[inline(always)]
pub(super) fn spread_solidity(soft: u64, hard: u64, out: &mut [u8; SIDE]) {
    for (group, out) in out.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        *out = (byte_mask(soft, group) & LOW_BITS | byte_mask(hard, group) & LOW_BITS << 1).to_le_bytes();
    }
}

/// Copies the ids of the materials under `bits`, and writes zero for the rest.
#[inline(always)]
pub(super) fn mask_materials(materials: &[Material; SIDE], bits: u64, out: &mut [u8; SIDE]) {
    for (group, (out, eight)) in out.as_chunks_mut::<8>().0.iter_mut().zip(materials.as_chunks::<8>().0).enumerate() {
        *out = (u64::from_le_bytes(eight.map(Material::id)) & byte_mask(bits, group)).to_le_bytes();
    }
}

/// Copies the colours under `bits`, and writes zero for the rest.
#[inline(always)]
pub(super) fn mask_colours(colours: &[Rgba; SIDE], bits: u64, out: &mut [Rgba; SIDE]) {
    let fours =
        out.as_flattened_mut().as_chunks_mut::<16>().0.iter_mut().zip(colours.as_flattened().as_chunks::<16>().0);
    for (group, (out, colours)) in fours.enumerate() {
        let mask = &COLOUR_MASKS[(bits >> (4 * group) & 15) as usize];
        *out = std::array::from_fn(|byte| colours[byte] & mask[byte]);
    }
}

/// Bit number `bit` of each byte, as a word.
#[inline(always)]
pub(super) fn gather(bytes: &[u8; SIDE], bit: u32) -> u64 {
    // The product has a copy of byte n's low bit at bit 56 + n, and no two of its terms meet, so nothing carries.
    const TO_TOP_BYTE: u64 = 0x0102_0408_1020_4080;
    let eight = |bytes: &[u8; 8]| (u64::from_le_bytes(*bytes) >> bit & LOW_BITS).wrapping_mul(TO_TOP_BYTE) >> 56;
    bytes.as_chunks().0.iter().enumerate().fold(0, |word, (group, bytes)| word | eight(bytes) << (8 * group))
}

/// The pixels of a row for which `test` holds. Going by way of bytes lets the compiler test many at once.
#[inline(always)]
pub(super) fn bits_where(test: impl Fn(usize) -> bool) -> u64 {
    gather(&std::array::from_fn(|x| u8::from(test(x))), 0)
}

/// The pixels under `bits` in which two rows differ.
#[inline(always)]
pub(super) fn differing<V: Value>(ours: &[V; SIDE], theirs: &[V; SIDE], bits: u64) -> u64 {
    if bits == 0 || V::rows_are_equal(ours, theirs) { 0 } else { bits & bits_where(|x| ours[x] != theirs[x]) }
}
