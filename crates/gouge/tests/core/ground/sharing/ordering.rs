//! Each rule that orders clears, loads and stains, in the smallest game that needs it.

use gouge::Delta;

use super::*;

const HERE: [f32; 2] = [0.6, 0.6];

fn everything(ground: &SoftGround) -> Delta {
    ground.delta(&mut Cursor::new()).unwrap()
}

fn resumed(save_of: &SoftGround) -> SoftGround {
    let mut joiner = level();
    joiner.resume(&save_of.to_save().unwrap()).unwrap();
    joiner
}

/// The three ways to take on another copy's state.
const WAYS: [fn(&mut SoftGround, &SoftGround); 3] = [
    |ours, theirs| ours.apply_delta(&everything(theirs)).unwrap(),
    |ours, theirs| ours.resume(&theirs.to_save().unwrap()).unwrap(),
    |ours, theirs| ours.restore(theirs),
];

#[test]
fn a_peers_clear_or_rewind_drops_our_captures_in_flight() {
    let undoings: [fn(&mut SoftGround, &SoftGround); 3] = [
        |peer, _| peer.clear(),
        |peer, _| peer.clear_region([0.0, 0.0], [1.0, 1.0]).unwrap(),
        |peer, before| peer.restore(before),
    ];
    for (way, undo) in undoings.into_iter().enumerate() {
        let mut peer = level();
        if way == 1 {
            step(&mut peer, HERE);
        }
        let before = peer.snapshot();
        peer.refill(0.01).unwrap();
        let mut ground = resumed(&peer);
        let in_flight = capture(&ground, [28, 28], [4, 4], |_| 2500);
        undo(&mut peer, &before);
        ground.apply_delta(&everything(&peer)).unwrap();
        ground.merge([in_flight]);
        assert_eq!(ground.depth(HERE), Some(0.0), "way {way}");
    }
}

#[test]
fn what_we_do_after_taking_a_state_is_later_than_that_state() {
    let mut author = level();
    for _ in 0..5 {
        author.clear();
        author.stain(&Brush::circle(9), HERE, [200, 0, 0]).unwrap();
    }
    author.set_author(7);
    author.stain(&Brush::circle(9), HERE, [200, 0, 0]).unwrap();
    for take in WAYS {
        let (mut ground, mut peer) = (level(), author.clone());
        take(&mut ground, &author);
        ground.stain(&Brush::circle(9), HERE, [0, 0, 200]).unwrap();
        peer.apply_delta(&everything(&ground)).unwrap();
        assert_eq!(peer.stain_at(HERE), Some([0, 0, 200, 255]));

        let mut ground = level();
        take(&mut ground, &author);
        ground.clear();
        peer.apply_delta(&everything(&ground)).unwrap();
        assert_same(&peer, &level());
    }
}

#[test]
fn a_joiner_refuses_what_was_undone_before_its_save() {
    let undoings: [fn(&mut SoftGround); 2] = [SoftGround::clear, |ground| ground.restore(&level())];
    for undo in undoings {
        let mut author = level();
        step(&mut author, HERE);
        author.refill(0.01).unwrap();
        let late = everything(&author);
        undo(&mut author);
        let mut joiner = resumed(&author);
        joiner.apply_delta(&late).unwrap();
        assert_same(&joiner, &author);
    }
}

#[test]
fn loading_less_snow_outranks_the_old_clock_and_yields_to_the_next() {
    let mut author = level();
    author.refill(0.02).unwrap();
    let (less, mut peer) = (author.to_save().unwrap(), author.clone());
    for _ in 0..2 {
        author.refill(0.05).unwrap();
        peer.apply_delta(&everything(&author)).unwrap();
        author.resume(&less).unwrap();
        peer.apply_delta(&everything(&author)).unwrap();
        assert_same(&peer, &author);
    }
}

#[test]
fn a_repair_sets_a_peers_epochs_even_where_its_prints_agree() {
    let (mut sender, mut peer) = (level(), level());
    step(&mut peer, HERE);
    peer.clear_region([0.0, 0.0], [1.2, 1.2]).unwrap();
    peer.apply_delta(&sender.delta_of(&[Rect::new([0, 0], [200, 150])]).unwrap()).unwrap();
    step(&mut sender, HERE);
    peer.apply_delta(&everything(&sender)).unwrap();
    assert_same(&peer, &sender);
}

#[test]
fn a_capture_only_deepens_and_only_its_own_ground() {
    let mut ground = level();
    step(&mut ground, HERE);
    let (before, mut clone) = (ground.clone(), ground.clone());
    let deep_at_one_corner = capture(&ground, [28, 28], [4, 4], |texel| if texel == [28, 28] { 2900 } else { 1 });
    clone.merge([deep_at_one_corner.clone()]);
    assert_same(&clone, &before);
    ground.merge([deep_at_one_corner]);
    assert_eq!((ground.depth([0.57, 0.57]), ground.depth(HERE)), (Some(0.29), before.depth(HERE)));
}
