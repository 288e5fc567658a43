//! Rolling back in snowfall, and clearing a wide level.

use gouge::Press;
use proptest::prelude::*;

use super::*;

/// A frame of a game in which dents are shallow and the snow is heavy, so that tiles keep filling.
fn frame(ground: &mut SoftGround, number: u64) {
    let mut random = Random(number);
    let [x, z] = anywhere(&mut random);
    if random.below(3) == 0 {
        let y = ground.untouched_height([x, z]).unwrap() + 0.2 - random.between(0.0, 0.03);
        ground.press(&Shape::sphere(0.2), [x, y, z]).unwrap();
    }
    if random.below(30) == 0 {
        ground.stain(&Brush::circle(4), [x, z], [90, 0, 0, 200]).unwrap();
    }
    ground.refill(0.002).unwrap();
}

proptest! {
    #![proptest_config(crate::seeded(4))]

    #[test]
    fn the_rollback_hash_follows_the_steps_whatever_was_undone_or_freed(seed: u32) {
        let (mut straight, mut rolled, mut random) = (level(), level(), Random(seed.into()));
        let mut seen = std::collections::BTreeSet::new();
        for number in (u64::from(seed)..).take(100) {
            let before = rolled.snapshot();
            for _ in 0..random.below(12) {
                frame(&mut rolled, random.bits());
                rolled.rollback_hash();
            }
            rolled.restore(&before);
            frame(&mut rolled, number);
            frame(&mut straight, number);
            assert_eq!(rolled.rollback_hash(), straight.rollback_hash());
            assert!(seen.insert(rolled.rollback_hash()));
        }
        let loaded = SoftGround::from_save(&rolled.to_save().unwrap()).unwrap();
        assert_eq!(loaded.rollback_hash(), straight.rollback_hash());
    }

    #[test]
    fn a_peer_follows_rollbacks_in_snowfall_however_far_it_runs_ahead(seed: u64, lead in 0.0..0.04f32) {
        let (mut sender, mut peer, mut cursor, mut random) = (level(), level(), Cursor::new(), Random(seed));
        for _ in 0..40 {
            frame(&mut sender, random.bits());
            let before = sender.snapshot();
            for _ in 0..=random.below(7) {
                frame(&mut sender, random.bits());
                peer.apply_delta(&sender.delta(&mut cursor).unwrap()).unwrap();
                peer.refill(lead * random.below(2) as f32).unwrap();
            }
            sender.restore(&before);
            peer.apply_delta(&sender.delta(&mut cursor).unwrap()).unwrap();
            assert_eq!((peer.hash(), peer.rollback_hash()), (sender.hash(), sender.rollback_hash()));
        }
    }
}

#[test]
fn the_rollback_hash_tells_one_texel_and_not_a_tile_that_has_filled() {
    let [mut ours, mut theirs] = [level(), level()];
    ours.merge([capture(&ours, [70, 9], [1, 1], |_| 10)]);
    for (snow, is_same) in [(0.0009, false), (0.0001, true)] {
        [&mut ours, &mut theirs].into_iter().for_each(|ground| ground.refill(snow).unwrap());
        assert_eq!(ours.rollback_hash() == theirs.rollback_hash(), is_same);
    }
    ours.stain(&Brush::circle(0), [1.0, 1.0], [1, 2, 3]).unwrap();
    for (snow, is_same) in [(0.0499, false), (0.0001, true)] {
        [&mut ours, &mut theirs].into_iter().for_each(|ground| ground.refill(snow).unwrap());
        assert_eq!(ours.rollback_hash() == theirs.rollback_hash(), is_same);
    }
}

#[test]
fn the_delta_after_a_rollback_in_snowfall_holds_only_what_changed() {
    let mut sender = SoftGround::new([200.0; 2]).unwrap();
    sender.apply(&Press::new(&Shape::sphere(0.25), [190.0, 0.4, 150.0]).swept_from([1.0, 0.4, 1.0])).unwrap();
    sender.set_weather(Weather::CLEAR.snowfall(0.01)).unwrap();
    let (mut peer, mut cursor) = (sender.clone(), sender.cursor());
    // Many short steps back do not add up to a long one.
    for _ in 0..100 {
        sender.advance(1.0 / 60.0).unwrap();
        let before = sender.snapshot();
        sender.advance(8.0 / 60.0).unwrap();
        peer.apply_delta(&sender.delta(&mut cursor).unwrap()).unwrap();
        sender.restore(&before);
        let delta = sender.delta(&mut cursor).unwrap();
        assert!(delta.as_bytes().len() < 250);
        peer.apply_delta(&delta).unwrap();
    }
    assert_eq!(peer.hash(), sender.hash());
}

#[test]
fn a_clear_frees_the_directory_of_scattered_prints_here_and_on_a_peer() {
    let mut sender = SoftGround::new([2000.0; 2]).unwrap();
    let (mut peer, mut cursor, mut drawn) = (sender.clone(), sender.cursor(), Cursor::new());
    for place in texels([1, 1], [30, 30]).map(|place| place.map(|v| 60.0 * v as f32)) {
        sender.press(&Shape::sphere(0.03), [place[0], 0.3, place[1]]).unwrap();
    }
    let (before, late) = (sender.snapshot(), sender.delta(&mut cursor).unwrap());
    peer.apply_delta(&late).unwrap();
    drop(sender.changes(&mut drawn));
    sender.refill(0.001).unwrap();
    let _cached = (sender.hash(), sender.rollback_hash());

    sender.clear();
    assert_eq!(sender.memory(), 0);
    step(&mut sender, [0.6, 0.6]);
    let packet = ground_parts(sender.changes(&mut drawn)).layers.prints;
    assert!(packet.span.is_whole() && matches!(packet.tiles[..], [([0, 0], Some(_))]));
    for delta in [&sender.delta(&mut cursor).unwrap(), &late] {
        peer.apply_delta(delta).unwrap();
        assert!(peer.memory() < 50_000 && peer.depth([0.6, 0.6]) > Some(0.1));
        assert_eq!((peer.hash(), peer.rollback_hash()), (sender.hash(), sender.rollback_hash()));
    }

    sender.restore(&before);
    peer.apply_delta(&sender.delta(&mut cursor).unwrap()).unwrap();
    assert_eq!([sender.hash(), peer.hash()], [before.hash(); 2]);
}
