//! Finding the samples that hold no data, and filling them.
//!
//! The fill is pull-push (Gortler et al., 1996) with a few sweeps of relaxation at each level, which
//! comes near to a stretched membrane in time that is linear in the samples.

use super::Samples;
use crate::error::Error;

/// What elevation models put in their holes, often without saying so.
const SENTINELS: [f32; 6] = [-2_147_483_648.0, -999_999.0, -99_999.0, -32_768.0, -32_767.0, -9999.0];
/// A sentinel is a real depth if any sample lies less than this above it.
const GAP: f32 = 250.0;
/// The ends of the floats' range mark holes too, and are rounded in many ways.
const HUGE: f32 = 1e30;
/// These mark holes in some files and are real peaks in others, so they are only pointed out.
const DOUBTFUL: [f32; 5] = [9999.0, 32_767.0, 32_768.0, 65_535.0, 99_999.0];
const SWEEPS: usize = 8;

pub(super) fn may_mark_hole(value: f32) -> bool {
    value.is_nan() || value.abs() >= HUGE || SENTINELS.contains(&value)
}

/// Fills the holes, and says so in the notes.
pub(super) fn mend(Samples { size, values, notes }: &mut Samples, no_data: Option<f32>) -> Result<(), Error> {
    let mut marks = Vec::from_iter(no_data);
    if no_data.is_none() && values.iter().any(|&value| value <= -9999.0) {
        let lowest = values.iter().copied().filter(|&value| !may_mark_hole(value)).fold(f32::MAX, f32::min);
        marks.extend(SENTINELS.into_iter().filter(|&mark| mark + GAP < lowest && values.contains(&mark)));
    }
    let mut count = 0;
    for value in values.iter_mut().filter(|value| value.is_nan() || value.abs() >= HUGE || marks.contains(value)) {
        (*value, count) = (f32::NAN, count + 1);
    }
    if count == values.len() {
        return Err(Error::malformed("heightmap", "every sample is marked as no data"));
    }
    let highest = |below: f32| values.iter().copied().filter(|&value| value < below).fold(0.0, f32::max);
    let peak = highest(HUGE);
    if no_data.is_none() && DOUBTFUL.contains(&peak) && (1.0..peak / 3.0).contains(&highest(peak)) {
        notes.push(format!("samples of {peak} stand far above the rest: if they mark holes, set `no_data` to that"));
    }
    if count > 0 {
        fill(size.map(|side| side as usize), values);
        let mut note = format!("{count} of {} samples held no data, and were filled from around them", values.len());
        if no_data.is_none() && !marks.is_empty() {
            note += &format!("; {marks:?} was taken to mark holes, which `no_data` overrides");
        }
        notes.push(note);
    }
    Ok(())
}

/// Replaces each NaN. At least one value must be a number.
fn fill([width, height]: [usize; 2], values: &mut [f32]) {
    let holes = Vec::from_iter(values.iter().map(|value| value.is_nan()));
    if !holes.contains(&true) {
        return;
    }
    let half = [width, height].map(|side| side.div_ceil(2));
    let mut coarse = Vec::with_capacity(half[0] * half[1]);
    for rows in values.chunks(2 * width) {
        let (upper, lower) = rows.split_at(width);
        coarse.extend((0..width).step_by(2).map(|x| {
            let pair = x..width.min(x + 2);
            let known = upper[pair.clone()].iter().chain(lower.get(pair).unwrap_or(&[])).filter(|v| !v.is_nan());
            let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
            sum / count
        }));
    }
    fill(half, &mut coarse);
    // The two coarse cells nearest to a fine one, the nearer first.
    let near = |at: usize, side: usize| [at / 2, ((at / 2 + at % 2 * 2).max(1) - 1).min(side - 1)];
    let each_hole = |visit: &mut dyn FnMut(usize, usize)| {
        for (y, row) in holes.chunks(width).enumerate().filter(|(_, row)| row.contains(&true)) {
            (0..width).filter(|&x| row[x]).for_each(|x| visit(x, y));
        }
    };
    each_hole(&mut |x, y| {
        let [x0, x1] = near(x, half[0]);
        let [a, b] = near(y, half[1]).map(|y| 0.75 * coarse[y * half[0] + x0] + 0.25 * coarse[y * half[0] + x1]);
        values[y * width + x] = 0.75 * a + 0.25 * b;
    });
    for _ in 0..SWEEPS {
        each_hole(&mut |x, y| {
            // The grid is mirrored at its edges.
            let beside = |at: usize, side: usize| {
                [at.abs_diff(1).min(side - 1), (side - 1).saturating_sub((at + 2).abs_diff(side))]
            };
            let ([left, right], [up, down]) = (beside(x, width), beside(y, height));
            let at = |x: usize, y: usize| values[y * width + x];
            values[y * width + x] = match (width, height) {
                (1, _) => (at(x, up) + at(x, down)) / 2.0,
                (_, 1) => (at(left, y) + at(right, y)) / 2.0,
                _ => (at(left, y) + (at(right, y) + at(x, up) + at(x, down))) / 4.0,
            };
        });
    }
}
