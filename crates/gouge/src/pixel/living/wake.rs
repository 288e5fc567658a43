//! Which tiles a step must visit.
//!
//! A tile sleeps only if nothing in it could happen with any dice. So visiting one that sleeps changes nothing,
//! and this is not state: a terrain that was just loaded, restored or cloned wakes more, and comes out the same.

use std::sync::Arc;

use super::barriers::Barriers;
use super::chemistry::Chemistry;
use super::matter;
use super::rows::Rows;
use super::tile_set::TileSet;
use crate::pixel::tile::Tile;
use crate::tile::{Grid, Reading};

#[derive(Default)]
pub(super) struct Wake {
    /// How far the grid's writes have been seen.
    pub reading: Reading,
    /// What the tiles were last sorted by, and what was in the way.
    pub chemistry: Option<Arc<Chemistry>>,
    pub barriers: Barriers,
    /// The tiles in which something may happen.
    pub awake: TileSet,
    /// The tiles that changed since liquids were last levelled.
    pub unlevelled: TileSet,
    /// Whether a budget left any of those that are awake for a later step.
    pub has_waiting: bool,
    /// Whether both sets are empty.
    pub is_asleep: bool,
}

impl Clone for Wake {
    /// A snapshot has no use for it, and a clone that is stepped works it out again.
    fn clone(&self) -> Wake {
        Wake::default()
    }
}

impl Wake {
    /// Whether what it knows is of these tiles, with these substances and edges.
    pub fn follows(&self, tiles: &Grid<Tile>, chemistry: &Arc<Chemistry>, edges: crate::pixel::Edges) -> bool {
        let is_same = |known: &Arc<Chemistry>| Arc::ptr_eq(known, chemistry);
        self.reading.is_of(tiles) && self.chemistry.as_ref().is_some_and(is_same) && self.barriers.edges == edges
    }

    /// Sorts the tiles that were edited since the last step, and wakes those, those where bodies moved, and their neighbours.
    pub fn notice(&mut self, tiles: &mut Grid<Tile>, chemistry: &Arc<Chemistry>, barriers: Barriers, rows: Rows) {
        let starts_over = !self.follows(tiles, chemistry, barriers.edges);
        if starts_over {
            let none = TileSet::new(barriers.level.size());
            *self =
                Wake { chemistry: Some(chemistry.clone()), awake: none.clone(), unlevelled: none, ..Wake::default() };
        }
        let mut edited = Vec::new();
        tiles.changed_since(self.reading.advance(tiles).since.unwrap_or(0), |coord, _| edited.push(coord));
        if edited.is_empty() && self.barriers == barriers {
            return;
        }

        let mut stirred = self.awake.empty_like();
        for coord in edited {
            matter::sort(tiles, coord, chemistry, rows);
            // An edit to dead land may let its neighbours move, but dead land as such has no need to wake them.
            if !starts_over || tiles.get(coord).is_some_and(|tile| tile.life.is_some()) {
                stirred.insert(coord.map(|v| v as i32));
            }
        }
        let (old, new) = (&self.barriers.bodies, &barriers.bodies);
        old.keys()
            .chain(new.keys())
            .filter(|place| old.get(*place) != new.get(*place))
            .for_each(|&place| stirred.insert(place));
        self.barriers = barriers;
        self.awake.add(&stirred.grown());
        self.unlevelled.add(&stirred);
        self.is_asleep = false;
    }
}
