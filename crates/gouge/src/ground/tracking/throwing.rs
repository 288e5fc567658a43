//! Clumps that fly from a print. It is only looks: no soil is taken from anywhere, and none bears weight.

use triomphe::Arc as Shared;

use crate::ground::SoftGround;
use crate::ground::layers::clumps::{ClumpTile, HIGHEST_CLUMP};
use crate::ground::layers::prints::{DEPTH_UNIT, PrintTile};
use crate::noise::{Random, hash2};
use crate::tile::{self, SIDE};
use crate::vector::along;

/// Clumps for each cubic metre that is pressed away, and the most from one cell at once.
const YIELD: f64 = 1000.0;
const MOST: u32 = 6;
/// How far they fly, in metres: along the heading, and to either side.
const AHEAD: [f32; 2] = [0.1, 0.9];
const ASIDE: [f32; 2] = [0.12, 0.5];
/// Their radii, in metres. Most are near the least.
const RADII: [f64; 2] = [0.018, 0.06];

/// What a print has just pressed out of one cell.
pub(super) struct Dent {
    pub texel: [i32; 2],
    /// In the unit of depths: how deep it goes, and the sum of what its texels gained.
    pub depth: u16,
    pub gain: u32,
    /// Of unit length, in the level's axes.
    pub heading: [f64; 2],
}

impl SoftGround {
    pub(super) fn throw_clumps(&mut self, Dent { texel, depth, gain, heading }: Dent) {
        let (at, side) = (texel.map(|v| f64::from(v) + 0.5), self.land.texel);
        // Soil that runs does not clump.
        if self.land.soils.palette[self.land.soils.index_at(at)].slumps() {
            return;
        }
        // The dice follow from the dent, so every machine throws alike.
        let mut random = Random(hash2(texel[0], texel[1], depth.into()).into());
        let mut between = |[low, high]: [f32; 2]| f64::from(random.between(low, high));
        let due = f64::from(gain) * DEPTH_UNIT * side * side * YIELD;
        for _ in 0..((due + between([0.0, 1.0])) as u32).min(MOST) {
            // Small ones fly farthest.
            let (size, far) = (between([0.0, 1.0]), between([0.0, 1.0]));
            let radius = RADII[0] + (RADII[1] - RADII[0]) * size * size * size * (1.0 - 0.6 * far);
            let aside = f64::from(ASIDE[0]) + f64::from(ASIDE[1] - ASIDE[0]) * far * far;
            let landing = along(at, heading, between(AHEAD) / side);
            let landing = along(landing, [-heading[1], heading[0]], aside.copysign(between([-1.0, 1.0])) / side);
            self.lay_clump(landing, radius);
        }
    }

    /// A dome about a place in texels, with its radius in metres.
    fn lay_clump(&mut self, middle: [f64; 2], radius: f64) {
        let (reach, fallen) = ((radius / self.land.texel).max(1.0), self.fallen());
        let height = (radius / DEPTH_UNIT).min(HIGHEST_CLUMP.into());
        let texels = self.land.covered(middle.map(|v| v - reach), middle.map(|v| v + reach));
        for coord in tile::touching(texels) {
            let part = tile::rect_of(coord).intersection(texels);
            for (x, z) in (part.min[1]..part.max[1]).flat_map(|z| (part.min[0]..part.max[0]).map(move |x| (x, z))) {
                let [across, down] =
                    [f64::from(x) + 0.5 - middle[0], f64::from(z) + 0.5 - middle[1]].map(|v| v / reach);
                let dome = (height * (1.0 - across * across - down * down).max(0.0).sqrt()) as u16;
                if dome > 0 {
                    let slot = self.layers.clumps.tiles.slot(coord);
                    let tile = slot.get_or_insert_with(|| Shared::new(ClumpTile(PrintTile::new(fallen))));
                    let ClumpTile(tile) = Shared::make_mut(tile);
                    tile.catch_up(fallen);
                    let stored = &mut tile.depths[z as usize % SIDE * SIDE + x as usize % SIDE];
                    *stored = dome.max(*stored);
                }
            }
        }
    }

    /// The metres by which a clump may stand over what it lies on: 0 until one has been thrown.
    #[inline]
    pub(crate) fn highest_clump(&self) -> f64 {
        if self.layers.clumps.tiles.clock() > 0 { f64::from(HIGHEST_CLUMP) * DEPTH_UNIT } else { 0.0 }
    }
}
