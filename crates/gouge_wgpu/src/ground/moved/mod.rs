//! Moved soil, as a paged layer. `read.wgsl` reads it.

use gouge::Rect;
use gouge::internal::{SIDE, SharedMovedTile};

use super::constants::MOVED_LEVELS;
use super::paged::{AREA, Layer, Paged, Texel};

pub(super) struct Moved;

/// How far the surface is raised, in the core's unit, and how much of that is loose, up to 255 of them.
fn pack(relief: i16, loose: u8) -> Texel {
    let [low, high] = relief.to_le_bytes();
    [low, high, loose, 0]
}

impl Layer for Moved {
    type Tile = SharedMovedTile;
    const FIRST_LEVEL: u32 = MOVED_LEVELS;

    fn decode(tile: &SharedMovedTile, fallen: u64, texels: &mut [Texel; AREA]) {
        for (index, texel) in texels.iter_mut().enumerate() {
            *texel = pack(tile.relief(index, fallen), tile.loose[index].min(u8::MAX.into()) as u8);
        }
    }

    fn mean(four: [Texel; 4]) -> Texel {
        let reliefs: i32 = four.iter().map(|&[low, high, ..]| i32::from(i16::from_le_bytes([low, high]))).sum();
        let loose: u16 = four.iter().map(|texel| u16::from(texel[2])).sum();
        pack((reliefs / 4) as i16, (loose / 4) as u8)
    }
}

impl Paged<Moved> {
    /// Adds the rises of some texels to a list, row by row, unless none of their tiles has moved soil.
    pub fn list_rises(&self, texels: Rect, rises: &mut Vec<i16>) -> bool {
        let ([left, top], [right, bottom]) = (texels.min().map(|v| v as usize), texels.max().map(|v| v as usize));
        let (first, width) = (rises.len(), right - left);
        for (x, z) in
            (top / SIDE..bottom.div_ceil(SIDE)).flat_map(|z| (left / SIDE..right.div_ceil(SIDE)).map(move |x| (x, z)))
        {
            let Some(tile) = self.tile([x as u32, z as u32]) else { continue };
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
