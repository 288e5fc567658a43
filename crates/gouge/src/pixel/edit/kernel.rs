//! The inner loop of a carve, and the portable twin of its SIMD.
//!
//! Whether a tile has anything to lose is known only after a cache miss, and cannot be predicted. So a
//! tile that is not shared is written regardless, and nothing branches on what was found.

use std::hint::{black_box, select_unpredictable};
use std::ops::Range;

use triomphe::Arc;

use super::Report;
use crate::brush::{Rows, Stencil};
use crate::pixel::tile::Tile;
use crate::rect::Rect;
use crate::tile::{self, Coord, Grid, SIDE};

/// Clears the destructible and merely drawn pixels under a stencil whose top left is at `corner`.
#[inline]
pub(super) fn carve(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    #[cfg(target_arch = "x86_64")]
    if let Some(report) = super::avx2::try_carve(tiles, stencil, corner, level) {
        return report;
    }
    carve_portable(tiles, stencil, corner, level)
}

/// What a stencil did to one tile.
pub(super) struct Cut {
    /// Whether it took anything, merely drawn pixels included.
    pub changed: bool,
    /// True means that other land was seen, so the tile is not clear.
    pub kept: bool,
}

/// Clears tiles, and adds up the land that they lose.
pub(super) trait Cutter {
    fn cut(&mut self, rows: Rows, tile: &mut Tile) -> Cut;
    /// A bit for each column of pixels that lost land since the last call.
    fn take_columns(&mut self) -> u64;
    /// The pixels lost, and the rows of the level that they span.
    fn total(self) -> (u64, Range<i32>);
}

#[inline(never)]
fn carve_portable(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    carve_tiles(tiles, stencil, corner, level, Portable { count: 0, columns: 0, top: i32::MAX, bottom: 0 })
}

#[inline(always)]
pub(super) fn carve_tiles(
    tiles: &mut Grid<Tile>,
    stencil: &Stencil,
    corner: [i64; 2],
    level: Rect,
    mut cutter: impl Cutter,
) -> Report {
    let reach = stencil.reach(corner, level);
    if reach.is_empty() {
        return Report::default();
    }
    let (mut left, mut right, mut any_changed) = (i32::MAX, 0, false);
    for x in tile::locate(reach.min).0[0]..(reach.max[0] as u32).div_ceil(SIDE as u32) {
        for (y, rows) in stencil.column(corner, reach, x).tiles() {
            let mut emptied = false;
            loop {
                let done = tiles.amend(
                    [x, y],
                    #[inline(always)]
                    |tile| {
                        let Cut { changed, kept } = cutter.cut(rows, tile);
                        // Either alone is a toss-up, so they must not become two branches.
                        emptied = black_box(changed & !kept) && tile.is_clear();
                        any_changed |= changed;
                        changed
                    },
                );
                if done.is_some() || !unshare(tiles, [x, y], rows) {
                    break;
                }
            }
            if emptied {
                std::hint::cold_path();
                *tiles.slot([x, y]) = None;
            }
        }
        let (columns, origin) = (cutter.take_columns(), x as i32 * SIDE as i32);
        left = left.min(select_unpredictable(columns != 0, origin + columns.trailing_zeros() as i32, left));
        right = select_unpredictable(columns != 0, origin + SIDE as i32 - columns.leading_zeros() as i32, right);
    }
    let (removed, rows) = cutter.total();
    Report::carved(removed, Rect { min: [left, rows.start], max: [right, rows.end] }, any_changed)
}

/// Makes a tile the grid's own, unless the stencil would take nothing from it.
#[cold]
#[inline(never)]
fn unshare(tiles: &mut Grid<Tile>, coord: Coord, rows: Rows) -> bool {
    let Some(tile) = tiles.get(coord) else { return false };
    let (soft, decor) = (&tile.soft, tile.decor());
    let touched = rows.words().any(|(y, mask)| (soft[y] | decor[y]) & mask != 0);
    touched && tiles.slot(coord).as_mut().map(Arc::make_mut).is_some()
}

struct Portable {
    count: u64,
    columns: u64,
    top: i32,
    bottom: i32,
}

impl Cutter for Portable {
    #[inline(always)]
    fn cut(&mut self, rows: Rows, tile: &mut Tile) -> Cut {
        let (mut taken, mut kept, mut hit_rows) = (0, 0, 0u64);
        for (y, mask) in rows.words() {
            let hit = tile.soft[y] & mask;
            tile.soft[y] ^= hit;
            (taken, kept) = (taken | hit, kept | tile.soft[y]);
            hit_rows |= u64::from(hit != 0) << y;
            self.count += u64::from(hit.count_ones());
        }
        if let Some(last) = hit_rows.checked_ilog2() {
            let origin = (rows.top - rows.top % SIDE) as i32;
            self.columns |= taken;
            self.top = self.top.min(origin + hit_rows.trailing_zeros() as i32);
            self.bottom = self.bottom.max(origin + last as i32 + 1);
        }
        if let Some(decor) = &mut tile.decor {
            for (y, mask) in rows.words() {
                taken |= decor[y] & mask;
                decor[y] &= !mask;
            }
        }
        Cut { changed: taken != 0, kept: kept != 0 }
    }

    fn take_columns(&mut self) -> u64 {
        std::mem::take(&mut self.columns)
    }

    fn total(self) -> (u64, Range<i32>) {
        (self.count, self.top..self.bottom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::Random;
    use crate::{Brush, Image, PixelTerrain};

    #[test]
    fn the_chosen_kernel_gives_the_same_bits_as_the_portable_one() {
        // Bands of land, of merely drawn pixels and of nothing.
        let alpha = |[x, y]: [u32; 2]| [255, 255, 60, 0][((x + 3 * y) / 90 % 4) as usize];
        let mut ours = PixelTerrain::from_image(&Image::from_fn([700, 500], |at| [9, 9, 9, alpha(at)]).unwrap());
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
