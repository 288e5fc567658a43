//! Where loaded shapes stand, against plain geometry.

use gouge::internal::Random;
use gouge::{Heightmap, Point, Pose, Press, Shape, SoftGround, Soil};

use super::{depths, quarters, solids, turned};

const RADIUS: f32 = 0.55;

fn wheel() -> Shape {
    Shape::wheel(RADIUS, 0.4)
}

/// 10 m a side, with heights that change along z alone, sampled every 10 cm.
fn profile(height: impl Fn(u32) -> f32, layer: f32) -> SoftGround {
    let heights = Heightmap::from_fn([2, 101], |[_, z]| height(z)).unwrap();
    SoftGround::builder([10.0, 10.0]).heights(heights).depth(layer).soil(Soil::SAND).build().unwrap()
}

fn rest(ground: &SoftGround, shape: &Shape, z: f32, newtons: f32) -> f32 {
    ground.rest_height(shape, [5.0, 0.0, z], newtons).unwrap().unwrap()
}

/// Places a centimetre apart.
fn centimetres(from: f32, to: f32) -> impl Iterator<Item = f32> {
    (0..=((to - from) * 100.0) as u32).map(move |i| from + i as f32 * 0.01)
}

/// The height of a circle's middle when it is lowered onto the top along z, tried every millimetre.
fn envelope(ground: &SoftGround, z: f32, radius: f32) -> f32 {
    let offsets = (-1000..=1000).map(|i| radius * i as f32 / 1000.0);
    let top = |aside: f32| ground.untouched_height([5.0, (z + aside).clamp(0.0, 10.0)]).unwrap();
    offsets.map(|aside| top(aside) + (radius * radius - aside * aside).max(0.0).sqrt()).fold(f32::MIN, f32::max)
}

#[test]
fn a_wheel_follows_its_envelope_over_steps_ridges_and_ditches() {
    let profiles: [fn(u32) -> f32; 6] = [
        |z| if z >= 50 { 0.3 } else { 0.0 },
        |z| if z >= 50 { -0.3 } else { 0.0 },
        |z| if z >= 50 { 2.0 } else { 0.0 },
        |z| if z == 50 { 0.2 } else { 0.0 },
        |z| if (48..52).contains(&z) { -1.0 } else { 0.0 },
        |z| (z as f32 - 50.0).abs() * 0.07,
    ];
    for (index, height) in profiles.into_iter().enumerate() {
        for (layer, newtons) in [(0.0, 15e3), (0.05, 15e3), (0.5, 15e3), (0.5, 0.0)] {
            let ground = profile(height, layer);
            let sunk = layer + RADIUS - rest(&profile(|_| 0.0, layer), &wheel(), 5.0, newtons);
            for z in centimetres(4.0, 6.0) {
                let (found, due) = (rest(&ground, &wheel(), z, newtons), envelope(&ground, z, RADIUS) - sunk);
                // The reference misses a corner by up to a half of a millimetre, times the slope there.
                assert!((-1e-4..0.012).contains(&(found - due)), "profile {index} at {z}: {found}, not {due}");
            }
        }
    }
}

#[test]
fn a_crate_over_a_kerb_sinks_as_it_does_on_the_flat_and_never_dips() {
    let (ground, cuboid) = (profile(|z| if z >= 50 { 0.3 } else { 0.0 }, 0.5), Shape::cuboid([0.3, 0.2, 0.5]));
    let below = rest(&ground, &cuboid, 2.0, 20e3);
    for z in centimetres(4.0, 6.0) {
        let due = below + 0.3 * ((z + 0.5 - 4.9) / 0.1).clamp(0.0, 1.0);
        assert!((rest(&ground, &cuboid, z, 20e3) - due).abs() < 1e-4, "at {z}");
    }
}

#[test]
fn any_shape_with_no_load_just_touches_rough_ground_however_it_is_turned() {
    let mut random = Random(4);
    for (samples, bump) in [(5, 0.6), (21, 0.12), (67, 0.04)] {
        let mut map = |low: f32| {
            let values = Vec::from_iter((0..samples * samples).map(|_| random.between(low, low + bump)));
            Heightmap::from_samples([samples; 2], values).unwrap()
        };
        let level = SoftGround::builder([2.0, 2.0]).texel(0.005).heights(map(0.0)).depths(map(0.3)).build().unwrap();
        for shape in solids().iter().cycle().take(40) {
            let [x, z] = [(); 2].map(|()| random.between(0.7, 1.3));
            let rotation = [(); 4].map(|()| random.between(-1.0, 1.0));
            let at = |y: f32| Pose::new([x, y, z]).rotated(rotation);
            let y = level.rest_height(shape, at(0.0), 0.0).unwrap().unwrap();
            // The rasteriser shares none of its geometry. It can miss a corner by a texel.
            let prints = |y: f32| {
                let mut ground = level.clone();
                ground.press(shape, at(y)).unwrap();
                ground.hash() != level.hash()
            };
            assert!(!prints(y + 0.001), "{shape:?} is buried, on {samples} samples");
            assert!(prints(y - 0.015), "{shape:?} floats, on {samples} samples");
        }
    }
}

#[test]
fn on_a_plane_of_any_slope_a_shape_reaches_as_far_as_its_support_says() {
    for degrees in [-85.0_f32, -30.0, 0.0, 10.0, 45.0, 70.0, 89.0] {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let ground = profile(|z| (z as f32 - 50.0) * 0.1 * sine / cosine, 0.0);
        let reaches = [0.3, 0.1 + 0.3 * cosine, 0.1 * cosine + 0.2 * sine.abs(), 0.4, 0.4 * sine.abs()];
        for (shape, reach) in solids().iter().chain([&quarters()]).zip(reaches) {
            let found = rest(&ground, shape, 5.0, 500.0);
            assert!((found - reach / cosine).abs() < 1e-4 / cosine, "{shape:?} at {degrees}: {found}");
        }
    }
}

#[test]
fn a_blend_of_soils_is_a_ramp_on_which_no_shape_is_below_its_print() {
    let south = || Heightmap::from_samples([1, 2], [0.0, 1.0]).unwrap();
    let plan = |soil| SoftGround::builder([10.0, 10.0]).depth(0.6).soil(soil);
    let shapes = [(wheel(), RADIUS, 15e3), (Shape::sphere(0.4), 0.4, 3e3), (Shape::cuboid([0.2; 3]), 0.2, 5e3)];
    for [first, second] in [[Soil::SAND, Soil::MUD], [Soil::SNOW, Soil::SAND], [Soil::MUD, Soil::SNOW]] {
        let ground = plan(first).soil_where(second, south()).build().unwrap();
        for (shape, half_height, newtons) in &shapes {
            let ends = [first, second].map(|soil| rest(&plan(soil).build().unwrap(), shape, 5.0, *newtons));
            let path = Vec::from_iter(centimetres(0.0, 10.0).map(|z| rest(&ground, shape, z, *newtons)));
            for pair in path.windows(2) {
                let change = (pair[1] - pair[0]) * (ends[1] - ends[0]).signum();
                assert!((-2e-5..0.003).contains(&change), "{shape:?}: {pair:?}");
            }
            assert!((path[0] - ends[0]).abs() < 0.01 && (path[1000] - ends[1]).abs() < 0.01, "{shape:?}");
            for (z, y) in centimetres(0.0, 10.0).zip(path).skip(50).step_by(45).take(20) {
                let mut pressed = ground.clone();
                pressed.apply(&Press::new(shape, [5.0, y, z]).load(*newtons)).unwrap();
                let print = depths(&pressed, [250, (z * 50.0) as i32 - 1], [1, 3]).into_iter().fold(0.0, f32::max);
                assert!((0.6 - print - (y - half_height)).abs() < 1e-3, "{shape:?} at {z}");
            }
        }
    }
}

#[test]
fn where_four_soils_meet_over_an_uneven_layer_nothing_jumps() {
    let map = |samples: [f32; 4]| Heightmap::from_samples([2, 2], samples).unwrap();
    let mut plan = SoftGround::builder([10.0, 10.0]).depths(map([0.0, 0.6, 0.8, 0.3])).soil(Soil::SAND);
    plan = plan.soil_where(Soil::MUD, map([0.0, 1.0, 0.0, 1.0])).soil_where(Soil::SNOW, map([0.0, 0.0, 1.0, 0.6]));
    let ground = plan.soil_where(Soil::MUD.bekker(0.7, 16.0, 1262.0), map([0.0, 0.0, 0.0, 1.0])).build().unwrap();
    for x in [1.0, 4.0, 5.5, 8.0] {
        let rest = |z| ground.rest_height(&wheel(), turned([x, 0.0, z], [0.0, 1.0, 0.0], 0.5), 15e3).unwrap().unwrap();
        let path = Vec::from_iter(centimetres(0.0, 10.0).map(rest));
        assert!(path.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.005), "at {x}");
    }
}

#[test]
fn a_plank_bridges_a_strip_of_mud_and_a_wheel_rolls_down_into_it() {
    let strip = Heightmap::from_fn([1, 501], |[_, z]| f32::from((200..=300).contains(&z))).unwrap();
    let ground = SoftGround::builder([10.0, 10.0]).depth(0.6).soil(Soil::SAND).soil_where(Soil::MUD, strip);
    let (ground, plank) = (ground.build().unwrap(), Shape::cuboid([0.1, 0.05, 1.5]));
    assert_eq!(rest(&ground, &plank, 5.0, 15e3), rest(&ground, &plank, 1.6, 15e3));
    let [on_sand, in_mud] = [2.0, 5.0].map(|z| rest(&ground, &wheel(), z, 15e3));
    for z in centimetres(4.0, 5.0) {
        // It pivots on the last of the sand, which has half the share at 3.99 m.
        let pivoting = on_sand - RADIUS + (RADIUS * RADIUS - (z - 3.99).powi(2)).max(0.0).sqrt();
        assert!((rest(&ground, &wheel(), z, 15e3) - pivoting.max(in_mud)).abs() < 0.005, "at {z}");
    }
}

#[test]
fn at_the_edges_of_a_far_level_the_nearest_ground_counts() {
    let near = profile(|z| z as f32 * 0.05, 0.0);
    let heights = Heightmap::from_samples([1, 2], [0.0, 5.0]).unwrap();
    let far = SoftGround::builder([10.0, 10.0]).origin(Point::precise([1e8, 7.0, -1e8])).heights(heights);
    let far = far.depth(0.0).build().unwrap();
    for z in centimetres(0.0, 0.6).chain(centimetres(9.4, 10.0)) {
        let pose = Point::precise([1e8, 0.0, f64::from(z) - 1e8]);
        let found = far.rest_height(&wheel(), pose, 100.0).unwrap().unwrap() - 7.0;
        assert!((found - envelope(&near, z, RADIUS)).abs() < 1e-3, "at {z}");
    }
}

#[test]
fn the_least_and_the_greatest_shapes_rest_without_allocating() {
    let ground = profile(|z| if z == 30 { 1.0 } else { 0.0 }, 0.0);
    for (shape, due) in [(Shape::sphere(0.0), 0.0), (Shape::wheel(0.0, 0.0), 0.0), (Shape::cuboid([9.0; 3]), 10.0)] {
        let memory = allocation_counter::measure(|| assert!((rest(&ground, &shape, 5.0, 1e9) - due).abs() < 1e-3));
        assert_eq!(memory.count_total, 0);
    }
    assert!((100.0..=101.0).contains(&rest(&ground, &Shape::sphere(100.0), 5.0, 1e9)));
}
