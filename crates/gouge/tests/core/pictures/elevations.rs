//! Heightmaps from PNG, EXR and GeoTIFF, and their holes.

use exr::prelude::{Compression, FlatSamples, f16};
use gouge::HeightmapReader;
use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb};
use tiff::encoder::{Compression as Packing, DeflateLevel};

use super::writers::{exr, png, strip_tiff, tiled_tiff};
use super::{asks_for, land, samples};

const SIZE: [u32; 2] = [37, 21];
const PLAIN: fn() -> HeightmapReader = HeightmapReader::new;

/// The same land in each kind of file, with the samples that it holds.
pub fn files() -> Vec<(Vec<u8>, Vec<f32>)> {
    let exact = Vec::from_iter(land(SIZE).iter().map(|v| v * 900.0 - 400.0));
    let halves = Vec::from_iter(exact.iter().map(|&v| f16::from_f32(v)));
    let whole = Vec::from_iter(exact.iter().map(|&v| v as i16));
    let mut files = vec![(tiled_tiff(SIZE, &exact), exact.clone())];
    for packing in [Packing::Uncompressed, Packing::Lzw, Packing::Deflate(DeflateLevel::Fast), Packing::Packbits] {
        files.push((strip_tiff(SIZE, &whole, packing, "-32768"), whole.iter().map(|&v| v.into()).collect()));
    }
    let opaque = ("A", FlatSamples::F32(vec![1.0; exact.len()]));
    let [r, g, b] = ["R", "G", "B"].map(|name| (name, FlatSamples::F16(halves.clone())));
    let rgba = [r, g, b, opaque];
    let compressions = [Compression::Uncompressed, Compression::RLE, Compression::ZIP16, Compression::PIZ];
    for (compression, tiled) in compressions.into_iter().zip([false, true, true, false]) {
        files.push((exr(SIZE, &[("height", FlatSamples::F32(exact.clone()))], compression, tiled), exact.clone()));
        files.push((exr(SIZE, &rgba, compression, !tiled), halves.iter().map(|v| v.to_f32()).collect()));
    }
    files
}

#[test]
fn exr_and_geotiff_keep_every_bit() {
    for (index, (file, heights)) in files().iter().enumerate() {
        let loaded = PLAIN().decode(file).unwrap();
        assert!(loaded.value.size() == SIZE && loaded.value.samples() == heights, "file {index}");
        assert!(loaded.notes.is_empty(), "{:?}", loaded.notes);
        assert!(PLAIN().decode(&file[..file.len() * 2 / 3]).is_err(), "file {index}");
    }
}

#[test]
fn a_png_gives_its_greys_however_they_are_stored() {
    assert_eq!(samples(&PLAIN(), &png([3, 1], Grayscale, 2, [&[]; 2], &[0b00_01_11_00])), [0.0, 85.0, 255.0]);
    assert_eq!(samples(&PLAIN(), &png([2, 1], Indexed, 8, [&[9, 9, 9, 4, 4, 4], &[]], &[0, 1])), [9.0, 4.0]);
    assert_eq!(samples(&PLAIN(), &png([2, 1], Rgb, 8, [&[]; 2], &[9, 0, 0, 4, 0, 0])), [9.0, 4.0]);
    assert_eq!(
        samples(&PLAIN(), &png([3, 1], GrayscaleAlpha, 8, [&[]; 2], &[10, 255, 0, 0, 20, 255])),
        [10., 15., 20.]
    );
}

#[test]
fn channels_that_differ_must_be_chosen_between() {
    let floats = |name, values: [f32; 2]| (name, FlatSamples::F32(values.to_vec()));
    let two = |channels: &[_]| exr([2, 1], channels, Compression::Uncompressed, false);
    for (file, channel) in [
        (png([2, 1], Rgb, 8, [&[]; 2], &[9, 1, 0, 4, 2, 0]), "g"),
        (png([2, 1], GrayscaleAlpha, 8, [&[]; 2], &[255, 1, 255, 2]), "A"),
        (two(&[floats("R", [0.0; 2]), floats("G", [0.0; 2]), floats("B", [1.0, 2.0])]), "B"),
        (two(&[floats("flow", [5.0; 2]), floats("height", [1.0, 2.0])]), "height"),
    ] {
        assert_eq!(asks_for(&PLAIN(), &file), "channel");
        assert_eq!(samples(&PLAIN().channel(channel), &file), [1.0, 2.0]);
        assert!(PLAIN().channel("absent").decode(&file).is_err());
    }
}

#[test]
fn a_hole_in_a_slope_is_filled_with_the_slope_and_counted() {
    let slope = |i: u32| (3 * (i % 96) + 2 * (i / 96)) as f32;
    let in_hole = |i: u32| (13..70).contains(&(i % 96)) && (15..50).contains(&(i / 96));
    let with = |mark: f32| Vec::from_iter((0..96 * 64).map(|i| if in_hole(i) { mark } else { slope(i) }));
    let signed =
        |mark: f32, tag| strip_tiff([96, 64], &Vec::from_iter(with(mark).iter().map(|&v| v as i16)), Packing::Lzw, tag);
    let untagged = [f32::NAN, f32::MIN, -9999.0, -32_768.0].map(|mark| (PLAIN(), tiled_tiff([96, 64], &with(mark))));
    let told = [(PLAIN(), signed(-1.0, "-1")), (PLAIN().no_data(-7.0), signed(-7.0, ""))];
    for (reader, file) in untagged.into_iter().chain(told) {
        let loaded = reader.decode(&file).unwrap();
        let worst = (0..).zip(loaded.value.samples()).map(|(i, v)| (v - slope(i)).abs()).fold(0.0, f32::max);
        // The slope rises by 240 across the hole.
        assert!(worst < 5.0, "{worst}");
        assert!(loaded.notes[0].starts_with(&format!("{} of", 57 * 35)), "{:?}", loaded.notes);
    }
}

#[test]
fn a_peak_that_may_mark_a_hole_is_kept_and_pointed_out() {
    let loaded = PLAIN().decode(&strip_tiff([3, 1], &[10, 32_767, 20], Packing::Lzw, "")).unwrap();
    assert!(loaded.value.range() == [10.0, 32_767.0] && loaded.notes[0].contains("`no_data`"));
}

#[test]
fn a_deep_trench_is_no_hole_and_nothing_but_holes_is_refused() {
    let trench = strip_tiff([3, 1], &[-9990, -9999, -9950], Packing::Lzw, "");
    assert_eq!(samples(&PLAIN(), &trench), [-9990.0, -9999.0, -9950.0]);
    assert!(PLAIN().decode(&strip_tiff([2, 1], &[5, 5], Packing::Lzw, "5")).is_err());
}
