//! Going back, and hashing on the way.

use super::*;

#[test]
fn a_restore_brings_back_prints_snowfall_and_blur() {
    for seed in 0..20 {
        let mut ground = played(seed);
        let (snapshot, depths, hash) = (ground.snapshot(), all_depths(&ground), ground.hash());
        ground.refill(0.2).unwrap();
        ground.set_blur(0.2).unwrap();
        step(&mut ground, [1.0, 1.0]);
        ground.clear_region([2.0, 0.0], [4.0, 2.0]).unwrap();
        ground.restore(&snapshot);
        assert!(all_depths(&ground) == depths);
        assert_eq!((ground.hash(), ground.blur()), (hash, level().blur()));
    }
}

#[test]
fn a_restore_changes_only_the_tiles_that_differ() {
    let (mut ground, mut cursor) = (level(), Cursor::new());
    step(&mut ground, [2.6, 1.3]);
    let snapshot = ground.snapshot();
    step(&mut ground, [0.6, 0.6]);
    drop(ground.changes(&mut cursor));
    ground.restore(&snapshot);
    let packet = ground_parts(ground.changes(&mut cursor)).layers.prints;
    assert!(!packet.span.is_whole() && matches!(packet.tiles[..], [([0, 0], None)]));
}

#[test]
fn a_capture_from_before_a_restore_or_a_resume_is_dropped() {
    let mut ground = level();
    let late = capture(&ground, [10, 10], [5, 5], |_| 900);
    ground.restore(&level());
    ground.merge([late]);
    let late = capture(&ground, [10, 10], [5, 5], |_| 900);
    ground.resume(&level().to_save().unwrap()).unwrap();
    ground.merge([late]);
    assert_same(&ground, &level());
    ground.merge([capture(&ground, [10, 10], [5, 5], |_| 900)]);
    assert_eq!(ground.depth([0.25, 0.25]), Some(0.09));
}

#[test]
fn a_snapshot_of_another_level_replaces_the_ground() {
    let (mut ground, mut cursor, other) = (played(1), Cursor::new(), SoftGround::new([9.0, 9.0]).unwrap());
    drop(ground.changes(&mut cursor));
    ground.restore(&other);
    assert_eq!((ground.size(), ground.hash()), ([9.0, 9.0], other.hash()));
    assert!(ground_parts(ground.changes(&mut cursor)).layers.prints.span.is_whole());
}

#[test]
fn a_hash_that_is_kept_up_equals_one_worked_out_afresh() {
    let [mut watched, mut unwatched] = [(); 2].map(|()| (level(), Vec::new(), Random(7)));
    for _ in 0..150 {
        for (ground, past, random) in [&mut watched, &mut unwatched] {
            play(ground, past, random);
        }
        // A delta carries no hash, so the copy starts with no cache.
        let mut fresh = level();
        fresh.apply_delta(&unwatched.0.delta(&mut Cursor::new()).unwrap()).unwrap();
        assert_eq!((watched.0.hash(), watched.0.region_hashes()), (fresh.hash(), fresh.region_hashes()));
    }
}
