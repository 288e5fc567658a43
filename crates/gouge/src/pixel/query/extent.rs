//! Where the land in a rectangle begins, seen from one of its sides.
//!
//! Solid edges are answered by arithmetic, and the level a tile at a time. So a rectangle costs only the tiles that it
//! lies on, however far it hangs over the level.

use super::{Edges, Query, span_in_word};
use crate::rect::Rect;

impl Query<'_> {
    /// The first column (axis 0) or row (axis 1) of `area` that has a solid pixel: the least if `is_forward`, and
    /// otherwise the greatest.
    #[inline(always)]
    pub(super) fn first_land(&self, area: Rect, axis: usize, is_forward: bool) -> Option<i32> {
        let inside = area.intersection(self.terrain.bounds());
        let mut first = self.first_in_level(inside, axis, is_forward);
        if inside != area && self.terrain.edges != Edges::OPEN {
            for beyond in self.beyond_edges(area) {
                let line = if is_forward { beyond.min[axis] } else { beyond.max[axis] - 1 };
                first = earlier(first, line, is_forward);
            }
        }
        first
    }

    /// The parts of `area` that lie beyond a solid edge. They may overlap, and none is empty.
    fn beyond_edges(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let (Edges { low, high }, size) = (self.terrain.edges, self.size());
        let parts = (0..2).flat_map(move |axis| {
            let (mut before, mut after) = (area, area);
            before.max[axis] = area.max[axis].min(0);
            after.min[axis] = area.min[axis].max(size[axis]);
            [low[axis].then_some(before), high[axis].then_some(after)]
        });
        parts.flatten().filter(|part| !part.is_empty())
    }

    /// Searches one line of tiles after another, and ends with the first that has land.
    #[inline(always)]
    fn first_in_level(&self, area: Rect, axis: usize, is_forward: bool) -> Option<i32> {
        if area.is_empty() {
            return None;
        }
        let tiles = |axis: usize| area.min[axis] >> 6..((area.max[axis] - 1) >> 6) + 1;
        let mut lines = tiles(axis);
        while let Some(line) = if is_forward { lines.next() } else { lines.next_back() } {
            let mut first = None;
            for across in tiles(1 - axis) {
                let coord = if axis == 0 { [line, across] } else { [across, line] };
                let Some(seen) = self.seen(coord) else { continue };
                let columns = span_in_word(coord[0], area.min[0], area.max[0]);
                let [top, bottom] = [area.min[1], area.max[1]].map(|y| (y - coord[1] * 64).clamp(0, 64) as usize);
                // Most tiles are passed here, with no branch for each row.
                let any = (top..bottom).fold(0, |any, y| any | seen.soft[y] | seen.hard[y]) & columns;
                if any == 0 {
                    continue;
                }
                let found = if axis == 1 {
                    let has_land = |&y: &usize| seen.row(y, columns) != 0;
                    if is_forward { (top..bottom).find(has_land) } else { (top..bottom).rfind(has_land) }
                } else {
                    let sifted = || (top..bottom).fold(0, |bits, y| bits | seen.row(y, columns & !bits));
                    let bits = if seen.sieve.is_some() { sifted() } else { any };
                    (bits != 0).then(|| if is_forward { bits.trailing_zeros() } else { bits.ilog2() } as usize)
                };
                if let Some(within_tile) = found {
                    first = earlier(first, line * 64 + within_tile as i32, is_forward);
                }
            }
            if first.is_some() {
                return first;
            }
        }
        None
    }
}

#[inline(always)]
fn earlier(known: Option<i32>, new: i32, is_forward: bool) -> Option<i32> {
    Some(known.map_or(new, |known| if is_forward { known.min(new) } else { known.max(new) }))
}
