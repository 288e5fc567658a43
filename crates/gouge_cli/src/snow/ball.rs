//! A big ball that the wind rolls about. It presses the snow on the CPU, with no capture.

use anyhow::Result;
use glam::{DVec3, Quat, Vec2, Vec3, Vec3Swizzles};
use gouge::{Load, Point, Presser, Shape, SoftGround};

use super::character::{Character, confine};
use crate::footing::floor;

pub const RADIUS: f32 = 0.5;
const NEWTONS: f32 = 250.0;

pub struct Ball {
    pub position: DVec3,
    pub rotation: Quat,
    velocity: Vec2,
    presser: Presser,
}

impl Ball {
    pub fn new([x, z]: [f64; 2]) -> Ball {
        let presser = Presser::new(Shape::sphere(RADIUS));
        Ball { position: DVec3::new(x, 0.0, z), rotation: Quat::IDENTITY, velocity: Vec2::ZERO, presser }
    }

    /// `wind` is the velocity that it would come to, left alone.
    pub fn step(&mut self, ground: &mut SoftGround, wind: Vec2, people: &[Character], dt: f32) -> Result<()> {
        self.velocity += (wind - self.velocity) * (0.9 * dt).min(1.0);
        for person in people {
            let apart = (self.position - person.body.position).as_vec3().xz();
            let closing = (person.body.velocity.xz() - self.velocity).dot(apart.normalize_or_zero());
            if apart.length() < RADIUS + 0.3 && closing > 0.0 {
                self.velocity += apart.normalize_or_zero() * (1.8 * closing);
            }
        }
        let step = Vec3::new(self.velocity.x, 0.0, self.velocity.y) * dt;
        self.rotation = (Quat::from_scaled_axis(Vec3::Y.cross(step) / RADIUS) * self.rotation).normalize();
        self.position = confine(ground, self.position + step.as_dvec3(), 2.0);
        let load = Load::new(NEWTONS, 0.06, 0.28);
        self.position.y = floor(ground, self.position.xz(), Some(load)) + f64::from(RADIUS);
        self.presser.press(ground, Point::precise(self.position))?;
        Ok(())
    }
}
