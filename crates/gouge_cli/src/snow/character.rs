//! A body that walks, runs and jumps over the ground.

use glam::{DVec3, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use gouge::{Place, SoftGround};

use crate::model::gait::{Gait, Motion};

pub const WALK: f32 = 1.5;
pub const RUN: f32 = 4.4;
pub const GRAVITY: f32 = 13.0;
const JUMP: f32 = 4.8;
/// How far a foot sinks into deep snow.
const SINK: f32 = 0.13;

/// The height at which something rests that sinks this far: never quite on the bare ground, unless
/// the snow is thin.
pub fn floor(ground: &SoftGround, x: f64, z: f64, sink: f32) -> f64 {
    let place = Place::precise([x, z]);
    let heights = ground.bare_height(place).zip(ground.untouched_height(place));
    heights.map_or(0.0, |(bare, top)| (top - sink).max(bare + (top - bare - 0.06).clamp(0.0, 0.03)).into())
}

/// Keeps a position a little inside the level.
pub fn confine(ground: &SoftGround, position: DVec3) -> DVec3 {
    let [width, length] = ground.size().map(|side| f64::from(side) - 2.0);
    DVec3::new(position.x.clamp(2.0, width), position.y, position.z.clamp(2.0, length))
}

pub struct Character {
    pub body: Motion,
    pub gait: Gait,
    pub tint: Vec3,
    /// Metres walked, which paces a model's own animation.
    pub travelled: f64,
}

impl Character {
    pub fn new(ground: &SoftGround, [x, z]: [f64; 2], heading: f32, tint: Vec3) -> Character {
        let body = Motion { position: DVec3::new(x, floor(ground, x, z, SINK), z), heading, ..Motion::default() };
        let mut character = Character { body, gait: Gait::default(), tint, travelled: 0.0 };
        character.step(ground, Vec2::ZERO, false, 1.0 / 60.0);
        character
    }

    /// Moves towards a velocity along x and z.
    pub fn step(&mut self, ground: &SoftGround, wanted: Vec2, jump: bool, dt: f32) {
        let body = &mut self.body;
        let level = body.velocity.xz().move_towards(wanted, dt * if body.airborne { 2.0 } else { 9.0 });
        if level.length() > 0.1 {
            let turn = -Vec2::from_angle(body.heading).yx().angle_to(level);
            body.heading += turn.clamp(-7.0 * dt, 7.0 * dt);
        }
        let rise = match (body.airborne, jump) {
            (true, _) => body.velocity.y - GRAVITY * dt,
            (false, true) => JUMP,
            (false, false) => 0.0,
        };
        body.velocity = Vec3::new(level.x, rise, level.y);
        body.position = confine(ground, body.position + (body.velocity * dt).as_dvec3());
        let rest = floor(ground, body.position.x, body.position.z, SINK);
        body.airborne = (body.airborne || jump) && (rise > 0.0 || body.position.y > rest);
        body.position.y = if body.airborne { body.position.y.max(rest) } else { rest };
        self.travelled += f64::from(level.length() * dt);
        self.gait.step(*body, dt, |x, z| floor(ground, x, z, SINK));
    }
}
