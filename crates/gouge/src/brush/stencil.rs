//! A brush's pixels as bits, laid out so that any tile's share of them is two shifts a row.
//!
//! A tile's row is one word, with bit 0 on the left. A stencil is cut into upright strips of the same width, so
//! wherever it is laid, a tile lies across just two of them:
//!
//! ```text
//! | empty | strip 1 | strip 2 | empty |
//!              |  a tile |
//!         <--->  shift
//! ```
//!
//! The tile's mask for a row is `left >> shift | right << (64 - shift)`. A strip's words lie in order from top to
//! bottom, as a tile's do, so a kernel reads several rows at once. The empty strips at the sides, and the empty
//! words between strips, spare it every test for the stencil's edge.

use std::ops::Range;

use crate::rect::Rect;
use crate::tile::{self, Coord, EMPTY, Plane, SIDE, run};

/// The rows that a carve takes at a time.
pub(crate) const GROUP: usize = 4;
/// Empty words above and below each strip, so that a group may hang over its end.
const GAP: usize = GROUP - 1;

/// Bits in strips 64 pixels wide, each strip a word a row, with an empty strip on either side.
#[derive(Clone)]
pub(crate) struct Stencil {
    /// The top left pixel's offset from the brush's origin.
    pub offset: [i64; 2],
    size: [usize; 2],
    words: Vec<u64>,
}

/// A stencil's share of a tile or of a column of tiles, in whole groups of rows. It is not cut off at the level's edges.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    /// The row of the level that the first words are for. It starts a group.
    pub top: usize,
    /// The two strips under the tile, which are equally long.
    pub left: &'a [[u64; GROUP]],
    pub right: &'a [[u64; GROUP]],
    /// How far into `left` the tile starts, from 0 to 63.
    pub shift: u32,
}

impl<'a> Rows<'a> {
    /// A column's share of each of its tiles, with that tile's row.
    #[inline(always)]
    pub fn tiles(mut self) -> impl Iterator<Item = (u32, Rows<'a>)> {
        std::iter::from_fn(move || {
            let top = self.top;
            let groups_left_in_tile = (SIDE - top % SIDE) / GROUP;
            let count = groups_left_in_tile.min(self.left.len());
            let (left, right) = (self.left.split_off(..count)?, self.right.split_off(..count)?);
            self.top += count * GROUP;
            (count > 0).then_some(((top / SIDE) as u32, Rows { top, left, right, ..self }))
        })
    }

    /// Each row of its one tile that it lies on, and its bits there.
    #[inline(always)]
    pub fn words(self) -> impl Iterator<Item = (usize, u64)> {
        // Two steps, because a shift by 64 is not defined.
        let join = move |(left, right): (&u64, &u64)| left >> self.shift | right << 1 << (63 - self.shift);
        (self.top % SIDE..).zip(self.left.as_flattened().iter().zip(self.right.as_flattened()).map(join))
    }
}

impl Stencil {
    /// One that covers nothing yet.
    pub fn new(offset: [i64; 2], size: [usize; 2]) -> Stencil {
        let strips = size[0].div_ceil(SIDE) + 2;
        Stencil { offset, size, words: vec![0; GAP + strips * (size[1] + GAP)] }
    }

    /// The words from one strip to the next.
    #[inline(always)]
    fn stride(&self) -> usize {
        self.size[1] + GAP
    }

    /// Where a strip starts in `words`. Number 0 is the empty one on the left.
    #[inline(always)]
    fn start(&self, strip: usize) -> usize {
        GAP + strip * self.stride()
    }

    /// Covers a run of row `y`. Both are counted from the top left pixel.
    pub fn set_span(&mut self, y: usize, span: Range<usize>) {
        for strip in span.start / SIDE..span.end.div_ceil(SIDE) {
            let [from, to] = [span.start, span.end].map(|x| x.saturating_sub(strip * SIDE).min(SIDE) as u32);
            let index = self.start(strip + 1) + y;
            self.words[index] |= run(from, to);
        }
    }

    /// Each word that covers a pixel, with the place of its first bit from the top left pixel.
    pub fn words(&self) -> impl Iterator<Item = ([usize; 2], u64)> {
        let stride = self.stride();
        let covering = self.words[GAP..].iter().enumerate().filter(|(_, word)| **word != 0);
        covering.map(move |(index, &word)| ([(index / stride - 1) * SIDE, index % stride], word))
    }

    /// The part of `level` that the stencil lies on when its top left pixel is at `corner`.
    #[inline]
    pub fn reach(&self, corner: [i64; 2], level: Rect) -> Rect {
        let clamp = |axis: usize, v: i64| v.max(level.min[axis].into()).min(level.max[axis].into()) as i32;
        let max = [0, 1].map(|axis| clamp(axis, corner[axis] + self.size[axis] as i64));
        Rect { min: [0, 1].map(|axis| clamp(axis, corner[axis])), max }
    }

    /// Its share of a column of tiles that its [`reach`](Self::reach) touches.
    #[inline(always)]
    pub fn column(&self, corner: [i64; 2], reach: Rect, column: u32) -> Rows<'_> {
        // From the left of the empty strip to the left of the column, which is never negative.
        let across = ((i64::from(column) + 1) * SIDE as i64 - corner[0]) as usize;
        // The rows are widened to whole groups of the tile. What hangs over the stencil reads the gaps.
        let top = reach.min[1] as usize / GROUP * GROUP;
        let count = (reach.max[1] as usize - top + GAP) / GROUP * GROUP;
        // `corner` is negative for a stencil that starts above the level. Wrapping gives the right index then too.
        let start = (self.start(across / SIDE) + top).wrapping_sub(corner[1] as usize);
        let strip = |start: usize| self.words[start..][..count].as_chunks().0;
        Rows { top, left: strip(start), right: strip(start + self.stride()), shift: (across % SIDE) as u32 }
    }

    /// Each tile of `level` that the stencil lies on, with the pixels that it covers there.
    pub fn planes(&self, corner: [i64; 2], level: Rect) -> impl Iterator<Item = (Coord, Plane)> {
        let reach = self.reach(corner, level);
        tile::touching(reach).map(move |coord| {
            let (mut plane, rect) = (EMPTY, tile::rect_of(coord));
            let part = reach.intersection(rect);
            let within_tile = |at: [i32; 2]| [0, 1].map(|axis| at[axis].abs_diff(rect.min[axis]));
            let [left, top] = within_tile(part.min);
            let [right, bottom] = within_tile(part.max);
            // Unlike a carve, a fill would show whatever lay beyond the level's edges, so that is cut off.
            for (y, word) in self.column(corner, part, coord[0]).words() {
                if (top..bottom).contains(&(y as u32)) {
                    plane[y] = word & run(left, right);
                }
            }
            (coord, plane)
        })
    }

    /// A copy with `margin` empty pixels on every side.
    pub fn padded(&self, margin: usize) -> Stencil {
        let mut padded = Stencil::new(self.offset.map(|v| v - margin as i64), self.size.map(|side| side + 2 * margin));
        let (shift, stride) = ((margin % SIDE) as u32, padded.stride());
        for strip in 1..=self.size[0].div_ceil(SIDE) {
            for (y, &word) in self.words[self.start(strip)..][..self.size[1]].iter().enumerate() {
                let target = padded.start(strip + margin / SIDE) + y + margin;
                // Moved right by the margin, a word falls across two strips.
                padded.words[target] |= word << shift;
                padded.words[target + stride] |= word.unbounded_shr(64 - shift);
            }
        }
        padded
    }

    /// Grows by a pixel, diagonally too if `corners`, and leaves just the new pixels in `ring`.
    /// Both must be the same size, with room to grow.
    pub fn grow(&mut self, corners: bool, ring: &mut Stencil) {
        let stride = self.stride();
        // A word with each pixel spread to its left and right, those of the strips on either side included.
        let wide = |i: usize| {
            let word = self.words[i];
            word | word << 1 | word >> 1 | self.words[i - stride] >> 63 | self.words[i + stride] << 63
        };
        let beside = |i: usize| if corners { wide(i) } else { self.words[i] };
        for start in (1..=self.size[0].div_ceil(SIDE)).map(|strip| self.start(strip)) {
            for i in start..start + self.size[1] {
                ring.words[i] = (wide(i) | beside(i - 1) | beside(i + 1)) & !self.words[i];
            }
        }
        self.words.iter_mut().zip(&ring.words).for_each(|(word, new)| *word |= new);
    }
}
