//! Hashes of the prints and stains as they stand.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::Error;
use crate::ground::SoftGround;
use crate::ground::weather::state::Conditions;
use crate::rect::Rect;
use crate::tile::{Coord, RegionHashes};

impl SoftGround {
    /// A hash of the prints and stains as they stand, the total of snowfall, the weather and the water,
    /// the same on every platform. It leaves out the heights and settings, which saves and deltas check.
    ///
    /// A call costs only the tiles that changed since the last, unless snow has fallen between them.
    pub fn hash(&self) -> u64 {
        // Layers and tiles are added up, so one that is empty makes no difference, and no order matters.
        let mut sum = self.layers.all().iter().map(|layer| layer.hash(self.fallen())).fold(0, u64::wrapping_add);
        if self.weather.now != Conditions::default() {
            sum = xxh3_64_with_seed(&self.weather.now.to_bytes(), sum);
        }
        let [across, down] = self.land.texels.map(u64::from);
        xxh3_64_with_seed([across, down, self.snowfall].map(u64::to_le_bytes).as_flattened(), sum)
    }

    /// A hash for each region that holds a print or a stain, for a peer's [`differences`](Self::differences).
    pub fn region_hashes(&self) -> RegionHashes {
        let mut sums = BTreeMap::<Coord, u64>::new();
        for layer in self.layers.all() {
            layer.for_each_hash(self.fallen(), &mut |coord, hash| {
                let sum = sums.entry(coord).or_default();
                *sum = sum.wrapping_add(hash);
            });
        }
        RegionHashes::new(self.land.texels, sums)
    }

    /// The regions, in texels, in which a peer's prints or stains differ from ours. There may be none when
    /// only the snowfall, weather or water differs. It fails if their level is of another size.
    pub fn differences(&self, theirs: &RegionHashes) -> Result<Vec<Rect>, Error> {
        self.region_hashes().differences(theirs)
    }
}
