//! Keeping peers in step.

use gouge::Delta;
use proptest::prelude::*;

use super::*;

/// Applies each delta once or twice, in any order.
fn deliver(ground: &mut SoftGround, deltas: &[Delta], random: &mut Random) {
    let mut post: Vec<_> = deltas.iter().flat_map(|delta| vec![delta; 1 + random.below(2) as usize]).collect();
    while !post.is_empty() {
        ground.apply_delta(post.swap_remove(random.below(post.len() as u32) as usize)).unwrap();
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn deltas_in_any_order_end_as_their_sender(seed: u64, turns in 1..30usize) {
        let (mut sender, mut past, mut random) = (level(), Vec::new(), Random(seed));
        let (mut cursor, mut deltas, mut joiner) = (Cursor::new(), Vec::new(), level());
        for turn in 0..turns {
            (0..=random.below(2)).for_each(|_| play(&mut sender, &mut past, &mut random));
            deltas.push(sender.delta(&mut cursor).unwrap());
            if turn == turns / 2 {
                joiner.resume(&sender.to_save_against(&level()).unwrap()).unwrap();
            }
        }
        deliver(&mut joiner, &deltas[turns / 2 + 1..], &mut random);
        assert_same(&joiner, &sender);
        deliver(&mut joiner, &deltas, &mut random);
        assert_same(&joiner, &sender);

        let (mut relay, mut onward, mut relayed) = (level(), Cursor::new(), Vec::new());
        for some in deltas.rchunks(4) {
            deliver(&mut relay, some, &mut random);
            relayed.push(relay.delta(&mut onward).unwrap());
        }
        assert_same(&relay, &sender);
        for deltas in [deltas, relayed] {
            let mut peer = level();
            deliver(&mut peer, &deltas, &mut random);
            assert_same(&peer, &sender);
        }
    }

    #[test]
    fn a_peer_that_frees_tiles_between_late_deltas_ends_as_its_sender(seed: u64) {
        let (mut sender, mut past, mut random) = (level(), Vec::new(), Random(seed));
        let (mut peer, mut cursor, mut post) = (level(), Cursor::new(), Vec::new());
        for _ in 0..12 {
            for _ in 0..4 {
                (0..=random.below(2)).for_each(|_| play(&mut sender, &mut past, &mut random));
                post.push(sender.delta(&mut cursor).unwrap());
            }
            while !post.is_empty() {
                peer.apply_delta(&post.swap_remove(random.below(post.len() as u32) as usize)).unwrap();
                peer.refill(0.0).unwrap();
            }
            assert_eq!(peer.hash(), sender.hash());
        }
    }

    #[test]
    fn several_authors_agree_whatever_each_does(seed: u64) {
        let mut authors = [(); 3].map(|()| (level(), Vec::new(), Cursor::new()));
        let (mut random, mut deltas) = (Random(seed), Vec::<Delta>::new());
        for _ in 0..24 {
            let (ground, past, cursor) = &mut authors[random.below(3) as usize];
            deltas.iter().filter(|_| random.below(6) == 0).for_each(|delta| ground.apply_delta(delta).unwrap());
            play(ground, past, &mut random);
            deltas.push(ground.delta(cursor).unwrap());
        }
        authors.iter_mut().for_each(|(ground, ..)| deliver(ground, &deltas, &mut random));
        assert_same(&authors[1].0, &authors[0].0);
        assert_same(&authors[2].0, &authors[0].0);
    }

    #[test]
    fn repairs_bring_back_a_peer_that_went_its_own_way(seed: u64) {
        let (sender, mut peer) = (played(seed), played(!seed));
        // The first may turn the peer's clock back, and so uncover prints that snow had filled.
        for _ in 0..2 {
            let regions = sender.differences(&peer.region_hashes()).unwrap();
            peer.apply_delta(&sender.delta_of(&regions).unwrap()).unwrap();
        }
        assert_same(&peer, &sender);
    }
}

#[test]
fn the_presses_of_several_authors_add_up() {
    let (mut all, mut peer) = (level(), level());
    for place in [[1.0, 1.0], [1.2, 1.1], [3.0, 2.0]] {
        let mut author = level();
        step(&mut author, place);
        step(&mut all, place);
        peer.apply_delta(&author.delta(&mut Cursor::new()).unwrap()).unwrap();
    }
    assert_same(&peer, &all);
}

#[test]
fn a_late_delta_loses_what_was_cleared_or_fell_since() {
    let mut sender = level();
    [[0.6, 0.6], [3.2, 2.0]].into_iter().for_each(|place| step(&mut sender, place));
    let (late, mut peer) = (sender.delta(&mut Cursor::new()).unwrap(), level());
    for ground in [&mut sender, &mut peer] {
        ground.clear_region([0.0, 0.0], [1.0, 1.0]).unwrap();
        ground.refill(0.05).unwrap();
    }
    peer.apply_delta(&late).unwrap();
    assert!(peer.depth([0.6, 0.6]) == Some(0.0) && peer.depth([3.2, 2.0]) > Some(0.1));
    assert_same(&peer, &sender);
    peer.clear();
    peer.apply_delta(&late).unwrap();
    assert_eq!(peer.depth([3.2, 2.0]), Some(0.0));
}

#[test]
fn a_repair_touches_only_its_regions_and_later_deltas_apply_there() {
    let (mut sender, mut peer, mut cursor) = (level(), level(), Cursor::new());
    peer.clear();
    [[0.6, 0.6], [3.2, 2.0]].into_iter().for_each(|place| step(&mut peer, place));
    let regions = sender.differences(&peer.region_hashes()).unwrap();
    assert!(regions.len() == 2 && regions[0].contains([30, 30]) && regions[1].contains([160, 100]));
    peer.apply_delta(&sender.delta_of(&[regions[0], Rect::new([-9, 900], [u32::MAX, 5])]).unwrap()).unwrap();
    assert!(peer.depth([0.6, 0.6]) == Some(0.0) && peer.depth([3.2, 2.0]) > Some(0.1));
    peer.apply_delta(&sender.delta_of(&regions[1..]).unwrap()).unwrap();
    step(&mut sender, [0.5, 0.5]);
    peer.apply_delta(&sender.delta(&mut cursor).unwrap()).unwrap();
    assert_same(&peer, &sender);
}

#[test]
fn an_echo_changes_nothing() {
    let (mut ground, mut cursor) = (played(5), Cursor::new());
    let (sent, quiet) = (ground.delta(&mut cursor).unwrap(), ground.delta(&mut cursor).unwrap());
    ground.apply_delta(&sent).unwrap();
    assert!(ground.delta(&mut cursor).unwrap() == quiet);
    assert!(quiet.as_bytes().len() < 200, "the clock and the weather alone take {} bytes", quiet.as_bytes().len());
}
