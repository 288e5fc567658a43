//! A shape and its translation, as convex pieces whose union is exactly the swept solid.
//!
//! That solid is the Minkowski sum of the shape and a segment: the shape at each end, and what its
//! outline sweeps in between. Pieces may overlap, since pressing keeps the deepest.

use super::convex::Convex;
use crate::ground::press::rasterising::Frame;
use crate::ground::press::shapes::Kind;
use crate::vector::{Vector3, across, along, cross, dot, length, scale, unit};

/// The most pieces: a swept capsule has four balls, four rods and a slab.
const MAX_PIECES: usize = 9;

/// A wheel's faces are not swept when it slips sideways by less than this, in metres.
pub const LEAST_SLIP: f64 = 5e-5;
/// A segment is a point if the square of half its length is no more than this, in m².
const LEAST_SQUARE: f64 = 1e-14;

/// The pieces of one step. They are kept in place, since a press must not allocate.
pub struct SweptShape<'a> {
    frame: &'a Frame,
    pieces: [Convex; MAX_PIECES],
    count: usize,
}

/// Both ends of a segment about zero, or its middle if it has no length.
fn ends(half: Vector3) -> impl Iterator<Item = Vector3> {
    [half, scale(half, -1.0)].into_iter().take(1 + usize::from(dot(half, half) > LEAST_SQUARE))
}

/// How far a disc reaches along x, y and z.
pub fn disc_extent(normal: Vector3, radius: f64) -> Vector3 {
    normal.map(|v| radius * (1.0 - v * v).max(0.0).sqrt())
}

impl<'a> SweptShape<'a> {
    /// The shape with these axes, moving from `-travel` to `travel` about the frame's middle.
    pub fn new(frame: &'a Frame, kind: &Kind, axes: [Vector3; 3], travel: Vector3) -> SweptShape<'a> {
        let mut swept = SweptShape { frame, pieces: [Convex::default(); MAX_PIECES], count: 0 };
        match *kind {
            Kind::Sphere { radius } => swept.capsule(radius.into(), [0.0; 3], travel),
            Kind::Capsule { radius, half_length } => {
                swept.capsule(radius.into(), scale(axes[0], half_length.into()), travel);
            }
            Kind::Cuboid { half_extents } => {
                let [x, y, z] = [0, 1, 2].map(|i| (axes[i], f64::from(half_extents[i])));
                swept.zonotope(&[x, y, z, (unit(travel).unwrap_or_default(), length(travel))]);
            }
            Kind::Wheel { radius, width } => swept.wheel(radius.into(), axes[0], f64::from(width) / 2.0, travel),
            Kind::Stamp { .. } => unreachable!("a stamp is not convex"),
        }
        swept
    }

    pub fn pieces(&self) -> &[Convex] {
        &self.pieces[..self.count]
    }

    /// Starts another piece, in a box that reaches `extent` each way.
    fn add(&mut self, middle: Vector3, extent: Vector3) -> &mut Convex {
        self.count += 1;
        self.pieces[self.count - 1].place(self.frame, middle, extent)
    }

    /// The spine sweeps a parallelogram. What is within `radius` of it is a ball at each corner, a rod
    /// along each side, and a slab over the middle. A sphere is a capsule with no spine.
    fn capsule(&mut self, radius: f64, spine: Vector3, travel: Vector3) {
        for middle in ends(spine).flat_map(|end| ends(travel).map(move |shift| along(end, shift, 1.0))) {
            self.add(middle, [radius; 3]).ball(radius);
        }
        for (half, other) in [(spine, travel), (travel, spine)] {
            if let Some(axis) = unit(half) {
                for middle in ends(other) {
                    self.rod(middle, axis, length(half), radius);
                }
            }
        }
        if let Some(axis) = unit(spine) {
            self.swept_section(radius, axis, length(spine), travel);
        }
    }

    /// Any line along the travel that meets a cylinder crosses its widest section or one of its faces.
    fn wheel(&mut self, radius: f64, axle: Vector3, half_width: f64, travel: Vector3) {
        for middle in ends(travel) {
            self.rod(middle, axle, half_width, radius);
        }
        self.swept_section(radius, axle, half_width, travel);
        let slip = dot(travel, axle);
        if slip.abs() > LEAST_SLIP {
            // These measure a point's place on the face at the moment when the face passes through it.
            let sheared = across(axle).map(|spoke| along(spoke, axle, -dot(spoke, travel) / slip));
            let extent = along(disc_extent(axle, radius), travel.map(f64::abs), 1.0);
            for face in ends(scale(axle, half_width)) {
                self.add(face, extent).tube(sheared, radius).slab(axle, slip.abs());
            }
        }
    }

    /// A cylinder with flat ends.
    fn rod(&mut self, middle: Vector3, axis: Vector3, half_length: f64, radius: f64) {
        let extent = along(disc_extent(axis, radius), axis.map(f64::abs), half_length);
        self.add(middle, extent).tube(across(axis), radius).slab(axis, half_length);
    }

    /// What a cylinder's widest section, as seen along the travel, sweeps.
    fn swept_section(&mut self, radius: f64, axis: Vector3, half_length: f64, travel: Vector3) {
        if let Some((heading, side)) = unit(travel).and_then(|heading| Some((heading, unit(cross(axis, heading))?))) {
            self.zonotope(&[(axis, half_length), (side, radius), (heading, length(travel))]);
        }
    }

    /// The sum of segments about zero, each a direction and a half length. Each pair spans two faces.
    fn zonotope(&mut self, edges: &[(Vector3, f64)]) {
        // How far the sum reaches in a direction. Along x, y and z, that gives its box.
        let reach = |normal: Vector3| edges.iter().map(|&(edge, half)| dot(normal, edge).abs() * half).sum::<f64>();
        let piece = self.add([0.0; 3], [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(reach));
        for (index, &(first, _)) in edges.iter().enumerate() {
            for normal in edges[..index].iter().filter_map(|&(second, _)| unit(cross(first, second))) {
                piece.slab(normal, reach(normal));
            }
        }
    }
}
