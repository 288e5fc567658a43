//! The walk over a stencil's tiles that every carve kernel shares.
//!
//! Whether a tile has anything to lose is known only after a cache miss, and cannot be predicted. So a
//! tile that is not shared is written regardless, and nothing branches on what was found.
//!
//! The tiles are not prefetched: that is 5 to 20% slower.

use std::hint::{black_box, select_unpredictable};
use std::ops::Range;

use triomphe::Arc;

use super::Report;
use crate::brush::{Rows, Stencil};
use crate::pixel::tile::Tile;
use crate::rect::Rect;
use crate::tile::{self, Coord, Grid, SIDE};

/// What a stencil did to one tile.
pub(super) struct Cut {
    /// Whether it took anything, merely drawn pixels included.
    pub changed: bool,
    /// True means that other land was seen, so the tile is not clear.
    pub kept: bool,
}

/// Clears tiles, and adds up the land that they lose.
pub(super) trait Cutter {
    /// Clears the destructible and merely drawn pixels of `tile` that lie under `rows`.
    fn cut(&mut self, rows: Rows, tile: &mut Tile) -> Cut;
    /// A bit for each column of pixels that lost land since the last call.
    fn take_columns(&mut self) -> u64;
    /// The pixels lost, and the rows of the level that they span.
    fn total(self) -> (u64, Range<i32>);
}

/// Cuts each tile under the stencil, a column of tiles at a time, since a column shares one shift of the stencil.
///
/// It is always inlined, so that it is compiled with the processor features of the kernel that calls it.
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
            // Once for a tile that is the grid's own. One that a snapshot or a reader shares is copied, and tried again.
            loop {
                let done = tiles.amend(
                    [x, y],
                    #[inline(always)]
                    |tile| {
                        let Cut { changed, kept } = cutter.cut(rows, tile);
                        // Only a tile that lost something, and kept nothing in the rows seen, is worth reading whole.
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
                // A terrain holds no clear tile: queries and the hash count on that.
                std::hint::cold_path();
                *tiles.slot([x, y]) = None;
            }
        }
        // Columns come from left to right, so the last that lost land gives the right bound.
        let (columns, origin) = (cutter.take_columns(), x as i32 * SIDE as i32);
        left = left.min(select_unpredictable(columns != 0, origin + columns.trailing_zeros() as i32, left));
        right = select_unpredictable(columns != 0, origin + SIDE as i32 - columns.leading_zeros() as i32, right);
    }
    let (removed, rows) = cutter.total();
    Report::carved(removed, Rect { min: [left, rows.start], max: [right, rows.end] }, any_changed)
}

/// Makes a tile the grid's own, unless the stencil would take nothing from it. Says whether it did.
#[cold]
#[inline(never)]
fn unshare(tiles: &mut Grid<Tile>, coord: Coord, rows: Rows) -> bool {
    let Some(tile) = tiles.get(coord) else { return false };
    let (soft, decor) = (&tile.soft, tile.decor());
    let touched = rows.words().any(|(y, mask)| (soft[y] | decor[y]) & mask != 0);
    touched && tiles.slot(coord).as_mut().map(Arc::make_mut).is_some()
}
