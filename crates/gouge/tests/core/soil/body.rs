//! A plain rigid body, stepped by semi-implicit Euler as game engines do.

use glam::{Mat3, Quat, Vec3, vec3};
use gouge::{Contact, Felt, Motion, Pose, Shape, SoftGround};

#[derive(Clone)]
pub struct Body {
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    pub spin: Vec3,
    kilograms: f32,
    /// About its own axes.
    inertia: Vec3,
    /// Each with its place on the body.
    pub contacts: Vec<(Contact, Vec3)>,
}

impl Body {
    /// With the inertia of a solid box.
    pub fn new(kilograms: f32, half: Vec3, position: Vec3, contacts: Vec<(Contact, Vec3)>) -> Body {
        let inertia = kilograms / 3.0 * (half.length_squared() - half * half);
        Body {
            position,
            rotation: Quat::IDENTITY,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            kilograms,
            inertia,
            contacts,
        }
    }

    pub fn solid(shape: Shape, kilograms: f32, half: Vec3, position: Vec3) -> Body {
        Body::new(kilograms, half, position, vec![(Contact::new(shape, kilograms), Vec3::ZERO)])
    }

    /// 1,600 kg, standing just over a place and square to the ground.
    pub fn truck(ground: &SoftGround, place: [f32; 2], is_sprung: bool) -> Body {
        let wheel = Contact::new(Shape::wheel(0.45, 0.35), 400.0);
        let wheel = if is_sprung { wheel.suspension(40_000.0, 4000.0, 0.25) } else { wheel };
        let corners =
            [[-0.8, 1.3], [0.8, 1.3], [-0.8, -1.3], [0.8, -1.3]].map(|[x, z]| (wheel.clone(), vec3(x, -0.4, z)));
        let up = Vec3::from(ground.untouched_normal(place).unwrap());
        let position = vec3(place[0], ground.untouched_height(place).unwrap(), place[1]) + 0.87 * up;
        Body {
            rotation: Quat::from_rotation_arc(Vec3::Y, up),
            ..Body::new(1600.0, vec3(0.9, 0.6, 2.0), position, corners.into())
        }
    }

    /// `drive` is each wheel's torque and brake.
    pub fn step(&mut self, ground: &mut SoftGround, drive: Option<[f32; 2]>, seconds: f32) -> Vec<Felt> {
        let (mut force, mut torque, mut all) = (Vec3::NEG_Y * 9.81 * self.kilograms, Vec3::ZERO, Vec::new());
        for (contact, place) in &mut self.contacts {
            let arm = self.rotation * *place;
            let motion = Motion::new(Pose::new(self.position + arm).rotated(self.rotation));
            let motion = motion.velocity(self.velocity + self.spin.cross(arm)).spin(self.spin);
            let felt = contact
                .step(ground, drive.map_or(motion, |[torque, brake]| motion.driven(torque, brake)), seconds)
                .unwrap();
            force += Vec3::from(felt.force());
            torque += Vec3::from(felt.torque()) + arm.cross(felt.force().into());
            all.push(felt);
        }
        ground.advance(seconds).unwrap();
        let axes = Mat3::from_quat(self.rotation);
        self.velocity += force / self.kilograms * seconds;
        self.spin += axes * (axes.transpose() * torque / self.inertia) * seconds;
        self.position += self.velocity * seconds;
        self.rotation = (Quat::from_scaled_axis(self.spin * seconds) * self.rotation).normalize();
        all
    }

    /// The greatest speed of any of its corners, over some seconds.
    pub fn run(&mut self, ground: &mut SoftGround, drive: Option<[f32; 2]>, seconds: f32, rate: f32) -> f32 {
        let speed = |_| (self.step(ground, drive, 1.0 / rate), self.velocity.length() + self.spin.length()).1;
        (0..(seconds * rate) as usize).map(speed).fold(0.0, f32::max)
    }
}
