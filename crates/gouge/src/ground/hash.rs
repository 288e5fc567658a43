//! Hashes of the prints as they stand.

use std::sync::{Mutex, PoisonError};

use triomphe::Arc as Shared;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::SoftGround;
use super::tile::Tile;
use crate::error::Error;
use crate::rect::Rect;
use crate::tile::{Coord, Grid, RegionHashes};

/// The tiles' hashes under one total of snowfall. The grid's own cache cannot hold them, since it is
/// shared with clones on which other amounts have fallen.
#[derive(Clone)]
struct Snowed {
    fallen: u64,
    /// The grid's clock when they were last brought up to date.
    clock: u64,
    hashes: Grid<u64>,
}

#[derive(Default)]
pub(super) struct HashCache(Mutex<Option<Snowed>>);

impl Clone for HashCache {
    fn clone(&self) -> Self {
        HashCache(Mutex::new(self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()))
    }
}

/// A tile's hash, which is 0 once it has filled.
pub(super) fn tile_hash([x, z]: Coord, tile: &Tile, fallen: u64) -> u64 {
    if tile.is_filled(fallen) {
        return 0;
    }
    let refilled = tile.refilled(fallen);
    let bytes = tile.depths.map(|depth| depth.saturating_sub(refilled).to_le_bytes());
    xxh3_64_with_seed(bytes.as_flattened(), u64::from(x) << 32 | u64::from(z))
}

impl SoftGround {
    /// A hash of the prints as they stand and of the total of snowfall, the same on every platform.
    /// A call costs only the tiles that changed since the last, unless snow has fallen between them.
    pub fn hash(&self) -> u64 {
        let sum = match self.fallen() {
            0 => self.tiles.digest(|coord, tile| tile_hash(coord, tile, 0)),
            _ => self.with_snowed(|hashes| hashes.digest(|_, hash| *hash)),
        };
        let [across, down] = self.land.texels.map(u64::from);
        xxh3_64_with_seed([across, down, self.clock].map(u64::to_le_bytes).as_flattened(), sum)
    }

    /// A hash for each region that holds a print, for a peer's [`differences`](Self::differences).
    pub fn region_hashes(&self) -> RegionHashes {
        let mut all = Vec::new();
        match self.fallen() {
            0 => self.tiles.digests(|coord, tile| tile_hash(coord, tile, 0), |coord, hash| all.push((coord, hash))),
            _ => self.with_snowed(|hashes| hashes.for_each(|coord, hash| all.push((coord, **hash)))),
        }
        RegionHashes::new(self.land.texels, all)
    }

    /// The regions, in texels, in which a peer's prints differ from ours. There may be none when only
    /// the snowfall differs. It fails if their level is of another size.
    pub fn differences(&self, theirs: &RegionHashes) -> Result<Vec<Rect>, Error> {
        self.region_hashes().differences(theirs)
    }

    fn with_snowed<T>(&self, read: impl FnOnce(&Grid<u64>) -> T) -> T {
        let (fallen, mut cache) = (self.fallen(), self.hashes.0.lock().unwrap_or_else(PoisonError::into_inner));
        cache.take_if(|snowed| snowed.fallen != fallen);
        let snowed = cache.get_or_insert_with(|| Snowed { fallen, clock: 0, hashes: Grid::new(self.land.texels) });
        self.tiles.changed_since(snowed.clock, |coord, tile| {
            let hash = tile.map(|tile| tile_hash(coord, tile, fallen)).filter(|&hash| hash != 0);
            if hash != snowed.hashes.get(coord).map(|hash| **hash) {
                *snowed.hashes.slot(coord) = hash.map(Shared::new);
            }
        });
        snowed.clock = self.tiles.clock();
        read(&snowed.hashes)
    }
}
