//! Moved soil and the clumps on it, as a paged layer. `read.wgsl` reads it.

use gouge::Rect;
use gouge::internal::{LayerChanges, SIDE, SharedClumpTile, SharedMovedTile};

use super::constants::MOVED_LEVELS;
use super::paged::{AREA, Layer, Paged, Texel};

pub(super) struct Moved;

/// How far the surface is raised, in the core's unit; how much of that is loose, up to 255 of them; and the clump's height.
fn pack(relief: i16, loose: u8, clump: u8) -> Texel {
    let [low, high] = relief.to_le_bytes();
    [low, high, loose, clump]
}

impl Layer for Moved {
    type Tile = (Option<SharedMovedTile>, Option<SharedClumpTile>);
    const FIRST_LEVEL: u32 = MOVED_LEVELS;

    fn decode((moved, clumps): &Self::Tile, fallen: u64, texels: &mut [Texel; AREA]) {
        for (index, texel) in texels.iter_mut().enumerate() {
            let (relief, loose) = moved.as_ref().map_or((0, 0), |tile| (tile.relief(index, fallen), tile.loose[index]));
            let clump = clumps.as_ref().map_or(0, |tile| tile.height(index, fallen));
            *texel = pack(relief, loose.min(u8::MAX.into()) as u8, clump);
        }
    }

    fn mean(four: [Texel; 4]) -> Texel {
        let reliefs: i32 = four.iter().map(|&[low, high, ..]| i32::from(i16::from_le_bytes([low, high]))).sum();
        let [loose, clump] = [2, 3].map(|byte| four.iter().map(|texel| u16::from(texel[byte])).sum::<u16>() / 4);
        pack((reliefs / 4) as i16, loose as u8, clump as u8)
    }
}

impl Paged<Moved> {
    /// Takes a packet's tiles of both kinds.
    pub fn follow_both(&mut self, changes: &mut LayerChanges, fallen: u64) {
        let either = |pair: (Option<_>, Option<_>)| (pair.0.is_some() || pair.1.is_some()).then_some(pair);
        for (coord, moved) in changes.moved.tiles.drain(..) {
            let pair = either((moved, self.tile(coord).and_then(|(_, clumps)| clumps.clone())));
            self.follow([(coord, pair)].into_iter(), fallen);
        }
        for (coord, clumps) in changes.clumps.tiles.drain(..) {
            let pair = either((self.tile(coord).and_then(|(moved, _)| moved.clone()), clumps));
            self.follow([(coord, pair)].into_iter(), fallen);
        }
    }

    /// Adds the rises of some texels to a list, row by row, unless none of their tiles has moved soil.
    pub fn list_rises(&self, texels: Rect, rises: &mut Vec<i16>) -> bool {
        let ([left, top], [right, bottom]) = (texels.min().map(|v| v as usize), texels.max().map(|v| v as usize));
        let (first, width) = (rises.len(), right - left);
        for (x, z) in
            (top / SIDE..bottom.div_ceil(SIDE)).flat_map(|z| (left / SIDE..right.div_ceil(SIDE)).map(move |x| (x, z)))
        {
            let Some((Some(tile), _)) = self.tile([x as u32, z as u32]) else { continue };
            // Two go to a word.
            rises.resize((first + width * (bottom - top)).next_multiple_of(2), 0);
            let columns = left.max(x * SIDE)..right.min((x + 1) * SIDE);
            for row in top.max(z * SIDE)..bottom.min((z + 1) * SIDE) {
                let stored = &tile.rises[row % SIDE * SIDE + columns.start % SIDE..][..columns.len()];
                rises[first + (row - top) * width + columns.start - left..][..columns.len()].copy_from_slice(stored);
            }
        }
        rises.len() > first
    }
}
