//! How each body that leaves prints has moved since the last frame, which decides whether it is swept.
//!
//! A game may put a body somewhere new at any time, and that must leave no rut. So a move counts as travel only if the
//! last frame's was like it. And a walker's planted foot must not be smeared, so a body is rigid only if all its parts keep up.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

/// A move goes on from the last if it is at most this many times as long. Frames can be that uneven.
const UNEVEN: f32 = 4.0;
/// A part keeps up if it strays from its body's move by less than this share of that.
const STRAYING: f32 = 0.35;

/// Where each root and each mesh is in this frame and was in the last, and how far it had come to be there.
#[derive(Default)]
pub(super) struct Travels {
    now: EntityHashMap<(Vec3, Vec3)>,
    last: EntityHashMap<(Vec3, Vec3)>,
}

impl Travels {
    pub fn begin_frame(&mut self) {
        std::mem::swap(&mut self.now, &mut self.last);
        self.now.clear();
    }

    /// Notes where an entity is, and gives how far it has come, unless it is new or has jumped.
    pub fn of(&mut self, entity: Entity, position: Vec3) -> Option<Vec3> {
        let last = self.last.get(&entity);
        let moved = last.map_or(Vec3::ZERO, |(from, _)| position - from);
        self.now.insert(entity, (position, moved));
        let (_, before) = last?;
        (moved.length() <= UNEVEN * before.length() && moved.dot(*before) >= 0.0).then_some(moved)
    }

    /// Whether a part, which is here, has come the way that its body has.
    pub fn keeps_up(&mut self, part: Entity, position: Vec3, body: Option<Vec3>) -> bool {
        self.of(part, position).zip(body).is_some_and(|(own, body)| own.distance(body) <= STRAYING * body.length())
    }
}
