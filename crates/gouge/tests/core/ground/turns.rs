//! Long turns and drags, of which the parts that can deepen nothing are left out.

use gouge::internal::Random;
use gouge::{Heightmap, Pose, Press, Presser, Shape, SoftGround, Soil};

use super::{flat, quarters, turned};

fn level(uneven: bool) -> SoftGround {
    let map = |scale: f32| Heightmap::from_fn([9, 7], |[x, z]| ((x * 7 + z * 3) % 5) as f32 * scale).unwrap();
    let plan = SoftGround::builder([6.0, 6.0]);
    let plan = if uneven { plan.heights(map(0.04)).depths(map(0.1)).soil_where(Soil::MUD, map(0.25)) } else { plan };
    plan.build().unwrap()
}

/// Upright and tumbling, on the spot and on the move, with and without a load.
fn press(case: u32, random: &mut Random) -> Press {
    let shapes = [Shape::cuboid([0.4, 0.3, 0.9]), quarters(), Shape::capsule(0.15, 0.7), Shape::wheel(0.5, 0.9)];
    let start = [(2.0, 4.0), (0.1, 0.55), (2.0, 4.0)].map(|(low, high)| random.between(low, high));
    let moves = [[0.0; 3], [1.0, 0.0, 1.0], [1.0, 0.2, 1.0]][case as usize % 3];
    let end = [0, 1, 2].map(|i| start[i] + moves[i] * random.between(-0.6, 0.6));
    let (heading, turn) = (random.between(-1.0, 1.0), random.between(-0.5, 0.5));
    let tilt = [0.0, 0.0, 0.02, 0.2, 1.0][case as usize % 5];
    // Quaternions of any length are taken, so these need no sines, which differ between machines.
    let mut pose = |at: [f32; 3], heading: f32| {
        Pose::new(at).rotated([tilt * random.between(-1.0, 1.0), heading, tilt * random.between(-1.0, 1.0), 1.0])
    };
    let press = Press::new(&shapes[case as usize % 4], pose(end, heading + turn)).swept_from(pose(start, heading));
    if case % 7 < 2 { press.load(3000.0) } else { press }
}

/// The hash is that of drawing every step in full.
#[test]
fn long_turns_leave_the_prints_of_all_their_steps() {
    let (mut random, mut all) = (Random(11), 0);
    for case in 0..60 {
        let press = press(case, &mut random);
        for mut ground in [level(false), level(true)] {
            ground.apply(&press).unwrap();
            all = Random(all ^ ground.hash()).bits();
        }
    }
    assert_eq!(all, 700_766_753_166_065_075);
}

#[test]
fn a_box_that_turns_half_round_presses_a_disc() {
    let (mut ground, mut car) = (flat(), Presser::new(Shape::cuboid([1.0, 0.7, 2.2])));
    for radians in [0.0, 2.1, 3.2] {
        car.press(&mut ground, turned([9.0, 0.9, 9.0], [0.0, 1.0, 0.0], radians)).unwrap();
    }
    let corner = 1.0_f32.hypot(2.2);
    for (sine, cosine) in (0..1000).map(|i| (i as f32).sin_cos()) {
        let depth = |radius: f32| ground.depth([9.0 + radius * sine, 9.0 + radius * cosine]).unwrap();
        assert_eq!([0.5, 2.0, corner - 0.02, corner + 0.02].map(depth), [0.1, 0.1, 0.1, 0.0]);
    }
}

#[test]
fn a_presser_that_is_flung_leaves_no_rut_there_or_back() {
    let (home, back, far) = ([9.0, 0.2, 9.0], [20.0, 0.2, 9.0], [1e9, 0.2, 7e8]);
    for shape in [quarters(), Shape::sphere(0.3)] {
        let [mut pressed, mut logged, mut due] = [flat(), flat(), flat()];
        let [mut presser, mut logger] = [(); 2].map(|()| Presser::new(shape.clone()));
        for at in [home, far, back] {
            presser.press(&mut pressed, at).unwrap();
            logged.apply(&logger.move_to(at).unwrap()).unwrap();
            due.press(&shape, at).unwrap();
        }
        assert!(due.hash() != flat().hash() && pressed.hash() == due.hash() && logged.hash() == due.hash());
    }
}
