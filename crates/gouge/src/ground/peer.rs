//! Taking in the state of a delta or a save, by the rule in `epochs`.

use triomphe::Arc as Shared;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::SoftGround;
use super::tile::Marks;
use crate::tile::{self, Coord};

fn joined<T: Marks>(ours: &T, theirs: &T) -> T {
    let mut both = ours.clone();
    both.join(theirs);
    both
}

/// Two copies of a tile from one epoch, merged, or `None` if ours has all of theirs.
fn merged<T: Marks>(ours: Option<&Shared<T>>, theirs: Option<&Shared<T>>) -> Option<Shared<T>> {
    let (Some(ours), theirs) = (ours, theirs?) else { return theirs.cloned() };
    Some(joined::<T>(ours, theirs)).filter(|both| *both != **ours).map(Shared::new)
}

/// Whether merging `other` into `tile` would leave that as it is.
fn includes<T: Marks>(tile: Option<&Shared<T>>, other: Option<&Shared<T>>) -> bool {
    merged(tile, other).is_none()
}

impl SoftGround {
    fn epoch(&self, coord: Coord) -> u64 {
        self.epochs.own(coord).max(self.epochs.level)
    }

    /// A hash of the tiles as they are stored, or 0 for none. Added to the land's, it identifies this as
    /// the level that a difference is from.
    pub(crate) fn marks_hash(&self) -> u64 {
        let mut hash = 0_u64;
        let mut add = |fallen: u64, tile: u64| hash = hash.wrapping_add(xxh3_64_with_seed(&fallen.to_le_bytes(), tile));
        self.tiles.for_each(|coord, tile| add(tile.fallen, tile.hash(coord, 0)));
        if let Some(stains) = &self.stains.tiles {
            stains.for_each(|coord, tile| add(tile.fallen, tile.hash(coord, 0)));
        }
        hash
    }

    /// Merges a delta, which has been read into a ground of its own.
    pub(crate) fn absorb(&mut self, theirs: &SoftGround) {
        self.epochs.latest = self.epochs.latest.max(theirs.epochs.latest);
        self.stains.tick = self.stains.tick.max(theirs.stains.tick);
        self.climate.merge(&theirs.climate);
        if (theirs.epochs.clock, theirs.clock) > (self.epochs.clock, self.clock) {
            self.take_clock(theirs);
        }
        if theirs.epochs.level > self.epochs.level {
            self.epochs.level = theirs.epochs.level;
            self.clears.push_everywhere();
            for coord in self.places() {
                if self.epochs.own(coord) < self.epochs.level && self.is_marked(coord) {
                    self.put(coord, None, 0);
                }
            }
        }
        for coord in theirs.places() {
            let epoch = theirs.epoch(coord);
            if epoch > self.epoch(coord) {
                self.replace(coord, theirs);
            } else if epoch == self.epoch(coord) {
                if let Some(both) = merged(self.tiles.get(coord), theirs.tiles.get(coord)) {
                    *self.tiles.slot(coord) = Some(both);
                }
                if let Some(both) = merged(self.stains.get(coord), theirs.stains.get(coord)) {
                    self.stains.put(self.land.texels, coord, Some(both));
                }
            }
        }
    }

    /// Takes a repair's clock and climate, and its tiles and epochs wherever it `covers`, even if ours are later.
    pub(crate) fn repair(&mut self, theirs: &SoftGround, covers: impl Fn(Coord) -> bool) {
        self.absorb(theirs);
        self.take_clock(theirs);
        self.climate = theirs.climate;
        self.epochs.level = theirs.epochs.level;
        for coord in self.places().into_iter().chain(theirs.places()).filter(|&coord| covers(coord)) {
            if self.epoch(coord) != theirs.epoch(coord) || !self.agrees(theirs, coord) {
                self.replace(coord, theirs);
            }
        }
    }

    fn replace(&mut self, coord: Coord, theirs: &SoftGround) {
        self.clears.push(tile::rect_of(coord));
        self.put(coord, Some(theirs), theirs.epoch(coord));
    }

    /// Gives a tile an epoch, and the prints and stains of another ground or none.
    fn put(&mut self, coord: Coord, from: Option<&SoftGround>, epoch: u64) {
        self.epochs.set(self.land.texels, coord, epoch);
        *self.tiles.slot(coord) = from.and_then(|ground| ground.tiles.get(coord)).cloned();
        self.stains.put(self.land.texels, coord, from.and_then(|ground| ground.stains.get(coord)).cloned());
    }

    fn agrees(&self, other: &SoftGround, coord: Coord) -> bool {
        self.tiles.get(coord) == other.tiles.get(coord) && self.stains.get(coord) == other.stains.get(coord)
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
            self.replace_with(saved);
            return;
        }
        self.epochs.latest = self.epochs.latest.max(saved.epochs.latest);
        let next = self.epochs.latest.saturating_add(1);
        let mut places = [self.places(), saved.places()].concat();
        places.sort_unstable();
        places.dedup();
        let goes_back = saved.epochs.clock <= self.epochs.clock && saved.clock < self.clock;
        let mut freed = if goes_back { self.freed_since(None) } else { Vec::new() };
        freed.sort_unstable();
        let follows = |coord: Coord| {
            includes(saved.tiles.get(coord), self.tiles.get(coord))
                && includes(saved.stains.get(coord), self.stains.get(coord))
        };
        let change = |coord: Coord| {
            let (ours, theirs) = (self.epoch(coord), saved.epoch(coord));
            match theirs > ours {
                true => Some((coord, theirs)),
                false if freed.binary_search(&coord).is_ok() => Some((coord, next)),
                false if self.agrees(&saved, coord) => None,
                false => Some((coord, if theirs == ours && follows(coord) { ours } else { next })),
            }
        };
        let changes: Vec<_> = places.into_iter().filter_map(change).collect();
        self.epochs.level = self.epochs.level.max(saved.epochs.level);
        for (coord, epoch) in changes {
            self.put(coord, Some(&saved), epoch);
        }
        if saved.epochs.clock > self.epochs.clock {
            self.epochs.clock = saved.epochs.clock;
        } else if goes_back {
            (self.epochs.clock, self.epochs.latest) = (next, next);
        }
        self.stains.tick = self.stains.tick.max(saved.stains.tick);
        if !self.climate.merge(&saved.climate) {
            self.climate.set(saved.climate.now);
        }
        self.clears.push_everywhere();
        self.take_looks(&saved);
        (self.clock, self.blur, self.name) = (saved.clock, saved.blur, saved.name);
    }
}
