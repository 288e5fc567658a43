//! The walker's shovel, which digs when it is empty and throws when it is full.

use anyhow::Result;
use glam::{DVec3, Quat, Vec3, Vec3Swizzles};
use gouge::{Point, Pose, Press, Shape, SoftGround};

use crate::footing::{floor, nearest};
use crate::model::renderer::MeshId;
use crate::stage::Figure;

/// Half the width, depth and length of what it takes, in metres. It is a generous shovel.
const BITE: Vec3 = Vec3::new(0.2, 0.16, 0.24);
/// How far ahead of the walker it digs, and throws.
const REACH: f32 = 0.9;
const THROW: f32 = 1.3;
/// The seconds of one stroke.
const STROKE: f32 = 0.4;

#[derive(Default)]
pub struct Shovel {
    /// In cubic metres.
    load: f64,
    /// The seconds since the last stroke began, once there has been one.
    since: Option<f32>,
}

impl Shovel {
    pub fn stroke(&mut self, ground: &mut SoftGround, feet: DVec3, heading: f32) -> Result<()> {
        let turn = Quat::from_rotation_y(heading);
        let ahead = |metres: f32| (feet + (turn * Vec3::Z * metres).as_dvec3()).xz();
        self.since = Some(0.0);
        if self.load > 0.0 {
            // On a heap that is as high as can be, the load stays on the shovel.
            self.load = ground.dump(nearest(ground, ahead(THROW)), self.load).map_or(self.load, |()| 0.0);
            return Ok(());
        }
        let place = ahead(REACH);
        let middle = Point::precise([place.x, floor(ground, place, None), place.y]);
        self.load = ground.dig(&Press::new(&Shape::cuboid(BITE), Pose::new(middle).rotated(turn)), 0.04)?;
        Ok(())
    }

    pub fn step(&mut self, seconds: f32) {
        self.since = self.since.map(|since| since + seconds);
    }

    /// It is in hand from its first stroke on. `meshes` are it empty and full.
    pub fn figure(&self, meshes: [MeshId; 2], feet: DVec3, heading: f32, tint: Vec3) -> Option<Figure> {
        let thrust = (self.since? / STROKE).min(1.0) * std::f32::consts::PI;
        let turn = Quat::from_rotation_y(heading);
        let hand = feet + (turn * Vec3::new(-0.24, 0.92 - 0.15 * thrust.sin(), 0.1 + 0.2 * thrust.sin())).as_dvec3();
        let rotation = turn * Quat::from_rotation_y(0.2) * Quat::from_rotation_x(0.3 + 0.55 * thrust.sin());
        Some(Figure { rotation, tint, ..Figure::still(meshes[usize::from(self.load > 0.0)], hand) })
    }
}
