//! The blurs of a settled surface: a narrow one that smooths it, and a wide one that gathers its rims.
//!
//! Each is separable: a weighted mean along x, and then one of those means along z.

use super::mix::Spread;
use super::plane::{BLOCK, Plane, Row};
use crate::ground::level::rim_radius;
use crate::lanes::{lanes, lesser};

/// The farthest that either blur reaches.
const MAX_TAPS: usize = 10;
/// The texels that a block's means read along one axis.
const LINE: usize = BLOCK + 2 * MAX_TAPS;

/// A kernel at each texel of a row. The middle has a weight of 1, and each other weight counts on both sides of it.
pub(super) struct Blur<'a> {
    taps: usize,
    outwards: [Row; MAX_TAPS],
    total: Row,
    /// The soils' rims, where they vary, and the radius with them.
    rims: Option<&'a Plane<f32>>,
}

impl<'a> Blur<'a> {
    /// The blur that smooths.
    #[inline(always)]
    pub fn narrow(radius: f32, taps: u16) -> Blur<'a> {
        let mut blur = Blur::unweighted(taps, None);
        blur.weigh([radius + 1.0; BLOCK], |offset| (1.0 - offset) * (1.0 - offset));
        blur
    }

    /// The blur that gathers rims, for soils with these shares of a hole in them.
    #[inline(always)]
    pub fn wide(rims: Spread<'a>, taps: u16) -> Blur<'a> {
        let mut blur = Blur::unweighted(taps, if let Spread::Varied(plane) = rims { Some(plane) } else { None });
        blur.weigh_rims(rims.run(0, 0));
        blur
    }

    #[inline(always)]
    fn unweighted(taps: u16, rims: Option<&'a Plane<f32>>) -> Blur<'a> {
        Blur { taps: taps.into(), outwards: [[0.0; BLOCK]; MAX_TAPS], total: [1.0; BLOCK], rims }
    }

    /// The rim's kernel is nearly flat, so that it gathers evenly from all of its radius.
    #[inline(always)]
    fn weigh_rims(&mut self, rims: Row) {
        self.weigh(lanes(|lane| rim_radius(rims[lane], 0)), |offset| 1.0 - (offset * offset) * (offset * offset));
    }

    /// `kernel` takes an offset as a share of the texel's radius, and is zero at 1.
    #[inline(always)]
    fn weigh(&mut self, radii: Row, kernel: impl Fn(f32) -> f32) {
        let inverses: Row = lanes(|lane| 1.0 / radii[lane]);
        let mut total = [1.0; BLOCK];
        for (weights, offset) in self.outwards[..self.taps].iter_mut().zip(1u8..) {
            *weights = lanes(|lane| kernel(lesser(f32::from(offset) * inverses[lane], 1.0)));
            total = lanes(|lane| total[lane] + 2.0 * weights[lane]);
        }
        self.total = total;
    }

    /// The means for row `z`. `values` gives the run at a place in a line whose middle is at [`MAX_TAPS`].
    #[inline(always)]
    fn mean(&mut self, z: i32, values: impl Fn(usize) -> Row) -> Row {
        if let Some(rims) = self.rims {
            self.weigh_rims(*rims.run(0, z));
        }
        let mut sums = values(MAX_TAPS);
        for tap in 0..self.taps.min(MAX_TAPS) {
            let (weights, before, after) =
                (&self.outwards[tap], values(MAX_TAPS - 1 - tap), values(MAX_TAPS + 1 + tap));
            sums = lanes(|lane| sums[lane] + weights[lane] * (before[lane] + after[lane]));
        }
        lanes(|lane| sums[lane] / self.total[lane])
    }

    /// The means of a plane over the block.
    #[inline(always)]
    pub fn of(&mut self, plane: &Plane<f32>) -> [Row; BLOCK] {
        let mut along_x = [[0.0; BLOCK]; LINE];
        for z in -(self.taps as i32)..(BLOCK + self.taps) as i32 {
            let line = plane.run::<LINE>(-(MAX_TAPS as i32), z);
            along_x[(z + MAX_TAPS as i32) as usize] = self.mean(z, |first| lanes(|lane| line[first + lane]));
        }
        let mut means = [[0.0; BLOCK]; BLOCK];
        for (z, row) in means.iter_mut().enumerate() {
            *row = self.mean(z as i32, |line| along_x[z + line]);
        }
        means
    }
}
