//! Taking one block through all the steps.

use std::cell::Cell;

use super::blur::Blur;
use super::mix::{Mix, MixPlanes, Survey};
use super::plane::{BLOCK, OWN, Plane, Row, rows, runs};
use super::ragged::{CELL, RUN, roughen};
use super::rim::{Surroundings, pile_up};
use super::slump::{Cones, Slope, add, add_eroded, inside};
use crate::ground::layers::prints::{DEPTH_UNIT, PrintTile};
use crate::ground::level::{Land, MAX_SOILS};
use crate::ground::tuning::HIGHEST_WALL;
use crate::lanes::{lanes, lesser};
use crate::rect::Rect;
use crate::tile::{self, Grid, SIDE};
use crate::wide::widest;

/// The drawn surface over a square of texels.
#[derive(Default)]
pub struct Block {
    /// How far each texel is sunk, in metres, row by row. It is negative on a rim.
    pub sunk: [Row; BLOCK],
    /// The highest rim, in metres, or 0.
    pub crest: f32,
}

/// All that the drawn surface depends on.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub land: &'a Land,
    pub prints: &'a Grid<PrintTile>,
    /// The total of snowfall.
    pub fallen: u64,
    /// The blur's radius.
    pub blur: f32,
}

/// The planes that the steps hand on to each other.
#[derive(Default)]
struct Workspace {
    pressed: Plane<u16>,
    mix: Option<MixPlanes>,
    ragged: Plane<f32>,
    cones: Cones,
    /// Once the soils have slumped: the depth, the wall's height and the share that is not print.
    depth: Plane<f32>,
    wall: Plane<f32>,
    outside: Plane<f32>,
}

thread_local! {
    /// Clearing fresh planes would take longer than deriving a block, so a thread keeps its own.
    static WORKSPACE: Cell<Option<Workspace>> = const { Cell::new(None) };
}

impl Source<'_> {
    /// How many texels the blur reaches: its radius, rounded up.
    #[inline]
    pub fn taps(&self) -> u16 {
        let whole = self.blur as u16;
        whole + u16::from(f32::from(whole) < self.blur)
    }

    /// How far a pressed texel can move the surface. It is at most 32 texels.
    #[inline]
    pub fn influence(&self) -> u16 {
        self.land.soils.reach.influence(self.taps())
    }

    /// Works out the block whose first texel is `corner`.
    pub fn derive(&self, corner: [i32; 2], block: &mut Block) {
        // A thread that is ending may have dropped its workspace already.
        let mut workspace = WORKSPACE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        widest(
            #[inline(always)]
            || self.derive_in(&mut workspace, corner, block),
        );
        _ = WORKSPACE.try_with(|kept| kept.set(Some(workspace)));
    }

    #[inline(always)]
    fn derive_in(&self, workspace: &mut Workspace, corner: [i32; 2], block: &mut Block) {
        let Workspace { pressed, mix, ragged, cones, depth, wall, outside } = workspace;
        let (soils, reach, taps) = (&self.land.soils, self.land.soils.reach, self.taps());
        let texel = (self.land.texel / DEPTH_UNIT) as f32;

        // The blurs read `near`. Slumping only makes prints shallower, so if nothing is pressed there all is flat.
        let (near, smoothed) = (OWN.grown(reach.rim.max(taps)), OWN.grown(taps));
        self.read_pressed(corner, pressed);
        let deepest = deepest(pressed, near.grown(reach.ragged));
        if deepest == 0 {
            *block = Block::default();
            return;
        }

        // Slumping reads `window`, which is the smaller the shallower the prints are.
        let survey = Survey::of(soils, Rect::new(corner, OWN.size()).grown(self.influence()));
        let mut slopes = [None; MAX_SOILS];
        for (index, soil) in soils.parts().enumerate().filter(|(index, _)| survey.present[*index]) {
            slopes[index] = Slope::of(soil.repose, texel);
        }
        let slump = slopes.iter().flatten().map(|slope| slope.reach(deepest, taps)).max().unwrap_or(0);
        let margin = [RUN, CELL].map(|unit| usize::from(reach.rim.max(taps) + slump).next_multiple_of(unit) as i32);
        let window = Rect { min: margin.map(|margin| -margin), max: margin.map(|margin| BLOCK as i32 + margin) };
        let mix = Mix::over(soils, &survey, corner, window, mix);
        roughen(pressed, corner, window, mix.roughness, reach.ragged, ragged);

        // Each soil slumps alone and the results are blended, so that a border between soils makes no step.
        clear(depth, near);
        clear(wall, smoothed);
        for index in (0..MAX_SOILS).filter(|&index| survey.present[index]) {
            let share = mix.shares[index];
            if let Some(slope) = slopes[index] {
                cones.seed(ragged, window, slope);
                cones.sweep(window, near, slope);
                add_eroded(&cones.depths, Some(ragged), near, slope, share, depth);
                add_eroded(&cones.walls, None, smoothed, slope, share, wall);
            } else {
                // One that never slumps adds no wall.
                for z in rows(near) {
                    for x in runs(near, BLOCK) {
                        add(depth, x, z, share, *ragged.run(x, z));
                    }
                }
            }
        }
        if reach.slump > 0 {
            clear_before_level(depth, corner, near);
            clear_before_level(wall, corner, smoothed);
        }

        let mut narrow = Blur::narrow(self.blur, taps);
        let mut sunk = narrow.of(depth);
        if reach.rim > 0 {
            for z in rows(near) {
                for x in runs(near, BLOCK) {
                    let depths: Row = *depth.run(x, z);
                    outside.set::<BLOCK>(x, z, lanes(|lane| 1.0 - inside(depths[lane])));
                }
            }
            let walls = if slump > 0 { narrow.of(capped(wall, smoothed)) } else { [[0.0; BLOCK]; BLOCK] };
            let mut wide = Blur::wide(mix.rim, reach.rim);
            let (hole, room) = (&wide.of(depth), &wide.of(outside));
            let around = Surroundings { wall: &walls, outside: &narrow.of(outside), hole, room };
            pile_up(&mut sunk, around, &mix, corner, texel);
        }

        let mut least: Row = [0.0; BLOCK];
        for (metres, units) in block.sunk.iter_mut().zip(&sunk) {
            *metres = lanes(|lane| units[lane] * DEPTH_UNIT as f32);
            least = lanes(|lane| lesser(metres[lane], least[lane]));
        }
        block.crest = -least.into_iter().fold(0.0, lesser);
    }

    /// Reads the depths as they stand now, as far out as they have influence. They are zero where there is no tile.
    #[inline(always)]
    fn read_pressed(&self, corner: [i32; 2], pressed: &mut Plane<u16>) {
        let read = OWN.grown(self.influence());
        // A run that is in line with the blocks lies in one tile.
        for x in runs(Rect { min: [read.min[0] & -(BLOCK as i32), 0], ..read }, BLOCK) {
            let mut z = read.min[1];
            while z < read.max[1] {
                let first = [corner[0] + x, corner[1] + z];
                let (coord, [column, row]) = tile::locate(first);
                let end = read.max[1].min(z + (SIDE - row) as i32);
                match self.land.bounds().contains(first).then(|| self.prints.get(coord)).flatten() {
                    None => (z..end).for_each(|z| pressed.set(x, z, [0; BLOCK])),
                    Some(tile) => {
                        let refilled = tile.refilled(self.fallen);
                        for (z, stored) in (z..end).zip(&tile.depths.as_chunks::<SIDE>().0[row..]) {
                            let stored: [u16; BLOCK] = stored.as_chunks().0[column / BLOCK];
                            pressed.set::<BLOCK>(x, z, lanes(|lane| stored[lane].saturating_sub(refilled)));
                        }
                    }
                }
                z = end;
            }
        }
    }
}

/// The greatest depth in a rectangle that is at least a run wide.
#[inline(always)]
fn deepest(pressed: &Plane<u16>, texels: Rect) -> u16 {
    let mut deepest = [0; BLOCK];
    for x in runs(texels, BLOCK) {
        // The last run is moved back so that it ends with the rectangle.
        let x = x.min(texels.max[0] - BLOCK as i32);
        for z in rows(texels) {
            let depths = pressed.run::<BLOCK>(x, z);
            deepest = lanes(|lane| depths[lane].max(deepest[lane]));
        }
    }
    deepest.into_iter().fold(0, u16::max)
}

#[inline(always)]
fn clear(plane: &mut Plane<f32>, texels: Rect) {
    for x in runs(texels, BLOCK) {
        for z in rows(texels) {
            plane.set(x, z, [0.0; BLOCK]);
        }
    }
}

/// The renderer has no page before the level's corner in which to keep what slumped there.
fn clear_before_level(plane: &mut Plane<f32>, corner: [i32; 2], texels: Rect) {
    if corner[0] + texels.min[0] < 0 || corner[1] + texels.min[1] < 0 {
        for z in rows(texels) {
            for x in (texels.min[0]..texels.max[0]).filter(|x| corner[0] + x < 0 || corner[1] + z < 0) {
                plane.set(x, z, [0.0]);
            }
        }
    }
}

/// Walls, held to the most that one counts for.
#[inline(always)]
fn capped(walls: &mut Plane<f32>, texels: Rect) -> &Plane<f32> {
    for z in rows(texels) {
        for x in runs(texels, BLOCK) {
            let heights: Row = *walls.run(x, z);
            walls.set::<BLOCK>(x, z, lanes(|lane| lesser(heights[lane], HIGHEST_WALL)));
        }
    }
    walls
}
