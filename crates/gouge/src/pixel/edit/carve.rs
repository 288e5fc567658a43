//! Carving, with its options.
//!
//! A carve has up to three steps: the hole, the specks that the hole leaves loose, and the rim around it. The kernel
//! cuts a hole that takes all destructible land and keeps no details. Any other goes through `remove`, a tile at a time.

use triomphe::Arc;

use super::{Ink, Options, Report, kernel};
use crate::brush::Stencil;
use crate::image::Colour;
use crate::pixel::tile::{Channel, EMPTY, Plane, Tile, ones};
use crate::pixel::{Brush, Filter, PixelTerrain};
use crate::tile::{Coord, SIDE};

impl PixelTerrain {
    pub(super) fn carve_plainly(&mut self, brush: &Brush, at: [i32; 2]) -> Report {
        let level = self.bounds();
        let (stencil, corner) = brush.stencil(at, level);
        let mut report = kernel::carve(&mut self.tiles, &stencil, corner, level);
        if let Some(rim) = brush.rim() {
            self.paint_rim(rim, at, &Filter::ALL, &mut report);
        }
        report
    }

    /// `takes` is the land that it may remove.
    pub(super) fn carve_with(&mut self, brush: &Brush, at: [i32; 2], takes: Filter, options: &Options) -> Report {
        let level = self.bounds();
        let rim_width = options.rim.map_or(0, |(width, _)| width);
        // A brush just outside the level still scorches it, and borders on its specks.
        let (stencil, corner) = brush.stencil(at, level.grown(u16::from(rim_width) + 1));
        let mut report = Report::default();
        let takes_all_soft_land = !takes.hard && options.only == Filter::ALL && options.strength == u8::MAX;
        if takes_all_soft_land && !options.count_materials && !options.debris {
            report = kernel::carve(&mut self.tiles, &stencil, corner, level);
        } else {
            for (coord, mask) in stencil.planes(corner, level) {
                self.remove(coord, &mask, &takes, options, &mut report);
            }
        }
        if options.specks > 0 && report.removed > 0 {
            for (coord, mask) in self.specks(&stencil, corner, options) {
                self.remove(coord, &mask, &takes, options, &mut report);
            }
        }
        if let Some(rim) = brush.rim() {
            self.paint_rim(rim, at, &options.only, &mut report);
        }
        if let Some(rim) = options.rim {
            self.scorch(&stencil, corner, rim, &options.only, &mut report);
        }
        report
    }

    /// Those of a tile's `pixels` whose material is no harder than `strength`.
    #[inline]
    fn yielding(&self, tile: &Tile, mut pixels: Plane, strength: u8) -> Plane {
        let spared = |material| self.hardness(material) > strength;
        match &tile.materials {
            Channel::Uniform(material) if spared(*material) => pixels = EMPTY,
            Channel::Varied(materials) if strength < u8::MAX => {
                for (y, row) in pixels.iter_mut().enumerate() {
                    for x in ones(*row).filter(|x| spared(materials[y * SIDE + x])) {
                        *row &= !(1 << x);
                    }
                }
            }
            _ => {}
        }
        pixels
    }

    /// Carves one tile under `mask`, with the options that the kernel does not have.
    fn remove(&mut self, coord: Coord, mask: &Plane, takes: &Filter, options: &Options, report: &mut Report) {
        let Some(tile) = self.tiles.get(coord) else { return };
        let removed = self.yielding(tile, takes.pixels(tile, mask), options.strength);
        let count = report.include(coord, &removed);
        // Merely drawn pixels have no layer or material, so an edit that is kept to some land leaves them.
        let takes_decor =
            options.only == Filter::ALL && tile.decor().iter().zip(mask).any(|(decor, mask)| decor & mask != 0);
        // Asking for the slot would count as a change, and copy a shared tile.
        if count == 0 && !takes_decor {
            return;
        }
        report.drawn_changed = true;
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
        if takes.hard {
            tile.clear_hard(&removed);
        }
        if takes_decor {
            tile.clear_decor(mask);
        }
        if tile.is_clear() {
            *slot = None;
        }
    }

    /// Paints a colour-keyed brush's rim, on destructible land alone.
    #[cold]
    fn paint_rim(&mut self, rim: &Brush, at: [i32; 2], only: &Filter, report: &mut Report) {
        let (colour, (stencil, corner)) = (Ink::Picture.colours(rim, at), rim.stencil(at, self.bounds()));
        for (coord, mask) in stencil.planes(corner, self.bounds()) {
            self.recolour(coord, &mask, &Filter { hard: false, ..*only }, &colour, report);
        }
    }

    /// Paints ring after ring around the stencil, each fainter than the last. A terrain with no colours
    /// still counts them, so that a server's reports are the same as its clients'.
    fn scorch(&mut self, stencil: &Stencil, corner: [i64; 2], rim: (u8, Colour), only: &Filter, report: &mut Report) {
        let (width, Colour([r, g, b, alpha])) = rim;
        let mut grown = stencil.padded(width.into());
        let mut ring = grown.clone();
        let corner = corner.map(|v| v - i64::from(width));
        let width = u32::from(width);
        for step in 0..width {
            // Sides alone and corners too, in turn, make an octagon: near enough to round.
            grown.grow(step % 2 == 1, &mut ring);
            let colour = [r, g, b, (u32::from(alpha) * (width - step) / width) as u8];
            for (coord, mask) in ring.planes(corner, self.bounds()) {
                self.recolour(coord, &mask, only, |_| colour, report);
            }
        }
    }
}
