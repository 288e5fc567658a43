//! Finding the small loose pieces that a carve leaves.
//!
//! A speck touches the hole's edge, but nearly all the land there is plainly part of something larger. So each tile's
//! bulk is found first, with whole words: the land that lies in a solid square too large to be a speck (an *opening*;
//! Serra, "Image Analysis and Mathematical Morphology", 1982). Only the few pixels that this leaves in doubt are flooded.

use std::collections::BTreeMap;

use super::Options;
use crate::brush::Stencil;
use crate::pixel::tile::{EMPTY, Plane};
use crate::pixel::{Layer, PixelTerrain};
use crate::tile::{self, Coord, SIDE};
use crate::wide::widest;

impl PixelTerrain {
    /// The pixels of each piece that touches the stencil's edge, is no larger than the option allows,
    /// and holds on to nothing that the carve could not remove.
    pub(super) fn specks(&self, stencil: &Stencil, corner: [i64; 2], options: &Options) -> BTreeMap<Coord, Plane> {
        let covered = stencil.excerpt(corner, stencil.reach_with_margin(corner, 1, self.bounds().grown(1)));
        let mut grown = covered.clone();
        covered.grow(false, &mut grown);

        let (mut loose, mut piece) = (BTreeMap::new(), Vec::new());
        for coord in tile::touching(stencil.reach_with_margin(corner, 1, self.bounds())) {
            let Some(tile) = self.tiles.get(coord) else { continue };
            let ((rows, covered), (_, grown)) = (covered.in_tile(coord), grown.in_tile(coord));
            let soft = &tile.soft[rows.clone()];
            let seeds = |index: usize| soft[index] & grown[index] & !covered[index];
            if (0..soft.len()).all(|index| seeds(index) == 0) {
                continue;
            }
            // The tile's pixels whose fate is known: `held` will stay, and the rest of `settled` will go.
            let mut held = bulk(&tile.soft, tile.hard(), options.specks);
            let mut settled = held;
            let [left, top] = tile::rect_of(coord).min;
            for (index, y) in rows.enumerate() {
                while let doubtful @ 1.. = seeds(index) & !settled[y] {
                    let seed = [left + doubtful.trailing_zeros() as i32, top + y as i32];
                    let is_loose = self.flood(seed, options, &held, &mut piece);
                    for (its_tile, [x, y]) in piece.iter().map(|&at| tile::locate(at)) {
                        if is_loose {
                            loose.entry(its_tile).or_insert(EMPTY)[y] |= 1 << x;
                        }
                        if its_tile == coord {
                            settled[y] |= 1 << x;
                            held[y] |= u64::from(!is_loose) << x;
                        }
                    }
                }
            }
        }
        loose
    }

    /// Gathers the piece around `seed` until it is whole, and so loose, or proves to be held. `held` are pixels of the
    /// seed's tile that are known to stay.
    fn flood(&self, seed: [i32; 2], options: &Options, held: &Plane, piece: &mut Vec<[i32; 2]>) -> bool {
        let is_held = |at: [i32; 2]| {
            let (coord, [x, y]) = tile::locate(at);
            coord == tile::locate(seed).0 && held[y] >> x & 1 != 0
        };
        let is_spared = |at: [i32; 2]| {
            self.pixel(at).is_some_and(|(tile, x, y)| {
                let material = tile.materials.get(x, y);
                let is_too_hard = self.hardness(material) > options.strength;
                is_too_hard || !options.only.sees(material) || tile.layer(x, y) == Some(Layer::Indestructible)
            })
        };
        piece.clear();
        piece.push(seed);
        let mut next = 0;
        while let Some(&[x, y]) = piece.get(next) {
            next += 1;
            if is_spared([x, y]) {
                return false;
            }
            for beside in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]] {
                // A neighbour that was met before was met lately, so the search starts at the end.
                if self.is_solid(beside) && !piece.iter().rev().any(|&known| known == beside) {
                    if piece.len() == usize::from(options.specks) || is_held(beside) {
                        return false;
                    }
                    piece.push(beside);
                }
            }
        }
        true
    }
}

/// Pixels of a tile that are surely not in a speck of at most `largest` pixels. It looks at no other tile.
fn bulk(soft: &Plane, hard: &Plane, largest: u8) -> Plane {
    /// The side of the largest square, and so the furthest that a row looks up or down.
    const MARGIN: usize = 16;
    let side = usize::from(largest.isqrt()) + 1;
    widest(
        #[inline(always)]
        || {
            // The top left corners of solid squares. A square grows by a step where four smaller ones overlap.
            let mut corners = [0; SIDE + MARGIN];
            corners[..SIDE].copy_from_slice(soft);
            let mut reached = 1;
            while reached < side {
                let step = reached.min(side - reached).min(MARGIN);
                let mut tall = EMPTY;
                (0..SIDE).for_each(|y| tall[y] = corners[y] & corners[y + step]);
                (0..SIDE).for_each(|y| corners[y] = tall[y] & tall[y] >> step);
                reached += step;
            }
            // The squares themselves, spread from those corners in the same steps.
            let mut squares = [0; MARGIN + SIDE + 1];
            squares[MARGIN..][..SIDE].copy_from_slice(&corners[..SIDE]);
            let mut reached = 1;
            while reached < side {
                let step = reached.min(side - reached).min(MARGIN);
                let mut tall = EMPTY;
                (0..SIDE).for_each(|y| tall[y] = squares[MARGIN + y] | squares[MARGIN + y - step]);
                (0..SIDE).for_each(|y| squares[MARGIN + y] = tall[y] | tall[y] << step);
                reached += step;
            }
            // Land beside a square is held by it, and land beside indestructible land by that.
            let mut held = EMPTY;
            for y in 0..SIDE {
                let row = squares[MARGIN + y] | hard[y];
                held[y] = soft[y] & (row | row << 1 | row >> 1 | squares[MARGIN + y - 1] | squares[MARGIN + y + 1]);
            }
            held
        },
    )
}
