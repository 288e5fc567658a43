//! Weather, water, and the freeing of filled tiles.

use gouge::internal::{Random, ground_parts};
use gouge::{Brush, Cursor, Error, Heightmap, Shape, SoftGround, Weather};

use super::flat;

const PIT: [f32; 2] = [9.0, 9.0];

/// With a pit 0.2 m deep and 1 m wide.
fn pitted() -> SoftGround {
    let mut ground = flat();
    ground.press(&Shape::cuboid([0.5; 3]), [PIT[0], 0.6, PIT[1]]).unwrap();
    ground
}

#[track_caller]
fn assert_near(found: Option<f32>, due: f32, tolerance: f32) {
    assert!(found.is_some_and(|found| (found - due).abs() <= tolerance), "{found:?} is not {due}");
}

/// Two spells of four seconds, and a clear one of eight.
fn weathered(mut frames: impl FnMut() -> Vec<f32>) -> SoftGround {
    let mut ground = pitted();
    ground.stain(&Brush::circle(9), PIT, [200, 0, 0]).unwrap();
    let storm = Weather::CLEAR.snowfall(0.003).rain(0.001).flood(0.07);
    for weather in [storm, Weather::CLEAR.wind([-6.0, 8.0]).flood(-0.01), Weather::CLEAR, Weather::CLEAR] {
        ground.set_weather(weather).unwrap();
        frames().into_iter().for_each(|seconds| ground.advance(seconds).unwrap());
    }
    ground
}

#[test]
fn weather_does_what_its_rates_say_at_any_frame_rate() {
    for rate in [1, 24, 60, 144, 1000] {
        let ground = weathered(|| vec![1.0 / rate as f32; 4 * rate]);
        assert_near(ground.depth(PIT), 0.2 - 4.0 * 0.003 - 4.0 * 0.0005, 1e-6);
        assert_near(ground.water_level(), 4.0 * 0.07 - 4.0 * 0.01, 1e-6);
        assert_near(Some(ground.wetness()), 4.0 * 0.001 / 0.01 - 12.0 / 600.0, 1e-6);
        assert_eq!(ground.stain_at(PIT), Some([200, 0, 0, 184]));
    }
}

#[test]
fn frames_that_add_up_to_the_same_time_give_the_same_hash() {
    let (whole, mut random) = (weathered(|| vec![4.0]).hash(), Random(3));
    for _ in 0..5 {
        let uneven = || {
            let mut cuts = Vec::from_iter((0..500).map(|_| random.below(1 << 22)).chain([0, 1 << 22]));
            cuts.sort_unstable();
            cuts.windows(2).map(|pair| (pair[1] - pair[0]) as f32 / (1 << 20) as f32).collect()
        };
        assert_eq!(weathered(uneven).hash(), whole);
    }
    assert_eq!(whole, 9_346_563_094_969_749_857);
}

#[test]
fn a_fall_too_light_for_one_frame_still_adds_up() {
    let mut ground = pitted();
    ground.set_weather(Weather::CLEAR.snowfall(4e-7)).unwrap();
    (0..500_000).for_each(|_| ground.advance(0.001).unwrap());
    assert_near(ground.depth(PIT), 0.1998, 1e-6);
}

#[test]
fn only_a_wind_above_the_threshold_drifts() {
    for (wind, filled) in [([0.0, 0.0], 0.0), ([3.0, -4.0], 0.0), ([10.0, 0.0], 0.005), ([-12.0, 16.0], 0.06)] {
        let mut ground = pitted();
        ground.set_weather(Weather::CLEAR.wind(wind)).unwrap();
        ground.advance(10.0).unwrap();
        assert_near(ground.depth(PIT), 0.2 - filled, 1e-6);
    }
}

#[test]
fn ground_that_has_dried_and_drained_hashes_as_if_it_had_never_been_wet() {
    let mut ground = pitted();
    for (weather, wetness) in [(Weather::CLEAR.rain(0.01).flood(0.1), 1.0), (Weather::CLEAR.flood(-1.0), 0.9945)] {
        ground.set_weather(weather).unwrap();
        ground.advance(3.3).unwrap();
        assert_near(Some(ground.wetness()), wetness, 1e-6);
        assert_ne!(ground.hash(), pitted().hash());
    }
    ground.set_weather(Weather::CLEAR.wind([-0.0; 2])).unwrap();
    ground.advance(600.0).unwrap();
    assert_eq!((ground.water_level(), ground.wetness(), ground.hash()), (None, 0.0, pitted().hash()));
}

#[test]
fn puddles_lie_in_ruts_and_a_flood_covers_all() {
    for slope in [0.0, 0.08, 0.15, 0.3] {
        let heights = Heightmap::from_fn([2, 2], |[x, _]| 20.0 * slope * x as f32).unwrap();
        let mut ground = SoftGround::builder([20.0; 2]).origin([0.0, 7.0, 0.0]).heights(heights).build().unwrap();
        ground.press(&Shape::cuboid([0.5; 3]), [9.0, 7.6 + 9.0 * slope, 9.0]).unwrap();
        assert_eq!(ground.water_depth(PIT), Some(0.0));
        // The pit is 0.2 m deep, and the water 4 mm and 0.25 m times the dryness squared below its brim.
        // On a slope that is the top about 0.6 m downhill of its middle.
        for (wetness, due) in [(0.02, 0.0), (0.3, 0.0735), (0.6, 0.156), (1.0, 0.196)] {
            ground.set_wetness(wetness).unwrap();
            assert_near(ground.water_depth(PIT), (due - 0.6 * slope).max(0.0), 1e-3 + 0.03 * slope);
            assert_eq!(ground.water_depth([3.0, 3.0]), Some(0.0));
        }
        ground.set_water_level(Some(7.5 + 9.0 * slope)).unwrap();
        assert_near(ground.water_depth(PIT), 0.4, 1e-3);
        assert_near(ground.water_depth([9.0, 3.0]), 0.2, 1e-3);
        assert_near(ground.water_depth([19.0, 3.0]), (0.2 - 10.0 * slope).max(0.0), 1e-3);
        assert_near(ground_parts(ground.changes(&mut Cursor::new())).water_level, 0.5 + 9.0 * slope, 1e-5);
        assert_eq!(ground.water_depth([-1.0, 3.0]), None);
    }
}

#[test]
fn filled_tiles_are_freed_a_few_a_frame_and_the_hash_does_not_notice() {
    let mut ground = SoftGround::new([2000.0; 2]).unwrap();
    for [x, z] in [[30.0, 30.0], [1900.0, 700.0]] {
        ground.press(&Shape::cuboid([10.0, 0.5, 10.0]), [x, 0.7, z]).unwrap();
        ground.stain(&Brush::circle(200), [x, z], [90, 0, 0]).unwrap();
    }
    ground.press(&Shape::sphere(0.3), [500.0, 0.3, 1500.0]).unwrap();
    ground.refill(0.1).unwrap();
    let (full, hashes, mut cursor) = (ground.memory(), (ground.hash(), ground.region_hashes()), Cursor::new());
    drop(ground.changes(&mut cursor));
    for frame in 0..100 {
        if frame % 2 == 0 { ground.advance(0.016) } else { ground.refill(0.0) }.unwrap();
        let parts = ground_parts(ground.changes(&mut cursor));
        assert!(
            parts.layers.prints.tiles.len() <= 8 && parts.layers.prints.tiles.iter().all(|(_, tile)| tile.is_none())
        );
        assert!(
            parts.layers.stains.tiles.len() <= 8 && parts.layers.stains.tiles.iter().all(|(_, tile)| tile.is_none())
        );
    }
    println!("{full} bytes fell to {}", ground.memory());
    assert!(full > 7_000_000 && ground.memory() < 200_000);
    assert_eq!((ground.hash(), ground.region_hashes()), hashes);
    assert_near(ground.depth([500.0, 1500.0]), 0.2, 1e-3);
}

#[test]
fn a_frame_of_weather_allocates_nothing() {
    let mut ground = pitted();
    ground.set_weather(Weather::CLEAR.snowfall(0.001).rain(0.001).flood(0.01)).unwrap();
    let frames = || (0..100).for_each(|_| ground.advance(0.016).unwrap());
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}

#[test]
fn bad_rates_and_levels_are_refused_by_name() {
    let mut ground = pitted();
    for bad in [f32::NAN, f32::INFINITY, -2e9, 2e9] {
        let results = [
            ("snowfall", ground.set_weather(Weather::CLEAR.snowfall(bad))),
            ("rain", ground.set_weather(Weather::CLEAR.snowfall(0.1).rain(bad))),
            ("wind", ground.set_weather(Weather::CLEAR.wind([1.0, bad]))),
            ("flood", ground.set_weather(Weather::CLEAR.flood(bad))),
            ("water_level", ground.set_water_level(Some(bad))),
            ("wetness", ground.set_wetness(bad)),
            ("seconds", ground.advance(bad)),
        ];
        for (due, result) in results {
            assert!(matches!(result, Err(Error::Invalid { name, .. }) if name == due), "{due} took {bad}");
        }
    }
    assert_eq!(ground.hash(), pitted().hash());
    ground.set_weather(Weather::CLEAR.snowfall(1.0).rain(1.0).wind([100.0, 0.0]).flood(10.0)).unwrap();
    (0..20_000).for_each(|_| ground.advance(1e6).unwrap());
    assert_eq!((ground.depth(PIT), ground.wetness(), ground.water_level()), (Some(0.0), 1.0, Some(1e9)));
}
