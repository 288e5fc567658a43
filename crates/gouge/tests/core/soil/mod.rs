//! Forces and moved soil.

mod bodies;
mod body;
mod laws;
mod moving;
mod refusals;
mod sharing;
mod weather;

use gouge::{Contact, Felt, Heightmap, Motion, Pose, Rect, Shape, SoftGround, Soil};

const SOILS: [Soil; 3] = [Soil::SAND, Soil::SNOW, Soil::MUD];
const RADIUS: f32 = 0.4;
const WIDTH: f32 = 0.25;

fn field(soil: Soil, depth: f32) -> SoftGround {
    SoftGround::builder([24.0, 24.0]).depth(depth).soil(soil).build().unwrap()
}

/// It rises along z, from 0.
fn hillside(soil: Soil, depth: f32, degrees: f32) -> SoftGround {
    let heights = Heightmap::from_samples([1, 2], [0.0, 24.0 * degrees.to_radians().tan()]).unwrap();
    SoftGround::builder([24.0, 24.0]).heights(heights).depth(depth).soil(soil).build().unwrap()
}

fn wheel(newtons: f32) -> Contact {
    Contact::new(Shape::wheel(RADIUS, WIDTH), newtons / 9.81).load(newtons)
}

/// Means over the second half of a run.
#[derive(Debug, Default)]
struct Means {
    sinkage: f32,
    thrust: f32,
    resistance: f32,
}

/// Moves a contact 3 m from (8.003, 5), at a speed and an angle from z. `turning` gives it its spin or its belt.
fn haul(
    ground: &mut SoftGround,
    mut contact: Contact,
    [speed, rate, heading]: [f32; 3],
    turning: impl Fn(Motion, glam::Quat) -> Motion,
) -> Means {
    let (steps, turn) = ((3.0 / speed * rate) as usize, glam::Quat::from_rotation_y(heading));
    let velocity = turn * glam::Vec3::Z * speed;
    let step = |step: usize| {
        let pose = Pose::new(glam::vec3(8.003, 0.0, 5.0) + velocity * step as f32 / rate).rotated(turn);
        contact.step(ground, turning(Motion::new(pose).velocity(velocity), turn), 1.0 / rate).unwrap()
    };
    let felt = Vec::from_iter((0..steps).map(step)).split_off(steps / 2);
    let mean = |of: fn(&Felt) -> f32| felt.iter().map(of).sum::<f32>() / felt.len() as f32;
    Means { sinkage: mean(Felt::sinkage), thrust: mean(Felt::thrust), resistance: mean(Felt::resistance) }
}

fn roll(ground: &mut SoftGround, contact: Contact, slip: f32, way @ [speed, ..]: [f32; 3]) -> Means {
    haul(ground, contact, way, |motion, turn| motion.spin(turn * glam::Vec3::X * speed / RADIUS / (1.0 - slip)))
}

/// The soil over the untouched top, less that missing under it, in tenths of a millimetre on a texel.
fn surplus(ground: &SoftGround, texels: Rect) -> i64 {
    let places =
        (texels.min()[1]..texels.max()[1]).flat_map(|z| (texels.min()[0]..texels.max()[0]).map(move |x| [x, z]));
    let units = |metres: Option<f32>| (metres.unwrap() * 1e4).round() as i64;
    places.map(|texel| ground.texel_middle(texel)).map(|at| units(ground.moved(at)) - units(ground.depth(at))).sum()
}

fn settle(ground: &mut SoftGround) {
    for _ in 0..240 {
        ground.advance(1.0).unwrap();
    }
    assert!(!ground.is_sliding(), "it never came to rest");
}

#[track_caller]
fn assert_within(got: f32, due: f32, share: f32, what: impl std::fmt::Debug) {
    assert!((got - due).abs() <= share * due.abs(), "{what:?}: {got}, and not within {share} of {due}");
}
