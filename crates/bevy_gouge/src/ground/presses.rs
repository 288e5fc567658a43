//! Shapes that follow an entity and press the ground on the CPU.

use bevy::prelude::*;
use gouge::{Pose, Press, Shape};

use super::Ground;

/// Presses a shape into every [`Ground`] at this entity's position and rotation, swept from where it
/// was last frame. Scale is ignored. It needs no GPU.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
#[require(Transform)]
pub struct Presses {
    shape: Shape,
    last: Option<Pose>,
    load: Option<f32>,
    /// Whether the last press was refused, so that a lasting fault is logged once.
    refused: bool,
}

impl Presses {
    /// A shape that has not been anywhere yet.
    pub fn new(shape: Shape) -> Presses {
        Presses { shape, last: None, load: None, refused: false }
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

    /// What is pressed.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Leaves no trail between the last frame's position and this one's.
    pub fn teleport(&mut self) {
        self.last = None;
    }
}

pub(super) fn press(mut pressers: Query<(Entity, &mut Presses, &GlobalTransform)>, mut grounds: Query<&mut Ground>) {
    for (entity, mut presses, transform) in &mut pressers {
        let (_, rotation, position) = transform.to_scale_rotation_translation();
        let pose = Pose::new(position).rotated(rotation);
        let press = Press::new(&presses.shape, pose).swept_from(presses.last.unwrap_or(pose));
        let press = presses.load.into_iter().fold(press, Press::load);
        let refusal = grounds.iter_mut().filter_map(|mut ground| ground.apply(&press).err()).last();
        if let Some(error) = refusal.as_ref().filter(|_| !presses.refused) {
            error!("{entity} cannot press the ground: {error}");
        }
        presses.refused = refusal.is_some();
        presses.last = refusal.is_none().then_some(pose);
    }
}
