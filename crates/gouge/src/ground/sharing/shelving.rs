//! Putting freed tiles on the `shelf`, and taking them off it.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

use super::shelf::{MOST_TILES, Shelved};
use crate::ground::SoftGround;
use crate::ground::layers::Layers;
use crate::tile::{Coord, SIDE};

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
