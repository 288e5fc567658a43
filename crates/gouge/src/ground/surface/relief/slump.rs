//! Walls that fall in to their soil's repose, by a chamfer distance transform (Borgefors, 1986) that
//! starts from the depths. The twin of `slump.wgsl`.
//!
//! At its repose, a soil's surface drops by at most one step from a texel to the next. So each texel
//! limits the depths round it by a cone, and what settles is the least of all those cones.

use super::mix::Mix;
use super::ragged::ragged;
use super::window::Window;
use crate::ground::tuning::{HIGHEST_CONE, INSIDE_PER_UNIT, OCTAGON, SLUMP_TEXELS, STEEPEST_STEP};
use crate::rect::Rect;

/// How much a texel counts as part of a print. It has no jump, so that rims do not pop as prints fill.
#[inline]
pub(super) fn inside(depth: f32) -> f32 {
    (depth * INSIDE_PER_UNIT).min(1.0)
}

/// Each texel's depth once it has slumped, and the height that its wall would have there if it went
/// on past the print's edge, which bounds the rim. Each soil slumps alone and the results are
/// blended, so that a border between soils makes no step. One that never slumps adds no wall.
///
/// `deepest` bounds the ragged depths over `texels`, and `texel` is a texel's side in their unit.
/// Walls are right to `taps` texels farther out.
pub(super) fn settle<const AREA: usize>(
    pressed: &Window<u16, AREA>,
    mix: &Mix,
    texels: Rect,
    deepest: f32,
    texel: f32,
    taps: u16,
) -> Window<[f32; 2], AREA> {
    let present = || {
        let soils = mix.soils.parts().enumerate();
        soils.filter(|(index, _)| mix.even.is_none_or(|even| even.shares[*index] > 0.0))
    };
    // The most that a soil drops over a texel, if it slumps at all.
    let step_of = |repose: f32| {
        (repose < 90.0).then(|| (OCTAGON * libm::tanf(repose.to_radians()) * texel).clamp(1.0, STEEPEST_STEP).floor())
    };
    let reach_of = |step: f32| ((deepest / step) as u16).saturating_add(1).max(taps).min(SLUMP_TEXELS);
    // A cone stops mattering once it is past the deepest print, so shallow prints read less.
    let reach = present().filter_map(|(_, soil)| step_of(soil.repose)).map(reach_of).max().unwrap_or(0);
    let depths = ragged(pressed, mix, texels.grown(reach), mix.soils.reach(0).ragged);

    let mut settled = Window::<[f32; 2], AREA>::new(texels);
    for (index, soil) in present() {
        // Adds this soil's share of a depth and a wall.
        let add = |at: [i32; 2], sums: [f32; 2], depth: f32, wall: f32| {
            let share = mix.blend(at).shares[index];
            [sums[0] + share * depth, sums[1] + share * wall]
        };
        let Some(step) = step_of(soil.repose) else {
            settled.update_part(texels, |at, sums| add(at, sums, depths.at(at), 0.0));
            continue;
        };
        // An edge lies half way between two texels' middles.
        let (half, cap) = ((step / 2.0).floor(), (f32::from(SLUMP_TEXELS) * step).min(HIGHEST_CONE));
        // Two fields are eroded at once. The depths give the slumped print. The other is zero in the print
        // and high outside, and gives the wall that climbs away from it.
        let mut cones = Window::<_, AREA>::from_fn(depths.texels, |at| {
            let (depth, inside) = (depths.at(at), inside(depths.at(at)));
            [(depth.min(cap) + half * inside + 0.5) as u16, ((cap + half) * (1.0 - inside) + 0.5) as u16]
        });
        erode(&mut cones, step as u16, (step * std::f32::consts::SQRT_2) as u16);
        let height = |cone: u16| (f32::from(cone) - half).max(0.0);
        settled.update_part(texels, |at, sums| add(at, sums, height(cones.at(at)[0]), height(cones.at(at)[1])));
    }
    // The renderer has no page before the level's corner in which to keep what slumped there.
    if texels.min.iter().any(|&first| first < 0) && mix.soils.slumps() {
        settled.update_part(texels, |[x, z], values| if x < 0 || z < 0 { [0.0; 2] } else { values });
    }
    settled
}

/// Lowers each value until none is more than a step above its neighbours: down the rows, then up.
fn erode<const AREA: usize>(cones: &mut Window<[u16; 2], AREA>, step: u16, diagonal: u16) {
    let [width, height] = cones.texels.size().map(|side| side as usize);
    let first = cones.texels.min();
    // Each texel is two values, so its neighbour in the row is two along.
    let values = cones.run_mut(first, width * height).as_flattened_mut();
    // The second pass is the first again, over the values in reverse.
    // Reversing swaps the two of each pair as well, and they are treated alike.
    for _ in 0..2 {
        for z in 0..height {
            let (done, rest) = values.split_at_mut(2 * z * width);
            let row = &mut rest[..2 * width];
            if let Some(above) = done.rchunks(2 * width).next() {
                // From straight above, from above to the left, and from above to the right.
                for (to, from, rise) in [(0, 0, step), (2, 0, diagonal), (0, 2, diagonal)] {
                    let pairs = row[to..].iter_mut().zip(&above[from..]);
                    for (value, neighbour) in pairs {
                        *value = (*value).min(neighbour.saturating_add(rise));
                    }
                }
            }
            // From the left, where each depends on the one before.
            for x in 2..row.len() {
                row[x] = row[x].min(row[x - 2].saturating_add(step));
            }
        }
        values.reverse();
    }
}
