//! Simplification that cannot change what touches or encloses what.
//!
//! The method is Douglas and Peucker's (1973): a chain of corners is replaced by one edge, a *shortcut*, if none strays
//! further from that than the tolerance. Otherwise it is parted at the farthest, and each half is tried. Two things are
//! added. Some corners are anchors, and always stay. And a shortcut is refused if any other corner of the tile lies in
//! the strip that it sweeps, so loops never come to cross.

use super::polygon::{Corner, Lists, Point, ring};
use super::trace::shared_side;

/// Tolerances are whole numbers of this fraction of a pixel.
pub(super) const UNIT: i64 = 256;

/// A crest or a floor this many pixels long is flat land, and is never tilted.
const FLAT: i32 = 8;

/// Buffers kept between tiles.
#[derive(Default)]
pub(super) struct Simplifier {
    /// The corners that remain.
    pub kept: Lists<Corner>,
    /// One walk, from an anchor round to that anchor again.
    walk: Vec<Corner>,
    /// Indices into `walk`.
    pending: Vec<usize>,
    obstacles: Obstacles,
}

/// Corners compared at a time. A tile's own coordinates are small, so even their products fit an `i16`.
const LANES: usize = 16;

/// What a shortcut must keep clear of.
#[derive(Default)]
struct Obstacles {
    /// Every corner of the tile, as its x and its y. The last are filled up with a point outside.
    corners: Vec<[[i16; LANES]; 2]>,
    /// The [`ends`] of each shortcut taken.
    shortcuts: Vec<u32>,
}

/// Names an edge, whichever way it runs.
fn ends(a: Point, b: Point) -> u32 {
    let [a, b] = [a, b].map(|[x, y]| (x << 8 | y) as u32);
    a.min(b) << 16 | a.max(b)
}

impl Obstacles {
    fn reset(&mut self, corners: &[Corner]) {
        self.shortcuts.clear();
        self.corners.clear();
        self.corners.resize(corners.len().div_ceil(LANES), [[-1; LANES]; 2]);
        for ([xs, ys], corners) in self.corners.iter_mut().zip(corners.chunks(LANES)) {
            for (lane, corner) in corners.iter().enumerate() {
                [xs[lane], ys[lane]] = corner.at.map(|v| v as i16);
            }
        }
    }

    /// How many corners lie in the box along `a` to `b` that reaches from `low` to `high` beside it, as
    /// cross products. Those at `a` and `b` are left out.
    fn count_beside(&self, a: Point, b: Point, [low, high]: [i32; 2]) -> usize {
        let [ax, ay, dx, dy, low, high] = [a[0], a[1], b[0] - a[0], b[1] - a[1], low, high].map(|v| v as i16);
        let (square, mut counts) = (dx * dx + dy * dy, [0u16; LANES]);
        // No branch and a fixed number of lanes, so that the compiler makes vectors of it.
        for [xs, ys] in &self.corners {
            for lane in 0..LANES {
                let (x, y) = (xs[lane] - ax, ys[lane] - ay);
                let (side, along) = (dx * y - dy * x, dx * x + dy * y);
                let is_end = (side == 0) & ((along == 0) | (along == square));
                let inside = (low <= side) & (side <= high) & (0 <= along) & (along <= square) & (xs[lane] >= 0);
                counts[lane] += u16::from(inside & !is_end);
            }
        }
        counts.iter().sum::<u16>().into()
    }
}

impl Simplifier {
    /// Replaces `kept` with the simplified `walks`. `tolerance` is in steps of 1 / [`UNIT`] pixel.
    pub fn run(&mut self, walks: &Lists<Corner>, tolerance: i64) {
        self.kept.clear();
        self.obstacles.reset(&walks.items);
        for corners in walks.iter() {
            // A rectangle has no corner to spare.
            if tolerance == 0 || corners.len() == 4 {
                self.kept.items.extend_from_slice(corners);
            } else {
                self.shorten(corners, walks, tolerance);
            }
            self.kept.close();
        }
    }

    /// Adds to `kept` what remains of `corners`, which is one of `walks`.
    fn shorten(&mut self, corners: &[Corner], walks: &Lists<Corner>, tolerance: i64) {
        let count = corners.len();
        self.pending.clear();
        anchors(corners, tolerance, &mut self.pending);
        // The walk is turned to start at an anchor, so that no chain wraps round its end.
        let first = self.pending.first().copied().unwrap_or(0);
        self.walk.clear();
        self.walk.extend_from_slice(&corners[first..]);
        self.walk.extend_from_slice(&corners[..=first]);
        // A stack of the corners still to be reached, with the nearest on top.
        self.pending.retain(|&index| index != first);
        self.pending.iter_mut().for_each(|index| *index -= first);
        self.pending.push(count);
        self.pending.reverse();

        let mut from = 0;
        while let Some(&to) = self.pending.last() {
            let chain = &self.walk[from..=to];
            if let Some(split) = split(chain, walks, tolerance, &mut self.obstacles) {
                self.pending.push(from + split);
            } else {
                self.kept.items.push(chain[0]);
                self.pending.pop();
                from = to;
            }
        }
    }
}

/// Lists the corners that must stay, in order: pinches, and the ends of cuts, flats and thin shapes' tips.
fn anchors(corners: &[Corner], tolerance: i64, out: &mut Vec<usize>) {
    let count = corners.len();
    // An edge no longer than this is a ragged pixel or two, not the side of a thin shape.
    let stub = (tolerance / UNIT).max(1) as i32;
    let corner = |index: usize| corners[if index >= count { index - count } else { index }];
    let edge = |index: usize| [0, 1].map(|axis| corner(index + 1).at[axis] - corner(index).at[axis]);
    // Every edge is level or upright, so one of its two parts is zero.
    let length = |[x, y]: Point| (x + y).abs();
    let turn = |a: Point, b: Point| a[0] * b[1] - a[1] * b[0];
    // Whether the middle one of three edges stays whole. Ragged land would mispredict any branch here.
    let fixed = |[before, edge, after]: [Point; 3], cut: bool| {
        let is_tip = length(before).min(length(after)) > stub;
        // A stair turns one way and then the other. A crest, a floor or a tip turns the same way twice.
        let is_stair = turn(before, edge) * turn(edge, after) < 0;
        cut | !is_stair & (is_tip | (length(edge) >= FLAT))
    };
    let mut edges = [count - 2, count - 1, 0].map(edge);
    let mut arriving = fixed(edges, corners[count - 1].cut);
    let mut found = 0;
    out.resize(count, 0);
    for (index, corner) in corners.iter().enumerate() {
        edges = [edges[1], edges[2], edge(index + 1)];
        let leaving = fixed(edges, corner.cut);
        // Every corner is written, and only an anchor is not written over.
        out[found] = index;
        found += usize::from(arriving | leaving | corner.pinch);
        arriving = leaving;
    }
    out.truncate(found);
}

/// Where to part `chain`, or `None` if one edge replaces it.
fn split(chain: &[Corner], walks: &Lists<Corner>, tolerance: i64, obstacles: &mut Obstacles) -> Option<usize> {
    let (a, b) = (chain[0].at, chain[chain.len() - 1].at);
    let inner = &chain[1..chain.len() - 1];
    if inner.is_empty() {
        return None;
    }
    let [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    let square = dx * dx + dy * dy;
    // How far the chain reaches to each side, as cross products: distances times the shortcut's length.
    let (mut low, mut high) = (0, 0);
    // As a dot product. It is unsigned, so that a corner behind the start counts as far beyond the end.
    let mut furthest_along = 0;
    // The distance is in the high half, and of equals the low half prefers the first. One maximum finds both.
    let mut farthest = 0;
    for (rank, corner) in (0..=0xffff).rev().zip(inner) {
        let [x, y] = [corner.at[0] - a[0], corner.at[1] - a[1]];
        let side = dx * y - dy * x;
        (low, high) = (low.min(side), high.max(side));
        furthest_along = furthest_along.max((dx * x + dy * y).cast_unsigned());
        // A chain that ends where it starts has no line to measure from, so it is measured from that point.
        farthest = farthest.max(if square == 0 { x * x + y * y } else { side.abs() } << 16 | rank);
    }
    let distance = i64::from(farthest >> 16);
    let index = 0x10000 - (farthest & 0xffff) as usize;
    let overshoots = furthest_along > square.cast_unsigned();
    let strays = (square == 0) | overshoots | ((distance * UNIT).pow(2) > tolerance * tolerance * i64::from(square));
    // A shortcut along the tile's border could lie on the next tile's outline.
    if strays || shared_side(a, b).is_some() {
        return Some(index);
    }

    // The chain lies in a box along the shortcut. Whatever the shortcut would cross or jump over
    // has a corner in that box, unless it joins the same two ends.
    let is_edge = |[p, q]: [Corner; 2]| ends(p.at, q.at) == ends(a, b);
    if obstacles.count_beside(a, b, [low, high]) > inner.len()
        || (dx == 0 || dy == 0) && walks.iter().flat_map(ring).any(is_edge)
        || obstacles.shortcuts.contains(&ends(a, b))
    {
        return Some(index);
    }
    obstacles.shortcuts.push(ends(a, b));
    None
}
