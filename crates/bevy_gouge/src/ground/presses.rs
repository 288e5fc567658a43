//! Shapes that follow an entity and press the ground on the CPU.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use gouge::internal::{Placement, land_of, scaled_shape};
use gouge::{Pose, Press, Shape};

use super::{Ground, PrintMaker};

/// Presses a shape into every [`Ground`] at this entity's position and rotation, swept from where it
/// was last frame. It needs no GPU, and presses while it is hidden.
///
/// The shape's sizes are metres, whatever the entity's scale, unless it is [`scaled`](Self::scaled).
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
#[require(Transform)]
pub struct Presses {
    shape: Shape,
    /// The last pose that was pressed, with the entity and the frame that it was in.
    last: Option<(Pose, Entity, u64)>,
    scaled: bool,
    load: Option<f32>,
    /// Whether the last press was refused, so that a lasting fault is logged once.
    refused: bool,
}

impl Presses {
    /// A shape that has not been anywhere yet.
    pub fn new(shape: Shape) -> Presses {
        Presses { shape, last: None, scaled: false, load: None, refused: false }
    }

    /// Makes the shape follow the entity's global scale, as a mesh does. A ball, a wheel or a capsule stays
    /// round, by the largest scale across it, and a mirrored stamp is mirrored.
    #[must_use]
    pub fn scaled(self) -> Presses {
        Presses { scaled: true, ..self }
    }

    /// Puts a force on the shape, so that its print is no deeper than the soil lets it sink.
    #[must_use]
    pub fn load(self, newtons: f32) -> Presses {
        Presses { load: Some(newtons), ..self }
    }

    /// Changes the force, in newtons. With `None` the shape presses as deep as it goes.
    pub fn set_load(&mut self, newtons: Option<f32>) {
        self.load = newtons;
    }

    /// The shape as it was given, before any scale.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Leaves no trail between the last frame's position and this one's.
    pub fn teleport(&mut self) {
        self.last = None;
    }
}

pub(super) fn press(
    mut pressers: Query<(Entity, &mut Presses, &GlobalTransform, Option<&PrintMaker>)>,
    mut grounds: Query<(Entity, &mut Ground)>,
    mut placements: Local<EntityHashMap<Placement>>,
    mut frame: Local<u64>,
) {
    *frame += 1;
    for (entity, mut presses, transform, maker) in &mut pressers {
        let (scale, rotation, position) = transform.to_scale_rotation_translation();
        let pose = Pose::new(position).rotated(rotation);
        // One that was disabled, or copied from another entity, did not travel from its last pose.
        let last = presses.last.filter(|&(_, owner, when)| owner == entity && when + 1 == *frame);
        let scaled = presses.scaled.then(|| scaled_shape(&presses.shape, scale.into()));
        let press = Press::new(scaled.as_ref().unwrap_or(&presses.shape), pose);
        let press = presses.load.into_iter().fold(press, Press::load);
        let press = maker.into_iter().fold(press, |press, maker| press.by(**maker));
        let apply = |(id, mut ground): (Entity, Mut<Ground>)| {
            // Its last pose has gone with the ground, if that has moved.
            let now = land_of(&ground).placement;
            let from = last.map_or(pose, |(from, ..)| placements.get(&id).map_or(from, |then| then.carry(from, now)));
            ground.apply(&press.clone().swept_from(from)).err()
        };
        let refusal = grounds.iter_mut().filter_map(apply).last();
        if let Some(error) = refusal.as_ref().filter(|_| !presses.refused) {
            error!("{entity} cannot press the ground: {error}");
        }
        presses.refused = refusal.is_some();
        presses.last = refusal.is_none().then_some((pose, entity, *frame));
    }
    placements.clear();
    placements.extend(grounds.iter().map(|(id, ground)| (id, land_of(ground).placement)));
}
