//! Putting many new tiles into a grid.

use triomphe::Arc;

use super::tile::Tile;
use crate::tile::{Coord, Grid};

/// How many tiles are allocated together. They take about 2 MB while they wait.
const BATCH: usize = 4096;

/// Tiles on their way into one grid. Some wait here until [`flush`](Self::flush).
#[derive(Default)]
pub(crate) struct Store {
    /// Tiles that are solid throughout and of one colour are stored once, however many there are.
    uniform: Vec<Arc<Tile>>,
    batch: Vec<(Coord, Tile)>,
}

impl Store {
    /// Takes a tile for a place that it was not given before. A clear one empties the place.
    pub fn put(&mut self, tiles: &mut Grid<Tile>, coord: Coord, tile: Tile) {
        if tile.is_clear() {
            if tiles.get(coord).is_some() {
                *tiles.slot(coord) = None;
            }
        } else if let Some(twin) = self.uniform.iter().find(|known| known.is_same(&tile)) {
            *tiles.slot(coord) = Some(twin.clone());
        } else if self.uniform.len() < 16 && tile.is_uniform() {
            self.uniform.push(Arc::new(tile));
            *tiles.slot(coord) = self.uniform.last().cloned();
        } else {
            self.batch.push((coord, tile));
        }
        if self.batch.len() == BATCH {
            self.flush(tiles);
        }
    }

    /// Allocates tiles one after another. Between their 16 KB colour blocks, each tile's bits would
    /// lie on a memory page of their own, and a carve would miss the TLB for every one.
    pub fn flush(&mut self, tiles: &mut Grid<Tile>) {
        for (coord, tile) in &self.batch {
            // The clone moves the plane of merely drawn pixels next to the tile too.
            *tiles.slot(*coord) = Some(Arc::new(tile.clone()));
        }
        self.batch.clear();
    }
}
