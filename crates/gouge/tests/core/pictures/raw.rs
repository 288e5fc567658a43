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

#[test]
fn signed_samples_are_read_when_asked_for() {
    let coast = Vec::from_iter(land([64; 2]).iter().map(|v| (v * 200.0 - 100.0) as i8));
    let heights = Vec::from_iter(coast.iter().map(|&v| f32::from(v)));
    let wide = |bytes: fn(i16) -> [u8; 2]| Vec::from_iter(coast.iter().flat_map(|&v| bytes(v.into())));
    let signed = PLAIN().signed(true);
    assert_eq!(samples(&signed, &wide(i16::to_le_bytes)), heights);
    assert_eq!(samples(&signed.clone().byte_order(ByteOrder::Big), &wide(i16::to_be_bytes)), heights);
    assert_eq!(samples(&signed.size([64; 2]), bytemuck::cast_slice(&coast)), heights);
    assert!(PLAIN().decode(&wide(i16::to_le_bytes)).unwrap().notes[0].contains("`signed`"));
    assert!(PLAIN().signed(false).decode(&wide(i16::to_le_bytes)).unwrap().notes.is_empty());
}

#[test]
fn an_hgt_file_is_big_endian_and_signed_however_it_looks() {
    let mut random = Random(3);
    let noise = Vec::from_iter((0..4096).map(|_| random.below(900) as i16 - 8));
    // Read as little-endian, the last is a smooth ramp.
    for tile in [noise, vec![5; 1801 * 3601], vec![-9999, 9999, 0, 1], (0..121).map(|i| i << 8).collect()] {
        let bytes = Vec::from_iter(tile.iter().flat_map(|v| v.to_be_bytes()));
        let loaded = PLAIN().decode_named("maps/N45E006.HGT", &bytes).unwrap();
        assert!(loaded.notes.is_empty() && loaded.value.samples().iter().copied().eq(tile.into_iter().map(f32::from)));
        assert!(PLAIN().decode_named("cut.hgt", &bytes[2..]).unwrap_err().to_string().contains("cut short"));
    }
}

#[test]
fn an_hgt_file_has_voids_whatever_else_marks_a_hole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tile.hgt");
    std::fs::write(&path, [-4, i16::MIN, -2, 77, 0, 1].map(i16::to_be_bytes).concat()).unwrap();
    let loaded = PLAIN().size([6, 1]).no_data(77.0).open(path).unwrap();
    assert_eq!(loaded.value.samples(), [-4.0, -3.0, -2.0, -1.0, 0.0, 1.0]);
}
