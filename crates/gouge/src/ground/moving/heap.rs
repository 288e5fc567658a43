//! Laying soil down at its repose, all at once.
//!
//! A heap is a roof that falls away from a footprint at the soil's slope: a cone round a point, or a wedge before a
//! blade. Each texel has a *threshold*, the height of the ridge at which the roof would just touch it. The ridge is
//! raised, as water would be, until the volume under the roof is that to be laid. Heights count from the untouched top,
//! which is taken to be a plane. `slide` sees to a steep hillside.

use super::{Footprint, Taking};
use crate::ground::SoftGround;
use crate::ground::layers::moved::{DEPTHS_TO_A_RISE, RISE_UNIT};
use crate::ground::level::Land;
use crate::lanes::{greater, lesser, whole_part};
use crate::rect::Rect;
use crate::vector::{along, dot, length, narrow, scale, wide};
use crate::wide::widest;

/// The threshold of a texel that takes no soil.
const BARRED: i16 = i16::MAX;
/// A hillside counts for at most this share of the soil's slope, or the heap would have no end.
const MOST_LEAN: f64 = 0.6;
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

/// A roof, along the two axes of its footprint. Lengths are metres.
struct Roof {
    half: [f32; 2],
    /// How it falls along the footprint, and how the untouched top rises along both, as shares of the soil's slope.
    shedding: f32,
    lean: [f32; 2],
    /// The units of rises that it falls in a metre.
    fall: f32,
    /// One over the heading, if it has one.
    per_heading: Option<[f32; 2]>,
}

impl SoftGround {
    /// Lays a volume down, in the unit of rises. If the heap would be too high to store, it lays none and says so.
    pub(super) fn heap(&mut self, source: &Source, volume: u64) -> bool {
        let (land, footprint) = (&*self.land, &source.footprint);
        let at = scale(footprint.middle, 1.0 / land.texel);
        let slope = land.soils.palette[land.soils.index_at(at)].heap_slope();
        let reach = [(length(footprint.half) / land.texel).max(16.0); 2];
        let [x, y, z] = wide(land.normal_of(land.nearest(at), reach, |at| land.bare.at(at) + land.layer.at(at)));
        let lean = scale([-x, -z], 1.0 / (y * slope));
        let is_gentle = length(lean) <= MOST_LEAN;
        let lean = if is_gentle { lean } else { scale(lean, MOST_LEAN / length(lean)) };
        let roof = Roof::new(source, slope, lean);
        // What is poured on a point may stand on a slope of its own making.
        let taking = if is_gentle && source.heading.is_some() { Taking::Nothing } else { Taking::Soil };

        // A first guess: a little over what lies there already, or a cone of this volume.
        let there = self.highest_heap_near(footprint.texels(land, land.texel)) - f64::from(source.floor) * RISE_UNIT;
        let cone = libm::cbrt(volume as f64 * RISE_UNIT * land.texel * land.texel * slope * slope);
        let mut height = there.max(cone) + 2.0 * land.texel;
        loop {
            let ridge = (source.floor + (height / RISE_UNIT) as i32).min(i16::MAX.into()).min(source.floor + 32_767);
            let texels = source.reached(land, f64::from(ridge - source.floor) * RISE_UNIT / slope, lean);
            let amounts = widest(
                #[inline(always)]
                || fill(&self.thresholds(source, &roof, texels), (ridge - source.floor) as i16, volume),
            );
            if let Some(mut amounts) = amounts {
                self.shift(texels, &mut amounts, taking);
                return true;
            }
            if f64::from(ridge - source.floor + 1) * RISE_UNIT < height {
                return false;
            }
            height *= 1.5;
        }
    }

    /// Each is over the source's floor.
    #[inline(always)]
    fn thresholds(&self, source: &Source, roof: &Roof, texels: Rect) -> Vec<i16> {
        let (mut thresholds, prints) = (self.read_rises(texels), self.read_prints(texels));
        let floor = source.floor.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        for (threshold, print) in thresholds.iter_mut().zip(prints) {
            *threshold = threshold.saturating_sub((print / DEPTHS_TO_A_RISE) as i16).saturating_sub(floor).max(0);
        }
        let width = (texels.size()[0] as usize).max(1);
        let columns = Vec::from_iter((0..width as i32).map(|x| x as f32));
        for (z, row) in (texels.min[1]..).zip(thresholds.chunks_mut(width)) {
            let (first, step) = source.footprint.locate(&self.land, [texels.min[0], z]);
            for (threshold, x) in row.iter_mut().zip(&columns) {
                *threshold = threshold.saturating_add(roof.fall_at(first[0] + step[0] * x, first[1] + step[1] * x));
            }
            row[roof.barred(first, step, width)].fill(BARRED);
        }
        thresholds
    }
}

impl Source {
    /// The texels that a roof may cover, if it reaches this many metres on level ground.
    fn reached(&self, land: &Land, metres: f64, lean: [f64; 2]) -> Rect {
        // On a slope a cone is an ellipse, whose middle lies downhill.
        let (mut footprint, squash) = (self.footprint, 1.0 - dot(lean, lean));
        footprint.middle = along(footprint.middle, lean, -metres / squash);
        let all = footprint.texels(land, metres / squash);
        // What would fall behind the ends of a blade was laid there as they passed.
        let Some(heading) = self.heading else { return all };
        let (mut ahead, reach) = (self.footprint, metres / (1.0 - length(lean)));
        let across = dot(ahead.axes[1], heading);
        if across.abs() > 0.5 {
            ahead.middle = along(ahead.middle, ahead.axes[1], across.signum() * reach / 2.0);
            ahead.half = [ahead.half[0] + reach, ahead.half[1] + reach / 2.0];
            return all.intersection(ahead.texels(land, land.texel));
        }
        all
    }
}

impl Roof {
    fn new(Source { footprint, heading, .. }: &Source, slope: f64, lean: [f64; 2]) -> Roof {
        let own = |vector: [f64; 2]| footprint.axes.map(|axis| dot(axis, vector));
        let heading = heading.map(own);
        Roof {
            half: narrow(footprint.half),
            // Soil runs along a slanting blade, away from the end that leads.
            shedding: heading.map_or(0.0, |[along, across]| SHEDDING * along * across.abs()) as f32,
            lean: narrow(own(lean)),
            fall: (slope / RISE_UNIT) as f32,
            per_heading: heading.map(|heading| heading.map(|v| (1.0 / v.abs().max(LEAST_HEADING).copysign(v)) as f32)),
        }
    }

    /// How far it is below its ridge, over the untouched top, in the unit of rises.
    #[inline(always)]
    fn fall_at(&self, along: f32, across: f32) -> i16 {
        let nearest = |place: f32, half: f32| greater(lesser(place, half), -half);
        let on_ridge = nearest(along, self.half[0]);
        let (past_end, past_face) = (along - on_ridge, across - nearest(across, self.half[1]));
        let distance = (past_end * past_end + past_face * past_face).sqrt();
        let uphill = self.lean[0] * past_end + self.lean[1] * past_face;
        let along_ridge = self.shedding * on_ridge + self.shedding.abs() * self.half[0];
        whole_part(lesser(greater((distance + uphill + along_ridge) * self.fall, 0.0), 32_767.0)) as i16
    }

    /// The columns of a row that are in the footprint or behind it. `first` and `step` place them along its axes.
    ///
    /// That region is convex, so it is where some stretches overlap: one for each side that does not trail, and one
    /// between the tracks of the footprint's corners.
    fn barred(&self, first: [f32; 2], step: [f32; 2], width: usize) -> std::ops::Range<usize> {
        let [mut from, mut to] = [0.0, width as f32];
        let mut keep_below = |factors: [f32; 2], most: f32| {
            let (start, rate) =
                (factors[0] * first[0] + factors[1] * first[1], factors[0] * step[0] + factors[1] * step[1]);
            match (most - start) / rate {
                _ if rate == 0.0 => to = if start < most { to } else { 0.0 },
                edge if rate > 0.0 => to = to.min(edge.ceil()),
                edge => from = from.max(edge.floor() + 1.0),
            }
        };
        for (side, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
            if self.per_heading.is_none_or(|per_heading| sign * per_heading[side] > 0.0) {
                keep_below(if side == 0 { [sign, 0.0] } else { [0.0, sign] }, self.half[side]);
            }
        }
        if let Some([per_along, per_across]) = self.per_heading {
            let between = self.half[0] * per_along.abs() + self.half[1] * per_across.abs();
            [1.0, -1.0].into_iter().for_each(|sign| keep_below([sign * per_along, -sign * per_across], between));
        }
        if from < to { from as usize..to as usize } else { 0..0 }
    }
}

/// What each texel takes, if a ridge no higher than `ridge` holds the volume.
///
/// The volume is convex in the ridge's height, so Newton's method comes down to it and never passes it.
#[inline(always)]
fn fill(thresholds: &[i16], mut ridge: i16, volume: u64) -> Option<Vec<i16>> {
    let (excess, covered) = loop {
        let (mut held, mut covered) = (0, 0);
        // So few at a time cannot overflow the narrow sums, which makes for wider vectors.
        for some in thresholds.chunks(1 << 14) {
            held += some
                .iter()
                .fold(0_i32, |sum, &threshold| sum.wrapping_add(ridge.wrapping_sub(threshold).max(0).into()))
                as u64;
            covered +=
                some.iter().fold(0_i16, |count, &threshold| count.wrapping_add((threshold < ridge).into())) as u64;
        }
        let excess = held.checked_sub(volume)?;
        match excess.checked_div(covered)? {
            0 => break (excess, covered),
            step => ridge -= step as i16,
        }
    };
    // The excess is less than a unit a texel. It comes off texels that are evenly spread.
    let mut amounts = Vec::from_iter(thresholds.iter().map(|threshold| ridge.wrapping_sub(*threshold).max(0)));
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
