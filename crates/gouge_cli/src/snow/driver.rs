//! The truck's throttle and steering.

use anyhow::Result;
use glam::{DVec2, Vec2, Vec2Swizzles, Vec3Swizzles};
use gouge::SoftGround;

use super::character::confine;
use crate::vehicle::{Truck, USUAL_WEIGHT};

/// Metres a second.
pub const CRUISE: f32 = 6.0;
pub const FLAT_OUT: f32 = 16.0;

pub struct Driver {
    pub truck: Truck,
    pub speed: f32,
    steer: f32,
}

impl Driver {
    pub fn new(front: DVec2) -> Driver {
        Driver { truck: Truck::new(front, 0.0, USUAL_WEIGHT), speed: 0.0, steer: 0.0 }
    }

    /// Moves towards a speed, which is negative in reverse. `left` is from -1 to 1.
    pub fn step(&mut self, ground: &mut SoftGround, speed: f32, left: f32, dt: f32) -> Result<()> {
        self.speed += (speed - self.speed).clamp(-7.0 * dt, 7.0 * dt);
        self.steer += (left * 0.6 / (1.0 + 0.1 * self.speed.abs()) - self.steer).clamp(-1.6 * dt, 1.6 * dt);
        let step = Vec2::from_angle(self.truck.heading() + self.steer).yx() * self.speed * dt;
        let place = confine(ground, (self.truck.front() + step.as_dvec2()).extend(0.0).xzy());
        self.truck.drive_to(ground, place.xz())
    }
}
