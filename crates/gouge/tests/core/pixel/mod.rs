//! Pixel terrain.

mod brushes;
mod bulk;
mod carves;
#[cfg(feature = "save")]
mod container;
#[cfg(feature = "save")]
mod deltas;
mod directory;
mod edits;
#[cfg(all(feature = "png", feature = "dds"))]
mod files;
#[cfg(feature = "save")]
mod format;
mod islands;
mod kernels;
mod large;
mod levels;
mod mass;
mod model;
mod motion;
mod outlines;
mod pitfalls;
mod queries;
mod queue;
#[cfg(feature = "save")]
mod saves;
mod slopes;
#[cfg(feature = "save")]
mod storing;
mod undo;

use gouge::{PixelTerrain, Rect};

const DIRT: [u8; 4] = [120, 80, 40, 255];

fn dirt(size: [u32; 2]) -> PixelTerrain {
    PixelTerrain::builder().size(size).solid(DIRT).build().unwrap()
}

/// Row by row.
fn pixels(rect: Rect) -> impl Iterator<Item = [i32; 2]> {
    (rect.min()[1]..rect.max()[1]).flat_map(move |y| (rect.min()[0]..rect.max()[0]).map(move |x| [x, y]))
}
