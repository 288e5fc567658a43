//! Rays: where they enter the level, and what they meet.
//!
//! The walk finds the first solid pixel in fixed point. The distance, point and normal are then worked out from that
//! pixel alone. The set-up is in doubles, with only the operations that every platform rounds alike.

use std::hint::select_unpredictable;

use super::contact::Contact;
use super::plane::{Path, floor, place, split, within};
use super::walk::Walk;
use super::{Collider, Edges, Hit, Query};
use crate::vector::wide;

/// One pixel, in the fixed point that columns are stepped in.
const ONE: f64 = (1u64 << 32) as f64;
/// More columns than any level has: a flatter ray never leaves its row.
const FLATTEST: f64 = 131_072.0;

impl Query<'_> {
    /// The first solid pixel within `max_distance`, which may be infinite. `direction` need not be
    /// of unit length. If it is zero or not finite, there is no hit.
    pub fn ray_cast(
        &self,
        origin: impl Into<[f32; 2]>,
        direction: impl Into<[f32; 2]>,
        max_distance: f32,
    ) -> Option<Hit> {
        let (direction, scale) = split(wide(direction.into()));
        let path = Path { from: place(origin)?, direction, length: within(max_distance, 0.0, f32::MAX).into() };
        if scale > 0.0 && scale.is_finite() { self.ray(&path).map(|found| self.hit(&path, found)) } else { None }
    }

    /// The top of the first solid pixel straight below `at`, or `at` itself if that is in land.
    pub fn ground_below(&self, at: impl Into<[f32; 2]>, max_distance: f32) -> Option<[f32; 2]> {
        self.ray_cast(at, [0.0, 1.0], max_distance).map(|hit| hit.point())
    }

    #[inline(always)]
    pub(super) fn ray(&self, path: &Path) -> Option<(Contact, [i32; 2])> {
        let start = path.from.map(floor);
        let inside = self.terrain.bounds().contains(start);
        if !inside && self.is_solid(start) {
            return Some((self.buried(path), start));
        }
        // Land lies within the edges, so a ray that reaches land has met no solid edge.
        let Some(pixel) = self.first_pixel(path, inside) else {
            return if self.terrain.edges == Edges::OPEN { None } else { self.edge_contact(&Collider::point(), path) };
        };
        if pixel == start {
            return Some((self.buried(path), start));
        }
        // It enters the pixel by whichever of its two near faces it crosses last.
        let faces = [0, 1].map(|axis| f64::from(pixel[axis] + i32::from(path.direction[axis] < 0.0)));
        let [to_upright_face, to_level_face] = [0, 1].map(|axis| match path.direction[axis] {
            0.0 => f64::NEG_INFINITY,
            direction => (faces[axis] - path.from[axis]) / direction,
        });
        // A ray that starts on the face could otherwise give a negative zero.
        let distance = to_upright_face.max(to_level_face).abs();
        let [along_x, along_y] = path.at(distance);
        let away = path.direction.map(|v| -1f64.copysign(v));
        let on_upright_face = [[faces[0], along_y], [away[0], 0.0]];
        let on_level_face = [[along_x, faces[1]], [0.0, away[1]]];
        let [point, normal] = select_unpredictable(to_upright_face > to_level_face, on_upright_face, on_level_face);
        (distance <= path.length).then_some((Contact { distance, point, normal }, pixel))
    }

    /// The first solid pixel of the level on the path's line. It may lie a little past the end.
    #[inline(always)]
    fn first_pixel(&self, path: &Path, inside: bool) -> Option<[i32; 2]> {
        let size = self.size();
        let [enter, leave] = if inside { [0.0, path.length] } else { path.clip([0.0; 2], size.map(f64::from))? };
        // A ray that only touches the level, or runs along its right or bottom border, is in none of its pixels.
        if !inside && (enter == leave || (0..2).any(|i| path.direction[i] == 0.0 && path.from[i] == size[i].into())) {
            return None;
        }
        let flip = path.direction.map(|v| -i32::from(v < 0.0));
        // Truncating will do for flooring, since whatever is negative is clamped to 0.
        let mirrored = |at: [f64; 2]| [0, 1].map(|i| (at[i] as i32).min(size[i] - 1).max(0) ^ flip[i]);
        let from = path.at(enter);
        let (start @ [u, v], end) = (mirrored(from), mirrored(path.at(leave)));
        // Negating a place mirrors it as `^ flip` does its pixel.
        let from = [0, 1].map(|i| from[i] * f64::from(flip[i] | 1));
        // Columns to a row.
        let slope = (path.direction[0] / path.direction[1]).abs();
        let across_first_row =
            if slope.is_finite() { ((f64::from(v + 1) - from[1]) * slope).min(FLATTEST) } else { FLATTEST };
        // Rounding must not have it leave its first row before the column that it starts in.
        let exit = (((from[0] + across_first_row) * ONE) as i64).max(i64::from(u) << 32);
        Walk::new(flip, [start, end], exit, (slope.min(FLATTEST) * ONE) as i64).first_pixel(self)
    }
}
