//! A tile's pixels as bits.

use super::SIDE;

/// One bit a pixel and one word a row. Bit 0 is the leftmost pixel.
pub type Plane = [u64; SIDE];

pub(crate) static EMPTY: Plane = [0; SIDE];

/// The places of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// The word with bits `from..to` set, for bounds from 0 to 64.
#[inline]
pub(crate) fn run(from: u32, to: u32) -> u64 {
    u64::MAX.unbounded_shl(from) & !u64::MAX.unbounded_shl(to)
}
