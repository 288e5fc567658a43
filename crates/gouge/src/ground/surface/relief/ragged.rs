//! Irregular edges: each texel takes its depth from a little to one side. The twin of `ragged.wgsl`.
//!
//! How far is given by value noise: hashes at the corners of a lattice, eased in between.

use std::array::from_fn;

use super::mix::Mix;
use super::window::Window;
use crate::ground::tuning::RAGGED_TEXELS;
use crate::noise::hash2;
use crate::rect::Rect;

/// The corners of a cell of the noise's lattice, which is four texels wide and fixed to the level.
pub(super) struct NoiseCell([u32; 4]);

impl NoiseCell {
    pub fn of([x, z]: [i32; 2]) -> NoiseCell {
        let (i, j) = (x >> 2, z >> 2);
        NoiseCell([hash2(i, j, 0), hash2(i + 1, j, 0), hash2(i, j + 1, 0), hash2(i + 1, j + 1, 0)])
    }

    /// One of three smooth noises, from -1 to 1, at a texel of the cell.
    #[inline]
    pub fn noise(&self, channel: u32, [x, z]: [i32; 2]) -> f32 {
        /// Smoothstep at the texels' middles.
        const EASED: [f32; 4] = [11.0 / 256.0, 81.0 / 256.0, 175.0 / 256.0, 245.0 / 256.0];
        // A corner's hash holds ten bits for each channel.
        let corner = |index: usize| (self.0[index] >> (10 * channel) & 1023) as f32;
        let corners = [corner(0), corner(1), corner(2), corner(3)];
        bilinear(corners, EASED[x as usize & 3], EASED[z as usize & 3]) * (1.0 / 511.5) - 1.0
    }
}

#[inline]
fn bilinear([a, b, c, d]: [f32; 4], u: f32, v: f32) -> f32 {
    let (near, far) = (a + (b - a) * u, c + (d - c) * u);
    near + (far - near) * v
}

/// The whole texels of a shift of at most two, kept so that the texel after them is within `reach` too.
/// It counts comparisons, since a cast that saturates does not vectorise.
#[inline]
fn floor(shift: f32, reach: u16) -> f32 {
    let (raised, far) = (shift + 4.0, f32::from(reach > 1));
    let step = |taken: bool, size: f32| if taken { size } else { 0.0 };
    step(raised >= 5.0, far) - step(raised < 4.0, 1.0) - step(raised < 3.0, far)
}

/// A small whole number, read off the low bits of its sum with one whose last place is 1.
#[inline]
fn integer(whole: f32) -> i32 {
    const LARGE: f32 = (3 << 22) as f32;
    (whole + LARGE).to_bits() as i32 - LARGE.to_bits() as i32
}

/// The ragged depths of `texels`. No texel is moved more than `reach`, which `pressed` must cover.
pub(super) fn ragged<const AREA: usize>(
    pressed: &Window<u16, AREA>,
    mix: &Mix,
    texels: Rect,
    reach: u16,
) -> Window<f32, AREA> {
    let mut depths = Window::new(texels);
    let Rect { min, max } = texels;
    // It goes cell by cell of the lattice, so that each is hashed once.
    for top in (min[1] & !3..max[1]).step_by(4) {
        for left in (min[0] & !3..max[0]).step_by(4) {
            let part =
                Rect { min: [left.max(min[0]), top.max(min[1])], max: [max[0].min(left + 4), max[1].min(top + 4)] };
            // Most cells lie on a floor or on untouched ground, where moving changes nothing.
            if reach == 0 || pressed.is_even(part, reach.into()) {
                depths.update_part(part, |at, _| pressed.at(at).into());
                continue;
            }
            // A row of the cell is worked out as one vector, and what lies outside `part` is dropped.
            let cell = NoiseCell::of(part.min);
            for z in part.min[1]..part.max[1] {
                let roughness = match mix.even {
                    Some(blend) => [blend.roughness; 4],
                    None => from_fn(|lane| mix.blend([left + lane as i32, z]).roughness),
                };
                // The shifts along an axis, as whole texels and the fractions left over.
                let moved = |axis: u32| {
                    let shifts: [f32; 4] =
                        from_fn(|lane| RAGGED_TEXELS * roughness[lane] * cell.noise(axis, [lane as i32, z]));
                    let whole = shifts.map(|shift| floor(shift, reach));
                    (whole.map(integer), from_fn::<_, 4, _>(|lane| shifts[lane] - whole[lane]))
                };
                let (whole_x, fraction_x) = moved(0);
                let (whole_z, fraction_z) = moved(1);
                let row = depths.run_mut([part.min[0], z], part.size()[0] as usize);
                for (depth, x) in row.iter_mut().zip(part.min[0]..) {
                    let lane = x as usize & 3;
                    let source = pressed.square([x + whole_x[lane], z + whole_z[lane]]);
                    *depth = bilinear(source, fraction_x[lane], fraction_z[lane]).max(0.0);
                }
            }
        }
    }
    depths
}
