//! Digging, dumping, pushing and sliding.

use glam::Quat;
use gouge::{Brush, Cursor, Press, Presser};

use super::*;

fn middle() -> Rect {
    Rect::new([150, 150], [600, 600])
}

/// The steepest step between neighbours along x through (x, 8), in degrees.
fn steepest(ground: &SoftGround) -> f32 {
    let line = Vec::from_iter((0..1200).map(|x| ground.moved(ground.texel_middle([x, 400])).unwrap()));
    line.windows(2).map(|pair| ((pair[0] - pair[1]).abs() / 0.02).atan().to_degrees()).fold(0.0, f32::max)
}

#[test]
fn a_pit_in_sand_is_as_deep_as_it_was_dug_with_walls_at_the_repose() {
    let mut ground = field(Soil::SAND, 1.5);
    let volume = ground.dig(&Press::new(&Shape::cuboid([1.2, 1.0, 1.2]), [8.0, 1.9, 8.0]), f64::INFINITY).unwrap();
    assert_within(volume as f32, 2.4 * 2.4 * 0.6, 1e-4, "the volume");
    let missing = surplus(&ground, middle());
    settle(&mut ground);
    assert_within(ground.height([8.0, 8.0]).unwrap(), 0.9, 1e-3, "the floor");
    assert_within(steepest(&ground), 34.0, 0.02, "the wall");
    assert_eq!(surplus(&ground, middle()), missing);

    let mut cursor = Cursor::new();
    ground.changes(&mut cursor);
    ground.advance(1.0).unwrap();
    assert_eq!(ground.changes(&mut cursor).rects().count(), 0);
}

#[test]
fn a_deep_print_in_sand_reaches_its_floor() {
    let mut ground = field(Soil::SAND, 1.5);
    ground.press(&Shape::cuboid([3.0, 1.0, 3.0]), [10.0, 1.5, 10.0]).unwrap();
    assert_within(ground.height([10.0, 10.0]).unwrap(), 0.5, 0.002, "the floor");
}

#[test]
fn a_dump_is_a_cone_of_its_volume() {
    for (soil, degrees) in SOILS.into_iter().zip([34_f32, 45.0, 45.0]) {
        let mut ground = field(soil, 0.3);
        ground.dump([8.01, 8.01], 0.5).unwrap();
        settle(&mut ground);
        assert_eq!(surplus(&ground, middle()), 12_500_000);
        let height = (3.0 * 0.5 * degrees.to_radians().tan().powi(2) / std::f32::consts::PI).cbrt();
        assert_within(ground.moved([8.01, 8.01]).unwrap(), height, 0.03, soil);
        assert_within(steepest(&ground), degrees, 0.03, soil);
    }
}

#[test]
fn a_heap_spreads_down_a_steep_hillside_which_itself_stays() {
    let mut ground = hillside(Soil::SAND, 0.3, 40.0);
    ground.dump([8.0, 2.0], 0.05).unwrap();
    settle(&mut ground);
    let moved = |z: f32| ground.moved([8.0, z]).unwrap();
    assert!(moved(2.0) < 0.06 && moved(0.05) > 0.01 && moved(3.0) == 0.0, "{:?}", [2.0, 0.05, 3.0].map(moved));
    assert_eq!(surplus(&ground, Rect::new([0, 0], [800, 300])), 1_250_000);
}

#[test]
fn a_bucket_takes_no_more_than_it_holds_and_nothing_of_the_bare_ground() {
    let (mut ground, bucket) = (field(Soil::MUD, 0.3), Press::new(&Shape::cuboid([0.5; 3]), [8.0, 0.3, 8.0]));
    let taken = [0.1, 9.0, 9.0].map(|capacity| ground.dig(&bucket, capacity).unwrap());
    assert!((taken[0] - 0.1).abs() < 1e-6 && (taken[1] - 0.2).abs() < 1e-6 && taken[2] == 0.0, "{taken:?}");
    settle(&mut ground);
    assert!(ground.height([8.0, 8.0]).unwrap().abs() < 1e-3 && steepest(&ground) > 85.0, "its walls stand");
}

#[test]
fn a_plough_banks_all_that_it_cuts_through_ruts_at_any_angle_and_rate() {
    for (soil, heading, steps) in
        [(Soil::SNOW, 0.0, 1), (Soil::SNOW, 0.7, 120), (Soil::SAND, 0.2, 60), (Soil::MUD, 1.2, 30)]
    {
        let mut ground = field(soil, 0.3);
        ground.press(&Shape::cuboid([2.0, 0.5, 0.15]), [8.0, 0.7, 7.0]).unwrap();
        let (before, turn) = (surplus(&ground, middle()), Quat::from_rotation_y(heading));
        let at = |across: f32, along: f32| glam::vec3(6.0, 0.6, 6.0) + turn * glam::vec3(across, 0.0, along);
        let (mut blade, mut cut) = (Presser::new(Shape::cuboid([0.8, 0.5, 0.03])), 0.0);
        for step in 0..=steps {
            cut += ground
                .push(&blade.move_to(Pose::new(at(0.0, 5.0 * step as f32 / steps as f32)).rotated(turn)).unwrap())
                .unwrap();
            ground.advance(1.0 / 60.0).unwrap();
        }
        let moved = |across, along| ground.moved([at(across, along).x, at(across, along).z]).unwrap();
        let [heap, left, right, road] = [moved(0.0, 5.1), moved(-0.9, 3.5), moved(0.9, 3.5), moved(0.0, 3.5)];
        assert!(
            heap > 0.2 && left > 0.08 && right > 0.08 && (road + 0.2).abs() < 0.01,
            "{soil:?}: {heap} {left} {right} {road}"
        );
        assert!(cut > 1.4, "{cut}");
        settle(&mut ground);
        assert_eq!(surplus(&ground, middle()), before, "{soil:?}");
    }
}

#[test]
fn a_slanting_blade_throws_to_its_trailing_side() {
    let (mut ground, turn) = (field(Soil::SNOW, 0.2), Quat::from_rotation_y(0.5));
    let [from, to] = [4.0, 12.0].map(|z| Pose::new([8.0, 0.5, z]).rotated(turn));
    ground.push(&Press::new(&Shape::cuboid([1.0, 0.5, 0.03]), to).swept_from(from)).unwrap();
    let [leading, trailing] = [7.05, 8.95].map(|x| ground.moved([x, 10.0]).unwrap());
    assert!(trailing > 2.0 * leading && trailing > 0.3, "{leading} {trailing}");
}

#[test]
fn a_heap_leans_on_a_blade_until_that_is_taken_away() {
    let (mut ground, shape) = (field(Soil::SAND, 0.3), Shape::cuboid([1.0, 0.5, 0.035]));
    ground.push(&Press::new(&shape, [8.0, 0.6, 8.0]).swept_from([8.0, 0.6, 6.0])).unwrap();
    for _ in 0..120 {
        ground.push(&Press::new(&shape, [8.0, 0.6, 8.0])).unwrap();
        ground.advance(1.0 / 30.0).unwrap();
    }
    let [before, behind] = [8.07, 7.9].map(|z| ground.moved([8.0, z]).unwrap());
    assert!(before > 0.25 && behind < -0.19, "{before} {behind}");
    settle(&mut ground);
    assert!(ground.moved([8.0, 7.9]) > Some(-0.05));
}

#[test]
fn prints_and_stains_go_with_the_soil_and_new_ones_show_on_it() {
    let (mut ground, ball) = (field(Soil::MUD, 0.3), Shape::sphere(0.2));
    for x in [8.0, 10.0, 12.0] {
        ground.press(&ball, [x, 0.4, 8.0]).unwrap();
        ground.stain(&Brush::circle(5), [x, 8.0], [99, 0, 0]).unwrap();
    }
    ground.dig(&Press::new(&Shape::cuboid([0.5; 3]), [8.0, 0.6, 8.0]), 9.0).unwrap();
    ground.dump([10.0, 8.0], 0.2).unwrap();
    settle(&mut ground);
    let marks = |x: f32| (ground.depth([x, 8.0]).unwrap() > 1e-3, ground.stain_at([x, 8.0]).unwrap()[3] > 0);
    assert_eq!([8.0, 10.0, 12.0].map(marks), [(false, false), (false, false), (true, true)]);

    for place @ [x, z] in [[8.01, 8.01], [10.01, 8.01]] {
        let top = 0.3 + ground.moved(place).unwrap();
        let hit = ground
            .ray_cast([x - 1.0, top + 3.0, z], [1.0, -3.0, 0.0], 9.0)
            .unwrap()
            .point()
            .to_array()
            .map(|v| v as f32);
        assert!(
            (hit[1] - ground.height([hit[0], hit[2]]).unwrap()).abs() < 1e-4 && (hit[1] - top).abs() < 0.02,
            "{hit:?}"
        );
        ground.press(&ball, [x, top + 0.15, z]).unwrap();
        assert_within(ground.depth(place).unwrap(), 0.05, 0.01, place);
        let capture = ground.begin_capture(Rect::new([x, z].map(|v| (v / 0.02) as i32), [1, 1])).unwrap();
        ground.merge([capture.with_undersides(&[top - 0.08]).unwrap()]);
        assert_within(ground.depth(place).unwrap(), 0.08, 0.01, place);
    }
}

#[test]
fn bulk_reads_agree_with_single_ones_over_moved_soil() {
    let mut ground = field(Soil::SAND, 0.3);
    ground.dump([1.28, 1.28], 0.1).unwrap();
    let mut heights = vec![0.0; 100 * 100];
    ground.read_heights(Rect::new([0, 0], [100, 100]), 1, &mut heights).unwrap();
    for (index, height) in (0..).zip(heights) {
        assert_eq!(Some(height), ground.height(ground.texel_middle([index % 100, index / 100])));
    }
}
