//! The row loops in AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use crate::image::Rgba;
use crate::pixel::Material;
use crate::tile::SIDE;

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Vectors(());

impl Vectors {
    pub fn detect() -> Option<Vectors> {
        crate::simd::use_avx2().then_some(Vectors(()))
    }

    #[inline]
    pub fn equal(self, a: &[Material; SIDE], b: &[Material; SIDE]) -> u64 {
        // SAFETY: there is a `Vectors` only where the processor has it.
        unsafe { equal(a, b) }
    }

    #[inline]
    pub fn blend_colours(self, to: &mut [Rgba; SIDE], from: &[Rgba; SIDE], mask: u64) {
        // SAFETY: as above.
        unsafe { blend_colours(to, from, mask) }
    }

    #[inline]
    pub fn blend_materials(self, to: &mut [Material; SIDE], from: &[Material; SIDE], mask: u64) {
        // SAFETY: as above.
        unsafe { blend_materials(to, from, mask) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn load<V, const N: usize>(values: &[V; N]) -> __m256i {
    const { assert!(size_of::<[V; N]>() == size_of::<__m256i>()) };
    // SAFETY: it is as long as a vector, and colours and materials are plain bytes.
    unsafe { _mm256_loadu_si256(values.as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn store<V, const N: usize>(values: &mut [V; N], vector: __m256i) {
    const { assert!(size_of::<[V; N]>() == size_of::<__m256i>()) };
    // SAFETY: it is as long as a vector, and any bytes are a colour or a material.
    unsafe { _mm256_storeu_si256(values.as_mut_ptr().cast(), vector) }
}

#[target_feature(enable = "avx2")]
fn equal(a: &[Material; SIDE], b: &[Material; SIDE]) -> u64 {
    let (a, b) = (a.as_chunks::<32>().0, b.as_chunks::<32>().0);
    let half = |index: usize| _mm256_movemask_epi8(_mm256_cmpeq_epi8(load(&a[index]), load(&b[index]))) as u32;
    u64::from(half(0)) | u64::from(half(1)) << 32
}

#[target_feature(enable = "avx2")]
fn blend_colours(to: &mut [Rgba; SIDE], from: &[Rgba; SIDE], mask: u64) {
    let halves = [_mm256_set1_epi32(mask as i32), _mm256_set1_epi32((mask >> 32) as i32)];
    for (index, (to, from)) in to.as_chunks_mut::<8>().0.iter_mut().zip(from.as_chunks::<8>().0).enumerate() {
        // Each lane shifts its own bit up to the sign, which is what the blend of floats goes by.
        let first = _mm256_set1_epi32(8 * (index % 4) as i32);
        let shifts = _mm256_sub_epi32(_mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24), first);
        let chosen = _mm256_castsi256_ps(_mm256_sllv_epi32(halves[index / 4], shifts));
        let blended = _mm256_blendv_ps(_mm256_castsi256_ps(load(to)), _mm256_castsi256_ps(load(from)), chosen);
        store(to, _mm256_castps_si256(blended));
    }
}

#[target_feature(enable = "avx2")]
fn blend_materials(to: &mut [Material; SIDE], from: &[Material; SIDE], mask: u64) {
    // Each byte takes the byte of the mask that holds its bit, and then tests that bit.
    const EIGHT: i64 = 0x0101_0101_0101_0101;
    let spread = _mm256_setr_epi64x(0, EIGHT, 2 * EIGHT, 3 * EIGHT);
    let own_bits = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
    for (index, (to, from)) in to.as_chunks_mut::<32>().0.iter_mut().zip(from.as_chunks::<32>().0).enumerate() {
        let bytes = _mm256_shuffle_epi8(_mm256_set1_epi32((mask >> (32 * index)) as i32), spread);
        let chosen = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, own_bits), own_bits);
        store(to, _mm256_blendv_epi8(load(to), load(from), chosen));
    }
}
