//! A line, walked a tile at a time, then eight rows at a time, then a row at a time.
//!
//! In each row it covers one run of pixels, which is one AND with that row's word. Each run
//! starts in the column where the last ended, so no line slips between pixels that meet at a corner.
//!
//! The line is mirrored to run right and down, so one walk serves all four quadrants. `u` and `v` are a mirrored
//! column and row. Where it leaves any row is one product in fixed point, so skipping rows adds no error.
//!
//! Beyond its set-up, a ray's time goes on mispredicted branches and cache misses. So whatever depends on its direction
//! is a select, not a branch. Compiling the walk for AVX2 and BMI2 is 17% slower.

use std::hint::select_unpredictable;

use super::{Query, Seen};

/// A line mirrored so that it runs right and down. Pixel `u` is `u ^ flip`, which keeps tiles whole.
pub(super) struct Walk {
    /// All ones for an axis that is mirrored, and otherwise zero.
    flip: [i32; 2],
    /// The first and the last pixel.
    start: [i32; 2],
    end: [i32; 2],
    /// Where it leaves its first row, and how much further it leaves each next one, in 2⁻³² pixels.
    exit: i64,
    step: i64,
    /// 2⁶⁴ over `step`, so that the walk multiplies where it would divide.
    steepness: u64,
}

impl Walk {
    /// The first and the last pixel are mirrored, and lie in the level.
    #[inline(always)]
    pub(super) fn new(flip: [i32; 2], [start, end]: [[i32; 2]; 2], exit: i64, step: i64) -> Walk {
        Walk { flip, start, end, exit, step, steepness: u64::MAX / step.max(1) as u64 }
    }

    /// The first solid pixel, not mirrored. It may lie a little past the end.
    #[inline(always)]
    pub(super) fn first_pixel(&self, query: &Query) -> Option<[i32; 2]> {
        let Walk { flip, start, end, .. } = *self;
        let find = |u: i32, v: i32| query.terrain.tiles.get([(u ^ flip[0]) as u32 >> 6, (v ^ flip[1]) as u32 >> 6]);
        // The column at which it enters the next tile, that tile's top row, and the tile.
        let mut u = start[0];
        let mut top = start[1] & !63;
        let mut next = find(start[0], start[1]);
        while u <= end[0] && top <= end[1] {
            let (tile, corner) = (next, [u & !63, top]);
            // It goes on to the tile beside if it gets there before it leaves this tile's last row.
            let (beside, below) = ((u | 63) + 1, self.leaves(top + 63));
            (u, top) = select_unpredictable(below >= beside, (beside, top), (below, top + 64));
            // Looking one tile ahead hides the wait for the directory.
            next = find(u.min(end[0]), top.min(end[1]));
            if let Some(tile) = tile
                && let Some(seen) = query.sift(tile)
                && let Some(pixel) = self.through(&seen, corner)
            {
                return Some(pixel);
            }
        }
        None
    }

    /// The column in which it leaves a row, which must be near a tile that it crosses.
    #[inline(always)]
    fn leaves(&self, row: i32) -> i32 {
        ((self.exit + i64::from(row - self.start[1]) * self.step) >> 32) as i32
    }

    /// The row in which it reaches a column, or one of the two before that.
    #[inline(always)]
    fn row_near(&self, column: i32) -> i32 {
        let way = ((i64::from(column) << 32) - self.exit).max(0) as u64;
        // Both roundings are downwards. The limit is past any level, and keeps a steep line's row within an `i32`.
        self.start[1] + ((u128::from(way) * u128::from(self.steepness)) >> 64).min(1 << 20) as i32
    }

    /// The bits of mirrored columns `first..=last`, counted from a tile's side, that lie in the tile.
    #[inline(always)]
    fn run(&self, first: i32, last: i32) -> u64 {
        let [low, high] = select_unpredictable(self.flip[0] == 0, [first, 63 - last], [63 - last, first]);
        u64::MAX.unbounded_shl(low.max(0) as u32) & u64::MAX.unbounded_shr(high.max(0) as u32)
    }

    /// The first solid pixel in the tile with this corner.
    #[inline(always)]
    fn through(&self, tile: &Seen, [left, top]: [i32; 2]) -> Option<[i32; 2]> {
        // The rows in which it may cross the tile. One too many does no harm, since its run lies outside.
        let mut v = self.row_near(left).max(top);
        let bottom = (self.row_near(left + 64) + 2).min(self.end[1]).min(top + 63);
        // The column at which it enters row `v`, counted from the tile's side.
        let mut u = select_unpredictable(v == self.start[1], self.start[0], self.leaves(v - 1)) - left;
        while v <= bottom {
            // A band is eight rows. Most are passed with one test: all their land against all the columns crossed.
            let (last, band) = ((v | 7).min(bottom), (v ^ self.flip[1]) as usize & 56);
            let any = (band..band + 8).fold(0, |any, y| any | tile.soft[y] | tile.hard[y]);
            let beyond = self.leaves(last) - left;
            if any & self.run(u, beyond) != 0 {
                for v in v..last + 1 {
                    let (y, next) = (v ^ self.flip[1], self.leaves(v) - left);
                    let bits = tile.row(y as usize & 63, self.run(u, next));
                    if bits != 0 {
                        // The first pixel met is the lowest bit going right, and the highest going left.
                        let x = select_unpredictable(self.flip[0] == 0, bits.trailing_zeros(), bits.ilog2());
                        return Some([(left ^ self.flip[0]) & !63 | x as i32, y]);
                    }
                    u = next;
                }
            }
            (u, v) = (beyond, last + 1);
        }
        None
    }
}
