//! The tiles that a ground freed while its snowfall was ahead of its peers'.
//!
//! A sender knows only its own clock, so when that goes back a little it resends nothing. A peer that had run
//! ahead is turned back much farther, and must have kept what that uncovers. It keeps it here, deflated.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

use super::setbacks::FREEING_LAG;
use crate::ground::SoftGround;
use crate::ground::layers::Layers;
use crate::tile::{Coord, SIDE};

/// The most tiles that are kept. After that the oldest goes, and only a repair brings it back.
const MOST_TILES: usize = 4096;

struct Shelved {
    /// Its layer's number.
    layer: usize,
    coord: Coord,
    epoch: u64,
    /// The snowfall at its last write, and that at which it fills.
    fallen: u64,
    fills_at: u64,
    deflated: Box<[u8]>,
}

#[derive(Clone, Default)]
pub(crate) struct Shelf {
    /// The epoch and the total of the latest clock in any delta that was taken, in the unit of depths.
    heard: Option<(u64, u64)>,
    tiles: Arc<VecDeque<Arc<Shelved>>>,
}

impl Shelf {
    /// Whether a tile may be uncovered by a sender that does not then resend it.
    fn must_keep(&self, fills_at: u64) -> bool {
        self.heard.is_some_and(|(_, fallen)| fills_at > fallen.saturating_sub(FREEING_LAG))
    }

    /// Notes a peer's clock, and drops the oldest tiles if it has left them behind.
    pub fn hear(&mut self, theirs: &SoftGround) {
        self.heard = self.heard.max(Some((theirs.epochs.clock, theirs.fallen())));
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

impl SoftGround {
    /// Keeps a tile that is about to be freed, if it may be needed again.
    pub(crate) fn shelve(&mut self, layer: usize, coord: Coord) {
        let tiles = self.layers.all()[layer];
        let Some(fills_at) = self.shelf.heard.and_then(|_| tiles.fills_at(coord)) else { return };
        if !self.shelf.must_keep(fills_at) {
            return;
        }
        let (mut bytes, mut deflated) = (vec![0; tiles.section().tile_bytes], Vec::new());
        let fallen = tiles.encode(coord, &mut bytes);
        DeflateEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut deflated).expect("a slice can be read");

        let tile = Shelved { layer, coord, epoch: self.epoch(coord), fallen, fills_at, deflated: deflated.into() };
        let shelved = Arc::make_mut(&mut self.shelf.tiles);
        if shelved.len() == MOST_TILES {
            shelved.pop_front();
        }
        shelved.push_back(Arc::new(tile));
    }

    /// Puts back each tile that the snow no longer fills, unless its place has a later epoch by now.
    pub(super) fn unshelve(&mut self) {
        let shelved = std::mem::take(&mut self.shelf.tiles);
        let (uncovered, filled): (VecDeque<_>, _) =
            shelved.iter().cloned().partition(|tile| tile.fills_at > self.fallen());
        self.shelf.tiles = Arc::new(filled);

        let mut unpacked = Layers::new(self.land.texels);
        for tile in uncovered {
            if tile.epoch != self.epoch(tile.coord) {
                continue;
            }
            let mut bytes = Vec::new();
            DeflateDecoder::new(&tile.deflated[..]).read_to_end(&mut bytes).expect("we deflated it");
            unpacked.all_mut()[tile.layer].decode(tile.coord, tile.fallen, &bytes, [SIDE; 2]).expect("we encoded it");
            self.layers.all_mut()[tile.layer].merge(&unpacked, tile.coord);
        }
    }
}
