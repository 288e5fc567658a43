//! Freeing tiles that snow has filled, a few at a time.
//!
//! A freed tile takes no epoch, since that would drop what peers pressed there meanwhile. So copies
//! differ in which filled tiles they hold, which shows only if the clock goes back. Whoever turns it
//! back gives an epoch to the places that it freed. `sharing::setbacks` sees to those that its peers freed.

use super::tile::LayerTile;
use crate::tile::{Coord, Grid};

/// How much more snow must fall on a filled tile before a ground that has peers frees it, in the unit of depths: 1 cm.
pub(crate) const FREEING_LAG: u64 = 100;
/// The tiles that one call looks into, and the links of the directory that it passes to find them.
pub(super) const TILES: usize = 8;
const LINKS: usize = 2048;

/// A walk round one grid.
#[derive(Clone, Copy, Default)]
pub(super) struct Round {
    position: usize,
    /// The snowfall and the grid's clock when this lap began. While they hold, another would find nothing.
    began: (u64, u64),
    /// The grid's clock when it last freed a tile.
    freed: u64,
}

impl Round {
    /// Walks a little farther, and gives the tiles on the way that have filled.
    pub fn go_on<T: LayerTile>(&mut self, grid: &Grid<T>, fallen: u64) -> [Option<Coord>; TILES] {
        let (now, mut due) = ((fallen, grid.clock()), [None; TILES]);
        if self.position == 0 {
            if self.began == now {
                return due;
            }
            self.began = now;
        }
        let mut links = LINKS;
        for slot in &mut due {
            let Some(coord) = grid.next_tile(&mut self.position, &mut links) else { break };
            *slot = grid.get(coord).is_some_and(|tile| tile.is_filled(fallen)).then_some(coord);
        }
        due
    }

    pub fn free<T>(&mut self, grid: &mut Grid<T>, coord: Coord) {
        *grid.slot(coord) = None;
        self.freed = grid.clock();
    }

    /// Adds each place that may have been freed since `snapshot` was taken.
    pub fn list_freed<T>(&self, grid: &Grid<T>, snapshot: Option<&Grid<T>>, places: &mut Vec<Coord>) {
        let since = snapshot.and_then(|snapshot| snapshot.cloned_at(grid)).unwrap_or(0);
        if self.freed > since {
            grid.changed_since(since, |coord, tile| {
                if tile.is_none() {
                    places.push(coord);
                }
            });
        }
    }
}
