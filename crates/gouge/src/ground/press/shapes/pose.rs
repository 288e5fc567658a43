//! Positions with orientations.

use crate::error::{Error, require};
use crate::ground::Point;
use crate::vector::{Vector3, length, scale};

/// Where a shape is and how it is turned. A point converts into a pose that is not turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    position: Point,
    rotation: [f32; 4],
}

impl<T: Into<Point>> From<T> for Pose {
    fn from(position: T) -> Pose {
        Pose::new(position)
    }
}

impl Pose {
    /// A pose at a point, with the world's axes.
    pub fn new(position: impl Into<Point>) -> Pose {
        Pose { position: position.into(), rotation: [0.0, 0.0, 0.0, 1.0] }
    }

    /// Sets the orientation, as a quaternion `[x, y, z, w]` of any length but zero.
    #[must_use]
    pub fn rotated(self, quaternion: impl Into<[f32; 4]>) -> Pose {
        Pose { rotation: quaternion.into(), ..self }
    }

    /// Where the shape's middle is.
    pub fn position(&self) -> Point {
        self.position
    }

    /// The orientation, as it was given.
    pub fn rotation(&self) -> [f32; 4] {
        self.rotation
    }

    /// The position and the unit quaternion.
    pub(crate) fn checked(&self) -> Result<(Vector3, [f64; 4]), Error> {
        require(self.position.0.iter().all(|v| v.is_finite()), "position", self.position.0, "finite")?;
        let rotation = self.rotation.map(f64::from);
        let norm = length(rotation);
        require(norm > 0.0 && norm.is_finite(), "rotation", self.rotation, "a finite quaternion other than zero")?;
        Ok((self.position.0, scale(rotation, 1.0 / norm)))
    }
}
