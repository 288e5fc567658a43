//! The hashes of tiles, kept from one call to the next while no snow falls.

use std::sync::{Mutex, PoisonError};

use triomphe::Arc as Shared;

use super::tile::LayerTile;
use crate::tile::{Coord, Grid};

/// The tiles' hashes under one total of snowfall. The grid's own cache cannot hold them, since it is
/// shared with clones on which other amounts have fallen.
#[derive(Clone)]
struct Snowed {
    fallen: u64,
    /// The grid's clock when they were last brought up to date.
    clock: u64,
    hashes: Grid<u64>,
}

#[derive(Default)]
pub(super) struct TileHashes(Mutex<Option<Snowed>>);

impl Clone for TileHashes {
    fn clone(&self) -> Self {
        TileHashes(Mutex::new(self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()))
    }
}

impl TileHashes {
    pub fn sum<T: LayerTile>(&self, tiles: &Grid<T>, fallen: u64) -> u64 {
        match fallen {
            0 => tiles.digest(|coord, tile| tile.hash(coord, 0)),
            _ => self.with_snowed(tiles, fallen, |hashes| hashes.digest(|_, hash| *hash)),
        }
    }

    pub fn for_each<T: LayerTile>(&self, tiles: &Grid<T>, fallen: u64, mut visit: impl FnMut(Coord, u64)) {
        match fallen {
            0 => tiles.digests(|coord, tile| tile.hash(coord, 0), visit),
            _ => self.with_snowed(tiles, fallen, |hashes| hashes.for_each(|coord, hash| visit(coord, **hash))),
        }
    }

    /// Brings the hashes under snowfall up to date, and lets `read` see them.
    fn with_snowed<T: LayerTile, R>(&self, tiles: &Grid<T>, fallen: u64, read: impl FnOnce(&Grid<u64>) -> R) -> R {
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        cache.take_if(|snowed| snowed.fallen != fallen);
        let snowed = cache.get_or_insert_with(|| Snowed { fallen, clock: 0, hashes: tiles.empty_like() });
        tiles.changed_since(snowed.clock, |coord, tile| {
            let hash = tile.map(|tile| tile.hash(coord, fallen)).filter(|&hash| hash != 0);
            if hash != snowed.hashes.get(coord).map(|hash| **hash) {
                *snowed.hashes.slot(coord) = hash.map(Shared::new);
            }
        });
        snowed.clock = tiles.clock();
        read(&snowed.hashes)
    }
}
