//! A set of tiles, as bits.

use crate::tile::{SIDE, ones};

/// A tile's column and row. It may lie one beyond the level, where matter drains away.
pub(super) type Place = [i32; 2];

/// Any of a level's tiles, and of the ring of tiles round it.
#[derive(Clone, Default)]
pub(super) struct TileSet {
    /// With the ring.
    across: usize,
    /// Row by row, each in whole words.
    words: Vec<u64>,
}

impl TileSet {
    /// An empty set, for a level of so many pixels.
    pub fn new(size: [u32; 2]) -> TileSet {
        let [across, down] = size.map(|side| (side as usize).div_ceil(SIDE) + 2);
        TileSet { across, words: vec![0; across.div_ceil(64) * down] }
    }

    pub fn empty_like(&self) -> TileSet {
        TileSet { across: self.across, words: vec![0; self.words.len()] }
    }

    fn stride(&self) -> usize {
        self.across.div_ceil(64)
    }

    fn locate(&self, place: Place) -> (usize, u64) {
        let [x, y] = place.map(|v| (v + 1) as usize);
        (y * self.stride() + x / 64, 1 << (x % 64))
    }

    pub fn insert(&mut self, place: Place) {
        let (word, bit) = self.locate(place);
        self.words[word] |= bit;
    }

    pub fn contains(&self, place: Place) -> bool {
        let (word, bit) = self.locate(place);
        self.words[word] & bit != 0
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn add(&mut self, other: &TileSet) {
        self.words.iter_mut().zip(&other.words).for_each(|(ours, theirs)| *ours |= theirs);
    }

    /// Its places, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Place> {
        let stride = self.stride();
        self.words.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(move |(index, &word)| {
            ones(word).map(move |bit| [(index % stride * 64 + bit) as i32 - 1, (index / stride) as i32 - 1])
        })
    }

    /// With the tiles left and right of each.
    pub fn widened(&self) -> TileSet {
        let (mut wider, stride) = (self.empty_like(), self.stride());
        let last_word = u64::MAX >> (stride * 64 - self.across);
        for (to, from) in wider.words.chunks_exact_mut(stride).zip(self.words.chunks_exact(stride)) {
            for (index, &word) in from.iter().enumerate() {
                let [before, after] = [index.wrapping_sub(1), index + 1].map(|i| from.get(i).copied().unwrap_or(0));
                to[index] = word | word << 1 | word >> 1 | before >> 63 | after << 63;
            }
            to[stride - 1] &= last_word;
        }
        wider
    }

    /// With the tiles above and below each.
    pub fn heightened(&self) -> TileSet {
        let (mut higher, stride) = (self.clone(), self.stride());
        higher.words.iter_mut().zip(&self.words[stride..]).for_each(|(to, below)| *to |= below);
        higher.words[stride..].iter_mut().zip(&self.words).for_each(|(to, above)| *to |= above);
        higher
    }

    /// With the eight tiles round each.
    pub fn grown(&self) -> TileSet {
        self.widened().heightened()
    }
}
