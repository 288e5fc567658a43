//! Where a shape is, and how it is moving.

use crate::error::{Error, require};
use crate::ground::Pose;
use crate::ground::level::Placement;
use crate::vector::{length, narrow, wide};

/// In metres a second, and radians a second. Anything faster has been flung by a physics engine.
const FASTEST: f64 = 300.0;
const FASTEST_SPIN: f64 = 3000.0;

/// A shape's pose and velocities at the start of a step, in the world's axes. On a ground that is itself
/// moving, give the velocities relative to it. A pose converts into one at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Motion {
    pub(super) pose: Pose,
    pub(super) velocity: [f32; 3],
    pub(super) spin: [f32; 3],
    pub(super) belt: [f32; 3],
    /// The engine's torque and the brake's.
    pub(super) drive: Option<[f32; 2]>,
}

impl<T: Into<Pose>> From<T> for Motion {
    fn from(pose: T) -> Motion {
        Motion::new(pose)
    }
}

impl Motion {
    /// At rest at a pose.
    pub fn new(pose: impl Into<Pose>) -> Motion {
        Motion { pose: pose.into(), velocity: [0.0; 3], spin: [0.0; 3], belt: [0.0; 3], drive: None }
    }

    /// The velocity of the shape's middle, up to 300 m/s.
    pub fn velocity(self, metres_a_second: impl Into<[f32; 3]>) -> Motion {
        Motion { velocity: metres_a_second.into(), ..self }
    }

    /// Its angular velocity, up to 3,000 radians a second. A wheel that spins about +x rolls towards +z.
    pub fn spin(self, radians_a_second: impl Into<[f32; 3]>) -> Motion {
        Motion { spin: radians_a_second.into(), ..self }
    }

    /// Makes it a track, whose belt would carry it along at this velocity if it did not slip.
    pub fn belt(self, metres_a_second: impl Into<[f32; 3]>) -> Motion {
        Motion { belt: metres_a_second.into(), ..self }
    }

    /// Has the contact turn its wheel, with an engine's torque about local x and the most that a brake can hold, in
    /// newton metres. That takes the place of any spin about the axle, and [`Felt::spin`](crate::Felt::spin) gives it.
    pub fn driven(self, torque: f32, brake: f32) -> Motion {
        Motion { drive: Some([torque, brake]), ..self }
    }

    /// The same on a placed ground as it was built.
    pub(super) fn as_built(&self, placement: &Placement) -> Motion {
        let [velocity, spin, belt] = [self.velocity, self.spin, self.belt].map(|v| narrow(placement.unturn(wide(v))));
        Motion { pose: placement.pose_as_built(self.pose), velocity, spin, belt, drive: self.drive }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        for (name, vector, most) in
            [("velocity", self.velocity, FASTEST), ("spin", self.spin, FASTEST_SPIN), ("belt", self.belt, FASTEST)]
        {
            require(length(wide(vector)) <= most, name, vector, format_args!("of a size up to {most}"))?;
        }
        let [torque, brake] = self.drive.unwrap_or_default();
        require(torque.abs() <= 1e9, "torque", torque, "within 1e9 N m of 0")?;
        require((0.0..=1e9).contains(&brake), "brake", brake, "from 0 to 1e9 N m")
    }
}
