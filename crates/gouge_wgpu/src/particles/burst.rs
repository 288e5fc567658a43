//! How a batch of particles sets off.

use super::KindId;
use super::limits::{MAX_REACH, MAX_SPEED, check_within};

/// How a batch of particles sets off: outwards from a centre, in terrain pixels and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Burst {
    pub(super) kind: KindId,
    pub(super) centre: [f32; 2],
    pub(super) speed: [f32; 2],
    pub(super) velocity: [f32; 2],
    pub(super) radius: f32,
}

impl Burst {
    /// Particles of a kind that fly from a point at 40 to 260 pixels a second.
    pub fn new(kind: KindId, centre: impl Into<[f32; 2]>) -> Burst {
        Burst { kind, centre: centre.into(), speed: [40.0, 260.0], velocity: [0.0; 2], radius: 0.0 }
    }

    /// Each particle's outward speed is random between these.
    pub fn speed(self, min: f32, max: f32) -> Self {
        Self { speed: [min, max], ..self }
    }

    /// A velocity added to every particle's, which aims the burst.
    pub fn velocity(self, velocity: impl Into<[f32; 2]>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Emitted particles start anywhere this near the centre. Debris starts at its own pixels.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    pub(super) fn check(&self) -> Result<(), gouge::Error> {
        check_within("centre", self.centre, MAX_REACH)?;
        check_within("speed", self.speed, MAX_SPEED)?;
        check_within("velocity", self.velocity, MAX_SPEED)?;
        check_within("radius", [self.radius], MAX_REACH / 2.0)
    }
}
