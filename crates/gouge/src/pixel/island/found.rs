//! An island as a search finds it: its pixels, and what is measured from them.

use crate::rect::Rect;
use crate::tile::SIDE;

/// Some pixels of one row of one tile.
#[derive(Clone, Copy)]
pub(super) struct Word {
    /// The pixel of bit 0.
    pub(super) at: [i32; 2],
    /// Never zero.
    pub(super) bits: u64,
}

impl Word {
    fn bounds(&self) -> Rect {
        let [x, y] = self.at;
        let right = x + SIDE as i32 - self.bits.leading_zeros() as i32;
        Rect { min: [x + self.bits.trailing_zeros() as i32, y], max: [right, y + 1] }
    }
}

pub(super) fn bounds_of(words: impl IntoIterator<Item = Word>) -> Rect {
    words.into_iter().fold(Rect::default(), |all, word| all.union(word.bounds()))
}

/// The mean of the pixels' centres, measured from `origin`. There must be at least one.
pub(super) fn centre_of(words: impl IntoIterator<Item = Word>, origin: [i32; 2]) -> [f32; 2] {
    // Sums of twice each coordinate, which are whole numbers.
    let (mut sums, mut area) = ([0i64; 2], 0i64);
    for Word { at, mut bits } in words {
        while bits != 0 {
            // A run at a time: the centres of `length` pixels from `left` have their mean at `left + length / 2`.
            let from = bits.trailing_zeros();
            let length = (bits >> from).trailing_ones();
            bits &= u64::MAX.unbounded_shl(from + length);
            let (left, length) = (i64::from(at[0] - origin[0]) + i64::from(from), i64::from(length));
            sums[0] += length * (2 * left + length);
            sums[1] += length * (2 * i64::from(at[1] - origin[1]) + 1);
            area += length;
        }
    }
    sums.map(|sum| (sum as f64 / (2 * area) as f64) as f32)
}

/// Solid pixels that hold together by their sides, and hold on to no anchor. They stay in the
/// terrain until it is told to [`detach`](PixelTerrain::detach) them.
#[derive(Clone)]
pub struct Island {
    pub(super) words: Vec<Word>,
    pub(super) area: u64,
}

impl Island {
    /// How many pixels it has.
    pub fn area(&self) -> u64 {
        self.area
    }

    /// The smallest rectangle around it.
    pub fn bounds(&self) -> Rect {
        bounds_of(self.words.iter().copied())
    }

    /// In the terrain's pixels, where the centre of pixel `[0, 0]` is `[0.5, 0.5]`.
    pub fn centre_of_mass(&self) -> [f32; 2] {
        centre_of(self.words.iter().copied(), [0, 0])
    }

    /// The row and column of its first pixel in reading order, which no other island shares.
    pub(super) fn start(&self) -> Option<[i32; 2]> {
        self.words.iter().map(|word| [word.at[1], word.bounds().min[0]]).min()
    }
}

impl std::fmt::Debug for Island {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Island").field("area", &self.area).field("bounds", &self.bounds()).finish()
    }
}
