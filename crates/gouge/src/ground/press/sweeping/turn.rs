//! Turning a shape evenly from one orientation to another, by spherical linear interpolation:
//! K. Shoemake, Animating Rotation with Quaternion Curves, 1985.
//!
//! Spin about an axis of symmetry moves no surface. So of a wheel or a capsule only that axis is
//! followed, and a spinning wheel takes no more steps than a locked one.

use crate::ground::press::shapes::Kind;
use crate::vector::{Vector3, across, along, axes, dot, length, scale};

/// Ends whose angle has a smaller sine than this are in line, and span no plane.
const LEAST_SINE: f64 = 1e-6;

/// The part of a change of orientation that moves the shape's surface, as an arc of unit vectors.
pub struct Turn {
    from: [f64; 4],
    /// Square to `from`, in the plane of the arc.
    towards: [f64; 4],
    arc: f64,
    /// Whether the vectors are quaternions. Otherwise they are the shape's axis of symmetry.
    whole: bool,
}

impl Turn {
    pub fn new(kind: &Kind, from: [f64; 4], to: [f64; 4]) -> Turn {
        let axis = |index: usize| [from, to].map(|q| axes(q)[index]).map(|[x, y, z]| [x, y, z, 0.0]);
        let ([from, to], whole) = match kind {
            Kind::Sphere { .. } => ([[1.0, 0.0, 0.0, 0.0]; 2], false),
            Kind::Wheel { .. } => (axis(0), false),
            Kind::Capsule { .. } => (axis(1), false),
            // A quaternion and its negative are the same orientation. The nearer gives the short way round.
            _ => ([from, scale(to, if dot(from, to) < 0.0 { -1.0 } else { 1.0 })], true),
        };
        let cosine = dot(from, to);
        let towards = along(to, from, -cosine);
        // An axis that is reversed has no arc to follow, and leaves the shape as it was.
        match length(towards) {
            sine if sine > LEAST_SINE => {
                Turn { from, towards: scale(towards, 1.0 / sine), arc: libm::atan2(sine, cosine), whole }
            }
            _ => Turn { from, towards, arc: 0.0, whole },
        }
    }

    /// How far the shape turns. A quaternion moves through half of that.
    pub fn radians(&self) -> f64 {
        if self.whole { 2.0 * self.arc } else { self.arc }
    }

    /// The shape's axes at a time from 0 to 1. An axis of symmetry comes first.
    pub fn axes(&self, time: f64) -> [Vector3; 3] {
        let (sine, cosine) = libm::sincos(self.arc * time);
        let now @ [x, y, z, _] = along(scale(self.from, cosine), self.towards, sine);
        if self.whole {
            return axes(now);
        }
        let [second, third] = across([x, y, z]);
        [[x, y, z], second, third]
    }
}
