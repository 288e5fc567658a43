//! Moved soil: how far the top of the layer has been raised or lowered, and the treads that wheels have left.
//!
//! Soil goes down and up again, so `max` cannot merge it. Of two copies of a tile, the later written wins whole.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::prints::DEPTH_UNIT;
#[cfg(feature = "save")]
use super::tile::Section;
use super::tile::{LayerTile, seed};
use crate::rect::Rect;
#[cfg(feature = "save")]
use crate::tile::SIDE;
use crate::tile::{AREA, Coord, EMPTY, Plane};

/// Units of depth to a unit of moved soil. At twice the step, sixteen signed bits span the deepest layer.
pub(crate) const DEPTHS_TO_A_RISE: u16 = 2;
/// The step of moved soil, in metres.
pub const RISE_UNIT: f64 = DEPTH_UNIT * DEPTHS_TO_A_RISE as f64;

/// Five planes of a byte a texel, two of a bit, and the restless rectangle. In a file the tick follows.
const CONTENT_BYTES: usize = 5 * AREA + size_of::<[Plane; 2]>() + 4;

/// The moved soil of one square.
#[derive(Clone, PartialEq, Eq)]
pub struct MovedTile {
    /// How far each texel's top is above the untouched top, in [`RISE_UNIT`]s. Prints count from there.
    pub rises: [i16; AREA],
    /// How much of the soil at the top was heaped there, in the same unit. It is never negative.
    pub loose: [i16; AREA],
    /// How far a tread's lug went below the print, in the unit of depths, at the last write.
    pub(crate) treads: [u8; AREA],
    /// Where a blade has stood in this short while, and in the one before. Nothing slides in there.
    pub(crate) held: [Plane; 2],
    /// The texels that may slide, from the tile's corner. It is the default if there are none.
    pub(crate) restless: Rect,
    /// The greatest of the rises, or 0.
    pub crest: i16,
    /// Above that of every tile that its writer had met.
    pub(crate) tick: u32,
    /// The ground's total of snowfall at the last write.
    pub(crate) fallen: u64,
}

impl MovedTile {
    pub(crate) fn new(fallen: u64) -> MovedTile {
        let (rises, loose, treads) = ([0; AREA], [0; AREA], [0; AREA]);
        MovedTile { rises, loose, treads, held: [EMPTY; 2], restless: Rect::default(), crest: 0, tick: 0, fallen }
    }

    /// How far the surface of a texel is raised, tread and all, in [`RISE_UNIT`]s, under this total of snowfall.
    #[inline]
    pub fn relief(&self, index: usize, fallen: u64) -> i16 {
        self.rises[index].saturating_sub((u16::from(self.tread(index, fallen)) / DEPTHS_TO_A_RISE) as i16)
    }

    #[inline]
    pub(crate) fn tread(&self, index: usize, fallen: u64) -> u8 {
        self.treads[index].saturating_sub(self.refilled(fallen))
    }

    /// Takes the snowfall off the treads for good, so that the tile can be written.
    pub(crate) fn catch_up(&mut self, fallen: u64) {
        let refilled = self.refilled(fallen);
        if refilled > 0 {
            self.treads.iter_mut().for_each(|tread| *tread = tread.saturating_sub(refilled));
        }
        self.fallen = self.fallen.max(fallen);
    }

    #[inline(always)]
    pub(crate) fn find_crest(&mut self) {
        self.crest = self.rises.iter().fold(0, |crest, &rise| rise.max(crest));
    }

    /// Whether time alone would change anything but its treads.
    pub(crate) fn is_awake(&self) -> bool {
        !self.restless.is_empty() || self.held != [EMPTY; 2]
    }

    #[inline]
    fn refilled(&self, fallen: u64) -> u8 {
        fallen.saturating_sub(self.fallen).min(u8::MAX.into()) as u8
    }

    /// Everything but the tick and the snowfall, with `refilled` taken off the treads.
    fn write_content(&self, refilled: u8, bytes: &mut [u8]) {
        let (planes, rest) = bytes.split_at_mut(4 * AREA);
        for (values, planes) in [&self.rises, &self.loose].into_iter().zip(planes.chunks_mut(2 * AREA)) {
            // Each is stored as its step from the one before, zigzagged, so a smooth heap has little in it.
            let mut before = 0_i16;
            for (index, &value) in values.iter().enumerate() {
                let step = value.wrapping_sub(std::mem::replace(&mut before, value));
                [planes[index], planes[AREA + index]] = (step << 1 ^ step >> 15).to_le_bytes();
            }
        }
        let treads = self.treads.iter().map(|tread| tread.saturating_sub(refilled));
        let held = self.held.as_flattened().iter().flat_map(|row| row.to_le_bytes());
        let restless = [self.restless.min, self.restless.max].into_iter().flatten().map(|end| end as u8);
        rest.iter_mut().zip(treads.chain(held).chain(restless)).for_each(|(byte, value)| *byte = value);
    }
}

impl LayerTile for MovedTile {
    /// A tile that a write has emptied is kept until snow falls, so that it is sent, and empties a peer's.
    fn is_filled(&self, fallen: u64) -> bool {
        (self.tick == 0 || fallen > self.fallen) && self.fills_at() <= fallen
    }

    /// Snow fills treads, and leaves the soil where it was put.
    fn fills_at(&self) -> u64 {
        if self.is_awake() || self.rises != [0; AREA] || self.loose != [0; AREA] {
            return u64::MAX;
        }
        match self.treads.iter().fold(0, |deepest, &tread| tread.max(deepest)) {
            0 => 0,
            deepest => self.fallen.saturating_add(deepest.into()),
        }
    }

    fn hash(&self, coord: Coord, fallen: u64) -> u64 {
        if self.fills_at() <= fallen {
            return 0;
        }
        let mut bytes = [0; CONTENT_BYTES];
        self.write_content(self.refilled(fallen), &mut bytes);
        xxh3_64_with_seed(&bytes, seed(coord))
    }

    fn erase(&mut self, texels: Range<usize>) {
        self.rises[texels.clone()].fill(0);
        self.loose[texels.clone()].fill(0);
        self.treads[texels].fill(0);
        self.find_crest();
    }

    fn fallen(&self) -> u64 {
        self.fallen
    }

    #[cfg(feature = "save")]
    fn join(&mut self, other: &MovedTile) {
        // Content breaks a tie, so that two authors still come to agree.
        let content = |tile: &MovedTile| tile.stored_hash([0, 0]);
        if other.tick.cmp(&self.tick).then_with(|| content(other).cmp(&content(self))).is_gt() {
            self.clone_from(other);
        }
    }

    #[cfg(feature = "save")]
    fn latest_tick(&self) -> u32 {
        self.tick
    }

    #[cfg(feature = "save")]
    const SECTION: Section = Section { tag: *b"GMOV", tile_bytes: CONTENT_BYTES + 4 };

    #[cfg(feature = "save")]
    fn encode(&self, bytes: &mut [u8]) {
        self.write_content(0, &mut bytes[..CONTENT_BYTES]);
        bytes[CONTENT_BYTES..].copy_from_slice(&self.tick.to_le_bytes());
    }

    #[cfg(feature = "save")]
    fn decode(fallen: u64, bytes: &[u8], [width, height]: [usize; 2]) -> Result<MovedTile, &'static str> {
        let mut tile = MovedTile::new(fallen);
        for (values, planes) in [&mut tile.rises, &mut tile.loose].into_iter().zip(bytes.chunks(2 * AREA)) {
            let mut value = 0_i16;
            for (index, slot) in values.iter_mut().enumerate() {
                let zigzag = u16::from_le_bytes([planes[index], planes[AREA + index]]);
                value = value.wrapping_add((zigzag >> 1 ^ (zigzag & 1).wrapping_neg()) as i16);
                *slot = value;
            }
        }
        tile.treads.copy_from_slice(&bytes[4 * AREA..5 * AREA]);
        let (words, _) = bytes[5 * AREA..].as_chunks();
        tile.held.as_flattened_mut().iter_mut().zip(words).for_each(|(row, word)| *row = u64::from_le_bytes(*word));
        let [left, top, right, bottom, tick @ ..] = words[2 * SIDE];
        tile.restless = Rect { min: [left, top].map(i32::from), max: [right, bottom].map(i32::from) };
        tile.tick = u32::from_le_bytes(tick);
        tile.find_crest();

        let inside = Rect::new([0, 0], [width as u32, height as u32]);
        let is_inside = !tile.restless.is_empty() && inside.intersection(tile.restless) == tile.restless;
        if !is_inside && tile.restless != Rect::default() {
            return Err("restless soil lies outside its tile");
        }
        let is_sound = |index: usize| match index % SIDE < width && index / SIDE < height {
            true => tile.loose[index] >= 0,
            false => tile.rises[index] == 0 && tile.loose[index] == 0 && tile.treads[index] == 0,
        };
        if (0..AREA).all(is_sound) { Ok(tile) } else { Err("moved soil lies outside the level, or is less than none") }
    }
}
