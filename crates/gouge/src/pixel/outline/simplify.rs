//! Douglas-Peucker simplification that cannot change what touches or encloses what.

use std::ops::Range;

use super::polygon::{Corner, Lists, Point, along, turn};
use super::trace::shared_side;

/// Tolerances are whole numbers of this fraction of a pixel.
pub(super) const UNIT: i64 = 256;

/// A crest or a floor this many pixels long is flat land, and is never tilted.
const FLAT: i64 = 8;

/// Buffers kept between tiles.
#[derive(Default)]
pub(super) struct Simplifier {
    /// The corners that remain.
    pub kept: Lists<Corner>,
    /// One walk, from an anchor round to that anchor again.
    walk: Vec<Corner>,
    /// Both ends of each shortcut taken, the lesser first.
    shortcuts: Vec<[Point; 2]>,
    pending: Vec<usize>,
}

impl Simplifier {
    pub fn run(&mut self, walks: &Lists<Corner>, tolerance: i64) {
        self.kept.clear();
        self.shortcuts.clear();
        for range in walks.ranges() {
            let corners = &walks.items[range.clone()];
            if tolerance == 0 || corners.len() == 4 {
                self.kept.items.extend(corners);
            } else {
                self.shorten(walks, range, tolerance);
            }
            self.kept.close();
        }
    }

    fn shorten(&mut self, walks: &Lists<Corner>, range: Range<usize>, tolerance: i64) {
        let corners = &walks.items[range];
        let count = corners.len();
        self.pending.clear();
        self.pending.extend(anchors(corners, tolerance));
        let first = self.pending.first().copied().unwrap_or(0);
        self.walk.clear();
        self.walk.extend(corners[first..].iter().chain(&corners[..=first]));
        // A stack of the corners still to be reached, with the nearest on top.
        self.pending.retain(|&index| index != first);
        self.pending.iter_mut().for_each(|index| *index -= first);
        self.pending.push(count);
        self.pending.reverse();

        let mut from = 0;
        while let Some(&to) = self.pending.last() {
            let chain = &self.walk[from..=to];
            if let Some(split) = split(chain, walks, tolerance, &mut self.shortcuts) {
                self.pending.push(from + split);
            } else {
                self.kept.items.push(chain[0]);
                self.pending.pop();
                from = to;
            }
        }
    }
}

/// The corners that must stay, in order: pinches, and the ends of cuts, flats and thin shapes' tips.
fn anchors(corners: &[Corner], tolerance: i64) -> impl Iterator<Item = usize> {
    let count = corners.len();
    let corner = move |index: usize| corners[if index >= count { index - count } else { index }];
    let length = |a: Point, b: Point| i64::from(a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]));
    // Whether the edge after the one that leaves `index` stays whole.
    let fixed = move |index: usize| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|step| corner(index + step).at);
        let is_tip = length(a, b).min(length(c, d)) * UNIT > tolerance.max(UNIT);
        let is_stair = turn(a, b, c) * turn(b, c, d) < 0;
        corner(index + 1).cut || !is_stair && (is_tip || length(b, c) >= FLAT)
    };
    let mut arriving = fixed(count - 2);
    (0..count).filter(move |&index| {
        let leaving = fixed(index.checked_sub(1).unwrap_or(count - 1));
        std::mem::replace(&mut arriving, leaving) || leaving || corners[index].pinch
    })
}

/// Where to part `chain`, or `None` if one edge replaces it.
fn split(chain: &[Corner], walks: &Lists<Corner>, tolerance: i64, shortcuts: &mut Vec<[Point; 2]>) -> Option<usize> {
    let (a, b) = (chain[0].at, chain[chain.len() - 1].at);
    let inner = &chain[1..chain.len() - 1];
    if inner.is_empty() {
        return None;
    }
    let square = along(a, b, b);
    let (mut low, mut high, mut overshoots, mut farthest) = (0, 0, false, (0, 1));
    for (index, corner) in inner.iter().enumerate() {
        let side = turn(a, b, corner.at);
        (low, high) = (low.min(side), high.max(side));
        overshoots |= !(0..=square).contains(&along(a, b, corner.at));
        let distance = if a == b { along(a, corner.at, corner.at) } else { side.abs() };
        if distance > farthest.0 {
            farthest = (distance, index + 1);
        }
    }
    let strays = a == b || overshoots || (farthest.0 * UNIT).pow(2) > tolerance * tolerance * square;
    // A shortcut along the tile's border could lie on the next tile's outline.
    if strays || shared_side(a, b).is_some() {
        return Some(farthest.1);
    }

    // The chain lies in a box along the shortcut. Whatever the shortcut would cross or jump over
    // has a corner in that box, unless it joins the same two ends.
    let in_box = |at: Point| (low..=high).contains(&turn(a, b, at)) && (0..=square).contains(&along(a, b, at));
    let boxed = walks.items.iter().filter(|corner| in_box(corner.at) && corner.at != a && corner.at != b).count();
    let ends = [a.min(b), a.max(b)];
    let is_edge = |[p, q]: [Corner; 2]| [p.at.min(q.at), p.at.max(q.at)] == ends;
    let doubles_an_edge = (a[0] == b[0] || a[1] == b[1]) && walks.iter().flat_map(super::polygon::ring).any(is_edge);
    if boxed > inner.len() || doubles_an_edge || shortcuts.contains(&ends) {
        return Some(farthest.1);
    }
    shortcuts.push(ends);
    None
}
