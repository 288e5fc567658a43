//! Soft ground, as `GougeGround3D` and the nodes that touch it.

mod colliders;
mod contact;
mod editing;
mod level;
mod node;
mod patches;
mod presser;
mod queries;
mod samples;
mod sharing;
mod solid;
mod surface;
mod touch;

use godot::prelude::*;
use gouge::{Point, Pose};

/// A transform's place and turn, without its scale. Godot's own way panics on a small one, such as an imported skeleton's.
fn unscaled(transform: Transform3D) -> Transform3D {
    let y = transform.basis.col_b().try_normalized();
    let z = y.and_then(|y| transform.basis.col_a().normalized_or_zero().cross(y).try_normalized());
    let turn = y.zip(z).map_or(Basis::IDENTITY, |(y, z)| Basis::from_cols(y.cross(z), y, z));
    Transform3D::new(turn, transform.origin)
}

fn pose(transform: Transform3D) -> Pose {
    let turn = unscaled(transform).basis.get_quaternion();
    Pose::new(transform.origin.to_array()).rotated([turn.x, turn.y, turn.z, turn.w])
}

/// A node that a property names may have been freed since.
fn if_alive(node: &Option<Gd<Node3D>>) -> Option<Gd<Node3D>> {
    node.as_ref().filter(|node| node.is_instance_valid()).cloned()
}

fn vector(point: Point) -> Vector3 {
    Vector3::from_array(point.to_array().map(|metres| metres as f32))
}
