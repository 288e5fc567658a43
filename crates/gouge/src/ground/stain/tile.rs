//! One 64x64 tile of stains.

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::ground::tile::Marks;
use crate::image::{Rgba, over};
use crate::tile::{AREA, Coord};

/// The snow that hides a stain, in the unit of depths.
pub(crate) const HIDING_SNOW: u16 = 500;

/// The stain on one texel. Where there is none, every field is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    pub colour: Rgba,
    /// The snow that had fallen on it by the tile's last write, less than [`HIDING_SNOW`].
    pub snow: u16,
    pub author: u16,
    /// Above that of every stain that its author had met.
    pub tick: u32,
}

impl Spot {
    fn is_clean(&self) -> bool {
        self.colour[3] == 0
    }

    fn under(self, snow: u16) -> Spot {
        let snow = self.snow.saturating_add(snow);
        if self.is_clean() || snow >= HIDING_SNOW { Spot::default() } else { Spot { snow, ..self } }
    }

    fn faded(self) -> Rgba {
        let [r, g, b, alpha] = self.colour;
        match (u32::from(alpha) * u32::from(HIDING_SNOW - self.snow)).div_ceil(HIDING_SNOW.into()) {
            0 => [0; 4],
            alpha => [r, g, b, alpha as u8],
        }
    }

    /// Snow comes before the tick, so that a hidden stain never wins, and forgetting it changes no merge.
    fn later(self, other: Spot) -> Spot {
        let order = |spot: &Spot| (!spot.is_clean(), Reverse(spot.snow), spot.tick, spot.author, spot.colour);
        std::cmp::max_by_key(self, other, order)
    }
}

/// The stains on each texel when the tile was last written. The reader fades them by the snow since.
#[derive(Clone, PartialEq, Eq)]
pub struct StainTile {
    pub(crate) spots: [Spot; AREA],
    /// The ground's total of snowfall at that write.
    pub(crate) fallen: u64,
}

impl StainTile {
    pub(crate) fn new(fallen: u64) -> StainTile {
        StainTile { spots: [Spot::default(); AREA], fallen }
    }

    /// Each texel's colour, row by row, in sRGB with straight alpha, when the total of snowfall is `fallen`.
    pub fn colours(&self, fallen: u64, out: &mut [[u8; 4]; AREA]) {
        out.iter_mut().zip(self.spots_at(fallen)).for_each(|(out, spot)| *out = spot.faded());
    }

    pub(crate) fn colour(&self, index: usize, fallen: u64) -> Rgba {
        self.spots[index].under(self.snow_since(fallen)).faded()
    }

    /// Lays `spot` over what shows of a texel's stain. The tile must have caught up.
    pub(crate) fn paint(&mut self, index: usize, spot: Spot) {
        let old = self.spots[index];
        self.spots[index] = old.later(Spot { colour: over(spot.colour, old.faded()), ..spot });
    }

    /// Lays the snowfall on for good, so that the spots can be written.
    pub(crate) fn catch_up(&mut self, fallen: u64) {
        let snow = self.snow_since(fallen);
        if snow > 0 {
            self.spots.iter_mut().for_each(|spot| *spot = spot.under(snow));
            self.fallen = fallen;
        }
    }

    fn snow_since(&self, fallen: u64) -> u16 {
        fallen.saturating_sub(self.fallen).min(HIDING_SNOW.into()) as u16
    }

    fn spots_at(&self, fallen: u64) -> impl Iterator<Item = Spot> {
        let snow = self.snow_since(fallen);
        self.spots.iter().map(move |spot| spot.under(snow))
    }
}

impl Marks for StainTile {
    fn is_filled(&self, fallen: u64) -> bool {
        self.snow_since(fallen) == HIDING_SNOW || self.spots_at(fallen).all(|spot| spot.is_clean())
    }

    fn hash(&self, [x, z]: Coord, fallen: u64) -> u64 {
        if self.is_filled(fallen) {
            return 0;
        }
        let mut bytes = [[0; 6]; AREA];
        for (bytes, spot) in bytes.iter_mut().zip(self.spots_at(fallen)) {
            bytes[..4].copy_from_slice(&spot.colour);
            bytes[4..].copy_from_slice(&spot.snow.to_le_bytes());
        }
        xxh3_64_with_seed(bytes.as_flattened(), u64::from(x) << 32 | u64::from(z))
    }

    fn erase(&mut self, texels: std::ops::Range<usize>) {
        self.spots[texels].fill(Spot::default());
    }

    #[cfg(feature = "save")]
    fn join(&mut self, other: &StainTile) {
        self.catch_up(other.fallen);
        self.spots.iter_mut().zip(other.spots_at(self.fallen)).for_each(|(old, new)| *old = old.later(new));
    }
}
