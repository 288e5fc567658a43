//! Stains, as a paged layer. `read.wgsl` reads them.

use gouge::internal::SharedStainTile;

use super::constants::STAIN_LEVELS;
use super::paged::{AREA, Layer, Texel};

pub(super) struct Stains;

impl Layer for Stains {
    type Tile = SharedStainTile;
    const FIRST_LEVEL: u32 = STAIN_LEVELS;

    /// A texel is sRGB times alpha, and alpha, so that a mean of texels gives clean ground no weight.
    fn decode(tile: &SharedStainTile, fallen: u64, texels: &mut [Texel; AREA]) {
        tile.colours(fallen, texels);
        for [colour @ .., alpha] in texels {
            *colour = colour.map(|v| ((u16::from(v) * u16::from(*alpha) + 127) / 255) as u8);
        }
    }

    fn mean(four: [Texel; 4]) -> Texel {
        let sum = |channel: usize| four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>();
        [0, 1, 2, 3].map(|channel| ((sum(channel) + 2) / 4) as u8)
    }
}
