//! Contacts under a rigid-body solver.

use glam::{Quat, Vec3, vec3};

use super::body::Body;
use super::*;

const RATES: [f32; 3] = [30.0, 60.0, 240.0];
const BRAKED: Option<[f32; 2]> = Some([0.0, 5000.0]);

#[track_caller]
fn assert_rests(
    body: &mut Body,
    ground: &mut SoftGround,
    drive: Option<[f32; 2]>,
    rate: f32,
    what: impl std::fmt::Debug,
) {
    body.run(ground, drive, 5.0, rate);
    let before = body.position;
    let (jitter, creep) = (body.run(ground, drive, 4.0, rate), body.position.distance(before));
    assert!(jitter < 5e-3 && creep < 3e-4, "{what:?} at {rate} Hz: up to {jitter} m/s, and {creep} m in all");
}

#[test]
fn a_parked_truck_neither_creeps_nor_jitters() {
    for (soil, depth, degrees) in
        [(Soil::SAND, 0.3, 15.0), (Soil::SNOW, 0.2, 10.0), (Soil::MUD, 0.5, 0.0), (Soil::MUD, 0.0, 25.0)]
    {
        for (rate, is_sprung) in RATES.into_iter().flat_map(|rate| [(rate, true), (rate, false)]) {
            let mut ground = hillside(soil, depth, degrees);
            let mut truck = Body::truck(&ground, [8.0, 8.0], is_sprung);
            assert_rests(&mut truck, &mut ground, BRAKED, rate, (soil, depth, is_sprung));
            assert!((truck.position.z - 8.0).abs() < 0.6, "it slid to {}", truck.position);
        }
    }
}

#[test]
fn a_narrow_truck_that_is_dropped_across_a_slope_stops_swaying() {
    for (soil, rate, is_sprung) in SOILS.into_iter().flat_map(|soil| [(soil, 30.0, true), (soil, 60.0, false)]) {
        let mut ground = hillside(soil, 0.3, 6.0);
        let Body { position, contacts, .. } = Body::truck(&ground, [8.0, 8.0], is_sprung);
        let mut truck = Body::new(1600.0, vec3(0.7, 0.25, 1.8), position + Vec3::Y, contacts);
        truck.rotation = Quat::from_rotation_y(1.0);
        truck.run(&mut ground, BRAKED, 2.0, rate);
        assert_rests(&mut truck, &mut ground, BRAKED, rate, (soil, is_sprung));
    }
}

#[test]
fn every_shape_that_is_dropped_comes_to_rest_on_the_floor_of_its_print() {
    let sole = gouge::Image::from_fn([1, 1], |_| [255; 4]).unwrap();
    let shapes = [
        (Shape::cuboid([0.4, 0.3, 0.6]), vec3(0.4, 0.3, 0.6), 0.3),
        (Shape::sphere(0.3), Vec3::splat(0.24), 0.3),
        (Shape::capsule(0.2, 0.5), vec3(0.17, 0.6, 0.17), 0.2),
        (Shape::stamp(&sole, [0.5, 0.9]), vec3(0.25, 0.05, 0.45), 0.0),
    ];
    for (soil, rate) in SOILS.into_iter().flat_map(|soil| RATES.map(|rate| (soil, rate))) {
        for (index, (shape, half, under)) in shapes.clone().into_iter().enumerate() {
            let (mut ground, mut body) = (field(soil, 0.4), Body::solid(shape, 120.0, half, vec3(8.0, 1.0, 8.0)));
            body.rotation = Quat::from_rotation_y(0.4) * Quat::from_rotation_z(if index == 2 { 1.5 } else { 0.1 });
            assert_rests(&mut body, &mut ground, None, rate, (soil, index));
            let floor = 0.4 - ground.depth([body.position.x, body.position.z]).unwrap();
            assert!(
                (body.position.y - under - floor).abs() < 0.03,
                "{soil:?} {index} {rate}: {} over {floor}",
                body.position
            );
        }
    }
}

#[test]
fn a_crate_that_tumbles_onto_its_edge_stops_rocking() {
    for (soil, rate) in SOILS.into_iter().flat_map(|soil| [(soil, 60.0), (soil, 240.0)]) {
        let mut ground = field(soil, 0.25);
        let mut body = Body::solid(Shape::cuboid([0.3; 3]), 60.0, Vec3::splat(0.3), vec3(8.0, 1.2, 8.0));
        body.spin = vec3(1.0, 0.0, 2.0);
        body.run(&mut ground, None, 3.0, rate);
        assert_rests(&mut body, &mut ground, None, rate, soil);
    }
}

#[test]
fn a_truck_goes_as_far_at_any_rate_and_less_far_in_mud() {
    let distance = |soil, rate| {
        let mut ground = field(soil, 0.3);
        let mut truck = Body::truck(&ground, [8.0, 3.0], true);
        truck.run(&mut ground, BRAKED, 1.0, rate);
        truck.run(&mut ground, Some([600.0, 0.0]), 4.0, rate);
        assert!((truck.position.x - 8.0).abs() < 0.2, "it veered to {}", truck.position);
        truck.position.z - 3.0
    };
    let [slow, usual, fast] = RATES.map(|rate| distance(Soil::SAND, rate));
    assert!(usual > 4.0 && distance(Soil::MUD, 60.0) < usual / 2.0, "{usual}");
    assert_within(slow, fast, 0.08, "30 Hz");
    assert_within(usual, fast, 0.05, "60 Hz");
}

#[test]
fn a_rut_steers_a_wheel() {
    let sideways = |offset: f32| {
        let mut ground = field(Soil::MUD, 0.6);
        ground.press(&Shape::cuboid([0.14, 0.5, 4.0]), [8.0 + offset, 0.95, 7.0]).unwrap();
        let motion = Motion::new([8.0, 0.0, 5.0]).velocity([0.0, 0.0, 2.0]).spin([2.0 / RADIUS, 0.0, 0.0]);
        wheel(1000.0).feel(&ground, motion, 0.01).unwrap().force()[0]
    };
    assert!(sideways(0.1) > 100.0 && sideways(-0.1) < -100.0 && sideways(0.0).abs() < 1.0, "{}", sideways(0.1));
}

#[test]
fn a_blade_that_is_too_deep_stalls_a_truck() {
    let mut ground = field(Soil::SAND, 0.8);
    let mut truck = Body::truck(&ground, [8.0, 3.0], true);
    truck.run(&mut ground, BRAKED, 1.0, 60.0);
    let mut blade = Contact::new(Shape::cuboid([1.5, 0.6, 0.04]), 1600.0).pushes();
    for step in 0..600 {
        truck.step(&mut ground, Some([700.0, 0.0]), 1.0 / 60.0);
        let motion = Motion::new(truck.position.with_y(1.25) + 2.4 * Vec3::Z).velocity(truck.velocity);
        truck.velocity += Vec3::from(blade.step(&mut ground, motion, 1.0 / 60.0).unwrap().force()) / 1600.0 / 60.0;
        assert!(step < 480 || truck.velocity.length() < 0.05, "{} at step {step}", truck.velocity);
    }
    assert!(truck.position.z < 4.5, "{}", truck.position);
}

#[test]
fn what_starts_deep_in_the_ground_comes_up_gently_and_what_is_in_a_tunnel_feels_nothing() {
    let mut ground = field(Soil::SAND, 0.3);
    let mut buried = Body::solid(Shape::sphere(0.5), 50.0, Vec3::splat(0.4), vec3(8.0, -0.3, 8.0));
    assert!(buried.run(&mut ground, None, 3.0, 60.0) < 3.5 && buried.position.y > 0.5, "{}", buried.position);
    assert!(!Contact::new(Shape::sphere(0.5), 50.0).step(&mut ground, [4.0, -2.0, 4.0], 0.02).unwrap().is_touching());
    let mut flung = Body::solid(Shape::sphere(0.1), 5.0, Vec3::splat(0.08), vec3(4.0, 9.0, 8.0));
    flung.velocity.y = -60.0;
    flung.run(&mut ground, None, 4.0, 30.0);
    assert!(flung.position.y > 0.05, "it fell through to {}", flung.position);
}
