//! One 64x64 tile of pressed depths.

use std::ops::Range;

use triomphe::Arc as Shared;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::tile::{AREA, Coord, SIDE};

/// The step of a stored depth, in metres.
pub const DEPTH_UNIT: f64 = 1e-4;

/// A tile of what snow fills: prints or stains. `fallen` is the total of snowfall, in [`DEPTH_UNIT`]s.
pub(crate) trait Marks: Clone + PartialEq {
    /// Whether nothing is left in it.
    fn is_filled(&self, fallen: u64) -> bool;

    /// A hash of it as it stands, which is 0 once it has filled.
    fn hash(&self, coord: Coord, fallen: u64) -> u64;

    /// Empties a run of texels, which are counted row by row.
    fn erase(&mut self, texels: Range<usize>);

    /// Merges in a copy from the same epoch. The order and grouping of merges make no difference.
    #[cfg(feature = "save")]
    fn join(&mut self, other: &Self);
}

/// How far each texel was pressed down when the tile was last written. Snow that has fallen since
/// is taken off by the reader.
#[derive(Clone, PartialEq, Eq)]
pub struct Tile {
    /// In [`DEPTH_UNIT`]s, row by row.
    pub depths: [u16; AREA],
    /// The ground's total of snowfall at that write, in the same unit.
    pub fallen: u64,
}

impl Tile {
    pub(crate) fn new(fallen: u64) -> Tile {
        Tile { depths: [0; AREA], fallen }
    }

    /// The tile in a slot, made or unshared, and caught up so that its depths can be written.
    #[inline]
    pub(crate) fn open(slot: &mut Option<Shared<Tile>>, fallen: u64) -> &mut Tile {
        let tile = Shared::make_mut(slot.get_or_insert_with(|| Shared::new(Tile::new(fallen))));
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

impl Marks for Tile {
    fn is_filled(&self, fallen: u64) -> bool {
        let refilled = self.refilled(fallen);
        self.depths.chunks_exact(SIDE).all(|row| row.iter().fold(0, |deepest, &depth| depth.max(deepest)) <= refilled)
    }

    fn hash(&self, [x, z]: Coord, fallen: u64) -> u64 {
        if self.is_filled(fallen) {
            return 0;
        }
        let refilled = self.refilled(fallen);
        let bytes = self.depths.map(|depth| depth.saturating_sub(refilled).to_le_bytes());
        xxh3_64_with_seed(bytes.as_flattened(), u64::from(x) << 32 | u64::from(z))
    }

    fn erase(&mut self, texels: Range<usize>) {
        self.depths[texels].fill(0);
    }

    #[cfg(feature = "save")]
    fn join(&mut self, other: &Tile) {
        self.catch_up(other.fallen);
        let refilled = other.refilled(self.fallen);
        self.depths.iter_mut().zip(&other.depths).for_each(|(old, new)| *old = new.saturating_sub(refilled).max(*old));
    }
}
