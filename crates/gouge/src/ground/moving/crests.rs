//! How high the heaps stand. Presses and rays are cut into parts by these bounds, so they are exact: one that
//! remembered a heap that was rolled back would make peers round differently.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::ground::SoftGround;
use crate::ground::layers::moved::RISE_UNIT;
use crate::rect::Rect;
use crate::tile::{self, Coord, Reading};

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

impl SoftGround {
    /// Whether soil may have been moved. If not, nothing need look for any.
    #[inline]
    pub(crate) fn has_moved_soil(&self) -> bool {
        self.layers.moved.tiles.clock() > 0
    }

    /// The metres by which the highest heap stands over the untouched top, or 0.
    #[inline]
    pub(crate) fn highest_heap(&self) -> f64 {
        if self.has_moved_soil() { f64::from(self.highest_rise()) * RISE_UNIT } else { 0.0 }
    }

    /// The same, in the tiles that some texels touch.
    #[inline]
    pub(crate) fn highest_heap_near(&self, texels: Rect) -> f64 {
        if !self.has_moved_soil() {
            return 0.0;
        }
        let near = tile::touching(texels.intersection(self.land.bounds()));
        let crest = near.filter_map(|coord| self.layers.moved.tiles.get(coord)).map(|tile| tile.crest).max();
        f64::from(crest.unwrap_or(0)) * RISE_UNIT
    }

    fn highest_rise(&self) -> i16 {
        let tiles = &self.layers.moved.tiles;
        let Known { reading, crests, highest } = &mut *self.crests.0.lock().unwrap_or_else(PoisonError::into_inner);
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
