//! The one switch between the SIMD kernels and their portable twins. Every kernel asks here.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Only tests set this, so a game never pays for the thread-local.
static EVER_FORCED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static FORCED: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread may run kernels that need AVX2 and BMI2. If so, the processor has both.
#[inline(always)]
pub fn use_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    let present = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2");
    #[cfg(not(target_arch = "x86_64"))]
    let present = false;
    present && !is_forced()
}

/// Whether this thread may run the kernels for WebAssembly's vectors. A module has them or not from when it is compiled.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
pub fn use_simd128() -> bool {
    !is_forced()
}

#[inline(always)]
fn is_forced() -> bool {
    EVER_FORCED.load(Relaxed) && FORCED.get()
}

/// Runs `work` with the portable kernels alone. Other threads are not affected.
pub fn without_simd<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            FORCED.set(self.0);
        }
    }
    EVER_FORCED.store(true, Relaxed);
    let _restore = Restore(FORCED.replace(true));
    work()
}
