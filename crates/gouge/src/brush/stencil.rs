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

use crate::lanes::lanes;
use crate::rect::Rect;
use crate::tile::{self, Coord, EMPTY, Plane, SIDE, run};
use crate::wide::widest;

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

    /// Width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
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
    #[inline]
    pub fn set_span(&mut self, y: usize, span: Range<usize>) {
        for strip in span.start / SIDE..span.end.div_ceil(SIDE) {
            let [from, to] = [span.start, span.end].map(|x| x.saturating_sub(strip * SIDE).min(SIDE) as u32);
            let index = self.start(strip + 1) + y;
            self.words[index] |= run(from, to);
        }
    }

    /// Covers the pixels of row `y` from `x` on that `bits` has. They must lie within its size.
    #[inline]
    pub fn set_bits(&mut self, [x, y]: [usize; 2], bits: u64) {
        let (index, stride, shift) = (self.start(x / SIDE + 1) + y, self.stride(), (x % SIDE) as u32);
        self.words[index] |= bits << shift;
        self.words[index + stride] |= bits.unbounded_shr(64 - shift);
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
        let max = lanes(|axis| clamp(axis, corner[axis] + self.size[axis] as i64));
        Rect { min: lanes(|axis| clamp(axis, corner[axis])), max }
    }

    /// The same for the stencil with `margin` more pixels on every side.
    pub fn reach_with_margin(&self, corner: [i64; 2], margin: u8, level: Rect) -> Rect {
        let max = [0, 1].map(|axis| corner[axis] + self.size[axis] as i64);
        Rect::clamped(corner, max).grown(margin.into()).intersection(level)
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
        tile::touching(reach).map(move |coord| (coord, self.plane(corner, reach, coord)))
    }

    /// The pixels that it covers in a tile that its [`reach`](Self::reach) touches.
    ///
    /// Unlike a carve, a fill would show whatever lay beyond the level's edges, so that is cut off.
    #[inline]
    pub fn plane(&self, corner: [i64; 2], reach: Rect, coord: Coord) -> Plane {
        let (mut plane, rect) = (EMPTY, tile::rect_of(coord));
        let part = reach.intersection(rect);
        let [[left, top], [right, bottom]] =
            [part.min, part.max].map(|at| [0, 1].map(|axis| at[axis].abs_diff(rect.min[axis])));
        let from = [i64::from(rect.min[0]) - corner[0], i64::from(part.min[1]) - corner[1]];
        self.read(from, run(left, right), &mut plane[top as usize..bottom as usize]);
        plane
    }

    /// Fills `out` with a word from each of some rows, keeping just `columns`. `from` is the first word's first pixel,
    /// counted from the top left one. The rows must be its own, and the words may hang over its sides.
    #[inline]
    fn read(&self, from: [i64; 2], columns: u64, out: &mut [u64]) {
        let across = (from[0] + SIDE as i64) as usize;
        let (start, shift) = (self.start(across / SIDE) + from[1] as usize, across % SIDE);
        let (left, right) = (&self.words[start..], &self.words[start + self.stride()..]);
        widest(
            #[inline(always)]
            || {
                for (out, (left, right)) in out.iter_mut().zip(left.iter().zip(right)) {
                    *out = (left >> shift | right << 1 << (63 - shift)) & columns;
                }
            },
        );
    }

    /// What it covers of `area` when its top left pixel is at `corner`, as a stencil whose strips are columns of tiles.
    /// Its `offset` is its place in the level. `area` may hang over the level's edges.
    pub fn excerpt(&self, corner: [i64; 2], area: Rect) -> Stencil {
        let area = Rect { min: [area.min[0] & !(SIDE as i32 - 1), area.min[1]], ..area };
        let mut excerpt = Stencil::new(area.min.map(i64::from), area.size().map(|side| side as usize));
        let covered = self.reach(corner, area);
        if covered.is_empty() {
            return excerpt;
        }
        let [first, top] = [0, 1].map(|axis| covered.min[axis].abs_diff(area.min[axis]) as usize);
        let [width, height] = covered.size().map(|side| side as usize);
        for strip in first / SIDE..(first + width).div_ceil(SIDE) {
            let from = [excerpt.offset[0] + (strip * SIDE) as i64 - corner[0], i64::from(covered.min[1]) - corner[1]];
            let start = excerpt.start(strip + 1) + top;
            self.read(from, u64::MAX, &mut excerpt.words[start..][..height]);
        }
        excerpt
    }

    /// An [`excerpt`](Self::excerpt)'s share of a tile that it touches: which of the tile's rows, and their words.
    #[inline(always)]
    pub fn in_tile(&self, coord: Coord) -> (Range<usize>, &[u64]) {
        let [x, y] = [0, 1].map(|axis| i64::from(coord[axis]) * SIDE as i64 - self.offset[axis]);
        let (top, bottom) = (y.max(0), (y + SIDE as i64).min(self.size[1] as i64));
        let strip = &self.words[self.start(x as usize / SIDE + 1)..];
        ((top - y) as usize..(bottom - y) as usize, &strip[top as usize..bottom as usize])
    }

    /// Makes `grown`, which is of the same size, a copy with a pixel more on each side: diagonally too if `corners`.
    pub fn grow(&self, corners: bool, grown: &mut Stencil) {
        let (stride, height) = (self.stride(), self.size[1]);
        let diagonal = if corners { u64::MAX } else { 0 };
        for start in (1..=self.size[0].div_ceil(SIDE)).map(|strip| self.start(strip)) {
            let out = &mut grown.words[start..][..height];
            widest(
                #[inline(always)]
                || {
                    // The strip on the left, this one and the one on the right, from the gap above to the gap below.
                    let height = out.len();
                    let strip = |start: usize| &self.words[start - 1..][..height + 2];
                    let (left, own, right) = (strip(start - stride), strip(start), strip(start + stride));
                    for y in 0..height {
                        // The pixels that spread sideways into this row.
                        let spreading = |strip: &[u64]| strip[y + 1] | (strip[y] | strip[y + 2]) & diagonal;
                        let from_beside = spreading(left) >> 63 | spreading(right) << 63;
                        let sideways = spreading(own) << 1 | spreading(own) >> 1 | from_beside;
                        out[y] = own[y] | own[y + 1] | own[y + 2] | sideways;
                    }
                },
            );
        }
    }
}
