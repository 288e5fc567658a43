//! Filling and painting.

use triomphe::Arc;

use super::{Ink, Options, Report};
use crate::image::{Rgba, painted};
use crate::pixel::tile::{EMPTY, Plane, Tile, ones};
use crate::pixel::{Brush, Layer, PixelTerrain};
use crate::tile::{self, Coord, SIDE};

/// Replaces each colour under `mask` with what `change` makes of it and its place in the level.
#[inline]
fn change_colours(tile: &mut Tile, coord: Coord, mask: &Plane, change: impl Fn([i32; 2], Rgba) -> Rgba) {
    let ([left, top], colours) = (tile::rect_of(coord).min, tile.colours.values_mut());
    for (y, row) in colours.chunks_exact_mut(SIDE).enumerate() {
        ones(mask[y]).for_each(|x| row[x] = change([left + x as i32, top + y as i32], row[x]));
    }
}

impl PixelTerrain {
    pub(super) fn fill_with(&mut self, brush: &Brush, at: [i32; 2], ink: &Ink, options: &Options) -> Report {
        let (mut report, colour) = (Report::default(), ink.colours(brush, at));
        let (stencil, corner) = brush.stencil(at, self.bounds());
        // The last tile that came out uniform, which the next like it can share.
        let mut uniform: Option<Arc<Tile>> = None;
        for (coord, mut new) in stencil.planes(corner, self.bounds()) {
            if let Some(tile) = self.tiles.get(coord) {
                let kept = if options.replace { *tile.hard() } else { tile.solid() };
                new.iter_mut().zip(kept).for_each(|(row, kept)| *row &= !kept);
            }
            if new == EMPTY {
                continue;
            }
            report.added += report.include(coord, &new);
            let shared = self.tiles.slot(coord).get_or_insert_with(Arc::default);
            let tile = Arc::make_mut(shared);
            tile.clear_decor(&new);
            tile.soft.iter_mut().zip(new).for_each(|(row, new)| *row &= !new);
            let alone = tile.is_clear();
            let layer = match options.layer {
                Layer::Destructible => &mut tile.soft,
                Layer::Indestructible => Arc::make_mut(tile.hard.get_or_insert_with(|| Arc::new(EMPTY))),
            };
            layer.iter_mut().zip(new).for_each(|(row, new)| *row |= new);
            tile.materials.set(&new, options.material, alone);
            match ink {
                _ if !self.coloured => {}
                Ink::Colour(colour) => tile.colours.set(&new, colour.0, alone),
                _ => change_colours(tile, coord, &new, |pixel, _| colour(pixel)),
            }
            match &uniform {
                Some(twin) if twin.is_same(tile) => *shared = twin.clone(),
                _ if tile.is_uniform() => uniform = Some(shared.clone()),
                _ => {}
            }
        }
        report
    }

    pub(super) fn paint_with(&mut self, brush: &Brush, at: [i32; 2], ink: &Ink) -> Report {
        let (mut report, colour) = (Report::default(), ink.colours(brush, at));
        let (stencil, corner) = brush.stencil(at, self.bounds());
        for (coord, mask) in stencil.planes(corner, self.bounds()) {
            let solid = self.recolour(coord, &mask, &colour);
            report.painted += report.include(coord, &solid);
        }
        report
    }

    /// Paints one tile's solid pixels under `mask`, and returns them.
    #[inline]
    pub(super) fn recolour(&mut self, coord: Coord, mask: &Plane, paint: impl Fn([i32; 2]) -> Rgba) -> Plane {
        let Some(tile) = self.tiles.get(coord) else { return EMPTY };
        let mut solid = tile.solid();
        solid.iter_mut().zip(mask).for_each(|(row, mask)| *row &= mask);
        if self.coloured
            && solid != EMPTY
            && let Some(tile) = self.tiles.slot(coord)
        {
            change_colours(Arc::make_mut(tile), coord, &solid, |pixel, under| painted(paint(pixel), under));
        }
        solid
    }
}
