//! What an edit does besides on living land.
//!
//! The edits themselves know only land. So each is made as on any terrain, and then set right against a copy of the
//! tiles from before it: liquid that it covered is pushed aside, and what it poured stops being solid.

use triomphe::Arc;

use super::{Operation, Options, Report};
use crate::brush::Brush;
use crate::order::Order;
use crate::pixel::life::has_any;
use crate::pixel::living::flier::{Flier, MAX_FLIERS};
use crate::pixel::living::matter::Grain;
use crate::pixel::living::room;
use crate::pixel::tile::{EMPTY, Plane, count, ones};
use crate::pixel::{Filter, Material, PixelTerrain};
use crate::tile::{self, SIDE};

impl PixelTerrain {
    /// Fills the empty pixels under a brush with a material, in its substance's [`ink`](crate::Substance::ink).
    /// A material that has no substance is grey land.
    pub fn pour(&mut self, brush: &Brush, at: impl Into<crate::pixel::Position>, material: Material) -> Report {
        let ink = self.substance(material).map_or([128; 3].into(), |substance| substance.ink());
        self.apply(&super::Edit::fill(brush, at, ink).material(material))
    }

    pub(super) fn edit_living(
        &mut self,
        brush: &Brush,
        at: [i32; 2],
        operation: &Operation,
        options: &Options,
    ) -> Report {
        let on_land = Options { only: Filter { fluids: false, ..options.only }, ..*options };
        match operation {
            Operation::Carve | Operation::Erase => {
                let on_land = Options { debris: options.debris || options.throw.is_some(), ..on_land };
                let mut report = self.edit_land(brush, at, operation, &on_land);
                if options.only.fluids || *operation == Operation::Erase {
                    report.drawn_changed |= self.drain(brush, at, &options.only);
                }
                options.throw.into_iter().for_each(|(material, speed)| self.throw(&report, at, material, speed));
                options.loosen.into_iter().for_each(|ring| self.loosen(brush, at, ring, options, &mut report));
                report
            }
            Operation::Paint(_) => self.edit_land(brush, at, operation, &on_land),
            Operation::Fill(_) | Operation::Convert(_) => {
                self.add_matter(|terrain| terrain.edit_land(brush, at, operation, &on_land))
            }
        }
    }

    /// Has `write` add land or change its materials, and then sets living land right. Other terrain pays nothing.
    pub(crate) fn add_matter(&mut self, write: impl FnOnce(&mut PixelTerrain) -> Report) -> Report {
        let Some(chemistry) = self.living.as_ref().map(|living| living.chemistry.clone()) else { return write(self) };
        let before = self.snapshot();
        let mut report = write(self);
        let (mut written, mut covered) = (Vec::new(), Vec::new());
        self.tiles.changed_since(before.tiles.clock(), |coord, _| written.push(coord));
        for coord in written {
            let Some((old, new)) = before.tiles.get(coord).zip(self.tiles.get(coord)) else { continue };
            let (solid, fluid) = (new.solid(), &new.life().fluid);
            let clashing: Plane = std::array::from_fn(|y| solid[y] & fluid[y]);
            if !has_any(&clashing) {
                continue;
            }
            let Some(new) = self.tiles.slot(coord).as_mut().map(Arc::make_mut) else { continue };
            let [left, top] = tile::rect_of(coord).min;
            for (x, y) in (0..SIDE).flat_map(|y| ones(clashing[y]).map(move |x| (x, y))) {
                let Some(grain) = old.grain(x, y) else { continue };
                // Fluid is poured only where there is room. Land takes the place of gas, and pushes liquid aside.
                if new.soft[y] >> x & 1 != 0 && chemistry.traits(new.materials.get(x, y)).fluid {
                    new.put([x, y], Some(grain), false, &chemistry);
                    report.added = report.added.saturating_sub(1);
                    continue;
                }
                let life = new.life_mut();
                [&mut life.fluid, &mut life.falls, &mut life.mortal, &mut life.agent]
                    .into_iter()
                    .for_each(|plane| plane[y] &= !(1 << x));
                if chemistry.traits(grain.material).falls {
                    covered.push(([left + x as i32, top + y as i32], grain));
                }
            }
        }
        room::displace(self, &before, covered, &chemistry);
        self.sort_since(before.tiles.clock());
        report
    }

    /// Removes the liquid and gas under a brush that are of the filter's materials. Says whether there was any.
    fn drain(&mut self, brush: &Brush, at: [i32; 2], only: &Filter) -> bool {
        let (fluids, (stencil, corner)) =
            (Filter { soft: false, hard: false, fluids: true, ..*only }, brush.stencil(at, self.bounds()));
        let since = self.tiles.clock();
        for (coord, mask) in stencil.planes(corner, self.bounds()) {
            let gone = self.tiles.get(coord).map_or(EMPTY, |tile| fluids.pixels(tile, &mask));
            if has_any(&gone)
                && let Some(tile) = self.tiles.slot(coord)
            {
                Arc::make_mut(tile).life_mut().fluid.iter_mut().zip(gone).for_each(|(row, gone)| *row &= !gone);
            }
        }
        let drained = self.tiles.clock() != since;
        self.sort_since(since);
        drained
    }

    fn throw(&mut self, report: &Report, centre: [i32; 2], material: Material, speed: u8) {
        let Some(living) = self.living.as_deref_mut() else { return };
        let fliers = std::sync::Arc::make_mut(&mut living.fliers);
        let first = fliers.len();
        for (coord, tile) in &report.debris().tiles {
            let [left, top] = tile::rect_of(*coord).min;
            for (x, y) in
                (0..SIDE).flat_map(|y| ones(tile.soft[y]).map(move |x| (x, y))).take(MAX_FLIERS - fliers.len())
            {
                let own = tile.materials.get(x, y);
                let material = if living.chemistry.traits(own).falls { own } else { material };
                let grain = Grain { material, colour: tile.colours.get(x, y) };
                fliers.push(Flier::thrown([left + x as i32, top + y as i32], centre, speed, grain, living.steps));
            }
        }
        // The order decides which lands first, so it must not depend on how the carve went about its work.
        fliers[first..].order_by(|flier| flier.at);
    }

    /// Turns the destructible land within `width` of a brush into `material`, unless it is powder already.
    fn loosen(
        &mut self,
        brush: &Brush,
        at: [i32; 2],
        (width, material): (u8, Material),
        options: &Options,
        report: &mut Report,
    ) {
        let (stencil, corner) = brush.stencil(at, self.bounds().grown(u16::from(width) + 1));
        let since = self.tiles.clock();
        for (block, area) in self.blocks_near(&stencil, corner, width) {
            // It is grown as a rim is, by sides and by corners in turn.
            let mut grown = stencil.excerpt(corner, area);
            let mut spare = grown.clone();
            for step in 0..width {
                grown.grow(step % 2 == 1, &mut spare);
                std::mem::swap(&mut grown, &mut spare);
            }
            for coord in tile::touching(block) {
                let Some(tile) = self.tiles.get(coord) else { continue };
                let (mut mask, (rows, words)) = (EMPTY, grown.in_tile(coord));
                mask[rows].copy_from_slice(words);
                let land = Filter { hard: false, fluids: false, ..options.only }.pixels(tile, &mask);
                let firm =
                    self.yielding(tile, std::array::from_fn(|y| land[y] & !tile.life().falls[y]), options.strength);
                if count(&firm) > 0
                    && let Some(tile) = self.tiles.slot(coord)
                {
                    report.painted += report.include(coord, &firm);
                    Arc::make_mut(tile).materials.set(&firm, material, false);
                }
            }
        }
        self.sort_since(since);
    }
}
