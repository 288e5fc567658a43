//! The ground under some rows of a tile, sampled once for all the bodies that sink into them.

use super::raster::Lanes;
use crate::ground::land::{Field, Land};
use crate::rect::Rect;
use crate::tile::SIDE;

/// Rows that lie in one row of cells of each heightmap, so that both are linear down every column.
pub(super) struct Band {
    pub(super) rect: Rect,
    pub(super) bare: Columns,
    pub(super) layer: Columns,
    pub(super) reach: f32,
}

impl Band {
    /// As many of the first rows of `rect`, which lies in one tile, as it can hold. Bare heights are less `base`.
    #[inline]
    pub(super) fn new(land: &Land, base: f64, mut rect: Rect) -> Band {
        let rows = [&land.bare, &land.layer].map(|field| run(field, 1, rect.min[1]));
        rect.max[1] = rect.max[1].min(rect.min[1] + rows[0].min(rows[1]) as i32);
        let (bare, layer) = (Columns::new(&land.bare, base, rect), Columns::new(&land.layer, 0.0, rect));
        Band { rect, bare, layer, reach: land.reach as f32 }
    }
}

/// How many texels from this one along an axis share its cell, up to a tile's side.
fn run(field: &Field, axis: usize, first: i32) -> usize {
    let (at, step) = (f64::from(first) + 0.5, field.step[axis]);
    let next_cell = f64::from((at * step) as u32 + 1) / step;
    ((next_cell - at) as usize).min(SIDE - 1) + 1
}

/// A field's values along a band's first row, and their change from row to row.
pub(super) struct Columns {
    first: [f32; SIDE],
    change: [f32; SIDE],
}

impl Columns {
    /// Only the columns of `rect` hold the field's values.
    #[inline]
    fn new(field: &Field, base: f64, rect: Rect) -> Columns {
        let [low, high] = field.map.range();
        let mut columns = Columns { first: [(f64::from(low) - base) as f32; SIDE], change: [0.0; SIDE] };
        if low == high {
            return columns;
        }
        let [top, bottom] = [rect.min[1], rect.max[1] - 1].map(|z| f64::from(z) + 0.5);
        let (mut x, per_row) = (rect.min[0], 1.0 / (bottom - top).max(1.0));
        while x < rect.max[0] {
            let (start, count) = (x as usize % SIDE, run(field, 0, x).min((rect.max[0] - x) as usize));
            let [left, right] = [x, x + count as i32 - 1].map(|x| {
                let [first, last] = [top, bottom].map(|z| field.at([f64::from(x) + 0.5, z]));
                [(first - base) as f32, ((last - first) * per_row) as f32]
            });
            for (which, values) in [&mut columns.first, &mut columns.change].into_iter().enumerate() {
                let (from, slope) = (left[which], (right[which] - left[which]) / (count - 1).max(1) as f32);
                values[start..start + count]
                    .iter_mut()
                    .zip(0..)
                    .for_each(|(v, i): (_, i32)| *v = from + slope * i as f32);
            }
            x += count as i32;
        }
        columns
    }

    /// The values of a group of lanes, counted from the tile's edge, so many rows down.
    #[inline(always)]
    pub(super) fn at(&self, group: usize, down: f32) -> Lanes {
        let [first, change]: [Lanes; 2] = [self.first.as_chunks().0[group], self.change.as_chunks().0[group]];
        std::array::from_fn(|i| first[i] + change[i] * down)
    }
}
