//! One layer of a ground, and what is done alike to all of them.

use std::collections::BTreeMap;

use triomphe::Arc as Shared;

use super::freeing::{Round, TILES};
use super::lasting_hashes::LastingHashes;
use super::tile::LayerTile;
use super::tile_hashes::TileHashes;
use crate::rect::Rect;
use crate::tile::{self, Coord, Grid, Plane, SIDE};

/// A sparse grid of one kind of mark. It costs no memory until it is first written.
#[derive(Clone)]
pub(crate) struct GroundLayer<T> {
    pub tiles: Grid<T>,
    /// The highest tick that has been met, where writes are ordered by ticks (Lamport, 1978). It never goes back.
    pub tick: u32,
    freeing: Round,
    hashes: TileHashes,
    lasting_hashes: LastingHashes,
}

impl<T> GroundLayer<T> {
    pub fn new(texels: [u32; 2]) -> Self {
        GroundLayer::over(Grid::new(texels), 0)
    }

    fn over(tiles: Grid<T>, tick: u32) -> Self {
        let (hashes, lasting_hashes) = Default::default();
        GroundLayer { tiles, tick, freeing: Round::default(), hashes, lasting_hashes }
    }

    /// Writes a tile's slot, unless it is empty and stays so.
    pub fn put(&mut self, coord: Coord, tile: Option<Shared<T>>) {
        if tile.is_some() || self.tiles.get(coord).is_some() {
            *self.tiles.slot(coord) = tile;
        }
    }
}

/// A layer, whatever its tiles are. `Set` is all the layers of a ground: given another ground's, a layer
/// finds its own counterpart there.
pub(crate) trait AnyLayer<Set> {
    /// Adds each place that has, or has had, a tile.
    fn list_places(&self, places: &mut Vec<Coord>);

    /// Has cursors see the tile at a place, if there is one.
    fn announce(&mut self, coord: Coord);

    /// Empties `part`, which lies in one tile, and frees that if nothing is left.
    fn erase(&mut self, coord: Coord, part: Rect, fallen: u64);

    /// Takes the snow that fell between two totals off what lies under roofs.
    fn shelter(&mut self, roofed: &BTreeMap<Coord, Plane>, fallen: [u64; 2]);

    /// Finds a few of the tiles that snow has filled, for [`free`](Self::free).
    fn find_filled(&mut self, fallen: u64) -> [Option<Coord>; TILES];

    fn free(&mut self, coord: Coord);

    /// Moves the tiles at some places to a new directory, and drops the rest. Each cursor is then given everything.
    fn start_over(&mut self, kept: &[Coord]);

    /// Adds the places where a peer may hold a tile that we freed after `snapshot`, or ever if there is none.
    fn list_freed(&self, snapshot: Option<&Set>, places: &mut Vec<Coord>);

    /// Takes a snapshot's tiles, and adds the places where they differed.
    fn restore(&mut self, snapshot: &Set, differing: &mut Vec<Coord>);

    /// The wrapping sum of its tiles' hashes.
    fn hash(&self, fallen: u64) -> u64;

    fn for_each_hash(&self, fallen: u64, visit: &mut dyn FnMut(Coord, u64));

    /// The wrapping sum of the stored hashes of the tiles that have not filled.
    fn lasting_hash(&self, fallen: u64) -> u64;

    fn memory(&self) -> usize;

    /// The part of that which is not tiles.
    fn directory_memory(&self) -> usize;
}

impl<T: LayerTile, Set: AsRef<GroundLayer<T>>> AnyLayer<Set> for GroundLayer<T> {
    fn list_places(&self, places: &mut Vec<Coord>) {
        self.tiles.changed_since(0, |coord, _| places.push(coord));
    }

    fn announce(&mut self, coord: Coord) {
        if self.tiles.get(coord).is_some() {
            self.tiles.announce(coord);
        }
    }

    fn erase(&mut self, coord: Coord, part: Rect, fallen: u64) {
        if self.tiles.get(coord).is_none() {
            return;
        }
        let [left, top] = tile::locate(part.min).1;
        let [width, height] = part.size().map(|side| side as usize);
        let slot = self.tiles.slot(coord);
        // Dropping a whole tile first spares copying one that is shared.
        slot.take_if(|_| [width, height] == [SIDE; 2]);
        if let Some(tile) = slot.as_mut().map(Shared::make_mut) {
            for start in (top..top + height).map(|z| z * SIDE + left) {
                tile.erase(start..start + width);
            }
        }
        slot.take_if(|tile| tile.is_filled(fallen));
    }

    fn shelter(&mut self, roofed: &BTreeMap<Coord, Plane>, fallen: [u64; 2]) {
        if self.tiles.clock() == 0 {
            return;
        }
        for (&coord, roofed) in roofed {
            if let Some(tile) = self.tiles.get(coord).and_then(|tile| tile.sheltered(roofed, fallen)) {
                *self.tiles.slot(coord) = Some(Shared::new(tile));
            }
        }
    }

    fn find_filled(&mut self, fallen: u64) -> [Option<Coord>; TILES] {
        self.freeing.go_on(&self.tiles, fallen)
    }

    fn free(&mut self, coord: Coord) {
        self.freeing.free(&mut self.tiles, coord);
    }

    fn start_over(&mut self, kept: &[Coord]) {
        let mut fresh = GroundLayer::over(self.tiles.empty_like(), self.tick);
        kept.iter().for_each(|&coord| fresh.put(coord, self.tiles.get(coord).cloned()));
        *self = fresh;
    }

    fn list_freed(&self, snapshot: Option<&Set>, places: &mut Vec<Coord>) {
        self.freeing.list_freed(&self.tiles, snapshot.map(|set| &set.as_ref().tiles), places);
    }

    fn restore(&mut self, snapshot: &Set, differing: &mut Vec<Coord>) {
        self.tiles.restore(&snapshot.as_ref().tiles, |coord| differing.push(coord));
        self.tick = self.tick.max(snapshot.as_ref().tick);
    }

    fn hash(&self, fallen: u64) -> u64 {
        self.hashes.sum(&self.tiles, fallen)
    }

    fn for_each_hash(&self, fallen: u64, visit: &mut dyn FnMut(Coord, u64)) {
        self.hashes.for_each(&self.tiles, fallen, visit);
    }

    fn lasting_hash(&self, fallen: u64) -> u64 {
        self.lasting_hashes.sum(&self.tiles, fallen)
    }

    fn directory_memory(&self) -> usize {
        self.tiles.memory(|_| 0)
    }

    fn memory(&self) -> usize {
        self.tiles.memory(|_| size_of::<T>())
    }
}
