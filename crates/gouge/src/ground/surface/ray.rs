//! Casting rays at the drawn surface.
//!
//! The ray is clipped to a box round the level, and then halved again and again, nearer half first. A half
//! is dropped whole if it clears the untouched top by more than any rim beneath it stands. The shorter the
//! half, the closer the bound on those rims that is worth finding:
//!
//! 1. The highest that the level's soils can pile up.
//! 2. Nothing, if no tile of prints is near; or the highest for the one soil that is there.
//! 3. The highest rim of the blocks beneath it, which have to be derived.
//!
//! Heaps of moved soil add to each: the level's highest, and then that of the tiles beneath it.
//! So the drawn surface is worked out only where the ray comes within a rim's height of it, near a print.

use super::clearance::Stretch;
use super::patch::{NormalPatch, corners};
use crate::ground::{Point, SoftGround};
use crate::tile;
use crate::vector::{self, Vector3};

/// The length of a stretch seen from above, in texels, at which the tiles beneath it are looked for.
const TILE_TEXELS: f64 = 128.0;
/// That at which the blocks beneath it are derived.
const BLOCK_TEXELS: f64 = 16.0;
/// That below which bounds would cost more than they save.
const MARCH_TEXELS: f64 = 2.0;
/// That at which it is halved no more, and its far end is tested.
const FINEST_TEXELS: f64 = 0.5;
/// Bounds on heights are widened by this, in metres, so that rounding cannot cull a hit.
const SLACK: f64 = 1e-6;
/// A hit that is this near an outline, and this far under the top, is on the side.
const SIDE_SLACK: f64 = 1e-4;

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
        let heading = land.placement.unturn(direction.map(|v| v / length));

        // The box has no floor, since all that lies under the surface counts as hit.
        let [lowest, highest] = land.height_range([0.0; 2], land.texels.map(f64::from));
        let heap = self.highest_heap() + self.highest_clump();
        let highest = highest + heap;
        let level = [[0.0, f64::MIN, 0.0], [land.size[0], highest + SLACK, land.size[1]]];
        let reach = f64::from(max_distance.min(f32::MAX));
        let (entry, [near, far]) = clip(land.to_level(origin), heading, reach, level)?;
        // By then it is over every crest, or under every trough.
        let decided = match heading[1] {
            0.0 => f64::MAX,
            rise if rise > 0.0 => (highest + SLACK - entry[1]) / rise,
            fall => ((lowest - SLACK - entry[1]) / fall).max(0.0),
        };

        let rim = land.soils.crest(None, land.texel, self.source().taps()) + heap;
        let mut ray = Ray { ground: self, entry, heading, patch: None, last: None };
        let inside = if ray.is_under(0.0, rim) { 0.0 } else { ray.first_hit(0.0, (far - near).min(decided), rim)? };
        let point = Point(vector::along(land.to_world(entry), land.placement.turn(heading), inside));
        let (at, y) = ray.at(inside);
        let normal = ray.side_at(at, y).unwrap_or_else(|| ray.patch(at, 1).normal(land, at));
        Some(GroundHit { distance: (near + inside) as f32, point, normal })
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
    /// The surface round the last place asked about. The next is seldom far off.
    patch: Option<NormalPatch>,
    /// That place and its height, which is all that a ray straight down ever asks for.
    last: Option<([f64; 2], f64)>,
}

impl Ray<'_> {
    /// The place in texels, and the height, at a distance.
    #[inline]
    fn at(&self, distance: f64) -> ([f64; 2], f64) {
        let land = &self.ground.land;
        let [x, y, z] = vector::along(self.entry, self.heading, distance);
        ([x.clamp(0.0, land.size[0]) / land.texel, z.clamp(0.0, land.size[1]) / land.texel], y)
    }

    /// A patch that has the corners of a place, and a `margin` of up to one texel.
    #[inline]
    fn patch(&mut self, at: [f64; 2], margin: u16) -> &NormalPatch {
        self.patch.take_if(|patch| !patch.covers(corners(at).grown(margin)));
        self.patch.get_or_insert_with(|| self.ground.patch(corners(at).grown(1)))
    }

    /// The normal of a masked ground's side, if a hit at this place and height is on that.
    fn side_at(&mut self, at: [f64; 2], y: f64) -> Option<[f32; 3]> {
        let land = &*self.ground.land;
        let outline = land.outline.as_ref().filter(|outline| outline.inset(at) < SIDE_SLACK)?;
        let inwards = |x: f64, z: f64| outline.inset([at[0] + x, at[1] + z]) - outline.inset([at[0] - x, at[1] - z]);
        let [x, z] = vector::unit([-inwards(0.5, 0.0), -inwards(0.0, 0.5)])?;
        (y < self.patch(at, 0).height(land, at) - SIDE_SLACK).then(|| vector::narrow(land.placement.turn([x, 0.0, z])))
    }

    /// `rim` is the most that the surface stands over the untouched top there.
    fn is_under(&mut self, distance: f64, rim: f64) -> bool {
        let ((at, y), land) = (self.at(distance), &*self.ground.land);
        if land.is_masked(at) {
            return false;
        }
        if let Some((_, height)) = self.last.filter(|(place, _)| *place == at) {
            return y <= height;
        }
        let is_at_hand = self.patch.as_ref().is_some_and(|patch| patch.covers(corners(at)));
        if !is_at_hand && y > land.bare.at(at) + land.layer.at(at) + rim + SLACK {
            return false;
        }
        let height = self.patch(at, 0).height(land, at);
        self.last = Some((at, height));
        y <= height
    }

    /// The first hit after `near`, where the ray is above the surface. No rim on the way is higher than `rim`.
    fn first_hit(&mut self, mut near: f64, mut far: f64, mut rim: f64) -> Option<f64> {
        let ((from, from_y), (to, to_y)) = (self.at(near), self.at(far));
        let stretch = Stretch { places: [from, to], heights: [from_y, to_y] };
        if stretch.span() > MARCH_TEXELS {
            let ([min, max], outline) = (stretch.corners(), self.ground.land.outline.as_ref());
            if outline.is_some_and(|outline| outline.distances.range(min, max)[1] < 0.0) {
                return None;
            }
            let clearance = stretch.clearance(&self.ground.land) - SLACK;
            // No bound on rims can drop a stretch that may be under the untouched top.
            if clearance > 0.0 && clearance <= rim {
                rim = rim.min(self.crest_beneath(stretch, clearance));
            }
            if clearance > rim {
                return None;
            }
        }
        if stretch.span() > FINEST_TEXELS {
            let middle = (near + far) / 2.0;
            return self.first_hit(near, middle, rim).or_else(|| self.first_hit(middle, far, rim));
        }
        if !self.is_under(far, rim) {
            return None;
        }
        // It crosses the surface in this stretch, so bisect for the place.
        while far - near > SLACK / 10.0 {
            let middle = (near + far) / 2.0;
            *if self.is_under(middle, rim) { &mut far } else { &mut near } = middle;
        }
        Some(far)
    }

    /// A bound on the rims and heaps beneath a stretch. It looks no closer once it has one that is below `clearance`.
    fn crest_beneath(&self, stretch: Stretch, clearance: f64) -> f64 {
        if stretch.span() > TILE_TEXELS {
            return f64::INFINITY;
        }
        let [min, max] = stretch.corners();
        let heap =
            self.ground.highest_heap_near(corners(min).union(corners(max)).grown(1)) + self.ground.highest_clump();
        if heap >= clearance { f64::INFINITY } else { heap + self.rim_beneath(stretch, clearance - heap) }
    }

    fn rim_beneath(&self, stretch: Stretch, clearance: f64) -> f64 {
        let (source, [min, max]) = (self.ground.source(), stretch.corners());
        let (land, beneath) = (source.land, corners(min).union(corners(max)));
        let near = beneath.grown(source.influence());
        if tile::touching(near.intersection(land.bounds())).all(|coord| source.prints.get(coord).is_none()) {
            return 0.0;
        }
        if land.soils.palette.len() > 1 {
            let only = land.soils.alone_between(near.min.map(f64::from), near.max.map(f64::from));
            let crest = land.soils.crest(only, land.texel, source.taps());
            if crest < clearance {
                return crest;
            }
        }
        if stretch.span() > BLOCK_TEXELS { f64::INFINITY } else { self.ground.crest_of_blocks(beneath) }
    }
}
