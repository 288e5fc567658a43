//! A body that walks, runs, jumps or skis over the ground, as deep in it as its weight gives.

use glam::{DVec2, DVec3, Mat4, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use gouge::{Load, Maker, SoftGround};

use crate::footing::{Grounds, floor};
use crate::model::fox;
use crate::model::gait::{Gait, Motion};
use crate::stage::Kick;

pub const WALK: f32 = 1.5;
pub const RUN: f32 = 4.4;
pub const GRAVITY: f32 = 13.0;
const JUMP: f32 = 4.8;
/// No foot is lifted higher, in metres, so in deep snow the legs plough a trench.
const HIGHEST_STEP: f32 = 0.29;
/// Walking off an edge that is higher than this begins a fall.
const DROP: f64 = 0.6;

/// Keeps a position so many metres inside the level.
pub fn confine(ground: &SoftGround, position: DVec3, margin: f64) -> DVec3 {
    let [width, length] = ground.size().map(|side| f64::from(side) - margin);
    DVec3::new(position.x.clamp(margin, width), position.y, position.z.clamp(margin, length))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Walker,
    Skier,
    Fox,
}

impl Build {
    /// Its weight, on a boot and a half, on two skis or on four paws.
    pub fn load(self) -> Load {
        match self {
            Build::Walker => Load::new(800.0, 0.062, 0.13),
            Build::Skier => Load::new(800.0, 0.34, 0.1),
            Build::Fox => Load::new(45.0, 0.016, 0.07),
        }
    }
}

pub struct Character {
    pub build: Build,
    pub body: Motion,
    gait: Gait,
    pub tint: Vec3,
    /// Metres walked, which paces a model's own animation.
    pub travelled: f64,
}

impl Character {
    /// On the ground that is under a position.
    pub fn new(grounds: Grounds, build: Build, position: DVec3, tint: Vec3) -> Character {
        let position = position.with_y(floor(grounds.under(position), position.xz(), Some(build.load())));
        let body = Motion { position, ..Motion::default() };
        let mut character = Character { build, body, gait: Gait::default(), tint, travelled: 0.0 };
        character.step(grounds, Vec2::ZERO, false, 1.0 / 60.0);
        character
    }

    fn footing<'a>(&self, grounds: Grounds<'a>) -> impl Fn(f64, f64) -> f64 + use<'a> {
        let (load, y) = (self.build.load(), self.body.position.y);
        move |x, z| floor(grounds.under(DVec3::new(x, y, z)), DVec2::new(x, z), Some(load))
    }

    /// Who its prints are by, given its number. A walker's throw clumps.
    pub fn maker(&self, id: usize) -> Maker {
        let maker = Maker::new(id as u32).heading(self.body.velocity.xz());
        if self.build == Build::Walker { maker.throws_clumps() } else { maker }
    }

    /// Moves towards a velocity along x and z.
    pub fn step(&mut self, grounds: Grounds, wanted: Vec2, jump: bool, dt: f32) {
        let footing = self.footing(grounds);
        let body = &mut self.body;
        let grip = if body.airborne || self.build == Build::Skier { 2.0 } else { 9.0 };
        let level = body.velocity.xz().move_towards(wanted, dt * grip);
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
        body.position = confine(grounds.0, body.position + (body.velocity * dt).as_dvec3(), 2.0);
        let rest = footing(body.position.x, body.position.z);
        body.airborne =
            (body.airborne || jump || body.position.y > rest + DROP) && (rise > 0.0 || body.position.y > rest);
        body.position.y = if body.airborne { body.position.y.max(rest) } else { rest };
        self.travelled += f64::from(level.length() * dt);
        let wading = floor(grounds.under(body.position), body.position.xz(), None) - rest;
        self.gait.lift = (0.12 + wading as f32).min(HIGHEST_STEP);
        match self.build {
            Build::Walker => self.gait.step(*body, dt, footing),
            Build::Skier => self.gait.glide(*body, self.travelled, footing),
            Build::Fox => {}
        }
    }

    pub fn palette(&self, grounds: Grounds) -> Vec<Mat4> {
        match self.build {
            Build::Fox => fox::palette(&self.body, self.travelled, self.footing(grounds)),
            _ => self.gait.palette().to_vec(),
        }
    }

    /// What its feet throw up in `seconds`.
    pub fn kick(&self, grounds: Grounds, seconds: f32) -> Option<Kick> {
        let Motion { position, velocity, airborne, .. } = self.body;
        let at = position.with_y(floor(grounds.under(position), position.xz(), None) + 0.03);
        let count = (25.0 * velocity.length() * seconds).round() as u32;
        (!airborne && self.build != Build::Fox).then_some(Kick { at, velocity: 0.5 * velocity + Vec3::Y, count })
    }
}
