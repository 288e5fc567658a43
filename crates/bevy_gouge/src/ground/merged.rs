//! Knowing when the prints captured so far have reached the ground.

use bevy::prelude::*;

use super::Ground;

/// Insert this on a [`Ground`] before saving it. When every print captured up to this frame has come
/// back from the GPU, it is removed and [`CapturesMerged`] is triggered. Characters need not stop.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::{AwaitCaptures, CapturesMerged, prelude::*};
/// fn ask(mut commands: Commands, ground: Single<Entity, With<Ground>>) {
///     commands.entity(*ground).insert(AwaitCaptures);
/// }
///
/// App::new().add_observer(|merged: On<CapturesMerged>, grounds: Query<&Ground>| {
///     let complete = grounds.get(merged.entity).map(|ground| ground.snapshot());
/// });
/// ```
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct AwaitCaptures;

/// The answer to [`AwaitCaptures`].
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CapturesMerged {
    /// The ground.
    pub entity: Entity,
}

pub(super) fn answer(commands: &mut Commands, entity: Entity) {
    commands.entity(entity).try_remove::<AwaitCaptures>();
    commands.trigger(CapturesMerged { entity });
}

/// For an app with no renderer, where nothing is ever captured.
pub(super) fn answer_at_once(mut commands: Commands, grounds: Query<Entity, (With<Ground>, With<AwaitCaptures>)>) {
    grounds.iter().for_each(|entity| answer(&mut commands, entity));
}
