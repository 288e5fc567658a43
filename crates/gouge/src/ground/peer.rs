//! Taking in the state of a delta or a save, by the rule in `epochs`.

use triomphe::Arc as Shared;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::SoftGround;
use super::hash::tile_hash;
use super::tile::Tile;
use crate::tile::{self, Coord};

/// Two copies of a tile from one epoch, merged. The order and grouping of merges make no difference.
fn joined(ours: &Tile, theirs: &Tile) -> Tile {
    let mut both = ours.clone();
    both.catch_up(theirs.fallen);
    let refilled = theirs.refilled(both.fallen);
    both.depths.iter_mut().zip(&theirs.depths).for_each(|(old, new)| *old = new.saturating_sub(refilled).max(*old));
    both
}

/// Whether merging `other` into `tile` would leave that as it is.
fn includes(tile: Option<&Shared<Tile>>, other: Option<&Shared<Tile>>) -> bool {
    other.is_none_or(|other| tile.is_some_and(|tile| joined(tile, other) == **tile))
}

impl SoftGround {
    fn epoch(&self, coord: Coord) -> u64 {
        self.epochs.own(coord).max(self.epochs.level)
    }

    /// Identifies this as the level that a difference is from: its land, and its tiles as stored.
    pub(crate) fn level_hash(&self) -> u64 {
        let mut hash = self.land.hash();
        self.tiles.for_each(|coord, tile| {
            hash = hash.wrapping_add(xxh3_64_with_seed(&tile.fallen.to_le_bytes(), tile_hash(coord, tile, 0)));
        });
        hash
    }

    /// Merges a delta, which has been read into a ground of its own.
    pub(crate) fn absorb(&mut self, theirs: &SoftGround) {
        self.epochs.latest = self.epochs.latest.max(theirs.epochs.latest);
        if (theirs.epochs.clock, theirs.clock) > (self.epochs.clock, self.clock) {
            self.take_clock(theirs);
        }
        if theirs.epochs.level > self.epochs.level {
            self.epochs.level = theirs.epochs.level;
            self.clears.push_everywhere();
            for coord in self.places() {
                if self.epochs.own(coord) < self.epochs.level && self.tiles.get(coord).is_some() {
                    self.put(coord, None, 0);
                }
            }
        }
        for coord in theirs.places() {
            let (epoch, old, new) = (theirs.epoch(coord), self.tiles.get(coord), theirs.tiles.get(coord));
            if epoch > self.epoch(coord) {
                self.replace(coord, theirs);
            } else if epoch == self.epoch(coord) && !includes(old, new) {
                let both = old.zip(new).map(|(old, new)| Shared::new(joined(old, new))).or(new.cloned());
                self.put(coord, both, epoch);
            }
        }
    }

    /// Takes a repair's clock, and its tiles and epochs wherever it `covers`, even if ours are later.
    pub(crate) fn repair(&mut self, theirs: &SoftGround, covers: impl Fn(Coord) -> bool) {
        self.absorb(theirs);
        self.take_clock(theirs);
        self.epochs.level = theirs.epochs.level;
        for coord in self.places().into_iter().chain(theirs.places()).filter(|&coord| covers(coord)) {
            if self.epoch(coord) != theirs.epoch(coord) || self.tiles.get(coord) != theirs.tiles.get(coord) {
                self.replace(coord, theirs);
            }
        }
    }

    fn replace(&mut self, coord: Coord, theirs: &SoftGround) {
        self.clears.push(tile::rect_of(coord));
        self.put(coord, theirs.tiles.get(coord).cloned(), theirs.epoch(coord));
    }

    fn take_clock(&mut self, theirs: &SoftGround) {
        if theirs.fallen() < self.fallen() {
            // They were stamped with snow that has now not fallen.
            self.clears.push_everywhere();
        }
        (self.epochs.clock, self.clock) = (theirs.epochs.clock, theirs.clock);
    }

    /// Becomes a saved ground. Where the save follows from our state its epochs are kept, so that a
    /// joiner can go on with its author's deltas. Elsewhere a new one begins, so that our peers follow.
    pub(crate) fn adopt(&mut self, saved: SoftGround) {
        if !self.shares_land(&saved) {
            *self = saved;
            return;
        }
        self.epochs.latest = self.epochs.latest.max(saved.epochs.latest);
        let next = self.epochs.latest.saturating_add(1);
        let mut places = [self.places(), saved.places()].concat();
        places.sort_unstable();
        places.dedup();
        let change = |coord: Coord| {
            let (old, new) = (self.tiles.get(coord), saved.tiles.get(coord));
            let (ours, theirs) = (self.epoch(coord), saved.epoch(coord));
            match theirs > ours {
                true => Some((coord, theirs)),
                false if old == new => None,
                false => Some((coord, if theirs == ours && includes(new, old) { ours } else { next })),
            }
        };
        let changes: Vec<_> = places.into_iter().filter_map(change).collect();
        self.epochs.level = self.epochs.level.max(saved.epochs.level);
        for (coord, epoch) in changes {
            self.put(coord, saved.tiles.get(coord).cloned(), epoch);
        }
        if saved.epochs.clock > self.epochs.clock {
            self.epochs.clock = saved.epochs.clock;
        } else if saved.clock < self.clock {
            (self.epochs.clock, self.epochs.latest) = (next, next);
        }
        self.clears.push_everywhere();
        (self.clock, self.blur, self.name) = (saved.clock, saved.blur, saved.name);
    }
}
