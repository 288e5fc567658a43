//! Arithmetic on runs of texels, written so that the compiler makes vector code of it.
//!
//! Each operation is one that IEEE 754 fixes, and none is fused, so vectors of any width give the same bits.

/// Like `std::array::from_fn`, but sure to be inlined.
#[inline(always)]
pub(crate) fn lanes<T: Copy + Default, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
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
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The whole part of a number from 0 to 65,535. A cast would saturate, which does not vectorise.
#[inline(always)]
pub(crate) fn whole_part(value: f32) -> u16 {
    /// A sum with this is rounded to a whole number, which is left in the low bits.
    const ROUNDER: f32 = 8_388_608.0;
    let sum = value + ROUNDER;
    (sum.to_bits() - u32::from(sum - ROUNDER > value)) as u16
}

/// A positive number to a power, within a part in 500, where the result is from 2⁻¹⁰⁰ to 2¹⁰⁰.
///
/// A float's exponent is the whole part of its logarithm. Polynomials that are exact at both ends do the fractions.
#[inline(always)]
pub(crate) fn power(base: f32, exponent: f32) -> f32 {
    const FRACTION_BITS: u32 = 23;
    const BIAS: i32 = 127;
    let bits = base.to_bits();
    let over = f32::from_bits(bits & ((1 << FRACTION_BITS) - 1) | 1.0_f32.to_bits()) - 1.0;
    let fraction = over * (1.438_067_6 + over * (-0.674_046_6 + over * (0.317_977_9 - 0.081_998_9 * over)));
    let logarithm = exponent * (((bits >> FRACTION_BITS) as i32 - BIAS) as f32 + fraction) + BIAS as f32;
    let whole = whole_part(logarithm);
    let rest = logarithm - f32::from(whole);
    let scale = f32::from_bits(u32::from(whole) << FRACTION_BITS);
    scale * (1.0 + rest * (0.695_178_6 + rest * (0.226_124_3 + 0.078_697_1 * rest)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn powers_are_close() {
        for exponent in [0.1, 0.5, 1.1, 1.6, 3.0] {
            for base in (0..1600).map(|step| 1e-6 * 1.01_f32.powi(step)) {
                let share = super::power(base, exponent) / base.powf(exponent);
                assert!((share - 1.0).abs() < 2e-3, "{base} to the {exponent} is out by {share}");
            }
        }
    }
}
