//! Where a ground has been put, since it was built: a turn about the vertical, and then a move.

use crate::ground::{Point, Pose};
use crate::vector::{Vector3, add, narrow, sub, wide};

/// Takes a point of the ground as it was built to the world. The default leaves every number as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// In metres.
    pub translation: Vector3,
    /// About y, turning z towards x.
    pub radians: f64,
    /// The sine and the cosine of that, and of half of it.
    whole: [f64; 2],
    half: [f64; 2],
}

impl Default for Placement {
    fn default() -> Placement {
        Placement::new([0.0; 3], 0.0)
    }
}

impl Placement {
    pub(crate) fn new(translation: Vector3, radians: f64) -> Placement {
        let [whole, half] = [radians, radians / 2.0].map(|angle| libm::sincos(angle).into());
        Placement { translation, radians, whole, half }
    }

    /// Takes a direction in the level's axes to the world's.
    #[inline]
    pub fn turn(&self, direction: Vector3) -> Vector3 {
        self.turn_by(1.0, direction)
    }

    /// And back.
    #[inline]
    pub fn unturn(&self, direction: Vector3) -> Vector3 {
        self.turn_by(-1.0, direction)
    }

    /// The same for a direction in single precision, such as a normal.
    #[inline]
    pub(crate) fn turn_narrow(&self, direction: [f32; 3]) -> [f32; 3] {
        narrow(self.turn(wide(direction)))
    }

    #[inline]
    fn turn_by(&self, sign: f64, [x, y, z]: Vector3) -> Vector3 {
        // An infinity times a sine of zero would be NaN.
        if self.radians == 0.0 {
            return [x, y, z];
        }
        let [sine, cosine] = [sign * self.whole[0], self.whole[1]];
        [cosine * x + sine * z, y, cosine * z - sine * x]
    }

    /// Takes a quaternion in the world's axes to the level's.
    #[inline]
    pub(crate) fn unturn_rotation(&self, rotation: [f64; 4]) -> [f64; 4] {
        self.turn_rotation_by(-1.0, rotation)
    }

    #[inline]
    fn turn_rotation_by(&self, sign: f64, [x, y, z, w]: [f64; 4]) -> [f64; 4] {
        if self.radians == 0.0 {
            return [x, y, z, w];
        }
        let [sine, cosine] = [sign * self.half[0], self.half[1]];
        [cosine * x + sine * z, cosine * y + sine * w, cosine * z - sine * x, cosine * w - sine * y]
    }

    /// Takes a point of the ground as it was built to the world.
    pub fn point_in_world(&self, built: Vector3) -> Vector3 {
        add(self.turn(built), self.translation)
    }

    /// Takes a pose on the ground as it was built to the world.
    pub(crate) fn pose_in_world(&self, pose: Pose) -> Pose {
        let rotation = narrow(self.turn_rotation_by(1.0, wide(pose.rotation())));
        Pose::new(Point(self.point_in_world(pose.position().0))).rotated(rotation)
    }

    /// Where a pose on the ground has gone, now that the ground has moved on from this placement to another.
    pub fn carry(&self, pose: Pose, to: Placement) -> Pose {
        if *self == to { pose } else { to.pose_in_world(self.pose_as_built(pose)) }
    }

    /// Takes a pose in the world to the ground as it was built.
    pub(crate) fn pose_as_built(&self, pose: Pose) -> Pose {
        let rotation = narrow(self.unturn_rotation(wide(pose.rotation())));
        Pose::new(Point(self.unturn(sub(pose.position().0, self.translation)))).rotated(rotation)
    }
}
