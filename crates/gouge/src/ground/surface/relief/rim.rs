//! Rims: how high the hole of a print piles up beside it, and bounds on that. And deep walls, which crumble.

use super::mix::Mix;
use super::plane::{BLOCK, Row};
use super::ragged::{BroadNoise, CELL, NoiseCells, RUN};
use super::slump::Slope;
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::ground::level::{Soil, SoilMix, SoilParts};
use crate::ground::tuning::{
    BROAD_LUMPS, CRUMBLE_DEPTH, CRUMBLE_NOISE, CRUMBLE_RIM, DOME_GAIN, DOME_TOE, LEAST_COVER, LOBE_BITE, LUMPS,
    RIM_CEILING, RIM_GAIN, RIM_LEAST_ROOM, RIM_SKIRT_GAIN, RIM_SKIRT_ONSET,
};
use crate::lanes::{greater, lanes, lesser};

/// Which noise makes a rim lumpy. The two before it move edges along x and z.
const LUMP_CHANNEL: u32 = 2;
/// No rim is higher, in the unit of depths, beside prints that are too faint to count wholly as such. They are
/// under 22 deep, and the greatest gain, the least room and the tallest lump multiply that by 12.75.
const FAINT_RIM: f64 = 281.0;

/// Fitted so that what shows of a footprint's rim holds `share` of the hole. The blur's skirt hides
/// part of every rim, which costs a low one most.
#[inline(always)]
fn gain(share: f32) -> f32 {
    RIM_GAIN * share + RIM_SKIRT_GAIN * lesser(RIM_SKIRT_ONSET * share, 1.0) * (1.0 - share) * (1.0 - share)
}

/// The blurred surface that a block's rims are worked out from.
pub(super) struct Surroundings<'a> {
    /// Under the narrow blur: the wall's height, and the share that is not print.
    pub wall: &'a [Row; BLOCK],
    pub outside: &'a [Row; BLOCK],
    /// Under the wide one: the mean depth round about, and the share of that ground which is not print.
    pub hole: &'a [Row; BLOCK],
    pub room: &'a [Row; BLOCK],
}

/// Crumbles the `depths` of the block whose first texel is `corner`, and takes the rims off them. `texel` is a texel's side in their unit.
#[inline(always)]
pub(super) fn pile_up(depths: &mut [Row; BLOCK], around: Surroundings, mix: &Mix, corner: [i32; 2], texel: f32) {
    for top in (0..BLOCK).step_by(CELL) {
        for left in (0..BLOCK).step_by(RUN) {
            let lumps = NoiseCells::at(corner[0] + left as i32, corner[1] + top as i32).noise(LUMP_CHANNEL);
            let lobes = BroadNoise::at(corner[0] + left as i32, corner[1] + top as i32);
            for z in top..top + CELL {
                let run = |values: &[Row; BLOCK]| -> [f32; RUN] { lanes(|lane| values[z][left + lane]) };
                let (depth, wall, outside) = (run(depths), run(around.wall), run(around.outside));
                let (hole, room, fine) = (run(around.hole), run(around.room), lumps.row(z - top));
                let share: [f32; RUN] = mix.rim.run(left as i32, z as i32);
                let roughness: [f32; RUN] = mix.roughness.run(left as i32, z as i32);
                let loose: [f32; RUN] = mix.loose.run(left as i32, z as i32);

                let (broad, cover): ([f32; RUN], [f32; RUN]) = (lobes.row(z % RUN), lanes(|i| 1.0 - room[i]));

                // Loose soil piles up the higher the less room there is round about.
                let heap: [f32; RUN] = lanes(|i| {
                    let room = greater(room[i], RIM_LEAST_ROOM);
                    gain(share[i]) * hole[i] / (room * room)
                });
                // Soil that stands is squeezed out in a dome, whose toe the broad noise cuts into lobes.
                let dome: [f32; RUN] = lanes(|i| {
                    let bitten = greater(cover[i] - LOBE_BITE * roughness[i] * greater(-broad[i], 0.0), 0.0);
                    DOME_GAIN * gain(share[i]) * hole[i] * bitten
                        / ((bitten + DOME_TOE) * greater(cover[i], LEAST_COVER))
                });
                let pile: [f32; RUN] = lanes(|i| dome[i] + (heap[i] - dome[i]) * loose[i]);
                // It levels off smoothly towards its ceiling.
                let over: [f32; RUN] = lanes(|i| pile[i] / greater(RIM_CEILING * share[i] * texel, 1e-3));
                let levelled: [f32; RUN] = lanes(|i| pile[i] / (1.0 + over[i] * over[i]).sqrt());
                let lumps: [f32; RUN] = lanes(|i| fine[i] + (broad[i] - fine[i]) * BROAD_LUMPS * (1.0 - loose[i]));
                let rim: [f32; RUN] = lanes(|i| levelled[i] * (1.0 + LUMPS * roughness[i] * lumps[i]) * outside[i]);

                // A deep wall of brittle soil breaks off, down to the mean depth round about. So it leans, and a thin one is gone.
                let broken: [f32; RUN] = lanes(|i| {
                    let brittle = lesser(2.0 * roughness[i], 1.0) * (1.0 - loose[i]);
                    let brittle = brittle * greater(lesser(1.5 - 1.5 * share[i] / CRUMBLE_RIM, 1.0), 0.0);
                    let uneven = 1.0 + CRUMBLE_NOISE * room[i] * 0.5 * (fine[i] + broad[i]);
                    greater(depth[i], brittle * uneven * (hole[i] - CRUMBLE_DEPTH * cover[i]))
                });
                // The part of the rim that is of soils that slump can stand no higher than their walls.
                let sunk: [f32; RUN] =
                    lanes(|i| broken[i] - rim[i] * (1.0 - loose[i]) - lesser(rim[i] * loose[i], wall[i]));
                depths[z][left..left + RUN].copy_from_slice(&sunk);
            }
        }
    }
}

/// The height at which the rims of any mix of these soils level off, in metres.
fn ceiling(soils: &[Soil], texel: f64) -> f64 {
    let most = |constant: fn(SoilParts) -> f32| soils.iter().map(|soil| constant(soil.0)).fold(0.0, f32::max);
    f64::from(RIM_CEILING * most(|soil| soil.rim) * (1.0 + LUMPS * most(|soil| soil.roughness))) * texel
}

impl SoilMix {
    /// The most that a rim can stand over the untouched top, in metres, at any blur and any level of detail.
    pub(in crate::ground) fn highest_rim(&self, texel: f64) -> f64 {
        ceiling(&self.palette, texel)
    }

    /// A closer bound for the queries' surface, under a blur of `taps`, and where there is `only` one soil.
    ///
    /// A rim lies within its reach of a print. If every soil slumps, it is no higher than a wall climbs in that distance.
    pub(in crate::ground) fn crest(&self, only: Option<usize>, texel: f64, taps: u16) -> f64 {
        let soils = only.map_or(&self.palette[..], |soil| &self.palette[soil..=soil]);
        let repose = soils.iter().map(|soil| soil.0.repose).fold(0.0, f32::max);
        let wall = Slope::of(repose, (texel / DEPTH_UNIT) as f32).map_or(f64::INFINITY, |slope| {
            (f64::from(slope.diagonal) * f64::from(self.reach.rim + taps)).max(FAINT_RIM) + 1.0
        });
        ceiling(soils, texel).min(wall * DEPTH_UNIT)
    }
}
