//! The part of a rectangle that lies in one tile, and where its rows are in a buffer.

use std::ops::Range;

use super::value::Value;
use crate::pixel::tile::{Channel, Plane, run};
use crate::rect::Rect;
use crate::tile::{self, Coord, SIDE};

/// Some columns and rows of a tile.
pub(super) struct Part {
    pub coord: Coord,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// The index in the buffer of its top left pixel, and the pixels from one row to the next.
    start: usize,
    stride: usize,
}

impl Part {
    /// The parts of `rect` that lie in the level, for a buffer that covers all of `rect`.
    pub fn all(rect: Rect, level: Rect) -> impl Iterator<Item = Part> {
        let inside = rect.intersection(level);
        tile::touching(inside).map(move |coord| Part::new(coord, tile::rect_of(coord).intersection(inside), rect))
    }

    /// `pixels` lie within both the tile and the rectangle that the `buffer` covers.
    pub fn new(coord: Coord, pixels: Rect, buffer: Rect) -> Part {
        let ([left, top], [width, height]) = (tile::locate(pixels.min).1, pixels.size().map(|side| side as usize));
        let [x, y] = [0, 1].map(|axis| pixels.min[axis].abs_diff(buffer.min[axis]) as usize);
        let stride = buffer.size()[0] as usize;
        Part { coord, columns: left..left + width, rows: top..top + height, start: y * stride + x, stride }
    }

    /// Where row `y` of the tile lies in the buffer.
    #[inline(always)]
    pub fn span(&self, y: usize) -> Range<usize> {
        let start = self.start + (y - self.rows.start) * self.stride;
        start..start + self.columns.len()
    }

    /// Row `y` of the tile, with whatever `buffer` has on either side of the part as padding. That spares a copy,
    /// except at the ends of the buffer, where there is too little and this gives `None`.
    #[inline(always)]
    pub fn padded_row<'a, V>(&self, buffer: &'a [V], y: usize) -> Option<&'a [V; SIDE]> {
        buffer[self.span(y).start.checked_sub(self.columns.start)?..].first_chunk()
    }

    /// Its columns, as bits.
    #[inline]
    pub fn column_bits(&self) -> u64 {
        run(self.columns.start as u32, self.columns.end as u32)
    }

    /// Its pixels, as bits.
    pub fn plane(&self) -> Plane {
        let mut plane = tile::EMPTY;
        plane[self.rows.clone()].fill(self.column_bits());
        plane
    }
}

/// A tile's values as whole rows, wherever they are kept.
pub(super) enum Rows<'a, V: Value> {
    /// Every row is this one.
    Alike([V; SIDE]),
    /// A tile's own.
    Stored(&'a [[V; SIDE]]),
    /// Those of a part, in a caller's buffer.
    Lent { buffer: &'a [V::Raw], part: &'a Part, spare: [V; SIDE] },
}

impl<'a, V: Value> Rows<'a, V> {
    pub fn of(channel: &'a Channel<V>) -> Self {
        match channel {
            Channel::Uniform(value) => Rows::Alike([*value; SIDE]),
            Channel::Varied(values) => Rows::Stored(values.as_chunks().0),
        }
    }

    pub fn lent(bytes: &'a [u8], part: &'a Part) -> Self {
        Rows::Lent { buffer: bytemuck::cast_slice(bytes), part, spare: [V::default(); SIDE] }
    }

    /// Row `y`. Of a lent part, only its own rows may be asked for, and only its own columns mean anything.
    #[inline(always)]
    pub fn row(&mut self, y: usize) -> &[V; SIDE] {
        match self {
            Rows::Alike(row) => row,
            Rows::Stored(rows) => &rows[y],
            Rows::Lent { buffer, part, spare } => match part.padded_row(buffer, y) {
                Some(raw) => V::row_from_raw(raw, spare),
                None => {
                    let pixels = spare[part.columns.clone()].iter_mut().zip(&buffer[part.span(y)]);
                    pixels.for_each(|(value, raw)| *value = V::from_raw(*raw));
                    spare
                }
            },
        }
    }
}
