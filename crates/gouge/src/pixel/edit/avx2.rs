//! The carve kernel for AVX2: four rows of a tile at a time.
//!
//! Four rows of land take 16 operations, which is the floor of a carve's time. There is no kernel for AVX-512:
//! it is only 10 to 15% faster, which does not pay for a third.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::Range;

use bytemuck::cast;

use super::Report;
use super::cutter::{Cut, Cutter, carve_tiles};
use crate::brush::{GROUP, Rows, Stencil};
use crate::pixel::tile::{Plane, Tile};
use crate::rect::Rect;
use crate::tile::{Grid, SIDE};

/// Carves if the processor has AVX2, and otherwise does nothing.
#[inline(always)]
pub(super) fn try_carve(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Option<Report> {
    // SAFETY: the processor has just been found to have these features.
    crate::simd::use_avx2().then(|| unsafe { carve(tiles, stencil, corner, level) })
}

#[target_feature(enable = "avx2,bmi2")]
fn carve(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    let zero = _mm256_setzero_si256();
    carve_tiles(tiles, stencil, corner, level, Lanes { counts: zero, columns: zero, rows: zero })
}

/// A lane for each row of a group. Only [`carve`] makes one, so it is proof of AVX2.
struct Lanes {
    /// The pixels lost.
    counts: __m256i,
    /// A bit for each column that lost land.
    columns: __m256i,
    /// The greatest `i32::MAX - y` and the greatest `y + 1` of the rows that lost land. Counting the first
    /// downwards lets one maximum find both the top and the bottom, and makes zero mean none.
    rows: __m256i,
}

/// Clears a plane under the stencil, and gives `each` what every group lost and what it kept.
#[target_feature(enable = "avx2")]
#[inline]
fn clear(rows: Rows, plane: &mut Plane, mut each: impl FnMut(__m256i, __m256i)) {
    // A tile's row is the end of one strip of the stencil and the start of the next. Here a shift by 64 gives zero.
    let (down, up) = (_mm256_set1_epi64x(rows.shift.into()), _mm256_set1_epi64x(64 - i64::from(rows.shift)));
    let groups = &mut plane.as_chunks_mut::<GROUP>().0[rows.top % SIDE / GROUP..];
    for (group, (&left, &right)) in groups.iter_mut().zip(rows.left.iter().zip(rows.right)) {
        let mask = _mm256_or_si256(_mm256_srlv_epi64(cast(left), down), _mm256_sllv_epi64(cast(right), up));
        let (lost, kept) = (_mm256_and_si256(mask, cast(*group)), _mm256_andnot_si256(mask, cast(*group)));
        *group = cast(kept);
        each(lost, kept);
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn cut(lanes: &mut Lanes, rows: Rows, tile: &mut Tile) -> Cut {
    let zero = _mm256_setzero_si256();
    // AVX2 cannot count bits, so each half of a byte is looked up in a table of sixteen (Muła, Kurz and Lemire,
    // "Faster Population Counts Using AVX2 Instructions", 2018).
    let nibble_counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let low_counts = |v| _mm256_shuffle_epi8(nibble_counts, _mm256_and_si256(v, _mm256_set1_epi8(15)));
    // What each row of the first group would put in `lanes.rows`: `[i32::MAX - y, y + 1]`.
    let top = _mm256_sign_epi32(_mm256_set1_epi32(rows.top as i32), cast([[-1, 1]; GROUP]));
    let mut numbers = _mm256_add_epi32(top, cast([0, 1, 2, 3].map(|y| [i32::MAX - y, y + 1])));
    // A byte of `counts` gains at most 8 from each of at most 16 groups, so it cannot overflow within a tile.
    let [mut taken, mut remaining, mut counts] = [zero; 3];
    clear(rows, &mut tile.soft, |lost, kept| {
        taken = _mm256_or_si256(taken, lost);
        remaining = _mm256_or_si256(remaining, kept);
        counts = _mm256_add_epi8(counts, _mm256_add_epi8(low_counts(lost), low_counts(_mm256_srli_epi64::<4>(lost))));
        let untouched = _mm256_cmpeq_epi64(lost, zero);
        lanes.rows = _mm256_max_epi32(lanes.rows, _mm256_andnot_si256(untouched, numbers));
        // On to the next four rows.
        numbers = _mm256_add_epi32(numbers, cast([[-4, 4]; GROUP]));
    });
    // The sum of differences from zero adds up each lane's eight bytes.
    lanes.counts = _mm256_add_epi64(lanes.counts, _mm256_sad_epu8(counts, zero));
    lanes.columns = _mm256_or_si256(lanes.columns, taken);
    // Merely drawn pixels are in no count and no bounds. Clearing them in the loop above is 5 to 10% slower.
    if let Some(decor) = &mut tile.decor {
        clear(rows, decor, |lost, _| taken = _mm256_or_si256(taken, lost));
    }
    Cut { changed: _mm256_testz_si256(taken, taken) == 0, kept: _mm256_testz_si256(remaining, remaining) == 0 }
}

impl Cutter for Lanes {
    #[inline(always)]
    fn cut(&mut self, rows: Rows, tile: &mut Tile) -> Cut {
        // SAFETY: `self` is proof of AVX2.
        unsafe { cut(self, rows, tile) }
    }

    #[inline(always)]
    fn take_columns(&mut self) -> u64 {
        let lanes: [u64; GROUP] = cast(std::mem::replace(&mut self.columns, cast([0u64; GROUP])));
        lanes.iter().fold(0, |all, lane| all | lane)
    }

    #[inline(always)]
    fn total(self) -> (u64, Range<i32>) {
        let (counts, rows): ([u64; GROUP], [[i32; 2]; GROUP]) = (cast(self.counts), cast(self.rows));
        let [above, bottom] = rows.iter().fold([0; 2], |most, lane| [most[0].max(lane[0]), most[1].max(lane[1])]);
        (counts.iter().sum(), i32::MAX - above..bottom)
    }
}
