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

/// The same code, compiled so that it takes four rows at a time.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn carve_avx2(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    carve_portable(tiles, stencil, corner, level)
}

#[inline(always)]
fn carve_portable(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    let mut report = Report::default();
    let reach = stencil.reach(corner, level);
    if reach.is_empty() {
        return report;
    }
    let (first, last) = (tile::locate(reach.min).0, tile::locate(reach.max.map(|v| v - 1)).0);
    for y in first[1]..last[1] + 1 {
        for x in first[0]..last[0] + 1 {
            let Some(tile) = tiles.get([x, y]) else { continue };
            let rows = stencil.rows(corner, reach, [x, y]);
            // Look before writing: a tile with nothing to lose is neither unshared nor marked.
            let (columns, decorated) =
                (hits(&rows, &tile.soft), tile.decor.as_ref().is_some_and(|d| hits(&rows, d) != 0));
            if columns == 0 && !decorated {
                continue;
            }
            let slot = tiles.slot([x, y]);
            let Some(tile) = slot.as_mut().map(Arc::make_mut) else { continue };
            if columns != 0 {
                let hit = |&i: &usize| rows.join(rows.left[i], rows.right[i]) & tile.soft[rows.top + i] != 0;
                let [top, bottom] = [(0..rows.left.len()).find(hit), (0..rows.left.len()).rfind(hit)];
                report.widen([x, y], columns, rows.top + top.unwrap_or(0), rows.top + bottom.unwrap_or(0));
                report.removed += clear(&rows, &mut tile.soft);
            }
            if let Some(decor) = tile.decor.as_mut().filter(|_| decorated) {
                clear(&rows, decor);
            }
            if tile.is_clear() {
                *slot = None;
            }
        }
    }
    report
}

/// The columns in which the stencil meets a set bit.
#[inline(always)]
fn hits(rows: &Rows, plane: &Plane) -> u64 {
    let words = plane[rows.top..].iter().zip(rows.left.iter().zip(rows.right));
    words.fold(0, |all, (row, (&left, &right))| all | row & rows.join(left, right))
}

/// Clears the bits under the stencil, and counts them.
#[inline(always)]
fn clear(rows: &Rows, plane: &mut Plane) -> u64 {
    let mut count = 0;
    for (row, (&left, &right)) in plane[rows.top..].iter_mut().zip(rows.left.iter().zip(rows.right)) {
        let hit = *row & rows.join(left, right);
        count += u64::from(hit.count_ones());
        *row ^= hit;
    }
    count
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
