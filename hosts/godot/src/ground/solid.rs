//! Godot's shapes, as Gouge's.

use godot::classes::{BoxShape3D, CapsuleShape3D, CylinderShape3D, Shape3D, SphereShape3D};
use godot::prelude::*;
use gouge::Shape;

use crate::failure::{Failure, Result};

pub struct Solid {
    pub shape: Shape,
    /// Its whole extent along each of its axes.
    pub size: Vector3,
}

impl Solid {
    pub fn new(shape: Option<&Gd<Shape3D>>) -> Result<Solid> {
        let shape = shape.ok_or_else(|| Failure::invalid("it needs a shape"))?.clone();
        let (shape, size) = match_class! { shape,
            sphere @ SphereShape3D => (Shape::sphere(sphere.get_radius()), Vector3::splat(2.0 * sphere.get_radius())),
            cuboid @ BoxShape3D => (Shape::cuboid((cuboid.get_size() / 2.0).to_array()), cuboid.get_size()),
            capsule @ CapsuleShape3D => {
                let (radius, height) = (capsule.get_radius(), capsule.get_height());
                (Shape::capsule(radius, (height / 2.0 - radius).max(0.0)), Vector3::new(2.0 * radius, height, 2.0 * radius))
            },
            cylinder @ CylinderShape3D => {
                let (radius, width) = (cylinder.get_radius(), cylinder.get_height());
                (Shape::wheel(radius, width), Vector3::new(width, 2.0 * radius, 2.0 * radius))
            },
            other => {
                let cause = format!("a {} cannot press. Use a sphere, a box, a capsule or a cylinder", other.get_class());
                return Err(Failure::invalid(cause));
            },
        };
        Ok(Solid { shape, size })
    }
}

/// What may change when a solid of that size moves to `at`, from a place. It leaves room for the rims beside it.
pub fn swept_bounds(size: Vector3, from: Vector3, at: Transform3D) -> Aabb {
    const RIM_METRES: f32 = 0.2;
    let half = Vector3::from_array(at.basis.rows.map(|row| row.abs().dot(size / 2.0) + RIM_METRES));
    let (low, high) = (from.coord_min(at.origin) - half, from.coord_max(at.origin) + half);
    Aabb::new(low, high - low)
}
