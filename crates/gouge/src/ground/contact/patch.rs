//! The texels under a shape, and the pressure on each.
//!
//! Soil that is pushed deeper than its print yields at Bekker's pressure for that depth. Over the last millimetres above
//! the print's floor it is a stiff spring, so a lighter load rests there and sinks no farther. The bare ground is
//! stiffer still, and never yields.

use super::underside::{MISSED, Underside};
use crate::ground::SoftGround;
use crate::ground::layers::moved::RISE_UNIT;
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::lanes::{greater, lanes, lesser, power};
use crate::rect::Rect;
use crate::vector::Vector3;

const LANES: usize = 8;
type Lanes = [f32; LANES];

/// Packed soil springs back by this many metres, and by this share of its print's depth.
const REBOUND: f32 = 0.001;
const REBOUND_SHARE: f32 = 0.04;
/// The bare ground's pascals for each metre that it is pressed.
const BARE_STIFFNESS: f32 = 1e8;
/// A face that is steeper than this is a wall, and `walls` sees to what it meets.
const STEEPEST: f32 = 3.0;
/// Depths count from this many metres, so that their powers stay in range.
const LEAST_DEPTH: f32 = 1e-6;

/// Bekker's law: the pressure at a depth z is `modulus` zⁿ, in pascals.
#[derive(Clone, Copy)]
pub(super) struct Bekker {
    pub modulus: f32,
    pub n: f32,
}

/// How a round shape is moving through the soil. Only where it advances does it bear, since its wake is pressed already.
#[derive(Clone, Copy, Default)]
pub(super) struct Wake {
    /// The factors of the underside's slopes, and a constant, whose sum is how many texels ahead of the wake a place is.
    pub ahead: [f32; 3],
    /// From 0 at rest, where all of the shape bears, to 1.
    pub share: f32,
}

/// Eight texels of a row. Lengths are metres.
struct Run {
    /// From the shape's middle.
    x: Lanes,
    z: f32,
    height: Lanes,
    slopes: [Lanes; 2],
    /// How far the underside is below the top that prints count from, and how far that is below the untouched top.
    sunk: Lanes,
    dug: Lanes,
    print: Lanes,
    layer: Lanes,
    /// The share of each that bears.
    bearing: Lanes,
}

/// The pressure on each texel of a run, how fast it grows with depth, the part from the bare ground, and how fully it touches.
struct Pressures {
    all: Lanes,
    stiffness: Lanes,
    bare: Lanes,
    touching: Lanes,
}

pub(super) struct Patch {
    runs: Vec<Run>,
    law: Bekker,
    /// A texel's, in m².
    area: f64,
}

/// The sums over a patch that a step needs.
#[derive(Default)]
pub(super) struct Borne {
    /// The force of the pressure, and its torque about the shape's middle.
    pub force: Vector3,
    pub torque: Vector3,
    /// Where it acts, from there.
    pub centre: Vector3,
    /// The newtons of it that the bare ground gives.
    pub on_bare: f64,
    pub area: f64,
    pub sinkage: f64,
}

#[inline(always)]
fn sum(values: Lanes) -> f64 {
    values.into_iter().fold(0.0, |sum, value| sum + f64::from(value))
}

#[inline(always)]
fn add(sums: &mut Lanes, value: impl Fn(usize) -> f32) {
    *sums = lanes(|i| sums[i] + value(i));
}

impl Patch {
    /// The texels on which the shape would bear if it were up to `margin` metres lower. `middle` is from the origin.
    #[inline(always)]
    pub fn gather(
        ground: &SoftGround,
        underside: &impl Underside,
        (middle, texels): (Vector3, Rect),
        (law, wake): (Bekker, Wake),
        margin: f32,
    ) -> Patch {
        let land = &*ground.land;
        let mut patch = Patch { runs: Vec::with_capacity(96), law, area: land.texel * land.texel };
        if texels.is_empty() {
            return patch;
        }
        let columns = texels.size()[0] as usize;
        let padded = Rect::new(texels.min, [columns.next_multiple_of(LANES) as u32, texels.size()[1]]);
        let (bare, layer) = (land.bare.read(padded, middle[1]), land.layer.read(padded, 0.0));
        let (rises, prints) = (ground.read_rises(padded), ground.read_prints(padded));
        let mut soil = bare
            .as_chunks::<LANES>()
            .0
            .iter()
            .zip(layer.as_chunks::<LANES>().0)
            .zip(rises.as_chunks::<LANES>().0.iter().zip(prints.as_chunks::<LANES>().0));
        let first = |axis: usize| ((f64::from(texels.min[axis]) + 0.5) * land.texel - middle[2 * axis]) as f32;
        let (left, top, texel) = (first(0), first(1), land.texel as f32);
        for row in 0..texels.size()[1] {
            for (start, ((bare, layer), (rises, prints))) in (0..columns).step_by(LANES).zip(&mut soil) {
                let (x, z): (Lanes, _) =
                    (lanes(|i| left + (start + i) as i32 as f32 * texel), top + row as f32 * texel);
                let [mut height, mut along_x, mut along_z] = [[0.0; LANES]; 3];
                for i in 0..LANES {
                    [height[i], along_x[i], along_z[i]] = underside.at(x[i], z);
                }
                let rise: Lanes = lanes(|i| f32::from(rises[i]) * RISE_UNIT as f32);
                let layer: Lanes = lanes(|i| greater(layer[i] + rise[i], 0.0));
                let sunk: Lanes = lanes(|i| if start + i < columns { bare[i] + layer[i] - height[i] } else { -MISSED });
                let print: Lanes = lanes(|i| lesser(f32::from(prints[i]) * DEPTH_UNIT as f32, layer[i]));
                let ahead: Lanes = lanes(|i| wake.ahead[0] * along_x[i] + wake.ahead[1] * along_z[i] + wake.ahead[2]);
                let bearing: Lanes = lanes(|i| 1.0 - wake.share * lesser(greater(0.5 - ahead[i], 0.0), 1.0));

                // Of the wake, only what may reach the bare ground counts.
                let floor: Lanes =
                    lanes(|i| if bearing[i] > 0.0 { print[i] * (1.0 - REBOUND_SHARE) - REBOUND } else { layer[i] });
                if (0..LANES).fold(false, |any, i| any | (sunk[i] + margin > floor[i])) {
                    let is_wall = |i: usize| along_x[i] * along_x[i] + along_z[i] * along_z[i] > STEEPEST * STEEPEST;
                    let slopes = [
                        lanes(|i| if is_wall(i) { 0.0 } else { along_x[i] }),
                        lanes(|i| if is_wall(i) { 0.0 } else { along_z[i] }),
                    ];
                    let dug = lanes(|i| greater(-rise[i], 0.0));
                    patch.runs.push(Run { x, z, height, slopes, sunk, dug, print, layer, bearing });
                }
            }
        }
        patch
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// With the shape lifted, and tilted up along x and z, by `give`.
    #[inline(always)]
    fn pressures(&self, run: &Run, give: [f32; 3]) -> (Lanes, Pressures) {
        let Bekker { modulus, n } = self.law;
        let sunk: Lanes = lanes(|i| run.sunk[i] - give[0] - give[1] * run.x[i] - give[2] * run.z);
        let deepest: Lanes = lanes(|i| lesser(greater(sunk[i], run.print[i]), run.layer[i]));
        let depth: Lanes = lanes(|i| greater(deepest[i], LEAST_DEPTH));
        let yields: Lanes = lanes(|i| modulus * power(depth[i], n));
        let yields: Lanes = lanes(|i| if deepest[i] > 0.0 { yields[i] * run.bearing[i] } else { 0.0 });
        let is_yielding = |i: usize| sunk[i] > run.print[i];
        let per_metre: Lanes =
            lanes(|i| 1.0 / if is_yielding(i) { depth[i] } else { REBOUND + REBOUND_SHARE * run.print[i] });
        let touching: Lanes = lanes(|i| greater(lesser(1.0 + (sunk[i] - run.print[i]) * per_metre[i], 1.0), 0.0));
        let bare: Lanes = lanes(|i| BARE_STIFFNESS * greater(sunk[i] - run.layer[i], 0.0));
        let soft: Lanes = lanes(|i| {
            if touching[i] > 0.0 { yields[i] * per_metre[i] * if is_yielding(i) { n } else { 1.0 } } else { 0.0 }
        });
        let stiffness = lanes(|i| if bare[i] > 0.0 { BARE_STIFFNESS } else { soft[i] });
        let all = lanes(|i| yields[i] * touching[i] + bare[i]);
        let touching = lanes(|i| if yields[i] > 0.0 { touching[i] * run.bearing[i] } else { 0.0 });
        (sunk, Pressures { all, stiffness, bare, touching })
    }

    /// The upward force and its moments along x and z, and how fast each falls as the shape gives in each of those ways.
    /// The moments are left out unless it `TILTS`.
    #[inline(always)]
    pub fn lift<const TILTS: bool>(&self, give: Vector3) -> (Vector3, [Vector3; 3]) {
        let give = give.map(|v| v as f32);
        let [mut force, mut along_x, mut along_z, mut k, mut kx, mut kz, mut kxx, mut kxz, mut kzz] = [[0.0; LANES]; 9];
        for run @ Run { x, z, .. } in &self.runs {
            let Pressures { all, stiffness, .. } = self.pressures(run, give).1;
            add(&mut force, |i| all[i]);
            add(&mut k, |i| stiffness[i]);
            if TILTS {
                add(&mut along_x, |i| all[i] * x[i]);
                add(&mut along_z, |i| all[i] * z);
                add(&mut kx, |i| stiffness[i] * x[i]);
                add(&mut kz, |i| stiffness[i] * z);
                add(&mut kxx, |i| stiffness[i] * x[i] * x[i]);
                add(&mut kxz, |i| stiffness[i] * x[i] * z);
                add(&mut kzz, |i| stiffness[i] * z * z);
            }
        }
        let total = |values: Lanes| sum(values) * self.area;
        let [kx, kz, kxz] = [total(kx), total(kz), total(kxz)];
        (
            [total(force), total(along_x), total(along_z)],
            [[total(k), kx, kz], [kx, total(kxx), kxz], [kz, kxz, total(kzz)]],
        )
    }

    /// Pressure acts square to the underside, which is what resists rolling.
    #[inline(always)]
    pub fn borne(&self, give: Vector3) -> Borne {
        let give = give.map(|v| v as f32);
        let ([mut force, mut torque, mut centre], [mut on_bare, mut area, mut sinkage]) =
            ([[[0.0; LANES]; 3]; 3], [[0.0; LANES]; 3]);
        for run @ Run { x, z, .. } in &self.runs {
            let (sunk, Pressures { all, bare, touching, .. }) = self.pressures(run, give);
            let y: Lanes = lanes(|i| if all[i] > 0.0 { run.height[i] } else { 0.0 });
            let push_x: Lanes = lanes(|i| -all[i] * (run.slopes[0][i] + give[1]));
            let push_z: Lanes = lanes(|i| -all[i] * (run.slopes[1][i] + give[2]));
            add(&mut force[0], |i| push_x[i]);
            add(&mut force[1], |i| all[i]);
            add(&mut force[2], |i| push_z[i]);
            add(&mut torque[0], |i| y[i] * push_z[i] - z * all[i]);
            add(&mut torque[1], |i| z * push_x[i] - x[i] * push_z[i]);
            add(&mut torque[2], |i| x[i] * all[i] - y[i] * push_x[i]);
            add(&mut centre[0], |i| all[i] * x[i]);
            add(&mut centre[1], |i| all[i] * y[i]);
            add(&mut centre[2], |i| all[i] * z);
            add(&mut on_bare, |i| bare[i]);
            add(&mut area, |i| touching[i]);
            sinkage = lanes(|i| {
                greater(if all[i] > 0.0 { lesser(sunk[i], run.layer[i]) + run.dug[i] } else { 0.0 }, sinkage[i])
            });
        }
        let (total, weight) = (|values: Lanes| sum(values) * self.area, sum(force[1]).max(f64::MIN_POSITIVE));
        Borne {
            force: force.map(total),
            torque: torque.map(total),
            centre: centre.map(|moments| sum(moments) / weight),
            on_bare: total(on_bare),
            area: total(area),
            sinkage: sinkage.into_iter().fold(0.0, greater).into(),
        }
    }
}
