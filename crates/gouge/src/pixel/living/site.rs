//! A tile while a step has it out of the grid.

use std::sync::LazyLock;

use triomphe::Arc;

use super::barriers::{Barrier, Barriers, OPEN};
use super::chemistry::Chemistry;
use super::dice::{Choice, Dice};
use super::matter::Grain;
use super::rows::Rows;
use super::stepped::{Reacted, Stepped};
use super::tile_set::Place;
use crate::pixel::Material;
use crate::pixel::life::Life;
use crate::pixel::tile::Tile;
use crate::tile::{Coord, Grid, SIDE, ones};

static CLEAR: LazyLock<Tile> = LazyLock::new(Tile::default);

/// All that is the same for every tile in one step.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub chemistry: &'a Chemistry,
    pub barriers: &'a Barriers,
    pub dice: Dice,
    pub rows: Rows,
    /// Whether falling pixels gain speed in this step.
    pub accelerates: bool,
    pub coloured: bool,
}

/// The place in the grid of a tile that lies in the level, wholly or in part.
pub(super) fn coord_of(place: Place, barriers: &Barriers) -> Option<Coord> {
    barriers.level.contains(place.map(|v| v * SIDE as i32)).then(|| place.map(|v| v as u32))
}

/// The tile at any place. Where there is none, it is a clear one.
pub(super) fn tile_at<'a>(tiles: &'a Grid<Tile>, place: Place, barriers: &Barriers) -> &'a Tile {
    coord_of(place, barriers).and_then(|coord| tiles.get(coord)).map_or(&CLEAR, |tile| tile)
}

pub(super) struct Site {
    pub place: Place,
    tile: Option<Arc<Tile>>,
    barrier: Option<Box<Barrier>>,
    /// A bit for each column, and for each row, that is not in the level.
    outside: [u64; 2],
    /// Whether its own pixels act. Otherwise it only takes what comes from next door.
    pub is_active: bool,
    pub is_changed: bool,
    /// Whether something in it would have happened with other dice.
    pub is_restless: bool,
}

impl Site {
    /// Takes a tile out of the grid, so that a thread can write it.
    pub fn borrow(tiles: &mut Grid<Tile>, place: Place, is_active: bool, barriers: &Barriers) -> Site {
        let tile = coord_of(place, barriers).and_then(|coord| tiles.lend(coord));
        let outside = [0, 1].map(|axis| barriers.outside(place, axis)).map(|[before, past]| before | past);
        Site { place, tile, barrier: barriers.at(place), outside, is_active, is_changed: false, is_restless: false }
    }

    pub fn give_back(self, tiles: &mut Grid<Tile>, barriers: &Barriers) {
        match (coord_of(self.place, barriers), self.tile) {
            (Some(coord), tile) if self.is_changed => *tiles.slot(coord) = tile,
            (Some(coord), Some(tile)) => tiles.take_back(coord, tile),
            _ => {}
        }
    }

    #[inline]
    pub fn tile(&self) -> &Tile {
        self.tile.as_deref().unwrap_or_else(|| &CLEAR)
    }

    #[inline]
    pub fn has_life(&self) -> bool {
        self.tile.as_ref().is_some_and(|tile| tile.life.is_some())
    }

    #[inline]
    pub fn life(&self) -> &Life {
        self.tile().life()
    }

    #[inline]
    pub fn barrier(&self) -> &Barrier {
        self.barrier.as_deref().unwrap_or(&OPEN)
    }

    /// The pixels of a row that are not in the level.
    #[inline]
    pub fn outside(&self, y: usize) -> u64 {
        self.outside[0] | (self.outside[1] >> y & 1).wrapping_neg()
    }

    /// The tile, for writing. The call counts as a change.
    #[inline]
    pub fn open(&mut self) -> &mut Tile {
        self.is_changed = true;
        Arc::make_mut(self.tile.get_or_insert_with(Arc::default))
    }

    /// Where one of its pixels lies in the level.
    #[inline]
    pub fn pixel(&self, [x, y]: [usize; 2]) -> [i32; 2] {
        [self.place[0] * SIDE as i32 + x as i32, self.place[1] * SIDE as i32 + y as i32]
    }

    /// Turns a pixel into another material, or into nothing, and reports it.
    pub fn transform(&mut self, [x, y]: [usize; 2], to: Option<Material>, turn: &Turn, stepped: &mut Stepped) {
        let (at, from) = (self.pixel([x, y]), self.tile().content(x, y));
        if from == to {
            return;
        }
        let colour = |material| match turn.coloured {
            true => turn.chemistry.shade(material, turn.dice.throw(Choice::Shade, at)),
            false => [0; 4],
        };
        let grain = to.map(|material| Grain { material, colour: colour(material) });
        self.open().put([x, y], grain, false, turn.chemistry);
        stepped.reacted.push(Reacted { at, from, to });
    }

    /// Drains what has left the level, and frees what is no longer needed.
    pub fn tidy(&mut self, turn: &Turn, stepped: &mut Stepped) {
        if !self.is_changed {
            return;
        }
        if self.outside != [0; 2] {
            for y in 0..SIDE {
                for x in ones((self.tile().soft[y] | self.life().fluid[y]) & self.outside(y)) {
                    stepped.left.push((self.pixel([x, y]), self.tile().materials.get(x, y)));
                    self.open().put([x, y], None, false, turn.chemistry);
                }
            }
        }
        self.open().life.take_if(|life| life.is_empty());
        self.tile.take_if(|tile| tile.is_clear());
    }
}

/// A pixel among some sites: the site's index, and the pixel's column and row in it.
pub(super) type Cell = (usize, [usize; 2]);

/// Exchanges two pixels, either of which may be empty.
#[inline]
pub(super) fn swap(sites: &mut [Site], cells: [Cell; 2], turn: &Turn) {
    let grain = |(site, [x, y]): Cell| sites[site].tile().grain(x, y);
    let (first, second) = (grain(cells[0]), grain(cells[1]));
    for ((site, pixel), grain) in [(cells[1], first), (cells[0], second)] {
        sites[site].open().put(pixel, grain, true, turn.chemistry);
    }
}
