//! Filling, painting and converting.

use triomphe::Arc;

use super::{Ink, Options, Report};
use crate::image::{Rgba, painted};
use crate::pixel::tile::{EMPTY, Plane, Tile, ones};
use crate::pixel::{Brush, Filter, Layer, Material, PixelTerrain};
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
                let mut kept = tile.solid();
                if options.replace {
                    let replaced = Filter { hard: false, ..options.only }.pixels(tile, &new);
                    kept.iter_mut().zip(replaced).for_each(|(row, replaced)| *row &= !replaced);
                }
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
            // With the new pixels' places cleared, a clear tile has no others, and can store one value for all.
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

    pub(super) fn paint_with(&mut self, brush: &Brush, at: [i32; 2], ink: &Ink, only: &Filter) -> Report {
        let (mut report, colour) = (Report::default(), ink.colours(brush, at));
        let (stencil, corner) = brush.stencil(at, self.bounds());
        for (coord, mask) in stencil.planes(corner, self.bounds()) {
            self.recolour(coord, &mask, only, &colour, &mut report);
        }
        report
    }

    /// Paints one tile's solid pixels under `mask`, and counts them.
    #[inline]
    pub(super) fn recolour(
        &mut self,
        coord: Coord,
        mask: &Plane,
        only: &Filter,
        paint: impl Fn([i32; 2]) -> Rgba,
        report: &mut Report,
    ) {
        let Some(tile) = self.tiles.get(coord) else { return };
        let solid = only.pixels(tile, mask);
        if solid == EMPTY {
            return;
        }
        report.painted += report.include(coord, &solid);
        if self.coloured
            && let Some(tile) = self.tiles.slot(coord)
        {
            change_colours(Arc::make_mut(tile), coord, &solid, |pixel, under| painted(paint(pixel), under));
        }
    }

    pub(super) fn convert_with(&mut self, brush: &Brush, at: [i32; 2], material: Material, only: &Filter) -> Report {
        let mut report = Report::default();
        let (stencil, corner) = brush.stencil(at, self.bounds());
        for (coord, mask) in stencil.planes(corner, self.bounds()) {
            let Some(tile) = self.tiles.get(coord) else { continue };
            let converted = only.pixels(tile, &mask);
            if converted == EMPTY {
                continue;
            }
            report.painted += report.include(coord, &converted);
            let is_all_its_land = converted == tile.solid();
            if let Some(tile) = self.tiles.slot(coord) {
                Arc::make_mut(tile).materials.set(&converted, material, is_all_its_land);
            }
        }
        report
    }
}
