//! The renderer's share of the stain tiles, shrunk for every level.

use gouge::internal::{SIDE, SharedStainTile};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ground::pages::{Key, TOP_LEVEL};

/// sRGB times alpha, and alpha.
pub(super) type Texel = [u8; 4];
pub(super) const AREA: usize = SIDE * SIDE;

#[derive(Default)]
pub(super) struct Pyramid {
    /// Each tile, and its texels at every level from 1 up, end to end.
    tiles: FxHashMap<[u32; 2], (SharedStainTile, Vec<Texel>)>,
    /// How many tiles lie under each page.
    counts: FxHashMap<Key, u32>,
    pub roots: FxHashSet<Key>,
}

/// The page of each level that a tile lies under.
pub(super) fn pages_over(coord: [u32; 2]) -> impl Iterator<Item = Key> {
    (0..=TOP_LEVEL).map(move |level| Key { level, page: coord.map(|v| v >> level) })
}

fn decode(tile: &SharedStainTile, fallen: u64, texels: &mut [Texel; AREA]) {
    tile.colours(fallen, texels);
    for [colour @ .., alpha] in texels {
        *colour = colour.map(|v| ((u16::from(v) * u16::from(*alpha) + 127) / 255) as u8);
    }
}

fn shrink(tile: &SharedStainTile, fallen: u64) -> Vec<Texel> {
    let (mut texels, mut levels) = ([[0; 4]; AREA], Vec::with_capacity(AREA / 3));
    decode(tile, fallen, &mut texels);
    for side in (1..=TOP_LEVEL).map(|level| SIDE >> level) {
        for i in 0..side * side {
            let four = [0, 1, 2 * side, 2 * side + 1].map(|step| texels[i / side * 4 * side + i % side * 2 + step]);
            texels[i] =
                [0, 1, 2, 3].map(|c| ((four.iter().map(|texel| u16::from(texel[c])).sum::<u16>() + 2) / 4) as u8);
        }
        levels.extend(&texels[..side * side]);
    }
    levels
}

impl Pyramid {
    pub fn has(&self, key: Key) -> bool {
        self.counts.contains_key(&key)
    }

    pub fn coords(&self) -> impl Iterator<Item = [u32; 2]> {
        self.tiles.keys().copied()
    }

    /// Returns whether the tile came or went.
    pub fn replace(&mut self, coord: [u32; 2], tile: Option<SharedStainTile>, fallen: u64) -> bool {
        let (had, has) = (self.tiles.remove(&coord).is_some(), tile.is_some());
        self.tiles.extend(tile.map(|tile| (coord, (tile.clone(), shrink(&tile, fallen)))));
        for key in pages_over(coord).filter(|_| had != has) {
            let count = self.counts.entry(key).or_default();
            *count = *count + u32::from(has) - u32::from(had);
            if *count == 0 {
                self.counts.remove(&key);
                self.roots.remove(&key);
            } else if key.level == TOP_LEVEL {
                self.roots.insert(key);
            }
        }
        had != has
    }

    /// Brings a tile up to date with the snowfall, and says whether that shows.
    pub fn fade(&mut self, coord: [u32; 2], fallen: u64) -> bool {
        self.tiles
            .get_mut(&coord)
            .is_some_and(|(tile, levels)| std::mem::replace(levels, shrink(tile, fallen)) != *levels)
    }

    /// Writes a page over texels that are clear.
    pub fn fill(&self, page: Key, fallen: u64, texels: &mut [Texel; AREA]) {
        match self.tiles.get(&page.page) {
            Some((tile, _)) if page.level == 0 => decode(tile, fallen, texels),
            _ => self.place(page, page.level, texels),
        }
    }

    fn place(&self, under: Key, level: u32, texels: &mut [Texel; AREA]) {
        if under.level > 0 {
            under.children().filter(|&child| self.has(child)).for_each(|child| self.place(child, level, texels));
        } else if let Some((_, levels)) = self.tiles.get(&under.page) {
            let (side, first) = (SIDE >> level, (1..level).map(|finer| AREA >> (2 * finer)).sum::<usize>());
            let [x, z] = under.page.map(|v| v as usize * side % SIDE);
            for (row, source) in levels[first..].chunks(side).take(side).enumerate() {
                texels[(z + row) * SIDE + x..][..side].copy_from_slice(source);
            }
        }
    }
}
