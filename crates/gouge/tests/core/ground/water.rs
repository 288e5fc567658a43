//! Puddles, against geometry and against a plain flood fill.

use gouge::internal::Random;
use gouge::{Heightmap, Press, Shape, SoftGround, Soil};

/// 20 m a side under 0.6 m of mud, rising along z.
fn hillside(slope: f32) -> SoftGround {
    let heights = Heightmap::from_samples([1, 2], [0.0, 20.0 * slope]).unwrap();
    SoftGround::builder([20.0; 2]).heights(heights).depth(0.6).soil(Soil::MUD).build().unwrap()
}

/// A rut along z, 0.25 m deep all the way.
fn rut(slope: f32, x: f32, [from, to]: [f32; 2]) -> Press {
    Press::new(&Shape::sphere(0.4), [x, 0.75 + slope * to, to]).swept_from([x, 0.75 + slope * from, from])
}

fn water_line(ground: &SoftGround, place: [f32; 2]) -> Option<f32> {
    ground.water_depth(place).filter(|&depth| depth > 0.0).map(|depth| depth + ground.height(place).unwrap())
}

#[test]
fn a_rut_on_a_slope_holds_one_level_pool_at_its_foot() {
    for slope in [0.02, 0.09, 0.25] {
        let mut ground = hillside(slope);
        ground.apply(&rut(slope, 10.0, [2.0, 18.0])).unwrap();
        ground.set_wetness(1.0).unwrap();
        let wet =
            Vec::from_iter((0..2000).filter_map(|cm| Some((cm, water_line(&ground, [10.0, cm as f32 / 100.0])?))));
        let (&(first, level), &(last, _)) = (wet.first().unwrap(), wet.last().unwrap());
        assert!(wet.iter().all(|(_, line)| (line - level).abs() < 1e-4), "it is not level on {slope}");
        // It spills where the rut ends, about 0.4 m past the ball's middle, and reaches up to where the floor is as high.
        assert!((level - (0.6 + slope * 1.55)).abs() < 0.01 + 0.1 * slope, "{level} on {slope}");
        let shore = (level - 0.35) / slope;
        assert!(first < 200 && (last as f32 / 100.0 - shore).abs() < 0.3, "{first} to {last}, not to {shore} m");
    }
}

#[test]
fn a_rut_over_a_hilltop_is_dry_there() {
    let heights = Heightmap::from_samples([1, 3], [0.0, 1.0, 0.0]).unwrap();
    let mut ground = SoftGround::builder([20.0; 2]).heights(heights).depth(0.6).soil(Soil::MUD).build().unwrap();
    for z in [2.0, 18.0] {
        ground.apply(&Press::new(&Shape::sphere(0.4), [10.0, 1.75, 10.0]).swept_from([10.0, 0.95, z])).unwrap();
    }
    ground.set_wetness(1.0).unwrap();
    assert_eq!([2.1, 10.0, 17.9].map(|z| water_line(&ground, [10.0, z]).is_some()), [true, false, true]);
}

#[test]
fn rain_gathers_in_a_bowl_and_rises_there_with_the_wetness() {
    let cone = Heightmap::from_fn([41, 41], |[x, z]| 0.02 * (x as f32 - 20.0).hypot(z as f32 - 20.0)).unwrap();
    let mut ground = SoftGround::builder([20.0; 2]).heights(cone).build().unwrap();
    ground.set_weather(gouge::Weather::CLEAR.rain(0.001)).unwrap();
    let depths = [(); 5].map(|()| ground.advance(2.0).map(|()| ground.water_depth([10.0, 10.0]).unwrap()).unwrap());
    assert!(depths.is_sorted() && depths[0] < 0.01 && (depths[4] - 0.146).abs() < 1e-3, "{depths:?}");
    // The cone rises 4 cm a metre, so the shore is 3.65 m out.
    let lines = [0.0, 2.0, 3.5, 3.8, 9.0].map(|out| water_line(&ground, [10.0 + out, 10.0]).map(|y| (y * 1e3).round()));
    assert_eq!(lines, [Some(446.0), Some(446.0), Some(446.0), None, None]);
}

#[test]
fn a_trench_downhill_drains_a_pit_and_filling_it_in_lets_the_pit_fill_again() {
    let mut ground = hillside(0.1);
    ground.apply(&rut(0.1, 10.0, [15.0, 15.5])).unwrap();
    ground.set_wetness(1.0).unwrap();
    let full = ground.water_depth([10.0, 15.0]).unwrap();
    let before = ground.snapshot();
    ground.apply(&rut(0.1, 10.0, [5.0, 15.0])).unwrap();
    assert!(
        full > 0.15 && ground.water_depth([10.0, 15.0]) == Some(0.0) && ground.water_depth([10.0, 5.0]) > Some(0.15)
    );
    ground.restore(&before);
    assert_eq!(ground.water_depth([10.0, 15.0]), Some(full));
}

#[test]
fn the_water_does_not_depend_on_what_was_asked_before() {
    let bumps = Heightmap::from_fn([6, 6], |[x, z]| ((x * 7 + z * 3) % 5) as f32 * 0.05 + 0.04 * x as f32).unwrap();
    let mut ground = SoftGround::builder([6.0; 2]).heights(bumps).depth(0.4).build().unwrap();
    let (mut random, mut past, mut wet) = (Random(3), vec![ground.snapshot()], 0);
    for turn in 0..60 {
        let mut point = || [random.between(0.0, 6.0), random.between(0.4, 0.8), random.between(0.0, 6.0)];
        let (from, to @ [x, _, z]) = (point(), point());
        match random.below(10) {
            0 => ground.refill(0.03).unwrap(),
            1 => ground.clear_region([x, z], [x + 0.7, z + 1.0]).unwrap(),
            2 => ground.restore(&past[random.below(past.len() as u32) as usize]),
            3 => ground.dump([x, z], 0.05).unwrap(),
            4 => drop(ground.dig(&Press::new(&Shape::sphere(0.4), to), 1.0).unwrap()),
            _ => ground.apply(&Press::new(&Shape::sphere(0.25), to).swept_from(from)).unwrap(),
        }
        ground.set_wetness(0.9).unwrap();
        past.push(ground.snapshot());
        let places = || (0..2500).map(|i| [i % 50, i / 50].map(|v| 0.05 + v as f32 * 0.12));
        let [kept, fresh] =
            [&ground, &ground.clone()].map(|ground| Vec::from_iter(places().map(|at| ground.water_depth(at))));
        assert!(kept == fresh, "after turn {turn}");
        wet += kept.iter().filter(|&&depth| depth > Some(0.01)).count();
    }
    assert!(wet > 5000, "{wet}");
}

#[test]
fn no_water_stands_where_a_flood_fill_finds_a_way_down() {
    let mut ground = hillside(0.06);
    let mut random = Random(5);
    for _ in 0..25 {
        let mut point = || {
            let [x, z] = [(); 2].map(|()| random.between(1.0, 5.0));
            [x, 0.06 * z + random.between(0.6, 0.75), z]
        };
        let from @ [x, y, z] = point();
        ground.apply(&Press::new(&Shape::sphere(0.2), [x + 0.5, y, z + 0.4]).swept_from(from)).unwrap();
    }
    ground.set_wetness(1.0).unwrap();
    // Over the drawn heights, each texel's spill height is relaxed from the edges of a square until none changes.
    let places = Vec::from_iter((0..300 * 300).map(|i| ground.texel_middle([i % 300, i / 300])));
    let heights = Vec::from_iter(places.iter().map(|&place| ground.height(place).unwrap()));
    let is_inner = |i: &usize| (1..299).contains(&(i % 300)) && (1..299).contains(&(i / 300));
    let mut spills = Vec::from_iter((0..heights.len()).map(|i| if is_inner(&i) { f32::MAX } else { heights[i] }));
    for i in (0..20).flat_map(|_| (0..heights.len()).chain((0..heights.len()).rev())).filter(is_inner) {
        spills[i] =
            [i - 1, i + 1, i - 300, i + 300].iter().fold(spills[i], |low, &j| low.min(spills[j])).max(heights[i]);
    }
    let depths = Vec::from_iter(places.iter().map(|&place| ground.water_depth(place).unwrap()));
    assert!((0..heights.len()).all(|i| depths[i] <= spills[i] - heights[i] + 0.005));
    assert!(depths.iter().filter(|&&depth| depth > 0.02).count() > 3000);
}
