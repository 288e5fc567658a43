//! Sweeping a shape from one pose to another.
//!
//! The motion is cut into steps, so short that each can be taken as a translation at one orientation,
//! which `turn` gives. What the shape fills in a step is then known exactly, as solids to rasterise:
//!
//! | Shape | Solid |
//! | --- | --- |
//! | A stamp | A `placed_stamp` |
//! | A wheel that does not slip sideways | One `rolling_wheel` |
//! | Any other | A `swept_shape`, made of a few `convex` pieces |
//!
//! Where the steps are many and overlap, `bisection` leaves out the parts of them that can deepen nothing.
//! `limit` refuses a replayed press that would cost too much, before it has changed anything.

mod bisection;
mod convex;
mod hull;
mod limit;
mod placed_stamp;
mod rolling_wheel;
mod step;
mod swept_shape;
mod turn;

pub(crate) use limit::Limit;

use crate::error::Error;
use crate::ground::SoftGround;
use crate::ground::level::Land;
use crate::ground::press::bearing::Weight;
use crate::ground::press::shapes::{Kind, Pose, Shape};
use crate::vector::{Vector3, along, dot, length, scale, sub};
use limit::Motion;
use step::{Gait, Step};
use turn::Turn;

/// How far a turn may move a point of the shape in one step, in texels.
const TURN_TEXELS: f64 = 0.25;
/// The texels that the steps of one turn may visit. Only shapes of many metres are held back by it.
const TURN_BUDGET: f64 = 1e8;
/// A step's length in texels, for a small shape. Short steps keep `f32` exact and their bounds tight.
const STRIDE_TEXELS: f64 = 128.0;
/// The same where a load is weighed afresh at each step, as the slope under it changes.
const WEIGHED_STRIDE_TEXELS: f64 = 8.0;
/// A stamp is set down every half texel, but no more often than this while it moves by its own radius.
const STAMPS_TO_A_RADIUS: f64 = 128.0;
/// Coordinates are clamped to this, so that their squares stay finite.
const FAR: f64 = 1e100;

/// What a sweep is for.
#[derive(Clone, Copy)]
pub(super) enum Errand {
    Press,
    PressWithin(Limit),
    Check(Limit),
}

/// Presses in all that a shape passes through. It fails before it has changed anything.
pub(super) fn sweep(
    ground: &mut SoftGround,
    shape: &Shape,
    [from, to]: [Pose; 2],
    load: Option<f32>,
    errand: Errand,
) -> Result<(), Error> {
    let bound = shape.checked_bound()?;
    let texel = ground.land.texel;
    let mut weight = load.map(|newtons| Weight::new(shape, newtons)).transpose()?;
    let [(start, start_rotation), (end, end_rotation)] =
        nearer_first([ground.land.locate(from)?, ground.land.locate(to)?]);
    let travel = sub(end, start);

    // Time runs from 0 to 1 over the whole motion, and only its `share` near the level is stepped through.
    let Some([first, last]) = clip(&ground.land, ground.highest_heap(), start, travel, bound) else { return Ok(()) };
    let share = last - first;
    let turn = Turn::new(&shape.0, start_rotation, end_rotation);

    // The travel and the turn each ask for a number of steps, and the greater is taken.
    let strides = match shape.0 {
        // An outline has no swept form, so it is set down again and again.
        Kind::Stamp { .. } => length([travel[0], travel[2]]) / (texel / 2.0).max(bound / STAMPS_TO_A_RADIUS),
        _ if weight.as_ref().is_some_and(|weight| weight.feels_slopes(&ground.land)) => {
            length(travel) / (WEIGHED_STRIDE_TEXELS * texel).max(bound / 4.0)
        }
        _ => length(travel) / (STRIDE_TEXELS * texel).max(2.0 * bound),
    };
    let texels_across = 2.0 * bound / texel + 1.0;
    let affordable_turns = TURN_BUDGET / (texels_across * texels_across);
    let turns = (turn.radians() * bound / (TURN_TEXELS * texel) * share).min(affordable_turns);
    let steps = ((strides * share).max(turns).ceil() as u32).max(1);
    if let Errand::PressWithin(limit) | Errand::Check(limit) = errand {
        let (axes, radians) = (turn.axes(first + share / 2.0), turn.radians() * share);
        let motion = Motion { kind: &shape.0, bound, axes, radians, travel: scale(travel, share), steps };
        limit.check(&ground.land, &motion)?;
    }
    if matches!(errand, Errand::Check(_)) {
        return Ok(());
    }

    let half_travel = scale(travel, share / f64::from(steps) / 2.0);
    let gait = Gait { kind: &shape.0, bound, half_travel, radians: turn.radians() * share / f64::from(steps) };
    let mut step = |land: &Land, index: u32| {
        let time = first + share * (f64::from(index) + 0.5) / f64::from(steps);
        let (middle, axes) = (along(start, travel, time), turn.axes(time));
        Step { middle, axes, caps: weight.as_mut().map(|weight| weight.caps(land, middle, axes)) }
    };
    if bisection::pays(&gait, steps, &ground.land) && !ground.has_moved_soil() {
        bisection::press(ground, &gait, steps, step);
    } else {
        for index in 0..steps {
            step(&ground.land, index).press(ground, &gait, None);
        }
    }
    Ok(())
}

/// A position and a unit quaternion.
type End = (Vector3, [f64; 4]);

/// The ends of a motion, in metres from the level's origin, with the nearer to it first.
///
/// Starting there keeps the precision there, however far off the other is. Ties are broken by the ends
/// themselves, so a motion and its reverse leave the same print.
fn nearer_first(ends: [End; 2]) -> [End; 2] {
    let [from, to] = ends.map(|(position, rotation)| (position.map(|v| v.clamp(-FAR, FAR)), rotation));
    let order = |end: End| (dot(end.0, end.0), end);
    if order(to) < order(from) { [to, from] } else { [from, to] }
}

/// The part of a motion, from 0 to 1, in which a ball of radius `bound` can touch the level.
///
/// This is the slab method: along each axis the ball is within the level's box for a stretch of time,
/// and the answer is what the three stretches share.
fn clip(land: &Land, heap: f64, start: Vector3, travel: Vector3, bound: f64) -> Option<[f64; 2]> {
    let [lowest, highest] = land.bare.map.range().map(f64::from);
    let [x, z] = land.texels.map(|count| f64::from(count) * land.texel);
    let min = [0.0, lowest - land.reach, 0.0];
    let max = [x, highest + land.layer.highest() + heap, z];
    let [mut first, mut last] = [0.0_f64, 1.0];
    for axis in 0..3 {
        let [before, after] = [min[axis] - bound - start[axis], max[axis] + bound - start[axis]];
        if travel[axis] != 0.0 {
            let times = [before / travel[axis], after / travel[axis]];
            first = first.max(times[0].min(times[1]));
            last = last.min(times[0].max(times[1]));
        } else if before > 0.0 || after < 0.0 {
            return None;
        }
    }
    (first <= last).then_some([first, last])
}
