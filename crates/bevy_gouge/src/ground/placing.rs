//! Grounds that go where their entities do.

use bevy::prelude::*;

use super::Ground;

/// A tilt or a scale that is within this of none is rounding.
const SLACK: f32 = 1e-3;

/// Has a [`Ground`] follow its entity's `GlobalTransform`, as the snow on a ferry does. Its prints go with it.
///
/// It takes the translation, and the turn about y. A tilt or a scale is ignored, with a warning.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// fn bridge(mut commands: Commands) -> Result {
///     let deck = SoftGround::builder([3.0, 20.0]).origin([-1.5, 0.0, -10.0]).build()?;
///     let place = Transform::from_xyz(50.0, 4.0, 50.0).with_rotation(Quat::from_rotation_y(0.7));
///     commands.spawn((Ground::new(deck), FollowsTransform, place));
///     Ok(())
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[type_path = "bevy_gouge::ground"]
#[require(Transform)]
pub struct FollowsTransform;

pub(super) fn follow(mut grounds: Query<(Entity, &mut Ground, &GlobalTransform), With<FollowsTransform>>) {
    for (entity, mut ground, transform) in &mut grounds {
        let (scale, rotation, translation) = transform.to_scale_rotation_translation();
        if !scale.abs_diff_eq(Vec3::ONE, SLACK) || !(rotation * Vec3::Y).abs_diff_eq(Vec3::Y, SLACK) {
            warn_once!(
                "the ground {entity} is scaled or tilted, but follows only its translation and its turn about y"
            );
        }
        let ahead = rotation * Vec3::Z;
        let radians = ahead.x.atan2(ahead.z);
        if ground.placement() != (translation.into(), radians)
            && let Err(error) = ground.set_placement(translation, radians)
        {
            error_once!("the ground {entity} cannot follow its transform: {error}");
        }
    }
}
