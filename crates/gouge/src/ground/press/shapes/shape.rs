//! The shapes that can be pressed.

use crate::error::{Error, require};
use crate::image::Image;
use crate::vector::length;

/// The largest of a shape's sizes, in metres. It bounds the work and the memory of one press.
const MAX_SIZE: f32 = 100.0;

/// A solid to press into the ground, centred on its pose. Clones are cheap.
///
/// Each size is in metres, from 0 to 100, and is checked when the shape is pressed.
///
/// ```
/// use gouge::{Pose, Shape, SoftGround};
///
/// let mut ground = SoftGround::new([100.0, 100.0])?;
/// let lying = Pose::new([10.0, 0.4, 10.0]).rotated([0.0, 0.0, 1.0, 1.0]); // a quarter turn about z
/// ground.press(&Shape::capsule(0.2, 1.0), lying)?;
/// assert!(ground.depth([10.9, 10.0]) > Some(0.09));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Sphere { radius: f32 },
    Capsule { radius: f32, half_length: f32 },
    Cuboid { half_extents: [f32; 3] },
    Wheel { radius: f32, width: f32 },
    Stamp { image: Image, size: [f32; 2], relief: f32 },
}

impl Shape {
    /// A ball.
    pub fn sphere(radius: f32) -> Shape {
        Shape(Kind::Sphere { radius })
    }

    /// All that is within `radius` of a segment that runs `half_length` each way along local y.
    pub fn capsule(radius: f32, half_length: f32) -> Shape {
        Shape(Kind::Capsule { radius, half_length })
    }

    /// A box that reaches this far each way along local x, y and z.
    pub fn cuboid(half_extents: impl Into<[f32; 3]>) -> Shape {
        Shape(Kind::Cuboid { half_extents: half_extents.into() })
    }

    /// A cylinder with its axle along local x. `width` is its whole width.
    pub fn wheel(radius: f32, width: f32) -> Shape {
        Shape(Kind::Wheel { radius, width })
    }

    /// A flat sole in the local xz plane, of this whole size, with the image's columns along x and
    /// its rows along z. Pixels of alpha 128 or more press. White ones lie in the plane, and black
    /// ones stand back above it by the [`relief`](Self::relief).
    pub fn stamp(image: &Image, size: impl Into<[f32; 2]>) -> Shape {
        Shape(Kind::Stamp { image: image.clone(), size: size.into(), relief: 0.02 })
    }

    /// Sets the height of a stamp's relief, 2 cm by default. Other shapes have none, and ignore it.
    #[must_use]
    pub fn relief(mut self, metres: f32) -> Shape {
        if let Kind::Stamp { relief, .. } = &mut self.0 {
            *relief = metres;
        }
        self
    }

    /// The smaller side of what it stands on, in metres: the b of Bekker's law. A box is taken to lie on its largest face.
    pub(in crate::ground) fn breadth(&self) -> f64 {
        f64::from(match self.0 {
            Kind::Sphere { radius } | Kind::Capsule { radius, .. } => radius,
            Kind::Cuboid { half_extents: [x, y, z] } => 2.0 * x.min(y).max(x.max(y).min(z)),
            Kind::Wheel { radius, width } => width.min(radius),
            Kind::Stamp { size: [x, z], .. } => x.min(z),
        })
    }

    /// The radius of a ball about the pose that holds the shape, once its sizes are found good.
    pub(in crate::ground) fn checked_bound(&self) -> Result<f64, Error> {
        let size = |name, metres: f32| {
            require((0.0..=MAX_SIZE).contains(&metres), name, metres, format_args!("from 0 to {MAX_SIZE} m"))?;
            Ok::<f64, Error>(metres.into())
        };
        Ok(match self.0 {
            Kind::Sphere { radius } => size("radius", radius)?,
            Kind::Capsule { radius, half_length } => size("radius", radius)? + size("half_length", half_length)?,
            Kind::Cuboid { half_extents: [x, y, z] } => {
                length([size("half_extents", x)?, size("half_extents", y)?, size("half_extents", z)?])
            }
            Kind::Wheel { radius, width } => length([size("radius", radius)?, size("width", width)? / 2.0]),
            Kind::Stamp { size: [x, z], relief, .. } => {
                length([size("size", x)? / 2.0, size("relief", relief)?, size("size", z)? / 2.0])
            }
        })
    }
}

/// A shape stretched along its own axes. What is round stays so, by the largest scale across it.
pub fn scaled_shape(shape: &Shape, scale: [f32; 3]) -> Shape {
    let [x, y, z] = scale.map(f32::abs);
    Shape(match shape.0 {
        Kind::Sphere { radius } => Kind::Sphere { radius: radius * x.max(y).max(z) },
        Kind::Capsule { radius, half_length } => {
            Kind::Capsule { radius: radius * x.max(z), half_length: half_length * y }
        }
        Kind::Cuboid { half_extents: [a, b, c] } => Kind::Cuboid { half_extents: [a * x, b * y, c * z] },
        Kind::Wheel { radius, width } => Kind::Wheel { radius: radius * y.max(z), width: width * x },
        Kind::Stamp { ref image, size: [width, length], relief } => {
            // Only x is ever negative in a matrix that has been taken apart.
            let mirrored =
                |[column, row]: [u32; 2]| image.pixel([image.size()[0] - 1 - column, row]).unwrap_or_default();
            let mirrored = (scale[0] < 0.0).then(|| Image::from_fn(image.size(), mirrored).ok()).flatten();
            let image = mirrored.unwrap_or_else(|| image.clone());
            Kind::Stamp { image, size: [width * x, length * z], relief: relief * y }
        }
    })
}
