//! Positions with orientations, and the vector arithmetic of presses.

use crate::error::{Error, require};
use crate::ground::Point;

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
    pub(super) fn checked(&self) -> Result<(Vector, [f64; 4]), Error> {
        require(self.position.0.iter().all(|v| v.is_finite()), "position", self.position.0, "finite")?;
        let rotation = self.rotation.map(f64::from);
        let norm = length(rotation);
        require(norm > 0.0 && norm.is_finite(), "rotation", self.rotation, "a finite quaternion other than zero")?;
        Ok((self.position.0, scale(rotation, 1.0 / norm)))
    }
}

pub(super) type Vector = [f64; 3];

/// Where a unit quaternion takes x, y and z.
pub(super) fn axes([x, y, z, w]: [f64; 4]) -> [Vector; 3] {
    [
        [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)],
        [2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w)],
        [2.0 * (x * z + y * w), 2.0 * (y * z - x * w), 1.0 - 2.0 * (x * x + y * y)],
    ]
}

pub(super) fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    (0..N).map(|i| a[i] * b[i]).sum()
}

pub(super) fn length<const N: usize>(a: [f64; N]) -> f64 {
    dot(a, a).sqrt()
}

pub(super) fn scale<const N: usize>(a: [f64; N], by: f64) -> [f64; N] {
    a.map(|v| v * by)
}

/// `a` plus `b` so many times.
pub(super) fn along<const N: usize>(a: [f64; N], b: [f64; N], times: f64) -> [f64; N] {
    std::array::from_fn(|i| a[i] + b[i] * times)
}

pub(super) fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// The direction of a vector, unless it is too short to have one.
pub(super) fn unit(a: Vector) -> Option<Vector> {
    let norm = length(a);
    (norm > 1e-7).then(|| scale(a, 1.0 / norm))
}

/// Two unit vectors square to a unit vector and to each other.
pub(super) fn across(axis: Vector) -> [Vector; 2] {
    let level = unit([axis[2], 0.0, -axis[0]]).unwrap_or([1.0, 0.0, 0.0]);
    [level, cross(axis, level)]
}
