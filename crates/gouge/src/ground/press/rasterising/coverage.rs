//! Bounds on where a solid can mark the ground.
//!
//! The box round a long solid that lies aslant is mostly empty. So the solid also gives strips of the
//! level that it stays within, and each column is drawn only where it crosses them all.

use super::lanes::{LANES, greater, lesser};
use super::solid::Solid;

/// Spans are this much wider than they need be, in texels, to allow for rounding.
const SLACK: f32 = 0.02;
/// The most strips that a solid gives: one for each pair of faces of a swept box.
const MAX_STRIPS: usize = 6;

/// Whether a strip bounds the axis of `factor` usefully. One that runs almost along it would have a huge slope.
#[inline]
fn crosses(factor: f32, other: f32) -> bool {
    factor.abs() > 1e-3 * other.abs() + 1e-9
}

/// The texels that a solid can mark: a box, cut by the slanting strips `|z - slope x - middle| <= half`.
#[derive(Clone, Copy, Default)]
pub struct Coverage {
    pub x: [f32; 2],
    pub z: [f32; 2],
    /// The slope, middle and half width of each.
    strips: [[f32; 3]; MAX_STRIPS],
    count: usize,
}

impl Coverage {
    /// That of the part of a solid between two heights, unless there is none.
    pub fn new(solid: &impl Solid, [low, high]: [f32; 2]) -> Option<Coverage> {
        let [min, max] = solid.bounds();
        let heights = [greater(low, min[1]), lesser(high, max[1])];
        if heights[0] > heights[1] {
            return None;
        }
        let [x, z] = [0, 2].map(|axis| [min[axis] - SLACK, max[axis] + SLACK]);
        let mut coverage = Coverage { x, z, ..Coverage::default() };
        solid.strips(heights, |[x_factor, z_factor, constant], half| {
            // Gives the strip's slope, middle and half width along the axis of `factor`, and narrows `span` to it.
            let narrow = |span: &mut [f32; 2], factor: f32, other: f32, [from, to]: [f32; 2]| {
                let scale = -1.0 / factor;
                let (slope, middle) = (other * scale, constant * scale);
                let half = half * scale.abs() + SLACK * (1.0 + slope.abs());
                let ends = [middle + slope * from, middle + slope * to];
                span[0] = greater(span[0], lesser(ends[0], ends[1]) - half);
                span[1] = lesser(span[1], greater(ends[0], ends[1]) + half);
                [slope, middle, half]
            };
            if crosses(x_factor, z_factor) {
                narrow(&mut coverage.x, x_factor, z_factor, z);
            }
            if crosses(z_factor, x_factor) {
                let [slope, middle, half] = narrow(&mut coverage.z, z_factor, x_factor, x);
                // A span is asked for at the first lane, so the strip is widened to serve all eight.
                let aside = slope * (LANES - 1) as f32 / 2.0;
                coverage.strips[coverage.count] = [slope, middle + aside, half + aside.abs()];
                coverage.count += 1;
            }
        });
        (coverage.x[0] <= coverage.x[1] && coverage.z[0] <= coverage.z[1]).then_some(coverage)
    }

    /// What it covers along z of the lanes that start at `x`.
    #[inline(always)]
    pub fn span(&self, x: f32) -> [f32; 2] {
        let cut = |[from, to]: [f32; 2], &[slope, middle, half]: &[f32; 3]| {
            [greater(from, slope * x + middle - half), lesser(to, slope * x + middle + half)]
        };
        self.strips[..self.count].iter().fold(self.z, cut)
    }
}
