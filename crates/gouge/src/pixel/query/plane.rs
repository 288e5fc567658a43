//! Positions and straight moves in the plane of the pixels, and how a caller's numbers become them.

use crate::vector::{along, dot, wide};

pub type Vector = [f64; 2];

/// The furthest that a position lies from the origin on either axis. Past it, floats skip pixels.
pub const FAR: f64 = 16_777_216.0;

/// A caller's position, unless it is not a number or lies beyond [`FAR`].
#[inline]
pub fn place(at: impl Into<[f32; 2]>) -> Option<Vector> {
    Some(wide(at.into())).filter(|at| at.iter().all(|v| v.abs() <= FAR))
}

/// A caller's number held to a range, with NaN as the low end.
#[inline]
pub const fn within(value: f32, low: f32, high: f32) -> f32 {
    if value > high {
        high
    } else if value > low {
        value
    } else {
        low
    }
}

/// A caller's velocity, with NaN as zero and infinity as the largest float.
pub fn finite(velocity: impl Into<[f32; 2]>) -> Vector {
    wide(velocity.into().map(|v| if v.is_nan() { 0.0 } else { v.clamp(f32::MIN, f32::MAX) }))
}

/// `f64::floor` is a library call on baseline x86-64.
#[inline]
pub fn floor(v: f64) -> i32 {
    let whole = v as i32;
    whole.saturating_sub(i32::from(v < f64::from(whole)))
}

#[inline]
pub fn ceil(v: f64) -> i32 {
    floor(-v).saturating_neg()
}

/// The direction and the length. A zero vector points down.
#[inline]
pub fn split(v: Vector) -> (Vector, f64) {
    let length = dot(v, v).sqrt();
    (if length > 0.0 { v.map(|v| v / length) } else { [0.0, 1.0] }, length)
}

/// `length` along one axis.
#[inline]
pub fn on_axis(axis: usize, length: f64) -> Vector {
    if axis == 0 { [length, 0.0] } else { [0.0, length] }
}

/// A straight move: a unit direction, and how far.
#[derive(Clone, Copy)]
pub struct Path {
    pub from: Vector,
    pub direction: Vector,
    pub length: f64,
}

impl Path {
    #[inline]
    pub fn at(&self, distance: f64) -> Vector {
        along(self.from, self.direction, distance)
    }

    /// The distances between which it is inside a box, edges included.
    #[inline]
    pub fn clip(&self, min: Vector, max: Vector) -> Option<[f64; 2]> {
        let (mut enter, mut leave) = (0.0, self.length);
        for axis in 0..2 {
            let (from, direction) = (self.from[axis], self.direction[axis]);
            if direction != 0.0 {
                let [near, far] = if direction > 0.0 { [min[axis], max[axis]] } else { [max[axis], min[axis]] };
                enter = f64::max(enter, (near - from) / direction);
                leave = f64::min(leave, (far - from) / direction);
            } else if from < min[axis] || from > max[axis] {
                return None;
            }
        }
        (enter <= leave).then_some([enter, leave])
    }
}
