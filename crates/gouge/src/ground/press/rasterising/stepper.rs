//! Following a linear function down a column by adding, which is forward differencing.
//!
//! A heightmap is bilinear, so within one row of its cells it too is linear down every lane.

use super::lanes::{LANES, Lanes};
use crate::ground::level::Field;

/// Values along a row of lanes, and their change from row to row.
#[derive(Clone, Copy)]
pub struct Stepper<L> {
    pub value: L,
    pub change: L,
}

impl<L: Lanes> Stepper<L> {
    /// This row's values. It moves on to the next.
    #[inline(always)]
    pub fn step(&mut self) -> L {
        let next = self.value + self.change;
        std::mem::replace(&mut self.value, next)
    }

    /// A field less `base` from a texel on, and for how many rows that holds.
    #[inline(always)]
    pub fn of(field: &Field, scale: &CellScale, base: f64, [left, top]: [i32; 2]) -> (Stepper<L>, usize) {
        let ([low, high], base) = (field.map.range(), base - field.raised);
        if low == high {
            return (Stepper { value: L::all((f64::from(low) - base) as f32), change: L::all(0.0) }, usize::MAX);
        }
        let [width, height] = field.map.size().map(|side| side as usize);
        let [lane_step, row_step] = scale.steps;
        let (column, past_column) = scale.cell(0, left, width);
        let (row, past_row) = scale.cell(1, top, height);
        let samples = field.map.samples();
        let upper = &samples[row * width..][..width];
        let lower = &samples[(row + 1).min(height - 1) * width..][..width];

        // For each lane: the value on the cells' upper edge, and the rise from there to the lower.
        let mut on_upper = L::all((f64::from(upper[column]) - base) as f32);
        let mut rise = L::all(lower[column] - upper[column]);
        // The lanes may lie in several cells. Each cell adds as much of the change across it as a lane has
        // passed, so no lane needs a look-up of its own.
        let mut passed = L::all(cells(past_column)) + L::ramp() * L::all(cells(lane_step));
        let mut to_last_lane = past_column + (LANES - 1) as i64 * lane_step;
        for column in column..width - 1 {
            let share = passed.greater(L::all(0.0)).lesser(L::all(1.0));
            let across_upper = upper[column + 1] - upper[column];
            let across_lower = lower[column + 1] - lower[column];
            on_upper = on_upper + L::all(across_upper) * share;
            rise = rise + L::all(across_lower - across_upper) * share;
            passed = passed - L::all(1.0);
            to_last_lane -= CELL;
            if to_last_lane <= 0 {
                break;
            }
        }

        // Past the last row of samples the field no longer changes.
        let rows =
            if row + 1 < height { ((CELL - past_row) as u64 / row_step as u64) as usize + 1 } else { usize::MAX };
        let value = on_upper + rise * L::all(cells(past_row));
        (Stepper { value, change: rise * L::all(cells(row_step)) }, rows)
    }
}

/// A cell's side in fixed point. Whole numbers say exactly in which row of texels a cell ends.
const CELL: i64 = 1 << 44;

#[inline(always)]
fn cells(fixed: i64) -> f32 {
    fixed as f32 / CELL as f32
}

/// How a field's cells lie over the texels.
pub struct CellScale {
    /// A texel's sides, in [`CELL`]s.
    steps: [i64; 2],
}

impl CellScale {
    #[inline]
    pub fn of(field: &Field) -> CellScale {
        // Half of a longer step is past the end of any heightmap.
        let fixed = |step: f64| ((step * CELL as f64) as i64).clamp(1, CELL << 16);
        CellScale { steps: [fixed(field.step[0]), fixed(field.step[1])] }
    }

    /// The sample at or before a texel's middle along one axis, and how far past it that lies.
    #[inline(always)]
    fn cell(&self, axis: usize, texel: i32, samples: usize) -> (usize, i64) {
        let place = i64::from(texel) * self.steps[axis] + self.steps[axis] / 2;
        (((place as u64 / CELL as u64) as usize).min(samples - 1), place & (CELL - 1))
    }
}
