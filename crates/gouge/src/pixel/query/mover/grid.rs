//! The grid that a mover's positions and sizes lie on.

use super::super::plane::{Vector, ceil, floor, within};
use crate::noise::hash2;

/// Steps to a pixel.
pub(super) const GRID: f64 = 256.0;

pub(super) fn on_grid(v: f64) -> f64 {
    (v * GRID).round() / GRID
}

/// Rounds a move to the grid up or down, by a chance that is drawn from where it starts. Rounding to the
/// nearest would err the same way in every step, and a slow walk's speed would depend on the step rate.
pub(super) fn on_grid_unbiased(way: f64, from: Vector) -> f64 {
    let [x, y] = from.map(|v| floor(v * GRID));
    let chance = f64::from(hash2(x, y, 0)) / (1u64 << 32) as f64;
    f64::from(floor(way * GRID + chance)) / GRID
}

/// Rounded up to the grid, so that the caller's own box always fits inside.
pub(in crate::pixel::query) fn half_size(size: [f32; 2]) -> Vector {
    size.map(|side| f64::from(ceil(f64::from(within(side, 1.0, 8192.0)) / 2.0 * GRID)) / GRID)
}
