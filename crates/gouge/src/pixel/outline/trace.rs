//! Following the pixel edges of one tile.
//!
//! This is crack following: a walk runs between pixels, from corner to corner, with land on its right as seen with y
//! down. Its edges are level and upright by turns. Where an edge ends, the two pixels ahead decide the turn. If the one
//! on the land's side is air, the corner is convex and the walk turns right, round its own pixel. Otherwise it turns
//! left. A convex corner with land diagonally across it is a *pinch*.

use super::polygon::{Corner, Lists, Point};
use crate::pixel::tile::{Plane, ones};
use crate::tile::SIDE;

pub(super) const END: i32 = SIDE as i32;

/// One bit for each pixel along a tile's left, right, top and bottom. `side ^ 1` faces `side`.
pub(super) type Rim = [u64; 4];

pub(super) fn rim(plane: &Plane) -> Rim {
    let column = |x: usize| plane.iter().enumerate().fold(0, |bits, (y, row)| bits | (row >> x & 1) << y);
    [column(0), column(SIDE - 1), plane[0], plane[SIDE - 1]]
}

/// The side of the tile that both points lie on.
pub(super) fn shared_side(a: Point, b: Point) -> Option<usize> {
    (0..4).find(|side| a[side / 2] == b[side / 2] && a[side / 2] == END * (side % 2) as i32)
}

/// Replaces `out` with the walks round the land, in the tile's own coordinates. At a pinch a walk
/// stays with its own pixel. `cuts` marks where the land goes on into the next tile.
pub(super) fn trace(plane: &Plane, cuts: Rim, out: &mut Lists<Corner>) {
    out.clear();
    let row = |y: i32| plane.get(y as usize).copied().unwrap_or(0);
    let solid = |x: i32, y: i32| (0..END).contains(&x) && row(y) >> x & 1 != 0;
    // The top edges not yet walked. Every walk has one.
    let mut tops: Plane = std::array::from_fn(|y| plane[y] & !row(y as i32 - 1));
    for first in 0..SIDE {
        while tops[first] != 0 {
            let start = [tops[first].trailing_zeros() as i32, first as i32];
            let [mut x, mut y] = start;
            let mut east = true;
            let mut pinch = solid(x - 1, y - 1) && !solid(x - 1, y);
            // Each pass takes one level edge and one upright edge.
            loop {
                let from = [x, y];
                let (is_convex, land_across);
                if east {
                    // Along the tops of pixels. A level edge is a run of bits, so it is measured at once.
                    let run = (tops[y as usize] >> x).trailing_ones();
                    tops[y as usize] &= !(u64::MAX >> (64 - run) << x);
                    x += run as i32;
                    (is_convex, land_across) = (!solid(x, y), solid(x, y - 1));
                } else {
                    // Back along the bottoms of the pixels in the row above.
                    x -= ((row(y - 1) & !row(y)) << (END - x)).leading_ones() as i32;
                    (is_convex, land_across) = (!solid(x - 1, y - 1), solid(x - 1, y));
                }
                add_edge(from, [x, y], pinch, cuts, &mut out.items);

                let from = [x, y];
                // Right from east and left from west both lead south.
                let south = east == is_convex;
                pinch = is_convex && land_across;
                let (is_convex, land_across);
                if south {
                    while solid(x - 1, y) && !solid(x, y) {
                        y += 1;
                    }
                    (is_convex, land_across) = (!solid(x - 1, y), solid(x, y));
                } else {
                    while solid(x, y - 1) && !solid(x - 1, y - 1) {
                        y -= 1;
                    }
                    (is_convex, land_across) = (!solid(x, y - 1), solid(x - 1, y - 1));
                }
                add_edge(from, [x, y], pinch, cuts, &mut out.items);
                // Left from south and right from north both lead east.
                east = south != is_convex;
                pinch = is_convex && land_across;
                if east && [x, y] == start {
                    break;
                }
            }
            out.close();
        }
    }
}

/// Adds an edge's first corner, and one more wherever a cut starts or stops along it.
#[inline]
fn add_edge(from: Point, to: Point, pinch: bool, cuts: Rim, out: &mut Vec<Corner>) {
    let Some(side) = shared_side(from, to) else {
        return out.push(Corner { at: from, cut: false, pinch });
    };
    let axis = 1 - side / 2;
    // Mirrored for an edge that runs backwards, so that bit 0 is always its first pixel.
    let step = (to[axis] - from[axis]).signum();
    let bits = if step > 0 { cuts[side] >> from[axis] } else { cuts[side].reverse_bits() >> (END - from[axis]) };
    let within = u64::MAX >> (64 - from[axis].abs_diff(to[axis]));
    // A corner at the first pixel, and at each that differs from the one before.
    for offset in ones(((bits ^ bits << 1) | 1) & within) {
        let mut at = from;
        at[axis] += step * offset as i32;
        out.push(Corner { at, cut: bits >> offset & 1 != 0, pinch: false });
    }
}
