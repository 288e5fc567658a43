//! Where particles come from, how they look, and what happens when there are too many.

use gouge::{Edit, Image};
use gouge_wgpu::Error;

use super::*;

/// Solid land in which every pixel has a colour of its own.
fn motley() -> PixelTerrain {
    PixelTerrain::from_image(&Image::from_fn([250, 250], |[x, y]| [x as u8, y as u8, 77, 255]).unwrap())
}

#[test]
fn debris_starts_at_the_removed_pixels_in_their_colours() {
    let mut scene = Scene::new(motley(), 1 << 15);
    scene.terrain.carve(&Brush::circle(20), [100, 110]);
    let before = scene.terrain.clone();
    let kind = scene.kind(DEBRIS);

    for at in [[120, 120], [150, 130]] {
        let report = scene.terrain.apply(&Edit::carve(Brush::explosion(128), at).debris());
        scene.particles.debris(report.debris(), &Burst::new(kind, at.map(|v| v as f32))).unwrap();
    }
    // A later edit in the same frame recolours the tiles that the debris came from.
    scene.terrain.paint(&Brush::circle(300), [125, 125], [0, 0, 0]);
    scene.step(1.0 / 60.0);

    let all = (0..250).flat_map(|x| (0..250).map(move |y| [x, y]));
    let removed =
        all.filter(|&at| before.is_solid(at) && !scene.terrain.is_solid(at)).map(|at| (at, before.colour(at)));
    let mut born = Vec::from_iter(scene.read().iter().map(|particle| (pixel(particle), particle.colour)));
    born.sort();
    assert!(born.len() > 9000);
    assert_eq!(born, Vec::from_iter(removed));
}

#[test]
fn a_blast_and_a_camera_move_in_one_frame_draw_the_debris_where_the_land_was() {
    let mut scene = Scene::new(motley(), 4096);
    let (kind, before) = (scene.kind(DEBRIS), scene.terrain.clone());
    scene.step(0.0);
    let report = scene.terrain.apply(&Edit::carve(Brush::circle(12), [190, 140]).debris());
    scene.particles.debris(report.debris(), &Burst::new(kind, [190.0, 140.0])).unwrap();
    scene.camera = scene.camera.with_centre([180.0, 150.0]);
    scene.step(1.0 / 60.0);
    for (index, drawn) in (0..).zip(scene.picture()) {
        let at = scene.camera.at([index % 64, index / 64]).pixel();
        assert_eq!(drawn, if scene.terrain.is_solid(at) { [0; 4] } else { before.colour(at) }, "{at:?}");
    }
}

#[test]
fn the_newest_replace_the_oldest_and_are_counted() {
    let mut scene = Scene::new(PixelTerrain::blank([64, 64]).unwrap(), 1000);
    let burst = Burst::new(scene.kind(DEBRIS), [32.0, 32.0]);
    let reds = |scene: &Scene, red| scene.read().iter().filter(|particle| particle.colour[0] == red).count();
    for red in [1, 2, 3] {
        scene.particles.emit(400, [red, 0, 0], &burst).unwrap();
        scene.step(0.01);
    }
    assert_eq!([1, 2, 3].map(|red| reds(&scene, red)), [200, 400, 400]);
    assert_eq!(scene.counts(), [1000, 1200, 200]);

    scene.particles.emit(5000, [4, 0, 0], &burst).unwrap();
    scene.particles.emit(300, [5, 0, 0], &burst).unwrap();
    assert_eq!(scene.counts(), [1000, 6500, 5500]);
    assert_eq!([4, 5].map(|red| reds(&scene, red)), [700, 300]);
}

#[test]
fn particles_die_within_their_lifetime() {
    let mut scene = Scene::on_a_floor();
    let kind = scene.particles.add_kind(DEBRIS.lifetime(0.5, 1.0)).unwrap();
    scene.particles.emit(2000, WHITE, &Burst::new(kind, [300.0, 100.0])).unwrap();
    scene.step(0.0);
    assert_eq!(scene.run(0.45, 20.0).len(), 2000);
    assert!((850..1150).contains(&scene.run(0.3, 20.0).len()));
    assert_eq!(scene.run(0.4, 20.0).len(), 0);
    assert_eq!(scene.counts(), [0, 2000, 0]);
}

#[test]
fn eight_million_fit_the_default_limits() {
    let mut scene = Scene::new(PixelTerrain::blank([64, 64]).unwrap(), 8 << 20);
    let burst = Burst::new(scene.kind(DEBRIS), [32.0, 32.0]);
    scene.particles.emit(8 << 20, WHITE, &burst).unwrap();
    scene.step(0.0);
    assert_eq!(scene.read().len(), 8 << 20);
}

#[test]
fn bad_values_are_refused_by_name() {
    let mut scene = Scene::on_a_floor();
    let kind = scene.kind(DEBRIS);
    let named =
        |result: Result<(), Error>, name: &str| assert!(result.unwrap_err().to_string().contains(name), "{name}");
    named(scene.particles.add_kind(DEBRIS.bounce(1.5)).map(drop), "bounce");
    named(scene.particles.add_kind(DEBRIS.lifetime(2.0, 1.0)).map(drop), "lifetime");
    named(scene.particles.emit(1, WHITE, &Burst::new(kind, [f32::NAN, 0.0])), "centre");
    named(scene.particles.set_wind([f32::INFINITY, 0.0]), "wind");
    named(Scene::on_a_floor().particles.emit(1, WHITE, &Burst::new(kind, [0.0, 0.0])), "kind");
    named(
        PixelParticles::new(&gpu().device, FORMAT, ParticleOptions::default().capacity(u32::MAX)).map(drop),
        "particles",
    );
    assert_eq!(scene.counts(), [0; 3]);
}
