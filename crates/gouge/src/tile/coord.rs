//! The size of a tile, and going between pixels and tiles.

use crate::Rect;

/// A tile's side, in pixels or texels.
pub const SIDE: usize = 64;
pub(crate) const AREA: usize = SIDE * SIDE;
const SIDE_BITS: u32 = SIDE.ilog2();
/// The last column or row of a tile.
const LAST: i32 = SIDE as i32 - 1;

/// A tile's column and row.
pub(crate) type Coord = [u32; 2];

/// The pixels of a tile.
#[inline]
pub(crate) fn rect_of(coord: Coord) -> Rect {
    let min = coord.map(|v| (v as usize * SIDE) as i32);
    Rect { min, max: min.map(|v| v + SIDE as i32) }
}

/// The tile that holds a pixel of the level, and the pixel's column and row in it.
#[inline]
pub(crate) fn locate(at: [i32; 2]) -> (Coord, [usize; 2]) {
    (at.map(|v| (v >> SIDE_BITS) as u32), at.map(|v| (v & LAST) as usize))
}

/// The tiles that a rectangle inside the level touches, row by row.
#[inline]
pub(crate) fn touching(rect: Rect) -> impl Iterator<Item = Coord> {
    let span = |axis: usize| match rect.is_empty() {
        true => 0..0,
        false => (rect.min[axis] >> SIDE_BITS) as u32..((rect.max[axis] + LAST) >> SIDE_BITS) as u32,
    };
    let columns = span(0);
    span(1).flat_map(move |y| columns.clone().map(move |x| [x, y]))
}

/// The parts of a rectangle inside the level, cut along a grid of squares of that side.
pub(super) fn cut(rect: Rect, side: u32) -> impl Iterator<Item = Rect> {
    let starts = move |axis: usize| (rect.min[axis] / side as i32 * side as i32..rect.max[axis]).step_by(side as usize);
    let squares = starts(1).flat_map(move |y| starts(0).map(move |x| Rect::new([x, y], [side; 2])));
    squares.map(move |square| square.intersection(rect)).filter(|part| !part.is_empty())
}
