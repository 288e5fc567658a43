//! Pressing many steps that lie almost on top of each other, without drawing each in full.
//!
//! This is branch and bound over time. A tile takes the first step and the last. Then a `hull` of the steps
//! between is tried, and only the rows that it would deepen stay open. Those take the middle step, and each
//! half of the run is dealt with in the same way. What is left out could have deepened nothing, so the print
//! is, bit for bit, that of drawing every step.

use super::hull::{self, Block, Reach, rounding};
use super::step::{Gait, Step};
use crate::ground::SoftGround;
use crate::ground::level::Land;
use crate::ground::press::rasterising::TileRows;
use crate::ground::press::shapes::Kind;
use crate::tile;
use crate::vector::length;

/// The most steps in a run. They are held on the stack, since a press must not allocate.
const RUN: usize = 128;
/// Trying a hull costs more than drawing a step, so one is made only for this many or more.
const LEAST_HULL: usize = 3;
/// Bisecting pays for this many steps or more, of a shape with this radius in texels,
const LEAST_STEPS: u32 = 6;
const LEAST_TEXELS: f64 = 16.0;
/// which takes this many steps to move by its radius.
const STEPS_TO_A_RADIUS: f64 = 8.0;

/// Whether [`press`] is exact here, and likely to be quicker than drawing so many steps in turn.
pub fn pays(gait: &Gait, steps: u32, land: &Land) -> bool {
    let stride = 2.0 * length(gait.half_travel);
    // Nearly every step of a round shape is the deepest somewhere, so there is little to leave out.
    matches!(gait.kind, Kind::Cuboid { .. } | Kind::Stamp { .. })
        && steps >= LEAST_STEPS
        && gait.bound >= LEAST_TEXELS * land.texel
        && stride * STEPS_TO_A_RADIUS <= gait.bound
        // A slope is followed by adding, whose rounding a hull does not allow for.
        && [&land.bare, &land.layer].iter().all(|field| field.map.range()[0] == field.map.range()[1])
}

/// Presses in the steps that `step` gives for each number below `steps`.
#[inline(never)]
pub fn press(ground: &mut SoftGround, gait: &Gait, steps: u32, mut step: impl FnMut(&Land, u32) -> Step) {
    let mut run = [Step::default(); RUN];
    for start in (0..steps).step_by(RUN) {
        let run = &mut run[..RUN.min((steps - start) as usize)];
        run.iter_mut().zip(start..).for_each(|(slot, index)| *slot = step(&ground.land, index));
        press_run(ground, gait, run);
    }
}

fn press_run(ground: &mut SoftGround, gait: &Gait, run: &[Step]) {
    let ([first, between @ .., last], Some(block)) = (run, Block::of(gait, run)) else {
        return run.iter().for_each(|step| step.press(ground, gait, None));
    };
    first.press(ground, gait, None);
    let reach = Reach::new(run, &block);
    for coord in tile::touching(hull::texels(&ground.land, gait, run)) {
        let texels = tile::rect_of(coord);
        let search = Search { gait, block: &block, slack: rounding(&ground.land, gait, run) };
        // Most rows are already as deep as they can go.
        let rows = TileRows::shallower_than(ground, coord, reach.ceiling(&ground.land, texels, search.slack));
        let rows = search.narrow(ground, &run[1..], rows);
        if !rows.is_empty() {
            last.press(ground, gait, Some(&rows));
            search.bisect(ground, between, rows);
        }
    }
}

/// What stays the same throughout one tile.
struct Search<'a> {
    gait: &'a Gait<'a>,
    block: &'a Block,
    slack: f64,
}

impl Search<'_> {
    fn narrow(&self, ground: &SoftGround, run: &[Step], rows: TileRows) -> TileRows {
        if run.len() < LEAST_HULL || rows.is_empty() {
            return rows;
        }
        hull::open_rows(ground, self.gait, run, self.block, self.slack, &rows)
    }

    fn bisect(&self, ground: &mut SoftGround, run: &[Step], rows: TileRows) {
        let rows = self.narrow(ground, run, rows);
        if run.is_empty() || rows.is_empty() {
            return;
        }
        let middle = run.len() / 2;
        run[middle].press(ground, self.gait, Some(&rows));
        self.bisect(ground, &run[..middle], rows);
        self.bisect(ground, &run[middle + 1..], rows);
    }
}
