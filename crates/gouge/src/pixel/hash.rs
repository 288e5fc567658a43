//! The hash of a level's content.

use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{Pod, bytes_of, cast_slice};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::tile::{Channel, Plane, Tile};
use super::{Edges, Material, PixelTerrain};
use crate::error::Error;
use crate::rect::Rect;
use crate::tile::{AREA, Coord, RegionHashes, SIDE};
use crate::wide::widest;

impl PixelTerrain {
    /// A hash of the size, of every pixel's layer, colour and material, and of the hardness and edges
    /// where they are not the default. The name and the background are left out.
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
        hash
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

fn tile_hash([x, y]: Coord, tile: &Tile) -> u64 {
    let mut hash = u64::from(x) << 32 | u64::from(y);
    for plane in [&tile.soft, tile.hard(), tile.decor()] {
        hash = xxh3_64_with_seed(plane.map(u64::to_le_bytes).as_flattened(), hash);
    }
    hash = match (&tile.colours, tile.drawn()) {
        (Channel::Varied(values), drawn) => hash_values(values, &drawn, u32::from_ne_bytes, hash),
        (uniform, drawn) => xxh3_64_with_seed(&uniform.sole(&drawn).unwrap_or_default(), hash),
    };
    match (&tile.materials, tile.solid()) {
        (Channel::Varied(values), solid) => hash_values(values, &solid, Material::id, hash),
        (uniform, solid) => xxh3_64_with_seed(&[uniform.sole(&solid).unwrap_or_default().id()], hash),
    }
}

/// Hashes the values under `used`, with zero elsewhere. Pixels that are all alike are hashed as one value, as they
/// would be if they were stored as one. `number` gives a value's bytes as an integer, which compilers can vectorise.
fn hash_values<V: Copy, N: Lane>(values: &[V; AREA], used: &Plane, number: impl Fn(V) -> N, seed: u64) -> u64 {
    let first = used.iter().position(|&row| row != 0).map(|y| y * SIDE + used[y].trailing_zeros() as usize);
    let first = first.map_or(N::zeroed(), |index| number(values[index]));
    let mut masked = [N::zeroed(); AREA];
    let is_alike = widest(
        #[inline(always)]
        || mask_values(values, used, number, first, &mut masked),
    );
    xxh3_64_with_seed(if is_alike { bytes_of(&first) } else { cast_slice(&masked) }, seed)
}

/// Copies the values under `used` into `masked`, which starts as zeros. Says whether all of them equal `first`.
#[inline(always)]
fn mask_values<V: Copy, N: Lane>(
    values: &[V; AREA],
    used: &Plane,
    number: impl Fn(V) -> N,
    first: N,
    masked: &mut [N; AREA],
) -> bool {
    // One for each lane, so that they are brought together only once.
    let mut differences = [N::zeroed(); 32];
    // Half a row at a time, so that its bits fit a lane.
    let halves = masked.as_chunks_mut::<32>().0.iter_mut().zip(values.as_chunks::<32>().0);
    let bits = used.iter().flat_map(|&row| [row as u32, (row >> 32) as u32]);
    for ((masked, values), bits) in halves.zip(bits).filter(|(_, bits)| *bits != 0) {
        for x in 0..32 {
            let (value, kept) = (number(values[x]), N::all_ones_if(bits & BITS[x] != 0));
            masked[x] = value & kept;
            differences[x] = differences[x] | (value ^ first) & kept;
        }
    }
    differences == [N::zeroed(); 32]
}

/// Each lane's own bit. Narrow vectors cannot shift each lane by an amount of its own.
const BITS: [u32; 32] = {
    let mut bits = [1; 32];
    let mut x = 0;
    while x < 32 {
        bits[x] <<= x;
        x += 1;
    }
    bits
};

/// An integer that holds one colour or one material.
trait Lane: Pod + PartialEq + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    fn all_ones_if(is_set: bool) -> Self;
}

impl Lane for u8 {
    #[inline(always)]
    fn all_ones_if(is_set: bool) -> u8 {
        u8::from(is_set).wrapping_neg()
    }
}

impl Lane for u32 {
    #[inline(always)]
    fn all_ones_if(is_set: bool) -> u32 {
        u32::from(is_set).wrapping_neg()
    }
}
