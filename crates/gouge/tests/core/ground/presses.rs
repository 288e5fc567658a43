//! Stamps, sweeps, exactness and bad input.

use gouge::internal::{Random, without_simd};
use gouge::{Error, Heightmap, Point, Pose, Press, Presser, Shape, SoftGround, samples};

use super::{depths, flat, largest_difference, middle, quarters, solids, texels, turned};

fn shapes() -> [Shape; 5] {
    let [ball, capsule, cuboid, wheel] = solids();
    [ball, capsule, cuboid, wheel, Shape::stamp(&samples::boot_sole(), [0.13, 0.32])]
}

fn assorted() -> Vec<Press> {
    let (mut random, mut shapes) = (Random(3), shapes());
    shapes[4] = quarters();
    let mut pose = || {
        let position = [(2.0, 5.0), (0.0, 0.8), (2.0, 5.0)].map(|(low, high)| random.between(low, high));
        Pose::new(position).rotated([(); 4].map(|()| random.between(-1.0, 1.0)))
    };
    shapes.iter().cycle().take(20).map(|shape| Press::new(shape, pose()).swept_from(pose())).collect()
}

fn pressed<'a>(presses: impl Iterator<Item = &'a Press>) -> u64 {
    let map = |scale: f32| Heightmap::from_fn([9, 9], |[x, z]| ((x * 7 + z * 3) % 5) as f32 * scale).unwrap();
    let mut ground = SoftGround::builder([8.0, 8.0]).heights(map(0.05)).depths(map(0.15)).build().unwrap();
    presses.for_each(|press| ground.apply(press).unwrap());
    ground.hash()
}

#[test]
fn order_and_repetition_do_not_matter() {
    let presses = assorted();
    assert_eq!(pressed(presses.iter()), pressed(presses.iter().rev().chain(&presses)));
    assert_ne!(pressed(presses.iter()), pressed(presses.iter().take(10)));
}

#[test]
fn presses_give_the_same_bits_on_every_machine() {
    assert_eq!(pressed(assorted().iter()), 1_444_109_805_894_066_665);
}

#[test]
fn presses_give_the_same_bits_without_simd() {
    let mut presses = assorted();
    // Wheels that do not slip: riding on the layer, and sunk past the hub.
    for (z, y) in [(6.0, 0.55), (7.9, 0.0)] {
        let wheel = |z| Pose::new([z - 1.0, y, z]).rotated([0.0, 0.414_213_57, 0.0, 1.0]);
        presses.push(Press::new(&Shape::wheel(0.4, 0.2), wheel(z)).swept_from(wheel(z - 1.0)));
    }
    assert_eq!(pressed(presses.iter()), without_simd(|| pressed(presses.iter())));
}

#[test]
fn a_stamp_presses_its_outline_and_relief_as_it_is_turned_and_tilted() {
    for (axis, angle) in [([0.0, 1.0, 0.0], 0.0), ([0.0, 1.0, 0.0], 0.9), ([1.0, 0.0, 0.0], 0.2)] {
        let mut ground = flat();
        ground.press(&quarters(), turned([2.0, 0.15, 2.0], axis, angle)).unwrap();
        let ((sine, cosine), mut seen) = (f32::sin_cos(angle), 0);
        for [x, z] in texels([70, 70], [60, 60]).map(|texel| middle(texel).map(|v| v as f32)) {
            let (dx, dz, yawed) = (x - 2.0, z - 2.0, axis[1] == 1.0);
            let [u, v] = if yawed { [dx * cosine - dz * sine, dx * sine + dz * cosine] } else { [dx, dz / cosine] };
            if [u, v, u.abs() - 0.2, v.abs() - 0.4].iter().all(|edge| edge.abs() > 0.012) {
                let relief = [Some(0.0), Some(0.05), None, Some(0.04)][usize::from(u > 0.0) + 2 * usize::from(v > 0.0)];
                let relief = relief.filter(|_| u.abs() < 0.2 && v.abs() < 0.4);
                let due = relief.map_or(0.0, |r| 0.15 - if yawed { r } else { (r - dz * sine) / cosine });
                assert!((ground.depth([x, z]).unwrap() - due).abs() < 0.0012, "{angle}: at {u}, {v}");
                seen += usize::from(due > 0.0);
            }
        }
        assert!(seen > 400);
    }
}

#[test]
fn a_dragged_stamp_leaves_the_grooves_of_its_lowest_parts() {
    let mut ground = flat();
    ground.apply(&Press::new(&quarters(), [2.0, 0.15, 9.0]).swept_from([2.0, 0.15, 2.0])).unwrap();
    for (x, due) in [(85, 0.0), (95, 0.15), (105, 0.11), (115, 0.0)] {
        assert!(depths(&ground, [x, 110], [1, 300]).iter().all(|&depth| depth == due), "column {x}");
    }
}

#[test]
fn a_teleport_leaves_no_trail_and_a_refused_pose_is_forgotten() {
    let (mut ground, mut ball) = (flat(), Presser::new(Shape::sphere(0.25)));
    ball.press(&mut ground, [2.01, 0.4, 2.01]).unwrap();
    assert!(ball.press(&mut ground, [f32::NAN, 0.4, 2.01]).is_err());
    ball.press(&mut ground, [6.01, 0.4, 2.01]).unwrap();
    ball.teleport();
    ball.press(&mut ground, [10.01, 0.4, 2.01]).unwrap();
    assert_eq!([4.01, 8.01, 10.01].map(|x| ground.depth([x, 2.01]).unwrap()), [0.15, 0.0, 0.15]);
}

#[test]
fn the_far_corner_is_as_exact_as_the_origin() {
    for shape in shapes() {
        let [near, far] = [0, 819_001].map(|shift| {
            let mut ground = SoftGround::new([16_384.0; 2]).unwrap();
            let at = |x: f64, y, z: f64| Point::precise([x + f64::from(shift) * 0.02, y, z + f64::from(shift) * 0.02]);
            let press = Press::new(&shape, turned(at(1.913, 0.21, 1.507), [0.6, 0.8, 0.0], 0.5));
            ground.apply(&press.swept_from(at(1.003, 0.27, 1.111))).unwrap();
            depths(&ground, [shift; 2], [150, 150])
        });
        assert!(largest_difference(&near, &far) < 1.1e-4, "{shape:?}");
    }
}

#[test]
fn bad_sizes_and_poses_are_refused_and_change_nothing() {
    let (mut ground, good) = (flat(), Pose::new([2.0, 0.2, 2.0]));
    let mut refused = |press: Press| assert!(matches!(ground.apply(&press), Err(Error::Invalid { .. })), "{press:?}");
    for bad in [f32::NAN, -0.1, f32::INFINITY, 1e9] {
        let solids = [Shape::sphere(bad), Shape::capsule(0.1, bad), Shape::cuboid([0.1, bad, 0.1])];
        let others = [Shape::wheel(0.3, bad), quarters().relief(bad), Shape::stamp(&samples::tyre_tread(), [bad, 1.0])];
        solids.iter().chain(&others).for_each(|shape| refused(Press::new(shape, good)));
    }
    let ball = Shape::sphere(0.3);
    for bad in [[f32::NAN; 3].into(), [f32::INFINITY; 3].into(), good.rotated([0.0; 4]), good.rotated([f32::NAN; 4])] {
        refused(Press::new(&ball, bad).swept_from(good));
        refused(Press::new(&ball, good).swept_from(bad));
    }
    assert_eq!(ground.hash(), flat().hash());
}

#[test]
fn what_is_outside_the_level_is_clipped_however_far() {
    for shape in shapes() {
        let mut ground = flat();
        ground.press(&shape, [-3.0, 0.2, 1e30]).unwrap();
        assert_eq!(ground.hash(), flat().hash());
        ground.apply(&Press::new(&shape, [32.0, 0.2, 2.01]).swept_from([-1e30, 0.2, 2.01])).unwrap();
        assert!(depths(&ground, [0, 100], [1600, 1]).iter().all(|&depth| depth > 0.07), "{shape:?}");
        assert_eq!(ground.depth([33.0, 2.01]), Some(0.0));
        assert!(ground.memory() < 600_000);
        ground.apply(&Press::new(&shape, Point::precise([f64::MAX; 3])).swept_from([f32::MIN; 3])).unwrap();
    }
}

#[test]
fn shapes_of_no_size_mark_nothing() {
    let mut ground = flat();
    for shape in [Shape::sphere(0.0), Shape::capsule(0.0, 0.0), Shape::cuboid([0.0; 3]), Shape::wheel(0.0, 0.0)] {
        ground.apply(&Press::new(&shape, [2.0, 0.1, 2.0]).swept_from([3.0, 0.1, 2.0])).unwrap();
    }
    assert_eq!(ground.hash(), flat().hash());
}
