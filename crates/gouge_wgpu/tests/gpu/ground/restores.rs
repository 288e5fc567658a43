//! The GPU's copy through restores, saves and deltas.

use glam::vec3;
use gouge::{Cursor, Shape, SoftGround};

use super::host::*;

const FOCUS: [f32; 3] = [2.0, 0.3, 2.0];

fn step(ground: &mut SoftGround, x: f32, sunk: f32) {
    ground.press(&Shape::sphere(0.3), [x, LAYER + 0.3 - sunk, 2.0]).unwrap();
}

/// The three ways to make a ground that is being drawn into an earlier one.
const WAYS_BACK: [fn(&mut SoftGround, &SoftGround); 3] = [
    SoftGround::restore,
    |ground, earlier| ground.resume(&earlier.to_save().unwrap()).unwrap(),
    |ground, earlier| {
        let mut server = ground.clone();
        server.restore(earlier);
        ground.apply_delta(&server.delta(&mut Cursor::new()).unwrap()).unwrap();
    },
];

#[test]
fn the_surface_goes_back_to_shallower_prints_and_forward_again() {
    for go_to in WAYS_BACK {
        let (mut host, texels) = (Host::new(flat(8.0), FOCUS), around([2.4, 2.0], 0.9));
        step(&mut host.ground, 2.0, 0.1);
        let shallow = host.ground.snapshot();
        step(&mut host.ground, 2.0, 0.25);
        step(&mut host.ground, 2.9, 0.2);
        let deep = host.ground.snapshot();
        host.assert_agrees(texels);
        for state in [&shallow, &deep] {
            go_to(&mut host.ground, state);
            host.frame(&[]);
            host.screen.assert_shows(state, texels);
        }
    }
}

#[test]
fn a_clock_that_goes_back_uncovers_prints_near_and_far() {
    for go_to in WAYS_BACK {
        let mut ground = flat(40.0);
        step(&mut ground, 1.8, 0.1);
        step(&mut ground, 3.0, 0.25);
        ground.press(&Shape::cuboid([0.9, 0.2, 0.9]), [30.0, LAYER + 0.1, 2.0]).unwrap();
        let before = ground.snapshot();
        // The renderer starts after the fall, so it has never shown the prints that this fills.
        ground.refill(0.15).unwrap();
        let (mut host, texels) = (Host::new(ground, FOCUS), around([2.4, 2.0], 1.0));
        host.assert_agrees(texels);
        host.frame(&[foot(vec3(2.3, 0.1, 2.6))]);
        go_to(&mut host.ground, &before);
        host.frame(&[]);
        host.screen.assert_shows(&before, texels);
        host.collect();
        assert_eq!(host.ground.hash(), before.hash());

        let view = overhead([30.0, 2.0], 2.0, FOCUS);
        let [found, due] = [host.look(view), Host::new(before, FOCUS).look(view)];
        assert!(due.height(SIDE * SIDE / 2 + SIDE / 2) < LAYER - 0.02);
        assert!((0..SIDE * SIDE).all(|pixel| (found.height(pixel) - due.height(pixel)).abs() < 1e-3));
        host.ground.refill(0.05).unwrap();
        host.assert_agrees(texels);
    }
}

#[test]
fn going_back_undoes_captures_whether_merged_or_in_flight() {
    for go_to in &WAYS_BACK[..2] {
        let (mut host, texels) = (Host::new(flat(8.0), FOCUS), around([2.4, 2.0], 1.2));
        step(&mut host.ground, 3.0, 0.1);
        let before = host.ground.snapshot();
        host.capture(&[foot(vec3(1.6, 0.1, 2.0))]);
        // This one lies on a tile that the CPU copy still shares with the snapshot.
        host.frame(&[foot(vec3(3.2, 0.1, 2.0))]);
        (0..20).for_each(|_| host.frame(&[]));
        assert!(host.screen.deepest(around([3.2, 2.0], 0.1)) > 0.19);
        go_to(&mut host.ground, &before);
        host.frame(&[]);
        host.screen.assert_shows(&before, texels);
        host.collect();
        assert_eq!(host.ground.hash(), before.hash());
        host.capture(&[foot(vec3(2.4, 0.1, 2.0))]);
        assert!(host.ground.depth([2.4, 2.0]) > Some(0.19));
        host.assert_agrees(texels);
    }
}

#[test]
fn a_save_can_wait_for_captures_or_go_without_them() {
    let mut host = Host::new(flat(8.0), FOCUS);
    host.frame(&[foot(vec3(2.0, 0.1, 2.0))]);
    let hasty = host.ground.to_save().unwrap();
    assert_eq!(host.screen.renderer.pending_captures(), 1);
    host.collect();
    let patient = host.ground.to_save().unwrap();
    assert_eq!(
        [hasty, patient].map(|save| SoftGround::from_save(&save).unwrap().depth([2.0, 2.0])),
        [Some(0.0), Some(0.2)]
    );
}

#[test]
fn loading_another_level_leaves_nothing_of_the_last() {
    let (mut host, texels) = (Host::new(flat(8.0), FOCUS), around([2.4, 2.0], 1.0));
    host.capture(&[foot(vec3(2.0, 0.1, 2.0))]);
    let (first, mut other) = (host.ground.snapshot(), flat(6.0));
    step(&mut other, 3.0, 0.1);
    for level in [other, first] {
        host.frame(&[foot(vec3(2.4, 0.1, 2.6))]);
        host.ground.resume(&level.to_save().unwrap()).unwrap();
        host.collect();
        host.settle(&[]);
        host.screen.assert_shows(&level, texels);
        assert_eq!(host.ground.hash(), level.hash());
    }
}
