//! Eight texels of a row at once, in portable code and for AVX2. Each operation is one that IEEE 754
//! fixes, and none is fused, so both give the same bits.
#![allow(unsafe_code)]

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

use crate::ground::layers::prints::DEPTH_UNIT;

pub const LANES: usize = 8;

const UNITS_A_METRE: f32 = (1.0 / DEPTH_UNIT) as f32;
/// Adding 2^23 leaves the rounded number in the low bits, with none of the checks of a cast.
const ROUNDER: f32 = 8_388_608.0;

/// Unlike `f32::max` this is one instruction, and gives `b` on every machine for zeros and for NaN.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// A depth that is not negative, and can be stored, as it is stored.
#[inline(always)]
pub fn to_units(metres: f32) -> u16 {
    (metres * UNITS_A_METRE + ROUNDER).to_bits() as u16
}

/// Whether any new depth is more than the old one less `refilled`.
#[inline(always)]
pub fn exceeds(new: &[u16; LANES], old: &[u16; LANES], refilled: u16) -> bool {
    (0..LANES).fold(false, |any, i| any | (new[i] > old[i].saturating_sub(refilled)))
}

/// The operations are those of the same name on `f32`, or above.
pub trait Lanes: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn new(values: [f32; LANES]) -> Self;
    fn values(self) -> [f32; LANES];
    fn greater(self, other: Self) -> Self;
    fn lesser(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    /// Itself where `high >= low`, and zero elsewhere.
    fn where_ordered(self, low: Self, high: Self) -> Self;
    /// Whether no lane is negative or NaN.
    fn never_negative(self) -> bool;
    /// Raises each of `depths` to its lane, as [`to_units`] stores it.
    fn deepen(self, depths: &mut [u16; LANES]);

    #[inline(always)]
    fn all(value: f32) -> Self {
        Self::new([value; LANES])
    }

    /// Each lane's number.
    #[inline(always)]
    fn ramp() -> Self {
        Self::new([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
    }
}

/// Work for either kind of lanes. All that it does with them must be inlined into `run`.
pub trait Kernel {
    fn run<L: Lanes>(self);
}

#[inline(always)]
pub fn run(kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if crate::simd::use_avx2() {
        // SAFETY: the processor has just been found to have AVX2.
        return unsafe { avx2::run(kernel) };
    }
    kernel.run::<Portable>();
}

#[derive(Clone, Copy)]
struct Portable([f32; LANES]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Portable, join: impl Fn(f32, f32) -> f32) -> Portable {
        for i in 0..LANES {
            self.0[i] = join(self.0[i], other.0[i]);
        }
        self
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for Portable {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f32::$method)
            }
        }

        #[cfg(target_arch = "x86_64")]
        impl $name for avx2::Wide {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: see `Wide`.
                Self(unsafe { std::arch::x86_64::$intrinsic(self.0, other.0) })
            }
        }
    };
}

operator!(Add, add, _mm256_add_ps);
operator!(Sub, sub, _mm256_sub_ps);
operator!(Mul, mul, _mm256_mul_ps);

impl Lanes for Portable {
    #[inline(always)]
    fn new(values: [f32; LANES]) -> Self {
        Portable(values)
    }

    #[inline(always)]
    fn values(self) -> [f32; LANES] {
        self.0
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.zip(other, greater)
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.zip(other, lesser)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.zip(self, |value, _| value.sqrt())
    }

    #[inline(always)]
    fn where_ordered(self, low: Self, high: Self) -> Self {
        Portable(from_fn(|i| if high.0[i] >= low.0[i] { self.0[i] } else { 0.0 }))
    }

    #[inline(always)]
    fn never_negative(self) -> bool {
        self.0.iter().fold(true, |all, &value| all & (value >= 0.0))
    }

    #[inline(always)]
    fn deepen(self, depths: &mut [u16; LANES]) {
        *depths = from_fn(|i| depths[i].max(to_units(self.0[i])));
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Kernel, LANES, Lanes, ROUNDER, UNITS_A_METRE};

    /// SAFETY: only [`run`] hands out this type, so the processor has AVX2 wherever it is used.
    #[derive(Clone, Copy)]
    pub struct Wide(pub __m256);

    #[target_feature(enable = "avx2")]
    pub fn run(kernel: impl Kernel) {
        kernel.run::<Wide>();
    }

    impl Lanes for Wide {
        #[inline(always)]
        fn new(values: [f32; LANES]) -> Self {
            Wide(cast(values))
        }

        #[inline(always)]
        fn all(value: f32) -> Self {
            Wide(unsafe { _mm256_set1_ps(value) })
        }

        #[inline(always)]
        fn values(self) -> [f32; LANES] {
            cast(self.0)
        }

        #[inline(always)]
        fn greater(self, other: Self) -> Self {
            Wide(unsafe { _mm256_max_ps(self.0, other.0) })
        }

        #[inline(always)]
        fn lesser(self, other: Self) -> Self {
            Wide(unsafe { _mm256_min_ps(self.0, other.0) })
        }

        #[inline(always)]
        fn sqrt(self) -> Self {
            Wide(unsafe { _mm256_sqrt_ps(self.0) })
        }

        #[inline(always)]
        fn where_ordered(self, low: Self, high: Self) -> Self {
            Wide(unsafe { _mm256_and_ps(self.0, _mm256_cmp_ps::<_CMP_GE_OQ>(high.0, low.0)) })
        }

        #[inline(always)]
        fn never_negative(self) -> bool {
            unsafe { _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GE_OQ>(self.0, _mm256_setzero_ps())) == 0xff }
        }

        #[inline(always)]
        fn deepen(self, depths: &mut [u16; LANES]) {
            let bits = cast((self * Wide::all(UNITS_A_METRE) + Wide::all(ROUNDER)).0);
            // Gather the low 16 bits of each lane within each half of the register, and then join the halves.
            let low_halves = cast([0x0d0c_0908_0504_0100_u64; 4]);
            let units = unsafe { _mm256_permute4x64_epi64::<8>(_mm256_shuffle_epi8(bits, low_halves)) };
            *depths = cast(unsafe { _mm_max_epu16(cast(*depths), _mm256_castsi256_si128(units)) });
        }
    }
}
