//! Finding the samples that hold no data, and filling them.
//!
//! The fill is pull-push (Gortler et al., 1996) with a few sweeps of relaxation at each level, which
//! comes near to a stretched membrane in time that is linear in the samples.

use super::samples::Samples;
use crate::error::Error;

/// What elevation models put in their holes, often without saying so.
const SENTINELS: [f32; 6] = [-2_147_483_648.0, -999_999.0, -99_999.0, -32_768.0, -32_767.0, HIGHEST_SENTINEL];
const HIGHEST_SENTINEL: f32 = -9999.0;
/// A sentinel is a real depth if any sample lies less than this above it.
const GAP: f32 = 250.0;
/// The ends of the floats' range mark holes too, and are rounded in many ways.
const HUGE: f32 = 1e30;
/// These mark holes in some files and are real peaks in others, so they are only pointed out.
const DOUBTFUL: [f32; 5] = [9999.0, 32_767.0, 32_768.0, 65_535.0, 99_999.0];
/// A doubtful peak is pointed out if it is over this many times as high as the next sample.
const TOWERING: f32 = 3.0;
/// Sweeps of relaxation at each level. Few are needed, since the coarser levels have settled the broad shape.
const SWEEPS: usize = 8;

pub(super) fn may_mark_hole(value: f32) -> bool {
    value.is_nan() || value.abs() >= HUGE || SENTINELS.contains(&value)
}

/// Fills the holes, and says so in the notes.
pub(super) fn mend(Samples { size, values, notes }: &mut Samples, no_data: Option<f32>) -> Result<(), Error> {
    let marks = no_data.map_or_else(|| guess_marks(values), |mark| vec![mark]);
    let mut count = 0;
    for value in values.iter_mut().filter(|value| value.is_nan() || value.abs() >= HUGE || marks.contains(value)) {
        *value = f32::NAN;
        count += 1;
    }
    if count == values.len() {
        return Err(Error::malformed("heightmap", "every sample is marked as no data"));
    }
    if no_data.is_none()
        && let Some(peak) = doubtful_peak(values)
    {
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

/// The sentinels among the samples that lie too far below the rest to be the floor of a sea.
fn guess_marks(values: &[f32]) -> Vec<f32> {
    if !values.iter().any(|&value| value <= HIGHEST_SENTINEL) {
        return Vec::new();
    }
    let lowest = values.iter().copied().filter(|&value| !may_mark_hole(value)).fold(f32::MAX, f32::min);
    SENTINELS.into_iter().filter(|&mark| mark + GAP < lowest && values.contains(&mark)).collect()
}

/// The highest sample, if it is a value that may mark holes and towers over the rest.
fn doubtful_peak(values: &[f32]) -> Option<f32> {
    let highest_below = |limit: f32| values.iter().copied().filter(|&value| value < limit).fold(0.0, f32::max);
    let peak = highest_below(HUGE);
    // With nothing else above zero, it is a picture of two levels, and the peak is meant.
    (DOUBTFUL.contains(&peak) && (1.0..peak / TOWERING).contains(&highest_below(peak))).then_some(peak)
}

/// Replaces each NaN. At least one value must be a number.
fn fill(size @ [width, _]: [usize; 2], values: &mut [f32]) {
    let holes = Vec::from_iter(values.iter().map(|value| value.is_nan()));
    if !holes.contains(&true) {
        return;
    }
    // Pull: holes shrink with each halving, until a level has none.
    let coarse_size = size.map(|side| side.div_ceil(2));
    let mut coarse = halved(size, values);
    fill(coarse_size, &mut coarse);
    // Push: the level above gives each hole a first height.
    for_each_hole(&holes, width, |x, y| values[y * width + x] = interpolated(coarse_size, &coarse, x, y));
    // Relax: that height is blurred, so it does not yet meet the hole's edge.
    for _ in 0..SWEEPS {
        for_each_hole(&holes, width, |x, y| values[y * width + x] = mean_of_neighbours(size, values, x, y));
    }
}

fn for_each_hole(holes: &[bool], width: usize, mut visit: impl FnMut(usize, usize)) {
    for (y, row) in holes.chunks(width).enumerate().filter(|(_, row)| row.contains(&true)) {
        for x in (0..width).filter(|&x| row[x]) {
            visit(x, y);
        }
    }
}

/// The mean of the known samples in each square of four. Where none is known, 0 / 0 leaves a hole.
fn halved([width, height]: [usize; 2], values: &[f32]) -> Vec<f32> {
    let mut coarse = Vec::with_capacity(width.div_ceil(2) * height.div_ceil(2));
    for rows in values.chunks(2 * width) {
        let (upper, lower) = rows.split_at(width);
        coarse.extend((0..width).step_by(2).map(|x| {
            let pair = x..width.min(x + 2);
            let square = upper[pair.clone()].iter().chain(lower.get(pair).unwrap_or(&[]));
            let known = square.filter(|value| !value.is_nan());
            let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
            sum / count
        }));
    }
    coarse
}

/// The coarse level's height at a cell of the fine one, bilinearly.
fn interpolated([width, height]: [usize; 2], coarse: &[f32], x: usize, y: usize) -> f32 {
    // A fine cell lies a quarter of the way from the middle of its own coarse cell to that of the next.
    let blend = |own: f32, next: f32| 0.75 * own + 0.25 * next;
    let own_and_next = |at: usize, side: usize| {
        let own = at / 2;
        [own, if at.is_multiple_of(2) { own.saturating_sub(1) } else { (own + 1).min(side - 1) }]
    };
    let [own_x, next_x] = own_and_next(x, width);
    let along = |row: usize| blend(coarse[row * width + own_x], coarse[row * width + next_x]);
    let [own_y, next_y] = own_and_next(y, height);
    blend(along(own_y), along(next_y))
}

/// Where a stretched membrane would hold a cell. The grid is mirrored at its edges.
fn mean_of_neighbours([width, height]: [usize; 2], values: &[f32], x: usize, y: usize) -> f32 {
    let beside = |at: usize, side: usize| {
        let last = side - 1;
        [if at > 0 { at - 1 } else { last.min(1) }, if at < last { at + 1 } else { last.saturating_sub(1) }]
    };
    let [left, right] = beside(x, width).map(|x| values[y * width + x]);
    let [up, down] = beside(y, height).map(|y| values[y * width + x]);
    match (width, height) {
        (1, _) => (up + down) / 2.0,
        (_, 1) => (left + right) / 2.0,
        // The left one has only just been written, so it is added last and the other sums need not wait for it.
        _ => (left + (right + up + down)) / 4.0,
    }
}
