//! Telling the game what an edit did.

use bevy::prelude::*;
use gouge::Report;

/// What one edit did to one [`Terrain`](super::Terrain). It is both written as a message and
/// triggered on the entity, in [`GougeSystems::Deform`](crate::GougeSystems::Deform).
///
/// An edit sent to a chosen terrain is always reported. Any other is reported for each terrain that
/// its brush reaches, even if it changed nothing there.
#[derive(Message, EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Deformed {
    /// The terrain.
    pub entity: Entity,
    /// What changed, in that terrain's pixels.
    pub report: Report,
    /// The edit's tag, or 0.
    pub tag: u64,
    /// Where the brush's origin was, in the world.
    pub position: Vec2,
    /// The terrain's pixel that it landed on.
    pub pixel: IVec2,
}
