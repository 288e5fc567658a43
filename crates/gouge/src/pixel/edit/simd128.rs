//! The carve kernel for WebAssembly's vectors: two rows of a tile at a time. It follows `avx2`.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::ops::Range;

use super::Report;
use super::cutter::{Cut, Cutter, carve_tiles};
use crate::brush::{GROUP, Rows, Stencil};
use crate::pixel::tile::{Plane, Tile};
use crate::rect::Rect;
use crate::tile::{Grid, SIDE};

pub(super) fn carve(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    let zero = u64x2_splat(0);
    carve_tiles(tiles, stencil, corner, level, Lanes { odd: zero, pairs: zero, columns: zero, rows: zero })
}

/// The land lost so far.
struct Lanes {
    /// Counting a vector's bits is slow, so they are first paired off, and only the pairs are counted (Harley and Seal's
    /// method, in Warren, "Hacker's Delight", 5-1). These are the bits that wait for a partner, and four sums of pairs.
    odd: v128,
    pairs: v128,
    /// A bit for each column that lost land.
    columns: v128,
    /// For each row of a group, the greatest `u16::MAX - y` and the greatest `y + 1` of those that lost land.
    rows: v128,
}

#[inline(always)]
fn halves(group: &[u64; GROUP]) -> [v128; 2] {
    // SAFETY: a group is as long as two vectors, and these loads need no alignment.
    unsafe { [v128_load(group.as_ptr().cast()), v128_load(group[2..].as_ptr().cast())] }
}

#[inline(always)]
fn store(group: &mut [u64; GROUP], [upper, lower]: [v128; 2]) {
    // SAFETY: as for `halves`.
    unsafe {
        v128_store(group.as_mut_ptr().cast(), upper);
        v128_store(group[2..].as_mut_ptr().cast(), lower);
    }
}

#[inline(always)]
fn words(half: v128) -> [u64; 2] {
    [u64x2_extract_lane::<0>(half), u64x2_extract_lane::<1>(half)]
}

/// Clears a plane under the stencil, and gives `each` what the two halves of every group lost and kept.
#[inline(always)]
fn clear(rows: Rows, plane: &mut Plane, mut each: impl FnMut([v128; 2], [v128; 2])) {
    // A tile's row is the end of one strip of the stencil and the start of the next. A shift by 64 wraps round
    // to one by 0, so then the first strip stands in for the next.
    let next = if rows.shift == 0 { rows.left } else { rows.right };
    let join = |left, right| v128_or(u64x2_shr(left, rows.shift), u64x2_shl(right, 64 - rows.shift));
    let groups = &mut plane.as_chunks_mut::<GROUP>().0[rows.top % SIDE / GROUP..];
    for index in 0..groups.len().min(rows.left.len()).min(next.len()) {
        let (land, left, right) = (halves(&groups[index]), halves(&rows.left[index]), halves(&next[index]));
        let masks = [join(left[0], right[0]), join(left[1], right[1])];
        let kept = [v128_andnot(land[0], masks[0]), v128_andnot(land[1], masks[1])];
        store(&mut groups[index], kept);
        each([v128_and(land[0], masks[0]), v128_and(land[1], masks[1])], kept);
    }
}

impl Cutter for Lanes {
    #[inline(always)]
    fn cut(&mut self, rows: Rows, tile: &mut Tile) -> Cut {
        let zero = u64x2_splat(0);
        // What each row of the first group would put in `self.rows`. Adding `down` goes on to the next group.
        let (top, down) = (rows.top as u32, i16x8(-4, 4, -4, 4, -4, 4, -4, 4));
        let mut numbers = i16x8_add(u32x4_splat(top << 16 | (0xffff - top)), i16x8(0, 1, -1, 2, -2, 3, -3, 4));
        // A byte of `pairs` gains at most 8 from each of at most 16 groups, so it cannot overflow within a tile.
        let [mut taken, mut remaining, mut pairs] = [zero; 3];
        let (mut odd, mut lost_rows) = (self.odd, self.rows);
        clear(
            rows,
            &mut tile.soft,
            #[inline(always)]
            |[upper, lower], kept| {
                taken = v128_or(taken, v128_or(upper, lower));
                remaining = v128_or(remaining, v128_or(kept[0], kept[1]));
                let single = v128_xor(upper, lower);
                pairs = u8x16_add(pairs, u8x16_popcnt(v128_or(v128_and(upper, lower), v128_and(single, odd))));
                odd = v128_xor(odd, single);
                let spared = u32x4_shuffle::<0, 2, 4, 6>(u64x2_eq(upper, zero), u64x2_eq(lower, zero));
                lost_rows = u16x8_max(lost_rows, v128_andnot(numbers, spared));
                numbers = i16x8_add(numbers, down);
            },
        );
        (self.odd, self.rows) = (odd, lost_rows);
        self.pairs = u32x4_add(self.pairs, u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(pairs)));
        self.columns = v128_or(self.columns, taken);
        // Merely drawn pixels are in no count and no bounds.
        if let Some(decor) = &mut tile.decor {
            clear(rows, decor, |[upper, lower], _| taken = v128_or(taken, v128_or(upper, lower)));
        }
        Cut { changed: v128_any_true(taken), kept: v128_any_true(remaining) }
    }

    #[inline(always)]
    fn take_columns(&mut self) -> u64 {
        let [upper, lower] = words(std::mem::replace(&mut self.columns, u64x2_splat(0)));
        upper | lower
    }

    #[inline(always)]
    fn total(self) -> (u64, Range<i32>) {
        let pairs = words(u64x2_add(u64x2_extend_low_u32x4(self.pairs), u64x2_extend_high_u32x4(self.pairs)));
        let odd = words(self.odd);
        // The greatest over the four rows of a group ends up in the first.
        let rows = u16x8_max(self.rows, u32x4_shuffle::<2, 3, 0, 1>(self.rows, self.rows));
        let rows = u16x8_max(rows, u32x4_shuffle::<1, 0, 3, 2>(rows, rows));
        let (above, bottom) = (u16x8_extract_lane::<0>(rows), u16x8_extract_lane::<1>(rows));
        let count = 2 * (pairs[0] + pairs[1]) + u64::from(odd[0].count_ones() + odd[1].count_ones());
        (count, if count == 0 { i32::MAX } else { (u16::MAX - above).into() }..bottom.into())
    }
}
