//! One step of thermal erosion (Musgrave, Kolb and Mace, 1989) over a rectangle, in integers.
//!
//! Of two neighbours, the higher gives the lower half of what their step is beyond the repose. Only a difference in
//! moved soil can go, so a hillside that was made steeper stays. In a soil whose walls stand, only what is loose can.
//!
//! That is diffusion, whose time grows with the square of a wall's height. So texels that lie some way apart meet too,
//! which carries the bulk, and the near ones smooth what that leaves.

use super::read::row_in;
use crate::ground::SoftGround;
use crate::ground::layers::moved::{DEPTHS_TO_A_RISE, RISE_UNIT};
use crate::lanes::{greater, lesser};
use crate::rect::Rect;
use crate::tile::{self, SIDE};

/// How many texels apart the far pairs are.
pub(super) const FAR: u16 = 6;
/// A far pair could leap a blade, so none lands within this many texels of one.
const LEAP: u16 = FAR - 2;

/// A slope that is steeper than its repose by less than one part in this many stands, as real sand does. Without
/// that, the last hair's breadth would take ten times as long to slide as all the rest.
const STANDS_BEYOND: i32 = 30;

/// Each texel meets the one that is this many columns and rows on, which is this many 128ths of a texel away.
const MEETINGS: [([i32; 2], i32); 6] = {
    let far = FAR as i32;
    [([far, 0], 128 * far), ([0, far], 128 * far), ([1, 1], 181), ([-1, 1], 181), ([1, 0], 128), ([0, 1], 128)]
};

/// A rectangle of soil, row by row, in the unit of rises.
pub(super) struct Slope {
    width: usize,
    /// The untouched top. It wraps, which differences do not mind.
    ground: Vec<i16>,
    rises: Vec<i16>,
    /// The least that each rise can slide down to.
    floors: Vec<i16>,
    /// The greatest step down to a neighbour that stands.
    steps: Vec<i16>,
    /// All bits where soil can come from near, and from far; and none where it cannot.
    open: [Vec<i16>; 2],
}

impl Slope {
    #[inline(always)]
    pub fn of(soft: &SoftGround, texels: Rect) -> Slope {
        let (land, width) = (&*soft.land, texels.size()[0] as usize);
        let (bare, layer) =
            (land.bare.read(texels, land.bare.at(texels.min.map(f64::from))), land.layer.read(texels, 0.0));
        let (rises, loose, prints) = (soft.read_rises(texels), soft.read_loose(texels), soft.read_prints(texels));
        let count = rises.len();

        let nature = |index: usize| {
            let soil = &land.soils.palette[index];
            ((soil.heap_slope() * land.texel / RISE_UNIT).clamp(1.0, 5000.0) as i16, soil.slumps())
        };
        let (steps, slumps): (Vec<i16>, Vec<bool>) = match land.soils.index_throughout(texels).map(nature) {
            Some((step, slumps)) => (vec![step; count], vec![slumps; count]),
            None => {
                let natures = Vec::from_iter((0..land.soils.palette.len()).map(nature));
                let places =
                    (texels.min[1]..texels.max[1]).flat_map(|z| (texels.min[0]..texels.max[0]).map(move |x| [x, z]));
                places.map(|texel| natures[land.soils.index_at(texel.map(|v| f64::from(v) + 0.5))]).unzip()
            }
        };

        let (mut ground, mut floors) = (vec![0; count], vec![0; count]);
        let (bare, layer, loose, prints, slumps) =
            (&bare[..count], &layer[..count], &loose[..count], &prints[..count], &slumps[..count]);
        for i in 0..count {
            ground[i] = units(bare[i] + layer[i]);
        }
        for i in 0..count {
            let bedrock = ((prints[i] / DEPTHS_TO_A_RISE) as i16).wrapping_sub(units(layer[i]));
            floors[i] = bedrock.max(if slumps[i] { i16::MIN } else { rises[i].saturating_sub(loose[i]) });
        }
        Slope { width, ground, rises, floors, steps, open: open(soft, texels) }
    }

    /// What each texel gains, unless nothing moves.
    #[inline(always)]
    pub fn settle(&self) -> Option<Vec<i16>> {
        let (mut rises, mut flows, mut gives_way) = (self.rises.clone(), vec![0; self.rises.len()], false);
        for ([across, down], distance) in MEETINGS {
            let (apart, aside) = ((across + down * self.width as i32) as usize, across.unsigned_abs() as usize);
            if aside >= self.width || apart >= rises.len() {
                continue;
            }
            let flows = &mut flows[..rises.len() - apart];
            self.flows(&rises, apart, distance, flows);
            // Past one side of the rectangle, the texel that is so far on lies in another row.
            let edge = if across < 0 { 0 } else { self.width - aside };
            for row in flows.chunks_mut(self.width).filter(|_| aside > 0) {
                row.iter_mut().skip(edge).take(aside).for_each(|flow| *flow = 0);
            }
            let strongest = flows.iter().fold(0, |most, flow| flow.wrapping_abs().max(most));
            gives_way |= i32::from(strongest) > i32::from(self.steps[0]) * distance / (2 * 128 * STANDS_BEYOND);
            if strongest > 0 {
                rises.iter_mut().zip(&*flows).for_each(|(rise, flow)| *rise = rise.wrapping_sub(*flow));
                rises[apart..].iter_mut().zip(&*flows).for_each(|(rise, flow)| *rise = rise.wrapping_add(*flow));
            }
        }
        rises.iter_mut().zip(&self.rises).for_each(|(rise, before)| *rise = rise.wrapping_sub(*before));
        gives_way.then_some(rises)
    }

    /// What goes from each texel to the one that is `apart` after it, or comes back if it is negative.
    #[inline(always)]
    fn flows(&self, rises: &[i16], apart: usize, distance: i32, flows: &mut [i16]) {
        /// The most that one meeting moves, so that a step's gains fit sixteen bits.
        const MOST: i16 = i16::MAX / (2 * MEETINGS.len() as i16);
        let (count, is_far) = (flows.len(), distance >= 256);
        // Near pairs leave a unit a texel to rounding, and far ones must not go after it.
        let (whole, part, slack) = ((distance / 128) as i16, distance % 128 * 512, if is_far { FAR as i16 } else { 0 });
        let [(ground, far_ground), (rises, far_rises), (floors, far_floors), (open, far_open)] =
            [&self.ground[..], rises, &self.floors, &self.open[usize::from(is_far)]]
                .map(|all| (&all[..count], &all[apart..][..count]));
        let steps = &self.steps[..count];
        for i in 0..count {
            let step = steps[i]
                .wrapping_mul(whole)
                .wrapping_add((i32::from(steps[i]).wrapping_mul(part as i16 as i32) >> 16) as i16);
            // A texel may give to both sides at once, so each is offered half of what it has.
            let offer = |rise: i16, floor: i16, other: i16, fall: i16| {
                let excess = rise.saturating_sub(other).saturating_add(fall.saturating_sub(step).min(0));
                (excess.saturating_sub(slack).min(rise.saturating_sub(floor)) >> 1).clamp(0, MOST)
            };
            let onward = offer(rises[i], floors[i], far_rises[i], ground[i].wrapping_sub(far_ground[i]));
            let back = offer(far_rises[i], far_floors[i], rises[i], far_ground[i].wrapping_sub(ground[i]));
            flows[i] = (onward & far_open[i]).wrapping_sub(back & open[i]);
        }
    }
}

/// Where no blade holds the soil back, and where none is even near.
fn open(soft: &SoftGround, texels: Rect) -> [Vec<i16>; 2] {
    let mut open = [(); 2].map(|()| vec![-1; texels.size().iter().product::<u32>() as usize]);
    for coord in tile::touching(texels) {
        let Some([lately, before]) = soft.layers.moved.tiles.get(coord).map(|tile| &tile.held) else { continue };
        let [left, top] = tile::rect_of(coord).min;
        for z in 0..SIDE {
            let mut held = lately[z] | before[z];
            while held != 0 {
                let (start, length) = (held.trailing_zeros(), (held >> held.trailing_zeros()).trailing_ones());
                held &= !tile::run(start, start + length);
                let run = Rect::new([left + start as i32, top + z as i32], [length, 1]);
                for (open, margin) in open.iter_mut().zip([0, LEAP]) {
                    let part = run.grown(margin).intersection(texels);
                    (part.min[1]..part.max[1])
                        .filter(|_| !part.is_empty())
                        .for_each(|z| open[row_in(texels, part, z)].fill(0));
                }
            }
        }
    }
    open
}

/// Metres within 800 of 0, in the unit of rises and wrapping. A cast would saturate, which does not vectorise.
#[inline(always)]
fn units(metres: f32) -> i16 {
    /// A sum with this is rounded to a whole number, which is left in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    (lesser(greater(metres, -800.0), 800.0) * (1.0 / RISE_UNIT) as f32 + ROUNDER).to_bits() as i16
}
