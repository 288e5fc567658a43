//! Cutting a motion into steps, each a translation at one orientation.

use super::frame::Frame;
use super::limit::{Limit, Motion};
use super::roller::Roller;
use super::shape::Kind;
use super::sole::Sole;
use super::weight::Weight;
use super::{Pose, Shape, raster, solid};
use crate::error::Error;
use crate::ground::SoftGround;
use crate::ground::level::Land;
use crate::vector::{Vector3, across, along, axes, dot, length, scale};

/// How far a turn may move a point of the shape in one step, in texels.
const TURN_TEXELS: f64 = 0.25;
/// The texels that the steps of one turn may visit. Only shapes of many metres are held back by it.
const TURN_BUDGET: f64 = 1e8;
/// A step's length in texels, for a small shape. Short steps keep `f32` exact and their bounds tight.
const STRIDE_TEXELS: f64 = 128.0;
/// The same where a load is weighed afresh at each step, as the slope under it changes.
const WEIGHED_STRIDE_TEXELS: f64 = 8.0;
/// Coordinates are clamped to this, so that their squares stay finite.
const FAR: f64 = 1e100;

pub(super) fn press(
    ground: &mut SoftGround,
    shape: &Shape,
    [from, to]: [Pose; 2],
    load: Option<f32>,
    limit: Option<Limit>,
) -> Result<(), Error> {
    let (bound, texel) = (shape.checked_bound()?, ground.land.texel);
    let mut weight = load.map(|newtons| Weight::new(shape, newtons)).transpose()?;
    let mut ends = [from.checked()?, to.checked()?]
        .map(|(position, rotation)| (along(position, ground.land.origin, -1.0).map(|v| v.clamp(-FAR, FAR)), rotation));
    // Starting at the nearer end keeps the precision there, however far off the other is.
    if (dot(ends[1].0, ends[1].0), ends[1]) < (dot(ends[0].0, ends[0].0), ends[0]) {
        ends.swap(0, 1);
    }
    let (start, travel) = (ends[0].0, along(ends[1].0, ends[0].0, -1.0));
    let Some([first, last]) = clip(&ground.land, start, travel, bound) else { return Ok(()) };
    let (turn, share) = (Turn::new(&shape.0, ends[0].1, ends[1].1), last - first);

    let strides = match shape.0 {
        // An outline has no swept form, so it is set down every half texel.
        Kind::Stamp { .. } => length([travel[0], travel[2]]) / (texel / 2.0).max(bound / 128.0),
        _ if weight.as_ref().is_some_and(|weight| weight.feels_slopes(&ground.land)) => {
            length(travel) / (WEIGHED_STRIDE_TEXELS * texel).max(bound / 4.0)
        }
        _ => length(travel) / (STRIDE_TEXELS * texel).max(2.0 * bound),
    };
    let side = 2.0 * bound / texel + 1.0;
    let turns = (turn.radians() * bound / (TURN_TEXELS * texel) * share).min(TURN_BUDGET / (side * side));
    let steps = ((strides * share).max(turns).ceil() as u32).max(1);
    if let Some(limit) = limit {
        let (axes, radians) = (turn.axes(first + share / 2.0), turn.radians() * share);
        let motion = Motion { kind: &shape.0, bound, axes, radians, travel: scale(travel, share), steps };
        limit.check(&ground.land, &motion)?;
    }

    let half_travel = scale(travel, share / f64::from(steps) / 2.0);
    for step in 0..steps {
        let time = first + share * (f64::from(step) + 0.5) / f64::from(steps);
        let middle = along(start, travel, time);
        let (frame, axes) = (Frame::new(middle, texel), turn.axes(time));
        let caps = weight.as_mut().map(|weight| weight.caps(&ground.land, middle, axes));
        let caps = caps.as_ref();
        match &shape.0 {
            Kind::Stamp { image, size, relief } => {
                raster::sink(ground, &frame, &[Sole::new(&frame, image, *size, *relief, axes, half_travel[1])], caps);
            }
            &Kind::Wheel { radius, width } if dot(half_travel, axes[0]).abs() <= solid::LEAST_SLIP => {
                raster::sink(ground, &frame, &[Roller::new(&frame, radius, width, axes, half_travel)], caps);
            }
            kind => raster::sink(ground, &frame, solid::swept(&frame, kind, axes, half_travel).pieces(), caps),
        }
    }
    Ok(())
}

/// The part of a motion, from 0 to 1, in which a ball of radius `bound` can touch the level.
fn clip(land: &Land, start: Vector3, travel: Vector3, bound: f64) -> Option<[f64; 2]> {
    let ([low, high], [x, z]) = (land.bare.map.range().map(f64::from), land.texels.map(|n| f64::from(n) * land.texel));
    let (min, max) = ([0.0, low - land.reach, 0.0], [x, high + f64::from(land.layer.map.range()[1]), z]);
    let [mut first, mut last] = [0.0_f64, 1.0];
    for axis in 0..3 {
        let [before, after] = [min[axis] - bound - start[axis], max[axis] + bound - start[axis]];
        if travel[axis] != 0.0 {
            let [a, b] = [before / travel[axis], after / travel[axis]];
            [first, last] = [first.max(a.min(b)), last.min(a.max(b))];
        } else if before > 0.0 || after < 0.0 {
            return None;
        }
    }
    (first <= last).then_some([first, last])
}

/// The part of a change of orientation that moves the shape's surface, as an arc of unit vectors.
struct Turn {
    from: [f64; 4],
    /// Square to `from`, in the plane of the arc.
    towards: [f64; 4],
    arc: f64,
    /// Whether the vectors are quaternions. Otherwise they are the shape's axis of symmetry.
    whole: bool,
}

impl Turn {
    fn new(kind: &Kind, from: [f64; 4], to: [f64; 4]) -> Turn {
        let axis = |index: usize| [from, to].map(|q| axes(q)[index]).map(|[x, y, z]| [x, y, z, 0.0]);
        let ([from, to], whole) = match kind {
            Kind::Sphere { .. } => ([[1.0, 0.0, 0.0, 0.0]; 2], false),
            Kind::Wheel { .. } => (axis(0), false),
            Kind::Capsule { .. } => (axis(1), false),
            _ => ([from, scale(to, if dot(from, to) < 0.0 { -1.0 } else { 1.0 })], true),
        };
        let cosine = dot(from, to);
        let towards = along(to, from, -cosine);
        // An axis that is reversed has no arc to follow, and leaves the shape as it was.
        match length(towards) {
            sine if sine > 1e-6 => {
                Turn { from, towards: scale(towards, 1.0 / sine), arc: libm::atan2(sine, cosine), whole }
            }
            _ => Turn { from, towards, arc: 0.0, whole },
        }
    }

    fn radians(&self) -> f64 {
        if self.whole { 2.0 * self.arc } else { self.arc }
    }

    /// The shape's axes at a time from 0 to 1. An axis of symmetry comes first.
    fn axes(&self, time: f64) -> [Vector3; 3] {
        let (sine, cosine) = libm::sincos(self.arc * time);
        let now @ [x, y, z, _] = along(scale(self.from, cosine), self.towards, sine);
        if self.whole {
            return axes(now);
        }
        let [second, third] = across([x, y, z]);
        [[x, y, z], second, third]
    }
}
