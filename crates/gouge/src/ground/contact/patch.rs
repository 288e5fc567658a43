//! The texels under a shape, and the pressure on each.
//!
//! Soil that is pushed deeper than its print yields at Bekker's pressure for that depth. Over the last millimetres above
//! the print's floor it is a stiff spring, so a lighter load rests there and sinks no farther. The bare ground is
//! stiffer still, and never yields.

use super::underside::{MISSED, Underside};
use crate::ground::SoftGround;
use crate::ground::layers::moved::RISE_UNIT;
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::lanes::{greater, lesser, power};
use crate::rect::Rect;
use crate::vector::Vector3;

/// Texels of a row are kept or dropped in groups of so many, and worked on in batches of so many.
const GROUP: usize = 8;
const BATCH: usize = 64;
type Values = [f32; BATCH];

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

/// Some groups of texels. Lengths are metres.
///
/// Each loop over one is long and plain, and writes only to the stack, so that the compiler makes vector code of it.
#[derive(Clone)]
struct Batch {
    /// From the shape's middle.
    x: Values,
    z: Values,
    height: Values,
    slope_x: Values,
    slope_z: Values,
    /// How far the underside is below the top that prints count from, and how far that is below the untouched top.
    sunk: Values,
    dug: Values,
    print: Values,
    layer: Values,
    /// The share of each that bears.
    bearing: Values,
}

impl Batch {
    const CLEAR: Batch = {
        let (none, sunk) = ([0.0; BATCH], [-MISSED; BATCH]);
        Batch {
            x: none,
            z: none,
            height: none,
            slope_x: none,
            slope_z: none,
            sunk,
            dug: none,
            print: none,
            layer: none,
            bearing: none,
        }
    };

    /// How fast the underside rises at a texel as the shape tilts up along x and z. A tilt also slides a slanting face.
    #[inline(always)]
    fn levers(&self, i: usize) -> [f32; 2] {
        [self.x[i] + self.slope_x[i] * self.height[i], self.z[i] + self.slope_z[i] * self.height[i]]
    }

    /// Copies the group that starts at one texel of another batch.
    #[inline(always)]
    fn take(&mut self, start: usize, other: &Batch, from: usize) {
        let copy = |to: &mut Values, values: &Values| to[start..][..GROUP].copy_from_slice(&values[from..][..GROUP]);
        copy(&mut self.x, &other.x);
        copy(&mut self.z, &other.z);
        copy(&mut self.height, &other.height);
        copy(&mut self.slope_x, &other.slope_x);
        copy(&mut self.slope_z, &other.slope_z);
        copy(&mut self.sunk, &other.sunk);
        copy(&mut self.dug, &other.dug);
        copy(&mut self.print, &other.print);
        copy(&mut self.layer, &other.layer);
        copy(&mut self.bearing, &other.bearing);
    }
}

/// One texel, with the shape at some height.
struct Pressed {
    sunk: f32,
    /// In pascals: all of it, and the part from the bare ground.
    pressure: f32,
    bare: f32,
    /// How fast that grows with depth, and how fully the shape touches the soil.
    stiffness: f32,
    touching: f32,
}

pub(super) struct Patch {
    batches: Vec<Batch>,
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

/// Sums over batches, a texel at a time. They are added up in one order, so every machine rounds alike.
#[inline(always)]
fn total(mut sums: Values) -> f64 {
    for half in [32, 16, 8] {
        for i in 0..half {
            sums[i] += sums[half + i];
        }
    }
    sums[..8].iter().fold(0.0, |total, &sum| total + f64::from(sum))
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
        let mut patch = Patch { batches: Vec::with_capacity(8), law, area: land.texel * land.texel };
        if texels.is_empty() {
            return patch;
        }
        // Rows are padded to whole groups, and there are enough more of them for a whole batch.
        let (width, height) = ((texels.size()[0] as usize).next_multiple_of(GROUP), texels.size()[1] as usize);
        let count = (width * height).next_multiple_of(BATCH);
        let padded = Rect::new(texels.min, [width as u32, count.div_ceil(width) as u32]);
        let (bare, layer) = (land.bare.read(padded, middle[1]), land.layer.read(padded, 0.0));
        let (rises, prints) = (ground.read_rises(padded), ground.read_prints(padded));
        let place = |axis: usize, texel: i32| ((f64::from(texel) + 0.5) * land.texel - middle[2 * axis]) as f32;
        let columns = Vec::from_iter((padded.min[0]..padded.max[0]).map(|x| place(0, x)));
        let [last_x, last_z] = [0, 1].map(|axis| place(axis, texels.max[axis] - 1));

        let (mut batch, mut nearness) = (Batch::CLEAR, [0.0; BATCH]);
        let ([mut column, mut row], mut kept) = ([0; 2], 0);
        for first in (0..count).step_by(BATCH) {
            for start in (0..BATCH).step_by(GROUP) {
                batch.x[start..][..GROUP].copy_from_slice(&columns[column..][..GROUP]);
                batch.z[start..][..GROUP].fill(place(1, padded.min[1] + row as i32));
                [column, row] = if column + GROUP == width { [0, row + 1] } else { [column + GROUP, row] };
            }
            let (bare, layer) = (&bare[first..][..BATCH], &layer[first..][..BATCH]);
            let (rises, prints) = (&rises[first..][..BATCH], &prints[first..][..BATCH]);
            for i in 0..BATCH {
                let [height, along_x, along_z] = underside.at(batch.x[i], batch.z[i]);
                let rise = f32::from(rises[i]) * RISE_UNIT as f32;
                let layer = greater(layer[i] + rise, 0.0);
                let print = lesser(f32::from(prints[i]) * DEPTH_UNIT as f32, layer);
                let sunk =
                    if (batch.x[i] <= last_x) & (batch.z[i] <= last_z) { bare[i] + layer - height } else { -MISSED };
                let ahead = wake.ahead[0] * along_x + wake.ahead[1] * along_z + wake.ahead[2];
                let bearing = 1.0 - wake.share * lesser(greater(0.5 - ahead, 0.0), 1.0);
                let is_wall = along_x * along_x + along_z * along_z > STEEPEST * STEEPEST;
                batch.slope_x[i] = if is_wall { 0.0 } else { along_x };
                batch.slope_z[i] = if is_wall { 0.0 } else { along_z };
                (batch.height[i], batch.sunk[i], batch.dug[i]) = (height, sunk, greater(-rise, 0.0));
                (batch.print[i], batch.layer[i], batch.bearing[i]) = (print, layer, bearing);
                // Of the wake, only what may reach the bare ground counts.
                let floor = if bearing > 0.0 { print * (1.0 - REBOUND_SHARE) - REBOUND } else { layer };
                nearness[i] = greater(sunk + margin - floor, 0.0);
            }
            for (start, group) in (0..).step_by(GROUP).zip(nearness.as_chunks::<GROUP>().0) {
                if group.iter().fold(0, |any, near| any | near.to_bits()) != 0 {
                    patch.batches.resize(kept / BATCH + 1, Batch::CLEAR);
                    patch.batches[kept / BATCH].take(kept % BATCH, &batch, start);
                    kept += GROUP;
                }
            }
        }
        patch
    }

    pub fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    /// With the shape lifted, and tilted up along x and z, by `give`.
    #[inline(always)]
    fn pressed<const TILTS: bool>(&self, batch: &Batch, i: usize, give: [f32; 3]) -> Pressed {
        let (Bekker { modulus, n }, print, layer) = (self.law, batch.print[i], batch.layer[i]);
        let [x, z] = batch.levers(i);
        let sunk = batch.sunk[i] - give[0] - if TILTS { give[1] * x + give[2] * z } else { 0.0 };
        let deepest = lesser(greater(sunk, print), layer);
        let (depth, bearing) = (greater(deepest, LEAST_DEPTH), if deepest > 0.0 { batch.bearing[i] } else { 0.0 });
        let (yields, is_yielding) = (modulus * power(depth, n) * bearing, sunk > print);
        let per_metre = 1.0 / if is_yielding { depth } else { REBOUND + REBOUND_SHARE * print };
        let touching = greater(lesser(1.0 + (sunk - print) * per_metre, 1.0), 0.0);
        let bare = BARE_STIFFNESS * greater(sunk - layer, 0.0);
        let growth = if is_yielding { n } else { f32::from(touching > 0.0) };
        let stiffness = if bare > 0.0 { BARE_STIFFNESS } else { yields * per_metre * growth };
        Pressed { sunk, pressure: yields * touching + bare, bare, stiffness, touching: touching * bearing }
    }

    /// The upward force and its moments along x and z, and how fast each falls as the shape gives in each of those ways.
    /// The moments are left out unless it `TILTS`.
    #[inline(always)]
    pub fn lift<const TILTS: bool>(&self, give: Vector3) -> (Vector3, [Vector3; 3]) {
        let give = give.map(|v| v as f32);
        let [mut force, mut along_x, mut along_z, mut k, mut kx, mut kz, mut kxx, mut kxz, mut kzz] = [[0.0; BATCH]; 9];
        for batch in &self.batches {
            for i in 0..BATCH {
                let (Pressed { pressure, stiffness, .. }, [x, z]) =
                    (self.pressed::<TILTS>(batch, i, give), batch.levers(i));
                force[i] += pressure;
                k[i] += stiffness;
                if TILTS {
                    along_x[i] += pressure * x;
                    along_z[i] += pressure * z;
                    kx[i] += stiffness * x;
                    kz[i] += stiffness * z;
                    kxx[i] += stiffness * x * x;
                    kxz[i] += stiffness * x * z;
                    kzz[i] += stiffness * z * z;
                }
            }
        }
        let (force, k) = (total(force) * self.area, total(k) * self.area);
        if !TILTS {
            return ([force, 0.0, 0.0], [[k, 0.0, 0.0], [0.0; 3], [0.0; 3]]);
        }
        let [along_x, along_z, kx, kz, kxx, kxz, kzz] =
            [along_x, along_z, kx, kz, kxx, kxz, kzz].map(|sums| total(sums) * self.area);
        ([force, along_x, along_z], [[k, kx, kz], [kx, kxx, kxz], [kz, kxz, kzz]])
    }

    /// Pressure acts square to the underside, which is what resists rolling.
    #[inline(always)]
    pub fn borne(&self, give: Vector3) -> Borne {
        let give = give.map(|v| v as f32);
        let [mut force, mut torque, mut centre] = [[[0.0; BATCH]; 3]; 3];
        let [mut on_bare, mut area, mut sinkage] = [[0.0; BATCH]; 3];
        for batch in &self.batches {
            for i in 0..BATCH {
                let Pressed { sunk, pressure, bare, touching, .. } = self.pressed::<true>(batch, i, give);
                let (x, y, z) = (batch.x[i], batch.height[i], batch.z[i]);
                let (push_x, push_z) =
                    (-pressure * (batch.slope_x[i] + give[1]), -pressure * (batch.slope_z[i] + give[2]));
                force[0][i] += push_x;
                force[1][i] += pressure;
                force[2][i] += push_z;
                torque[0][i] += y * push_z - z * pressure;
                torque[1][i] += z * push_x - x * push_z;
                torque[2][i] += x * pressure - y * push_x;
                centre[0][i] += pressure * x;
                centre[1][i] += pressure * y;
                centre[2][i] += pressure * z;
                on_bare[i] += bare;
                area[i] += touching;
                let depth = lesser(sunk, batch.layer[i]) + batch.dug[i];
                sinkage[i] = greater(if pressure > 0.0 { depth } else { 0.0 }, sinkage[i]);
            }
        }
        let (over_the_area, weight) = (|sums: Values| total(sums) * self.area, total(force[1]).max(f64::MIN_POSITIVE));
        Borne {
            force: force.map(over_the_area),
            torque: torque.map(over_the_area),
            centre: centre.map(|moments| total(moments) / weight),
            on_bare: over_the_area(on_bare),
            area: over_the_area(area),
            sinkage: sinkage.into_iter().fold(0.0, greater).into(),
        }
    }
}
