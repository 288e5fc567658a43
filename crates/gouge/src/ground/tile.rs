//! One 64x64 tile of pressed depths.

use crate::tile::{AREA, SIDE};

/// The step of a stored depth, in metres.
pub const DEPTH_UNIT: f64 = 1e-4;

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

    /// Whether no print is left in it.
    pub(crate) fn is_filled(&self, fallen: u64) -> bool {
        let refilled = self.refilled(fallen);
        self.depths.iter().all(|&depth| depth <= refilled)
    }
}
