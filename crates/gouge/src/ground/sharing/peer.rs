//! Taking in the state of a delta or a save, which has been read into a ground of its own.
//!
//! The rule is that of `epochs`: between two copies of a tile the later epoch wins, and within one epoch
//! each layer merges by its own rule.

use crate::ground::SoftGround;
use crate::tile::{self, Coord};

impl SoftGround {
    pub(crate) fn epoch(&self, coord: Coord) -> u64 {
        self.epochs.own(coord).max(self.epochs.level)
    }

    /// A hash of the tiles as they are stored, or 0 for none. Added to the land's, it identifies this as
    /// the level that a difference is from.
    pub(crate) fn marks_hash(&self) -> u64 {
        self.layers.all().iter().map(|layer| layer.stored_hash()).fold(0, u64::wrapping_add)
    }

    /// Merges a delta.
    pub(crate) fn absorb(&mut self, theirs: &SoftGround) {
        self.sliding.follows |= theirs.layers.moved.tick > self.layers.moved.tick;
        self.meet(theirs);
        self.weather.merge(&theirs.weather);
        self.refresh_land();
        if (theirs.epochs.clock, theirs.snowfall) > (self.epochs.clock, self.snowfall) {
            self.take_snowfall(theirs);
        }
        self.shelf.hear(theirs.epochs.clock, theirs.fallen());
        if theirs.epochs.level > self.epochs.level {
            self.clears.push_everywhere();
            self.clear_before(theirs.epochs.level);
        }
        for coord in theirs.layers.places() {
            let epoch = theirs.epoch(coord);
            if epoch > self.epoch(coord) {
                self.replace(coord, theirs);
            } else if epoch == self.epoch(coord) {
                for layer in self.layers.all_mut() {
                    layer.merge(&theirs.layers, coord);
                }
            }
        }
    }

    /// Takes a repair's snowfall and weather, and its tiles and epochs wherever it `covers`, even if ours are later.
    pub(crate) fn repair(&mut self, theirs: &SoftGround, covers: impl Fn(Coord) -> bool) {
        self.absorb(theirs);
        self.take_snowfall(theirs);
        self.weather = theirs.weather;
        self.refresh_land();
        self.epochs.level = theirs.epochs.level;
        for coord in self.places_of_either(theirs).into_iter().filter(|&coord| covers(coord)) {
            if self.epoch(coord) != theirs.epoch(coord) || !self.agrees(theirs, coord) {
                self.replace(coord, theirs);
            }
        }
    }

    /// Becomes a saved ground. Where the save follows from our state its epochs are kept, so that a
    /// joiner can go on with its author's deltas. Elsewhere a new one begins, so that our peers follow.
    pub(crate) fn adopt(&mut self, saved: SoftGround) {
        if !self.shares_land(&saved) {
            self.replace_with(saved);
            return;
        }
        self.meet(&saved);
        let new_epoch = self.epochs.latest.saturating_add(1);
        // With less snow fallen, tiles that we freed would show again on a peer that still holds them.
        let snow_goes_back = saved.epochs.clock <= self.epochs.clock && saved.snowfall < self.snowfall;
        let mut freed = if snow_goes_back { self.layers.freed_since(None) } else { Vec::new() };
        freed.sort_unstable();

        // All are decided before any is written, since the level's epoch changes too.
        let mut changes = Vec::new();
        for coord in self.places_of_either(&saved) {
            let (ours, theirs) = (self.epoch(coord), saved.epoch(coord));
            if theirs > ours {
                changes.push((coord, theirs));
            } else if freed.binary_search(&coord).is_ok() {
                changes.push((coord, new_epoch));
            } else if !self.agrees(&saved, coord) {
                let follows =
                    theirs == ours && saved.layers.all().iter().all(|layer| layer.includes(&self.layers, coord));
                changes.push((coord, if follows { ours } else { new_epoch }));
            }
        }
        self.epochs.level = self.epochs.level.max(saved.epochs.level);
        for (coord, epoch) in changes {
            self.put(coord, &saved, epoch);
        }

        if saved.epochs.clock > self.epochs.clock {
            self.epochs.clock = saved.epochs.clock;
        } else if snow_goes_back {
            self.epochs.clock = new_epoch;
            self.epochs.latest = new_epoch;
        }
        if !self.weather.merge(&saved.weather) {
            self.weather.set(saved.weather.now);
        }
        self.clears.push_everywhere();
        self.take_looks(&saved);
        self.refresh_land();
        self.sliding.follows = false;
        self.set_snowfall(saved.snowfall);
        self.shelf.empty();
        self.blur = saved.blur;
        self.name = saved.name;
    }

    /// Moves our epoch and ticks past theirs, so that what we do next counts as later.
    fn meet(&mut self, theirs: &SoftGround) {
        self.setbacks.follows = true;
        self.epochs.latest = self.epochs.latest.max(theirs.epochs.latest);
        for layer in self.layers.all_mut() {
            layer.meet(&theirs.layers);
        }
    }

    fn take_snowfall(&mut self, theirs: &SoftGround) {
        let goes_back = theirs.fallen() < self.fallen();
        self.epochs.clock = theirs.epochs.clock;
        self.set_snowfall(theirs.snowfall);
        if goes_back {
            // Captures in flight were stamped with snow that has now not fallen.
            self.clears.push_everywhere();
            self.unshelve();
        }
    }

    fn replace(&mut self, coord: Coord, theirs: &SoftGround) {
        self.clears.push(tile::rect_of(coord));
        self.put(coord, theirs, theirs.epoch(coord));
    }

    /// Gives a place an epoch, and the tiles of another ground.
    fn put(&mut self, coord: Coord, from: &SoftGround, epoch: u64) {
        self.set_epoch(coord, epoch);
        for layer in self.layers.all_mut() {
            layer.replace(&from.layers, coord);
        }
    }

    fn agrees(&self, other: &SoftGround, coord: Coord) -> bool {
        self.layers.all().iter().all(|layer| layer.agrees(&other.layers, coord))
    }

    fn places_of_either(&self, other: &SoftGround) -> Vec<Coord> {
        let mut places = [self.layers.places(), other.layers.places()].concat();
        places.sort_unstable();
        places.dedup();
        places
    }
}
