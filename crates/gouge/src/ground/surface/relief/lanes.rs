//! Arithmetic on runs of texels, written so that the compiler makes vector code of it.
//!
//! The same source is compiled twice, once for AVX2. Each operation is one that IEEE 754 fixes, and none is
//! fused, so both give the same bits.
#![allow(unsafe_code)]

/// Runs `work`, with AVX2 if there is any. Only what is inlined into `work` gains by it.
#[inline(always)]
pub(super) fn widest<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if crate::simd::use_avx2() {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has just been found to have AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Like `std::array::from_fn`, but sure to be inlined.
#[inline(always)]
pub(super) fn lanes<T: Copy + Default, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
    let mut values = [T::default(); N];
    // An iterator would cost several calls for each lane in a game's debug build.
    let mut lane = 0;
    while lane < N {
        values[lane] = value(lane);
        lane += 1;
    }
    values
}

/// Unlike `f32::max` this is one instruction.
#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The whole part of a number from 0 to 65,535. A cast would saturate, which does not vectorise.
#[inline(always)]
pub(super) fn whole_part(value: f32) -> u16 {
    /// A sum with this is rounded to a whole number, which is left in the low bits.
    const ROUNDER: f32 = 8_388_608.0;
    let sum = value + ROUNDER;
    (sum.to_bits() - u32::from(sum - ROUNDER > value)) as u16
}
