//! The rectangle round a shape, seen from above.

use crate::ground::level::Land;
use crate::ground::press::Kind;
use crate::rect::Rect;
use crate::vector::{Vector3, along, dot, length, scale, unit};

/// In metres from the level's origin.
#[derive(Clone, Copy)]
pub(in crate::ground) struct Footprint {
    pub middle: [f64; 2],
    /// Of unit length, and square to each other.
    pub axes: [[f64; 2]; 2],
    /// How far it reaches each way along them.
    pub half: [f64; 2],
    /// How far the shape reaches below its middle, or above.
    pub half_height: f64,
}

impl Footprint {
    pub fn of(kind: &Kind, [x, _, z]: Vector3, axes: [Vector3; 3]) -> Footprint {
        // It lies along a wheel's axle or a capsule's length, and along the longest edge of a box.
        let level = axes.map(|[x, _, z]| [x, z]);
        let edges = match *kind {
            Kind::Cuboid { half_extents } => half_extents,
            Kind::Stamp { size: [x, z], .. } => [x, 0.0, z],
            Kind::Capsule { .. } => [0.0, 1.0, 0.0],
            Kind::Wheel { .. } => [1.0, 0.0, 0.0],
            Kind::Sphere { .. } => [0.0; 3],
        };
        let edges = [0, 1, 2].map(|axis| scale(level[axis], edges[axis].into()));
        let longest =
            edges.into_iter().fold([0.0; 2], |best, edge| if length(edge) > length(best) { edge } else { best });
        let [a, b] = unit(longest).unwrap_or([1.0, 0.0]);
        let sides = [[a, b], [-b, a]];
        let half = sides.map(|[x, z]| reach(kind, axes, [x, 0.0, z]));
        Footprint { middle: [x, z], axes: sides, half, half_height: reach(kind, axes, [0.0, 1.0, 0.0]) }
    }

    pub fn point(middle: [f64; 2]) -> Footprint {
        Footprint { middle, axes: [[1.0, 0.0], [0.0, 1.0]], half: [0.0; 2], half_height: 0.0 }
    }

    /// How far it reaches from its middle in a direction of unit length.
    pub fn reach(&self, direction: [f64; 2]) -> f64 {
        (0..2).map(|side| self.half[side] * dot(self.axes[side], direction).abs()).sum()
    }

    /// The level's texels whose middles may be within so many metres of it.
    pub fn texels(&self, land: &Land, margin: f64) -> Rect {
        let reach = [[1.0, 0.0], [0.0, 1.0]].map(|axis| self.reach(axis) + margin);
        let corner = |sign: f64| scale(along(self.middle, reach, sign), 1.0 / land.texel);
        land.covered(corner(-1.0), corner(1.0))
    }

    /// A texel's middle along both axes, and what a step of one texel along x adds to those.
    #[inline(always)]
    pub fn locate(&self, land: &Land, texel: [i32; 2]) -> ([f32; 2], [f32; 2]) {
        let offset = [0, 1].map(|axis| (f64::from(texel[axis]) + 0.5) * land.texel - self.middle[axis]);
        (self.axes.map(|axis| dot(axis, offset) as f32), self.axes.map(|axis| (axis[0] * land.texel) as f32))
    }
}

/// How far a shape reaches from its middle in a direction of unit length.
fn reach(kind: &Kind, axes: [Vector3; 3], direction: Vector3) -> f64 {
    let [x, y, z] = axes.map(|axis| dot(axis, direction).abs());
    let boxed = |half: [f32; 3]| dot(half.map(f64::from), [x, y, z]);
    match *kind {
        Kind::Sphere { radius } => radius.into(),
        Kind::Capsule { radius, half_length } => f64::from(radius) + f64::from(half_length) * y,
        Kind::Cuboid { half_extents } => boxed(half_extents),
        Kind::Wheel { radius, width } => f64::from(width) / 2.0 * x + f64::from(radius) * length([y, z]),
        Kind::Stamp { size, .. } => boxed([size[0] / 2.0, 0.0, size[1] / 2.0]),
    }
}
