//! GeoTIFFs that GDAL wrote.

use gouge::{Heightmap, HeightmapReader, Loaded};

use super::stored;

/// Each is a slope of 37x21 samples, with the same holes marked in another way.
pub const HOLED: [&str; 8] = [
    "sparse_tagged.tif",
    "sparse_nan.tif",
    "mask.tif",
    "mask_cog.tif",
    "mask_beside.tif",
    "tag_beside.tif",
    "alpha_planar.tif",
    "alpha_rgb.tif",
];

fn open(name: &str) -> Loaded<Heightmap> {
    HeightmapReader::new().open(stored(name)).unwrap()
}

#[test]
fn every_way_to_mark_a_hole_counts() {
    for name in HOLED {
        let loaded = open(name);
        assert!(loaded.notes.len() == 1 && loaded.notes[0].starts_with("257 of 777"), "{name}: {:?}", loaded.notes);
        for (index, height) in (0..).zip(loaded.value.samples()) {
            let (x, y) = (index % 37, index / 37);
            // One hole is a whole tile, whose fill lies between the heights round it.
            let slope = (3 * x + 2 * y + 1) as f32;
            let due = if (16..32).contains(&x) && y < 16 { 46.0..=129.0 } else { slope..=slope };
            assert!(due.contains(height), "{name} is {height} at {x}, {y}");
        }
    }
}

/// The sums are of GDAL's own reading.
#[test]
fn lzw_tiles_are_read_past_their_padding_and_untagged_absent_tiles_are_zero() {
    for (name, size, sum) in [("tiled_lzw.tif", [89, 73], 336_721.0), ("sparse_zero.tif", [90, 70], 289_539.0)] {
        let Loaded { value: map, notes, .. } = open(name);
        let found: f64 = map.samples().iter().copied().map(f64::from).sum();
        assert!(map.size() == size && (found - sum).abs() < 0.01 && notes.is_empty(), "{name}: {found}, {notes:?}");
    }
}

#[test]
fn a_compression_that_is_not_read_is_named() {
    assert!(Heightmap::open(stored("zstd.tif")).unwrap_err().to_string().contains("ZSTD compression"));
}
