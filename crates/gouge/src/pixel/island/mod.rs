//! Islands: land that an edit has cut loose.

mod anchors;
mod piece;
mod product;
mod search;

use std::cmp::Reverse;

pub use anchors::Anchors;
pub use piece::Piece;

use super::PixelTerrain;
use crate::rect::Rect;
use crate::tile::{self, SIDE};
use search::Search;

/// Some pixels of one row of one tile.
#[derive(Clone, Copy)]
struct Word {
    /// The pixel of bit 0.
    at: [i32; 2],
    /// Never zero.
    bits: u64,
}

impl Word {
    fn bounds(&self) -> Rect {
        let [x, y] = self.at;
        let right = x + SIDE as i32 - self.bits.leading_zeros() as i32;
        Rect { min: [x + self.bits.trailing_zeros() as i32, y], max: [right, y + 1] }
    }
}

fn bounds_of(words: impl IntoIterator<Item = Word>) -> Rect {
    words.into_iter().fold(Rect::default(), |all, word| all.union(word.bounds()))
}

/// The mean of the pixels' centres, measured from `origin`. There must be at least one.
fn centre_of(words: impl IntoIterator<Item = Word>, origin: [i32; 2]) -> [f32; 2] {
    // Sums of twice each coordinate, which are whole numbers.
    let (mut sums, mut area) = ([0i64; 2], 0i64);
    for Word { at, mut bits } in words {
        while bits != 0 {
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
    words: Vec<Word>,
    area: u64,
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
    fn start(&self) -> Option<[i32; 2]> {
        self.words.iter().map(|word| [word.at[1], word.bounds().min[0]]).min()
    }
}

impl std::fmt::Debug for Island {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Island").field("area", &self.area).field("bounds", &self.bounds()).finish()
    }
}

impl PixelTerrain {
    /// The islands that have a pixel in `around` or next to it. Give it a carve's
    /// [`bounds`](super::Report::bounds). The order is the same on every machine.
    ///
    /// ```
    /// use gouge::{Anchors, Brush, PixelTerrain};
    ///
    /// let mut terrain = PixelTerrain::blank([200, 200])?;
    /// terrain.fill(&Brush::rectangle([10, 200]), [100, 100], [120, 80, 40]);
    /// let cut = terrain.carve(&Brush::rectangle([40, 20]), [100, 60]).bounds().unwrap();
    /// let islands = terrain.islands(cut, Anchors::default());
    /// let piece = terrain.detach(&islands[0]).unwrap();
    /// assert_eq!((piece.origin(), piece.area()), ([95, 0], 500));
    /// terrain.stamp(piece.terrain(), [170.0, 190.0], std::f32::consts::FRAC_PI_2)?;
    /// assert!(terrain.is_solid([120, 199]));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn islands(&self, around: Rect, anchors: Anchors) -> Vec<Island> {
        let window = around.grown(1).intersection(self.bounds());
        if around.is_empty() || window.is_empty() {
            return Vec::new();
        }
        let (mut search, mut islands) = (Search::new(self, anchors), Vec::new());
        tile::touching(window).for_each(|coord| search.start_in(coord, window, &mut islands));
        if anchors.largest && !islands.is_empty() {
            // The largest part may lie away from the window.
            let near = islands.len();
            self.tiles.for_each(|coord, _| search.start_in(coord, self.bounds(), &mut islands));
            let largest = (0..islands.len()).max_by_key(|&i| (islands[i].area, Reverse(islands[i].start())));
            islands.truncate(near);
            if let Some(largest) = largest.filter(|&index| index < near && !search.met_anchor()) {
                islands.remove(largest);
            }
        }
        islands
    }
}
