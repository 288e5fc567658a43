//! Files that are cut, damaged or made up.

use gouge::internal::{inflate_sections, reseal};
use gouge::{Delta, Error, Save};

use super::golden::{self, FILES};
use super::*;

/// Gives the bytes to a ground, which must be as it was if they are refused, and usable if not.
pub fn offer(bytes: &[u8], before: &SoftGround) -> Result<(), Error> {
    let (mut ground, mut cursor) = (before.clone(), Cursor::new());
    drop(ground.changes(&mut cursor));
    let result = match Delta::from_bytes(bytes) {
        Ok(delta) => ground.apply_delta(&delta),
        Err(_) => Save::from_bytes(bytes).and_then(|save| ground.resume(&save)),
    };
    if result.is_ok() {
        step(&mut ground, [11.0, 1.0]);
        ground.stain(&Brush::circle(9), [11.2, 1.2], [9, 9, 9, 99]).unwrap();
        ground.advance(1e6).unwrap();
        ground.clear_region([10.0, 0.0], [11.0, 1.0]).unwrap();
        assert_eq!(SoftGround::from_save(&ground.to_save().unwrap()).unwrap().hash(), ground.hash());
    } else {
        let parts = ground_parts(ground.changes(&mut cursor));
        assert!(parts.layers.prints.tiles.is_empty() && parts.layers.stains.tiles.is_empty());
        assert_eq!((ground.hash(), ground.blur(), ground.name()), (before.hash(), before.blur(), before.name()));
    }
    result
}

pub fn alter(data: &mut Vec<u8>, random: &mut Random) {
    // Counts and places lie near the start.
    let reach = [40, data.len()][random.below(2) as usize].min(data.len());
    let at = random.below(reach as u32) as usize;
    match random.below(5) {
        0 => data.truncate(at),
        1 => data.extend_from_within(at..),
        2 => data[at..].iter_mut().take(8).for_each(|byte| *byte = 0xff),
        _ => data[at] = random.bits() as u8,
    }
}

#[test]
fn every_flipped_byte_and_every_cut_is_refused() {
    let level = golden::level();
    for bytes in FILES.map(golden::bytes) {
        offer(&bytes, &level).unwrap();
        for i in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[i] ^= 1 << (i % 8);
            assert!(offer(&flipped, &level).is_err() && offer(&bytes[..i], &level).is_err(), "at byte {i}");
        }
    }
}

#[test]
fn altered_sections_under_a_right_checksum_do_no_harm() {
    let (mut ground, mut random, mut refused) = (golden::level(), Random(1), 0);
    step(&mut ground, [12.0, 1.0]);
    for bytes in FILES.map(golden::bytes) {
        for _ in 0..250 {
            let mut sections = inflate_sections(&bytes).unwrap();
            let which = random.below(sections.len() as u32) as usize;
            alter(&mut sections[which].1, &mut random);
            refused += usize::from(offer(&reseal(&bytes, &sections).unwrap(), &ground).is_err());
        }
    }
    assert!((500..1000).contains(&refused), "{refused} were refused");
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    let vast = SoftGround::new([16_384.0; 2]).unwrap();
    let mut scattered = vast.clone();
    for place in texels([0, 0], [10, 10]).map(|place| place.map(|v| 1600.0 * v as f32)) {
        scattered.clear_region(place, place.map(|v| v + 0.5)).unwrap();
    }
    let delta = scattered.delta(&mut Cursor::new()).unwrap();
    let declared: usize = inflate_sections(delta.as_bytes()).unwrap().iter().map(|(_, data)| data.len()).sum();
    let used = allocation_counter::measure(|| vast.clone().apply_delta(&delta).unwrap()).bytes_max;
    assert!(used < 80 * declared as u64, "{used} bytes for {declared}");

    let whole = vast.to_save().unwrap();
    let mut sections = inflate_sections(whole.as_bytes()).unwrap();
    sections[1].1[..8].copy_from_slice([32_768u32; 2].map(u32::to_le_bytes).as_flattened());
    let forged = Save::from_bytes(&reseal(whole.as_bytes(), &sections).unwrap()).unwrap();
    let read = || assert!(matches!(SoftGround::from_save(&forged), Err(Error::Malformed { .. })));
    assert!(allocation_counter::measure(read).bytes_max < 1_000_000);
}

#[test]
fn a_later_section_is_skipped_or_refused_as_its_tag_says() {
    for bytes in FILES.map(golden::bytes) {
        let with = |tag: &[u8; 4]| [inflate_sections(&bytes).unwrap(), vec![(*tag, vec![1])]].concat();
        let [optional, needed] =
            [b"note", b"GNEW"].map(|tag| offer(&reseal(&bytes, &with(tag)).unwrap(), &golden::level()));
        assert!(optional.is_ok() && matches!(needed, Err(Error::Unsupported(_))));
    }
}
