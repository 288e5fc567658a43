//! Letting soil that is too steep slide as time passes, and holding it back with a blade.
//!
//! What changes in one step is restless in the next, and a tile with nothing restless costs nothing.

use super::slope::{FAR, Slope};
use super::{Footprint, Sliding, Taking};
use crate::ground::SoftGround;
use crate::ground::weather::state::SECOND;
use crate::rect::Rect;
use crate::tile::{self, Coord, EMPTY, Plane, Reading, SIDE};
use crate::wide::widest;

/// The time of a step, in the weather's units.
const STEP: u64 = SECOND / 60;
/// A blade holds soil back for between one and two of these after its last push.
const CYCLE: u64 = 8 * STEP;
/// The most steps that one call takes: a minute's worth.
const MOST_STEPS: u64 = 3600;

impl SoftGround {
    /// Whether moved soil is still finding its repose. While it is, keep calling [`advance`](Self::advance).
    pub fn is_sliding(&self) -> bool {
        self.has_moved_soil() && !self.sliding.follows && !self.awake_tiles().0.is_empty()
    }

    /// Lets some of the weather's time pass.
    pub(in crate::ground) fn slide_for(&mut self, time: u64) {
        if !self.has_moved_soil() || self.sliding.follows {
            return;
        }
        let before = self.weather.now.extras.sliding;
        let (mut steps, mut phase) = ((before / STEP + 1..=(before + time) / STEP).take(MOST_STEPS as usize), 0);
        loop {
            (self.sliding.awake, self.sliding.reading) = self.awake_tiles();
            if self.sliding.awake.is_empty() {
                break;
            }
            let Some(step) = steps.next() else {
                phase = (before + time) % CYCLE;
                break;
            };
            self.begin_moving();
            for coord in self.sliding.awake.clone() {
                if (step * STEP).is_multiple_of(CYCLE) {
                    self.release(coord);
                }
                self.slide_in(coord);
            }
        }
        if phase != before {
            self.weather.now.extras.sliding = phase;
            self.weather.elapsed = self.weather.elapsed.saturating_add(1);
        }
    }

    fn awake_tiles(&self) -> (Vec<Coord>, Reading) {
        let (tiles, Sliding { mut reading, mut awake, .. }) = (&self.layers.moved.tiles, self.sliding.clone());
        tiles.changed_since(reading.advance(tiles).since.unwrap_or(0), |coord, _| awake.push(coord));
        awake.sort_unstable();
        awake.dedup();
        awake.retain(|&coord| tiles.get(coord).is_some_and(|tile| tile.is_awake()));
        (awake, reading)
    }

    /// Keeps soil from sliding into a footprint for a short while.
    pub(super) fn hold(&mut self, footprint: &Footprint) {
        // With no margin, soil would pass between the corners of texels, or slide in under the edge to be cut again.
        let half = footprint.half.map(|half| (half + self.land.texel) as f32);
        let texels = footprint.texels(&self.land, 2.0 * self.land.texel);
        for coord in tile::touching(texels) {
            let (part, mut plane): (_, Plane) = (tile::rect_of(coord).intersection(texels), EMPTY);
            for z in part.min[1]..part.max[1] {
                // Along a row, each pair of sides is a stretch, and the footprint is where they overlap.
                let (first, step) = footprint.locate(&self.land, [part.min[0], z]);
                let [mut from, mut to] = [0.0, part.size()[0] as f32];
                for side in 0..2 {
                    let step = step[side].abs().max(1e-9).copysign(step[side]);
                    let (middle, reach) = (-first[side] / step, half[side] / step.abs());
                    (from, to) = (from.max((middle - reach).ceil()), to.min((middle + reach).floor() + 1.0));
                }
                if from < to {
                    plane[z as usize % SIDE] = tile::run(from as u32, to as u32) << (part.min[0] as usize % SIDE);
                }
            }
            let held = self.layers.moved.tiles.get(coord).map_or(&EMPTY, |tile| &tile.held[0]);
            if plane.iter().zip(held).any(|(new, old)| new & !old != 0) {
                self.open_moved(coord).held[0].iter_mut().zip(plane).for_each(|(old, new)| *old |= new);
            }
        }
    }

    /// Lets go of what no blade has held for a whole cycle.
    fn release(&mut self, coord: Coord) {
        if self.layers.moved.tiles.get(coord).is_none_or(|tile| tile.held == [EMPTY; 2]) {
            return;
        }
        let ([left, top], tile) = (tile::rect_of(coord).min, self.open_moved(coord));
        let [lately, before] = tile.held;
        tile.held = [EMPTY, lately];
        let freed = (0..).zip(lately.into_iter().zip(before)).map(|(z, (lately, before))| match before & !lately {
            0 => Rect::default(),
            row => Rect {
                min: [left + row.trailing_zeros() as i32, top + z],
                max: [left + row.ilog2() as i32 + 1, top + z + 1],
            },
        });
        self.wake(freed.fold(Rect::default(), |all, row| all.union(row)));
    }

    fn slide_in(&mut self, coord: Coord) {
        let Some(restless) = self.layers.moved.tiles.get(coord).map(|tile| tile.restless) else { return };
        if restless.is_empty() {
            return;
        }
        self.open_moved(coord).restless = Rect::default();
        let corner = tile::rect_of(coord).min;
        let restless = Rect::new([0, 1].map(|axis| corner[axis] + restless.min[axis]), restless.size());
        let texels = restless.grown(FAR).intersection(self.land.bounds());
        let amounts = widest(
            #[inline(always)]
            || Slope::of(self, texels).settle(),
        );
        if let Some(mut amounts) = amounts {
            self.shift(texels, &mut amounts, Taking::Soil);
        }
    }
}
