//! What a layer has to say about its tiles.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::tile::{Coord, Plane};

/// One 64x64 tile of a layer.
///
/// Snowfall is a clock: a tile stores the ground's total at its last write, and a reader allows for what
/// fell since. Below, `fallen` is that total now, in the unit of depths.
pub(crate) trait LayerTile: Clone + PartialEq {
    /// Whether nothing is left in it.
    fn is_filled(&self, fallen: u64) -> bool;

    /// The least total of snowfall at which it has filled.
    fn fills_at(&self) -> u64;

    /// A hash of it as it stands, which is 0 once it has filled.
    fn hash(&self, coord: Coord, fallen: u64) -> u64;

    /// A hash of it as it is stored, whatever snow has fallen since.
    fn stored_hash(&self, coord: Coord) -> u64 {
        xxh3_64_with_seed(&self.fallen().to_le_bytes(), self.hash(coord, 0))
    }

    /// Empties a run of texels, which are counted row by row.
    fn erase(&mut self, texels: Range<usize>);

    /// The total of snowfall at its last write.
    fn fallen(&self) -> u64;

    /// As it is once the total of snowfall has gone from the first of these to the second, if none fell on the `roofed` texels.
    /// It is `None` if that makes no difference.
    fn sheltered(&self, _roofed: &Plane, _fallen: [u64; 2]) -> Option<Self> {
        None
    }

    /// Merges in a copy from the same epoch. The order and grouping of merges must make no difference.
    #[cfg(feature = "save")]
    fn join(&mut self, other: &Self);

    /// The highest tick of any write in it, for a layer whose writes are ordered by ticks.
    #[cfg(feature = "save")]
    fn latest_tick(&self) -> u32 {
        0
    }

    /// The layer's section of a save or a delta.
    #[cfg(feature = "save")]
    const SECTION: Section;

    /// Writes it as it is stored, without taking off later snowfall, so that a peer has its content too if
    /// the clock goes back. An empty tile must come out as zeros.
    #[cfg(feature = "save")]
    fn encode(&self, bytes: &mut [u8]);

    /// Reads what `encode` wrote, or says what is wrong with it. Only the first `inside` columns and rows
    /// are in the level.
    #[cfg(feature = "save")]
    fn decode(fallen: u64, bytes: &[u8], inside: [usize; 2]) -> Result<Self, &'static str>;
}

/// Where a layer lies in a file.
#[cfg(feature = "save")]
#[derive(Clone, Copy)]
pub(crate) struct Section {
    pub tag: [u8; 4],
    /// The bytes of an encoded tile. They are as many as in memory, so a file cannot ask for much more
    /// memory than it declares.
    pub tile_bytes: usize,
}

/// The seed of a tile's hash, which makes that depend on where the tile lies.
pub(super) fn seed([x, z]: Coord) -> u64 {
    u64::from(x) << 32 | u64::from(z)
}
