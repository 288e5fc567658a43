//! A user's own model in the player's place.

use std::path::Path;

use anyhow::Result;
use glam::{Mat4, Vec3Swizzles};

use super::character::{Character, RUN, WALK};
use crate::model::mesh::Posture;
use crate::model::rig::Model;

/// A glTF model for the player, and how to show it.
pub struct Guest {
    pub model: Model,
    pub scale: f32,
    /// The animations for standing, walking and running.
    clips: [Option<usize>; 3],
}

impl Guest {
    pub fn load(path: &Path) -> Result<Guest> {
        let model = Model::load(path)?;
        let [low, high] = model.pose(None, 0.0).extent(&model.mesh.bounds, Mat4::IDENTITY);
        let named =
            |word: &str| model.animation_names().position(|name| name.is_some_and(|n| n.to_lowercase().contains(word)));
        let walk = named("walk").or((model.animation_names().len() > 0).then_some(0));
        let clips = [named("idle").or(named("survey")), walk, named("run").or(walk)];
        // Units vary from file to file, so every model is made about a person's size.
        Ok(Guest { scale: 1.75 / (high - low).max_element().max(1e-6), clips, model })
    }

    pub fn posture(&self, player: &Character, seconds: f64) -> Posture {
        let speed = player.body.velocity.xz().length();
        match self.clips {
            [Some(idle), ..] if speed < 0.1 => self.model.pose(Some(idle), seconds),
            [.., run] if speed > 1.5 * WALK => self.model.pose(run, player.travelled / f64::from(0.7 * RUN)),
            [_, walk, _] => self.model.pose(walk, player.travelled / f64::from(WALK)),
        }
    }
}
