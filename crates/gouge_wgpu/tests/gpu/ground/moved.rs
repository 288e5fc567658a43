//! Moved soil and piled snow as they are drawn, held against the CPU copy.

use glam::vec3;
use gouge::{Brush, Contact, Motion, Press, Shape, SoftGround, Soil, Weather, samples};

use super::host::*;
use super::looks::place_of;

/// Four pages meet here.
const CORNER: [f32; 2] = [5.12, 5.12];

fn worked() -> Host {
    let mut host = Host::new(SoftGround::builder([200.0; 2]).soil(Soil::SNOW).build().unwrap(), [5.0, 0.3, 5.0]);
    host.ground.dig(&Press::new(&Shape::cuboid([0.4; 3]), [4.0, 0.5, 5.0]), 9.0).unwrap();
    host.ground.dump(CORNER, 0.3).unwrap();
    host
}

#[test]
fn heaps_pits_and_treads_are_where_the_cpu_has_them_beside_stains_and_after_a_restore() {
    let mut host = worked();
    let (texels, before) = (around(CORNER, 1.8), host.ground.snapshot());
    host.assert_agrees(texels);
    let mut wheel =
        Contact::new(Shape::wheel(0.4, 0.3), 50.0).load(400.0).tread(Shape::stamp(&samples::tyre_tread(), [0.3, 0.48]));
    for step in 0..30 {
        let motion = Motion::new([5.5, 0.0, 3.6 + 0.1 * step as f32]).velocity([0.0, 0.0, 2.0]).spin([5.0, 0.0, 0.0]);
        wheel.step(&mut host.ground, motion, 0.05).unwrap();
    }
    host.ground.stain(&Brush::circle(30), CORNER, [150, 0, 0, 255]).unwrap();
    host.assert_agrees(texels);
    host.ground.refill(0.005).unwrap();
    host.assert_agrees(texels);
    host.ground.restore(&before);
    host.assert_agrees(texels);
}

#[test]
fn the_mesh_rises_with_a_heap_and_with_piled_snow() {
    let mut host = worked();
    host.ground.set_weather(Weather::CLEAR.snowfall(0.1).piles_up(true)).unwrap();
    for seconds in [0.0, 5.0] {
        host.ground.advance(seconds).unwrap();
        let picture = host.look(overhead(CORNER, 1.2, [CORNER[0], 1.0, CORNER[1]]));
        for pixel in 0..SIDE * SIDE {
            let (place, drawn) = (place_of(pixel, CORNER, 1.2), picture.height(pixel));
            assert!((drawn - host.ground.height(place).unwrap()).abs() < 0.005, "{drawn} at {place:?}");
        }
        // The view holds nothing but the heap's tip, which is higher than the level as it was built.
        let tip = vec3(CORNER[0], host.ground.height(CORNER).unwrap() - 0.05, CORNER[1]);
        let seen = host.look(camera(tip + vec3(2.0, 0.0, 0.0), tip, 0.1).1).colours;
        assert_ne!(seen[SIDE * SIDE / 2 + SIDE / 2], MAGENTA);
    }
}

#[test]
fn captures_count_from_moved_soil_even_far_from_every_focus() {
    for focus in [[5.0, 0.3, 5.0], [190.0, 0.3, 190.0]] {
        let mut host = worked();
        host.screen.renderer.set_foci([focus]).unwrap();
        host.settle(&[]);
        for place @ [x, z] in [[4.01, 5.01], [5.11, 5.11]] {
            let top = LAYER + host.ground.moved(place).unwrap();
            host.capture(&[foot(vec3(x, top - 0.06, z))]);
            assert!((host.ground.depth(place).unwrap() - 0.06).abs() < 1e-3, "{:?}", host.ground.depth(place));
        }
    }
}

#[test]
fn a_deep_print_in_sand_is_drawn_to_its_floor() {
    let ground = SoftGround::builder([20.0; 2]).depth(1.5).soil(Soil::SAND).build().unwrap();
    let mut host = Host::new(ground, [5.0, 1.5, 5.0]);
    host.ground.press(&Shape::cuboid([0.8; 3]), [5.0, 1.3, 5.0]).unwrap();
    host.settle(&[]);
    let texels = around([5.0, 5.0], 1.2);
    for (place, sunk) in places(texels).zip(host.screen.sunk(texels)) {
        assert!((1.5 - sunk - host.ground.height(place).unwrap()).abs() < 0.005, "{sunk} at {place:?}");
    }
    assert!(host.screen.deepest(texels) > 0.995);
}
