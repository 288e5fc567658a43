//! Epochs, which order what `max` cannot: clears, restores and loads.
//!
//! Each of those takes a number above every one that the ground has met, as in Lamport's clocks
//! (1978). Between two copies of a tile the later epoch wins, and within an epoch the deeper print.
//! They travel in saves and deltas, and are no part of the hash.

use std::sync::Arc;

use triomphe::Arc as Shared;

use crate::rect::Rect;
use crate::tile::{Coord, Grid};

/// How many clears are remembered. A capture older than all of them is dropped whole.
const REMEMBERED_CLEARS: usize = 4096;

#[derive(Clone)]
pub(crate) struct Epochs {
    /// The highest that has been met.
    pub latest: u64,
    /// That of the last clear of everything. No tile's is lower.
    pub level: u64,
    /// That of the snowfall clock, which begins a new one when it goes back.
    pub clock: u64,
    /// Those that tiles have of their own, emptied ones included. One covers the tile in every layer.
    tiles: Grid<u64>,
}

impl Epochs {
    pub fn new(texels: [u32; 2]) -> Epochs {
        Epochs { latest: 0, level: 0, clock: 0, tiles: Grid::new(texels) }
    }

    /// A new epoch, later than all that have been met.
    pub fn begin(&mut self) -> u64 {
        self.latest = self.latest.saturating_add(1);
        self.latest
    }

    /// A tile's own epoch, or 0.
    pub fn own(&self, coord: Coord) -> u64 {
        self.tiles.get(coord).map_or(0, |epoch| **epoch)
    }

    /// Gives a tile an epoch. Cursors follow the layers, so the caller has them see the place too.
    pub fn set(&mut self, coord: Coord, epoch: u64) {
        let own = if epoch > self.level { epoch } else { 0 };
        if own != self.own(coord) {
            *self.tiles.slot(coord) = (own > 0).then(|| Shared::new(own));
        }
        self.latest = self.latest.max(epoch);
    }

    /// Gives every tile an epoch, in place of any of its own.
    pub fn cover_level(&mut self, epoch: u64) {
        self.level = epoch;
        self.tiles = self.tiles.empty_like();
    }

    pub fn memory(&self) -> usize {
        self.tiles.memory(|_| size_of::<u64>())
    }
}

/// The latest regions cleared on this copy, for the sake of its captures.
#[derive(Clone, Default)]
pub struct Clears {
    /// How many there have ever been.
    pub epoch: u64,
    latest: Arc<Vec<Rect>>,
}

impl Clears {
    /// The regions cleared since `epoch`, or `None` if that may be anywhere.
    pub fn since(&self, epoch: u64) -> Option<&[Rect]> {
        let count = usize::try_from(self.epoch.checked_sub(epoch)?).ok()?;
        Some(&self.latest[self.latest.len().checked_sub(count)?..])
    }

    pub(crate) fn push(&mut self, rect: Rect) {
        let latest = Arc::make_mut(&mut self.latest);
        if latest.len() == 2 * REMEMBERED_CLEARS {
            latest.drain(..REMEMBERED_CLEARS);
        }
        latest.push(rect);
        self.epoch += 1;
    }

    /// Drops every capture taken so far.
    pub(crate) fn push_everywhere(&mut self) {
        if !self.latest.is_empty() {
            self.latest = Arc::default();
        }
        self.epoch += 1;
    }
}
