//! The renderer's share of a layer's tiles, shrunk for every level.

use gouge::internal::SIDE;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ground::constants::TOP_LEVEL;
use crate::ground::pages::Key;

/// A word, whose meaning is the layer's.
pub(in crate::ground) type Texel = [u8; 4];
pub(in crate::ground) const AREA: usize = SIDE * SIDE;

/// A layer of the ground that the GPU only reads.
pub(in crate::ground) trait Layer {
    /// As a packet carries it.
    type Tile;
    /// The table lists its pages at levels from this one up, clear of every other layer's.
    const FIRST_LEVEL: u32;

    /// Whether snowfall changes a tile.
    const FADES: bool = true;

    /// Writes a tile as it is after a total of `fallen` snow.
    fn decode(tile: &Self::Tile, fallen: u64, texels: &mut [Texel; AREA]);

    /// The texel of a coarser level that stands for four.
    fn mean(four: [Texel; 4]) -> Texel;
}

pub(super) struct Pyramid<L: Layer> {
    /// Each tile, and its texels at every level from 1 up, end to end.
    tiles: FxHashMap<[u32; 2], (L::Tile, Vec<Texel>)>,
    /// How many tiles lie under each page.
    counts: FxHashMap<Key, u32>,
    /// The pages of the top level that have any.
    pub roots: FxHashSet<Key>,
}

/// A tile's texels at every level from 1 up, end to end.
fn shrink<L: Layer>(tile: &L::Tile, fallen: u64) -> Vec<Texel> {
    let mut texels = [[0; 4]; AREA];
    let mut levels = Vec::with_capacity(AREA / 3);
    L::decode(tile, fallen, &mut texels);
    for side in (1..=TOP_LEVEL).map(|level| SIDE >> level) {
        // Each level is made in place, since a texel never lies after the four that it is the mean of.
        let finer_side = 2 * side;
        for index in 0..side * side {
            let first = 2 * (index / side) * finer_side + 2 * (index % side);
            texels[index] = L::mean([0, 1, finer_side, finer_side + 1].map(|step| texels[first + step]));
        }
        levels.extend(&texels[..side * side]);
    }
    levels
}

impl<L: Layer> Pyramid<L> {
    pub fn new() -> Self {
        Pyramid { tiles: Default::default(), counts: Default::default(), roots: Default::default() }
    }

    pub fn has(&self, key: Key) -> bool {
        self.counts.contains_key(&key)
    }

    pub fn tile(&self, coord: [u32; 2]) -> Option<&L::Tile> {
        self.tiles.get(&coord).map(|(tile, _)| tile)
    }

    pub fn coords(&self) -> impl Iterator<Item = [u32; 2]> {
        self.tiles.keys().copied()
    }

    /// Returns whether the tile came or went.
    pub fn replace(&mut self, coord: [u32; 2], tile: Option<L::Tile>, fallen: u64) -> bool {
        let (had, has) = (self.tiles.remove(&coord).is_some(), tile.is_some());
        if let Some(tile) = tile {
            let levels = shrink::<L>(&tile, fallen);
            self.tiles.insert(coord, (tile, levels));
        }
        for key in Key::over(coord).filter(|_| had != has) {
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
        let Some((tile, levels)) = self.tiles.get_mut(&coord) else { return false };
        let before = std::mem::replace(levels, shrink::<L>(tile, fallen));
        before != *levels
    }

    /// Writes a page over texels that are clear.
    pub fn fill(&self, page: Key, fallen: u64, texels: &mut [Texel; AREA]) {
        match self.tiles.get(&page.page) {
            Some((tile, _)) if page.level == 0 => L::decode(tile, fallen, texels),
            _ => self.place(page, page.level, texels),
        }
    }

    /// Copies each tile below `under`, shrunk to `level`, to its place in a page of that level.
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
