//! Writing a rectangle of living land.
//!
//! A write knows only land. So the liquid and gas are lifted out of the tiles that it touches, and then put back, or
//! replaced by those that the buffers hold.

use triomphe::Arc;

use super::Pixels;
use super::part::Part;
use crate::pixel::living::chemistry::Chemistry;
use crate::pixel::living::matter::Grain;
use crate::pixel::tile::{EMPTY, Tile};
use crate::pixel::{Material, PixelTerrain};
use crate::tile::SIDE;

impl PixelTerrain {
    /// Has `write_land` write a part of a tile, and sees to its liquid and gas.
    pub(super) fn write_living(
        &mut self,
        part: &Part,
        pixels: Pixels<'_>,
        chemistry: &Chemistry,
        write_land: impl FnOnce(&mut PixelTerrain),
    ) {
        let (before, since) = (self.tiles.get(part.coord).cloned(), self.tiles.clock());
        let fluids: Vec<_> = (0..SIDE * SIDE)
            .map(|index| [index % SIDE, index / SIDE])
            .filter_map(|pixel| Some((pixel, fluid_after(before.as_deref(), part, pixels, chemistry, pixel)?)))
            .collect();
        let had_fluid = before.as_ref().is_some_and(|tile| tile.life().fluid != EMPTY);
        if had_fluid && let Some(tile) = self.tiles.slot(part.coord) {
            Arc::make_mut(tile).life_mut().fluid = EMPTY;
        }
        write_land(self);
        let moved = before.as_ref().map(|tile| tile.life()).filter(|life| life.is_moving());
        if !fluids.is_empty() || moved.is_some() {
            let tile = Arc::make_mut(self.tiles.slot(part.coord).get_or_insert_with(Arc::default));
            for (pixel, Grain { material, colour }) in fluids {
                let colour = if self.coloured { colour } else { [0; 4] };
                tile.put(pixel, Some(Grain { material, colour }), false, chemistry);
            }
            // As with any edit, speeds are left as they were, even in a tile that has lost all else.
            tile.life_mut().speed = moved.map_or([EMPTY; 3], |life| life.speed);
        }
        self.sort_since(since);
    }
}

/// The liquid or gas that a pixel of the tile is to have.
fn fluid_after(
    old: Option<&Tile>,
    part: &Part,
    pixels: Pixels<'_>,
    chemistry: &Chemistry,
    [x, y]: [usize; 2],
) -> Option<Grain> {
    let was = old.filter(|tile| tile.life().fluid[y] >> x & 1 != 0).and_then(|tile| tile.grain(x, y));
    if !(part.columns.contains(&x) && part.rows.contains(&y)) {
        return was;
    }
    let index = part.span(y).start + x - part.columns.start;
    let written = pixels.materials.map(|ids| Material::new(ids[index]));
    let material = match pixels.solidity.map(|solidity| solidity[index]) {
        // The shape stays, and so does fluid, unless it is given another fluid's material.
        None => written.filter(|&material| chemistry.traits(material).fluid).unwrap_or(was?.material),
        Some(Pixels::EMPTY) => written.or(was.map(|grain| grain.material))?,
        Some(_) => return None,
    };
    let kept =
        || was.filter(|grain| grain.material == material).map_or(chemistry.shade(material, 128), |grain| grain.colour);
    let colour = pixels.rgba.map_or_else(kept, |rgba| rgba.as_chunks().0[index]);
    chemistry.traits(material).fluid.then_some(Grain { material, colour })
}
