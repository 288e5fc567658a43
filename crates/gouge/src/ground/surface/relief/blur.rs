//! The blurs of a settled surface: a narrow one that smooths it, and a wide one that gathers its rims.
//!
//! Each is separable: a weighted mean along x, and then one of those means along z.

use super::slump::inside;
use super::window::{RELIEF_SIDE, Window};
use crate::ground::tuning::HIGHEST_WALL;
use crate::rect::Rect;

/// The farthest that either blur reaches.
const MAX_TAPS: usize = 10;

/// The depth, the wall's height and the share that is not print. A fourth lane fills a vector.
type Channels = [f32; 4];

/// A kernel's weights at the radius that was last asked for, which changes only where soils meet.
struct Weights<K> {
    kernel: K,
    taps: usize,
    radius: f32,
    outwards: [f32; MAX_TAPS],
    total: f32,
}

impl<K: Fn(f32) -> f32> Weights<K> {
    /// The middle has a weight of 1, and each other weight counts on both sides of it.
    fn set_radius(&mut self, radius: f32) {
        (self.radius, self.total) = (radius, 1.0);
        for (weight, offset) in self.outwards[..self.taps].iter_mut().zip(1u8..) {
            *weight = (self.kernel)((f32::from(offset) * (1.0 / radius)).min(1.0));
            self.total += 2.0 * *weight;
        }
    }

    /// The mean of the first `2 * taps + 1` values.
    #[inline]
    fn mean(&mut self, radius: f32, values: &[Channels]) -> Channels {
        if radius != self.radius {
            self.set_radius(radius);
        }
        let (before, after) = (&values[..self.taps], &values[self.taps + 1..][..self.taps]);
        let mut sums = values[self.taps];
        for ((weight, before), after) in self.outwards.iter().zip(before.iter().rev()).zip(after) {
            sums = std::array::from_fn(|lane| sums[lane] + weight * (before[lane] + after[lane]));
        }
        sums.map(|sum| sum / self.total)
    }
}

/// The means along x and then along z. `kernel` takes an offset as a share of the texel's `radius`,
/// and is zero from 1 on.
pub(super) fn blurred<const AREA: usize>(
    settled: &Window<[f32; 2], AREA>,
    texels: Rect,
    taps: u16,
    radius: impl Fn([i32; 2]) -> f32,
    kernel: impl Fn(f32) -> f32,
) -> Window<Channels, { RELIEF_SIDE * RELIEF_SIDE }> {
    const LINE: usize = RELIEF_SIDE + 2 * MAX_TAPS;
    // NaN equals no radius, so the first mean works the weights out.
    let mut weights = Weights { kernel, taps: taps.into(), radius: f32::NAN, outwards: [0.0; MAX_TAPS], total: 1.0 };
    let read = texels.grown(taps);
    let mut row = [[0.0; 4]; LINE];
    // The first pass is stored by columns, so that the second too reads values that lie side by side.
    let mut columns = [[[0.0; 4]; LINE]; RELIEF_SIDE];
    for (line, z) in (read.min[1]..read.max[1]).enumerate() {
        for (lanes, &[depth, wall]) in row.iter_mut().zip(settled.run([read.min[0], z], read.size()[0] as usize)) {
            *lanes = [depth, wall.min(HIGHEST_WALL), 1.0 - inside(depth), 0.0];
        }
        for (column, x) in (texels.min[0]..texels.max[0]).enumerate() {
            columns[column][line] = weights.mean(radius([x, z]), &row[column..]);
        }
    }
    let mut means = Window::new(texels);
    for (line, z) in (texels.min[1]..texels.max[1]).enumerate() {
        let row = means.run_mut([texels.min[0], z], texels.size()[0] as usize);
        for ((mean, column), x) in row.iter_mut().zip(&columns).zip(texels.min[0]..) {
            *mean = weights.mean(radius([x, z]), &column[line..]);
        }
    }
    means
}
