//! Loads, against Bekker's law with Wong's constants.

use gouge::{Error, Heightmap, Image, Load, Press, Presser, Shape, Soil};

use super::*;

/// Each soil with n, kc and kphi, from Wong, Theory of Ground Vehicles.
const WONG: [(Soil, [f64; 3]); 3] =
    [(Soil::SNOW, [1.6, 4.37, 196.72]), (Soil::SAND, [1.1, 0.99, 1528.43]), (Soil::MUD, [0.5, 0.77, 51.91])];
const LAYER: f32 = 0.6;
/// The middle of a texel, on the bare ground.
const SPOT: [f32; 3] = [2.01, 0.0, 2.01];
const PLACE: [f32; 2] = [SPOT[0], SPOT[2]];

fn of(soil: Soil) -> SoftGround {
    SoftGround::builder([8.0, 8.0]).depth(LAYER).soil(soil).build().unwrap()
}

fn bekker([n, kc, kphi]: [f64; 3], newtons: f32, area: f64, width: f64) -> f32 {
    (f64::from(newtons) / 1e3 / area / (kc / width + kphi)).powf(1.0 / n) as f32
}

fn deepest(mut ground: SoftGround, press: &Press) -> f32 {
    ground.apply(press).unwrap();
    depths(&ground, [50, 50], [100, 100]).into_iter().fold(0.0, f32::max)
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found}, not {expected}");
}

#[test]
fn a_plate_sinks_as_the_law_says_in_each_soil() {
    for (soil, constants) in WONG {
        for (width, pascals) in [(0.1, 10e3), (0.1, 30e3), (0.4, 20e3), (0.4, 0.0), (0.4, 1e7)] {
            let (area, plate) = (0.6 * width, Shape::cuboid([0.3, 0.05, width / 2.0]));
            let expected = bekker(constants, pascals * area, area.into(), width.into()).min(LAYER);
            let press = Press::new(&plate, turned(SPOT, [0.0, 1.0, 0.0], 0.7)).load(pascals * area);
            assert_near(deepest(of(soil), &press), expected, 1e-4);
            assert_near(
                of(soil).sinkage(PLACE, Load::new(pascals * area, area, width)).unwrap().unwrap(),
                expected,
                1e-6,
            );
        }
    }
}

#[test]
fn a_load_never_takes_a_shape_below_its_pose_or_adds_to_an_old_print() {
    let (mut ground, plate) = (of(Soil::SNOW), Shape::cuboid([0.2, 0.05, 0.2]));
    ground.apply(&Press::new(&plate, [2.01, 0.63, 2.01]).load(1e6)).unwrap();
    assert_near(ground.depth(PLACE).unwrap(), 0.02, 1e-4);
    (0..3).for_each(|_| ground.apply(&Press::new(&plate, SPOT).load(800.0)).unwrap());
    assert_near(ground.depth(PLACE).unwrap(), bekker(WONG[0].1, 800.0, 0.16, 0.4), 1e-4);
}

#[test]
fn a_sphere_and_a_wheel_sink_until_their_patches_bear_them() {
    let chord = |depth: f64| 2.0 * (0.4 * 0.4 - (0.4 - depth).max(0.0).powi(2)).sqrt();
    let ball = |depth: f64| (std::f64::consts::FRAC_PI_4 * chord(depth).powi(2), chord(depth));
    let wheel = |depth: f64| (0.25 * chord(depth), chord(depth).min(0.25));
    let shapes: [(Shape, &dyn Fn(f64) -> _); 2] = [(Shape::sphere(0.4), &ball), (Shape::wheel(0.4, 0.25), &wheel)];
    for ((soil, constants), (shape, patch)) in WONG.into_iter().flat_map(|soil| shapes.iter().map(move |s| (soil, s))) {
        for newtons in [50.0, 1000.0, 5000.0] {
            // Lowered a hundredth of a millimetre at a time.
            let borne = |&z: &f64| f64::from(bekker(constants, newtons, patch(z).0, patch(z).1)) <= z;
            let expected = (1..).map(|step| f64::from(step) * 1e-5).find(borne).unwrap() as f32;
            let (ground, rolled) = (of(soil), turned(SPOT, [1.0, 0.0, 0.0], 1.0));
            let load = ground.load_of(shape, rolled, newtons).unwrap();
            assert_near(ground.sinkage(PLACE, load).unwrap().unwrap(), expected, 3e-4);
            assert_near(deepest(ground, &Press::new(shape, rolled).load(newtons)), expected, 3e-4);
        }
    }
}

#[test]
fn a_tilted_shapes_patch_is_the_print_that_it_leaves_at_its_sinkage() {
    let ground = SoftGround::builder([2.0, 2.0]).texel(0.005).depth(3.0).build().unwrap();
    let print = |shape: &Shape, pose: Pose| {
        let mut ground = ground.clone();
        ground.press(shape, pose).unwrap();
        Vec::from_iter(
            texels([80, 80], [240, 240]).map(|at| ground.depth(at.map(|v| (v as f32 + 0.5) * 0.005)).unwrap()),
        )
    };
    for shape in [Shape::cuboid([0.3, 0.1, 0.2]), Shape::capsule(0.15, 0.3), Shape::wheel(0.35, 0.3)] {
        for (axis, radians) in [([0.0, 0.0, 1.0], 0.2), ([0.6, 0.0, 0.8], 0.9), ([0.48, 0.36, 0.8], 1.5)] {
            for newtons in [200.0, 3000.0] {
                let pose = turned([1.0, 2.0, 1.0], axis, radians);
                let load = ground.load_of(&shape, pose, newtons).unwrap();
                let (sinkage, sunk) = (ground.sinkage([1.0, 1.0], load).unwrap().unwrap(), print(&shape, pose));
                let lowest = sunk.iter().copied().fold(0.0, f32::max);
                let area = sunk.iter().filter(|&&depth| depth > lowest - sinkage).count() as f32 * 0.005 * 0.005;
                assert_near(load.area(), area, 0.06 * area);
                assert_near(deepest_loaded(&ground, &shape, pose, newtons), sinkage, 2e-4);
            }
        }
    }
}

fn deepest_loaded(ground: &SoftGround, shape: &Shape, pose: Pose, newtons: f32) -> f32 {
    let mut ground = ground.clone();
    ground.apply(&Press::new(shape, pose).load(newtons)).unwrap();
    ground.depth(pose.position().place()).unwrap()
}

#[test]
fn a_ski_that_lies_along_a_slope_bears_on_its_whole_length() {
    let heights = Heightmap::from_samples([2, 1], [-1.0, 3.0]).unwrap();
    let slope = SoftGround::builder([8.0, 8.0]).heights(heights).depth(LAYER).build().unwrap();
    let (ski, along) = (Shape::cuboid([0.85, 0.01, 0.05]), turned(SPOT, [0.0, 0.0, 1.0], 0.5_f32.atan()));
    let expected = bekker(WONG[0].1, 400.0, 0.17, 0.1);
    assert_near(deepest_loaded(&slope, &ski, along, 400.0), expected, 1e-4);
    assert!(deepest_loaded(&slope, &ski, SPOT.into(), 400.0) > 2.0 * expected);
}

#[test]
fn a_loaded_rut_is_the_same_at_any_frame_rate() {
    let hills = Heightmap::from_samples([5, 1], [0.0, 0.1, 0.0, 0.15, 0.0]).unwrap();
    for (heights, tolerance) in [(Heightmap::from_samples([1, 1], [0.0]).unwrap(), 1e-6), (hills, 3e-3)] {
        let [slow, fast] = [1, 120].map(|frames| {
            let mut ground = SoftGround::builder([8.0, 8.0]).heights(heights.clone()).soil(Soil::MUD).build().unwrap();
            let mut wheel = Presser::new(Shape::wheel(0.4, 0.25)).load(1500.0);
            for frame in 0..=frames {
                wheel.press(&mut ground, [1.0 + 6.0 * frame as f32 / frames as f32, 0.2, 2.0]).unwrap();
            }
            depths(&ground, [60, 90], [280, 20])
        });
        assert!(largest_difference(&slow, &fast) <= tolerance, "{}", largest_difference(&slow, &fast));
    }
}

#[test]
fn each_texel_is_capped_by_its_own_soil() {
    let ramp = Heightmap::from_samples([5, 1], [0.0, 0.0, 0.0, 1.0, 1.0]).unwrap();
    let mut ground = SoftGround::builder([8.0, 8.0]).soil(Soil::SAND).soil_where(Soil::MUD, ramp).build().unwrap();
    ground.apply(&Press::new(&Shape::cuboid([3.0, 0.1, 0.1]), [4.5, 0.0, 2.0]).load(24e3)).unwrap();
    for (i, depth) in (80..370).zip(depths(&ground, [80, 100], [290, 1])) {
        let expected = bekker(WONG[if i < 250 { 1 } else { 2 }].1, 24e3, 1.2, 0.2);
        assert_near(depth, expected, 1e-4);
        let asked = ground.sinkage(Place::precise(middle([i, 100])), Load::new(24e3, 1.2, 0.2));
        assert_near(asked.unwrap().unwrap(), expected, 1e-6);
    }
}

#[test]
fn a_tread_survives_the_cap_and_only_what_presses_bears() {
    // White and black bars, 4 cm each, in the first half of the columns.
    let pixel = |[x, z]: [i32; 2]| if x < 100 { [[255; 4], [0, 0, 0, 255]][z as usize / 10 % 2] } else { [0; 4] };
    let image = Image::from_rgba([200, 100], Vec::from_iter(texels([0, 0], [200, 100]).flat_map(pixel))).unwrap();
    for (soil, constants) in WONG {
        let mut ground = of(soil);
        ground.apply(&Press::new(&Shape::stamp(&image, [0.4, 0.4]), [2.0, 0.0, 2.0]).load(1500.0)).unwrap();
        let cap = bekker(constants, 1500.0, 0.08, 0.2);
        for (row, depth) in depths(&ground, [95, 90], [1, 20]).into_iter().enumerate() {
            assert_near(depth, if row / 2 % 2 == 0 { cap } else { cap - (cap / 2.0).min(0.02) }, 1e-4);
        }
    }
}

#[test]
fn a_fox_a_skier_and_a_truck_leave_different_tracks() {
    let (paw, ski, tyre) = (Shape::sphere(0.025), Shape::cuboid([0.85, 0.01, 0.05]), Shape::wheel(0.5, 0.3));
    let [fox, skier, truck] = [(paw, 30.0), (ski, 400.0), (tyre, 15e3)]
        .map(|(shape, newtons)| deepest(of(Soil::SNOW), &Press::new(&shape, SPOT).load(newtons)));
    assert!(skier < 0.06 && (0.12..0.2).contains(&fox) && truck > 0.4, "{fox}, {skier}, {truck}");
}

#[test]
fn shapes_with_no_area_sink_to_the_bare_ground() {
    let (ground, clear) = (of(Soil::SAND), Image::from_rgba([1, 1], vec![0; 4]).unwrap());
    let flat = [Shape::cuboid([0.0, 0.1, 0.1]), Shape::wheel(0.3, 0.0), Shape::stamp(&clear, [0.1, 0.1])];
    for shape in flat.into_iter().chain([Shape::sphere(0.0), Shape::capsule(0.0, 0.0)]) {
        for (newtons, expected) in [(0.0, 0.0), (100.0, LAYER)] {
            let load = ground.load_of(&shape, SPOT, newtons).unwrap();
            assert_eq!(ground.sinkage(PLACE, load).unwrap(), Some(expected));
            assert!(deepest(ground.clone(), &Press::new(&shape, SPOT).load(newtons)) <= expected);
        }
    }
}

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T, Error>) -> &'static str {
    match result {
        Err(Error::Invalid { name, .. }) => name,
        other => panic!("{other:?}"),
    }
}

#[test]
fn bad_loads_and_constants_are_refused_by_name() {
    let (mut ground, ball) = (of(Soil::MUD), Shape::sphere(0.3));
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(refused(ground.apply(&Press::new(&ball, SPOT).load(bad))), "load");
        assert_eq!(refused(Presser::new(ball.clone()).load(bad).move_to(SPOT)), "load");
        assert_eq!(refused(ground.load_of(&ball, SPOT, bad)), "load");
        assert_eq!(refused(ground.sinkage([-5.0, 0.0], Load::new(bad, 1.0, 1.0))), "load");
        assert_eq!(refused(ground.sinkage(PLACE, Load::new(1.0, bad.max(0.0), 1.0))), "a load's area");
        assert_eq!(refused(ground.sinkage(PLACE, Load::new(1.0, 1.0, bad))), "a load's width");
        for (name, [n, kc, kphi]) in
            [("n", [bad, 1.0, 1.0]), ("kc", [1.0, bad, 1.0]), ("kphi", [1.0, 0.0, bad.max(0.0)])]
        {
            assert_eq!(refused(SoftGround::builder([1.0, 1.0]).soil(Soil::MUD.bekker(n, kc, kphi)).build()), name);
        }
    }
    assert_eq!(ground.hash(), of(Soil::MUD).hash());
    assert_eq!(ground.sinkage([-5.0, 0.0], Load::new(1.0, 1.0, 1.0)).unwrap(), None);
}

#[cfg(feature = "serde")]
#[test]
fn a_load_is_replayed_with_its_press() {
    let mut wheel = Presser::new(Shape::wheel(0.4, 0.25));
    wheel.set_load(Some(900.5));
    let (mut ours, mut theirs) = (of(Soil::MUD), of(Soil::MUD));
    for x in [2.0, 3.0] {
        let press = wheel.move_to([x, 0.0, 2.0]).unwrap();
        let text = serde_json::to_string(&gouge::GroundRecord::from(&press)).unwrap();
        assert!(text.ends_with(r#"{"load":"900.5"}]}}"#), "{text}");
        ours.apply(&press).unwrap();
        theirs.replay(&serde_json::from_str(&text).unwrap(), &gouge::Catalogue::new()).unwrap();
    }
    assert_eq!(ours.hash(), theirs.hash());
    assert!((0.01..0.2).contains(&theirs.depth([2.5, 2.0]).unwrap()));
}

#[test]
fn a_shape_at_its_rest_height_prints_as_deep_as_its_load_sinks_on_any_slope() {
    let shapes =
        [Shape::sphere(0.5), Shape::capsule(0.2, 0.3), Shape::cuboid([0.3, 0.1, 0.2]), Shape::wheel(0.4, 0.25)];
    for gradient in [0.0, 0.3, 0.6] {
        let ramp = Heightmap::from_samples([2, 2], [0.0, 8.0 * gradient, 0.0, 8.0 * gradient]).unwrap();
        let hill = SoftGround::builder([8.0, 8.0]).texel(0.005).heights(ramp).depth(LAYER).build().unwrap();
        let [x, y, z] = hill.untouched_normal(PLACE).unwrap();
        assert!((x / y + gradient).abs() < 1e-5 && z == 0.0 && (x.hypot(y) - 1.0).abs() < 1e-6);
        for shape in &shapes {
            let at = |y| gouge::Pose::new([PLACE[0], y, PLACE[1]]).rotated([0.1, 0.3, 0.2, 0.9]);
            let sinkage = hill.sinkage(PLACE, hill.load_of(shape, at(0.0), 300.0).unwrap()).unwrap().unwrap();
            let mut ground = hill.clone();
            ground.press(shape, at(hill.rest_height(shape, at(0.0), 300.0).unwrap().unwrap())).unwrap();
            let near = texels([280, 280], [240, 240]).map(|texel| texel.map(|v| (v as f32 + 0.5) * 0.005));
            let found = near.map(|place| ground.depth(place).unwrap()).fold(0.0, f32::max);
            assert!((found - sinkage).abs() < 0.01, "{shape:?} at {gradient}: {found} for {sinkage}");
        }
        assert_eq!(hill.rest_height(&shapes[0], [9.0, 0.0, 1.0], 300.0).unwrap(), None);
        assert!(hill.rest_height(&shapes[0], SPOT, -1.0).is_err());
    }
}
