//! The carve kernel for any processor: a row of a tile at a time.

use std::ops::Range;

use super::Report;
use super::cutter::{Cut, Cutter, carve_tiles};
use crate::brush::{Rows, Stencil};
use crate::pixel::tile::Tile;
use crate::rect::Rect;
use crate::tile::{Grid, SIDE};

/// Never inlined, so that a caller that has a faster kernel does not carry this one too.
#[inline(never)]
pub(super) fn carve(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    carve_tiles(tiles, stencil, corner, level, Portable { count: 0, columns: 0, top: i32::MAX, bottom: 0 })
}

/// The land lost so far: how many pixels, in which columns of the present tiles, and in rows `top..bottom`.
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
        // Merely drawn pixels change the tile, but are in no count and no bounds, since a server has none.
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
