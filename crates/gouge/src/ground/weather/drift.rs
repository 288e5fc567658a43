//! Wind that fills prints only in loose, dry soil.
//!
//! The snowfall clock fills every print alike, so it serves only where all the soils are loose. Where some are not,
//! the prints themselves are rewritten, a little at a time: the tiles are dealt into turns by their places, and each
//! turn comes when so much more has drifted. That needs no state but the total.

use crate::ground::layers::LayerTile;
use crate::ground::layers::prints::PrintTile;
use crate::ground::soft_ground::CLOCK_STEPS;
use crate::ground::{SoftGround, Soil};
use crate::tile::{self, AREA, Coord, EMPTY, SIDE};

/// Wind lifts no soil with more cohesion than this, in kPa, nor any that is wetter.
const MOST_COHESION: f32 = 2.0;
const MOST_WETNESS: f32 = 0.1;
/// What a tile's turn takes off its prints, in the unit of depths, and how many turns there are.
const FILL: u64 = 20;
const TURNS: u64 = 64;
/// The nanometres of drift from one turn to the next.
const TURN: u64 = FILL * CLOCK_STEPS / TURNS;

fn is_loose(soil: &Soil) -> bool {
    soil.0.shear[0] <= MOST_COHESION
}

impl SoftGround {
    /// Lets some nanometres drift over what is loose and dry.
    pub(super) fn drift_loose(&mut self, nanometres: u64) {
        let palette = &self.land.soils.palette;
        if self.wetness() > MOST_WETNESS || !palette.iter().any(is_loose) {
            return;
        }
        if palette.iter().all(is_loose) {
            return self.snow(nanometres);
        }
        let drifted = &mut self.weather.now.extras.drifted;
        let (before, after) = (*drifted / TURN, (*drifted + nanometres) / TURN);
        *drifted = (*drifted + nanometres) % (TURN * TURNS);
        if before == after {
            return;
        }
        let mut due = Vec::new();
        self.layers.prints.tiles.for_each(|coord @ [x, z], _| {
            let offset = u64::from(x) * 7 + u64::from(z) * 13;
            let turns = (after + offset) / TURNS - (before + offset) / TURNS;
            due.extend((turns > 0).then_some((coord, (turns * FILL).min(u16::MAX.into()) as u16)));
        });
        due.into_iter().for_each(|(coord, fill)| self.fill_loose(coord, fill));
    }

    fn fill_loose(&mut self, coord: Coord, fill: u16) {
        let (soils, square, fallen) = (&self.land.soils, tile::rect_of(coord), self.fallen());
        let (only, depths) = (soils.index_throughout(square), self.read_prints(square));
        let soil = |index: usize| {
            let at = [square.min[0] + (index % SIDE) as i32, square.min[1] + (index / SIDE) as i32];
            only.unwrap_or_else(|| soils.index_at(at.map(|v| f64::from(v) + 0.5)))
        };
        let roofed = self.land.roofs.sheltered.get(&coord).unwrap_or(&EMPTY);
        let is_open = |index: &usize| depths[*index] > 0 && roofed[index / SIDE] >> (index % SIDE) & 1 == 0;
        let filled = Vec::from_iter((0..AREA).filter(is_open).filter(|&index| is_loose(&soils.palette[soil(index)])));
        if filled.is_empty() {
            return;
        }
        let slot = self.layers.prints.tiles.slot(coord);
        let tile = PrintTile::open(slot, fallen);
        filled.iter().for_each(|&index| tile.depths[index] = depths[index].saturating_sub(fill));
        slot.take_if(|tile| tile.is_filled(fallen));
        if self.layers.moved.tiles.get(coord).is_some() {
            let (treads, fill) = (&mut self.open_moved(coord).treads, fill.min(u8::MAX.into()) as u8);
            filled.iter().for_each(|&index| treads[index] = treads[index].saturating_sub(fill));
        }
        // Shallower is not `max`, so peers follow only if it begins an epoch.
        let epoch = self.epochs.begin();
        self.set_epoch(coord, epoch);
    }
}
