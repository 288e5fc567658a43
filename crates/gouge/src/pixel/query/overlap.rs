//! What lies under a shape that stands still.

use std::ops::Range;

use super::collider::Form;
use super::plane::{Vector, ceil, floor, place};
use super::{Collider, Query};
use crate::pixel::Brush;
use crate::rect::Rect;

impl Query<'_> {
    /// Whether any solid pixel lies under the collider.
    pub fn overlaps(&self, collider: Collider, at: impl Into<[f32; 2]>) -> bool {
        place(at).is_some_and(|at| self.blocker(&collider, at).is_some())
    }

    /// How many solid pixels lie under the collider, wholly or in part.
    pub fn count(&self, collider: Collider, at: impl Into<[f32; 2]>) -> u64 {
        let Some(at) = place(at) else { return 0 };
        let words = self.rows_near_land(&collider, at).flat_map(|y| self.words(y, collider.columns(at, y)));
        words.map(|(_, word)| u64::from(word.count_ones())).sum()
    }

    /// Whether any solid pixel lies under a brush whose origin is on the pixel that holds `at`.
    ///
    /// A brush is rasterised at its first use, which allocates. One over 4096 pixels a side is
    /// rasterised at every use, and only within the level, so it does not meet solid edges.
    pub fn overlaps_mask(&self, mask: &Brush, at: impl Into<[f32; 2]>) -> bool {
        place(at).is_some_and(|at| self.count_under(mask, at, 1) > 0)
    }

    /// How many solid pixels lie under a brush, placed as for [`overlaps_mask`](Self::overlaps_mask).
    pub fn count_mask(&self, mask: &Brush, at: impl Into<[f32; 2]>) -> u64 {
        place(at).map_or(0, |at| self.count_under(mask, at, u64::MAX))
    }

    /// Stops counting once it has `enough`.
    fn count_under(&self, mask: &Brush, at: Vector, enough: u64) -> u64 {
        let (stencil, corner) = mask.stencil(at.map(floor), self.terrain.bounds());
        // Whatever lies further out than this is the same as what lies here, and the sums cannot overflow.
        let [left, top] = corner.map(|v| v.clamp(-1 << 30, 1 << 30) as i32);
        let mut count = 0;
        for ([x, y], word) in stencil.words() {
            let (x, y) = (left + x as i32, top + y as i32);
            let (column, shift) = (x >> 6, (x & 63) as u32);
            count += u64::from(self.word(column, y, word << shift).count_ones());
            count += u64::from(self.word(column + 1, y, word.unbounded_shr(64 - shift)).count_ones());
            if count >= enough {
                break;
            }
        }
        count
    }

    /// A solid pixel under the collider. The lowest rows come first, since most land is underfoot.
    pub(super) fn blocker(&self, collider: &Collider, at: Vector) -> Option<[i32; 2]> {
        self.rows_near_land(collider, at).rev().find_map(|y| {
            let [from, to] = collider.columns(at, y);
            Some([self.first_land(Rect { min: [from, y], max: [to, y + 1] }, 0, true)?, y])
        })
    }

    /// The collider's rows, less those at its ends in which the box around it has no land.
    pub(super) fn rows_near_land(&self, collider: &Collider, at: Vector) -> Range<i32> {
        let (rows, [min, max]) = (collider.rows(at), collider.bounds());
        let [left, right] = match collider.0 {
            // A column each way covers the rounding of a slanted side.
            Form::Capsule { .. } => [floor(at[0] + min[0]) - 1, ceil(at[0] + max[0]) + 1],
            _ => collider.columns(at, rows.start),
        };
        let area = Rect { min: [left, rows.start], max: [right, rows.end] };
        let Some(lowest) = self.first_land(area, 1, false) else { return 0..0 };
        // Only a tall curved shape gains by a second search: a box has land in the very row that was found.
        let is_tall_curve = lowest - rows.start > 64 && matches!(collider.0, Form::Capsule { .. });
        let highest = if is_tall_curve { self.first_land(area, 1, true) } else { None };
        highest.unwrap_or(rows.start)..lowest + 1
    }
}
