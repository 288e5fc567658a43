//! Flight, collisions and rest.

use gouge::internal::Random;
use gouge::{Edges, Edit, Image, Layer};

use super::*;

#[test]
fn flight_follows_the_closed_form_at_any_frame_rate() {
    for fps in [10.0, 60.0, 240.0] {
        let mut scene = Scene::new(PixelTerrain::blank([32768, 64]).unwrap(), 16);
        scene.particles.set_wind([-30.0, 0.0]).unwrap();
        scene.throw(DEBRIS.drag(1.5), [32000.0, 10.0], [100.0, -200.0]);
        // With linear drag k, x(t) = x + u t + (v - u)(1 - exp(-k t)) / k, for a terminal velocity u.
        let along = |x: f64, v: f64, u: f64| x + u + (v - u) * (1.0 - (-1.5f64).exp()) / 1.5;
        let [x, y] = scene.run(1.0, fps)[0].position;
        assert!((x - along(32000.0, 100.0, -30.0)).abs() < 0.05, "{fps}: {x}");
        assert!((y - along(10.0, -200.0, 500.0 / 1.5)).abs() < 0.05, "{fps}: {y}");
    }
}

#[test]
fn a_bounce_and_a_slide_match_mechanics_at_any_frame_rate() {
    for fps in [30.0, 60.0, 240.0] {
        // Dropped from 90 px it lands at 0.6 s and 300 px/s, and tops out 0.3 s later at 22.5 px.
        let mut scene = Scene::on_a_floor();
        scene.throw(DEBRIS.drag(0.0).bounce(0.5), [50.5, 110.0], [0.0, 0.0]);
        let top = 200.0 - scene.run(0.9, fps)[0].position[1];
        assert!((top - 22.5).abs() < 1.0, "{fps}: {top}");

        // Coulomb friction stops it after v² / (2 μ g).
        let mut scene = Scene::on_a_floor();
        scene.throw(DEBRIS.drag(0.0).bounce(0.0).friction(0.5), [50.0, 199.99], [200.0, 0.0]);
        let stopped = scene.run(1.2, fps)[0];
        assert!((stopped.position[0] - 130.0).abs() < 4.0 && stopped.velocity == [0.0; 2], "{fps}: {stopped:?}");
    }
}

#[test]
fn no_speed_passes_a_one_pixel_wall_straight_or_diagonal() {
    // The inside of a diamond, cut off by a straight wall. Diagonal pixels touch only at corners.
    let ring = |x: i32, y: i32| (x - 150).abs() + (y - 150).abs();
    let walls = |[x, y]: [u32; 2]| [9, 9, 9, if ring(x as i32, y as i32) == 120 || x == 200 { 255 } else { 0 }];
    let walls = Image::from_fn([300, 300], walls).unwrap();
    for layers in [PixelTerrain::builder().destructible(walls.clone()), PixelTerrain::builder().indestructible(walls)] {
        let mut scene = Scene::new(layers.build().unwrap(), 2048);
        let kind = scene.kind(DEBRIS.bounce(1.0).drag(0.0).friction(0.0));
        scene.particles.emit(2000, WHITE, &Burst::new(kind, [150.0, 150.0]).speed(100.0, 20_000.0)).unwrap();
        let particles = scene.run(0.5, 20.0);
        assert_eq!(particles.len(), 2000);
        assert!(particles.iter().map(pixel).all(|[x, y]| ring(x, y) < 120 && x < 200));
    }
}

#[test]
fn none_is_ever_inside_solid_land() {
    let mut scene = Scene::new(PixelTerrain::builder().size([400, 300]).solid([90, 60, 30]).build().unwrap(), 1 << 15);
    let (kind, mut random) = (scene.kind(DEBRIS), Random(4));
    for frame in 0..60 {
        let at = [random.below(400), random.below(300)].map(|v| v as i32);
        if frame % 4 == 3 {
            let layer = if frame % 8 == 3 { Layer::Indestructible } else { Layer::Destructible };
            scene.terrain.apply(&Edit::fill(Brush::circle(25), at, WHITE).layer(layer));
        } else {
            let report = scene.terrain.apply(&Edit::carve(Brush::explosion(64), at).debris());
            scene
                .particles
                .debris(report.debris(), &Burst::new(kind, at.map(|v| v as f32)).speed(50.0, 900.0))
                .unwrap();
        }
        let particles = scene.run(1.0 / 30.0, 30.0);
        assert!(!particles.is_empty() && particles.iter().all(|particle| !scene.terrain.is_solid(pixel(particle))));
    }
}

#[test]
fn resting_particles_fall_when_the_land_goes_and_fly_when_a_blast_comes() {
    let mut scene = Scene::on_a_floor();
    scene.throw(DEBRIS, [100.5, 190.0], [0.0, 0.0]);
    scene.throw(DEBRIS, [400.5, 190.0], [0.0, 0.0]);
    let resting = scene.run(1.0, 60.0);
    assert_eq!(Vec::from_iter(resting.iter().map(pixel)), [[100, 199], [400, 199]]);
    assert_eq!(scene.run(0.2, 60.0), resting);

    scene.terrain.carve(&Brush::rectangle([20, 60]), [100, 200]);
    assert!(scene.run(1.0 / 60.0, 60.0)[0].velocity[1] > 0.0, "it falls in the very frame of the carve");
    assert_eq!(Vec::from_iter(scene.run(1.5, 60.0).iter().map(pixel)), [[100, 229], [400, 199]]);

    let (report, kind) =
        (scene.terrain.apply(&Edit::carve(Brush::circle(20), [375, 215]).debris()), scene.kind(DEBRIS));
    scene.particles.debris(report.debris(), &Burst::new(kind, [375.0, 215.0])).unwrap();
    let after = scene.run(0.1, 60.0);
    assert!(pixel(&after[0]) == [100, 229] && pixel(&after[1])[0] > 400 && pixel(&after[1])[1] < 199, "{:?}", after[1]);
}

#[test]
fn the_levels_edges_are_as_solid_as_the_terrain_says() {
    let mut scene = Scene::new(PixelTerrain::blank([100, 100]).unwrap(), 16);
    scene.terrain.set_edges(Edges::OPEN.bottom(true));
    scene.throw(DEBRIS, [50.5, 50.0], [0.0, 0.0]);
    scene.throw(DEBRIS, [50.5, 50.0], [-400.0, 0.0]);
    let particles = scene.run(2.0, 30.0);
    assert!(pixel(&particles[0]) == [50, 99] && pixel(&particles[1])[0] < 0, "{particles:?}");
}
