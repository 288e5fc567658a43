//! Carving, with its options.

use triomphe::Arc;

use super::{Ink, Options, Report, kernel};
use crate::brush::Stencil;
use crate::image::Rgba;
use crate::pixel::tile::{Channel, EMPTY, Plane, ones};
use crate::pixel::{Brush, PixelTerrain};
use crate::tile::{Coord, SIDE};

impl PixelTerrain {
    pub(super) fn carve_plainly(&mut self, brush: &Brush, at: [i32; 2]) -> Report {
        if let Some(rim) = brush.rim() {
            self.paint_rim(rim, at);
        }
        let level = self.bounds();
        let (stencil, corner) = brush.stencil(at, level);
        kernel::carve(&mut self.tiles, &stencil, corner, level)
    }

    pub(super) fn carve_with(&mut self, brush: &Brush, at: [i32; 2], options: &Options) -> Report {
        let level = self.bounds();
        let rim_width = options.rim.map_or(0, |(width, _)| width);
        let (stencil, corner) = brush.stencil(at, level.grown(u16::from(rim_width) + 1));
        let mut report = Report::default();
        if options.strength == u8::MAX && !options.count_materials && !options.debris {
            report = kernel::carve(&mut self.tiles, &stencil, corner, level);
        } else {
            for (coord, mask) in stencil.planes(corner, level) {
                self.remove(coord, &mask, options, &mut report);
            }
        }
        if options.specks > 0 && report.removed > 0 {
            for (coord, mask) in self.specks(&stencil, corner, options) {
                self.remove(coord, &mask, options, &mut report);
            }
        }
        if let Some(rim) = brush.rim() {
            self.paint_rim(rim, at);
        }
        if let Some((width, colour)) = options.rim.filter(|_| self.coloured) {
            self.scorch(&stencil, corner, width, colour.0);
        }
        report
    }

    /// Carves one tile under `mask`, with the options that the kernel does not have.
    fn remove(&mut self, coord: Coord, mask: &Plane, options: &Options, report: &mut Report) {
        let Some(tile) = self.tiles.get(coord) else { return };
        let mut removed: Plane = std::array::from_fn(|y| tile.soft[y] & mask[y]);
        let spared = |material| self.hardness(material) > options.strength;
        match &tile.materials {
            Channel::Uniform(material) if spared(*material) => removed = EMPTY,
            Channel::Varied(materials) if options.strength < u8::MAX => {
                for (y, row) in removed.iter_mut().enumerate() {
                    ones(*row).filter(|x| spared(materials[y * SIDE + x])).for_each(|x| *row &= !(1 << x));
                }
            }
            _ => {}
        }
        let count = report.include(coord, &removed);
        if count == 0 && tile.decor().iter().zip(mask).all(|(decor, mask)| decor & mask == 0) {
            return;
        }
        report.removed += count;
        if count > 0 && options.count_materials {
            report.count_materials(tile, &removed);
        }
        if count > 0 && options.debris {
            report.keep_debris(coord, tile, &removed);
        }
        let slot = self.tiles.slot(coord);
        let Some(tile) = slot.as_mut().map(Arc::make_mut) else { return };
        tile.soft.iter_mut().zip(&removed).for_each(|(row, gone)| *row &= !gone);
        tile.clear_decor(mask);
        if tile.is_clear() {
            *slot = None;
        }
    }

    /// Paints a colour-keyed brush's rim, on destructible land alone.
    #[cold]
    fn paint_rim(&mut self, rim: &Brush, at: [i32; 2]) {
        let (colour, (stencil, corner)) = (Ink::Picture.colours(rim, at), rim.stencil(at, self.bounds()));
        for (coord, mut mask) in stencil.planes(corner, self.bounds()) {
            let Some(tile) = self.tiles.get(coord) else { continue };
            mask.iter_mut().zip(&tile.soft).for_each(|(row, soft)| *row &= soft);
            self.recolour(coord, &mask, &colour);
        }
    }

    /// Paints ring after ring around the stencil, each fainter than the last.
    fn scorch(&mut self, stencil: &Stencil, corner: [i64; 2], width: u8, [r, g, b, alpha]: Rgba) {
        let mut grown = stencil.padded(width.into());
        let mut ring = grown.clone();
        let (corner, width) = (corner.map(|v| v - i64::from(width)), u32::from(width));
        for step in 0..width {
            // Sides alone and corners too, in turn, make an octagon: near enough to round.
            grown.grow(step % 2 == 1, &mut ring);
            let colour = [r, g, b, (u32::from(alpha) * (width - step) / width) as u8];
            for (coord, mask) in ring.planes(corner, self.bounds()) {
                self.recolour(coord, &mask, |_| colour);
            }
        }
    }
}
