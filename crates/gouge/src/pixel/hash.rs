//! The hash of a level's content.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::PixelTerrain;
use super::tile::{Channel, Plane, Tile};
use crate::tile::{AREA, Coord, SIDE};

impl PixelTerrain {
    /// A hash of the size and of every pixel's layer, colour and material.
    ///
    /// It depends on the content alone, not on the edits that led to it, and is the same on every
    /// platform. A call costs only the tiles that changed since the last.
    pub fn hash(&self) -> u64 {
        xxh3_64_with_seed(self.size.map(u32::to_le_bytes).as_flattened(), self.tiles.digest(tile_hash))
    }
}

fn tile_hash([x, y]: Coord, tile: &Tile) -> u64 {
    let mut hash = u64::from(x) << 32 | u64::from(y);
    for plane in [&tile.soft, tile.hard(), tile.decor()] {
        hash = xxh3_64_with_seed(plane.map(u64::to_le_bytes).as_flattened(), hash);
    }
    hash = xxh3_64_with_seed(masked(&tile.colours, &tile.drawn()).as_flattened(), hash);
    xxh3_64_with_seed(&masked(&tile.materials, &tile.solid()).map(|material| material.id()), hash)
}

/// The channel's values under `used`, and zero elsewhere.
pub(crate) fn masked<V: Copy + Default + PartialEq>(channel: &Channel<V>, used: &Plane) -> [V; AREA] {
    let mut values = match channel {
        Channel::Uniform(value) => [*value; AREA],
        Channel::Varied(values) => **values,
    };
    for (row, &bits) in values.chunks_exact_mut(SIDE).zip(used) {
        let mut unused = !bits;
        while unused != 0 {
            let from = unused.trailing_zeros();
            let to = from + (unused >> from).trailing_ones();
            row[from as usize..to as usize].fill(V::default());
            unused &= u64::MAX.unbounded_shl(to);
        }
    }
    values
}
