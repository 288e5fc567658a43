//! Rims, slumped walls and ragged edges, against geometry.

use gouge::{Heightmap, Place, Press, Shape, SoftGround, Soil};

use super::{TEXEL, middle, texels};

const LAYER: f32 = 0.6;
/// The texels looked at, about a corner of four tiles.
const FIRST: [i32; 2] = [88, 88];
const SIDE: usize = 80;

fn of(soil: Soil) -> SoftGround {
    SoftGround::builder([8.0, 8.0]).depth(LAYER).soil(soil).build().unwrap()
}

/// Presses a box of this width and length, turned about y.
fn pit(mut ground: SoftGround, [x, z]: [f32; 2], depth: f32, radians: f32) -> SoftGround {
    let pose = super::turned([2.56, LAYER - depth + 0.5, 2.56], [0.0, 1.0, 0.0], radians);
    ground.apply(&Press::new(&Shape::cuboid([x / 2.0, 0.5, z / 2.0]), pose)).unwrap();
    ground
}

/// The surface's height over the untouched top, row by row.
fn rises(ground: &SoftGround) -> Vec<f32> {
    texels(FIRST, [SIDE as i32; 2]).map(|at| ground.height(Place::precise(middle(at))).unwrap() - LAYER).collect()
}

fn steepest_degrees(rises: &[f32]) -> f32 {
    let slope =
        |i: usize| (rises[i + 1] - rises[i - 1]).hypot(rises[i + SIDE] - rises[i - SIDE]) / (2.0 * TEXEL as f32);
    (SIDE..rises.len() - SIDE).map(slope).fold(0.0, f32::max).atan().to_degrees()
}

#[test]
fn a_rim_holds_its_soils_share_of_the_hole() {
    // Mud's share depends on where its lobes happen to fall.
    for (soil, range) in [(Soil::SNOW, 0.06..0.16), (Soil::MUD, 0.35..0.75), (Soil::SAND, 0.7..1.2)] {
        for (size, radians) in [([0.24, 0.24], 0.0), ([0.12, 0.28], 0.5), ([1.0, 0.12], 0.0), ([1.0, 0.16], 0.8)] {
            let rises = rises(&pit(of(soil), size, 0.05, radians));
            let [rim, hole] = [1.0, -1.0].map(|sign| rises.iter().map(|rise| (sign * rise).max(0.0)).sum::<f32>());
            assert!(range.contains(&(rim / hole)), "{soil:?} {size:?}: {}", rim / hole);
        }
    }
}

#[test]
fn walls_stand_at_their_repose() {
    for (soil, repose) in [(Soil::SAND, 34.0), (Soil::SAND.repose_degrees(45.0), 45.0)] {
        for (side, depth, radians) in [(0.24, 0.15, 0.0), (1.0, 0.24, 0.6), (0.3, 0.6, 0.6)] {
            let steepest = steepest_degrees(&rises(&pit(of(soil), [side; 2], depth, radians)));
            assert!((repose - 3.0..repose + 1.5).contains(&steepest), "{steepest} at {depth} m, not {repose}");
        }
    }
}

#[test]
fn a_wide_print_keeps_its_floor() {
    for soil in [Soil::SNOW, Soil::MUD, Soil::SAND] {
        for (depth, place) in [(0.24, [2.56, 2.56]), (0.24, [2.45, 2.66]), (0.55, [2.56, 2.56])] {
            let ground = pit(of(soil), [1.2; 2], depth, 0.0);
            assert!((ground.height(place).unwrap() - (LAYER - depth)).abs() < 2e-4, "{soil:?}");
        }
    }
}

#[test]
fn roughness_makes_a_straight_edge_wander() {
    let wander = |roughness| {
        let rises = rises(&pit(of(Soil::MUD.roughness(roughness)), [3.0, 0.4], 0.1, 0.0));
        let widths = || (0..SIDE).map(|x| (0..SIDE).filter(|z| rises[z * SIDE + x] < -0.05).count());
        widths().max().unwrap() - widths().min().unwrap()
    };
    assert!(wander(0.0) == 0 && (2..=8).contains(&wander(1.0)), "{}", wander(1.0));
}

#[test]
fn a_border_between_soils_makes_no_step() {
    // Sand takes over between x = 2.4 and 2.8, across a rut.
    let cover = Heightmap::from_fn([21, 2], |[x, _]| f32::from(x >= 7)).unwrap();
    let [mud, sand] = [Soil::MUD, Soil::SAND].map(|soil| soil.roughness(0.0));
    let ground = SoftGround::builder([8.0, 8.0]).depth(LAYER).soil(mud).soil_where(sand, cover).build().unwrap();
    let [mixed, mud, sand] = [ground, of(mud), of(sand)].map(|ground| rises(&pit(ground, [4.0, 0.3], 0.1, 0.0)));
    for (z, row) in mixed.chunks(SIDE).enumerate() {
        assert!((row[0] - mud[z * SIDE]).abs() < 1e-4 && (row[SIDE - 1] - sand[z * SIDE + SIDE - 1]).abs() < 1e-4);
        assert!(row.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.012), "{row:?}");
    }
}

#[test]
fn a_ray_hits_a_rim_above_the_untouched_top() {
    let ground = pit(of(Soil::MUD), [0.4; 2], 0.2, 0.0);
    let level = ground.ray_cast([0.5, LAYER + 0.03, 2.56], [1.0, 0.0, 0.0], 10.0).unwrap();
    assert!((1.6..1.86).contains(&level.distance()) && level.normal()[0] < 0.0, "{level:?}");
    for x in (0..60).map(|step| 2.0 + 0.01 * step as f32) {
        let down = ground.ray_cast([x, 2.0, 2.5], [0.0, -1.0, 0.0], 10.0).unwrap();
        assert!((2.0 - down.distance() - ground.height([x, 2.5]).unwrap()).abs() < 1e-4);
    }
}

#[test]
fn deep_snow_leans_and_leaves_no_ridge_between_two_legs() {
    let mut ground = of(Soil::SNOW);
    for x in [2.46, 2.66] {
        ground.press(&Shape::cuboid([0.07, 0.5, 3.0]), [x, 0.6, 2.56]).unwrap();
    }
    let sunk = |x: f32| {
        (0..100).map(|step| LAYER - ground.height([x, 1.5 + 0.02 * step as f32]).unwrap()).sum::<f32>() / 100.0
    };
    // The trenches are 0.5 m deep, 6 cm apart, and end at x = 2.73.
    assert!(sunk(2.56) > 0.25 && sunk(2.66) > 0.48, "{} {}", sunk(2.56), sunk(2.66));
    assert!(sunk(2.78) > 0.05 && sunk(2.95).abs() < 0.01, "{} {}", sunk(2.78), sunk(2.95));
}

#[test]
fn a_rim_of_mud_is_broad_and_has_no_teeth() {
    let rises = rises(&pit(of(Soil::MUD), [3.0, 0.4], 0.15, 0.0));
    let across = |x: usize| (SIDE / 2..SIDE).map(move |z| z * SIDE + x);
    let crests = Vec::from_iter((0..SIDE).map(|x| across(x).map(|i| rises[i]).fold(0.0, f32::max)));
    let widths = (0..SIDE).map(|x| across(x).filter(|&i| rises[i] > crests[x] / 2.0).count());
    assert!(widths.sum::<usize>() > 4 * SIDE);
    // Along the rut, the crest rises and falls by less than 1 in 2.
    assert!(crests.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.01), "{crests:?}");
}
