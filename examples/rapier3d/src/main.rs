//! A truck in rapier3d, with no engine and no window. It parks on sand, drives into mud, and brakes.
//!
//! Rapier has only the chassis. Each wheel is a `Contact` on a spring, whose force is applied before each step.

use gouge::{Contact, Error, Heightmap, Motion, Shape, SoftGround, Soil};
use rapier3d::prelude::*;

const KILOGRAMS: f32 = 1600.0;
const STEPS_A_SECOND: u32 = 60;

fn main() -> Result<(), Error> {
    let mud = Heightmap::from_fn([1, 101], |[_, z]| f32::from(z > 30))?;
    let mut ground =
        SoftGround::builder([100.0, 100.0]).depth(0.3).soil(Soil::SAND).soil_where(Soil::MUD, mud).build()?;

    let mut physics = PhysicsWorld::default();
    let seconds = 1.0 / STEPS_A_SECOND as f32;
    physics.integration_parameters.dt = seconds;
    let chassis = RigidBodyBuilder::dynamic().translation(Vector::new(50.0, 1.2, 10.0)).can_sleep(false);
    let (truck, _) = physics.insert(chassis, ColliderBuilder::cuboid(0.8, 0.4, 1.9).mass(KILOGRAMS));
    let wheel = Contact::new(Shape::wheel(0.45, 0.35), KILOGRAMS / 4.0).suspension(40_000.0, 4000.0, 0.25);
    let corners = [[-0.9, 1.3], [0.9, 1.3], [-0.9, -1.3], [0.9, -1.3]];
    let mut wheels = corners.map(|[x, z]| (wheel.clone(), Vector::new(x, -0.45, z)));

    for step in 0..16 * STEPS_A_SECOND {
        let second = step / STEPS_A_SECOND;
        let (torque, brake) = if (2..9).contains(&second) { (700.0, 0.0) } else { (0.0, 3000.0) };
        let body = &mut physics.bodies[truck];
        body.reset_forces(true);
        body.reset_torques(true);
        for (index, (contact, place)) in wheels.iter_mut().enumerate() {
            let at = body.position().transform_point(*place);
            let motion = Motion::new(gouge::Pose::new(at).rotated(body.rotation().to_array()))
                .velocity(body.velocity_at_point(at))
                .spin(body.angvel())
                .driven(torque, brake);
            let felt = contact.step(&mut ground, motion, seconds)?;
            body.add_force_at_point(felt.force().into(), at, true);
            body.add_torque(felt.torque().into(), true);

            if index == 0 && step % STEPS_A_SECOND == 0 {
                let (speed, sunk, slip) = (body.linvel().z, felt.sinkage(), felt.slip());
                println!("{second:2} s: at {:5.1} m, {speed:5.2} m/s, sunk {sunk:.2} m, slip {slip:5.2}", at.z);
            }
        }
        physics.step();
        ground.advance(seconds)?;
    }
    Ok(())
}
