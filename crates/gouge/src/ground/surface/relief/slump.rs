//! Walls that fall in to their soil's repose, by a chamfer distance transform (Borgefors, 1986) that
//! starts from the depths. The twin of `slump.wgsl`.
//!
//! At its repose, a soil's surface drops by at most one step from a texel to the next. So each texel
//! limits the depths round it by a cone, and what settles is the least of all those cones.

use super::mix::Spread;
use super::plane::{BLOCK, Plane, Row, rows, runs};
use crate::ground::tuning::{HIGHEST_CONE, INSIDE_PER_UNIT, OCTAGON, SLUMP_TEXELS, STEEPEST_STEP};
use crate::lanes::{greater, lanes, lesser, whole_part};
use crate::rect::Rect;

/// How much a texel counts as part of a print. It has no jump, so that rims do not pop as prints fill.
#[inline(always)]
pub(super) fn inside(depth: f32) -> f32 {
    lesser(depth * INSIDE_PER_UNIT, 1.0)
}

/// How steeply a soil that slumps can stand.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    /// The most that it drops from a texel to the next, and to the next but diagonally.
    step: u16,
    pub diagonal: u16,
}

impl Slope {
    /// It is `None` for a soil that never slumps. `texel` is a texel's side in the unit of depths.
    pub fn of(repose: f32, texel: f32) -> Option<Slope> {
        (repose < 90.0).then(|| {
            let step = (OCTAGON * libm::tanf(repose.to_radians()) * texel).clamp(1.0, STEEPEST_STEP) as u16;
            Slope { step, diagonal: (f32::from(step) * std::f32::consts::SQRT_2) as u16 }
        })
    }

    /// How far off a texel can matter to prints no deeper than `deepest`, since a cone stops mattering once it
    /// is past them. Walls are right to `taps` texels out.
    pub fn reach(self, deepest: u16, taps: u16) -> u16 {
        (deepest / self.step).saturating_add(1).max(taps).min(SLUMP_TEXELS)
    }

    /// The deepest that the longest wall goes.
    #[inline(always)]
    fn cap(self) -> f32 {
        (f32::from(SLUMP_TEXELS) * f32::from(self.step)).min(HIGHEST_CONE)
    }

    /// An edge lies half way between two texels' middles.
    #[inline(always)]
    fn half(self) -> f32 {
        (self.step / 2).into()
    }
}

/// The two fields that are eroded. The depths give the slumped print. The other is zero in the print and high
/// outside, and gives the wall that climbs away from it, which bounds the rim.
#[derive(Default)]
pub(super) struct Cones {
    pub depths: Plane<u16>,
    pub walls: Plane<u16>,
}

impl Cones {
    /// Starts both fields over `window`, which is whole runs wide.
    #[inline(always)]
    pub fn seed(&mut self, ragged: &Plane<f32>, window: Rect, slope: Slope) {
        let (half, cap) = (slope.half(), slope.cap());
        let untouched_wall = whole_part(cap + half + 0.5);
        for z in rows(window) {
            for x in runs(window, BLOCK) {
                let depths: Row = *ragged.run(x, z);
                if depths.iter().fold(0, |bits, depth| bits | depth.to_bits()) == 0 {
                    self.depths.set(x, z, [0; BLOCK]);
                    self.walls.set(x, z, [untouched_wall; BLOCK]);
                    continue;
                }
                let inside: Row = lanes(|lane| inside(depths[lane]));
                let depth = |lane: usize| whole_part(lesser(depths[lane], cap) + half * inside[lane] + 0.5);
                self.depths.set::<BLOCK>(x, z, lanes(depth));
                self.walls.set::<BLOCK>(x, z, lanes(|lane| whole_part((cap + half) * (1.0 - inside[lane]) + 0.5)));
            }
            // A fence on each side, so that nothing stale is taken for a cone.
            for x in [window.min[0] - BLOCK as i32, window.max[0]] {
                self.depths.set(x, z, [u16::MAX; BLOCK]);
                self.walls.set(x, z, [u16::MAX; BLOCK]);
            }
        }
    }

    /// Carries the cones down the rows and then up, as far as the rows of `wanted`. The shortest way between two
    /// texels is some diagonal steps and some straight ones, so only the steps along x are left for [`add_eroded`].
    #[inline(always)]
    pub fn sweep(&mut self, window: Rect, wanted: Rect, slope: Slope) {
        for z in window.min[1] + 1..wanted.max[1] {
            lower_row(&mut self.depths, window, z, z - 1, slope);
            lower_row(&mut self.walls, window, z, z - 1, slope);
        }
        for z in (wanted.min[1]..window.max[1] - 1).rev() {
            lower_row(&mut self.depths, window, z, z + 1, slope);
            lower_row(&mut self.walls, window, z, z + 1, slope);
        }
    }
}

/// Lowers each value of row `z` until it is no more than a step above its three neighbours in row `from`.
#[inline(always)]
fn lower_row(cones: &mut Plane<u16>, window: Rect, z: i32, from: i32, Slope { step, diagonal }: Slope) {
    for x in runs(window, BLOCK) {
        let (own, beside) = (*cones.run::<BLOCK>(x, z), *cones.run::<BLOCK>(x, from));
        let (left, right) = (*cones.run::<BLOCK>(x - 1, from), *cones.run::<BLOCK>(x + 1, from));
        let aslant = |lane: usize| left[lane].min(right[lane]).saturating_add(diagonal);
        cones.set::<BLOCK>(x, z, lanes(|lane| own[lane].min(beside[lane].saturating_add(step)).min(aslant(lane))));
    }
}

/// Finishes eroding a swept field along x, and adds a soil's share of it to the `sums` of `wanted`.
///
/// Where `whole` depths go beyond the longest wall, the lower half of that wall steepens to reach them.
#[inline(always)]
pub(super) fn add_eroded(
    cones: &Plane<u16>,
    whole: Option<&Plane<f32>>,
    wanted: Rect,
    slope: Slope,
    share: Spread,
    sums: &mut Plane<f32>,
) {
    const FARTHEST: usize = SLUMP_TEXELS as usize;
    for z in rows(wanted) {
        for x in runs(wanted, BLOCK) {
            let line = cones.run::<{ BLOCK + 2 * FARTHEST }>(x - FARTHEST as i32, z);
            let mut lowest: [u16; BLOCK] = lanes(|lane| line[FARTHEST + lane]);
            let highest = lowest.iter().fold(0, |highest, &cone| cone.max(highest));
            if highest == 0 {
                continue;
            }
            let mut rise = slope.step;
            for apart in 1..FARTHEST + 1 {
                if rise >= highest {
                    break;
                }
                let least = |lane: usize| line[FARTHEST - apart + lane].min(line[FARTHEST + apart + lane]);
                lowest = lanes(|lane| lowest[lane].min(least(lane).saturating_add(rise)));
                rise = rise.saturating_add(slope.step);
            }
            let mut eroded: Row = lanes(|lane| greater(f32::from(lowest[lane]) - slope.half(), 0.0));
            if let Some(whole) = whole {
                let (whole, cap): (Row, _) = (*whole.run(x, z), slope.cap());
                let steepening = |lane: usize| lesser(greater(eroded[lane] * (2.0 / cap) - 1.0, 0.0), 1.0);
                eroded = lanes(|lane| eroded[lane] + greater(whole[lane] - cap, 0.0) * steepening(lane));
            }
            add(sums, x, z, share, eroded);
        }
    }
}

/// Adds a soil's share of some values to a run of `sums`.
#[inline(always)]
pub(super) fn add(sums: &mut Plane<f32>, x: i32, z: i32, share: Spread, values: Row) {
    let (before, share): (Row, Row) = (*sums.run(x, z), share.run(x, z));
    sums.set::<BLOCK>(x, z, lanes(|lane| before[lane] + share[lane] * values[lane]));
}
