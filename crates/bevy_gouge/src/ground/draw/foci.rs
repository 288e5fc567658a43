//! The places that get the finest detail.

use bevy::prelude::*;
use gouge::Point;

use crate::DetailFocus;

/// This frame's foci. The patches and the shaders that morph them must agree on these.
#[derive(Resource, Default)]
pub(super) struct Foci(pub Vec<Point>);

pub(super) fn gather(
    mut foci: ResMut<Foci>,
    cameras: Query<(&Camera, &GlobalTransform), With<Camera3d>>,
    marked: Query<&GlobalTransform, With<DetailFocus>>,
) {
    let eyes = cameras.iter().filter(|(camera, _)| camera.is_active).map(|(_, transform)| transform);
    foci.0.clear();
    foci.0.extend(eyes.chain(&marked).map(|transform| Point::from(transform.translation())));
}
