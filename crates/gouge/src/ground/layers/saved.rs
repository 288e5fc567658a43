//! What saves and deltas do alike to every layer.

use triomphe::Arc as Shared;

use super::layer::{AnyLayer, GroundLayer};
use super::tile::{LayerTile, Section};
use crate::tile::{Coord, Reading};

/// A layer, whatever its tiles are, as files and peers see it.
pub(crate) trait SavedLayer<Set>: AnyLayer<Set> {
    fn holds(&self, coord: Coord) -> bool;

    /// Moves a reading to the present, and gives the places written on the way: `None` if it was of another grid.
    fn places_since(&self, reading: &mut Reading) -> Option<Vec<Coord>>;

    /// A reading that has seen every write so far.
    fn present(&self) -> Reading;

    /// The places where its tiles differ from another ground's.
    fn places_unlike(&self, other: &Set) -> Vec<Coord>;

    /// A hash of the tiles as they are stored, whatever snow has fallen since, or 0 for none.
    fn stored_hash(&self) -> u64;

    /// The total of snowfall at which the tile at a place fills, if there is one.
    fn fills_at(&self, coord: Coord) -> Option<u64>;

    /// Takes another ground's tick, if that is later.
    fn meet(&mut self, other: &Set);

    /// Merges in another ground's tile, which is from the same epoch.
    fn merge(&mut self, other: &Set, coord: Coord);

    /// Takes another ground's tile in place of its own.
    fn replace(&mut self, other: &Set, coord: Coord);

    fn agrees(&self, other: &Set, coord: Coord) -> bool;

    /// Whether merging another ground's tile would leave its own as it is.
    fn includes(&self, other: &Set, coord: Coord) -> bool;

    fn section(&self) -> Section;

    /// Fills `bytes` with a tile, and returns its total of snowfall. No tile is all zeros.
    fn encode(&self, coord: Coord, bytes: &mut [u8]) -> u64;

    /// Takes a tile from what `encode` gave. Only its first `inside` columns and rows are in the level.
    fn decode(&mut self, coord: Coord, fallen: u64, bytes: &[u8], inside: [usize; 2]) -> Result<(), &'static str>;
}

/// Two copies of a tile from one epoch, merged, or `None` if ours has all of theirs.
fn merged<T: LayerTile>(ours: Option<&Shared<T>>, theirs: Option<&Shared<T>>) -> Option<Shared<T>> {
    let theirs = theirs?;
    let Some(ours) = ours else { return Some(theirs.clone()) };
    let mut both = T::clone(ours);
    both.join(theirs);
    (both != **ours).then(|| Shared::new(both))
}

impl<T: LayerTile, Set: AsRef<GroundLayer<T>>> SavedLayer<Set> for GroundLayer<T> {
    fn holds(&self, coord: Coord) -> bool {
        self.tiles.get(coord).is_some()
    }

    fn places_since(&self, reading: &mut Reading) -> Option<Vec<Coord>> {
        let mut places = Vec::new();
        self.tiles.changed_since(reading.advance(&self.tiles).since?, |coord, _| places.push(coord));
        Some(places)
    }

    fn present(&self) -> Reading {
        let mut reading = Reading::default();
        reading.advance(&self.tiles);
        reading
    }

    fn places_unlike(&self, other: &Set) -> Vec<Coord> {
        let mut places = Vec::new();
        self.tiles.differences(&other.as_ref().tiles, |coord, ours, theirs| {
            if ours != theirs {
                places.push(coord);
            }
        });
        places
    }

    fn stored_hash(&self) -> u64 {
        let mut sum = 0_u64;
        self.tiles.for_each(|coord, tile| sum = sum.wrapping_add(tile.stored_hash(coord)));
        sum
    }

    fn fills_at(&self, coord: Coord) -> Option<u64> {
        self.tiles.get(coord).map(|tile| tile.fills_at())
    }

    fn meet(&mut self, other: &Set) {
        self.tick = self.tick.max(other.as_ref().tick);
    }

    fn merge(&mut self, other: &Set, coord: Coord) {
        if let Some(both) = merged(self.tiles.get(coord), other.as_ref().tiles.get(coord)) {
            self.put(coord, Some(both));
        }
    }

    fn replace(&mut self, other: &Set, coord: Coord) {
        self.put(coord, other.as_ref().tiles.get(coord).cloned());
    }

    fn agrees(&self, other: &Set, coord: Coord) -> bool {
        self.tiles.get(coord) == other.as_ref().tiles.get(coord)
    }

    fn includes(&self, other: &Set, coord: Coord) -> bool {
        merged(self.tiles.get(coord), other.as_ref().tiles.get(coord)).is_none()
    }

    fn section(&self) -> Section {
        T::SECTION
    }

    fn encode(&self, coord: Coord, bytes: &mut [u8]) -> u64 {
        let Some(tile) = self.tiles.get(coord) else {
            bytes.fill(0);
            return 0;
        };
        tile.encode(bytes);
        tile.fallen()
    }

    fn decode(&mut self, coord: Coord, fallen: u64, bytes: &[u8], inside: [usize; 2]) -> Result<(), &'static str> {
        let tile = T::decode(fallen, bytes, inside)?;
        self.tick = self.tick.max(tile.latest_tick());
        // An empty tile is how a difference removes its level's.
        self.put(coord, (!tile.is_filled(0)).then(|| Shared::new(tile)));
        Ok(())
    }
}
