//! The plain carve: choosing its kernel.
//!
//! A row of a tile is one word, so a carve is an AND NOT of each row with the stencil's word for it, and a
//! count of the bits that went. Colours and materials are left as they are, since they mean nothing where there is
//! no land. `cutter` walks the tiles, and `avx2`, `simd128` or `portable` does the rows of each.

use super::{Report, portable};
use crate::brush::Stencil;
use crate::pixel::tile::Tile;
use crate::rect::Rect;
use crate::tile::Grid;

/// Clears the destructible and merely drawn pixels under a stencil whose top left is at `corner`.
#[inline]
pub(super) fn carve(tiles: &mut Grid<Tile>, stencil: &Stencil, corner: [i64; 2], level: Rect) -> Report {
    #[cfg(target_arch = "x86_64")]
    if let Some(report) = super::avx2::try_carve(tiles, stencil, corner, level) {
        return report;
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if crate::simd::use_simd128() {
        return super::simd128::carve(tiles, stencil, corner, level);
    }
    portable::carve(tiles, stencil, corner, level)
}
