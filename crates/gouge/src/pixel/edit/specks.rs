//! Finding the small loose pieces that a carve leaves.

use std::collections::BTreeMap;

use super::Options;
use crate::brush::Stencil;
use crate::pixel::tile::{EMPTY, Plane, ones};
use crate::pixel::{Layer, PixelTerrain};
use crate::tile::{self, Coord, SIDE};

#[derive(Default)]
struct Marks(BTreeMap<Coord, Plane>);

impl Marks {
    fn has(&self, at: [i32; 2]) -> bool {
        let (coord, [x, y]) = tile::locate(at);
        self.0.get(&coord).is_some_and(|plane| plane[y] >> x & 1 != 0)
    }

    fn add(&mut self, at: [i32; 2]) {
        let (coord, [x, y]) = tile::locate(at);
        self.0.entry(coord).or_insert(EMPTY)[y] |= 1 << x;
    }
}

impl PixelTerrain {
    /// The pixels of each piece that touches the stencil's edge, is no larger than the option allows,
    /// and holds on to nothing that the carve could not remove.
    pub(super) fn specks(&self, stencil: &Stencil, corner: [i64; 2], options: &Options) -> BTreeMap<Coord, Plane> {
        let mut grown = stencil.padded(1);
        let mut edge = grown.clone();
        grown.grow(false, &mut edge);
        let (mut loose, mut held, mut piece) = (Marks::default(), Marks::default(), Vec::new());
        for (coord, mask) in edge.planes(corner.map(|v| v - 1), self.bounds()) {
            let Some(tile) = self.tiles.get(coord) else { continue };
            let [left, top] = tile::rect_of(coord).min;
            for (x, y) in (0..SIDE).flat_map(|y| ones(mask[y] & tile.soft[y]).map(move |x| (x, y))) {
                let seed = [left + x as i32, top + y as i32];
                if !loose.has(seed) && !held.has(seed) {
                    let is_loose = self.flood(seed, options, &held, &mut piece);
                    piece.iter().for_each(|&at| if is_loose { loose.add(at) } else { held.add(at) });
                }
            }
        }
        loose.0
    }

    /// Gathers the piece around `seed` until it is whole, and so loose, or proves to be held.
    fn flood(&self, seed: [i32; 2], options: &Options, held: &Marks, piece: &mut Vec<[i32; 2]>) -> bool {
        piece.clear();
        piece.push(seed);
        let mut next = 0;
        while let Some(&[x, y]) = piece.get(next) {
            next += 1;
            let is_spared = |material| self.hardness(material) > options.strength || !options.only.sees(material);
            if self.material([x, y]).is_some_and(is_spared) || self.layer([x, y]) == Some(Layer::Indestructible) {
                return false;
            }
            for beside in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]] {
                if self.is_solid(beside) && !piece.contains(&beside) {
                    if piece.len() == usize::from(options.specks) || held.has(beside) {
                        return false;
                    }
                    piece.push(beside);
                }
            }
        }
        true
    }
}
