//! Where a loaded shape stands.

use super::pose::{axes, dot};
use super::shape::Kind;
use super::{Pose, Shape};
use crate::error::Error;
use crate::ground::SoftGround;

impl SoftGround {
    /// The y at which a shape's middle comes to rest under a load, on the flat or on a slope. Prints and
    /// the pose's own height make no difference. The ground under the shape is taken to be a plane.
    ///
    /// It is `None` outside the level, and fails if a size, the pose or the load is out of range.
    ///
    /// ```
    /// use gouge::{Shape, SoftGround, Soil};
    ///
    /// let ground = SoftGround::builder([100.0, 100.0]).soil(Soil::SAND).build()?;
    /// let axle = ground.rest_height(&Shape::wheel(0.4, 0.25), [5.0, 0.0, 5.0], 4000.0)?.unwrap();
    /// assert!((0.65..0.67).contains(&axle));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn rest_height(&self, shape: &Shape, pose: impl Into<Pose>, newtons: f32) -> Result<Option<f32>, Error> {
        let pose = pose.into();
        let (place, (_, rotation)) = (pose.position().place(), pose.checked()?);
        let sinkage = self.sinkage(place, self.load_of(shape, pose, newtons)?)?;
        let top = self.untouched_height(place).zip(self.untouched_normal(place));
        Ok(top.zip(sinkage).map(|((top, normal), sinkage)| {
            let rises = axes(rotation).map(|axis| dot(axis, normal.map(f64::from)).abs() as f32);
            top + extent(shape, rises) / normal[1] - sinkage
        }))
    }
}

/// How far a shape reaches along a direction, given the size of its cosine with each of the shape's axes.
fn extent(shape: &Shape, [x, y, z]: [f32; 3]) -> f32 {
    match shape.0 {
        Kind::Sphere { radius } => radius,
        Kind::Capsule { radius, half_length } => radius + half_length * y,
        Kind::Cuboid { half_extents: [a, b, c] } => a * x + b * y + c * z,
        Kind::Wheel { radius, width } => width / 2.0 * x + radius * (y * y + z * z).sqrt(),
        Kind::Stamp { size: [a, c], .. } => (a * x + c * z) / 2.0,
    }
}
