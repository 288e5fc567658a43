//! Weather that follows Bevy's time, and what is kicked up from the ground.

use bevy::prelude::*;
use gouge::Weather;

use super::Ground;

/// Throws powder, grains or spray from the [`Ground`] beneath it, by the soil and water there. It is only looks,
/// and does nothing in an app with no renderer.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// fn skid(mut commands: Commands) {
///     commands.write_message(Kick::new(vec3(4.0, 0.3, 2.0), vec3(-2.0, 3.0, 0.0), 50));
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Kick {
    pub(super) at: Vec3,
    pub(super) velocity: Vec3,
    pub(super) count: u32,
}

impl Kick {
    /// `count` particles from a world position, in a fan round a velocity in metres a second. A frame
    /// takes 128 kicks. More, or a velocity out of range, is logged once and left out.
    pub fn new(at: Vec3, velocity: Vec3, count: u32) -> Kick {
        Kick { at, velocity, count }
    }
}

pub(super) fn advance(time: If<Res<Time>>, mut grounds: Query<(Entity, &mut Ground)>) {
    for (entity, mut ground) in &mut grounds {
        // Wet ground drains in clear weather. Dry ground is left alone, so that it is not marked as changed.
        let at_rest = ground.weather() == Weather::CLEAR
            && ground.wetness() == 0.0
            && !ground.is_sliding()
            && !ground.is_tracking();
        if !at_rest
            && time.delta_secs() > 0.0
            && let Err(error) = ground.advance(time.delta_secs())
        {
            error_once!("the weather of {entity} has stopped: {error}");
        }
    }
}
