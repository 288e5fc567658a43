//! Keeps avian from turning over a terrain whose y scale is negative.
//!
//! Avian reads such a transform as a half turn with a positive y scale. It writes that rotation back but
//! leaves the scale, so by itself the terrain would turn over at every step.

use avian2d::physics_transform::{PhysicsTransformConfig, PhysicsTransformSystems};
use avian2d::prelude::*;
use bevy::prelude::*;

use crate::Terrain;

const HALF_TURN: Quat = Quat::from_xyzw(0.0, 0.0, 1.0, 0.0);

/// The terrains whose transforms avian has just written.
type Written = (With<Terrain>, With<RigidBody>, Or<(Changed<Position>, Changed<Rotation>)>);

fn turn_back(mut terrains: Query<&mut Transform, Written>) {
    for mut transform in terrains.iter_mut().filter(|transform| transform.scale.y < 0.0) {
        transform.rotation *= HALF_TURN;
    }
}

pub(super) fn plugin(app: &mut App) {
    let writes_back = |config: Option<Res<PhysicsTransformConfig>>| config.is_some_and(|it| it.position_to_transform);
    let turn_back = turn_back.in_set(PhysicsSystems::Writeback).after(PhysicsTransformSystems::PositionToTransform);
    app.add_systems(FixedPostUpdate, turn_back.run_if(writes_back));
}
