//! The pixels between two parallel lines, a row at a time.
//!
//! A turned picture is where two such slabs cross, and so is the straight part of a capsule. Each line crosses a row at
//! a quotient, which is stepped from row to row with its remainder, as in Bresenham's line. So it is exact, and no row
//! pays for a division.

use std::ops::{Range, RangeInclusive};

/// The pixels at which `value + across * x + down * row` lies within some limits. Rows count from 0.
pub(super) enum Slab {
    Slanted { first: Quotient, last: Quotient },
    Level { value: i64, down: i64, limits: RangeInclusive<i64> },
}

impl Slab {
    pub fn new(value: i64, [across, down]: [i64; 2], limits: RangeInclusive<i64>) -> Slab {
        let (low, high) = (*limits.start(), *limits.end());
        match across {
            0 => Slab::Level { value, down, limits },
            ..0 => Slab::new(-value, [-across, -down], -high..=-low),
            _ => Slab::Slanted {
                // The first is rounded up, and the last down.
                first: Quotient::new(low - value + across - 1, -down, across),
                last: Quotient::new(high - value, -down, across),
            },
        }
    }

    /// The part of `window` that it covers in the next row. An empty one may be inside out.
    #[inline(always)]
    pub fn next_row(&mut self, window: Range<i64>) -> Range<i64> {
        match self {
            Slab::Slanted { first, last } => first.next().max(window.start)..(last.next() + 1).min(window.end),
            Slab::Level { value, down, limits } => {
                let is_inside = limits.contains(value);
                *value += *down;
                if is_inside { window } else { window.start..window.start }
            }
        }
    }
}

/// A fraction, rounded down, whose numerator grows in equal steps.
pub(super) struct Quotient {
    whole: i64,
    remainder: i64,
    whole_step: i64,
    remainder_step: i64,
    divisor: i64,
}

impl Quotient {
    fn new(numerator: i64, step: i64, divisor: i64) -> Quotient {
        let split = |value: i64| (value.div_euclid(divisor), value.rem_euclid(divisor));
        let ((whole, remainder), (whole_step, remainder_step)) = (split(numerator), split(step));
        Quotient { whole, remainder, whole_step, remainder_step, divisor }
    }

    #[inline(always)]
    fn next(&mut self) -> i64 {
        let present = self.whole;
        self.remainder += self.remainder_step;
        let carry = i64::from(self.remainder >= self.divisor);
        self.remainder -= self.divisor & -carry;
        self.whole += self.whole_step + carry;
        present
    }
}
