//! Compiling plain loops twice: for any processor, and with the wider vectors of AVX2.
//!
//! This suits loops over a tile's words, which the compiler vectorises by itself. One source makes both twins, so they
//! cannot disagree.
#![allow(unsafe_code)]

/// Runs `work` with the widest vectors that the processor has. Only what is inlined into it is widened, so mark the
/// closure and whatever it calls `#[inline(always)]`.
#[inline(always)]
pub(crate) fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if crate::simd::use_avx2() {
        // SAFETY: the processor has just been found to have these features.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi2")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}
