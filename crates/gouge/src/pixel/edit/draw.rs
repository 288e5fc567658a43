//! Filling, painting and converting.

use triomphe::Arc;

use super::tint::tint;
use super::twins::Twins;
use super::{Ink, Options, Report};
use crate::image::{Rgba, painted};
use crate::pixel::tile::{Channel, EMPTY, Plane, Tile, ones};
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
        let mut twins = Twins::default();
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
            twins.share(shared);
        }
        report
    }

    pub(super) fn paint_with(&mut self, brush: &Brush, at: [i32; 2], ink: &Ink, only: &Filter) -> Report {
        let mut report = Report::default();
        self.recolour(brush, at, ink, only, &mut report);
        report
    }

    /// Paints the solid pixels under a brush, and counts them.
    pub(super) fn recolour(&mut self, brush: &Brush, at: [i32; 2], ink: &Ink, only: &Filter, report: &mut Report) {
        let (colour, coloured) = (ink.colours(brush, at), self.coloured);
        let paint = |tile: &mut Tile, coord: Coord, solid: &Plane| match (ink, &tile.colours) {
            // A tile of one colour that is painted whole is still of one colour.
            (Ink::Colour(paint), &Channel::Uniform(under)) if *solid == tile.drawn() => {
                tile.colours = Channel::Uniform(painted(paint.0, under));
            }
            (Ink::Colour(paint), &Channel::Uniform(under)) if painted(paint.0, under) == under => {}
            (Ink::Colour(paint), _) => tint(tile.colours.values_mut(), solid, paint.0),
            _ => change_colours(tile, coord, solid, |pixel, under| painted(colour(pixel), under)),
        };
        self.change_land(brush, at, only, report, coloured.then_some(paint));
    }

    pub(super) fn convert_with(&mut self, brush: &Brush, at: [i32; 2], material: Material, only: &Filter) -> Report {
        let mut report = Report::default();
        let convert = |tile: &mut Tile, _: Coord, converted: &Plane| {
            let is_all_its_matter = *converted == tile.matter();
            tile.materials.set(converted, material, is_all_its_matter);
        };
        self.change_land(brush, at, only, &mut report, Some(convert));
        report
    }

    /// Counts as painted the land that `only` sees under a brush, and gives `change` each tile that has some.
    fn change_land(
        &mut self,
        brush: &Brush,
        at: [i32; 2],
        only: &Filter,
        report: &mut Report,
        change: Option<impl Fn(&mut Tile, Coord, &Plane)>,
    ) {
        let (stencil, corner) = brush.stencil(at, self.bounds());
        let (reach, mut twins) = (stencil.reach(corner, self.bounds()), Twins::default());
        for coord in tile::touching(reach) {
            let Some(tile) = self.tiles.get(coord) else { continue };
            let land = only.pixels(tile, &stencil.plane(corner, reach, coord));
            let count = report.include(coord, &land);
            report.painted += count;
            if count > 0
                && let Some(change) = &change
                && let Some(shared) = self.tiles.slot(coord)
            {
                change(Arc::make_mut(shared), coord, &land);
                twins.share(shared);
            }
        }
    }
}
