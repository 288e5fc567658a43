//! Carving, with its options.
//!
//! A carve has up to three steps: the hole, the specks that the hole leaves loose, and the rim around it. The kernel
//! cuts a hole that takes all destructible land and keeps no details. Any other goes through `remove`, a tile at a time.

use triomphe::Arc;

use super::{Ink, Options, Report, kernel};
use crate::pixel::tile::{Channel, EMPTY, Plane, Tile, ones};
use crate::pixel::{Brush, Filter, PixelTerrain};
use crate::tile::{self, Coord, SIDE};
use crate::wide::widest;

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
            let reach = stencil.reach(corner, level);
            for coord in tile::touching(reach) {
                if self.tiles.get(coord).is_some() {
                    self.remove(coord, &stencil.plane(corner, reach, coord), &takes, options, &mut report);
                }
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
    pub(super) fn yielding(&self, tile: &Tile, mut pixels: Plane, strength: u8) -> Plane {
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
        let removed = widest(
            #[inline(always)]
            || self.yielding(tile, takes.pixels(tile, mask), options.strength),
        );
        let count = report.include(coord, &removed);
        // Merely drawn pixels have no layer or material, so an edit that is kept to some land leaves them.
        let is_under_mask =
            |decor: &Plane| decor.iter().zip(mask).fold(0, |any, (decor, mask)| any | decor & mask) != 0;
        let takes_decor = options.only == Filter::ALL && tile.decor.as_deref().is_some_and(is_under_mask);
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
        self.recolour(rim, at, &Ink::Picture, &Filter { hard: false, ..*only }, report);
    }
}
