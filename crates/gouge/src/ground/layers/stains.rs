//! Stains: colour on the ground, which lasts until snow hides it. On each texel the latest stain wins.

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_64_with_seed;

#[cfg(feature = "save")]
use super::tile::Section;
use super::tile::{LayerTile, seed};
use crate::image::{Rgba, over};
use crate::tile::{AREA, Coord, Plane, SIDE, ones};

/// The snow that hides a stain, in the unit of depths.
const HIDING_SNOW: u16 = 500;
/// The bytes of one texel in a file.
#[cfg(feature = "save")]
const STAIN_BYTES: usize = 12;

/// The stain on one texel. Where there is none, every field is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Stain {
    pub colour: Rgba,
    /// The snow that had fallen on it by the tile's last write, less than `HIDING_SNOW`.
    pub snow: u16,
    pub author: u16,
    /// Above that of every stain that its author had met.
    pub tick: u32,
}

impl Stain {
    fn is_clean(&self) -> bool {
        self.colour[3] == 0
    }

    /// The stain with this much more snow on it.
    fn under(self, snow: u16) -> Stain {
        let snow = self.snow.saturating_add(snow);
        if self.is_clean() || snow >= HIDING_SNOW { Stain::default() } else { Stain { snow, ..self } }
    }

    /// Its colour, as much as shows through its snow.
    fn faded(self) -> Rgba {
        let [r, g, b, alpha] = self.colour;
        match (u32::from(alpha) * u32::from(HIDING_SNOW - self.snow)).div_ceil(HIDING_SNOW.into()) {
            0 => [0; 4],
            alpha => [r, g, b, alpha as u8],
        }
    }

    /// Snow comes before the tick, so that a hidden stain never wins, and forgetting it changes no merge.
    fn later(self, other: Stain) -> Stain {
        let order = |stain: &Stain| (!stain.is_clean(), Reverse(stain.snow), stain.tick, stain.author, stain.colour);
        std::cmp::max_by_key(self, other, order)
    }

    #[cfg(feature = "save")]
    fn to_bytes(self) -> [u8; STAIN_BYTES] {
        let mut bytes = [0; STAIN_BYTES];
        bytes[..4].copy_from_slice(&self.colour);
        bytes[4..6].copy_from_slice(&self.snow.to_le_bytes());
        bytes[6..8].copy_from_slice(&self.author.to_le_bytes());
        bytes[8..].copy_from_slice(&self.tick.to_le_bytes());
        bytes
    }

    #[cfg(feature = "save")]
    fn from_bytes([r, g, b, a, snow_low, snow_high, author_low, author_high, tick @ ..]: [u8; STAIN_BYTES]) -> Stain {
        Stain {
            colour: [r, g, b, a],
            snow: u16::from_le_bytes([snow_low, snow_high]),
            author: u16::from_le_bytes([author_low, author_high]),
            tick: u32::from_le_bytes(tick),
        }
    }
}

/// The stains on each texel when the tile was last written. The reader fades them by the snow since.
#[derive(Clone, PartialEq, Eq)]
pub struct StainTile {
    pub(crate) texels: [Stain; AREA],
    /// The ground's total of snowfall at that write.
    pub(crate) fallen: u64,
}

impl StainTile {
    pub(crate) fn new(fallen: u64) -> StainTile {
        StainTile { texels: [Stain::default(); AREA], fallen }
    }

    /// Each texel's colour, row by row, in sRGB with straight alpha, when the total of snowfall is `fallen`.
    pub fn colours(&self, fallen: u64, out: &mut [[u8; 4]; AREA]) {
        out.iter_mut().zip(self.stains_at(fallen)).for_each(|(out, stain)| *out = stain.faded());
    }

    pub(crate) fn colour(&self, index: usize, fallen: u64) -> Rgba {
        self.texels[index].under(self.snow_since(fallen)).faded()
    }

    /// Lays `stain` over what shows of a texel's stain. The tile must have caught up.
    pub(crate) fn paint(&mut self, index: usize, stain: Stain) {
        let old = self.texels[index];
        self.texels[index] = old.later(Stain { colour: over(stain.colour, old.faded()), ..stain });
    }

    /// Lays the snowfall on for good, so that the texels can be written.
    pub(crate) fn catch_up(&mut self, fallen: u64) {
        let snow = self.snow_since(fallen);
        if snow > 0 {
            self.texels.iter_mut().for_each(|stain| *stain = stain.under(snow));
            self.fallen = fallen;
        }
    }

    fn snow_since(&self, fallen: u64) -> u16 {
        fallen.saturating_sub(self.fallen).min(HIDING_SNOW.into()) as u16
    }

    fn stains_at(&self, fallen: u64) -> impl Iterator<Item = Stain> {
        let snow = self.snow_since(fallen);
        self.texels.iter().map(move |stain| stain.under(snow))
    }
}

impl LayerTile for StainTile {
    fn is_filled(&self, fallen: u64) -> bool {
        self.snow_since(fallen) == HIDING_SNOW || self.stains_at(fallen).all(|stain| stain.is_clean())
    }

    fn fills_at(&self) -> u64 {
        let least_snow = self.texels.iter().filter(|stain| !stain.is_clean()).map(|stain| stain.snow).min();
        least_snow.map_or(0, |snow| self.fallen.saturating_add((HIDING_SNOW - snow).into()))
    }

    fn hash(&self, coord: Coord, fallen: u64) -> u64 {
        if self.is_filled(fallen) {
            return 0;
        }
        // Ticks and authors only order the writes, so equal pictures have equal hashes.
        let mut bytes = [[0; 6]; AREA];
        for (bytes, stain) in bytes.iter_mut().zip(self.stains_at(fallen)) {
            bytes[..4].copy_from_slice(&stain.colour);
            bytes[4..].copy_from_slice(&stain.snow.to_le_bytes());
        }
        xxh3_64_with_seed(bytes.as_flattened(), seed(coord))
    }

    fn erase(&mut self, run: std::ops::Range<usize>) {
        self.texels[run].fill(Stain::default());
    }

    fn sheltered(&self, roofed: &Plane, [before, now]: [u64; 2]) -> Option<StainTile> {
        let under = (0..SIDE).flat_map(|z| ones(roofed[z]).map(move |x| z * SIDE + x));
        let kept = under.map(|index| (index, self.texels[index].under(self.snow_since(before))));
        let mut kept = kept.filter(|(_, stain)| !stain.is_clean()).peekable();
        kept.peek()?;
        let mut tile = self.clone();
        tile.catch_up(now);
        kept.for_each(|(index, stain)| tile.texels[index] = stain);
        Some(tile)
    }

    #[cfg(feature = "save")]
    fn join(&mut self, other: &StainTile) {
        self.catch_up(other.fallen);
        self.texels.iter_mut().zip(other.stains_at(self.fallen)).for_each(|(old, new)| *old = old.later(new));
    }

    fn fallen(&self) -> u64 {
        self.fallen
    }

    #[cfg(feature = "save")]
    fn latest_tick(&self) -> u32 {
        self.texels.iter().fold(0, |latest, stain| latest.max(stain.tick))
    }

    #[cfg(feature = "save")]
    const SECTION: Section = Section { tag: *b"GSTN", tile_bytes: STAIN_BYTES * AREA };

    /// Each byte of a stain has a plane of its own, where it is likely to repeat.
    #[cfg(feature = "save")]
    fn encode(&self, bytes: &mut [u8]) {
        for (index, stain) in self.texels.iter().enumerate() {
            for (plane, byte) in stain.to_bytes().into_iter().enumerate() {
                bytes[plane * AREA + index] = byte;
            }
        }
    }

    #[cfg(feature = "save")]
    fn decode(fallen: u64, bytes: &[u8], [width, height]: [usize; 2]) -> Result<StainTile, &'static str> {
        let mut tile = StainTile::new(fallen);
        for (index, stain) in tile.texels.iter_mut().enumerate() {
            *stain = Stain::from_bytes(std::array::from_fn(|plane| bytes[plane * AREA + index]));
            let shows = !stain.is_clean() && stain.snow < HIDING_SNOW && index % SIDE < width && index / SIDE < height;
            if !shows && *stain != Stain::default() {
                return Err("a stain is clear, is under too much snow, or lies outside the level");
            }
        }
        Ok(tile)
    }
}
