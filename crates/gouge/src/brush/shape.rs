//! Rasterising shapes in fixed point. Whole coordinates are the middles of pixels.
//!
//! A pixel is covered if its middle is in the shape. Each shape gives the covered runs of one row at a time, with no
//! state between rows, so any part of a huge brush costs only that part. The tests are exact, in integers.
//! `capsule` and `picture` find the same pixels faster, for a whole stencil at once.

use std::ops::Range;

use super::{Cover, Stencil, capsule, picture};
use crate::image::{Image, Rgba};
use crate::order::Order;

/// Steps to a pixel. Coordinates stay below 2^49: 32 bits of pixels, these 8, and a scale of 256.
pub(super) const UNIT: i64 = 256;
/// Fraction bits of a matrix entry.
const MATRIX_BITS: u32 = picture::FRACTION;

pub(super) type Point = [i64; 2];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Transform {
    pub angle: f64,
    pub scale: f64,
}

impl Transform {
    pub const NONE: Transform = Transform { angle: 0.0, scale: 1.0 };

    /// The scaled cosine and sine in fixed point. `libm` is plain arithmetic, so every machine agrees.
    fn matrix(self) -> [i128; 2] {
        let (sin, cos) = libm::sincos(self.angle);
        [cos, sin].map(|v| (v * self.scale * f64::from(1 << MATRIX_BITS)).round() as i128)
    }

    fn inverse(self) -> Transform {
        Transform { angle: -self.angle, scale: 1.0 / self.scale }
    }
}

/// Turns and scales a point by a [`Transform::matrix`], to the nearest step.
#[inline]
fn apply([cos, sin]: [i128; 2], point: Point) -> Point {
    let [x, y] = point.map(i128::from);
    [x * cos - y * sin, x * sin + y * cos].map(|v| ((v + (1 << (MATRIX_BITS - 1))) >> MATRIX_BITS) as i64)
}

#[derive(Clone)]
pub(super) enum Shape {
    Capsule { a: Point, b: Point, radius: i64 },
    Polygon(Vec<Point>),
    Picture { image: Image, cover: Cover, transform: Transform },
}

/// Finds the pixel of a turned and scaled image that lies nearest to an offset.
pub(super) struct Sampler<'a> {
    image: &'a Image,
    inverse: [i128; 2],
}

impl Sampler<'_> {
    #[inline]
    pub fn at(&self, offset: Point) -> Option<Rgba> {
        let (source, size) = (apply(self.inverse, offset), self.image.size());
        let place = |axis: usize| u32::try_from(source[axis] + i64::from(size[axis] / 2)).ok();
        self.image.pixel([place(0)?, place(1)?])
    }
}

impl Shape {
    pub fn transformed(&self, transform: Transform) -> Shape {
        if transform == Transform::NONE {
            return self.clone();
        }
        let matrix = transform.matrix();
        match self {
            Shape::Capsule { a, b, radius } => {
                let radius = apply(Transform { angle: 0.0, ..transform }.matrix(), [*radius, 0])[0];
                Shape::Capsule { a: apply(matrix, *a), b: apply(matrix, *b), radius }
            }
            Shape::Polygon(corners) => Shape::Polygon(corners.iter().map(|&corner| apply(matrix, corner)).collect()),
            Shape::Picture { image, cover, .. } => Shape::Picture { image: image.clone(), cover: *cover, transform },
        }
    }

    /// The first pixel and one past the last, on both axes.
    pub fn bounds(&self) -> [Point; 2] {
        // The pixels whose middles are within `margin` of the box around some points.
        let around = |points: &[Point], margin: i64| {
            let along = |axis: usize| points.iter().map(move |point| point[axis]);
            let min = [0, 1].map(|axis| (along(axis).min().unwrap_or(0) - margin + UNIT - 1).div_euclid(UNIT));
            [min, [0, 1].map(|axis| (along(axis).max().unwrap_or(0) + margin).div_euclid(UNIT) + 1)]
        };
        match self {
            Shape::Capsule { a, b, radius } => around(&[*a, *b], *radius),
            Shape::Polygon(corners) => around(corners, 0),
            Shape::Picture { image, transform, .. } => {
                let [width, height] = image.size().map(i64::from);
                let [left, top] = [width, height].map(|side| -(side / 2) * UNIT - UNIT / 2);
                let corners = [[0, 0], [width, 0], [0, height], [width, height]];
                // The margin covers the rounding of the two matrices, which are not exact inverses.
                let margin = UNIT / 8 + ((width + height) as f64 * transform.scale * transform.scale / 32768.0) as i64;
                let matrix = transform.matrix();
                around(&corners.map(|[x, y]| apply(matrix, [left + x * UNIT, top + y * UNIT])), margin)
            }
        }
    }

    pub fn sampler(&self) -> Option<Sampler<'_>> {
        match self {
            Shape::Picture { image, transform, .. } => Some(Sampler { image, inverse: transform.inverse().matrix() }),
            _ => None,
        }
    }

    /// The covered pixels from `min` to just before `max`, which lie within its bounds unless that is no pixel.
    pub fn rasterise(&self, min: Point, max: Point) -> Stencil {
        let mut stencil = Stencil::new(min, [0, 1].map(|axis| (max[axis] - min[axis]) as usize));
        let is_ordinary = |steps: &i64| steps.abs() <= capsule::LARGEST;
        match self {
            _ if stencil.size().contains(&0) => {}
            Shape::Capsule { a, b, radius } if a.iter().chain(b).chain([radius]).all(is_ordinary) => {
                capsule::rasterise::<UNIT>([*a, *b], *radius, &mut stencil);
            }
            Shape::Picture { image, cover, transform } => {
                picture::rasterise(image, *cover, transform.inverse().matrix().map(|v| v as i64), &mut stencil);
            }
            _ => {
                let mut scratch = Vec::new();
                for (row, y) in (min[1]..max[1]).enumerate() {
                    self.spans(y, min[0]..max[0], &mut scratch, |span| {
                        stencil.set_span(row, (span.start - min[0]) as usize..(span.end - min[0]) as usize);
                    });
                }
            }
        }
        stencil
    }

    /// Emits the covered runs of row `y` within `window`. None is empty.
    pub fn spans(&self, y: i64, window: Range<i64>, scratch: &mut Vec<i64>, mut emit: impl FnMut(Range<i64>)) {
        let mut clipped = |span: Range<i64>| {
            let span = span.start.max(window.start)..span.end.min(window.end);
            if !span.is_empty() {
                emit(span);
            }
        };
        match self {
            Shape::Capsule { a, b, radius } => clipped(capsule_span(*a, *b, *radius, y, window.clone())),
            Shape::Polygon(corners) => {
                crossings(corners, y, scratch);
                // The even-odd rule: the inside lies between the first crossing and the second, and so on.
                for &[from, to] in scratch.as_chunks().0 {
                    clipped(from..to);
                }
            }
            Shape::Picture { image, cover, transform } => {
                let sampler = Sampler { image, inverse: transform.inverse().matrix() };
                let covered = |x: &i64| sampler.at([*x, y]).is_some_and(|pixel| cover.covers(pixel));
                window.clone().filter(covered).for_each(|x| clipped(x..x + 1));
            }
        }
    }
}

/// For each edge that crosses row `y`, the first pixel at or right of the crossing, in order.
fn crossings(corners: &[Point], y: i64, out: &mut Vec<i64>) {
    out.clear();
    let y = y * UNIT;
    for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (top, bottom) = if a[1] < b[1] { (a, b) } else { (b, a) };
        // An edge holds its top and not its bottom, so a corner on the row is crossed once, and a level edge never.
        if (top[1]..bottom[1]).contains(&y) {
            let rise = i128::from(bottom[1] - top[1]);
            let x_by_rise = i128::from(top[0]) * rise + i128::from(y - top[1]) * i128::from(bottom[0] - top[0]);
            // Flooring the negative rounds up.
            out.push(-(-x_by_rise).div_euclid(rise * i128::from(UNIT)) as i64);
        }
    }
    out.order();
}

/// The run that a disc covers in row `y`, by Pythagoras.
fn disc_span(centre: Point, radius: i64, y: i64) -> Range<i64> {
    let height = i128::from(y * UNIT) - i128::from(centre[1]);
    let Some(half) = (i128::from(radius).pow(2) - height.pow(2)).checked_isqrt() else { return 0..0 };
    let [left, right] = [centre[0] - half as i64, centre[0] + half as i64];
    (left + UNIT - 1).div_euclid(UNIT)..right.div_euclid(UNIT) + 1
}

/// The size of a product, in 256 bits. The high half is first, so that two of them compare as numbers.
fn wide_product(a: i128, b: i128) -> (u128, u128) {
    let (low, high) = a.unsigned_abs().carrying_mul(b.unsigned_abs(), 0);
    (high, low)
}

/// The run that a capsule covers in row `y`, right at least within `window`.
///
/// A capsule is convex, so a row holds one run, around the point of the row nearest its axis. The run's ends are
/// found by bisection from there, which needs only a test of a point, and so no root that would have to be rounded.
fn capsule_span(a: Point, b: Point, radius: i64, y: i64, window: Range<i64>) -> Range<i64> {
    if a == b {
        return disc_span(a, radius, y);
    }
    let [ax, ay] = a.map(i128::from);
    let [bx, by] = b.map(i128::from);
    let [dx, dy] = [bx - ax, by - ay];
    let row = i128::from(y * UNIT);
    let radius_squared = i128::from(radius).pow(2);
    let length_squared = dx * dx + dy * dy;
    let inside = |x: i64| {
        let [px, py] = [i128::from(x * UNIT) - ax, row - ay];
        let along = px * dx + py * dy;
        if along <= 0 {
            px * px + py * py <= radius_squared
        } else if along >= length_squared {
            (px - dx).pow(2) + (py - dy).pow(2) <= radius_squared
        } else {
            // Between the ends, the distance from the axis is the cross product over the length.
            let cross = px * dy - py * dx;
            wide_product(cross, cross) <= wide_product(radius_squared, length_squared)
        }
    };

    // The nearest point is rounded, so the pixels on either side of it are tried too.
    let nearest = if dy == 0 { ax } else { ax + (row.clamp(ay.min(by), ay.max(by)) - ay) * dx / dy };
    let nearest = (nearest as i64).div_euclid(UNIT);
    let Some(seed) = (nearest - 1..=nearest + 1).find(|&x| inside(x)) else { return 0..0 };

    // The last pixel inside, going from `seed` towards `beyond`, which is treated as outside.
    let last_inside = |mut beyond: i64| {
        let mut known = seed;
        while beyond.abs_diff(known) > 1 {
            let middle = known.midpoint(beyond);
            if inside(middle) {
                known = middle;
            } else {
                beyond = middle;
            }
        }
        known
    };
    last_inside(window.start.min(seed) - 1)..last_inside(window.end.max(seed + 1)) + 1
}
