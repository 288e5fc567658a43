//! Contact patches: the part of a shape that is below a plane, seen from straight under it.

use std::f64::consts::PI;

use super::shape::Kind;
use super::sole::Tread;
use crate::vector::Vector3;

/// Slices across half of a round shape's patch. They give its area to about a part in a thousand.
const SLICES: u32 = 16;

/// A patch's area, and its smaller side.
pub(super) type Patch = [f64; 2];

/// A shape, as far as its patch goes.
#[derive(Clone, Copy)]
pub(super) enum Underside {
    Ball { radius: f64 },
    Capsule { radius: f64, length: f64 },
    Wheel { radius: f64, width: f64 },
    Block { sides: Vector3 },
    Sole(Tread),
}

impl Underside {
    pub(super) fn new(kind: &Kind) -> Underside {
        match *kind {
            Kind::Sphere { radius } => Underside::Ball { radius: radius.into() },
            Kind::Capsule { radius, half_length } => {
                Underside::Capsule { radius: radius.into(), length: 2.0 * f64::from(half_length) }
            }
            Kind::Wheel { radius, width } => Underside::Wheel { radius: radius.into(), width: width.into() },
            Kind::Cuboid { half_extents } => Underside::Block { sides: half_extents.map(|half| 2.0 * f64::from(half)) },
            Kind::Stamp { ref image, size, .. } => Underside::Sole(Tread::new(image, size)),
        }
    }

    /// The patch when the lowest point is `depth` down. `rises` holds the sine of each axis's angle to
    /// the plane, from 0 to 1, with an axis of symmetry first.
    pub(super) fn patch(&self, rises: Vector3, depth: f64) -> Patch {
        let (sine, cosine) = (rises[0], complement(rises[0]));
        match *self {
            Underside::Ball { radius } => {
                let half = half_chord(radius, depth);
                [PI * half * half, 2.0 * half]
            }
            // Each slice along a capsule is a thinner capsule.
            Underside::Capsule { radius, length } => sliced(radius, half_chord(radius, depth), |slice| {
                let depth = (depth - (radius - slice)).max(0.0);
                let along = climb(length, sine, (depth - slice * (1.0 - cosine)).max(0.0));
                half_chord(slice, depth) + along * cosine + half_chord(slice, depth - along * sine)
            }),
            // Each slice along a wheel's axle is a rectangle.
            Underside::Wheel { radius, width } => {
                sliced(radius, half_chord(radius, climb(radius, cosine, depth)), |slice| {
                    let depth = (depth - (radius - slice) * cosine).max(0.0);
                    climb(width, sine, depth) * cosine + climb(2.0 * slice, cosine, depth) * sine
                })
            }
            Underside::Block { sides } => block(sides, rises, depth),
            Underside::Sole(Tread { sides: [x, z], cover, .. }) => {
                let [area, width] = block([x, 0.0, z], rises, depth);
                [area * cover, width]
            }
        }
    }
}

fn complement(sine: f64) -> f64 {
    (1.0 - sine * sine).max(0.0).sqrt()
}

/// How much of an edge that starts `depth` down, and rises so much a metre, is below the plane.
fn climb(length: f64, rise: f64, depth: f64) -> f64 {
    if length * rise <= depth { length } else { depth / rise }
}

/// Half the width of what is sunk of a circle.
fn half_chord(radius: f64, depth: f64) -> f64 {
    let depth = depth.clamp(0.0, radius);
    (depth * (2.0 * radius - depth)).sqrt()
}

/// A patch that reaches `half` to each side, from its length where a circle of `radius` is so high.
fn sliced(radius: f64, half: f64, length: impl Fn(f64) -> f64) -> Patch {
    // The slices crowd towards the edge, where the length falls like a square root.
    let strip = |i: u32| {
        let t = (f64::from(i) + 0.5) / f64::from(SLICES);
        let aside = half * (1.0 - t * t);
        length((radius * radius - aside * aside).max(0.0).sqrt()) * 2.0 * t
    };
    [2.0 * half * (0..SLICES).map(strip).sum::<f64>() / f64::from(SLICES), length(radius).min(2.0 * half)]
}

/// The three faces at a box's lowest corner make its patch, whose width is taken across each edge there.
fn block(sides: Vector3, rises: Vector3, depth: f64) -> Patch {
    let sunk = [0, 1, 2].map(|i| climb(sides[i], rises[i], depth));
    let (mut area, mut width) = (0.0, f64::MAX);
    for [i, j, k] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
        // What is sunk of a face is a rectangle, less the corner that stands above the plane.
        let (a, b) = (sunk[j] * rises[j], sunk[k] * rises[k]);
        let above = (a + b - depth).min(a).min(b);
        let dry = if above > 0.0 { (above / a) * (above / b) / 2.0 } else { 0.0 };
        area += rises[i] * sunk[j] * sunk[k] * (1.0 - dry);
        let level = (rises[j] * rises[j] + rises[k] * rises[k]).sqrt();
        if level > 1e-6 {
            width = width.min((sunk[j] * rises[k] + sunk[k] * rises[j]) / level);
        }
    }
    [area, width]
}
