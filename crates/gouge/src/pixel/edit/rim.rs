//! Scorching the land around a carve.
//!
//! The stencil is grown a pixel at a time, and what each step adds is a ring, painted fainter than the last. Growing
//! by sides alone and by corners too, in turn, makes an octagon: near enough to round.

use triomphe::Arc;

use super::Report;
use super::tint::tint;
use crate::brush::Stencil;
use crate::image::Colour;
use crate::pixel::tile::{EMPTY, Plane};
use crate::pixel::{Filter, PixelTerrain};
use crate::rect::Rect;
use crate::tile::{self, Coord, SIDE};
use crate::wide::widest;

/// A large stencil is grown in squares of this side, so that only those with land are paid for.
const BLOCK: usize = 8 * SIDE;

impl PixelTerrain {
    /// A terrain with no colours still counts the rim, so that a server's reports are the same as its clients'.
    pub(super) fn scorch(
        &mut self,
        stencil: &Stencil,
        corner: [i64; 2],
        (width, colour): (u8, Colour),
        only: &Filter,
        report: &mut Report,
    ) {
        for (block, area) in self.blocks_near(stencil, corner, width) {
            self.scorch_block(stencil.excerpt(corner, area), block, (width, colour), only, report);
        }
    }

    /// The squares with land that lie within `width` of a stencil, each with the area of the stencil that reaches it.
    pub(super) fn blocks_near(&self, stencil: &Stencil, corner: [i64; 2], width: u8) -> Vec<(Rect, Rect)> {
        let reach = stencil.reach_with_margin(corner, width, self.bounds());
        let starts = |axis: usize| (reach.min[axis] & !(SIDE as i32 - 1)..reach.max[axis]).step_by(BLOCK);
        let corners = starts(1).flat_map(|y| starts(0).map(move |x| [x, y]));
        let blocks = corners.map(|min| Rect::new(min, [BLOCK as u32; 2]).intersection(reach));
        let with_land = blocks.filter(|&block| tile::touching(block).any(|coord| self.tiles.get(coord).is_some()));
        with_land.map(|block| (block, stencil.reach_with_margin(corner, width, block.grown(width.into())))).collect()
    }

    /// `inner` is all of the stencil whose rim can reach `block`.
    fn scorch_block(&mut self, mut inner: Stencil, block: Rect, rim: (u8, Colour), only: &Filter, report: &mut Report) {
        // Each tile's land that the rim may paint: what the edit sees, outside the stencil.
        let mut lands: Vec<(Coord, Plane)> = Vec::with_capacity(tile::touching(block).count());
        for coord in tile::touching(block) {
            let Some(tile) = self.tiles.get(coord) else { continue };
            let (mut outside, (rows, words)) = (EMPTY, inner.in_tile(coord));
            outside[rows].iter_mut().zip(words).for_each(|(row, word)| *row = !word);
            lands.push((coord, only.pixels(tile, &outside)));
        }

        let (width, Colour([r, g, b, alpha])) = (u32::from(rim.0), rim.1);
        let mut outer = inner.clone();
        for step in 0..width {
            inner.grow(step % 2 == 1, &mut outer);
            let paint = [r, g, b, (u32::from(alpha) * (width - step) / width) as u8];
            for (coord, land) in if self.coloured { &lands[..] } else { &[] } {
                let mut ring = EMPTY;
                if find_ring([&inner, &outer], *coord, land, &mut ring)
                    && let Some(tile) = self.tiles.slot(*coord)
                {
                    tint(Arc::make_mut(tile).colours.values_mut(), &ring, paint);
                }
            }
            std::mem::swap(&mut inner, &mut outer);
        }

        for (coord, land) in &mut lands {
            let (rows, words) = inner.in_tile(*coord);
            land[rows].iter_mut().zip(words).for_each(|(row, word)| *row &= word);
            report.painted += report.include(*coord, land);
        }
    }
}

/// Writes to `ring` the `land` of a tile that `outer` covers and `inner` does not. Says whether there is any.
#[inline]
fn find_ring([inner, outer]: [&Stencil; 2], coord: Coord, land: &Plane, ring: &mut Plane) -> bool {
    let ((rows, inner), (_, outer)) = (inner.in_tile(coord), outer.in_tile(coord));
    let (land, ring) = (&land[rows.clone()], &mut ring[rows]);
    widest(
        #[inline(always)]
        || {
            let mut any = 0;
            for ((ring, land), (inner, outer)) in ring.iter_mut().zip(land).zip(inner.iter().zip(outer)) {
                *ring = land & outer & !inner;
                any |= *ring;
            }
            any != 0
        },
    )
}
