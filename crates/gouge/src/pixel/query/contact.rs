//! When a moving collider first touches one square, in closed form.
//!
//! Each shape is a ray against a Minkowski sum (Ericson, Real-Time Collision Detection, 5.5). The
//! collider starts clear of the square, so only surfaces that face the motion are tried.

use super::collider::{Collider, Form};
use super::plane::{Path, Vector, on_axis, split};
use crate::vector::{add, along, dot, sub};

/// How far behind a surface rounding can put a start that the overlap test found clear.
const ROUNDING: f64 = 1e-7;

#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub distance: f64,
    pub point: Vector,
    pub normal: Vector,
}

/// The first contact with a pixel, at any distance.
pub(super) fn with_pixel(collider: &Collider, path: &Path, pixel: [i32; 2]) -> Option<Contact> {
    let (min, max) = (pixel.map(f64::from), pixel.map(|v| f64::from(v + 1)));
    match collider.0 {
        Form::Point => box_contact([0.0; 2], path, min, max),
        Form::Box { half } => box_contact(half, path, min, max),
        Form::Capsule { ends, radius } => capsule_contact(ends, radius, path, min, max),
    }
}

/// The slab test: the box overlaps the square while it does so on both axes, so it enters at the later of the two
/// entries, if that is before the earlier exit. `half` is half the box's size.
fn box_contact(half: Vector, path: &Path, min: Vector, max: Vector) -> Option<Contact> {
    let (mut enter, mut leave) = (f64::NEG_INFINITY, f64::INFINITY);
    // The axis on which it enters last.
    let mut face = 0;
    for axis in 0..2 {
        let (from, direction) = (path.from[axis], path.direction[axis]);
        let [low, high] = [min[axis] - (from + half[axis]), max[axis] - (from - half[axis])];
        if direction != 0.0 {
            let [near, far] = if direction > 0.0 { [low, high] } else { [high, low] }.map(|gap| gap / direction);
            if near >= enter {
                (enter, face) = (near, axis);
            }
            leave = leave.min(far);
        } else if low >= 0.0 || high <= 0.0 {
            // It is clear on an axis that it does not move along, or only touches.
            return None;
        }
    }
    (enter < leave && leave > 0.0).then(|| {
        let distance = if enter > 0.0 { enter } else { 0.0 };
        let centre = path.at(distance);
        let point = [0, 1].map(|axis| centre[axis].clamp(min[axis], max[axis]));
        Contact { distance, point, normal: on_axis(face, -path.direction[face].signum()) }
    })
}

/// The distance at which a gap closes, if it is closing.
fn closing(gap: f64, rate: f64) -> Option<f64> {
    (rate > 0.0 && gap > -ROUNDING).then(|| if gap > 0.0 { gap / rate } else { 0.0 })
}

/// A capsule first touches a square in one of three ways. Each is tried, and the earliest wins.
fn capsule_contact(ends: [Vector; 2], radius: f64, path: &Path, min: Vector, max: Vector) -> Option<Contact> {
    let mut first: Option<Contact> = None;
    let mut offer = |distance: f64, point: Vector, normal: Vector| {
        if first.is_none_or(|first| distance < first.distance) {
            first = Some(Contact { distance, point, normal });
        }
    };
    let direction = path.direction;
    let corners = [min, [max[0], min[1]], [min[0], max[1]], max];
    let (line, length) = split(sub(ends[1], ends[0]));
    let distinct_ends = if length > 0.0 { &ends[..] } else { &ends[..1] };
    for &end in distinct_ends {
        let centre = add(path.from, end);
        // A round end meets a face.
        for (axis, other) in [(0, 1), (1, 0)] {
            let sign = direction[axis].signum();
            let face = if sign > 0.0 { min[axis] } else { max[axis] };
            let Some(distance) = closing((face - centre[axis]) * sign - radius, direction[axis].abs()) else {
                continue;
            };
            let mut point = along(centre, direction, distance);
            point[axis] = face;
            if (min[other]..=max[other]).contains(&point[other]) {
                offer(distance, point, on_axis(axis, -sign));
            }
        }
        // A round end meets a corner.
        for corner in corners {
            let offset = sub(corner, centre);
            let (ahead, aside) = (dot(offset, direction), dot(offset, [-direction[1], direction[0]]));
            if ahead > 0.0 && aside.abs() < radius {
                let gap = ahead - (radius * radius - aside * aside).sqrt();
                let distance = if gap > 0.0 { gap } else { 0.0 };
                offer(distance, corner, split(sub(along(centre, direction, distance), corner)).0);
            }
        }
    }
    // A straight side meets a corner. Only the side that faces the motion can, and only between its ends.
    if length > 0.0 {
        let across = [-line[1], line[0]];
        let normal = if dot(across, direction) < 0.0 { across } else { across.map(|v| -v) };
        for corner in corners {
            let offset = sub(corner, add(path.from, ends[0]));
            let Some(distance) = closing(-dot(offset, normal) - radius, -dot(direction, normal)) else { continue };
            if (0.0..=length).contains(&dot(along(offset, direction, -distance), line)) {
                offer(distance, corner, normal);
            }
        }
    }
    first
}
