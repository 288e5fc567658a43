//! Hashes of the prints and stains as they stand.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::Error;
use crate::ground::weather::state::Conditions;
use crate::ground::{LAYER_COUNT, SoftGround};
use crate::rect::Rect;
use crate::tile::{Coord, RegionHashes};

impl SoftGround {
    /// A hash of the prints and stains as they stand, the total of snowfall, the weather and the water,
    /// the same on every platform. It leaves out the heights and settings, which saves and deltas check.
    ///
    /// A call costs only the tiles that changed since the last, unless snow has fallen between them: then it
    /// reads every tile. To check each frame, use [`rollback_hash`](Self::rollback_hash).
    pub fn hash(&self) -> u64 {
        self.hash_with(self.layers.all().map(|layer| layer.hash(self.fallen())))
    }

    /// A check that two grounds have run the same steps, which costs only the tiles that changed since the last
    /// call, in any weather. The first call on a clone or a snapshot reads every tile.
    ///
    /// It covers what [`hash`](Self::hash) does, and is the same on every platform, however often each ground
    /// has been restored, saved or loaded on the way. But it also counts how much snow had fallen when each part
    /// was last marked, so grounds that came to the same picture by other steps may differ.
    ///
    /// ```
    /// use gouge::{Shape, SoftGround};
    ///
    /// let mut ours = SoftGround::new([100.0, 100.0])?;
    /// ours.press(&Shape::sphere(0.25), [10.0, 0.4, 10.0])?;
    /// let theirs = ours.snapshot();
    /// ours.refill(0.01)?;
    /// assert_ne!(ours.rollback_hash(), theirs.rollback_hash());
    /// ours.restore(&theirs);
    /// assert_eq!(ours.rollback_hash(), theirs.rollback_hash());
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn rollback_hash(&self) -> u64 {
        self.hash_with(self.layers.all().map(|layer| layer.lasting_hash(self.fallen())))
    }

    /// Mixes the size, the snowfall and the weather into the layers' hashes.
    fn hash_with(&self, layers: [u64; LAYER_COUNT]) -> u64 {
        // Layers and tiles are added up, so one that is empty makes no difference, and no order matters.
        let mut sum = layers.into_iter().fold(0, u64::wrapping_add);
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
