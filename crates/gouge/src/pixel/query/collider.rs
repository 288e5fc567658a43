//! The shapes that queries are made with, and the pixels under them.

use std::ops::Range;

use super::plane::{Vector, ceil, floor, split, within};
use crate::vector::{add, along, sub, wide};

/// The least and the greatest radius or half side, in pixels. With no thickness at all, a shape
/// could slip between two pixels.
const THINNEST: f32 = 1.0 / 256.0;
const LARGEST: f32 = 4096.0;

/// A shape around a position. Radii, half sides and a capsule's offsets are held to 4096 pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collider(pub(super) Form);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Point,
    Box { half: Vector },
    Capsule { ends: [Vector; 2], radius: f64 },
}

impl Collider {
    /// A point. It overlaps the one pixel that holds it, and sweeps as a ray.
    pub const fn point() -> Collider {
        Collider(Form::Point)
    }

    /// An upright box of this width and height, centred on the position.
    pub fn rectangle(size: impl Into<[f32; 2]>) -> Collider {
        Collider(Form::Box { half: wide(size.into().map(|side| within(side / 2.0, THINNEST, LARGEST))) })
    }

    /// A disc centred on the position.
    pub const fn circle(radius: f32) -> Collider {
        Collider(Form::Capsule { ends: [[0.0; 2]; 2], radius: within(radius, THINNEST, LARGEST) as f64 })
    }

    /// All within `radius` of the line between two offsets from the position.
    pub fn capsule(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, radius: f32) -> Collider {
        let offset = |v: f32| if v.is_nan() { 0.0 } else { f64::from(v.clamp(-LARGEST, LARGEST)) };
        let ends = [from.into(), to.into()].map(|end| end.map(offset));
        Collider(Form::Capsule { ends, radius: within(radius, THINNEST, LARGEST).into() })
    }

    /// The corners of the box around it, as offsets from the position.
    pub(super) fn bounds(&self) -> [Vector; 2] {
        match self.0 {
            Form::Point => [[0.0; 2]; 2],
            Form::Box { half } => [half.map(|v| -v), half],
            Form::Capsule { ends: [a, b], radius } => {
                [[0, 1].map(|i| a[i].min(b[i]) - radius), [0, 1].map(|i| a[i].max(b[i]) + radius)]
            }
        }
    }

    /// The rows that it overlaps.
    pub(super) fn rows(&self, at: Vector) -> Range<i32> {
        let [min, max] = self.bounds();
        let top = floor(at[1] + min[1]);
        top..ceil(at[1] + max[1]).max(top + 1)
    }

    /// The first column that it overlaps in one of its rows, and the column after the last.
    pub(super) fn columns(&self, at: Vector, y: i32) -> [i32; 2] {
        let [left, right] = match self.0 {
            Form::Point => return [floor(at[0]), floor(at[0]) + 1],
            Form::Box { half } => [-half[0], half[0]],
            Form::Capsule { ends, radius } => capsule_extent(ends, radius, f64::from(y) - at[1]),
        };
        if left < right { [floor(at[0] + left), ceil(at[0] + right)] } else { [0, 0] }
    }

    pub(super) fn covers(&self, at: Vector, [x, y]: [i32; 2]) -> bool {
        let [from, to] = self.columns(at, y);
        self.rows(at).contains(&y) && (from..to).contains(&x)
    }
}

/// How far a capsule reaches left and right between heights `top` and `top + 1`. Its outline is
/// two discs and two straight sides, so the extremes lie on those.
fn capsule_extent(ends: [Vector; 2], radius: f64, top: f64) -> [f64; 2] {
    let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
    let mut reach = |x: f64, half: f64| (left, right) = (left.min(x - half), right.max(x + half));
    // A disc is widest at the height nearest its centre.
    for [x, y] in ends {
        let gap = y - y.clamp(top, top + 1.0);
        if gap.abs() < radius {
            reach(x, (radius * radius - gap * gap).sqrt());
        }
    }
    // A straight side reaches furthest where it crosses the row's top or bottom, or else at a disc.
    let line = sub(ends[1], ends[0]);
    if line[1] != 0.0 {
        let ([x, y], _) = split(line);
        for start in [radius, -radius].map(|side| along(ends[0], [-y, x], side)) {
            let end = add(start, line);
            for height in [top, top + 1.0] {
                if (start[1].min(end[1])..=start[1].max(end[1])).contains(&height) {
                    reach(start[0] + line[0] * (height - start[1]) / line[1], 0.0);
                }
            }
        }
    }
    [left, right]
}
