//! Damaged files are read or refused, and never panic.

use gouge::internal::Random;
use gouge::{Error, HeightmapReader, Image};

/// Changes a few bytes, mostly near the ends, where headers and directories lie.
fn mutated(file: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = file.to_vec();
    for _ in 0..=random.below(3) {
        let length = bytes.len() as u32;
        let places = [random.below(length.min(400)), length - 1 - random.below(length.min(200)), random.below(length)];
        let byte = &mut bytes[places[random.below(3) as usize] as usize];
        *byte = [0, 1, 127, 255, byte.wrapping_add(1), *byte ^ 1 << random.below(8)][random.below(6) as usize];
    }
    if random.below(8) == 0 {
        bytes.truncate(random.below(bytes.len() as u32) as usize);
    }
    bytes
}

/// Mends a PNG's checksums, so that damage gets past them.
fn reseal(png: &mut [u8]) -> Option<()> {
    let mut rest = png.get_mut(8..)?;
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let chunk;
        (chunk, rest) = rest.split_at_mut_checked(length + 12)?;
        let mut crc = flate2::Crc::new();
        crc.update(&chunk[4..length + 8]);
        chunk[length + 8..].copy_from_slice(&crc.sum().to_be_bytes());
    }
}

fn survives(files: impl Iterator<Item = Vec<u8>>, rounds: u32, decode: impl Fn(&[u8]) -> Result<(), Error>) {
    let (mut random, mut outcomes) = (Random(8), [0; 2]);
    for (index, file) in files.enumerate() {
        for round in 0..rounds {
            let mut bytes = mutated(&file, &mut random);
            if bytes.starts_with(b"\x89PNG") {
                reseal(&mut bytes);
            }
            let refusal = decode(&bytes).err().map(|error| error.to_string());
            assert!(!refusal.as_ref().is_some_and(|why| why.contains("panicked")), "file {index}, round {round}");
            outcomes[usize::from(refusal.is_some())] += 1;
        }
    }
    assert!(!outcomes.contains(&0), "{outcomes:?} were read and refused");
}

#[test]
fn damaged_pictures_never_panic() {
    survives(super::images::pairs().into_iter().map(|pair| pair.0), 300, |bytes| Image::decode(bytes).map(drop));
}

#[test]
fn damaged_heightmaps_never_panic() {
    let decode = |bytes: &[u8]| HeightmapReader::new().decode(bytes).map(drop);
    survives(super::elevations::files().into_iter().map(|pair| pair.0), 120, decode);
    let raw = super::land([12, 12]).iter().flat_map(|v| v.to_le_bytes()).collect();
    let pngs = super::images::pairs().into_iter().map(|pair| pair.0).filter(|file| file.starts_with(b"\x89PNG"));
    survives(pngs.chain([raw]), 60, decode);
}

#[test]
fn a_png_whose_palette_ends_within_a_colour_is_refused() {
    for length in [4, 5] {
        let file = super::writers::png([1, 1], png::ColorType::Indexed, 8, [&[9; 5][..length], &[]], &[0]);
        assert!(Image::decode(&file).unwrap_err().to_string().contains("palette"));
    }
}

#[test]
fn damaged_photos_and_masks_never_panic() {
    let read = |name| std::fs::read(super::stored(name)).unwrap();
    survives(super::photos::FILES.into_iter().map(read), 200, |bytes| Image::decode(bytes).map(drop));
    survives(super::gdal::HOLED.into_iter().map(read), 120, |bytes| HeightmapReader::new().decode(bytes).map(drop));
}
