//! A heightmap under a row of lanes. Within a row of its cells it is linear down every lane.

use super::lanes::{LANES, Lanes};
use crate::ground::level::Field;

/// Values along a row of lanes, and their change from row to row.
#[derive(Clone, Copy)]
pub(super) struct Slope<L> {
    pub(super) value: L,
    pub(super) change: L,
}

impl<L: Lanes> Slope<L> {
    /// This row's values. It moves on to the next.
    #[inline(always)]
    pub(super) fn step(&mut self) -> L {
        let next = self.value + self.change;
        std::mem::replace(&mut self.value, next)
    }

    /// A field less `base` from a texel on, and for how many rows that holds.
    #[inline(always)]
    pub(super) fn of(field: &Field, scale: &Scale, base: f64, [left, top]: [i32; 2]) -> (Slope<L>, usize) {
        let [low, high] = field.map.range();
        if low == high {
            return (Slope { value: L::all((f64::from(low) - base) as f32), change: L::all(0.0) }, usize::MAX);
        }
        let ([width, height], [along, down]) = (field.map.size().map(|side| side as usize), scale.steps);
        let (column, u) = scale.cell(0, left, width);
        let (row, v) = scale.cell(1, top, height);
        let samples = field.map.samples();
        let (upper, lower) = (&samples[row * width..][..width], &samples[(row + 1).min(height - 1) * width..][..width]);
        let (mut first, mut next) =
            (L::all((f64::from(upper[column]) - base) as f32), L::all(lower[column] - upper[column]));
        // Each cell under the lanes adds its share of the rise across it.
        let (mut place, mut end) =
            (L::all(cells(u)) + L::ramp() * L::all(cells(along)), u + (LANES - 1) as i64 * along);
        for column in column..width - 1 {
            let share = place.greater(L::all(0.0)).lesser(L::all(1.0));
            let (above, below) = (upper[column + 1] - upper[column], lower[column + 1] - lower[column]);
            (first, next) = (first + L::all(above) * share, next + L::all(below - above) * share);
            (place, end) = (place - L::all(1.0), end - CELL);
            if end <= 0 {
                break;
            }
        }
        let rows = if row + 1 < height { ((CELL - v) as u64 / down as u64) as usize + 1 } else { usize::MAX };
        (Slope { value: first + next * L::all(cells(v)), change: next * L::all(cells(down)) }, rows)
    }
}

/// A cell's side in fixed point.
const CELL: i64 = 1 << 44;

#[inline(always)]
fn cells(fixed: i64) -> f32 {
    fixed as f32 / CELL as f32
}

/// How a field's cells lie over the texels.
pub(super) struct Scale {
    /// A texel's sides, in [`CELL`]s.
    steps: [i64; 2],
}

impl Scale {
    #[inline]
    pub(super) fn of(field: &Field) -> Scale {
        // Half of a longer step is past the end of any heightmap.
        let fixed = |step: f64| ((step * CELL as f64) as i64).clamp(1, CELL << 16);
        Scale { steps: [fixed(field.step[0]), fixed(field.step[1])] }
    }

    /// The sample at or before a texel's middle along one axis, and how far past it that lies.
    #[inline(always)]
    fn cell(&self, axis: usize, texel: i32, samples: usize) -> (usize, i64) {
        let place = i64::from(texel) * self.steps[axis] + self.steps[axis] / 2;
        (((place as u64 / CELL as u64) as usize).min(samples - 1), place & (CELL - 1))
    }
}
