//! The truck that the player drives: a rigid body on four sprung wheels, moved only by gravity and the soil.

use anyhow::Result;
use glam::{DVec2, DVec3, EulerRot, Mat4, Quat, Vec3, Vec3Swizzles, vec3};
use gouge::{Contact, Felt, Motion, Point, Pose, Shape, SoftGround};

use super::character::confine;
use crate::footing::{floor, nearest, upright};
use crate::model::mesh::Posture;
use crate::model::renderer::MeshId;
use crate::model::truck::{BLADE, RADIUS, TRACK, WHEELBASE, WIDTH};
use crate::stage::{Figure, Kick};
use crate::vehicle::tread;

/// Metres a second.
pub const CRUISE: f32 = 6.0;
pub const FLAT_OUT: f32 = 16.0;

const GRAVITY: f32 = 9.81;
const KILOGRAMS: f32 = 1800.0;
/// About its own axes, in kg m².
const INERTIA: Vec3 = vec3(2900.0, 3200.0, 1000.0);
/// How far its centre of mass is over the hubs at rest, and how far they hang below those in the air.
const CENTRE: f32 = 0.2;
const DROOP: f32 = 0.13;
/// For each wheel: the most torque and power, the torque for each radian a second that it lags, and the brake.
const TORQUE: f32 = 2400.0;
const WATTS: f32 = 30_000.0;
const EAGERNESS: f32 = 450.0;
const BRAKE: f32 = 2500.0;
/// The plough's middle when it is up, its angle about y, and the deepest that it cuts, in metres.
const PLOUGH: Vec3 = vec3(0.0, 0.45, 2.9);
const PLOUGH_ANGLE: f32 = 0.35;
const DEEPEST_CUT: f64 = 0.16;

/// What the driver asks for.
#[derive(Clone, Copy, Default)]
pub struct Pedals {
    /// In metres a second, and negative in reverse. At 0 it brakes.
    pub speed: f32,
    /// From -1 to 1.
    pub left: f32,
    pub ploughs: bool,
}

struct Wheel {
    contact: Contact,
    /// Where it hangs in the air, from the centre of mass.
    place: Vec3,
    felt: Option<Felt>,
    /// Radians about its axle.
    turned: f32,
}

pub struct Driver {
    centre: DVec3,
    rotation: Quat,
    pub velocity: Vec3,
    spin: Vec3,
    /// The front wheels' angle to the left.
    steer: f32,
    /// Front left and right, then rear left and right.
    wheels: [Wheel; 4],
    plough: Contact,
    /// From 0 for up to 1 for down.
    lowered: f32,
}

impl Driver {
    /// With the middle of its front axle at a place, facing z.
    pub fn new(ground: &SoftGround, front: DVec2) -> Driver {
        let stiffness = KILOGRAMS / 4.0 * GRAVITY / DROOP;
        let wheel = |[side, end]: [f32; 2]| Wheel {
            contact: Contact::new(Shape::wheel(RADIUS, WIDTH), KILOGRAMS / 4.0)
                .suspension(stiffness, 3200.0, 2.0 * DROOP)
                .inertia(18.0)
                .tread(tread()),
            place: vec3(side * TRACK / 2.0, -CENTRE - DROOP, end * WHEELBASE / 2.0),
            felt: None,
            turned: 0.0,
        };
        let middle = front - DVec2::Y * f64::from(WHEELBASE / 2.0);
        Driver {
            centre: DVec3::new(middle.x, floor(ground, middle, None) + f64::from(RADIUS + CENTRE), middle.y),
            rotation: upright(ground, middle),
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            steer: 0.0,
            wheels: [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(wheel),
            plough: Contact::new(Shape::cuboid(BLADE), KILOGRAMS).pushes(),
            lowered: 0.0,
        }
    }

    /// Halfway between the axles, at the height of the hubs.
    pub fn position(&self) -> DVec3 {
        self.centre - (self.rotation * Vec3::Y * CENTRE).as_dvec3()
    }

    pub fn heading(&self) -> f32 {
        self.rotation.to_euler(EulerRot::YXZ).0
    }

    /// The motion of a part that is this far from the centre of mass, and turned so.
    fn motion(&self, arm: Vec3, rotation: Quat) -> Motion {
        let pose = Pose::new(Point::precise(self.centre + arm.as_dvec3())).rotated(rotation);
        Motion::new(pose).velocity(self.velocity + self.spin.cross(arm)).spin(self.spin)
    }

    fn steering(&self, wheel: usize) -> Quat {
        self.rotation * Quat::from_rotation_y(if wheel < 2 { self.steer } else { 0.0 })
    }

    /// Where the plough is from the centre of mass, and how it is turned. When down it rides on skids, whatever the truck does.
    fn plough_pose(&self, ground: &SoftGround) -> (Vec3, Quat) {
        let up = self.rotation * PLOUGH;
        let place = self.centre.xz() + up.xz().as_dvec2();
        let at = nearest(ground, place);
        let [bare, top] = [ground.bare_height(at), ground.untouched_height(at)].map(|y| f64::from(y.unwrap_or(0.0)));
        let down = (top - DEEPEST_CUT).max(bare + 0.03) + f64::from(BLADE[1]) - self.centre.y;
        let on_skids = upright(ground, place) * Quat::from_rotation_y(self.heading());
        let rotation = self.rotation.slerp(on_skids, self.lowered) * Quat::from_rotation_y(PLOUGH_ANGLE);
        (up.lerp(up.with_y((down as f32).clamp(up.y - 1.2, up.y + 0.5)), self.lowered), rotation)
    }

    pub fn step(&mut self, ground: &mut SoftGround, pedals: Pedals, dt: f32) -> Result<()> {
        self.steer +=
            (pedals.left * 0.6 / (1.0 + 0.1 * self.velocity.length()) - self.steer).clamp(-1.6 * dt, 1.6 * dt);
        self.lowered += (f32::from(pedals.ploughs) - self.lowered).clamp(-1.5 * dt, 1.5 * dt);
        let (mut force, mut torque) = (Vec3::NEG_Y * GRAVITY * KILOGRAMS, Vec3::ZERO);
        let mut bear = |felt: &Felt, arm: Vec3| {
            force += Vec3::from(felt.force());
            torque += Vec3::from(felt.torque()) + arm.cross(felt.force().into());
        };
        for index in 0..4 {
            let (arm, spin) =
                (self.rotation * self.wheels[index].place, self.wheels[index].felt.as_ref().map_or(0.0, Felt::spin));
            let most = TORQUE.min(WATTS / spin.abs());
            let engine = (EAGERNESS * (pedals.speed / RADIUS - spin)).clamp(-most, most);
            let [engine, brake] = if pedals.speed == 0.0 { [0.0, BRAKE] } else { [engine, 0.0] };
            let motion = self.motion(arm, self.steering(index)).driven(engine, brake);
            let wheel = &mut self.wheels[index];
            let felt = wheel.felt.insert(wheel.contact.step(ground, motion, dt)?);
            wheel.turned = (wheel.turned + felt.spin() * dt) % std::f32::consts::TAU;
            bear(felt, arm);
        }
        if self.lowered > 0.0 {
            let (arm, rotation) = self.plough_pose(ground);
            let motion = self.motion(arm, rotation);
            bear(&self.plough.step(ground, motion, dt)?, arm);
        }

        self.velocity += force / KILOGRAMS * dt;
        self.spin += self.rotation * (self.rotation.inverse() * torque / INERTIA) * dt;
        self.rotation = (Quat::from_scaled_axis(self.spin * dt) * self.rotation).normalize();
        let free = self.centre + (self.velocity * dt).as_dvec3();
        self.centre = confine(ground, free, 4.0);
        self.velocity = if self.centre == free { self.velocity } else { self.velocity.y * Vec3::Y };
        // Its body touches nothing, so one that has rolled over is stood on its wheels again.
        if (self.rotation * Vec3::Y).y < 0.3 {
            *self = Driver::new(ground, self.centre.xz());
        }
        Ok(())
    }

    fn hub(&self, wheel: &Wheel) -> DVec3 {
        let hanging = self.centre + (self.rotation * wheel.place).as_dvec3();
        hanging.with_y(wheel.felt.as_ref().map_or(hanging.y, |felt| felt.pose().position().to_array()[1]))
    }

    /// The truck, and its plough while that is not quite up.
    pub fn figures(&self, ground: &SoftGround, [truck, plough]: [MeshId; 2], tint: Vec3) -> Vec<Figure> {
        let position = self.position();
        let wheel = |(index, wheel): (usize, &Wheel)| {
            let rotation = self.steering(index) * Quat::from_rotation_x(wheel.turned);
            Mat4::from_rotation_translation(rotation, (self.hub(wheel) - position).as_vec3())
        };
        let joints = [Mat4::from_quat(self.rotation)].into_iter().chain(self.wheels.iter().enumerate().map(wheel));
        let (arm, rotation) = self.plough_pose(ground);
        let blade =
            (self.lowered > 0.0).then(|| Figure { rotation, ..Figure::still(plough, self.centre + arm.as_dvec3()) });
        [Figure { posture: Posture::Joints(joints.collect()), tint, ..Figure::still(truck, position) }]
            .into_iter()
            .chain(blade)
            .collect()
    }

    /// What the tyres throw up in `seconds`, which is the more the faster they turn.
    pub fn kicks(&self, seconds: f32) -> impl Iterator<Item = Kick> {
        let forward = self.rotation * Vec3::Z;
        self.wheels.iter().filter_map(move |wheel| {
            let felt = wheel.felt.as_ref().filter(|felt| felt.is_touching())?;
            let (speed, slip) = (felt.spin() * RADIUS, felt.slip().max(0.0));
            Some(Kick {
                at: self.hub(wheel) - ((forward * speed.signum() + Vec3::Y * 0.4) * RADIUS).as_dvec3(),
                velocity: (Vec3::Y * (1.0 + 0.3 * speed.abs()) - (0.1 + 0.5 * slip) * speed * forward)
                    .clamp_length_max(8.0),
                count: (40.0 * (1.0 + 2.0 * slip) * speed.abs() * seconds).min(100.0).round() as u32,
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use gouge::Soil;

    use super::*;
    use crate::snow::setting::BOG_DEPTH;

    /// How far it goes along z in so many seconds.
    fn drive(truck: &mut Driver, ground: &mut SoftGround, pedals: Pedals, seconds: u32) -> f64 {
        let start = truck.centre.z;
        for _ in 0..45 * seconds {
            truck.step(ground, pedals, 1.0 / 45.0).unwrap();
            ground.advance(1.0 / 45.0).unwrap();
        }
        truck.centre.z - start
    }

    fn parked(soil: Soil, depth: f32) -> (Driver, SoftGround) {
        let mut ground = SoftGround::builder([100.0; 2]).soil(soil).depth(depth).build().unwrap();
        let mut truck = Driver::new(&ground, DVec2::new(50.0, 20.0));
        drive(&mut truck, &mut ground, Pedals::default(), 1);
        (truck, ground)
    }

    const ONWARD: Pedals = Pedals { speed: CRUISE, left: 0.0, ploughs: false };

    #[test]
    fn it_slows_in_mud() {
        let [on_sand, in_mud] = [Soil::SAND, Soil::MUD]
            .map(|soil| parked(soil, 0.4))
            .map(|(mut truck, mut ground)| drive(&mut truck, &mut ground, ONWARD, 4));
        assert!(on_sand > 12.0 && (3.0..0.8 * on_sand).contains(&in_mud), "{on_sand} {in_mud}");
    }

    #[test]
    fn it_bogs_down_in_deep_mud_and_gains_ground_by_rocking() {
        let (mut truck, mut ground) = parked(Soil::MUD, BOG_DEPTH);
        drive(&mut truck, &mut ground, ONWARD, 2);
        let stuck = drive(&mut truck, &mut ground, ONWARD, 4);
        let rocks = [[(Pedals { speed: -CRUISE, ..ONWARD }, 2), (ONWARD, 4)]; 3].concat();
        let gained: f64 = rocks.iter().map(|&(pedals, seconds)| drive(&mut truck, &mut ground, pedals, seconds)).sum();
        assert!(stuck < 0.3 && gained > 2.0, "{stuck} {gained}");
    }

    #[test]
    fn its_plough_clears_a_road_and_leaves_a_bank() {
        let (mut truck, mut ground) = parked(Soil::SNOW, 0.22);
        assert!(drive(&mut truck, &mut ground, Pedals { ploughs: true, ..ONWARD }, 5) > 8.0);
        let across = Vec::from_iter((0..60).map(|step| ground.moved([47.0 + 0.1 * step as f32, 27.0]).unwrap()));
        assert!(across[30] < -0.15 && across.iter().any(|&rise| rise > 0.2), "{across:?}");
    }
}
