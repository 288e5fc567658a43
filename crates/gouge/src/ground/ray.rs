//! Casting rays at the drawn surface.

use super::land::Field;
use super::surface::corners;
use super::surface::relief::Patch;
use super::{Point, SoftGround};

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
        let (origin, direction, land) = (origin.into().0, direction.into().map(f64::from), &*self.land);
        let length = direction.iter().map(|v| v * v).sum::<f64>().sqrt();
        if !(length > 0.0 && length.is_finite() && origin.iter().all(|v| v.is_finite()) && max_distance >= 0.0) {
            return None;
        }
        let (start, heading) = ([0, 1, 2].map(|i| origin[i] - land.origin[i]), direction.map(|v| v / length));
        let [lowest, highest] = land.height_range([0.0; 2], land.texels.map(f64::from));
        let (min, max) = ([0.0, f64::MIN, 0.0], [land.size[0], highest + SLACK, land.size[1]]);
        let [mut near, mut far] = [0.0, f64::from(max_distance.min(f32::MAX))];
        let mut face = None;
        for axis in 0..3 {
            if heading[axis] != 0.0 {
                let [a, b] = [min[axis], max[axis]].map(|side| (side - start[axis]) / heading[axis]);
                if a.min(b) > near {
                    face = Some((axis, if a < b { min[axis] } else { max[axis] }));
                }
                [near, far] = [near.max(a.min(b)), far.min(a.max(b))];
            } else if !(min[axis]..=max[axis]).contains(&start[axis]) {
                return None;
            }
        }
        if near > far {
            return None;
        }
        // Measuring from where the ray enters keeps the precision, however far off it began.
        let mut entry = [0, 1, 2].map(|i| (start[i] + heading[i] * near).clamp(min[i], max[i]));
        if let Some((axis, side)) = face {
            entry[axis] = side;
        }
        let to_bottom = match heading[1] {
            0.0 => f64::MAX,
            rise if rise > 0.0 => (max[1] - entry[1]) / rise,
            fall => ((lowest - SLACK - entry[1]) / fall).max(0.0),
        };
        let mut ray = Ray { ground: self, entry, heading, rim: land.soils.highest_rim(land.texel), patch: None };
        let inside = if ray.is_under(0.0) { 0.0 } else { ray.first_hit(0.0, (far - near).min(to_bottom))? };
        let point = Point([0, 1, 2].map(|i| land.origin[i] + entry[i] + heading[i] * inside));
        Some(GroundHit { distance: (near + inside) as f32, point, normal: self.normal_at(ray.at(inside).0) })
    }
}

struct Ray<'a> {
    ground: &'a SoftGround,
    /// In metres from the level's origin.
    entry: [f64; 3],
    heading: [f64; 3],
    /// The most that the surface stands over the untouched top.
    rim: f64,
    /// The surface round the last place asked about. The next is seldom far off.
    patch: Option<Patch>,
}

impl Ray<'_> {
    /// The place in texels, and the height, at a distance.
    fn at(&self, distance: f64) -> ([f64; 2], f64) {
        let ([x, y, z], land) = ([0, 1, 2].map(|i| self.entry[i] + self.heading[i] * distance), &self.ground.land);
        ([x.clamp(0.0, land.size[0]) / land.texel, z.clamp(0.0, land.size[1]) / land.texel], y)
    }

    fn is_under(&mut self, distance: f64) -> bool {
        let ((at, y), ground) = (self.at(distance), self.ground);
        if y > ground.land.bare.at(at) + ground.land.layer.at(at) + self.rim {
            return false;
        }
        let needed = corners(at);
        self.patch.take_if(|patch| patch.texels.intersection(needed) != needed);
        y <= ground.surface_in(self.patch.get_or_insert_with(|| ground.relief(needed.grown(1))), at)
    }

    /// The first hit after `near`, where the ray is above the surface.
    fn first_hit(&mut self, mut near: f64, mut far: f64) -> Option<f64> {
        let ((from, y0), (to, y1), land) = (self.at(near), self.at(far), &self.ground.land);
        let (min, max) = ([0, 1].map(|i| from[i].min(to[i])), [0, 1].map(|i| from[i].max(to[i])));
        if y0.min(y1) > land.height_range(min, max)[1] + SLACK {
            return None;
        }
        if let (Some(bare), Some(layer)) = (peak(&land.bare, min, max), peak(&land.layer, min, max))
            && y0.min(y1) > bare + layer + self.rim + SLACK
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
