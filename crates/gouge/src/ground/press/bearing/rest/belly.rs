//! The side of a shape that faces down, as a few smooth sheets.
//!
//! Each sheet maps the square from -1 to 1 to points in metres from the shape's middle. The shape's edges
//! and corners, where it most often touches, lie on the squares' borders and so are met exactly.

use super::floor::Unevenness;
use super::peak::peak;
use crate::ground::press::shapes::Kind;
use crate::vector::{Vector3, across, along, length, scale};

/// A face whose normal dips less than this is upright, and adds nothing to its neighbours' edges.
const LEAST_DIP: f64 = 1e-9;
/// [`half_circle`] moves by at most this many radii over the width of a sheet.
const ARC: f64 = 4.0;

/// The greatest value of `height` over the belly.
pub fn highest(kind: &Kind, axes: [Vector3; 3], floor: Unevenness, height: impl Fn(Vector3) -> f64) -> f64 {
    let search = Search { floor, height };
    match *kind {
        Kind::Sphere { radius } => search.bowl([0.0; 3], radius.into()),
        Kind::Capsule { radius, half_length } => {
            let [radius, half_length] = [radius, half_length].map(f64::from);
            let [first, second] = [half_length, -half_length].map(|end| search.bowl(scale(axes[0], end), radius));
            first.max(second).max(search.barrel(axes[0], half_length, radius))
        }
        Kind::Wheel { radius, width } => {
            let (axle, radius, half_width) = (axes[0], radius.into(), f64::from(width) / 2.0);
            let face = dips(axle).then(|| search.disc(scale(downward(axle), half_width), axle, radius));
            face.into_iter().fold(search.barrel(axle, half_width, radius), f64::max)
        }
        Kind::Cuboid { half_extents } => search.block(axes, half_extents.map(f64::from)),
        Kind::Stamp { size: [x, z], .. } => search.block(axes, [x / 2.0, 0.0, z / 2.0].map(f64::from)),
    }
}

fn dips(normal: Vector3) -> bool {
    normal[1].abs() > LEAST_DIP
}

/// Whichever of a vector and its opposite does not point up.
fn downward(vector: Vector3) -> Vector3 {
    scale(vector, if vector[1] > 0.0 { -1.0 } else { 1.0 })
}

/// The sine and cosine of an angle that runs from -90° to 90° as `t` runs from -1 to 1.
/// `t` is the tangent of half the angle, which needs no trigonometry.
fn half_circle(t: f64) -> [f64; 2] {
    scale([2.0 * t, 1.0 - t * t], 1.0 / (1.0 + t * t))
}

/// How much ground an edge spans that reaches this far each way.
fn span([x, _, z]: Vector3) -> f64 {
    2.0 * length([x, z])
}

/// Finds the greatest `height` over each kind of sheet.
struct Search<F> {
    floor: Unevenness,
    height: F,
}

impl<F: Fn(Vector3) -> f64> Search<F> {
    /// The highest over a sheet that spans so many metres of ground each way.
    fn sheet(&self, spans: [f64; 2], point: impl Fn(f64, f64) -> Vector3) -> f64 {
        let [rows, columns] = spans.map(|metres| metres / self.floor.cell);
        // The peak of a sheet is the peak of its rows' peaks.
        peak(rows, |u| peak(columns, |v| (self.height)(point(u, v))))
    }

    /// How much of a [`half_circle`] that hangs so deep can touch: the rest is too far above its lowest point.
    fn touching_share(&self, depth: f64) -> f64 {
        // At t, it has risen by 2t² / (1 + t²) of its depth.
        let relief = self.floor.relief;
        if relief >= depth { 1.0 } else { (relief / (2.0 * depth - relief)).sqrt() }
    }

    /// The lower half of a ball.
    fn bowl(&self, middle: Vector3, radius: f64) -> f64 {
        let share = self.touching_share(radius);
        self.sheet([ARC * radius * share; 2], |u, v| {
            let ([x, slice], [z, down]) = (half_circle(u * share), half_circle(v * share));
            along(middle, [x, -slice * down, slice * z], radius)
        })
    }

    /// The lower half of a cylinder's curved side.
    fn barrel(&self, axis: Vector3, half_length: f64, radius: f64) -> f64 {
        let ([level, steep], spine) = (across(axis), scale(axis, half_length));
        let (side, down) = (scale(level, radius), scale(downward(steep), radius));
        let share = self.touching_share(down[1].abs());
        self.sheet([ARC * radius * share, span(spine)], |u, v| {
            let [sine, cosine] = half_circle(u * share);
            along(along(scale(side, sine), down, cosine), spine, v)
        })
    }

    /// A wheel's flat face, as chords that run up its slope.
    fn disc(&self, middle: Vector3, normal: Vector3, radius: f64) -> f64 {
        let [level, steep] = across(normal).map(|spoke| scale(spoke, radius));
        self.sheet([ARC * radius, span(steep)], |u, v| {
            let [aside, half_chord] = half_circle(u);
            along(along(middle, level, aside), steep, half_chord * v)
        })
    }

    /// The three faces at a box's lowest corner.
    fn block(&self, axes: [Vector3; 3], half_extents: Vector3) -> f64 {
        let face = |facing: usize| {
            let middle = scale(downward(axes[facing]), half_extents[facing]);
            let [first, second] = [1, 2].map(|next| (facing + next) % 3).map(|i| scale(axes[i], half_extents[i]));
            self.sheet([span(first), span(second)], |u, v| along(along(middle, first, u), second, v))
        };
        (0..3).filter(|&facing| dips(axes[facing])).map(face).fold(f64::MIN, f64::max)
    }
}
