//! Clumps: how high thrown soil lies on each texel. They merge by `max` and snow buries them, just as prints.

use std::ops::Range;

use super::moved::DEPTHS_TO_A_RISE;
use super::prints::PrintTile;
use super::tile::LayerTile;
#[cfg(feature = "save")]
use super::tile::Section;
use crate::ground::tuning::RISES_TO_A_CLUMP;
use crate::tile::{Coord, Plane};

/// No clump is higher, in the unit of depths.
pub const HIGHEST_CLUMP: u16 = 600;

/// Its "depths" are heights.
#[derive(Clone, PartialEq, Eq)]
pub struct ClumpTile(pub PrintTile);

impl ClumpTile {
    /// How high a texel's clump is drawn under this total of snowfall, in steps of [`RISES_TO_A_CLUMP`].
    #[inline]
    pub fn height(&self, index: usize, fallen: u64) -> u8 {
        let height = self.0.depths[index].saturating_sub(self.0.refilled(fallen));
        (height / (DEPTHS_TO_A_RISE * RISES_TO_A_CLUMP as u16)) as u8
    }
}

impl LayerTile for ClumpTile {
    fn is_filled(&self, fallen: u64) -> bool {
        self.0.is_filled(fallen)
    }

    fn fills_at(&self) -> u64 {
        self.0.fills_at()
    }

    fn hash(&self, coord: Coord, fallen: u64) -> u64 {
        // Turned, so that it differs from that of a print of the same shape.
        self.0.hash(coord, fallen).rotate_left(1)
    }

    fn erase(&mut self, texels: Range<usize>) {
        self.0.erase(texels);
    }

    fn fallen(&self) -> u64 {
        self.0.fallen
    }

    fn sheltered(&self, roofed: &Plane, fallen: [u64; 2]) -> Option<ClumpTile> {
        self.0.sheltered(roofed, fallen).map(ClumpTile)
    }

    #[cfg(feature = "save")]
    fn join(&mut self, other: &ClumpTile) {
        self.0.join(&other.0);
    }

    #[cfg(feature = "save")]
    const SECTION: Section = Section { tag: *b"GCLP", ..PrintTile::SECTION };

    #[cfg(feature = "save")]
    fn encode(&self, bytes: &mut [u8]) {
        self.0.encode(bytes);
    }

    #[cfg(feature = "save")]
    fn decode(fallen: u64, bytes: &[u8], inside: [usize; 2]) -> Result<ClumpTile, &'static str> {
        let heights = PrintTile::decode(fallen, bytes, inside).ok();
        let heights = heights.filter(|tile| tile.depths.iter().all(|&height| height <= HIGHEST_CLUMP));
        heights.map(ClumpTile).ok_or("a clump is too high, or lies outside the level")
    }
}
