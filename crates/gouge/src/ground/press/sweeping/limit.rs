//! Bounding what a press can cost, before it is made.
//!
//! A record may come from anyone, and a few bytes of it can ask for a huge trail. Memory goes with the
//! texels that are marked, and time with those that are visited, so each is estimated from geometry alone.

use std::f64::consts::PI;

use crate::error::{Error, require};
use crate::ground::level::Land;
use crate::ground::press::shapes::Kind;
use crate::tile::SIDE;
use crate::vector::{Vector3, length, scale};

/// Tiles are allocated whole, and a step costs a tile's worth however small it is.
const TILE: f64 = SIDE as f64;

/// The most texels that a press may mark, and that its steps may visit, by a generous estimate.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub marked: f64,
    pub visited: f64,
}

/// The part of a press that can touch the level. Lengths are in metres.
pub struct Motion<'a> {
    pub kind: &'a Kind,
    /// The radius of a ball that holds the shape.
    pub bound: f64,
    /// The shape's axes halfway through, with an axis of symmetry first.
    pub axes: [Vector3; 3],
    /// How far it turns in all.
    pub radians: f64,
    pub travel: Vector3,
    pub steps: u32,
}

impl Limit {
    /// Fails if the motion may cost more than this allows.
    pub fn check(self, land: &Land, motion: &Motion) -> Result<(), Error> {
        let level = land.texels.map(|side| f64::from(side) + TILE);
        // Each hull gives an upper bound, so the least of them is one too.
        let marked = motion.hulls().map(|hull| self.marked_by(&hull, motion.travel, land.texel, level));
        let marked = marked.into_iter().fold(f64::MAX, f64::min);

        // A step visits at most the square round the shape and its stride.
        let steps = f64::from(motion.steps);
        let stride = length([motion.travel[0], motion.travel[2]]) / steps;
        let side = (2.0 * motion.bound + stride) / land.texel + 1.0 + TILE;
        let visited = steps * (level[0] * level[1]).min(side * side);

        for (name, texels, most) in [("texels marked", marked, self.marked), ("texels visited", visited, self.visited)]
        {
            require(texels <= most, name, texels as u64, format_args!("at most {most} in one replayed press"))?;
        }
        Ok(())
    }

    /// The texels under a hull as it travels, on a level of this size in texels.
    fn marked_by(self, hull: &Hull, travel: Vector3, texel: f64, level: [f64; 2]) -> f64 {
        let [first, second, third] = hull.edges;
        let edges = [first, second, third, travel].map(|[x, _, z]| [x / texel, z / texel]);
        let radius = hull.radius / texel;
        // Seen from above, each pair of edges spans a parallelogram, and each edge is two of the sides.
        let spanned = |[ax, az]: [f64; 2], [bx, bz]: [f64; 2]| (ax * bz - az * bx).abs();
        let polygon: f64 = (0..4).flat_map(|i| (0..i).map(move |j| spanned(edges[i], edges[j]))).sum();
        let perimeter = 2.0 * edges.into_iter().map(length).sum::<f64>();
        // Steiner's formula, for the area within a distance of a convex polygon.
        let within = |distance: f64| polygon + perimeter * distance + PI * distance * distance;

        // A thin trail takes far more in tiles than it marks. So half a tile around it counts too,
        // beyond what the largest square has around it.
        let allowed_margin = 2.0 * TILE * self.marked.sqrt() + TILE * TILE;
        let area = within(radius).max(within(radius + TILE / 2.0) - allowed_margin);
        // Nor can it mark more than the part of its box that fits on the level.
        let side = |axis: usize| edges.iter().map(|edge| edge[axis].abs()).sum::<f64>() + 2.0 * radius + TILE;
        area.min(side(0).min(level[0]) * side(1).min(level[1]))
    }
}

/// All that is within `radius` of a box with these edges.
struct Hull {
    edges: [Vector3; 3],
    radius: f64,
}

impl Motion<'_> {
    /// Solids that each hold the shape all through its turn. Which is the tightest depends on how it lies.
    fn hulls(&self) -> [Hull; 3] {
        // No point of the shape strays farther than this from where it is halfway.
        let sway = self.bound * self.radians / 2.0;
        let hull = |sides: [f32; 3], radius: f32| Hull {
            edges: [0, 1, 2].map(|i| scale(self.axes[i], sides[i].into())),
            radius: f64::from(radius) + sway,
        };
        // The sides of a box that holds it, and the length and radius of a capsule that does.
        let (boxed, rounded) = match *self.kind {
            Kind::Sphere { radius } => (None, Some((0.0, radius))),
            Kind::Capsule { radius, half_length } => (None, Some((2.0 * half_length, radius))),
            Kind::Wheel { radius, width } => (Some([width, 2.0 * radius, 2.0 * radius]), Some((width, radius))),
            Kind::Cuboid { half_extents } => (Some(half_extents.map(|half| 2.0 * half)), None),
            Kind::Stamp { size: [x, z], relief, .. } => (Some([x, 2.0 * relief, z]), None),
        };
        let ball = || Hull { edges: [[0.0; 3]; 3], radius: self.bound };
        [
            ball(),
            boxed.map_or_else(ball, |sides| hull(sides, 0.0)),
            rounded.map_or_else(ball, |(spine, radius)| hull([spine, 0.0, 0.0], radius)),
        ]
    }
}
