//! A line, walked a tile at a time, then eight rows at a time, then a row at a time.
//!
//! In each row it covers one run of pixels, which is one AND with that row's word. Each run
//! starts in the column where the last ended, so no line slips between pixels that meet at a corner.

use std::hint::select_unpredictable;

use super::{Query, Seen};

/// A line mirrored so that it runs right and down. Pixel `u` is `u ^ flip`, which keeps tiles whole.
pub(super) struct Walk {
    flip: [i32; 2],
    start: [i32; 2],
    end: [i32; 2],
    /// Where it leaves its first row, and how much further it leaves each next one, in 2⁻³² pixels.
    exit: i64,
    step: i64,
    /// 2⁶⁴ over `step`.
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
        let (mut u, mut top, mut next) = (start[0], start[1] & !63, find(start[0], start[1]));
        while u <= end[0] && top <= end[1] {
            let (tile, corner) = (next, [u & !63, top]);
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
        let (mut v, bottom) =
            (self.row_near(left).max(top), (self.row_near(left + 64) + 2).min(self.end[1]).min(top + 63));
        let mut u = select_unpredictable(v == self.start[1], self.start[0], self.leaves(v - 1)) - left;
        while v <= bottom {
            let (last, band) = ((v | 7).min(bottom), (v ^ self.flip[1]) as usize & 56);
            let any = (band..band + 8).fold(0, |any, y| any | tile.soft[y] | tile.hard[y]);
            let beyond = self.leaves(last) - left;
            if any & self.run(u, beyond) != 0 {
                for v in v..last + 1 {
                    let (y, next) = (v ^ self.flip[1], self.leaves(v) - left);
                    let bits = tile.row(y as usize & 63, self.run(u, next));
                    if bits != 0 {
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
