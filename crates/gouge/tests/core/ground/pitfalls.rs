//! Faults that other libraries' users have met.

use gouge::{Heightmap, Press, Presser, Shape, SoftGround};

use super::{depths, flat, largest_difference, middle, texels, turned};

#[test]
fn a_jump_a_bridge_and_a_cave_leave_no_print() {
    let walk = |height: f32| {
        let (mut ground, body) = (flat(), Shape::capsule(0.3, 0.6));
        ground.apply(&Press::new(&body, [9.0, height, 5.0]).swept_from([2.0, height, 2.0])).unwrap();
        ground.hash()
    };
    assert_eq!([1.21, 5.0, -1.16, -8.0].map(walk), [flat().hash(); 4]);
    assert!([1.19, -1.14].map(walk).iter().all(|&hash| hash != flat().hash()));
}

#[test]
fn a_print_on_a_45_degree_slope_has_the_right_shape_and_depth() {
    let slope = Heightmap::from_samples([2, 1], [0.0, 64.0]).unwrap();
    let mut ground = SoftGround::builder([64.0, 64.0]).heights(slope).build().unwrap();
    ground.apply(&Press::new(&Shape::sphere(0.25), [30.0, 30.5, 9.0]).swept_from([30.0, 30.5, 2.0])).unwrap();
    let due = texels([1480, 200], [40, 100]).map(middle).map(|[x, _]| match 0.0625 - (x - 30.0) * (x - 30.0) {
        room if room > 1e-6 => (x + 0.3 - 30.5 + room.sqrt()).clamp(0.0, 0.3) as f32,
        _ => 0.0,
    });
    // The column that the ball's side only grazes may go either way.
    let pairs = due.zip(depths(&ground, [1480, 200], [40, 100])).enumerate().filter(|(i, _)| i % 40 != 32);
    let (due, found): (Vec<_>, Vec<_>) = pairs.map(|(_, pair)| pair).unzip();
    assert!(largest_difference(&due, &found) < 2e-4);
}

#[test]
fn a_fast_wheel_leaves_the_same_rut_at_15_and_240_frames_a_second() {
    let [slow, fast] = [15, 240].map(|fps| {
        let (mut ground, mut wheel) = (flat(), Presser::new(Shape::wheel(0.4, 0.25)));
        for metres in (0..=fps).map(|frame| 40.0 * frame as f32 / fps as f32) {
            wheel.press(&mut ground, turned([2.003, 0.5, 2.0 + metres], [1.0, 0.0, 0.0], metres / 0.4)).unwrap();
        }
        assert!(depths(&ground, [95, 100], [10, 2000]).iter().all(|&depth| depth == 0.2));
        depths(&ground, [80, 50], [40, 2100])
    });
    assert!(largest_difference(&slow, &fast) < 1.1e-4);
}

#[test]
fn an_old_trail_neither_fades_nor_spreads() {
    let (mut ground, mut ball) = (flat(), Presser::new(Shape::sphere(0.25)));
    for at in [[1.0, 0.4, 1.5], [3.0, 0.4, 1.5], [3.0, 0.4, 2.3]] {
        ball.press(&mut ground, at).unwrap();
    }
    let before = (ground.hash(), ground.height([2.0, 1.7]));
    (0..10_000).for_each(|_| ball.press(&mut ground, [3.0, 0.4, 2.3]).unwrap());
    assert_eq!((ground.hash(), ground.height([2.0, 1.7])), before);
}

#[test]
fn a_kilometre_of_trail_takes_under_32_mb() {
    let mut ground = SoftGround::new([16_384.0; 2]).unwrap();
    ground.apply(&Press::new(&Shape::sphere(0.5), [9800.0, 0.6, 9600.0]).swept_from([9000.0, 0.6, 9000.0])).unwrap();
    assert!((0..200).all(|i| ground.depth([9000.0 + 4.0 * i as f32, 9000.0 + 3.0 * i as f32]) > Some(0.199)));
    assert!(ground.memory() < 32_000_000, "{} bytes", ground.memory());
}
