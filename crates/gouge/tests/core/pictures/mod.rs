//! Pictures, brushes and heightmaps from files. The tests write most of those themselves.

mod damage;
mod elevations;
mod gdal;
mod images;
mod keyed;
mod photos;
mod raw;
mod writers;

use gouge::{Error, HeightmapReader};

/// One of the files that other programs wrote.
fn stored(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/core/pictures/files").join(name)
}

/// Rolling land from 0 to 1, with detail at every scale.
fn land([width, height]: [u32; 2]) -> Vec<f32> {
    let at = |i: u32| [i % width, i / width].map(|v| v as f32 / 24.0);
    (0..width * height).map(|i| (0.5 + 0.4 * gouge::internal::fractal(at(i), 3, 7)).clamp(0.0, 1.0)).collect()
}

fn samples(reader: &HeightmapReader, bytes: &[u8]) -> Vec<f32> {
    reader.decode(bytes).unwrap().value.samples().to_vec()
}

/// The option that an ambiguous heightmap asks for.
fn asks_for(reader: &HeightmapReader, bytes: &[u8]) -> &'static str {
    match reader.decode(bytes) {
        Err(Error::Ambiguous { option, .. }) => option,
        other => panic!("not ambiguous: {other:?}"),
    }
}
