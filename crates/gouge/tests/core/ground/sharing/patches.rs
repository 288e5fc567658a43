//! Deltas that hold only the texels that are new to the peer.

use gouge::internal::{inflate_sections, reseal};
use gouge::{Delta, Error, Press};
use proptest::prelude::*;

use super::damage::{alter, offer};
use super::*;

fn tags(delta: &Delta) -> Vec<[u8; 4]> {
    inflate_sections(delta.as_bytes()).unwrap().into_iter().map(|(tag, _)| tag).collect()
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn any_depths_arrive_exactly(seed: u64, most in 1..=u32::from(u16::MAX), gaps in 1..9u32) {
        let (mut sender, mut peer) = (level(), level());
        let mut cursor = sender.cursor();
        for round in 0..2 {
            let depth = |[x, z]: [i32; 2]| {
                let mut random = Random(seed ^ (round << 20 | x << 10 | z) as u64);
                if random.below(gaps) == 0 { [most, random.below(most + 1)][random.below(2) as usize] as u16 } else { 0 }
            };
            sender.merge([capture(&sender, [110, 90], [90, 60], depth)]);
            let delta = sender.delta(&mut cursor).unwrap();
            assert!(!tags(&delta).contains(b"GPRT"));
            peer.apply_delta(&delta).unwrap();
            assert_same(&peer, &sender);
        }
    }

    /// Half are lost, and each is made from the last that was acknowledged.
    #[test]
    fn a_sender_can_resend_from_an_earlier_cursor(seed: u64) {
        let (mut sender, mut past, mut random) = (level(), Vec::new(), Random(seed));
        let (mut peer, mut acknowledged) = (level(), sender.cursor());
        for _ in 0..30 {
            play(&mut sender, &mut past, &mut random);
            let mut cursor = acknowledged.clone();
            let delta = sender.delta(&mut cursor).unwrap();
            if random.below(2) == 0 {
                peer.apply_delta(&delta).unwrap();
                assert_eq!(peer.hash(), sender.hash());
                peer.refill(0.0).unwrap();
                if random.below(2) == 0 {
                    acknowledged = cursor;
                }
            }
        }
    }
}

#[test]
fn a_rut_that_grows_costs_only_its_new_end() {
    let (mut sender, wheel) = (level(), Shape::wheel(0.4, 0.3));
    let roll = |z: f32| Press::new(&wheel, [0.6, 0.55, z]).swept_from([0.5, 0.55, 0.1]);
    sender.apply(&roll(0.9)).unwrap();
    let mut cursor = sender.cursor();
    sender.press(&Shape::sphere(0.05), [0.6, 0.1, 0.9]).unwrap();
    let [patched, whole] =
        [&mut cursor, &mut Cursor::new()].map(|cursor| sender.delta(cursor).unwrap().as_bytes().len());
    assert!(patched < 150 && 3 * patched < whole, "{patched} against {whole}");
}

/// The models are part of the format, so this fails if one is changed.
#[test]
fn the_patches_of_version_1_still_apply() {
    let [mut ground, mut peer] = [golden::level(), golden::level()];
    ground.apply(&Press::new(&Shape::wheel(0.4, 0.2), [10.9, 0.7, 1.5]).swept_from([10.8, 0.75, 0.9])).unwrap();
    ground.refill(0.003).unwrap();
    ground.apply(&Press::new(&Shape::sphere(0.2), [12.56, 0.5, 2.0]).load(900.0)).unwrap();
    let delta = Delta::from_bytes(&golden::bytes("patches")).unwrap();
    peer.apply_delta(&delta).unwrap();
    assert!(tags(&delta).contains(b"GPAT") && peer.depth([12.56, 2.0]) > Some(0.0));
    assert_same(&peer, &ground);
}

#[test]
fn tiles_past_the_most_patches_go_whole() {
    let mut sender = SoftGround::new([1000.0, 2.0]).unwrap();
    let (mut peer, mut cursor) = (sender.clone(), sender.cursor());
    sender.apply(&Press::new(&Shape::sphere(0.05), [999.0, 0.3, 0.5]).swept_from([1.0, 0.3, 0.5])).unwrap();
    let delta = sender.delta(&mut cursor).unwrap();
    peer.apply_delta(&delta).unwrap();
    assert!(tags(&delta) == [*b"GPRT", *b"GPAT"] && peer.hash() == sender.hash());
}

#[test]
fn altered_patches_under_a_right_checksum_do_no_harm() {
    let (mut sender, mut random, mut refused) = (golden::level(), Random(3), 0);
    let mut cursor = sender.cursor();
    sender.press(&Shape::sphere(0.15), [13.9, 0.5, 2.56]).unwrap();
    let delta = sender.delta(&mut cursor).unwrap();
    assert_eq!(tags(&delta), [*b"GPAT"]);
    for _ in 0..400 {
        let mut sections = inflate_sections(delta.as_bytes()).unwrap();
        alter(&mut sections[0].1, &mut random);
        let result = offer(&reseal(delta.as_bytes(), &sections).unwrap(), &golden::level());
        assert!(matches!(result, Ok(()) | Err(Error::Malformed { .. })));
        refused += usize::from(result.is_err());
    }
    assert!(refused > 300, "{refused} were refused");
}
