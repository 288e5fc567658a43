//! A brush's pixels as bits, laid out so that any tile's share of them is two shifts a row.

use std::ops::Range;

use crate::rect::Rect;
use crate::tile::{self, Coord, EMPTY, Plane, SIDE, run};

/// Bits in strips 64 pixels wide, each strip a word a row, with an empty strip on either side.
#[derive(Clone)]
pub(crate) struct Stencil {
    /// The top left pixel's offset from the brush's origin.
    pub offset: [i64; 2],
    size: [usize; 2],
    words: Vec<u64>,
}

/// A stencil's share of one tile.
pub(crate) struct Rows<'a> {
    /// The row of the tile that the first word is for.
    pub top: usize,
    /// The two strips under the tile, which are equally long.
    pub left: &'a [u64],
    pub right: &'a [u64],
    /// How far into `left` the tile starts, from 0 to 63.
    pub shift: u32,
    /// The tile's columns that lie in the level.
    pub columns: u64,
}

impl Rows<'_> {
    #[inline(always)]
    pub fn join(&self, left: u64, right: u64) -> u64 {
        // Two steps, because a shift by 64 is not defined.
        (left >> self.shift | right << 1 << (63 - self.shift)) & self.columns
    }

    #[inline]
    pub fn to_plane(&self) -> Plane {
        let mut plane = EMPTY;
        for (row, (&left, &right)) in plane[self.top..].iter_mut().zip(self.left.iter().zip(self.right)) {
            *row = self.join(left, right);
        }
        plane
    }
}

impl Stencil {
    pub fn new(offset: [i64; 2], size: [usize; 2]) -> Stencil {
        Stencil { offset, size, words: vec![0; (size[0].div_ceil(SIDE) + 2) * size[1]] }
    }

    pub fn set_span(&mut self, y: usize, span: Range<usize>) {
        for strip in span.start / SIDE..span.end.div_ceil(SIDE) {
            let [from, to] = [span.start, span.end].map(|x| x.saturating_sub(strip * SIDE).min(SIDE) as u32);
            self.words[(strip + 1) * self.size[1] + y] |= run(from, to);
        }
    }

    /// Each word that covers a pixel, with the place of its first bit from the top left pixel.
    pub fn words(&self) -> impl Iterator<Item = ([usize; 2], u64)> {
        let (height, covering) = (self.size[1], self.words.iter().enumerate().filter(|(_, word)| **word != 0));
        covering.map(move |(index, &word)| ([(index / height - 1) * SIDE, index % height], word))
    }

    /// The part of `level` that the stencil lies on when its top left pixel is at `corner`.
    #[inline]
    pub fn reach(&self, corner: [i64; 2], level: Rect) -> Rect {
        Rect::clamped(corner, [0, 1].map(|axis| corner[axis] + self.size[axis] as i64)).intersection(level)
    }

    /// Its share of a tile that `reach` touches.
    #[inline(always)]
    pub fn rows(&self, corner: [i64; 2], reach: Rect, coord: Coord) -> Rows<'_> {
        let tile = tile::rect_of(coord);
        let (top, bottom) = (tile.min[1].max(reach.min[1]), tile.max[1].min(reach.max[1]));
        let across = (i64::from(tile.min[0]) - corner[0] + SIDE as i64) as usize;
        let start = across / SIDE * self.size[1] + (i64::from(top) - corner[1]) as usize;
        let count = (bottom - top) as usize;
        Rows {
            top: (top - tile.min[1]) as usize,
            left: &self.words[start..][..count],
            right: &self.words[start + self.size[1]..][..count],
            shift: (across % SIDE) as u32,
            columns: run(0, (reach.max[0] - tile.min[0]).min(SIDE as i32) as u32),
        }
    }

    /// Each tile of `level` that the stencil lies on, with the pixels that it covers there.
    pub fn planes(&self, corner: [i64; 2], level: Rect) -> impl Iterator<Item = (Coord, Plane)> {
        let reach = self.reach(corner, level);
        tile::touching(reach).map(move |coord| (coord, self.rows(corner, reach, coord).to_plane()))
    }

    /// A copy with `margin` empty pixels on every side.
    pub fn padded(&self, margin: usize) -> Stencil {
        let mut padded = Stencil::new(self.offset.map(|v| v - margin as i64), self.size.map(|side| side + 2 * margin));
        let (shift, height) = ((margin % SIDE) as u32, padded.size[1]);
        for strip in 1..=self.size[0].div_ceil(SIDE) {
            for (y, &word) in self.words[strip * self.size[1]..][..self.size[1]].iter().enumerate() {
                let target = (strip + margin / SIDE) * height + y + margin;
                padded.words[target] |= word << shift;
                padded.words[target + height] |= word.unbounded_shr(64 - shift);
            }
        }
        padded
    }

    /// Grows by a pixel, diagonally too if `corners`, and leaves just the new pixels in `ring`.
    /// Both must be the same size, with room to grow.
    pub fn grow(&mut self, corners: bool, ring: &mut Stencil) {
        let height = self.size[1];
        let wide = |i: usize| {
            let word = self.words[i];
            word | word << 1 | word >> 1 | self.words[i - height] >> 63 | self.words[i + height] << 63
        };
        let beside = |i: usize| if corners { wide(i) } else { self.words[i] };
        for start in (1..=self.size[0].div_ceil(SIDE)).map(|strip| strip * height) {
            for i in start..start + height {
                let above = if i > start { beside(i - 1) } else { 0 };
                let below = if i + 1 < start + height { beside(i + 1) } else { 0 };
                ring.words[i] = (wide(i) | above | below) & !self.words[i];
            }
        }
        self.words.iter_mut().zip(&ring.words).for_each(|(word, new)| *word |= new);
    }
}
