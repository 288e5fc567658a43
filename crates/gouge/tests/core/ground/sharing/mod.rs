//! Snapshots, saves and deltas.

mod damage;
mod deltas;
mod golden;
mod looks;
mod ordering;
mod patches;
mod rollback;
mod saves;
mod snapshots;
mod soils;
mod weathered;

use gouge::internal::{Random, captured, ground_parts};
use gouge::{
    Brush, Captured, Cursor, Heightmap, Maker, Place, Press, Rect, Shape, SoftGround, SoftGroundBuilder, Weather,
};

use super::{middle, texels};

/// Not a whole number of tiles either way.
const TEXELS: [i32; 2] = [200, 150];

fn plan() -> SoftGroundBuilder {
    let heights = Heightmap::from_fn([5, 3], |[x, z]| 0.01 * x as f32 - 0.02 * z as f32).unwrap();
    SoftGround::builder([4.0, 3.0]).heights(heights)
}

fn level() -> SoftGround {
    plan().build().unwrap()
}

fn all_depths(ground: &SoftGround) -> Vec<f32> {
    let [x, _, z] = ground.origin().to_array();
    let depth = |[i, j]: [f64; 2]| ground.depth(Place::precise([x + i, z + j])).unwrap();
    texels([0, 0], TEXELS).map(middle).map(depth).collect()
}

fn all_stains(ground: &SoftGround) -> Vec<[u8; 4]> {
    let [x, _, z] = ground.origin().to_array();
    let stain = |[i, j]: [f64; 2]| ground.stain_at(Place::precise([x + i, z + j])).unwrap();
    texels([0, 0], TEXELS).map(middle).map(stain).collect()
}

#[track_caller]
fn assert_same(found: &SoftGround, due: &SoftGround) {
    assert!(all_depths(found) == all_depths(due), "the depths differ");
    assert!(all_stains(found) == all_stains(due), "the stains differ");
    let climate = |ground: &SoftGround| (ground.weather(), ground.wetness(), ground.water_level());
    assert_eq!(climate(found), climate(due));
    assert_eq!(found.hash(), due.hash());
}

fn step(ground: &mut SoftGround, [x, z]: [f32; 2]) {
    ground.press(&Shape::sphere(0.3), [x, 0.4, z]).unwrap();
}

/// What a renderer would capture now: depths in tenths of a millimetre, by texel.
fn capture(ground: &SoftGround, first: [i32; 2], size: [i32; 2], depth: impl Fn([i32; 2]) -> u16) -> Captured {
    let stamp = ground_parts(ground.changes(&mut Cursor::new())).stamp;
    captured(stamp, Rect::new(first, size.map(|side| side as u32)), texels(first, size).map(depth).collect())
}

fn anywhere(random: &mut Random) -> [f32; 2] {
    [random.between(0.0, 4.0), random.between(0.0, 3.0)]
}

/// One thing that a game might do. `past` gathers snapshots to go back to.
fn play(ground: &mut SoftGround, past: &mut Vec<SoftGround>, random: &mut Random) {
    past.push(ground.snapshot());
    let ([x, z], earlier) = (anywhere(random), &past[random.below(past.len() as u32) as usize]);
    match random.below(29) {
        0 => ground.clear(),
        1 | 2 => ground.clear_region([x, z], anywhere(random)).unwrap(),
        3 | 4 => ground.restore(earlier),
        5 => ground.resume(&earlier.to_save().unwrap()).unwrap(),
        6..=8 => ground.refill(random.between(0.0, 0.15)).unwrap(),
        9..=13 => {
            let brush = Brush::circle(random.below(50));
            ground.stain(&brush, [x, z], (random.bits() as u32).to_le_bytes()).unwrap();
        }
        14 => {
            let [snowfall, rain] = [0.02, 0.002].map(|most| random.between(-most, most).max(0.0));
            ground.set_weather(Weather::CLEAR.snowfall(snowfall).rain(rain).flood(0.01 * (x - 2.0))).unwrap();
        }
        15 => ground.set_weather(Weather::CLEAR).unwrap(),
        16 => ground.set_water_level((x > 1.0).then_some(z)).unwrap(),
        19 => drop(ground.dig(&Press::new(&Shape::sphere(0.3), [x, 0.4, z]), 0.02).unwrap()),
        20 => ground.dump([x, z], 0.01).unwrap(),
        21 => drop(ground.push(&Press::new(&Shape::sphere(0.2), [x, 0.4, z]).swept_from([x + 0.2, 0.4, z])).unwrap()),
        22 => ground.start_tracking(),
        23..=25 => {
            let maker =
                [Maker::new(1), Maker::new(2).throws_clumps(), Maker::new(3).lifetime(2.0)][random.below(3) as usize];
            ground
                .apply(&Press::new(&Shape::sphere(0.3), [x, 0.4, z]).swept_from([x + 0.2, 0.4, z]).by(maker))
                .unwrap();
        }
        17 | 18 => ground.advance(x).unwrap(),
        _ => ground.press(&Shape::sphere(0.3), [x, random.between(0.3, 0.55), z]).unwrap(),
    }
}

/// A ground after some turns of [`play`].
fn played(seed: u64) -> SoftGround {
    let (mut ground, mut past, mut random) = (level(), Vec::new(), Random(seed));
    (0..18).for_each(|_| play(&mut ground, &mut past, &mut random));
    ground
}

#[test]
fn a_peer_follows_a_ground_with_a_roof() {
    for seed in 0..8 {
        let mut ground = plan().roof([2.0, 2.0, 1.5], [1.9, 1.2], 0.4).build().unwrap();
        let (mut peer, mut cursor, mut past, mut random) = (ground.clone(), Cursor::new(), Vec::new(), Random(seed));
        for turn in 0..30 {
            play(&mut ground, &mut past, &mut random);
            peer.apply_delta(&ground.delta(&mut cursor).unwrap()).unwrap();
            assert_eq!(peer.hash(), ground.hash(), "seed {seed}, turn {turn}");
        }
    }
}
