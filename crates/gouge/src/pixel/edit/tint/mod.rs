//! Painting some of a tile's pixels with one colour.
//!
//! A byte of a plane stands for eight pixels, whose colours fill one wide vector. So only the bytes that are not zero
//! are visited, and each is painted whole but for the pixels whose bits are clear.

#[cfg(target_arch = "x86_64")]
mod avx2;

use crate::image::Rgba;
use crate::tile::{AREA, Plane, SIDE};

/// Makes each colour under `mask` what [`painted`](crate::image::painted) makes of it.
pub(super) fn tint(colours: &mut [Rgba; AREA], mask: &Plane, paint: Rgba) {
    #[cfg(target_arch = "x86_64")]
    if avx2::try_tint(colours, mask, paint) {
        return;
    }
    portable(colours, mask, paint);
}

/// For each pattern of four bits, all ones in the red, green and blue of the pixels that it has.
static CHOSEN: [[u16; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut index = 0;
    while index < 256 {
        let (bits, channel) = (index / 16, index % 16);
        if bits >> (channel / 4) & 1 != 0 && channel % 4 != 3 {
            table[bits][channel] = u16::MAX;
        }
        index += 1;
    }
    table
};

/// Four pixels at a time, in sums of 16 bits with no branch, which compilers turn into 128-bit vectors.
fn portable(colours: &mut [Rgba; AREA], mask: &Plane, paint: Rgba) {
    let alpha = u16::from(paint[3]);
    let paints: [u16; 16] = std::array::from_fn(|channel| u16::from(paint[channel % 4]) * alpha);
    for (row, mut bits) in colours.as_chunks_mut::<SIDE>().0.iter_mut().zip(*mask) {
        let quads = row.as_flattened_mut().as_chunks_mut::<16>().0;
        while bits != 0 {
            let quad = bits.trailing_zeros() as usize / 4;
            let (channels, chosen) = (&mut quads[quad], &CHOSEN[(bits >> (4 * quad) & 15) as usize]);
            for i in 0..16 {
                // No sum overflows. They wrap so that builds with overflow checks can vectorise too.
                let under = u16::from(channels[i]).wrapping_mul(255 ^ (alpha & chosen[i]));
                let sum = under.wrapping_add(paints[i] & chosen[i]).wrapping_add(128);
                // This divides by 255 to the nearest (Blinn, "Three Wrongs Make a Right", 1995).
                channels[i] = (sum.wrapping_add(sum >> 8) >> 8) as u8;
            }
            bits &= !(15 << (4 * quad));
        }
    }
}
