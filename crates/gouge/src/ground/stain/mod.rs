//! Stains: colour on the ground, which lasts until snow hides it.

pub(crate) mod tile;

use triomphe::Arc as Shared;

use self::tile::StainTile;
use crate::tile::{Coord, Grid};

#[derive(Clone, Default)]
pub(crate) struct Stains {
    /// Made by the first stain, and kept from then on, since cursors read its clock.
    pub tiles: Option<Grid<StainTile>>,
    /// The highest that has been met.
    pub tick: u32,
    pub author: u16,
}

impl Stains {
    pub fn get(&self, coord: Coord) -> Option<&Shared<StainTile>> {
        self.tiles.as_ref()?.get(coord)
    }

    /// The grid, for writing, in a level of `texels`.
    pub fn grid(&mut self, texels: [u32; 2]) -> &mut Grid<StainTile> {
        self.tiles.get_or_insert_with(|| Grid::new(texels))
    }

    /// Writes a tile's slot, unless it is empty and stays so.
    pub fn put(&mut self, texels: [u32; 2], coord: Coord, tile: Option<Shared<StainTile>>) {
        if tile.is_some() || self.get(coord).is_some() {
            *self.grid(texels).slot(coord) = tile;
        }
    }
}
