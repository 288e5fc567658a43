//! Hashes of the prints and stains as they stand.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::SoftGround;
use super::climate::Conditions;
use crate::error::Error;
use crate::rect::Rect;
use crate::tile::{Coord, RegionHashes};

impl SoftGround {
    /// A hash of the prints and stains as they stand, the total of snowfall, the weather and the water,
    /// the same on every platform. It leaves out the heights and settings, which saves and deltas check.
    ///
    /// A call costs only the tiles that changed since the last, unless snow has fallen between them.
    pub fn hash(&self) -> u64 {
        let (texels, fallen) = (self.land.texels, self.fallen());
        let stains = self.stains.tiles.as_ref().map_or(0, |tiles| self.hashes[1].sum(tiles, texels, fallen));
        let mut sum = self.hashes[0].sum(&self.tiles, texels, fallen).wrapping_add(stains);
        if self.climate.now != Conditions::default() {
            sum = xxh3_64_with_seed(&self.climate.now.to_bytes(), sum);
        }
        let [across, down] = texels.map(u64::from);
        xxh3_64_with_seed([across, down, self.clock].map(u64::to_le_bytes).as_flattened(), sum)
    }

    /// A hash for each region that holds a print or a stain, for a peer's [`differences`](Self::differences).
    pub fn region_hashes(&self) -> RegionHashes {
        let (texels, fallen, mut all) = (self.land.texels, self.fallen(), BTreeMap::<Coord, u64>::new());
        let mut add = |coord: Coord, hash: u64| {
            let sum = all.entry(coord).or_default();
            *sum = sum.wrapping_add(hash);
        };
        self.hashes[0].each(&self.tiles, texels, fallen, &mut add);
        self.stains.tiles.iter().for_each(|tiles| self.hashes[1].each(tiles, texels, fallen, &mut add));
        RegionHashes::new(texels, all)
    }

    /// The regions, in texels, in which a peer's prints or stains differ from ours. There may be none when
    /// only the snowfall, weather or water differs. It fails if their level is of another size.
    pub fn differences(&self, theirs: &RegionHashes) -> Result<Vec<Rect>, Error> {
        self.region_hashes().differences(theirs)
    }
}
