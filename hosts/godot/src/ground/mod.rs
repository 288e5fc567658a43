//! Soft ground, as `GougeGround3D` and the nodes that touch it.

mod colliders;
mod contact;
mod editing;
mod level;
mod node;
mod patches;
mod presser;
mod queries;
mod sharing;
mod solid;
mod surface;
mod touch;

use godot::prelude::*;
use gouge::{Point, Pose};

/// A transform's place and turn. Its scale is left out.
fn pose(transform: Transform3D) -> Pose {
    let basis = transform.basis;
    let is_turn = basis.is_finite() && basis.determinant().abs() > f32::MIN_POSITIVE;
    // The core refuses a quaternion of zero with a message, where Godot's conversion would panic.
    let turn = if is_turn { basis.orthonormalized().get_quaternion() } else { Quaternion::new(0.0, 0.0, 0.0, 0.0) };
    Pose::new(transform.origin.to_array()).rotated([turn.x, turn.y, turn.z, turn.w])
}

fn vector(point: Point) -> Vector3 {
    Vector3::from_array(point.to_array().map(|metres| metres as f32))
}
