//! Reading a rectangle into a caller's buffer.

use bytemuck::Pod;

use super::part::{Part, Rows};
use super::pixels::check_length;
use super::rows::{mask_colours, mask_materials, spread_solidity};
use crate::error::Error;
use crate::image::Rgba;
use crate::pixel::PixelTerrain;
use crate::pixel::tile::Tile;
use crate::rect::Rect;
use crate::tile::SIDE;

impl PixelTerrain {
    /// The solidity of each pixel of `rect`, written to `out` row by row at a byte a pixel: 0 if it is empty or
    /// outside the level, 1 if it is destructible and 2 if it is indestructible. [`Pixels`](crate::Pixels) names
    /// the three. It fails if `out` is of any other length.
    pub fn read_solidity(&self, rect: Rect, out: &mut [u8]) -> Result<(), Error> {
        check_length("out.len()", out, rect, 1)?;
        self.read(rect, out, |tile, part, out| {
            let hard = tile.hard();
            each_row(part, out, |y, row| spread_solidity(tile.soft[y], hard[y], row));
        });
        Ok(())
    }

    /// The [`Material`](crate::Material) id of each pixel of `rect`, written to `out` row by row, and 0 where there
    /// is no land, liquid or gas. It fails if `out` is of any other length.
    pub fn read_materials(&self, rect: Rect, out: &mut [u8]) -> Result<(), Error> {
        check_length("out.len()", out, rect, 1)?;
        self.read(rect, out, |tile, part, out| {
            let (mut materials, matter) = (Rows::of(&tile.materials), tile.matter());
            each_row(part, out, |y, row| mask_materials(materials.row(y), matter[y], row));
        });
        Ok(())
    }

    /// The land's colours in `rect`, as [`colour`](Self::colour) gives them, written to `out` at
    /// four bytes a pixel. With [`PixelChanges::rects`](crate::PixelChanges::rects), this is all
    /// that another renderer needs. It fails if `out` is of any other length.
    pub fn read_rgba(&self, rect: Rect, out: &mut [u8]) -> Result<(), Error> {
        check_length("out.len()", out, rect, 4)?;
        self.read::<Rgba>(rect, out.as_chunks_mut().0, |tile, part, out| {
            let (mut colours, drawn) = (Rows::of(&tile.colours), tile.drawn());
            each_row(part, out, |y, row| match drawn[y] {
                u64::MAX => *row = *colours.row(y),
                // The stored colours of an empty row are not fetched from memory.
                0 => *row = [[0; 4]; SIDE],
                bits => mask_colours(colours.row(y), bits, row),
            });
        });
        Ok(())
    }

    /// Has `read_tile` fill in each part that has a tile, and zeroes the rest.
    fn read<V: Pod>(&self, rect: Rect, out: &mut [V], read_tile: impl Fn(&Tile, &Part, &mut [V])) {
        let overhangs = rect.intersection(self.bounds()) != rect;
        if overhangs {
            bytemuck::fill_zeroes(out);
        }
        for part in Part::all(rect, self.bounds()) {
            match self.tiles.get(part.coord) {
                Some(tile) => read_tile(tile, &part, out),
                None if overhangs => {}
                None => each_row(&part, out, |_, row| *row = [V::zeroed(); SIDE]),
            }
        }
    }
}

/// Has `fill` write each of a part's rows at the tile's full width, and keeps the part's columns.
#[inline(always)]
fn each_row<V: Pod>(part: &Part, out: &mut [V], mut fill: impl FnMut(usize, &mut [V; SIDE])) {
    let mut spare = [V::zeroed(); SIDE];
    for y in part.rows.clone() {
        let out = &mut out[part.span(y)];
        match out.first_chunk_mut() {
            Some(whole) => fill(y, whole),
            None => {
                fill(y, &mut spare);
                out.copy_from_slice(&spare[part.columns.clone()]);
            }
        }
    }
}
