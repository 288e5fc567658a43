//! Bounds on where a body can mark the ground.

use super::body::Body;
use super::lanes::{LANES, greater, lesser};

/// Spans are this much wider than they need be, in texels, to allow for rounding.
const SLACK: f32 = 0.02;

/// The texels that a body can mark: a box, cut by the slanting strips `|z - slope x - middle| <= half`.
#[derive(Clone, Copy, Default)]
pub(super) struct Footprint {
    pub(super) x: [f32; 2],
    pub(super) z: [f32; 2],
    strips: [[f32; 3]; 6],
    count: usize,
}

impl Footprint {
    pub(super) fn new(body: &impl Body, [low, high]: [f32; 2]) -> Option<Footprint> {
        let [min, max] = body.bounds();
        let heights = [greater(low, min[1]), lesser(high, max[1])];
        if heights[0] > heights[1] {
            return None;
        }
        let [x, z] = [0, 2].map(|axis| [min[axis] - SLACK, max[axis] + SLACK]);
        let mut print = Footprint { x, z, ..Footprint::default() };
        body.strips(heights, |[a, b, c], half| {
            // Gives the strip's slope, middle and half width along the axis of `factor`, and narrows `span` to it.
            let narrow = |span: &mut [f32; 2], factor: f32, other: f32, [from, to]: [f32; 2]| {
                let scale = -1.0 / factor;
                let (slope, middle) = (other * scale, c * scale);
                let half = half * scale.abs() + SLACK * (1.0 + slope.abs());
                let ends = [middle + slope * from, middle + slope * to];
                span[0] = greater(span[0], lesser(ends[0], ends[1]) - half);
                span[1] = lesser(span[1], greater(ends[0], ends[1]) + half);
                [slope, middle, half]
            };
            if a.abs() > 1e-3 * b.abs() + 1e-9 {
                narrow(&mut print.x, a, b, z);
            }
            if b.abs() > 1e-3 * a.abs() + 1e-9 {
                let [slope, middle, half] = narrow(&mut print.z, b, a, x);
                let aside = slope * (LANES - 1) as f32 / 2.0;
                print.strips[print.count] = [slope, middle + aside, half + aside.abs()];
                print.count += 1;
            }
        });
        (print.x[0] <= print.x[1] && print.z[0] <= print.z[1]).then_some(print)
    }

    /// What it covers along z of the lanes that start at `x`.
    #[inline(always)]
    pub(super) fn span(&self, x: f32) -> [f32; 2] {
        let cut = |[from, to]: [f32; 2], &[slope, middle, half]: &[f32; 3]| {
            [greater(from, slope * x + middle - half), lesser(to, slope * x + middle + half)]
        };
        self.strips[..self.count].iter().fold(self.z, cut)
    }
}
