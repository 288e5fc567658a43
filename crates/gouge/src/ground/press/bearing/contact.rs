//! How much of a shape touches the soil: the part that is below a plane, seen from straight under it.
//!
//! A ball's and a box's have closed forms. A capsule and a wheel are cut into slices along their axes,
//! whose lengths have closed forms, and those are summed by the midpoint rule.

use std::f64::consts::PI;

use crate::ground::press::shapes::{Kind, Tread};
use crate::vector::{Vector3, length};

/// Slices across half of a round shape's patch. They give its area to about a part in a thousand.
const SLICES: u32 = 16;
/// An edge that leans from upright by less than this sine is a point from below, with no width across it.
const LEAST_TILT: f64 = 1e-6;

/// What Bekker's law needs to know of a contact patch.
pub struct ContactArea {
    /// In m².
    pub area: f64,
    /// Its smaller side, in metres.
    pub width: f64,
}

/// A shape, as far as its patch goes.
#[derive(Clone, Copy)]
pub enum Underside {
    Ball { radius: f64 },
    Capsule { radius: f64, length: f64 },
    Wheel { radius: f64, width: f64 },
    Block { sides: Vector3 },
    Stamp(Tread),
}

impl Underside {
    pub fn new(kind: &Kind) -> Underside {
        match *kind {
            Kind::Sphere { radius } => Underside::Ball { radius: radius.into() },
            Kind::Capsule { radius, half_length } => {
                Underside::Capsule { radius: radius.into(), length: 2.0 * f64::from(half_length) }
            }
            Kind::Wheel { radius, width } => Underside::Wheel { radius: radius.into(), width: width.into() },
            Kind::Cuboid { half_extents } => Underside::Block { sides: half_extents.map(|half| 2.0 * f64::from(half)) },
            Kind::Stamp { ref image, size, .. } => Underside::Stamp(Tread::new(image, size)),
        }
    }

    /// The patch when the lowest point is `depth` down. `rises` holds the sine of each axis's angle to
    /// the plane, from 0 to 1, with an axis of symmetry first.
    pub fn contact(&self, rises: Vector3, depth: f64) -> ContactArea {
        let (sine, cosine) = (rises[0], complement(rises[0]));
        match *self {
            Underside::Ball { radius } => {
                let half = half_chord(radius, depth);
                ContactArea { area: PI * half * half, width: 2.0 * half }
            }
            // Each slice along a capsule is a thinner capsule.
            Underside::Capsule { radius, length } => sliced(radius, half_chord(radius, depth), |slice| {
                let depth = (depth - (radius - slice)).max(0.0);
                let along = climb(length, sine, (depth - slice * (1.0 - cosine)).max(0.0));
                // Its lower cap, what is sunk of its straight side, and its upper cap.
                half_chord(slice, depth) + along * cosine + half_chord(slice, depth - along * sine)
            }),
            // Each slice along a wheel's axle is a rectangle.
            Underside::Wheel { radius, width } => {
                sliced(radius, half_chord(radius, climb(radius, cosine, depth)), |slice| {
                    let depth = (depth - (radius - slice) * cosine).max(0.0);
                    // What is sunk of its bottom edge and of its lower end, as each is seen from below.
                    climb(width, sine, depth) * cosine + climb(2.0 * slice, cosine, depth) * sine
                })
            }
            Underside::Block { sides } => block(sides, rises, depth),
            Underside::Stamp(Tread { sides: [x, z], cover, .. }) => {
                let ContactArea { area, width } = block([x, 0.0, z], rises, depth);
                ContactArea { area: area * cover, width }
            }
        }
    }
}

/// The cosine that goes with a sine.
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

/// A patch that reaches `half` to each side of the axis of a round shape. `slice_length` gives its length
/// under the slice whose half height is given, which is `radius` in the middle.
fn sliced(radius: f64, half: f64, slice_length: impl Fn(f64) -> f64) -> ContactArea {
    // The slices crowd towards the edge, where the length falls like a square root. They are evenly
    // spaced in `t`, which gives each a breadth in proportion to `2 t`.
    let strip = |index: u32| {
        let t = (f64::from(index) + 0.5) / f64::from(SLICES);
        let aside = half * (1.0 - t * t);
        slice_length((radius * radius - aside * aside).max(0.0).sqrt()) * 2.0 * t
    };
    ContactArea {
        area: 2.0 * half * (0..SLICES).map(strip).sum::<f64>() / f64::from(SLICES),
        width: slice_length(radius).min(2.0 * half),
    }
}

/// The three faces at a box's lowest corner make its patch, whose width is taken across each edge there.
fn block(sides: Vector3, rises: Vector3, depth: f64) -> ContactArea {
    let sunk = [0, 1, 2].map(|i| climb(sides[i], rises[i], depth));
    let (mut area, mut width) = (0.0, f64::MAX);
    for [normal, first, second] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
        // What is sunk of a face is a rectangle, less the corner that stands above the plane.
        let (first_climb, second_climb) = (sunk[first] * rises[first], sunk[second] * rises[second]);
        let above = (first_climb + second_climb - depth).min(first_climb).min(second_climb);
        let dry_share = if above > 0.0 { (above / first_climb) * (above / second_climb) / 2.0 } else { 0.0 };
        // From below, a face is foreshortened by the rise of its normal.
        area += rises[normal] * sunk[first] * sunk[second] * (1.0 - dry_share);

        // The width across the edge that runs along this face's normal.
        let tilt = length([rises[first], rises[second]]);
        if tilt > LEAST_TILT {
            width = width.min((sunk[first] * rises[second] + sunk[second] * rises[first]) / tilt);
        }
    }
    ContactArea { area, width }
}
