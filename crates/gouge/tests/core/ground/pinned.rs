//! One game's worth of soft ground, with its results pinned. `scripts/check-hashes` runs it on other processors.

use gouge::internal::Random;
use gouge::{Brush, Heightmap, Pose, Press, Shape, SoftGround, Soil, Weather};

use super::{quarters, solids};

/// Bumps under an uneven layer of three soils.
fn level() -> SoftGround {
    let map = |scale: f32| Heightmap::from_fn([7, 6], |[x, z]| ((x * 7 + z * 3) % 5) as f32 * scale).unwrap();
    let south = Heightmap::from_samples([1, 2], [0.0, 1.0]).unwrap();
    let plan = SoftGround::builder([6.0, 6.0]).heights(map(0.06)).depths(map(0.15));
    plan.soil(Soil::SAND).soil_where(Soil::SNOW, map(0.25)).soil_where(Soil::MUD, south).build().unwrap()
}

fn shapes() -> Vec<Shape> {
    solids().into_iter().chain([quarters()]).collect()
}

fn pose(random: &mut Random) -> Pose {
    let position = [(0.5, 5.5), (0.1, 0.6), (0.5, 5.5)].map(|(low, high)| random.between(low, high));
    Pose::new(position).rotated([(); 4].map(|()| random.between(-1.0, 1.0)))
}

/// Loaded presses of each shape, with stains and weather between them.
fn played() -> SoftGround {
    let (mut ground, mut random) = (level(), Random(7));
    ground.set_weather(Weather::CLEAR.snowfall(0.001).rain(0.0004).wind([7.0, 3.0]).flood(0.01)).unwrap();
    for shape in shapes().iter().cycle().take(15) {
        let press = Press::new(shape, pose(&mut random)).swept_from(pose(&mut random));
        ground.apply(&press.load(random.between(50.0, 4000.0))).unwrap();
        let splash = Brush::rectangle([40, 15]).rotated(random.between(0.0, 3.0)).unwrap();
        ground.stain(&splash, pose(&mut random).position().place(), (random.bits() as u32).to_le_bytes()).unwrap();
        ground.advance(random.between(0.0, 1.0)).unwrap();
    }
    ground
}

fn digest(values: impl Iterator<Item = f32>) -> u64 {
    values.fold(0, |hash, value| Random(hash ^ u64::from(value.to_bits())).bits())
}

/// If this changes, logs that players have kept no longer replay.
#[test]
fn loaded_presses_stains_and_weather() {
    assert_eq!(played().hash(), 10_967_671_461_196_071_230);
}

#[test]
fn heights_normals_rays_and_water() {
    let (ground, mut random) = (played(), Random(8));
    let answers = (0..100).flat_map(|_| {
        let [x, z] = [(); 2].map(|()| random.between(0.0, 6.0));
        let hit = ground.ray_cast([x, 1.0, z], [random.between(-0.5, 0.5), -1.0, 0.2], 3.0);
        let values = [ground.height([x, z]), ground.water_depth([x, z]), hit.map(|hit| hit.distance())];
        values.into_iter().flatten().chain(ground.normal([x, z]).unwrap())
    });
    assert_eq!(digest(answers), 15_972_460_384_503_240_879);
}

#[test]
fn rest_heights() {
    let (ground, mut random, shapes) = (level(), Random(9), shapes());
    let rest = |shape| ground.rest_height(shape, pose(&mut random), 900.0).unwrap().unwrap();
    assert_eq!(digest(shapes.iter().cycle().take(50).map(rest)), 4_118_367_722_049_379_258);
}
