//! The drawn surface is kept between queries, and no answer may show it. A clone keeps nothing, so it is the reference.

use gouge::internal::{Random, without_simd};
use gouge::{Heightmap, Press, Shape, SoftGround, Soil};

/// Bumps, 4 m a side, in each preset and then in a mix of all three.
pub(super) fn levels() -> [SoftGround; 4] {
    let map = |scale: f32| Heightmap::from_fn([6, 5], |[x, z]| ((x * 7 + z * 3) % 5) as f32 * scale).unwrap();
    let plan = |soil| SoftGround::builder([4.01, 4.0]).origin([-1.3, 2.0, 0.7]).heights(map(0.02)).soil(soil);
    let south = Heightmap::from_samples([1, 4], [0.0, 0.0, 0.6, 1.0]).unwrap();
    let mixed = plan(Soil::SAND).soil_where(Soil::SNOW, map(0.2)).soil_where(Soil::MUD, south);
    [plan(Soil::SNOW), plan(Soil::SAND), plan(Soil::MUD), mixed].map(|plan| plan.build().unwrap())
}

fn place(random: &mut Random) -> [f32; 2] {
    [random.between(-1.29, 2.7), random.between(0.71, 4.69)]
}

pub(super) fn roll_a_ball(ground: &mut SoftGround, random: &mut Random) {
    let ([x, z], y) = (place(random), random.between(2.25, 2.5));
    let from = [x + random.between(-0.6, 0.6), y, z + random.between(-0.6, 0.6)];
    ground.apply(&Press::new(&Shape::sphere(0.25), [x, y, z]).swept_from(from)).unwrap();
}

/// Does one of the things that change the surface, and says which.
pub(super) fn change(ground: &mut SoftGround, snapshot: &mut SoftGround, random: &mut Random) -> u32 {
    let kind = random.below(10);
    match kind {
        0 => ground.refill(random.between(0.0, 0.02)).unwrap(),
        1 => ground.set_blur(random.between(0.0, 0.3)).unwrap(),
        2 => *snapshot = ground.snapshot(),
        3 => ground.restore(snapshot),
        4 => ground.clear_region(place(random), place(random)).unwrap(),
        #[cfg(feature = "save")]
        5 => {
            let mut peer = ground.clone();
            let mut cursor = peer.cursor();
            roll_a_ball(&mut peer, random);
            peer.refill(0.001).unwrap();
            ground.apply_delta(&peer.delta(&mut cursor).unwrap()).unwrap();
        }
        _ => roll_a_ball(ground, random),
    }
    kind
}

/// The bits of a height and a normal at each place.
fn answers(ground: &SoftGround, places: impl Iterator<Item = [f32; 2]>) -> Vec<[u32; 4]> {
    let answer = |place: [f32; 2]| {
        let [x, y, z] = ground.normal(place).unwrap();
        [ground.height(place).unwrap(), x, y, z].map(f32::to_bits)
    };
    places.map(answer).collect()
}

#[test]
fn answers_are_those_of_a_ground_that_was_never_asked() {
    let mut random = Random(1);
    let places: Vec<_> = (0..80).map(|_| place(&mut random)).collect();
    for mut ground in levels() {
        let (mut snapshot, untouched) = (ground.snapshot(), answers(&ground, places.iter().copied()));
        let mut pressed = 0;
        for step in 0..40 {
            let kind = change(&mut ground, &mut snapshot, &mut random);
            let warm = answers(&ground, places.iter().copied());
            // In another order too, so that each block finds other leavings in the thread's workspace.
            let mut cold = answers(&ground.clone(), places.iter().rev().copied());
            cold.reverse();
            assert!(warm == cold, "step {step}, of kind {kind}");
            pressed += warm.iter().zip(&untouched).filter(|(now, then)| now != then).count();
        }
        assert!(pressed > 80, "{pressed}");
    }
}

#[test]
fn threads_and_processors_agree() {
    let mut random = Random(2);
    let places: Vec<_> = (0..500).map(|_| place(&mut random)).collect();
    for mut ground in levels() {
        (0..12).for_each(|_| roll_a_ball(&mut ground, &mut random));
        let due = without_simd(|| answers(&ground.clone(), places.iter().copied()));
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert!(answers(&ground, places.iter().copied()) == due));
            }
        });
    }
}

#[test]
fn what_is_kept_stays_within_its_budget() {
    let mut ground = SoftGround::builder([60.0; 2]).soil(Soil::SNOW).build().unwrap();
    ground.press(&Shape::cuboid([25.0, 0.5, 25.0]), [30.0, 0.7, 30.0]).unwrap();
    // The middles of twice as many blocks as fit.
    let places = (0..90 * 90).map(|index| [index % 90, index / 90].map(|v| 6.56 + 0.32 * v as f32));
    let used = allocation_counter::measure(|| {
        places.for_each(|place| assert!((ground.height(place).unwrap() - 0.2).abs() < 1e-4));
    });
    assert!(used.bytes_max < 5_000_000, "{}", used.bytes_max);
    assert_eq!(allocation_counter::measure(|| _ = ground.normal([40.0, 7.0])).count_total, 0);
}

/// Bounds that were too low would let a grazing ray through a rim, or through a bump between the heightmap's samples.
#[test]
fn grazing_rays_pass_through_nothing() {
    let mut random = Random(3);
    for mut ground in levels() {
        (0..10).for_each(|_| roll_a_ball(&mut ground, &mut random));
        let mut hits = 0;
        for _ in 0..150 {
            let ([x, z], (sine, cosine)) = (place(&mut random), random.between(0.0, 6.3).sin_cos());
            let (y, fall) = (random.between(2.3, 2.5), random.between(-0.01, 0.03));
            let hit = ground.ray_cast([x, y, z], [cosine, -fall, sine], 6.0);
            let depth_under = |run: f32| Some(ground.height([x + cosine * run, z + sine * run])? - (y - fall * run));
            let end = hit.map_or(5.9, |hit| hit.distance() / fall.hypot(1.0));
            // It may graze a crest for less than half a texel, which is under three of these steps.
            let steps = (0..(end / 0.005) as u32).map(|step| depth_under(step as f32 * 0.005) > Some(1e-5));
            assert!(steps.collect::<Vec<_>>().windows(4).all(|under| under.contains(&false)), "{hit:?}");
            if hit.is_some() && end > 0.0 {
                assert!(depth_under(end).unwrap().abs() < 1e-4, "{hit:?}");
                hits += 1;
            }
        }
        assert!(hits > 15, "{hits}");
    }
}

#[test]
fn a_ray_finds_the_tallest_rim_that_sand_can_pile() {
    for repose in [15.0, 34.0, 60.0] {
        let soil = Soil::SAND.repose_degrees(repose).rim(1.0).roughness(1.0);
        let mut ground = SoftGround::builder([6.0; 2]).depth(2.0).soil(soil).build().unwrap();
        // A moat, which throws its sand from all sides on the island in its middle.
        for [x, z] in [[1.8, 3.0], [4.2, 3.0], [3.0, 1.8], [3.0, 4.2]] {
            ground.press(&Shape::cuboid([1.08, 1.0, 1.08]), [x, 1.0, z]).unwrap();
        }
        let top = ground.height([3.0, 3.0]).unwrap();
        let hit = ground.ray_cast([3.0, 9.0, 3.0], [0.0, -1.0, 0.0], 20.0).unwrap();
        assert!(top > 2.01 && (9.0 - hit.distance() - top).abs() < 1e-5, "{top} at {repose}");
        assert!(ground.ray_cast([2.2, top - 0.005, 3.0], [1.0, 0.0, 0.0], 0.9).is_some());
    }
}
