//! Heightmaps with no header.

use gouge::internal::Random;
use gouge::{ByteOrder, Error, HeightmapReader};

use super::{asks_for, land, samples};

const PLAIN: fn() -> HeightmapReader = HeightmapReader::new;

/// Land up to `top` in each encoding: its bytes and its samples.
fn encodings(size: [u32; 2], top: f32) -> [(Vec<u8>, Vec<f32>); 5] {
    let exact = Vec::from_iter(land(size).iter().map(|v| v * top));
    let whole = Vec::from_iter(exact.iter().map(|v| v.floor()));
    let bytes = Vec::from_iter(land(size).iter().map(|v| (v * 255.0) as u8));
    [
        (whole.iter().flat_map(|&v| (v as u16).to_le_bytes()).collect(), whole.clone()),
        (whole.iter().flat_map(|&v| (v as u16).to_be_bytes()).collect(), whole),
        (exact.iter().flat_map(|v| v.to_le_bytes()).collect(), exact.clone()),
        (exact.iter().flat_map(|v| v.to_be_bytes()).collect(), exact),
        (bytes.clone(), bytes.into_iter().map(f32::from).collect()),
    ]
}

#[test]
fn a_square_is_read_in_any_encoding_and_a_guess_is_noted() {
    for (side, top) in [(33, 65_535.0), (128, 65_535.0), (129, 1000.0), (256, 4000.0)] {
        for (index, (bytes, heights)) in encodings([side; 2], top).iter().enumerate() {
            let loaded = PLAIN().decode(bytes).unwrap();
            assert!(loaded.value.samples() == heights, "side {side}, encoding {index}");
            assert_eq!(loaded.notes.is_empty(), index == 0, "{:?}", loaded.notes);
        }
    }
}

#[test]
fn an_oblong_whose_length_fits_a_square_needs_its_size() {
    for size in [[256, 128], [128, 256], [256, 64], [64, 256], [100, 70]] {
        for (index, (bytes, heights)) in encodings(size, 65_535.0).iter().enumerate() {
            assert_eq!(asks_for(&PLAIN(), bytes), "size", "{size:?}, encoding {index}");
            assert!(samples(&PLAIN().size(size), bytes) == *heights, "{size:?}, encoding {index}");
        }
    }
    assert!(matches!(PLAIN().size([3, 3]).decode(&[0; 20]), Err(Error::Invalid { name: "size", .. })));
}

#[test]
fn level_ground_ramps_and_widened_bytes_are_little_endian() {
    let shapes: [fn(u16) -> u16; 5] = [|_| 500, |i| i % 64 * 900, |i| i / 64, |i| i % 64 * 257, |i| (i / 64) << 8];
    for shape in shapes {
        let bytes = Vec::from_iter((0..4096).flat_map(|i| shape(i).to_le_bytes()));
        assert!(samples(&PLAIN(), &bytes).into_iter().eq((0..4096).map(|i| f32::from(shape(i)))));
    }
}

#[test]
fn noise_is_read_only_when_nothing_is_left_to_guess() {
    let mut random = Random(3);
    let (noise, sized) = (Vec::from_iter((0..8192).map(|_| random.bits() as u8)), PLAIN().size([64, 64]));
    assert_eq!([asks_for(&PLAIN(), &noise), asks_for(&sized, &noise)], ["size", "byte_order"]);
    assert!(sized.byte_order(ByteOrder::Big).decode(&noise).unwrap().notes[0].contains("noise"));
}
