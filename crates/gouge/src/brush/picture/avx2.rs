//! Reading a picture's alpha along a line with AVX2: eight places at a time.
//!
//! A place has more bits than a lane. So its whole pixels and its fraction are stepped apart: in 64 steps a fraction
//! carries at most 7 bits, which its lane has room for.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::line::{FRACTION, Line};
use crate::image::Image;

/// A bit for each place whose alpha is at least `threshold`, if the processor has AVX2.
#[inline(always)]
pub(super) fn try_opaque_bits(line: Line, image: &Image, threshold: u8) -> Option<u64> {
    // SAFETY: the processor has just been found to have AVX2.
    crate::simd::use_avx2().then(|| unsafe { opaque_bits(line, image, threshold) })
}

#[target_feature(enable = "avx2")]
fn opaque_bits(line: Line, image: &Image, threshold: u8) -> u64 {
    let (pixels, width) = (image.pixels(), image.size()[0] as i32);
    let all = |value: i32| _mm256_set1_epi32(value);
    // A value at the first eight places, and what takes it to the next eight.
    let ramp = |start: i32, step: i32| {
        let steps = _mm256_mullo_epi32(all(step), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        (_mm256_add_epi32(all(start), steps), all(8 * step))
    };
    let index = |[x, y]: [i64; 2]| ((y >> FRACTION) * i64::from(width) + (x >> FRACTION)) as i32;
    let fraction = |value: i64| (value & ((1 << FRACTION) - 1)) as i32;
    let (mut whole, whole_step) = ramp(index(line.start), index(line.step));
    let (mut x, x_step) = ramp(fraction(line.start[0]), fraction(line.step[0]));
    let (mut y, y_step) = ramp(fraction(line.start[1]), fraction(line.step[1]));

    let (last, too_clear) = (all(pixels.len() as i32 - 1), all(i32::from(threshold) - 1));
    let mut bits = 0;
    for group in 0..line.count.div_ceil(8) {
        let carried = |fractions| _mm256_srli_epi32::<{ FRACTION as i32 }>(fractions);
        let carries = _mm256_add_epi32(carried(x), _mm256_mullo_epi32(carried(y), all(width)));
        // The last group may run past the line's end, and so out of the picture.
        let indices = _mm256_min_epu32(_mm256_add_epi32(whole, carries), last);
        // SAFETY: a picture has from 1 to 2³⁰ pixels of four bytes, and each index was just held to the last.
        let colours = unsafe { _mm256_i32gather_epi32::<4>(pixels.as_ptr().cast(), indices) };
        let opaque = _mm256_cmpgt_epi32(_mm256_srli_epi32::<24>(colours), too_clear);
        bits |= (_mm256_movemask_ps(_mm256_castsi256_ps(opaque)) as u64) << (8 * group);
        (whole, x, y) = (_mm256_add_epi32(whole, whole_step), _mm256_add_epi32(x, x_step), _mm256_add_epi32(y, y_step));
    }
    bits & u64::MAX >> (64 - line.count)
}
