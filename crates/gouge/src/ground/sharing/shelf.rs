//! The tiles that a ground freed while its snowfall was ahead of its peers'.
//!
//! A sender knows only its own clock, so when that goes back a little it resends nothing. A peer that had run
//! ahead is turned back much farther, and must have kept what that uncovers. It keeps it here, deflated.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::ground::layers::FREEING_LAG;
use crate::tile::Coord;

/// The most tiles that are kept. After that the oldest goes, and only a repair brings it back.
pub(super) const MOST_TILES: usize = 4096;

pub(super) struct Shelved {
    /// Its layer's number.
    pub layer: usize,
    pub coord: Coord,
    pub epoch: u64,
    /// The snowfall at its last write, and that at which it fills.
    pub fallen: u64,
    pub fills_at: u64,
    pub deflated: Box<[u8]>,
}

#[derive(Clone, Default)]
pub(crate) struct Shelf {
    /// The epoch and the total of the latest clock in any delta that was taken, in the unit of depths.
    pub(super) heard: Option<(u64, u64)>,
    pub(super) tiles: Arc<VecDeque<Arc<Shelved>>>,
}

impl Shelf {
    /// Whether a tile may be uncovered by a sender that does not then resend it.
    pub(super) fn must_keep(&self, fills_at: u64) -> bool {
        self.heard.is_some_and(|(_, fallen)| fills_at > fallen.saturating_sub(FREEING_LAG))
    }

    /// Notes a peer's clock, and drops the oldest tiles if it has left them behind.
    pub fn hear(&mut self, epoch: u64, fallen: u64) {
        self.heard = self.heard.max(Some((epoch, fallen)));
        while self.tiles.front().is_some_and(|tile| !self.must_keep(tile.fills_at)) {
            Arc::make_mut(&mut self.tiles).pop_front();
        }
    }

    pub fn empty(&mut self) {
        self.tiles = Arc::default();
    }

    pub fn memory(&self) -> usize {
        self.tiles.iter().map(|tile| size_of::<Shelved>() + tile.deflated.len()).sum()
    }
}
