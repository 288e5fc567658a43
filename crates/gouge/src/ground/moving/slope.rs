//! One step of thermal erosion (Musgrave, Kolb and Mace, 1989) over a rectangle, in integers.
//!
//! Of two neighbours, the higher gives the lower half of what their step is beyond the repose. Only a difference in
//! moved soil can go, so a hillside that was made steeper stays. In a soil whose walls stand, only what is loose can.

use crate::ground::SoftGround;
use crate::ground::layers::moved::{DEPTHS_TO_A_RISE, RISE_UNIT};
use crate::rect::Rect;
use crate::tile::{self, SIDE, ones};

/// How often each pair of neighbours meets in a step.
const ROUNDS: usize = 2;

/// A rectangle of soil, row by row, in the unit of rises.
pub(super) struct Slope {
    width: usize,
    /// The untouched top.
    ground: Vec<i32>,
    rises: Vec<i16>,
    /// What each texel could give.
    spare: Vec<i32>,
    /// The greatest step down to a neighbour that stands.
    steps: Vec<i32>,
    /// All bits where soil can come, and none where it cannot.
    open: Vec<i32>,
}

impl Slope {
    #[inline(always)]
    pub fn of(soft: &SoftGround, texels: Rect) -> Slope {
        let (land, width) = (&*soft.land, texels.size()[0] as usize);
        let bare = land.bare.read(texels, land.bare.at(texels.min.map(f64::from)));
        let layer = land.layer.read(texels, 0.0);
        let (rises, loose, prints) = (soft.read_rises(texels), soft.read_loose(texels), soft.read_prints(texels));
        let ground = Vec::from_iter(bare.iter().zip(&layer).map(|(bare, layer)| units(bare + layer)));
        let mut spare = Vec::from_iter(layer.iter().zip(rises.iter().zip(prints)).map(|(&layer, (&rise, print))| {
            units(layer).wrapping_add(rise.into()).wrapping_sub((print / DEPTHS_TO_A_RISE).into()).max(0)
        }));

        let natures = Vec::from_iter(land.soils.palette.iter().map(|soil| {
            ((soil.heap_slope() * land.texel / RISE_UNIT).clamp(1.0, i16::MAX.into()) as i32, soil.slumps())
        }));
        let mut steps = vec![0; spare.len()];
        let soil = steps.iter_mut().zip(spare.iter_mut().zip(loose));
        let set = |(step, (spare, loose)): (&mut i32, (&mut i32, i16)), (greatest, slumps): (i32, bool)| {
            (*step, *spare) = (greatest, if slumps { *spare } else { (*spare).min(loose.into()) });
        };
        match land.soils.index_throughout(texels) {
            Some(only) => soil.for_each(|texel| set(texel, natures[only])),
            None => soil.enumerate().for_each(|(index, texel)| {
                let at = [texels.min[0] + (index % width) as i32, texels.min[1] + (index / width) as i32];
                set(texel, natures[land.soils.index_at(at.map(|v| f64::from(v) + 0.5))]);
            }),
        }

        let mut open = vec![-1; spare.len()];
        for coord in tile::touching(texels) {
            let Some([lately, before]) = soft.layers.moved.tiles.get(coord).map(|tile| &tile.held) else { continue };
            let (square, part) = (tile::rect_of(coord), tile::rect_of(coord).intersection(texels));
            let columns = tile::run((part.min[0] - square.min[0]) as u32, (part.max[0] - square.min[0]) as u32);
            for z in part.min[1]..part.max[1] {
                for x in ones((lately[z as usize % SIDE] | before[z as usize % SIDE]) & columns) {
                    open[(z - texels.min[1]) as usize * width + (square.min[0] + x as i32 - texels.min[0]) as usize] =
                        0;
                }
            }
        }
        Slope { width, ground, rises, spare, steps, open }
    }

    /// What each texel gains, unless nothing moves.
    #[inline(always)]
    pub fn settle(&self) -> Option<Vec<i16>> {
        let (count, width) = (self.rises.len(), self.width);
        let (mut gains, mut flows) = (vec![0; count], vec![0; count]);
        for round in 0..ROUNDS {
            let mut has_moved = false;
            // To the right, down, and the two diagonals, each with the column whose neighbour is in another row.
            for (apart, edge) in
                [(1, Some(width - 1)), (width, None), (width + 1, Some(width - 1)), (width - 1, Some(0))]
            {
                let Some(pairs) = count.checked_sub(apart).filter(|_| apart > 0) else { continue };
                let flows = &mut flows[..pairs];
                self.flows(&gains, apart, edge.is_some() && apart != 1, flows);
                edge.into_iter().for_each(|edge| flows.iter_mut().skip(edge).step_by(width).for_each(|flow| *flow = 0));
                if flows.iter().fold(0, |any, flow| any | flow) != 0 {
                    has_moved = true;
                    gains.iter_mut().zip(&*flows).for_each(|(gain, flow)| *gain = gain.wrapping_sub(*flow));
                    gains[apart..].iter_mut().zip(&*flows).for_each(|(gain, flow)| *gain = gain.wrapping_add(*flow));
                }
            }
            if !has_moved && round == 0 {
                return None;
            }
        }
        Some(gains.into_iter().map(|gain| gain as i16).collect())
    }

    /// What goes from each texel to the one that is `apart` after it, or comes back if it is negative.
    #[inline(always)]
    fn flows(&self, gains: &[i32], apart: usize, is_diagonal: bool, flows: &mut [i32]) {
        /// The most that one meeting moves, so that a step's gains fit sixteen bits.
        const MOST: i32 = i16::MAX as i32 / (8 * ROUNDS as i32);
        // In 128ths of a texel.
        let (count, distance) = (flows.len(), if is_diagonal { 181 } else { 128 });
        let (ground, far_ground) = (&self.ground[..count], &self.ground[apart..][..count]);
        let (rises, far_rises) = (&self.rises[..count], &self.rises[apart..][..count]);
        let (gains, far_gains) = (&gains[..count], &gains[apart..][..count]);
        let (spare, far_spare) = (&self.spare[..count], &self.spare[apart..][..count]);
        let (open, far_open) = (&self.open[..count], &self.open[apart..][..count]);
        let steps = &self.steps[..count];
        for i in 0..count {
            let moved =
                i32::from(rises[i]).wrapping_add(gains[i]).wrapping_sub(far_rises[i].into()).wrapping_sub(far_gains[i]);
            let (fall, step) = (ground[i].wrapping_sub(far_ground[i]), steps[i].wrapping_mul(distance) >> 7);
            // A texel may give to both sides at once, so each is offered half of what it has.
            let offer = |moved: i32, fall: i32, spare: i32| {
                (moved.wrapping_add(fall.wrapping_sub(step).min(0)).min(spare) >> 1).clamp(0, MOST)
            };
            let onward = offer(moved, fall, spare[i].wrapping_add(gains[i])) & far_open[i];
            let back =
                offer(moved.wrapping_neg(), fall.wrapping_neg(), far_spare[i].wrapping_add(far_gains[i])) & open[i];
            flows[i] = onward.wrapping_sub(back);
        }
    }
}

/// Metres in the unit of rises, within 800 m of 0. A cast would saturate, which does not vectorise.
#[inline(always)]
fn units(metres: f32) -> i32 {
    /// A sum with this is rounded to a whole number, which is left in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    ((metres.clamp(-800.0, 800.0) * (1.0 / RISE_UNIT) as f32 + ROUNDER).to_bits() as i32)
        .wrapping_sub(ROUNDER.to_bits() as i32)
}
