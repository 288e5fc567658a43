//! An island as a search finds it: its pixels, and what is measured from them.

use super::mass::{Mass, Moments};
use crate::error::Error;
use crate::rect::Rect;
use crate::tile::{SIDE, ones};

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

    /// The first pixel and the length of each run of its pixels.
    fn runs(self) -> impl Iterator<Item = ([i32; 2], u32)> {
        let Word { at: [left, y], bits } = self;
        ones(bits & !(bits << 1)).map(move |first| ([left + first as i32, y], (bits >> first).trailing_ones()))
    }
}

pub(super) fn bounds_of(words: impl IntoIterator<Item = Word>) -> Rect {
    words.into_iter().fold(Rect::default(), |all, word| all.union(word.bounds()))
}

/// The moments of some pixels, measured from `origin`, which is neither right of nor below any of them.
pub(super) fn moments_of(words: impl IntoIterator<Item = Word>, origin: [i32; 2]) -> Moments {
    let mut moments = Moments::default();
    for ([x, y], length) in words.into_iter().flat_map(Word::runs) {
        moments.add_run([x - origin[0], y - origin[1]], length);
    }
    moments
}

/// Solid pixels that hold together by their sides, and hold on to no anchor. They stay in the
/// terrain until it is told to [`detach`](crate::PixelTerrain::detach) them.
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
        moments_of(self.words.iter().copied(), [0, 0]).centre()
    }

    /// Its mass and inertia if each pixel weighs `density`, with the centre in the terrain's pixels. It fails if
    /// `density` is negative or not finite.
    pub fn mass(&self, density: f32) -> Result<Mass, Error> {
        Mass::of([(moments_of(self.words.iter().copied(), [0, 0]), density)])
    }

    /// The first pixel and the length of runs along its rows, which cover it in no set order.
    #[cfg(feature = "serde")]
    pub(crate) fn runs(&self) -> impl Iterator<Item = ([i32; 2], u32)> {
        self.words.iter().copied().flat_map(Word::runs)
    }

    /// The runs lie within the largest level. There is at least one, none is empty, and no two overlap.
    #[cfg(feature = "serde")]
    pub(crate) fn from_runs(runs: impl Iterator<Item = ([i32; 2], u32)>) -> Island {
        let mut island = Island { words: Vec::new(), area: 0 };
        for (first, length) in runs {
            let run = Rect::new(first, [length, 1]);
            island.area += u64::from(length);
            island.words.extend(crate::tile::touching(run).map(|coord| {
                let left = crate::tile::rect_of(coord).min[0];
                let [from, to] = [run.min[0], run.max[0]].map(|x| (x - left).clamp(0, SIDE as i32) as u32);
                Word { at: [left, first[1]], bits: crate::tile::run(from, to) }
            }));
        }
        island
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
