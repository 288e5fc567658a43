//! Damaged files either load as sound levels or are refused, in little memory.

use gouge::internal::Random;
use gouge::{Layer, LevelReader, PixelTerrain};

use super::{Level, decode, folder, gusanos, hedgewars, indexed_png, liero, lierox, rgba_png, worms};

/// Puts right the checksum of each whole chunk, so that damage to a PNG gets past them.
fn reseal(png: &mut [u8]) {
    let mut at = 8;
    while let Some(length) = png.get(at..).and_then(<[u8]>::first_chunk).map(|bytes| u32::from_be_bytes(*bytes))
        && let Some(chunk) = png.get_mut(at + 4..).and_then(|rest| rest.get_mut(..length as usize + 8))
    {
        let (summed, sum) = chunk.split_last_chunk_mut().unwrap();
        let mut crc = flate2::Crc::new();
        crc.update(summed);
        *sum = crc.sum().to_be_bytes();
        at += length as usize + 12;
    }
}

/// Counts read whole planes, so they differ from what single pixels say if one is in two layers or outside the level.
fn assert_sound(terrain: &PixelTerrain) {
    let [width, height] = terrain.size().map(|side| side as i32);
    let (mut destructible, mut indestructible) = (0, 0);
    for at in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
        let layer = terrain.layer(at);
        destructible += u64::from(layer == Some(Layer::Destructible));
        indestructible += u64::from(layer == Some(Layer::Indestructible));
    }
    let counts = terrain.counts();
    assert_eq!([counts.destructible, counts.indestructible], [destructible, indestructible]);
}

/// Damages `file` at or after `from`.
fn survives(file: &[u8], from: usize, rounds: u32, read: impl Fn(&[u8]) -> Level) {
    read(file).unwrap();
    let (mut random, mut loaded) = (Random(1), 0);
    for round in 0..rounds {
        let mut bytes = file.to_vec();
        for _ in 0..=random.below(3) {
            let at = from + random.below((bytes.len() - from) as u32) as usize;
            match random.below(8) {
                0 => bytes.truncate(at + 1),
                1 => bytes.insert(at, random.bits() as u8),
                2 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 255),
                3 => bytes[at] = random.below(10) as u8,
                _ => bytes[at] ^= 1 << random.below(8),
            }
        }
        if bytes.starts_with(b"\x89PNG") {
            reseal(&mut bytes);
        }
        let used = allocation_counter::measure(|| {
            if let Ok(level) = read(&bytes) {
                assert_sound(&level.value);
                loaded += 1;
            }
        });
        assert!(used.bytes_max < 64 << 20, "round {round}: {used:?}");
    }
    assert!(loaded > 0, "no damage got past the first checks");
}

#[test]
fn lierox_levels() {
    let chunked = [lierox::image("LieroX CTF Level", 1), vec![0; 12], lierox::chunk("OLX hi-res data", b"abc")];
    survives(&chunked.concat(), 0, 2000, decode);
    survives(&lierox::pixmap(), 0, 2000, decode);
}

#[test]
fn liero_levels_and_palettes() {
    let extras = [&b"POWERLEVEL"[..], &liero::vga()].concat();
    survives(&liero::classic(&extras), 504 * 350 - 4, 30, decode);
    survives(&liero::sized([2, 2], &[&[12; 4], &b"MODERNLV"[..], &[1; 24]].concat()), 0, 2000, decode);
    let level = liero::sized([1, 1], &[255]);
    for palette in [liero::tga(), liero::vga(), indexed_png(1, 8, &[0])] {
        survives(&palette, 0, 1000, |bytes| LevelReader::new().palette(bytes)?.decode(&level));
    }
}

#[test]
fn gusanos_folders() {
    let (material, picture) = (indexed_png(3, 2, &[0, 1, 2, 3, 2, 1]), rgba_png([5, 3], |_| [9; 4]));
    for file in [&material, &gusanos::bmp([3, 2], 4, 0, &[0x12; 8]), &gusanos::bmp([4, 1], 8, 1, &[1, 1, 3, 2, 0, 1])] {
        survives(file, 0, 1500, |bytes| folder(&[("material.png", bytes), ("level.png", &picture)]));
    }
    survives(b"/* a */ double_res = 1 # b\n// c", 0, 500, |bytes| {
        folder(&[("config.cfg", bytes), ("material.png", &material), ("level.png", &picture)])
    });
}

#[test]
fn hedgewars_masks() {
    let picture = rgba_png([4, 4], |_| [9; 4]);
    survives(&hedgewars::mask(), 0, 1500, |bytes| folder(&[("map.png", &picture), ("mask.png", bytes)]));
}

#[test]
fn worms_maps() {
    survives(&worms::map(8, &[(b"waLV", &[0; 40])]), 0, 2000, decode);
}
