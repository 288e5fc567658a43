//! Casting rays at the drawn surface.
//!
//! The ray is clipped to a box round the level, and then halved again and again, nearer half first. A half
//! that passes over the bounds on the heights beneath it is dropped whole, so the drawn surface, which is dear
//! to work out, is asked only where the ray may touch it.

use super::heights::corners;
use super::relief::Relief;
use crate::ground::level::Field;
use crate::ground::{Point, SoftGround};
use crate::vector::{self, Vector3};

/// A stretch of a ray is halved until it is this short seen from above, in texels.
const FINEST_TEXELS: f64 = 0.5;
/// Bounds on heights are widened by this, in metres, so that rounding cannot cull a hit.
const SLACK: f64 = 1e-6;

/// Where a ray met the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundHit {
    pub(super) distance: f32,
    pub(super) point: Point,
    pub(super) normal: [f32; 3],
}

impl GroundHit {
    /// Metres from the ray's origin.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// The point met.
    pub fn point(&self) -> Point {
        self.point
    }

    /// The drawn surface's unit normal there.
    pub fn normal(&self) -> [f32; 3] {
        self.normal
    }
}

impl SoftGround {
    /// The first point of a ray that is on or under the drawn surface, within `max_distance` metres.
    ///
    /// `direction` need not be of unit length, and `max_distance` may be infinite. A ray that starts
    /// under the surface hits at once, and one that enters the level's side below it hits there. A
    /// zero direction, or one or an origin that is not finite, hits nothing.
    pub fn ray_cast(
        &self,
        origin: impl Into<Point>,
        direction: impl Into<[f32; 3]>,
        max_distance: f32,
    ) -> Option<GroundHit> {
        let land = &*self.land;
        let origin = origin.into().0;
        let direction = vector::wide(direction.into());
        let length = vector::length(direction);
        if !(length > 0.0 && length.is_finite() && origin.iter().all(|v| v.is_finite()) && max_distance >= 0.0) {
            return None;
        }
        let heading = direction.map(|v| v / length);

        // The box has no floor, since all that lies under the surface counts as hit.
        let [lowest, highest] = land.height_range([0.0; 2], land.texels.map(f64::from));
        let level = [[0.0, f64::MIN, 0.0], [land.size[0], highest + SLACK, land.size[1]]];
        let reach = f64::from(max_distance.min(f32::MAX));
        let (entry, [near, far]) = clip(vector::sub(origin, land.origin), heading, reach, level)?;
        // By then it is over every crest, or under every trough.
        let decided = match heading[1] {
            0.0 => f64::MAX,
            rise if rise > 0.0 => (highest + SLACK - entry[1]) / rise,
            fall => ((lowest - SLACK - entry[1]) / fall).max(0.0),
        };

        let mut ray = Ray { ground: self, entry, heading, rim: land.soils.highest_rim(land.texel), relief: None };
        let inside = if ray.is_under(0.0) { 0.0 } else { ray.first_hit(0.0, (far - near).min(decided))? };
        let point = Point(vector::along(vector::add(land.origin, entry), heading, inside));
        Some(GroundHit { distance: (near + inside) as f32, point, normal: self.normal_at(ray.at(inside).0) })
    }
}

/// Where a ray enters a box, and the distances between which it is inside: the slab test.
fn clip(start: Vector3, heading: Vector3, reach: f64, [min, max]: [Vector3; 2]) -> Option<(Vector3, [f64; 2])> {
    let [mut near, mut far] = [0.0, reach];
    let mut entered_by = None;
    for axis in 0..3 {
        if heading[axis] != 0.0 {
            let [to_min, to_max] = [min[axis], max[axis]].map(|side| (side - start[axis]) / heading[axis]);
            if to_min.min(to_max) > near {
                near = to_min.min(to_max);
                entered_by = Some((axis, if to_min < to_max { min[axis] } else { max[axis] }));
            }
            far = far.min(to_min.max(to_max));
        } else if !(min[axis]..=max[axis]).contains(&start[axis]) {
            return None;
        }
    }
    // The entry is put exactly on its face, which keeps the precision however far off the ray began.
    let mut entry = [0, 1, 2].map(|axis| (start[axis] + heading[axis] * near).clamp(min[axis], max[axis]));
    if let Some((axis, side)) = entered_by {
        entry[axis] = side;
    }
    (near <= far).then_some((entry, [near, far]))
}

struct Ray<'a> {
    ground: &'a SoftGround,
    /// In metres from the level's origin.
    entry: [f64; 3],
    heading: [f64; 3],
    /// The most that the surface stands over the untouched top.
    rim: f64,
    /// The surface round the last place asked about. The next is seldom far off.
    relief: Option<Relief>,
}

impl Ray<'_> {
    /// The place in texels, and the height, at a distance.
    fn at(&self, distance: f64) -> ([f64; 2], f64) {
        let land = &self.ground.land;
        let [x, y, z] = vector::along(self.entry, self.heading, distance);
        ([x.clamp(0.0, land.size[0]) / land.texel, z.clamp(0.0, land.size[1]) / land.texel], y)
    }

    fn is_under(&mut self, distance: f64) -> bool {
        let ((at, y), ground) = (self.at(distance), self.ground);
        if y > ground.land.bare.at(at) + ground.land.layer.at(at) + self.rim {
            return false;
        }
        let needed = corners(at);
        self.relief.take_if(|relief| relief.texels.intersection(needed) != needed);
        y <= ground.surface_in(self.relief.get_or_insert_with(|| ground.relief(needed.grown(1))), at)
    }

    /// The first hit after `near`, where the ray is above the surface.
    fn first_hit(&mut self, mut near: f64, mut far: f64) -> Option<f64> {
        let land = &self.ground.land;
        let [(from, from_y), (to, to_y)] = [near, far].map(|distance| self.at(distance));
        let min = [0, 1].map(|axis| from[axis].min(to[axis]));
        let max = [0, 1].map(|axis| from[axis].max(to[axis]));
        let lowest = from_y.min(to_y);
        if lowest > land.height_range(min, max)[1] + SLACK {
            return None;
        }
        // Those bounds are over several of the heightmap's cells. Within one, there is an exact bound.
        if let (Some(bare), Some(layer)) = (peak(&land.bare, min, max), peak(&land.layer, min, max))
            && lowest > bare + layer + self.rim + SLACK
        {
            return None;
        }
        if (0..2).any(|i| max[i] - min[i] > FINEST_TEXELS) {
            let middle = (near + far) / 2.0;
            return self.first_hit(near, middle).or_else(|| self.first_hit(middle, far));
        }
        if !self.is_under(far) {
            return None;
        }
        // It crosses the surface in this stretch, so bisect for the place.
        while far - near > SLACK / 10.0 {
            let middle = (near + far) / 2.0;
            *if self.is_under(middle) { &mut far } else { &mut near } = middle;
        }
        Some(far)
    }
}

/// A field's greatest value between two corners that lie in one cell, where it is at a corner.
fn peak(field: &Field, min: [f64; 2], max: [f64; 2]) -> Option<f64> {
    let one_cell = (0..2).all(|i| (min[i] * field.step[i]) as u32 == (max[i] * field.step[i]) as u32);
    let corners = [min, max, [min[0], max[1]], [max[0], min[1]]];
    one_cell.then(|| corners.iter().fold(f64::MIN, |most, &corner| most.max(field.at(corner))))
}
