//! The inner loop of a carve, in portable code and for AVX2. This is the crate's only `unsafe`.
#![allow(unsafe_code)]

use triomphe::Arc;

use super::Report;
use crate::pixel::brush::{Rows, Stencil};
use crate::pixel::tile::{Plane, Tile};
use crate::rect::Rect;
use crate::tile::{self, Grid};

/// Clears the destructible and merely drawn pixels under a stencil whose top left is at `corner`.
#[inline]
pub(super) fn carve(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has just been found to have these features.
        return unsafe { carve_avx2(tiles, stencil, corner, level) };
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

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn carve_avx2(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    let prefetch = |tile: &Tile| {
        // The reference count lies just before the tile, and the tile's plane just after its start.
        let start = std::ptr::from_ref(tile).cast::<i8>().wrapping_sub(8);
        (0..=size_of::<Plane>() / 64 + 1).for_each(|line| _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(64 * line)));
    };
    carve_tiles(tiles, stencil, corner, level, prefetch, |rows, plane, kept| overlap_avx2(rows, plane, kept))
}

fn carve_portable(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    carve_tiles(tiles, stencil, corner, level, |_| {}, overlap_portable)
}

/// `overlap` is given a plane and a copy of it, and clears the stencil from the copy.
#[inline(always)]
fn carve_tiles(
    tiles: &mut Grid<Tile>,
    stencil: &Stencil,
    corner: [i64; 2],
    level: Rect,
    prefetch: impl Fn(&Tile),
    overlap: impl Fn(&Rows, &Plane, &mut Plane) -> Overlap,
) -> Report {
    let mut report = Report::default();
    let reach = stencil.reach(corner, level);
    if reach.is_empty() {
        return report;
    }
    let (first, last) = (tile::locate(reach.min).0, tile::locate(reach.max.map(|v| v - 1)).0);
    // A blast usually lands on tiles that are out of the cache, so their misses should overlap.
    for y in first[1]..(last[1] + 1).min(first[1] + 3) {
        for x in first[0]..(last[0] + 1).min(first[0] + 3) {
            if let Some(tile) = tiles.get([x, y]) {
                prefetch(tile);
            }
        }
    }
    for y in first[1]..last[1] + 1 {
        for x in first[0]..last[0] + 1 {
            let Some(tile) = tiles.get([x, y]) else { continue };
            let rows = stencil.rows(corner, reach, [x, y]);
            // Look before writing: a tile with nothing to lose is neither unshared nor marked.
            let mut kept = tile.soft;
            let hit = overlap(&rows, &tile.soft, &mut kept);
            let decorated = tile.decor.as_ref().is_some_and(|decor| hits(&rows, decor) != 0);
            if hit.rows == 0 && !decorated {
                continue;
            }
            let slot = tiles.slot([x, y]);
            let Some(tile) = slot.as_mut().map(Arc::make_mut) else { continue };
            if hit.rows != 0 {
                report.widen([x, y], hit.columns, hit.rows.trailing_zeros() as usize, hit.rows.ilog2() as usize);
                report.removed += hit.count;
                tile.soft = kept;
            }
            if let Some(decor) = tile.decor.as_mut().filter(|_| decorated) {
                clear(&rows, decor);
            }
            // The fold has no branch to mispredict, and nearly always settles it.
            if kept.iter().fold(0, |all, row| all | row) == 0 && tile.is_clear() {
                *slot = None;
            }
        }
    }
    report
}

#[inline(always)]
fn overlap_portable(rows: &Rows, plane: &Plane, kept: &mut Plane) -> Overlap {
    let mut overlap = Overlap::default();
    for (y, (&left, &right)) in (rows.top..).zip(rows.left.iter().zip(rows.right)) {
        let hit = plane[y] & rows.join(left, right);
        kept[y] = plane[y] ^ hit;
        overlap.columns |= hit;
        overlap.rows |= u64::from(hit != 0) << y;
        overlap.count += u64::from(hit.count_ones());
    }
    overlap
}

/// Takes four rows at a time, and masks the ends so that there is no remainder loop to mispredict.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi2,popcnt")]
#[inline]
fn overlap_avx2(rows: &Rows, plane: &Plane, kept: &mut Plane) -> Overlap {
    use std::arch::x86_64::*;
    let (length, zero) = (rows.left.len().min(rows.right.len()), _mm256_setzero_si256());
    let all = |word: u64| _mm256_set1_epi64x(word as i64);
    let lanes = |v| {
        [
            _mm256_extract_epi64::<0>(v),
            _mm256_extract_epi64::<1>(v),
            _mm256_extract_epi64::<2>(v),
            _mm256_extract_epi64::<3>(v),
        ]
    };
    let nibble_counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let low_counts = |v| _mm256_shuffle_epi8(nibble_counts, _mm256_and_si256(v, _mm256_set1_epi8(15)));
    // A byte of `counts` gains at most 8 from each of at most 16 groups.
    let (mut columns, mut counts, mut hit_rows) = (zero, zero, 0);
    for group in rows.top / 4..(rows.top + length).div_ceil(4) {
        let (from, to) = (&plane.as_chunks::<4>().0[group], &mut kept.as_chunks_mut::<4>().0[group]);
        let first = 4 * group as isize - rows.top as isize;
        let index = _mm256_add_epi64(all(first as u64), _mm256_setr_epi64x(0, 1, 2, 3));
        // The sign bit of each lane whose index is at least 0 and less than `length`.
        let inside = _mm256_andnot_si256(index, _mm256_sub_epi64(index, all(length as u64)));
        // SAFETY: `from` is four words, and a masked load touches only the lanes inside its strip.
        let (land, left, right) = unsafe {
            let strip = |words: &[u64]| _mm256_maskload_epi64(words.as_ptr().wrapping_offset(first).cast(), inside);
            (_mm256_loadu_si256(from.as_ptr().cast()), strip(rows.left), strip(rows.right))
        };
        let left = _mm256_srlv_epi64(left, all(rows.shift.into()));
        let right = _mm256_sllv_epi64(right, all(64 - u64::from(rows.shift)));
        // A plane is clear outside the level, so `rows.columns` has nothing to remove.
        let hit = _mm256_and_si256(land, _mm256_or_si256(left, right));
        // SAFETY: `to` is four words.
        unsafe { _mm256_storeu_si256(to.as_mut_ptr().cast(), _mm256_xor_si256(land, hit)) };
        columns = _mm256_or_si256(columns, hit);
        counts = _mm256_add_epi8(counts, _mm256_add_epi8(low_counts(hit), low_counts(_mm256_srli_epi64::<4>(hit))));
        let missed = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(hit, zero)));
        hit_rows |= (missed as u64 ^ 15) << (4 * group);
    }
    Overlap {
        columns: lanes(columns).iter().fold(0, |all, &lane| all | lane as u64),
        rows: hit_rows,
        count: lanes(_mm256_sad_epu8(counts, zero)).iter().sum::<i64>() as u64,
    }
}

/// The columns in which the stencil meets a set bit.
#[inline(always)]
fn hits(rows: &Rows, plane: &Plane) -> u64 {
    let words = plane[rows.top..].iter().zip(rows.left.iter().zip(rows.right));
    words.fold(0, |all, (row, (&left, &right))| all | row & rows.join(left, right))
}

/// Clears the bits under the stencil.
#[inline(always)]
fn clear(rows: &Rows, plane: &mut Plane) {
    for (row, (&left, &right)) in plane[rows.top..].iter_mut().zip(rows.left.iter().zip(rows.right)) {
        *row &= !rows.join(left, right);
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
