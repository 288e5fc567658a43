//! The hash of a level's content.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::tile::{Channel, Plane, Tile};
use super::{Edges, Material, PixelTerrain};
use crate::error::Error;
use crate::rect::Rect;
use crate::tile::{AREA, Coord, RegionHashes, SIDE};

impl PixelTerrain {
    /// A hash of the size, of every pixel's layer, colour and material, and of the hardness and edges
    /// where they are not the default. Living land adds its substances, its steps and all that is in motion.
    /// The name and the background are left out.
    ///
    /// It depends on the content alone, not on the edits that led to it, and is the same on every
    /// platform. A call costs only the tiles that changed since the last.
    pub fn hash(&self) -> u64 {
        let mut hash = self.land_hash();
        if self.hardness != [0; 256] {
            hash = xxh3_64_with_seed(&self.hardness, hash);
        }
        if self.edges != Edges::OPEN {
            hash = xxh3_64_with_seed(&self.edges.sides().map(u8::from), hash);
        }
        self.living.as_ref().map_or(hash, |living| living.hash(hash))
    }

    /// A hash of the pixels in each region, for a peer to find its [`differences`](Self::differences).
    /// Where one side has no colour, compare those of [`without_colour`](Self::without_colour).
    pub fn region_hashes(&self) -> RegionHashes {
        let mut hashes = Vec::new();
        self.tiles.digests(tile_hash, |coord, hash| hashes.push((coord, hash)));
        RegionHashes::new(self.size, hashes)
    }

    /// The regions whose pixels differ from a peer's. It fails if the peer's level is of another size.
    pub fn differences(&self, theirs: &RegionHashes) -> Result<Vec<Rect>, Error> {
        self.region_hashes().differences(theirs)
    }

    /// The hash of the size and the pixels alone.
    pub(crate) fn land_hash(&self) -> u64 {
        xxh3_64_with_seed(self.size.map(u32::to_le_bytes).as_flattened(), self.tiles.digest(tile_hash))
    }
}

pub(super) fn tile_hash([x, y]: Coord, tile: &Tile) -> u64 {
    let mut hash = u64::from(x) << 32 | u64::from(y);
    for plane in [&tile.soft, tile.hard(), tile.decor()] {
        hash = xxh3_64_with_seed(plane.map(u64::to_le_bytes).as_flattened(), hash);
    }
    if let Some(life) = tile.life.as_ref().filter(|life| life.has_state()) {
        for plane in [&life.fluid].into_iter().chain(&life.speed) {
            hash = xxh3_64_with_seed(plane.map(u64::to_le_bytes).as_flattened(), hash);
        }
    }
    // Pixels that are all alike are hashed as one value, however they are stored.
    let (drawn, matter) = (tile.drawn(), tile.matter());
    hash = match tile.colours.sole(&drawn) {
        Some(colour) => xxh3_64_with_seed(&colour, hash),
        None => xxh3_64_with_seed(masked(&tile.colours, &drawn).as_flattened(), hash),
    };
    match tile.materials.sole(&matter) {
        Some(material) => xxh3_64_with_seed(&[material.id()], hash),
        None => xxh3_64_with_seed(&masked(&tile.materials, &matter).map(Material::id), hash),
    }
}

/// The channel's values under `used`, and zero elsewhere.
fn masked<V: Copy + Default + PartialEq>(channel: &Channel<V>, used: &Plane) -> [V; AREA] {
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
