//! A truck that follows a path, rides at the height that its weight gives, and leaves its tyres' tread.

mod tyre;

use anyhow::Result;
use glam::{DVec2, DVec3, Mat3, Mat4, Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use gouge::SoftGround;
use tyre::Tyre;
pub use tyre::tread;

use crate::model::mesh::Posture;
use crate::model::renderer::MeshId;
use crate::model::truck::{RADIUS, RELIEF, TRACK, WHEELBASE};
use crate::stage::{Figure, Kick};

/// Newtons.
pub const USUAL_WEIGHT: f32 = 24_000.0;
/// The most metres that it moves before its heading is worked out again.
const STEP: f64 = 0.1;

pub struct Truck {
    /// The middle of the front axle, along x and z.
    front: DVec2,
    /// The way that it faces, of unit length.
    forward: DVec2,
    /// The front wheels' angle to the left.
    steer: f32,
    /// Front left and right, then rear left and right.
    tyres: [Tyre; 4],
}

impl Truck {
    /// It faces (sin, cos) of `heading`, and has not touched the ground until it is first driven.
    pub fn new(front: DVec2, heading: f32, newtons: f32) -> Truck {
        // The rear tyres sink deeper by a lug's height, so their tread replaces that of the front ones.
        let tyres = [RELIEF, RELIEF, 0.0, 0.0].map(|raised| Tyre::new(newtons / 4.0, raised));
        Truck { front, forward: Vec2::from_angle(heading).yx().as_dvec2().normalize(), steer: 0.0, tyres }
    }

    pub fn heading(&self) -> f32 {
        self.forward.x.atan2(self.forward.y) as f32
    }

    /// Halfway between the axles, at the height of the hubs.
    pub fn position(&self) -> DVec3 {
        self.tyres.iter().map(|tyre| tyre.hub).sum::<DVec3>() / 4.0
    }

    /// Takes the front axle straight to a place. The rear one follows without sliding.
    pub fn drive_to(&mut self, ground: &mut SoftGround, place: DVec2) -> Result<()> {
        let (start, travel) = (self.front, place - self.front);
        let steps = (travel.length() / STEP).ceil().max(1.0) as u32;
        for step in 1..=steps {
            let rear = self.front - self.forward * f64::from(WHEELBASE);
            self.front = start + travel * f64::from(step) / f64::from(steps);
            self.forward = (self.front - rear).normalize();
            if travel.length() > 1e-4 {
                self.steer = (travel * travel.dot(self.forward).signum()).angle_to(self.forward) as f32;
            }
            let (left, heading) = (-self.forward.perp() * f64::from(TRACK / 2.0), self.heading());
            for (index, tyre) in self.tyres.iter_mut().enumerate() {
                let (back, steer) = if index < 2 { (0.0, self.steer) } else { (f64::from(WHEELBASE), 0.0) };
                let place = self.front - self.forward * back + left * [1.0, -1.0][index % 2];
                tyre.roll_to(ground, place, heading + steer)?;
            }
        }
        Ok(())
    }

    pub fn figure(&self, mesh: MeshId, tint: Vec3) -> Figure {
        let position = self.position();
        let hubs @ [a, b, c, d] = self.tyres.each_ref().map(|tyre| (tyre.hub - position).as_vec3());
        let forward = (a + b - c - d).normalize_or(Vec3::Z);
        let up = forward.cross(a + c - b - d).normalize_or(Vec3::Y);
        let body = Mat4::from_mat3(Mat3::from_cols(up.cross(forward), up, forward));
        let wheel = |index: usize| {
            let steer = Quat::from_rotation_y(if index < 2 { self.steer } else { 0.0 });
            let turn = Mat4::from_quat(steer * Quat::from_rotation_x(self.tyres[index].spin));
            Mat4::from_translation(hubs[index]) * body * turn
        };
        let posture = Posture::Joints([body].into_iter().chain((0..4).map(wheel)).collect());
        Figure { posture, tint, ..Figure::still(mesh, position) }
    }

    /// What the tyres throw up in `seconds` at a speed, which is negative in reverse.
    pub fn kicks(&self, speed: f32, seconds: f32) -> [Kick; 4] {
        let forward = self.forward.as_vec2().extend(0.0).xzy();
        self.tyres.each_ref().map(|tyre| Kick {
            at: tyre.hub - (forward * speed.signum() + Vec3::Y * 0.4).as_dvec3() * f64::from(RADIUS),
            velocity: (Vec3::Y * (1.0 + 0.3 * speed.abs()) - 0.1 * speed * forward).clamp_length_max(8.0),
            count: (40.0 * speed.abs() * seconds).min(100.0).round() as u32,
        })
    }
}
