//! Irregular edges: each texel takes its depth from a little to one side. The twin of `ragged.wgsl`.
//!
//! How far is given by value noise: hashes at the corners of a lattice, eased in between.

use super::mix::Spread;
use super::plane::{Plane, STRIDE, rows, runs};
use crate::ground::tuning::RAGGED_TEXELS;
use crate::lanes::{greater, lanes};
use crate::noise::hash2;
use crate::rect::Rect;

/// The side of a cell of the noise's lattice, which is fixed to the level.
pub(super) const CELL: usize = 4;
/// The texels of a row that are moved at once.
pub(super) const RUN: usize = 8;
/// Smoothstep at the middles of a cell's texels.
const EASED: [f32; CELL] = [11.0 / 256.0, 81.0 / 256.0, 175.0 / 256.0, 245.0 / 256.0];

/// The corners of the cells under a run of texels.
pub(super) struct NoiseCells([[u32; RUN]; 4]);

/// One smooth noise along the near and the far edge of those cells.
pub(super) struct Noise([[f32; RUN]; 2]);

impl NoiseCells {
    /// The run starts at the first texel of a cell, which is given in the level's texels.
    #[inline(always)]
    pub fn at(x: i32, z: i32) -> NoiseCells {
        let mut corners = [[0; RUN]; 4];
        for (hashes, [right, down]) in corners.iter_mut().zip([[0, 0], [1, 0], [0, 1], [1, 1]]) {
            *hashes = lanes(|lane| hash2(((x + lane as i32) >> 2) + right, (z >> 2) + down, 0));
        }
        NoiseCells(corners)
    }

    /// One of three noises.
    #[inline(always)]
    pub fn noise(&self, channel: u32) -> Noise {
        // A corner's hash holds ten bits for each channel.
        let corner = |index: usize, lane: usize| (self.0[index][lane] >> (10 * channel) & 1023) as i32 as f32;
        let near = lanes(|lane| between(corner(0, lane), corner(1, lane), EASED[lane % CELL]));
        let far = lanes(|lane| between(corner(2, lane), corner(3, lane), EASED[lane % CELL]));
        Noise([near, far])
    }
}

impl Noise {
    /// From -1 to 1, along a row of the cells.
    #[inline(always)]
    pub fn row(&self, row: usize) -> [f32; RUN] {
        lanes(|lane| between(self.0[0][lane], self.0[1][lane], EASED[row]) * (1.0 / 511.5) - 1.0)
    }
}

/// A noise on a lattice twice as wide, in the one cell of that which a run lies in.
pub(super) struct BroadNoise(Noise);

impl BroadNoise {
    /// Smoothstep at the middles of its cell's texels.
    const EASED: [f32; RUN] = [23.0, 189.0, 475.0, 833.0, 1215.0, 1573.0, 1859.0, 2025.0];

    #[inline(always)]
    fn eased(texel: usize) -> f32 {
        Self::EASED[texel] / 2048.0
    }

    /// The cell that has this texel of the level.
    #[inline(always)]
    pub fn at(x: i32, z: i32) -> BroadNoise {
        let corner = |right: i32, down: i32| (hash2((x >> 3) + right, (z >> 3) + down, 0) >> 11 & 1023) as f32;
        let edge = |down: i32| {
            let (left, right) = (corner(0, down), corner(1, down));
            lanes(|lane| between(left, right, Self::eased(lane)))
        };
        BroadNoise(Noise([edge(0), edge(1)]))
    }

    /// From -1 to 1, along a row of the cell.
    #[inline(always)]
    pub fn row(&self, row: usize) -> [f32; RUN] {
        let Noise([near, far]) = &self.0;
        lanes(|lane| between(near[lane], far[lane], Self::eased(row)) * (1.0 / 511.5) - 1.0)
    }
}

#[inline(always)]
fn between(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Shifts of at most two texels, as whole texels and the fractions left over. The texel after the whole
/// ones is kept within `reach` too. It counts comparisons, since a cast that saturates does not vectorise.
#[inline(always)]
fn split(shifts: [f32; RUN], reach: u16) -> ([i32; RUN], [f32; RUN]) {
    let far = i32::from(reach > 1);
    let whole: [i32; RUN] = lanes(|lane| {
        let raised = shifts[lane] + 4.0;
        (i32::from(raised >= 5.0) & far) - i32::from(raised < 4.0) - (i32::from(raised < 3.0) & far)
    });
    (whole, lanes(|lane| shifts[lane] - whole[lane] as f32))
}

/// Whether a run of cells has one depth, along with `reach` rows and two columns on each side of it.
#[inline(always)]
fn is_even(pressed: &Plane<u16>, x: i32, top: i32, reach: i32) -> bool {
    // Depths are compared four to a word.
    let first = u64::from(pressed.run::<1>(x, top)[0]) * 0x0001_0001_0001_0001;
    let mut odd = 0;
    for z in top - reach..top + CELL as i32 + reach {
        let [left, middle, right]: [u64; 3] = bytemuck::cast(*pressed.run::<{ RUN + 4 }>(x - 2, z));
        odd |= (left ^ first) | (middle ^ first) | (right ^ first);
    }
    odd == 0
}

/// The depths of a run of texels, each read at its shift.
#[inline(always)]
fn shifted(pressed: &Plane<u16>, x: i32, z: i32, shifts: [[f32; RUN]; 2], reach: u16) -> [f32; RUN] {
    /// The offsets into `around` are below this power of two, so masking them spares checking their bounds.
    const OFFSETS: usize = 512;
    let around = pressed.run::<{ OFFSETS + STRIDE + 1 }>(x - 2, z - 2);
    let ((right, u), (down, v)) = (split(shifts[0], reach), split(shifts[1], reach));
    let offsets: [i32; RUN] = lanes(|lane| (down[lane] + 2) * STRIDE as i32 + right[lane] + 2 + lane as i32);
    // Two texels that lie side by side are fetched as one word.
    let pair = |offset: usize| bytemuck::cast::<[u16; 2], u32>(*around[offset..].first_chunk().expect("it fits"));
    let near: [u32; RUN] = lanes(|lane| pair(offsets[lane] as usize % OFFSETS));
    let far: [u32; RUN] = lanes(|lane| pair(offsets[lane] as usize % OFFSETS + STRIDE));
    let along = |pair: u32, u: f32| {
        let (low, high) = ((pair & 0xFFFF) as i32 as f32, (pair >> 16) as i32 as f32);
        if cfg!(target_endian = "little") { between(low, high, u) } else { between(high, low, u) }
    };
    lanes(|lane| greater(between(along(near[lane], u[lane]), along(far[lane], u[lane]), v[lane]), 0.0))
}

/// Writes the ragged depths of `window`, which is made of whole cells, for the block whose first texel is
/// `corner`. No texel is moved more than `reach`.
#[inline(always)]
pub(super) fn roughen(
    pressed: &Plane<u16>,
    corner: [i32; 2],
    window: Rect,
    roughness: Spread,
    reach: u16,
    ragged: &mut Plane<f32>,
) {
    for top in rows(window).step_by(CELL) {
        for x in runs(window, RUN) {
            // Most cells lie on a floor or on untouched ground, where moving changes nothing.
            if reach == 0 || is_even(pressed, x, top, reach.into()) {
                for z in top..top + CELL as i32 {
                    let depths = *pressed.run::<RUN>(x, z);
                    ragged.set::<RUN>(x, z, lanes(|lane| depths[lane].into()));
                }
                continue;
            }
            let cells = NoiseCells::at(corner[0] + x, corner[1] + top);
            let (along_x, along_z) = (cells.noise(0), cells.noise(1));
            for (row, z) in (0..CELL).zip(top..) {
                let roughness: [f32; RUN] = roughness.run(x, z);
                let shifts = |noise: [f32; RUN]| lanes(|lane| RAGGED_TEXELS * roughness[lane] * noise[lane]);
                ragged.set(x, z, shifted(pressed, x, z, [shifts(along_x.row(row)), shifts(along_z.row(row))], reach));
            }
        }
    }
}
