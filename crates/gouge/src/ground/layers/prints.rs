//! Prints: how far each texel has been pressed. Pressing is `max`, so presses merge in any order.

use std::ops::Range;

use triomphe::Arc as Shared;
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[cfg(feature = "save")]
use super::tile::Section;
use super::tile::{LayerTile, seed};
use crate::tile::{AREA, Coord, Plane, SIDE};

/// The step of a stored depth, in metres.
pub const DEPTH_UNIT: f64 = 1e-4;

/// How far each texel was pressed down when the tile was last written. Snow that has fallen since
/// is taken off by the reader.
#[derive(Clone, PartialEq, Eq)]
pub struct PrintTile {
    /// In [`DEPTH_UNIT`]s, row by row.
    pub depths: [u16; AREA],
    /// The ground's total of snowfall at that write, in the same unit.
    pub fallen: u64,
}

impl PrintTile {
    pub(crate) fn new(fallen: u64) -> PrintTile {
        PrintTile { depths: [0; AREA], fallen }
    }

    /// The tile in a slot, made or unshared, and caught up so that its depths can be written.
    #[inline]
    pub(crate) fn open(slot: &mut Option<Shared<PrintTile>>, fallen: u64) -> &mut PrintTile {
        let tile = Shared::make_mut(slot.get_or_insert_with(|| Shared::new(PrintTile::new(fallen))));
        tile.catch_up(fallen);
        tile
    }

    /// What to take off each depth, now that the total of snowfall is `fallen`.
    #[inline]
    pub fn refilled(&self, fallen: u64) -> u16 {
        fallen.saturating_sub(self.fallen).min(u16::MAX.into()) as u16
    }

    #[inline]
    pub(crate) fn depth(&self, x: usize, z: usize, fallen: u64) -> u16 {
        self.depths[z * SIDE + x].saturating_sub(self.refilled(fallen))
    }

    /// Takes the snowfall off for good, so that the depths can be written.
    pub(crate) fn catch_up(&mut self, fallen: u64) {
        let refilled = self.refilled(fallen);
        if refilled > 0 {
            self.depths.iter_mut().for_each(|depth| *depth = depth.saturating_sub(refilled));
        }
        // A peer's tile can be ahead of our clock, and merges rely on its total never going back.
        self.fallen = self.fallen.max(fallen);
    }
}

impl LayerTile for PrintTile {
    fn is_filled(&self, fallen: u64) -> bool {
        let refilled = self.refilled(fallen);
        self.depths.chunks_exact(SIDE).all(|row| row.iter().fold(0, |deepest, &depth| depth.max(deepest)) <= refilled)
    }

    fn fills_at(&self) -> u64 {
        match self.depths.iter().fold(0, |deepest, &depth| depth.max(deepest)) {
            0 => 0,
            deepest => self.fallen.saturating_add(deepest.into()),
        }
    }

    fn hash(&self, coord: Coord, fallen: u64) -> u64 {
        if self.is_filled(fallen) {
            return 0;
        }
        let refilled = self.refilled(fallen);
        let bytes = self.depths.map(|depth| depth.saturating_sub(refilled).to_le_bytes());
        xxh3_64_with_seed(bytes.as_flattened(), seed(coord))
    }

    fn erase(&mut self, texels: Range<usize>) {
        self.depths[texels].fill(0);
    }

    fn sheltered(&self, roofed: &Plane, [before, now]: [u64; 2]) -> Option<PrintTile> {
        let (under, open) = (self.refilled(before), self.refilled(now));
        let (mut tile, mut kept) = (PrintTile::new(self.fallen.max(now)), 0);
        for ((new, old), roofed) in tile.depths.chunks_mut(SIDE).zip(self.depths.chunks(SIDE)).zip(roofed) {
            for (x, (new, old)) in new.iter_mut().zip(old).enumerate() {
                *new = old.saturating_sub(if roofed >> x & 1 == 1 { under } else { open });
                kept |= *new - old.saturating_sub(open);
            }
        }
        (kept > 0).then_some(tile)
    }

    #[cfg(feature = "save")]
    fn join(&mut self, other: &PrintTile) {
        self.catch_up(other.fallen);
        let refilled = other.refilled(self.fallen);
        self.depths.iter_mut().zip(&other.depths).for_each(|(old, new)| *old = new.saturating_sub(refilled).max(*old));
    }

    fn fallen(&self) -> u64 {
        self.fallen
    }

    #[cfg(feature = "save")]
    const SECTION: Section = Section { tag: *b"GPRT", tile_bytes: 2 * AREA };

    /// Each texel is stored as its miss from a prediction, with all the low bytes before all the high ones.
    /// Prints are smooth, so the misses are small and deflate well.
    #[cfg(feature = "save")]
    fn encode(&self, bytes: &mut [u8]) {
        for (index, depth) in self.depths.iter().enumerate() {
            let miss = depth.wrapping_sub(predicted(&self.depths, index)) as i16;
            let zigzag = miss << 1 ^ miss >> 15;
            [bytes[index], bytes[AREA + index]] = zigzag.to_le_bytes();
        }
    }

    #[cfg(feature = "save")]
    fn decode(fallen: u64, bytes: &[u8], [width, height]: [usize; 2]) -> Result<PrintTile, &'static str> {
        let mut tile = PrintTile::new(fallen);
        for index in 0..AREA {
            let zigzag = u16::from_le_bytes([bytes[index], bytes[AREA + index]]);
            let miss = zigzag >> 1 ^ (zigzag & 1).wrapping_neg();
            tile.depths[index] = predicted(&tile.depths, index).wrapping_add(miss);
        }
        for (z, row) in tile.depths.chunks(SIDE).enumerate() {
            let outside = if z < height { &row[width..] } else { row };
            if outside.iter().any(|&depth| depth > 0) {
                return Err("a print lies outside the level");
            }
        }
        Ok(tile)
    }
}

/// The depth that a texel would have in the plane through its neighbours to the left, above, and above left.
#[cfg(feature = "save")]
fn predicted(depths: &[u16; AREA], index: usize) -> u16 {
    let back = |exists: bool, steps: usize| if exists { i32::from(depths[index - steps]) } else { 0 };
    let (has_left, has_above) = (!index.is_multiple_of(SIDE), index >= SIDE);
    let in_plane = back(has_left, 1) + back(has_above, SIDE) - back(has_left && has_above, SIDE + 1);
    in_plane.clamp(0, u16::MAX.into()) as u16
}
