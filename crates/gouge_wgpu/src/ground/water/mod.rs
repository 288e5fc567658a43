//! Standing water: the brims of puddles, as a paged layer that `line.wgsl` reads, and the wakes of what wades.

mod wakes;

use gouge::internal::{BRIM_CELL, DRY, SIDE, SharedBrimTile};
pub(super) use wakes::Wakes;

use super::constants::PUDDLE_LEVELS;
use super::paged::{AREA, Layer, Texel};

pub(super) struct Puddles;

/// A texel is the bits of its brim, or zeros where there is none.
const NONE: Texel = [0; 4];

impl Layer for Puddles {
    type Tile = SharedBrimTile;
    const FIRST_LEVEL: u32 = PUDDLE_LEVELS;
    const FADES: bool = false;

    fn decode(tile: &SharedBrimTile, _: u64, texels: &mut [Texel; AREA]) {
        for (index, texel) in texels.iter_mut().enumerate() {
            let brim = tile.0[index / SIDE / BRIM_CELL * (SIDE / BRIM_CELL) + index % SIDE / BRIM_CELL];
            *texel = match brim {
                DRY => NONE,
                0.0 => (-0.0_f32).to_le_bytes(),
                _ => brim.to_le_bytes(),
            };
        }
    }

    /// The lowest, so that no water stands where it could not.
    fn mean(four: [Texel; 4]) -> Texel {
        let brims = four.into_iter().filter(|&texel| texel != NONE).map(f32::from_le_bytes);
        brims.min_by(f32::total_cmp).map_or(NONE, f32::to_le_bytes)
    }
}
