//! Whether two points see each other.
//!
//! A ray that only grazes a corner, or ends on a face, hits or not by its direction and by rounding. Sight must
//! not, so a line is clear if it, or a twin a hair to either side, is clear short of both ends. Each of the three
//! is a ray, and so none slips between pixels that meet at a corner.

use super::contact::with_pixel;
use super::plane::{Path, Vector, floor, place, split};
use super::{Collider, Query};
use crate::vector::{along, sub};

/// The hair, as a share of the largest coordinate: two of a float's last places.
const HAIR: f64 = 1.0 / (1 << 22) as f64;
/// The least and the greatest hair, in pixels.
const HAIR_RANGE: [f64; 2] = [1.0 / 65_536.0, 1.0 / 128.0];

impl Query<'_> {
    /// Whether the line from `a` to `b` passes through no solid pixel. It is the same both ways. A line
    /// that only touches land is clear, so a ray's origin sees the point that it hit.
    pub fn line_of_sight(&self, a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> bool {
        let (Some(a), Some(b)) = (place(a), place(b)) else { return false };
        let (from, to) = if a <= b { (a, b) } else { (b, a) };
        let largest = from.iter().chain(&to).fold(0.0, |largest, v| v.abs().max(largest));
        let hair = (largest * HAIR).clamp(HAIR_RANGE[0], HAIR_RANGE[1]);
        let (direction, length) = split(sub(to, from));
        let margin = 2.0 * hair;
        if length <= 2.0 * margin {
            return [from, to].iter().any(|end| !self.is_solid(end.map(floor)));
        }

        let line = |aside: f64| {
            let sideways: Vector = [-direction[1], direction[0]];
            let from = along(along(from, direction, margin), sideways, aside);
            Path { from, direction, length: length - 2.0 * margin }
        };
        let Some((_, blocker)) = self.ray(&line(0.0)) else { return true };
        [line(hair), line(-hair)].iter().any(|twin| {
            // Nearly always the same pixel blocks the twin, which spares casting it.
            let is_blocked = with_pixel(&Collider::point(), twin, blocker).is_some_and(|at| at.distance < twin.length);
            !is_blocked && self.ray(twin).is_none()
        })
    }
}
