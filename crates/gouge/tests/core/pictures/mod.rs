//! Pictures, brushes and heightmaps from files that the tests write themselves.

mod damage;
mod elevations;
mod images;
mod keyed;
mod raw;
mod writers;

use gouge::{Error, HeightmapReader};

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
