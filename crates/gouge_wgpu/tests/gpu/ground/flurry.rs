//! Snow, rain and kicks, read back and held against the ground's CPU copy.

use glam::{DVec3, Vec3, vec3};
use gouge::{Place, Point, Press, Shape, SoftGround, Soil, Weather};
use gouge_wgpu::internal::{Speck, SpeckKind as Kind, read_specks};
use gouge_wgpu::{Error, GroundParticles, GroundView, ParticleOptions, Target};
use wgpu::TextureFormat;

use super::host::{Host, LAYER, MAGENTA, camera, flat, foot};

const STEP: f32 = 0.05;
const SNOW: Weather = Weather::CLEAR.snowfall(0.01);

struct Sky {
    host: Host,
    particles: GroundParticles,
    view: GroundView,
}

impl Sky {
    fn new(mut ground: SoftGround, weather: Weather, eye: Vec3) -> Sky {
        ground.set_weather(weather).unwrap();
        let host = Host::new(ground, eye.into());
        let target = Target::new(TextureFormat::Rgba8Unorm).depth(TextureFormat::Depth32Float).reversed_depth();
        let options = ParticleOptions::default().capacity(16_384);
        let particles = GroundParticles::new(&crate::gpu().device, target, options, &host.screen.renderer).unwrap();
        let mut sky = Sky { host, particles, view: camera(eye, eye - Vec3::Z, 1.0).1 };
        sky.host.settle(&[]);
        sky
    }

    fn step(&mut self, seconds: f32) -> Result<(), Error> {
        let (gpu, Sky { host, particles, view }) = (crate::gpu(), self);
        gpu.submit(|encoder| particles.prepare(&gpu.device, &gpu.queue, encoder, &host.screen.renderer, view, seconds))
    }

    /// The ground's own clock stands still, so that its prints do not fill.
    fn run(&mut self, steps: u32) -> Vec<Speck> {
        self.host.frame(&[]);
        (0..steps).for_each(|_| self.step(STEP).unwrap());
        read_specks(&self.particles, |buffer| crate::gpu().read_buffer(buffer))
    }

    /// A particle's height over the ground or its water.
    fn clearance(&self, speck: &Speck) -> f32 {
        let (ground, place) = (&self.host.ground, Place::precise([speck.position[0], speck.position[2]]));
        speck.position[1] as f32 - ground.height(place).unwrap() - ground.water_depth(place).unwrap()
    }
}

fn of(specks: &[Speck], kind: Kind) -> impl Iterator<Item = &Speck> {
    specks.iter().filter(move |speck| speck.kind == kind)
}

/// How far each particle moved that was of one kind at both times, without wrapping round.
fn moves(before: &[Speck], after: &[Speck], kind: Kind) -> Vec<DVec3> {
    let moved = |new: &Speck| {
        let old = before[before.binary_search_by_key(&new.slot, |old| old.slot).ok()?];
        Some(DVec3::from(new.position) - DVec3::from(old.position)).filter(|by| old.kind == kind && by.length() < 3.0)
    };
    of(after, kind).filter_map(moved).collect()
}

fn made_of(soil: Soil) -> SoftGround {
    SoftGround::builder([40.0, 40.0]).soil(soil).build().unwrap()
}

#[test]
fn flakes_rest_on_the_floor_of_a_rut_and_none_is_under_the_surface_even_16_km_out() {
    for middle in [20.0, 15_980.0] {
        let mut ground = flat(middle + 20.0);
        ground.apply(&Press::new(&Shape::cuboid([1.0, 0.2, 3.0]), [middle, 0.3, middle])).unwrap();
        let floor = ground.height([middle; 2]).unwrap();
        assert!(floor < LAYER - 0.15);
        let mut sky = Sky::new(ground, SNOW, vec3(middle, 1.5, middle));
        let specks = sky.run(40);
        // A place is looked up to the nearest 2 mm out there, which shows on the rut's walls.
        assert!(specks.iter().all(|speck| sky.clearance(speck) > -0.006));
        assert!(of(&specks, Kind::Resting).all(|speck| sky.clearance(speck) < 0.006));
        let off = |speck: &Speck, axis: usize| (speck.position[axis] - f64::from(middle)).abs();
        let in_rut: Vec<_> = of(&specks, Kind::Resting).filter(|s| off(s, 0) < 0.8 && off(s, 2) < 2.5).collect();
        assert!(in_rut.len() > 10, "{}", in_rut.len());
        assert!(in_rut.iter().all(|speck| (speck.position[1] as f32 - floor).abs() < 0.001));
    }
}

#[test]
fn wind_carries_flakes_and_drops_by_less_than_an_f32_can_tell_16_km_out() {
    let mut sky = Sky::new(flat(16_000.0), SNOW.rain(0.01).wind([3.0, -1.0]), vec3(15_980.0, 1.5, 15_980.0));
    let before = sky.run(4);
    sky.step(1e-4).unwrap();
    let after = sky.run(0);
    for (kind, fall) in [(Kind::Flake, 1.0), (Kind::Drop, 7.5)] {
        let moves = moves(&before, &after, kind);
        let mean = moves.iter().sum::<DVec3>() / moves.len() as f64 / 1e-4;
        assert!(mean.distance(DVec3::new(3.0, -fall, -1.0)) < 0.15, "{mean} for {kind:?}");
    }
}

#[test]
fn flakes_stay_where_they_are_as_the_camera_moves_and_surround_it_after_a_jump() {
    let mut sky = Sky::new(flat(400.0), SNOW, vec3(23.5, 1.5, 20.0));
    let before = sky.run(10);
    sky.view = camera(vec3(24.5, 1.5, 20.0), Vec3::ZERO, 1.0).1;
    sky.step(0.0).unwrap();
    let moves = moves(&before, &sky.run(0), Kind::Flake);
    assert!(moves.len() > before.len() * 3 / 4 && moves.iter().all(|by| by.length() < 1e-5));
    sky.view = camera(vec3(300.0, 1.5, 300.0), Vec3::ZERO, 1.0).1;
    let after = sky.run(1);
    assert!(after.len() > before.len() * 3 / 4);
    assert!(after.iter().all(|speck| (speck.position[0] - 300.0).abs() < 14.01 && sky.clearance(speck) > -0.001));
}

#[test]
fn the_count_follows_the_rate_down_to_no_work_at_all() {
    let mut sky = Sky::new(flat(40.0), Weather::CLEAR, vec3(20.0, 1.5, 20.0));
    assert_eq!((sky.run(1).len(), sky.particles.active()), (0, 0));
    let [heavy, light, none] = [0.01, 0.0025, 0.0].map(|rate| {
        sky.host.ground.set_weather(Weather::CLEAR.snowfall(rate)).unwrap();
        of(&sky.run(36), Kind::Flake).count() as f32
    });
    assert!(heavy > 2000.0 && (light / heavy - 0.5).abs() < 0.08, "{heavy} {light}");
    assert_eq!((none, sky.run(0).len(), sky.particles.active()), (0.0, 0, 0));
}

#[test]
fn drops_splash_on_the_ground_and_ripple_on_a_flood() {
    let mut sky = Sky::new(flat(40.0), Weather::CLEAR.rain(0.01), vec3(20.0, 1.5, 20.0));
    let dry = sky.run(30);
    assert!(of(&dry, Kind::Spray).count() > 100 && of(&dry, Kind::Ripple).count() == 0);
    assert!(dry.iter().all(|speck| sky.clearance(speck) > -0.001));
    sky.host.ground.set_water_level(Some(0.8)).unwrap();
    let flooded = sky.run(10);
    assert!(of(&flooded, Kind::Ripple).count() > 100);
    assert!(of(&flooded, Kind::Ripple).all(|speck| (speck.position[1] - 0.8).abs() < 0.001));
    assert!(flooded.iter().all(|speck| speck.position[1] > 0.799));
}

#[test]
fn a_kick_throws_what_lies_there_and_it_falls_back() {
    let cases =
        [(Soil::SNOW, None, Kind::Powder), (Soil::SAND, None, Kind::Grain), (Soil::MUD, Some(0.4), Kind::Spray)];
    for (soil, water, kind) in cases {
        let mut sky = Sky::new(made_of(soil), Weather::CLEAR, vec3(20.0, 1.5, 23.0));
        sky.host.ground.set_water_level(water).unwrap();
        sky.particles.kick([20.0, 0.0, 20.0], [1.0, 3.0, 0.0], 200).unwrap();
        let mut lowest = Vec::new();
        let flying = sky.run(3);
        assert_eq!(of(&flying, kind).filter(|speck| sky.clearance(speck) > 0.03).count(), 200);
        assert!(flying.iter().map(|speck| speck.position[0] - 20.0).sum::<f64>() / 200.0 > 0.03);
        assert_eq!(flying.iter().all(|speck| speck.colour[0] > speck.colour[2]), kind != Kind::Powder);
        for _ in 0..28 {
            lowest.extend(sky.run(2).iter().filter(|speck| sky.clearance(speck).abs() < 1e-3).map(|speck| speck.slot));
        }
        assert!((0..200).all(|i| lowest.contains(&flying[i].slot)));
        assert_eq!((sky.run(0).len(), sky.particles.active()), (0, 0));
    }
}

#[test]
fn presses_and_captures_kick_by_themselves_once_but_restores_and_plain_ground_do_not() {
    let (ball, eye) = (Shape::sphere(0.25), vec3(20.0, 1.5, 23.0));
    let near = |specks: &[Speck], x: f64| specks.iter().filter(|speck| (speck.position[0] - x).abs() < 0.5).count();
    let mut sky = Sky::new(made_of(Soil::SAND), Weather::CLEAR, eye);
    let press = Press::new(&ball, [18.0, 0.4, 20.0]);
    sky.host.ground.apply(&press).unwrap();
    let first = sky.run(2);
    assert!(first.len() > 50 && near(&first, 18.0) == first.len(), "{}", first.len());
    sky.host.ground.apply(&press).unwrap();
    sky.host.capture(&[foot(vec3(22.0, 0.2, 20.0))]);
    let second = sky.run(1);
    assert!(near(&second, 22.0) > 50 && second.len() - near(&second, 22.0) == first.len());

    let pressed = sky.host.ground.snapshot();
    sky.host.ground.clear();
    assert_eq!(sky.run(60).len(), 0);
    sky.host.ground.restore(&pressed);
    assert_eq!(sky.run(1).len(), 0);
    let mut plain = Sky::new(flat(40.0), Weather::CLEAR, eye);
    plain.host.ground.apply(&press).unwrap();
    assert_eq!(plain.run(1).len(), 0);
}

#[test]
fn a_kick_is_drawn_where_it_is_and_hidden_by_the_ground() {
    let mut sky = Sky::new(flat(16_000.0), Weather::CLEAR, vec3(15_000.0, 2.0, 15_000.0));
    sky.particles.kick([15_000.5, 2.5, 14_998.0], [0.0; 3], 300).unwrap();
    sky.run(1);
    let picture = sky.host.screen.picture(|pass| sky.particles.render(pass));
    let drawn: Vec<_> = (0..128 * 128).filter(|&i| picture.colours[i] != MAGENTA).collect();
    // A quarter of the way out, in a view whose half angle is 0.5.
    let out = 64.0 * 0.25 / 0.5f32.tan();
    let from_middle = |i: &usize| ((i % 128) as f32 - 64.0 - out).hypot((i / 128) as f32 - 64.0 + out);
    assert!(drawn.len() > 4 && drawn.iter().all(|i| from_middle(i) < 8.0), "{drawn:?}");

    sky.view = camera(vec3(15_000.5, -1.0, 15_000.0), vec3(15_000.5, 2.5, 14_998.0), 1.0).1;
    let bare = sky.host.look(sky.view);
    sky.step(0.0).unwrap();
    let both = sky.host.screen.picture(|pass| {
        sky.host.screen.renderer.render(pass);
        sky.particles.render(pass);
    });
    assert!(both.colours == bare.colours);
}

#[test]
fn bad_values_are_refused_and_lose_nothing() {
    let mut sky = Sky::new(flat(40.0), Weather::CLEAR, vec3(20.0, 1.5, 20.0));
    let new = |n| {
        GroundParticles::new(
            &crate::gpu().device,
            TextureFormat::Rgba8Unorm,
            ParticleOptions::default().capacity(n),
            &sky.host.screen.renderer,
        )
    };
    assert!(matches!((new(0), new(u32::MAX)), (Err(Error::Core(_)), Err(Error::TooLarge { .. }))));
    let at = Point::from([20.0, 1.0, 20.0]);
    assert!(matches!(sky.particles.kick([f32::NAN; 3], [0.0; 3], 1), Err(Error::Core(_))));
    assert!(matches!(sky.particles.kick(at, [f32::INFINITY; 3], 1), Err(Error::Core(_))));
    (0..128).for_each(|_| sky.particles.kick(at, [0.0; 3], 2).unwrap());
    assert!(matches!(sky.particles.kick(at, [0.0; 3], 1), Err(Error::TooLarge { .. })));
    assert!([-1.0, f32::NAN, f32::INFINITY].iter().all(|&seconds| matches!(sky.step(seconds), Err(Error::Core(_)))));
    let view = std::mem::replace(&mut sky.view, GroundView::shadow([[0.0; 4]; 4]));
    assert!(matches!(sky.step(STEP), Err(Error::Core(_))));
    sky.view = view;
    assert_eq!(sky.run(1).len(), 256);
    (0..2).for_each(|_| sky.particles.kick(at, [0.0; 3], u32::MAX).unwrap());
    assert_eq!(sky.run(1).len(), 4096);
}

#[test]
fn no_flake_falls_under_a_roof_even_on_a_turned_ground() {
    let mut ground = SoftGround::builder([40.0, 40.0])
        .origin([-20.0, 0.0, -20.0])
        .roof([1.0, 2.5, 0.0], [6.0, 2.0], 0.3)
        .build()
        .unwrap();
    ground.set_placement([50.0, 0.0, 50.0], 0.5).unwrap();
    let mut sky = Sky::new(ground, SNOW, vec3(50.0, 1.7, 50.0));
    let specks = sky.run(40);
    let sheltered = |speck: &&Speck| {
        sky.host.ground.is_sheltered(Place::precise([speck.position[0], speck.position[2]])) == Some(true)
    };
    let (above, below): (Vec<&Speck>, Vec<_>) =
        of(&specks, Kind::Flake).filter(sheltered).partition(|speck| speck.position[1] > 2.5);
    // One on the very edge may be over a sheltered texel.
    assert!(above.len() > 60 && below.len() <= 2, "{} and {}", above.len(), below.len());
    assert!(of(&specks, Kind::Resting).all(|speck| sky.clearance(speck).abs() < 0.01));
}
