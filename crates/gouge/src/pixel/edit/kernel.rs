//! The inner loop of a carve, in portable code and for AVX2. This is the crate's only `unsafe`.
#![allow(unsafe_code)]

use triomphe::Arc;

use super::Report;
use crate::brush::{Rows, Stencil};
use crate::pixel::tile::{Plane, Tile};
use crate::rect::Rect;
use crate::tile::{self, Grid, SIDE};

/// Clears the destructible and merely drawn pixels under a stencil whose top left is at `corner`.
#[inline]
pub(super) fn carve(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    #[cfg(target_arch = "x86_64")]
    if crate::simd::use_avx2() {
        // SAFETY: the processor has just been found to have these features.
        return unsafe { avx2::carve(tiles, stencil, corner, level) };
    }
    carve_portable(tiles, stencil, corner, level)
}

/// Where a stencil meets a plane's set bits.
#[derive(Default)]
struct Overlap {
    /// A bit for each column that has any, and for each row.
    columns: u64,
    rows: u64,
    count: u64,
}

fn carve_portable(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    carve_tiles(tiles, stencil, corner, level, |_, _| {}, overlap, clear)
}

/// `prefetch` is given a tile and the first and last of its rows that will be read.
#[inline(always)]
fn carve_tiles(
    tiles: &mut Grid<Tile>,
    stencil: &Stencil,
    corner: [i64; 2],
    level: Rect,
    prefetch: impl Fn(&Tile, [usize; 2]),
    overlap: impl Fn(&Rows, &Plane) -> Overlap,
    clear: impl Fn(&Rows, &mut Plane) -> bool,
) -> Report {
    let mut report = Report::default();
    let reach = stencil.reach(corner, level);
    if reach.is_empty() {
        return report;
    }
    let ((first, [_, top]), (last, [_, bottom])) = (tile::locate(reach.min), tile::locate(reach.max.map(|v| v - 1)));
    // A blast usually lands on tiles that are out of the cache, so their misses should overlap.
    // Taking the corners, alike or not, leaves no loop to mispredict.
    for (y, rows) in [(first[1], [top, SIDE - 1]), (last[1], [0, bottom])] {
        for x in [first[0], last[0]] {
            if let Some(tile) = tiles.get([x, y]) {
                prefetch(tile, rows);
            }
        }
    }
    for y in first[1]..last[1] + 1 {
        for x in first[0]..last[0] + 1 {
            let Some(tile) = tiles.get([x, y]) else { continue };
            let rows = stencil.rows(corner, reach, [x, y]);
            // Look before writing: a tile with nothing to lose is neither unshared nor marked.
            let hit = overlap(&rows, &tile.soft);
            let decorated = tile.decor.as_ref().is_some_and(|decor| overlap(&rows, decor).rows != 0);
            if hit.rows == 0 && !decorated {
                continue;
            }
            let slot = tiles.slot([x, y]);
            let Some(tile) = slot.as_mut().map(Arc::make_mut) else { continue };
            if hit.rows != 0 {
                report.widen([x, y], hit.columns, hit.rows.trailing_zeros() as usize, hit.rows.ilog2() as usize);
                report.removed += hit.count;
            }
            let land_left = clear(&rows, &mut tile.soft);
            if let Some(decor) = tile.decor.as_mut().filter(|_| decorated) {
                clear(&rows, decor);
            }
            if !land_left && tile.is_clear() {
                *slot = None;
            }
        }
    }
    report
}

#[inline(always)]
fn overlap(rows: &Rows, plane: &Plane) -> Overlap {
    let mut overlap = Overlap::default();
    for (y, (&left, &right)) in (rows.top..).zip(rows.left.iter().zip(rows.right)) {
        let hit = plane[y] & rows.join(left, right);
        overlap.columns |= hit;
        overlap.rows |= u64::from(hit != 0) << y;
        overlap.count += u64::from(hit.count_ones());
    }
    overlap
}

/// Clears the bits under the stencil. True means that it saw others, so the plane is not empty.
#[inline(always)]
fn clear(rows: &Rows, plane: &mut Plane) -> bool {
    let mut kept = 0;
    for (row, (&left, &right)) in plane[rows.top..].iter_mut().zip(rows.left.iter().zip(rows.right)) {
        *row &= !rows.join(left, right);
        kept |= *row;
    }
    kept != 0
}

/// Takes four rows at a time, and masks the ends so that there is no remainder loop to mispredict.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::ops::Range;

    use bytemuck::cast;

    use super::{Grid, Overlap, Plane, Rect, Report, Rows, Stencil, Tile, carve_tiles};

    #[target_feature(enable = "avx2,bmi2")]
    pub fn carve(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
        let prefetch = |tile: &Tile, [top, bottom]: [usize; 2]| {
            // The reference count lies just before the tile.
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(tile).cast::<i8>().wrapping_sub(8));
            for line in 0..=8 {
                _mm_prefetch::<_MM_HINT_T0>(tile.soft.as_ptr().wrapping_add((top + 8 * line).min(bottom)).cast());
            }
        };
        carve_tiles(tiles, stencil, corner, level, prefetch, |r, plane| overlap(r, plane), |r, plane| clear(r, plane))
    }

    /// The groups of four rows that the stencil lies on.
    #[inline(always)]
    fn groups(rows: &Rows) -> Range<usize> {
        rows.top / 4..((rows.top + rows.left.len() + 3) >> 2).min(16)
    }

    /// The stencil's bits in a group. A plane is clear outside the level, so `rows.columns` is not needed.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn mask(rows: &Rows, group: usize) -> __m256i {
        let all = |word: i64| _mm256_set1_epi64x(word);
        let first = 4 * group as isize - rows.top as isize;
        let index = _mm256_add_epi64(all(first as i64), _mm256_setr_epi64x(0, 1, 2, 3));
        // The sign bit of each lane whose index is at least 0 and less than the strips' length.
        let length = all(rows.left.len().min(rows.right.len()) as i64);
        let inside = _mm256_andnot_si256(index, _mm256_sub_epi64(index, length));
        // SAFETY: a masked load touches only the lanes inside its strip.
        let strip =
            |words: &[u64]| unsafe { _mm256_maskload_epi64(words.as_ptr().wrapping_offset(first).cast(), inside) };
        let left = _mm256_srlv_epi64(strip(rows.left), all(rows.shift.into()));
        _mm256_or_si256(left, _mm256_sllv_epi64(strip(rows.right), all(64 - i64::from(rows.shift))))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn overlap(rows: &Rows, plane: &Plane) -> Overlap {
        let zero = _mm256_setzero_si256();
        let nibble_counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        let low_counts = |v| _mm256_shuffle_epi8(nibble_counts, _mm256_and_si256(v, _mm256_set1_epi8(15)));
        // A byte of `counts` gains at most 8 from each of at most 16 groups.
        let (mut columns, mut counts, mut hit_rows) = (zero, zero, 0);
        for group in groups(rows) {
            let hit = _mm256_and_si256(cast(plane.as_chunks::<4>().0[group]), mask(rows, group));
            columns = _mm256_or_si256(columns, hit);
            counts = _mm256_add_epi8(counts, _mm256_add_epi8(low_counts(hit), low_counts(_mm256_srli_epi64::<4>(hit))));
            let missed = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(hit, zero)));
            hit_rows |= (missed as u64 ^ 15) << (4 * group);
        }
        let [columns, counts]: [[u64; 4]; 2] = cast([columns, _mm256_sad_epu8(counts, zero)]);
        Overlap { columns: columns.iter().fold(0, |all, lane| all | lane), rows: hit_rows, count: counts.iter().sum() }
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn clear(rows: &Rows, plane: &mut Plane) -> bool {
        let mut kept = _mm256_setzero_si256();
        for group in groups(rows) {
            let words = &mut plane.as_chunks_mut::<4>().0[group];
            let left = _mm256_andnot_si256(mask(rows, group), cast(*words));
            *words = cast(left);
            kept = _mm256_or_si256(kept, left);
        }
        _mm256_testz_si256(kept, kept) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::Random;
    use crate::{Brush, PixelTerrain};

    #[test]
    fn the_chosen_kernel_gives_the_same_bits_as_the_portable_one() {
        let mut ours = PixelTerrain::builder().size([700, 500]).solid([9, 9, 9]).build().unwrap();
        let (mut portable, level, mut random) = (ours.clone(), ours.bounds(), Random(1));
        for _ in 0..300 {
            let brush = Brush::explosion(1 + random.below(140));
            let (stencil, corner) = brush.stencil([800, 600].map(|side| random.below(side) as i32 - 50), level);
            let a = carve(&mut ours.tiles, &stencil, corner, level);
            let b = carve_portable(&mut portable.tiles, &stencil, corner, level);
            assert_eq!((a.removed(), a.bounds(), ours.hash()), (b.removed(), b.bounds(), portable.hash()));
        }
    }
}
