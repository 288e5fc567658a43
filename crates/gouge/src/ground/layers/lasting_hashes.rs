//! A sum of tiles' hashes that snowfall does not make stale.
//!
//! Each tile is hashed as it is stored, and counts until the snowfall at which it fills. So freeing it changes
//! nothing, and when the clock moves, only the tiles that fill between its two readings are visited.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::tile::LayerTile;
use crate::tile::{Coord, Grid};

#[derive(Default)]
struct Ledger {
    /// The grid's clock and the snowfall when it was last brought up to date.
    clock: u64,
    fallen: u64,
    /// The snowfall at which each tile fills, and its hash.
    tiles: FxHashMap<Coord, (u64, u64)>,
    /// The sum of the hashes of those that fill at each snowfall.
    filling: BTreeMap<u64, u64>,
    /// The sum for those that have not filled.
    sum: u64,
}

#[derive(Default)]
pub(super) struct LastingHashes(Mutex<Option<Box<Ledger>>>);

/// A clone starts with no ledger, since copying one would cost a snapshot the whole trail.
impl Clone for LastingHashes {
    fn clone(&self) -> Self {
        LastingHashes::default()
    }
}

impl LastingHashes {
    pub fn sum<T: LayerTile>(&self, tiles: &Grid<T>, fallen: u64) -> u64 {
        let mut ledger = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let ledger = ledger.get_or_insert_default();
        ledger.turn_to(fallen);
        tiles.changed_since(ledger.clock, |coord, tile| {
            if let Some((fills_at, hash)) = ledger.tiles.remove(&coord) {
                ledger.add(fills_at, hash.wrapping_neg());
            }
            if let Some(tile) = tile {
                let (fills_at, hash) = (tile.fills_at(), tile.stored_hash(coord));
                ledger.tiles.insert(coord, (fills_at, hash));
                ledger.add(fills_at, hash);
            }
        });
        ledger.clock = tiles.clock();
        ledger.sum
    }
}

impl Ledger {
    fn turn_to(&mut self, fallen: u64) {
        use std::ops::Bound::{Excluded, Included};
        let between = self.filling.range((Excluded(fallen.min(self.fallen)), Included(fallen.max(self.fallen))));
        let passed = between.map(|(_, &sum)| sum).fold(0, u64::wrapping_add);
        self.sum = if fallen > self.fallen { self.sum.wrapping_sub(passed) } else { self.sum.wrapping_add(passed) };
        self.fallen = fallen;
    }

    fn add(&mut self, fills_at: u64, hash: u64) {
        let sum = self.filling.entry(fills_at).or_default();
        *sum = sum.wrapping_add(hash);
        if *sum == 0 {
            self.filling.remove(&fills_at);
        }
        if fills_at > self.fallen {
            self.sum = self.sum.wrapping_add(hash);
        }
    }
}
