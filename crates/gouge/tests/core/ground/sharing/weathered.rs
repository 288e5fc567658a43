//! Stains, weather and freed tiles, in saves and between peers.

use gouge::internal::{inflate_sections, reseal};
use gouge::{Delta, Error, Save};

use super::damage::{alter, offer};
use super::*;

const SPOT: [f32; 2] = [1.0, 1.0];
const STORM: Weather = Weather::CLEAR.snowfall(0.004).rain(0.002).wind([3.0, -2.0]).flood(0.01);

fn everything(ground: &SoftGround) -> Delta {
    ground.delta(&mut Cursor::new()).unwrap()
}

fn spill(ground: &mut SoftGround, colour: [u8; 3]) {
    ground.stain(&Brush::circle(20), SPOT, colour).unwrap();
}

#[test]
fn the_later_tick_wins_and_then_the_higher_author() {
    let [mut low, mut high] = [level(), level()];
    high.set_author(2);
    // The author outlasts a change of level.
    high.restore(&SoftGround::new([9.0, 9.0]).unwrap());
    high.restore(&level());
    spill(&mut low, [255, 255, 255]);
    spill(&mut high, [0, 0, 9]);
    let mut deltas = vec![everything(&low), everything(&high)];
    low.apply_delta(&deltas[1]).unwrap();
    low.stain(&Brush::circle(3), SPOT, [0, 0, 1]).unwrap();
    deltas.push(everything(&low));
    for order in [[0, 1, 2, 0], [2, 1, 0, 1], [1, 2, 2, 0]] {
        let mut peer = level();
        order.into_iter().for_each(|i| peer.apply_delta(&deltas[i]).unwrap());
        assert_eq!([SPOT, [1.3, 1.0]].map(|place| peer.stain_at(place).unwrap()), [[0, 0, 1, 255], [0, 0, 9, 255]]);
        assert_same(&peer, &low);
    }
}

#[test]
fn a_late_delta_brings_back_neither_old_weather_nor_a_cleared_stain() {
    let (mut sender, mut peer) = (level(), level());
    spill(&mut sender, [90, 0, 0]);
    sender.set_weather(Weather::CLEAR.wind([1.0, 0.0])).unwrap();
    let late = everything(&sender);
    sender.set_weather(Weather::CLEAR).unwrap();
    sender.clear_region([0.0, 0.0], [2.0, 2.0]).unwrap();
    [everything(&sender), late].iter().for_each(|delta| peer.apply_delta(delta).unwrap());
    assert_same(&peer, &level());
}

/// A ground with a print and a stain, and a peer that has both.
fn marked() -> (SoftGround, Cursor, SoftGround) {
    let (mut sender, mut cursor, mut peer) = (level(), Cursor::new(), level());
    step(&mut sender, SPOT);
    sender.stain(&Brush::circle(20), [3.0, 2.0], [90, 0, 0]).unwrap();
    peer.apply_delta(&sender.delta(&mut cursor).unwrap()).unwrap();
    (sender, cursor, peer)
}

#[test]
fn a_peer_gets_back_the_tiles_that_it_freed_when_the_snow_goes_back() {
    let (mut sender, mut cursor, mut peer) = marked();
    let (before, full) = (sender.snapshot(), peer.memory());
    sender.refill(0.001).unwrap();
    peer.refill(0.5).unwrap();
    assert!(peer.memory() + 50_000 < full);
    sender.restore(&before);
    peer.apply_delta(&sender.delta(&mut cursor).unwrap()).unwrap();
    assert_same(&peer, &before);
}

#[test]
fn a_peer_loses_the_tiles_that_its_sender_freed_when_the_snow_goes_back() {
    for resumes in [false, true] {
        let (mut sender, mut cursor, mut peer) = marked();
        sender.refill(0.5).unwrap();
        peer.apply_delta(&sender.delta(&mut cursor).unwrap()).unwrap();
        assert!(sender.memory() + 50_000 < peer.memory());
        match resumes {
            true => sender.resume(&level().to_save().unwrap()).unwrap(),
            false => sender.restore(&level()),
        }
        peer.apply_delta(&sender.delta(&mut cursor).unwrap()).unwrap();
        assert_same(&peer, &level());
    }
}

#[test]
fn freeing_a_tile_drops_no_print_that_is_on_its_way() {
    let (mut host, _, mut player) = marked();
    host.refill(0.5).unwrap();
    player.apply_delta(&everything(&host)).unwrap();
    step(&mut player, SPOT);
    host.apply_delta(&everything(&player)).unwrap();
    assert!(host.depth(SPOT) > Some(0.1));
}

#[test]
fn a_difference_leaves_out_the_stains_of_its_level_and_needs_them() {
    let (mut stained, ..) = marked();
    spill(&mut stained, [1, 2, 3]);
    let mut ground = stained.clone();
    let tags = |save: &Save| Vec::from_iter(inflate_sections(save.as_bytes()).unwrap().into_iter().map(|(tag, _)| tag));
    assert!(tags(&ground.to_save_against(&stained).unwrap()).is_empty());
    ground.clear_region([2.0, 1.0], [4.0, 3.0]).unwrap();
    let save = ground.to_save_against(&stained).unwrap();
    assert!(matches!(marked().0.resume(&save), Err(Error::WrongLevel { .. })));
    stained.resume(&save).unwrap();
    assert_same(&stained, &ground);
}

#[test]
fn a_loaded_ground_goes_on_as_the_one_that_was_saved() {
    let (mut ground, ..) = marked();
    ground.set_weather(STORM).unwrap();
    ground.advance(0.123_456_7).unwrap();
    let mut loaded = SoftGround::from_save(&ground.to_save().unwrap()).unwrap();
    for ground in [&mut ground, &mut loaded] {
        ground.stain(&Brush::circle(9), [3.0, 2.0], [0, 0, 0, 99]).unwrap();
        ground.advance(0.7).unwrap();
    }
    assert_same(&loaded, &ground);
}

/// A pit was pressed and a red stain made, the water was set at 0.25 m, the storm blew for 2.5 s, and a
/// brown stain was made.
#[test]
fn the_weathered_save_of_version_1_still_loads() {
    let ground = SoftGround::from_save(&Save::from_bytes(&golden::bytes("weathered")).unwrap()).unwrap();
    for ((texel, depth), stain) in texels([0, 0], TEXELS).zip(all_depths(&ground)).zip(all_stains(&ground)) {
        let due = match texel {
            [55..65, 55..65] => [70, 50, 30, 255],
            [40..80, 50..70] => [160, 10, 20, 160],
            _ => [0; 4],
        };
        assert_eq!((depth, stain), (if matches!(texel, [50..90, 50..80]) { 0.19 } else { 0.0 }, due), "at {texel:?}");
    }
    assert_eq!((ground.weather(), ground.water_level()), (STORM, Some(0.275)));
    assert!((ground.wetness() - 0.5).abs() < 1e-6);
    assert_eq!(ground.hash(), 6_591_743_218_495_637_672);
}

/// The golden save, and a delta of it, which has no hash to catch what a reader lets through.
fn files() -> [Vec<u8>; 2] {
    let whole = golden::bytes("weathered");
    let delta = everything(&SoftGround::from_save(&Save::from_bytes(&whole).unwrap()).unwrap());
    [whole, delta.as_bytes().to_vec()]
}

fn changed(bytes: &[u8], tag: &[u8; 4], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut sections = inflate_sections(bytes).unwrap();
    change(&mut sections.iter_mut().find(|section| section.0 == *tag).unwrap().1);
    reseal(bytes, &sections).unwrap()
}

#[test]
fn altered_stains_and_weather_under_a_right_checksum_do_no_harm() {
    let (mut ground, mut random, mut refused) = (golden::level(), Random(2), 0);
    ground.stain(&Brush::circle(9), [11.0, 1.0], [1, 2, 3]).unwrap();
    for bytes in files() {
        for tag in [b"GSTN", b"GWEA"].repeat(100) {
            refused += usize::from(offer(&changed(&bytes, tag, |data| alter(data, &mut random)), &ground).is_err());
        }
    }
    assert!((200..400).contains(&refused), "{refused} were refused");
}

#[test]
fn values_that_no_ground_could_hold_are_refused() {
    // The first tile's planes follow its place and snowfall, and its texel (50, 50) is stained.
    let plane = |plane: usize, texel: usize| 16 + 4096 * plane + texel;
    let cases: [(_, usize, &[u8]); 8] = [
        (b"GWEA", 0, &f32::NAN.to_le_bytes()),
        (b"GWEA", 8, &101f32.to_le_bytes()),
        (b"GWEA", 20, &1_000_000_001u32.to_le_bytes()),
        (b"GWEA", 24, &i64::MAX.to_le_bytes()),
        (b"GWEA", 32, &(1u64 << 40).to_le_bytes()),
        (b"GSTN", 0, &[4]),
        (b"GSTN", plane(0, 0), &[1]),
        (b"GSTN", plane(5, 50 * 64 + 50), &[2]),
    ];
    let [_, delta] = files();
    for (tag, at, value) in cases {
        let forged = changed(&delta, tag, |data| data[at..][..value.len()].copy_from_slice(value));
        assert!(matches!(offer(&forged, &golden::level()), Err(Error::Malformed { .. })), "at {at}");
    }
}

#[test]
fn scattered_stains_take_no_more_memory_than_twice_what_they_declare() {
    let vast = SoftGround::new([16_384.0; 2]).unwrap();
    let (mut scattered, mut peer) = (vast.clone(), vast.clone());
    for place in texels([0, 0], [6, 6]).map(|place| place.map(|v| 2600.0 * v as f32)) {
        scattered.stain(&Brush::circle(0), place, [1, 2, 3]).unwrap();
    }
    let delta = everything(&scattered);
    let declared: usize = inflate_sections(delta.as_bytes()).unwrap().iter().map(|(_, data)| data.len()).sum();
    peer.apply_delta(&delta).unwrap();
    assert!(peer.hash() == scattered.hash() && peer.memory() < 2 * declared);
}
