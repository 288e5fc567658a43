//! How high the heaps stand. Presses and rays are cut into parts by these bounds, so they are exact: one that
//! remembered a heap that was rolled back would make peers round differently.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::ground::layers::moved::MovedTile;
use crate::tile::{Coord, Grid, Reading};

/// The crest of each tile that has one, kept from call to call. A clone starts with none.
#[derive(Default)]
pub(crate) struct Crests(Mutex<Known>);

#[derive(Default)]
struct Known {
    reading: Reading,
    crests: FxHashMap<Coord, i16>,
    highest: i16,
}

impl Clone for Crests {
    fn clone(&self) -> Crests {
        Crests::default()
    }
}

impl Crests {
    /// The greatest rise in any of the tiles, or 0.
    pub(super) fn highest(&self, tiles: &Grid<MovedTile>) -> i16 {
        let Known { reading, crests, highest } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let since = reading.advance(tiles).since;
        if since == Some(tiles.clock()) {
            return *highest;
        }
        if since.is_none() {
            (*crests, *highest) = Default::default();
        }
        let mut has_fallen = false;
        tiles.changed_since(since.unwrap_or(0), |coord, tile| {
            let crest = tile.map_or(0, |tile| tile.crest);
            let before = if crest > 0 { crests.insert(coord, crest) } else { crests.remove(&coord) };
            has_fallen |= before == Some(*highest) && crest < *highest;
            *highest = crest.max(*highest);
        });
        if has_fallen {
            *highest = crests.values().copied().max().unwrap_or(0);
        }
        *highest
    }
}
