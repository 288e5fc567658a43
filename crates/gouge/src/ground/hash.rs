//! Hashes of the prints and stains as they stand.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use triomphe::Arc as Shared;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::SoftGround;
use super::climate::Conditions;
use super::tile::Marks;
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

impl HashCache {
    fn sum<T: Marks>(&self, tiles: &Grid<T>, ground: &SoftGround) -> u64 {
        match ground.fallen() {
            0 => tiles.digest(|coord, tile| tile.hash(coord, 0)),
            _ => self.with_snowed(tiles, ground, |hashes| hashes.digest(|_, hash| *hash)),
        }
    }

    fn each<T: Marks>(&self, tiles: &Grid<T>, ground: &SoftGround, mut visit: impl FnMut(Coord, u64)) {
        match ground.fallen() {
            0 => tiles.digests(|coord, tile| tile.hash(coord, 0), visit),
            _ => self.with_snowed(tiles, ground, |hashes| hashes.for_each(|coord, hash| visit(coord, **hash))),
        }
    }

    fn with_snowed<T: Marks, R>(&self, tiles: &Grid<T>, ground: &SoftGround, read: impl FnOnce(&Grid<u64>) -> R) -> R {
        let (fallen, mut cache) = (ground.fallen(), self.0.lock().unwrap_or_else(PoisonError::into_inner));
        cache.take_if(|snowed| snowed.fallen != fallen);
        let snowed = cache.get_or_insert_with(|| Snowed { fallen, clock: 0, hashes: Grid::new(ground.land.texels) });
        tiles.changed_since(snowed.clock, |coord, tile| {
            let hash = tile.map(|tile| tile.hash(coord, fallen)).filter(|&hash| hash != 0);
            if hash != snowed.hashes.get(coord).map(|hash| **hash) {
                *snowed.hashes.slot(coord) = hash.map(Shared::new);
            }
        });
        snowed.clock = tiles.clock();
        read(&snowed.hashes)
    }
}

impl SoftGround {
    /// A hash of the prints and stains as they stand, the total of snowfall, the weather and the water,
    /// the same on every platform.
    /// A call costs only the tiles that changed since the last, unless snow has fallen between them.
    pub fn hash(&self) -> u64 {
        let stains = self.stains.tiles.as_ref().map_or(0, |tiles| self.hashes[1].sum(tiles, self));
        let mut sum = self.hashes[0].sum(&self.tiles, self).wrapping_add(stains);
        if self.climate.now != Conditions::default() {
            sum = xxh3_64_with_seed(&self.climate.now.to_bytes(), sum);
        }
        let [across, down] = self.land.texels.map(u64::from);
        xxh3_64_with_seed([across, down, self.clock].map(u64::to_le_bytes).as_flattened(), sum)
    }

    /// A hash for each region that holds a print or a stain, for a peer's [`differences`](Self::differences).
    pub fn region_hashes(&self) -> RegionHashes {
        let mut all = BTreeMap::<Coord, u64>::new();
        let mut add = |coord: Coord, hash: u64| {
            let sum = all.entry(coord).or_default();
            *sum = sum.wrapping_add(hash);
        };
        self.hashes[0].each(&self.tiles, self, &mut add);
        self.stains.tiles.iter().for_each(|tiles| self.hashes[1].each(tiles, self, &mut add));
        RegionHashes::new(self.land.texels, all)
    }

    /// The regions, in texels, in which a peer's prints or stains differ from ours. There may be none when
    /// only the snowfall, weather or water differs. It fails if their level is of another size.
    pub fn differences(&self, theirs: &RegionHashes) -> Result<Vec<Rect>, Error> {
        self.region_hashes().differences(theirs)
    }
}
