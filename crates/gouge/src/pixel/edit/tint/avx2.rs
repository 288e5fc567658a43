//! Painting with AVX2: eight pixels at a time.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{cast, cast_mut, cast_ref};

use crate::image::Rgba;
use crate::tile::{AREA, Plane, ones};

/// Paints if the processor has AVX2, and says whether it did.
#[inline(always)]
pub(super) fn try_tint(colours: &mut [Rgba; AREA], mask: &Plane, paint: Rgba) -> bool {
    // SAFETY: the processor has just been found to have these features.
    crate::simd::use_avx2().then(|| unsafe { tint(colours, mask, paint) }).is_some()
}

#[target_feature(enable = "avx2,bmi2")]
fn tint(colours: &mut [Rgba; AREA], mask: &Plane, paint: Rgba) {
    let zero = _mm256_setzero_si256();
    // A channel becomes (under * keep + add) / 255, in 16 bits. Alpha keeps all of itself.
    let [r, g, b, alpha] = paint.map(u16::from);
    let keep: __m256i = cast([[255 - alpha, 255 - alpha, 255 - alpha, 255]; 4]);
    // Adding 128, and taking the high half of a product with 257, divides by 255 to the nearest (Blinn, "Three Wrongs
    // Make a Right", 1995).
    let add: __m256i = cast([[r * alpha + 128, g * alpha + 128, b * alpha + 128, 128]; 4]);
    let mix =
        |under| _mm256_mulhi_epu16(_mm256_add_epi16(_mm256_mullo_epi16(under, keep), add), _mm256_set1_epi16(257));
    // Shifts that bring each pixel's bit to the top of its lane, where a blend looks.
    let to_top = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);

    // Eight rows have 64 bytes of mask, so one word lists those that have anything to paint.
    let bands: &mut [[[u8; 32]; 64]; 8] = cast_mut(colours);
    for (groups, bytes) in bands.iter_mut().zip(cast_ref::<Plane, [[u8; 64]; 8]>(mask)) {
        let halves: [__m256i; 2] = cast(*bytes);
        let clear = |half| u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(half, zero)) as u32);
        for index in ones(!(clear(halves[0]) | clear(halves[1]) << 32)) {
            let under: __m256i = cast(groups[index]);
            let (low, high) = (_mm256_unpacklo_epi8(under, zero), _mm256_unpackhi_epi8(under, zero));
            let painted = _mm256_packus_epi16(mix(low), mix(high));
            let chosen = _mm256_sllv_epi32(_mm256_set1_epi8(bytes[index] as i8), to_top);
            groups[index] = cast(_mm256_blendv_ps(cast(under), cast(painted), cast(chosen)));
        }
    }
}
