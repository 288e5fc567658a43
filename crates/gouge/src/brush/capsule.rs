//! Rasterising a capsule of ordinary size, in 64-bit integers.
//!
//! A capsule is two discs and the rectangle between them. It is convex, so its run in a row stretches from the first
//! pixel of any of the three to the last. These are the very pixels of the slower test in `shape`, which takes any size.

use std::ops::Range;

use super::slab::Slab;
use super::stencil::Stencil;

/// The greatest coordinate or radius, in steps. Squares then fit the 52 bits in which a double's root is exact.
pub(super) const LARGEST: i64 = 1 << 24;

/// Covers the capsule's pixels in `stencil`, which lies within its bounds. There are `UNIT` steps to a pixel.
pub(super) fn rasterise<const UNIT: i64>(ends: [[i64; 2]; 2], radius: i64, stencil: &mut Stencil) {
    let ([left, top], [width, height]) = (stencil.offset, stencil.size());
    // From here on, places are counted from the stencil's top left pixel.
    let [a, b] = ends.map(|[x, y]| [x - left * UNIT, y - top * UNIT]);
    let [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    let length_squared = dx * dx + dy * dy;
    // The rectangle is where the dot product with the axis lies between the ends, and the cross product is at most
    // the radius times the length.
    let widest = ((radius * radius) as u128 * length_squared as u128).isqrt() as i64;
    let mut along = Slab::new(-a[0] * dx - a[1] * dy, [UNIT * dx, UNIT * dy], 1..=length_squared);
    let mut aside = Slab::new(a[1] * dx - a[0] * dy, [UNIT * dy, -UNIT * dx], -widest..=widest);

    let disc = |[x, y]: [i64; 2], row: usize| -> Range<i64> {
        let half_squared = radius * radius - (row as i64 * UNIT - y).pow(2);
        if half_squared < 0 {
            return 0..0;
        }
        let half = (half_squared as f64).sqrt() as i64;
        (x - half + UNIT - 1).div_euclid(UNIT)..(x + half).div_euclid(UNIT) + 1
    };
    for row in 0..height {
        let (mut first, mut end) = (i64::MAX, i64::MIN);
        for part in [aside.next_row(along.next_row(0..width as i64)), disc(a, row), disc(b, row)] {
            if !part.is_empty() {
                (first, end) = (first.min(part.start), end.max(part.end));
            }
        }
        let (first, end) = (first.max(0), end.min(width as i64));
        if first < end {
            stencil.set_span(row, first as usize..end as usize);
        }
    }
}
