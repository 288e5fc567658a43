//! Taking an island out of a terrain.

use std::collections::BTreeMap;

use triomphe::Arc;

use super::found::{Island, Word, bounds_of, moments_of};
use super::mass::{Mass, Moments};
use crate::error::Error;
use crate::pixel::tile::{EMPTY, Pixel, Plane, Tile};
use crate::pixel::{PixelTerrain, Report};
use crate::tile::{self, Coord, SIDE};

/// How many pixels out from an island its merely drawn pixels are taken. Smoothed edges are thinner.
const FRINGE: usize = 2;

type Mask = BTreeMap<Coord, Plane>;

fn words(mask: &Mask) -> impl Iterator<Item = Word> {
    mask.iter().flat_map(|(&coord, plane)| {
        let [left, top] = tile::rect_of(coord).min;
        (top..).zip(plane).filter(|(_, bits)| **bits != 0).map(move |(y, &bits)| Word { at: [left, y], bits })
    })
}

/// An island that was taken out of its terrain, as a small terrain of its own.
#[derive(Clone, Debug)]
pub struct Piece {
    terrain: PixelTerrain,
    origin: [i32; 2],
    moments: Moments,
}

impl Piece {
    /// Where its top left pixel lay in the terrain that it came from.
    pub fn origin(&self) -> [i32; 2] {
        self.origin
    }

    /// How many solid pixels it has.
    pub fn area(&self) -> u64 {
        self.moments.area
    }

    /// In its own pixels, where the centre of pixel `[0, 0]` is `[0.5, 0.5]`.
    pub fn centre_of_mass(&self) -> [f32; 2] {
        self.moments.centre()
    }

    /// Its mass and inertia if each solid pixel weighs `density`, with the centre in its own pixels. It fails if
    /// `density` is negative or not finite. [`PixelTerrain::mass_by_material`] takes a density for each material.
    pub fn mass(&self, density: f32) -> Result<Mass, Error> {
        Mass::of([(self.moments, density)])
    }

    /// Its land, which has no background and open edges.
    pub fn terrain(&self) -> &PixelTerrain {
        &self.terrain
    }

    /// Its land, to keep and carve.
    pub fn into_terrain(self) -> PixelTerrain {
        self.terrain
    }
}

impl PixelTerrain {
    /// Removes an island, with the merely drawn pixels that fringe it, and returns it with its
    /// colours, materials and hardness.
    ///
    /// If the terrain has changed since the island was found, this takes those of its pixels that are
    /// destructible now, and gives `None` if there are none.
    pub fn detach(&mut self, island: &Island) -> Option<Piece> {
        self.detach_counting(island, &mut Report::default())
    }

    /// The same, with the solid pixels counted as removed.
    pub(crate) fn detach_counting(&mut self, island: &Island, report: &mut Report) -> Option<Piece> {
        let mut solid = Mask::new();
        for word in &island.words {
            let Some((tile, _, y)) = self.pixel(word.at) else { continue };
            if word.bits & tile.soft[y] != 0 {
                solid.entry(tile::locate(word.at).0).or_insert(EMPTY)[y] |= word.bits & tile.soft[y];
            }
        }
        if solid.is_empty() {
            return None;
        }
        solid.iter().for_each(|(&coord, removed)| report.count_changed_tile(coord, [removed, &EMPTY, &EMPTY]));
        let taken = (0..FRINGE).fold(solid.clone(), |mask, _| self.with_fringe(&mask));
        let bounds = bounds_of(words(&taken));
        let origin = bounds.min;
        let land = PixelTerrain::from_tiles(bounds.size(), |rect| {
            let source = crate::Rect::new([0, 1].map(|axis| origin[axis] + rect.min[axis]), rect.size());
            // A tile of the piece lies across at most two by two of the terrain's.
            let (first, mut under) = (tile::locate(source.min).0, [[None; 2]; 2]);
            let place = |coord: Coord| [0, 1].map(|axis| (coord[axis] - first[axis]) as usize);
            for coord in tile::touching(source) {
                let [column, row] = place(coord);
                under[row][column] = taken.get(&coord).zip(self.tiles.get(coord));
            }
            under.as_flattened().iter().find(|found| found.is_some())?;
            Tile::from_fn(rect.size(), |x, y| {
                let (coord, [x, y]) = tile::locate([source.min[0] + x as i32, source.min[1] + y as i32]);
                let [column, row] = place(coord);
                under[row][column].filter(|(mask, _)| mask[y] >> x & 1 != 0).map_or_else(Pixel::default, |(_, tile)| {
                    Pixel { layer: tile.layer(x, y), colour: tile.colour(x, y), material: tile.materials.get(x, y) }
                })
            })
        });
        let land = land.expect("a piece is no larger than its terrain");
        for (&coord, mask) in &taken {
            let slot = self.tiles.slot(coord);
            let Some(tile) = slot.as_mut().map(Arc::make_mut) else { continue };
            tile.soft.iter_mut().zip(mask).for_each(|(row, gone)| *row &= !gone);
            tile.clear_decor(mask);
            if tile.is_clear() {
                *slot = None;
            }
        }
        Some(Piece {
            terrain: PixelTerrain { coloured: self.coloured, hardness: self.hardness, ..land },
            origin,
            moments: moments_of(words(&solid), origin),
        })
    }

    /// `mask` and the merely drawn pixels that touch it by a side or a corner.
    fn with_fringe(&self, mask: &Mask) -> Mask {
        let mut grown = mask.clone();
        for Word { at: [left, y], bits } in words(mask) {
            // The word spread by a pixel: what spills into the tile on the left, its own, and the tile on the right.
            let wide = [(-1, bits << (SIDE - 1)), (0, bits | bits << 1 | bits >> 1), (1, bits >> (SIDE - 1))];
            for (step, bits) in wide.into_iter().filter(|(_, bits)| *bits != 0) {
                for at in [y - 1, y, y + 1].map(|y| [left + step * SIDE as i32, y]) {
                    let Some((tile, _, row)) = self.pixel(at) else { continue };
                    let fringe = bits & tile.decor()[row];
                    if fringe != 0 {
                        grown.entry(tile::locate(at).0).or_insert(EMPTY)[row] |= fringe;
                    }
                }
            }
        }
        grown
    }
}
