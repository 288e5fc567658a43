//! Laying soil down at its repose, all at once.
//!
//! A heap is a roof that falls away from a footprint at the soil's slope: a cone round a point, or a wedge before a
//! blade. Each texel has a *threshold*, the height of the ridge at which the roof would just touch it. The ridge is
//! raised, as water would be, until the volume under the roof is that to be laid. Heights count from the untouched top,
//! so a heap follows a hillside, and `slide` takes it down from there.

use super::{Footprint, Taking};
use crate::ground::SoftGround;
use crate::ground::layers::moved::{DEPTHS_TO_A_RISE, RISE_UNIT};
use crate::lanes::{greater, lesser, whole_part};
use crate::rect::Rect;
use crate::vector::{dot, scale};
use crate::wide::widest;

/// The threshold of a texel that takes no soil.
const BARRED: i32 = i32::MAX / 2;
/// How steeply the ridge climbs towards the trailing end of a blade that is set aslant, as a share of the soil's slope.
const SHEDDING: f64 = 0.5;
/// A direction is taken to have at least this much along each axis, so that it can be divided by.
const LEAST_HEADING: f64 = 1e-4;

/// Where soil comes from.
pub(super) struct Source {
    pub footprint: Footprint,
    /// The way that it is moving, of unit length. Nothing is laid behind it.
    pub heading: Option<[f64; 2]>,
    /// The height that the soil is lifted from, in the unit of rises. A hollow nearby counts as no lower, since the
    /// soil would have to cross its brink.
    pub floor: i32,
}

impl SoftGround {
    /// Lays a volume down, in the unit of rises. If the heap would be too high to store, it lays none and says so.
    pub(super) fn heap(&mut self, source: &Source, volume: u64) -> bool {
        let (land, footprint) = (&*self.land, &source.footprint);
        let soil = land.soils.palette[land.soils.index_at(scale(footprint.middle, 1.0 / land.texel))];
        let slope = soil.heap_slope();
        // A first guess: a little over what lies there already, or a cone of this volume.
        let there = self.highest_heap_near(footprint.texels(land, land.texel)) - f64::from(source.floor) * RISE_UNIT;
        let cone = libm::cbrt(volume as f64 * RISE_UNIT * land.texel * land.texel * slope * slope);
        let mut height = there.max(cone) + 2.0 * land.texel;
        loop {
            let ridge = (source.floor + (height / RISE_UNIT) as i32).min(i16::MAX.into()).min(source.floor + 32_767);
            let texels = footprint.texels(land, f64::from(ridge - source.floor) * RISE_UNIT / slope);
            let amounts = widest(
                #[inline(always)]
                || fill(&self.thresholds(source, texels, slope), ridge, volume),
            );
            if let Some(mut amounts) = amounts {
                self.shift(texels, &mut amounts, Taking::Soil);
                return true;
            }
            if f64::from(ridge - source.floor + 1) * RISE_UNIT < height {
                return false;
            }
            height *= 1.5;
        }
    }

    #[inline(always)]
    fn thresholds(&self, &Source { ref footprint, heading, floor }: &Source, texels: Rect, slope: f64) -> Vec<i32> {
        let (rises, prints) = (self.read_rises(texels), self.read_prints(texels));
        let [half_length, half_width] = footprint.half.map(|half| half as f32);
        let heading = heading.map(|heading| footprint.axes.map(|axis| dot(axis, heading)));
        // Soil runs along a slanting blade, away from the end that leads.
        let shedding = heading.map_or(0.0, |[along, across]| SHEDDING * along * across.abs()) as f32;
        let per_heading = heading.map(|heading| heading.map(|v| (1.0 / v.abs().max(LEAST_HEADING).copysign(v)) as f32));
        let (is_moving, [per_along, per_across]) = (heading.is_some(), per_heading.unwrap_or([1.0; 2]));
        let (units_a_metre, width) = ((slope / RISE_UNIT) as f32, (texels.size()[0] as usize).max(1));

        let mut thresholds = vec![0; rises.len()];
        let rows = thresholds.chunks_mut(width).zip(rises.chunks(width).zip(prints.chunks(width)));
        for (z, (thresholds, (rises, prints))) in (texels.min[1]..).zip(rows) {
            let (first, step) = footprint.locate(&self.land, [texels.min[0], z]);
            for (x, (threshold, (&rise, &print))) in thresholds.iter_mut().zip(rises.iter().zip(prints)).enumerate() {
                let (along, across) = (first[0] + step[0] * x as i32 as f32, first[1] + step[1] * x as i32 as f32);
                let (past_end, past_face) =
                    (greater(along.abs() - half_length, 0.0), greater(across.abs() - half_width, 0.0));
                let distance = (past_end * past_end + past_face * past_face).sqrt();
                let ridge_fall =
                    shedding * greater(lesser(along, half_length), -half_length) + shedding.abs() * half_length;
                let fall = whole_part(lesser((distance + ridge_fall) * units_a_metre, 65_535.0));

                // A texel is behind the footprint if a ray from it, along the heading, meets that: the slab test.
                let (to_ends, to_faces) = (half_length * per_along.abs(), half_width * per_across.abs());
                let enters = greater(-along * per_along - to_ends, -across * per_across - to_faces);
                let leaves = lesser(-along * per_along + to_ends, -across * per_across + to_faces);
                let is_barred =
                    (is_moving & (leaves > greater(enters, 0.0))) | ((distance == 0.0) & (half_length > 0.0));
                let surface = i32::from(rise) - i32::from(print / DEPTHS_TO_A_RISE);
                *threshold = if is_barred { BARRED } else { surface.max(floor) + i32::from(fall) };
            }
        }
        thresholds
    }
}

/// What each texel takes, if a ridge no higher than `ridge` holds the volume.
///
/// The volume is convex in the ridge's height, so Newton's method comes down to it and never passes it.
#[inline(always)]
fn fill(thresholds: &[i32], mut ridge: i32, volume: u64) -> Option<Vec<i16>> {
    let (excess, covered) = loop {
        let (mut held, mut covered) = (0, 0);
        // So few at a time cannot overflow the narrow sums, which makes for wider vectors.
        for some in thresholds.chunks(1 << 15) {
            let (mut sum, mut count) = (0_i32, 0_i32);
            for &threshold in some {
                sum = sum.wrapping_add(ridge.wrapping_sub(threshold).max(0));
                count = count.wrapping_add(i32::from(threshold < ridge));
            }
            (held, covered) = (held + sum as u64, covered + count as u64);
        }
        let excess = held.checked_sub(volume)?;
        match excess.checked_div(covered)? {
            0 => break (excess, covered),
            step => ridge -= step as i32,
        }
    };
    // The excess is less than a unit a texel. It comes off texels that are evenly spread.
    let mut amounts = Vec::from_iter(thresholds.iter().map(|threshold| ridge.wrapping_sub(*threshold).max(0) as i16));
    let mut owed = 0;
    for row in amounts.chunks_mut(64) {
        let count = row.iter().fold(0_i16, |count, &amount| count.wrapping_add(i16::from(amount > 0)));
        owed += excess * count as u64;
        if owed >= covered {
            row.iter_mut()
                .filter(|amount| **amount > 0)
                .take((owed / covered) as usize)
                .for_each(|amount| *amount -= 1);
            owed %= covered;
        }
    }
    Some(amounts)
}
