//! Debris that stays: pixels that fly free of the grid, and join it again where they land.
//!
//! Places and velocities are in fixed point, so every machine agrees. A flier moves at most a pixel at a time, along
//! one axis and then the other, so it passes no wall, however thin or slanted.

use super::barriers::Barriers;
use super::chemistry::Chemistry;
use super::flier::{FASTEST, FINE, Flier, SKY};
use super::matter::Grain;
use super::room;
use super::stepped::Stepped;
use crate::pixel::{Material, PixelTerrain};

/// In fine steps a step squared, as for falling powder.
const GRAVITY: i32 = FINE / 4;

impl Flier {
    /// Flies for a step, and says whether it has come down on something.
    fn fly(&mut self, is_closed: impl Fn([i32; 2]) -> bool) -> bool {
        self.velocity[1] = (self.velocity[1] + GRAVITY).min(FASTEST);
        let parts = self.velocity[0].abs().max(self.velocity[1].abs()) / FINE + 1;
        for _ in 0..parts {
            for axis in 0..2 {
                let mut next = *self;
                next.at[axis] += self.velocity[axis] / parts;
                if next.pixel() == self.pixel() || !is_closed(next.pixel()) {
                    self.at = next.at;
                } else if axis == 1 && self.velocity[1] > 0 {
                    self.velocity = [0; 2];
                    return true;
                } else {
                    // A wall or a ceiling only takes its speed, so nothing sticks there.
                    self.velocity[axis] = 0;
                }
            }
        }
        false
    }
}

/// Land, liquid and solid edges do, and gas does not.
fn stops_fliers(terrain: &PixelTerrain, chemistry: &Chemistry, [x, y]: [i32; 2]) -> bool {
    let [width, height] = terrain.bounds().max;
    let [left, right, top, bottom] = terrain.edges.sides();
    let is_beyond_a_wall =
        (x < 0 && left) || (x >= width && right) || (y < 0 && top) || (y >= height && bottom) || y <= -SKY;
    let is_gas = |material| chemistry.traits(material).fluid && !chemistry.traits(material).falls;
    is_beyond_a_wall || terrain.material([x, y]).is_some_and(|material| terrain.is_solid([x, y]) || !is_gas(material))
}

impl PixelTerrain {
    /// Moves every flier on, and puts back in the grid those that land.
    pub(super) fn fly(&mut self, barriers: &Barriers, stepped: &mut Stepped) {
        let Some(living) = self.living.as_deref_mut().filter(|living| !living.fliers.is_empty()) else { return };
        let (chemistry, mut fliers) = (living.chemistry.clone(), std::mem::take(&mut living.fliers));
        let ([width, height], mut budget) = (self.bounds().max, room::SEARCH_BUDGET);
        std::sync::Arc::make_mut(&mut fliers).retain_mut(|flier| {
            let has_landed = flier.fly(|at| stops_fliers(self, &chemistry, at) || barriers.is_in_body(at));
            let (at @ [x, y], grain) = (flier.pixel(), Grain { material: flier.material, colour: flier.colour });
            // One that is above the level comes down again, unless the land reaches the very top.
            if !(0..width).contains(&x) || y >= height || (y < 0 && has_landed) {
                stepped.left.push((at, flier.material));
                return false;
            }
            // Once a step has searched enough, those that would have to search wait for the next.
            if !has_landed || (budget == 0 && self.material(at).is_some()) {
                return true;
            }
            let Some(place) = room::near(self, at, barriers, &mut budget) else {
                stepped.left.push(([x, -1], flier.material));
                return false;
            };
            // Under water, it is the water that moves to that room.
            let liquid = self
                .pixel(at)
                .and_then(|(tile, x, y)| tile.grain(x, y))
                .filter(|_| !self.is_solid(at) && !barriers.is_in_body(at));
            self.put(place, liquid.or(Some(grain)), &chemistry);
            liquid.into_iter().for_each(|_| self.put(at, Some(grain), &chemistry));
            stepped.landed += 1;
            false
        });
        self.living.as_deref_mut().into_iter().for_each(|living| living.fliers = fliers.clone());
    }

    /// The pixels that an edit has [`throw`](crate::Edit::throw)n and that have yet to land: the place, material and
    /// colour of each. Gouge's renderers draw them, and queries do not meet them.
    pub fn flying(&self) -> impl Iterator<Item = ([i32; 2], Material, [u8; 4])> {
        let fliers = self.living.as_ref().map_or(&[][..], |living| &living.fliers);
        fliers.iter().map(|flier| (flier.pixel(), flier.material, flier.colour))
    }
}
