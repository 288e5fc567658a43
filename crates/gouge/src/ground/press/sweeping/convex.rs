//! Convex pieces, as the heights between which they hold each vertical line.
//!
//! A vertical line crosses a slab, a ball or a tube in one stretch, which has a closed form in x and z.
//! A piece is the intersection of a few of those, so its stretch is what theirs share.

use crate::ground::press::rasterising::{Bounds, CellRows, Frame, FramePoint, Lanes, Linear, Solid, greater};
use crate::vector::{Vector3, along, scale};

/// A swept box has six pairs of faces, and no piece has more.
const MAX_SLABS: usize = 6;
/// A tube whose cross-section rises less than this is upright.
const LEAST_RISE: f64 = 1e-12;

/// Heights within `half` of a plane.
#[derive(Clone, Copy, Default)]
pub struct Slab {
    pub middle: Linear,
    half: f32,
}

impl Slab {
    pub const EVERYWHERE: Slab = Slab { middle: Linear([0.0; 3]), half: f32::MAX };

    /// What is within `half` metres of the plane through `centre`.
    pub fn new(centre: &FramePoint, normal: Vector3, half: f64) -> Slab {
        let (middle, stretch) = centre.plane(normal);
        Slab { middle, half: (half * stretch) as f32 }
    }

    /// Gives the strip in which it is between two heights.
    pub fn strip(&self, [low, high]: [f32; 2], strip: &mut impl FnMut([f32; 3], f32)) {
        let Linear([x, z, one]) = self.middle;
        strip([x, z, one - (low + high) / 2.0], self.half + (high - low) / 2.0);
    }

    /// The heights between which it holds each vertical line.
    #[inline(always)]
    pub fn heights<L: Lanes>(&self, x: L, z: L) -> [L; 2] {
        let (middle, half) = (self.middle.over(x, z), L::all(self.half));
        [middle - half, middle + half]
    }

    /// The part of each stretch of heights that lies in it, given its middle there. A NaN is kept.
    #[inline(always)]
    pub fn cut<L: Lanes>(&self, middle: L, [low, high]: [L; 2]) -> [L; 2] {
        let half = L::all(self.half);
        [(middle - half).greater(low), (middle + half).lesser(high)]
    }
}

/// Heights within `sqrt(radius² - p² - q²)` of a plane: a ball, or an endless tube if `q` is zero.
///
/// `p` and `q` are how far a vertical line passes from the middle, in two level directions.
#[derive(Clone, Copy)]
pub struct Round {
    pub middle: Linear,
    pub p: Linear,
    q: Linear,
    pub radius: f32,
}

impl Round {
    /// The points whose products with three vectors, of which two are level, lie in a ball.
    /// It comes with the units of `p` to a metre.
    pub fn new(centre: &FramePoint, upward: Vector3, level: [Vector3; 2], radius: f64) -> (Round, f64) {
        let (middle, stretch) = centre.plane(upward);
        let [p, q] = level.map(|form| centre.linear(scale(form, stretch), 0.0));
        (Round { middle, p, q, radius: (radius * stretch) as f32 }, stretch)
    }

    /// As [`Solid::strips`], while it moves `travel` each way along `p` and in height.
    pub fn strips(
        &self,
        [min, max]: Bounds,
        travel: [f32; 2],
        heights: [f32; 2],
        strip: &mut impl FnMut([f32; 3], f32),
    ) {
        let Round { middle, p, q, radius } = *self;
        Slab { middle, half: radius + travel[1] }.strip(heights, strip);
        // While its middle is above the layer, only the narrower part beneath can touch.
        let corner = |factor: f32, axis: usize| if factor > 0.0 { min[axis] } else { max[axis] };
        let lowest = middle.at(corner(middle.0[0], 0), corner(middle.0[1], 2)) - travel[1];
        let clear = greater(lowest - heights[1], 0.0);
        let chord = greater(radius * radius - clear * clear, 0.0).sqrt();
        strip(p.0, chord + travel[0]);
        strip(q.0, chord);
    }
}

/// What lies within up to six slabs, and perhaps a ball or an endless tube, all about one middle.
#[derive(Clone, Copy, Default)]
pub struct Convex {
    centre: FramePoint,
    bounds: Bounds,
    round: Option<Round>,
    slabs: [Slab; MAX_SLABS],
    count: usize,
}

impl Convex {
    /// Sets its middle, and a box that reaches `extent` each way. This comes before any cut.
    pub fn place(&mut self, frame: &Frame, middle: Vector3, extent: Vector3) -> &mut Convex {
        self.centre = frame.locate(middle);
        self.bounds = self.centre.bounds(extent);
        self
    }

    /// Keeps the points within `half` of the middle along a normal.
    pub fn slab(&mut self, normal: Vector3, half: f64) {
        self.slabs[self.count] = Slab::new(&self.centre, normal, half);
        self.count += 1;
    }

    /// Keeps the points within `radius` of the middle.
    pub fn ball(&mut self, radius: f64) {
        self.round([0.0, 1.0, 0.0], [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]], radius);
    }

    /// Keeps the points whose products with two vectors lie in a circle.
    pub fn tube(&mut self, [a, b]: [Vector3; 2], radius: f64) -> &mut Convex {
        // The circle is turned until only one of the products depends on height.
        let rise = (a[1] * a[1] + b[1] * b[1]).sqrt();
        let [cosine, sine] = if rise > LEAST_RISE { [a[1] / rise, b[1] / rise] } else { [1.0, 0.0] };
        self.round(along(scale(a, cosine), b, sine), [along(scale(b, cosine), a, -sine), [0.0; 3]], radius);
        self
    }

    fn round(&mut self, upward: Vector3, level: [Vector3; 2], radius: f64) {
        self.round = Some(Round::new(&self.centre, upward, level, radius).0);
    }
}

impl Solid for Convex {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn strips(&self, heights: [f32; 2], mut strip: impl FnMut([f32; 3], f32)) {
        for slab in &self.slabs[..self.count] {
            slab.strip(heights, &mut strip);
        }
        if let Some(round) = &self.round {
            round.strips(self.bounds, [0.0; 2], heights, &mut strip);
        }
    }

    #[inline(always)]
    fn sink<L: Lanes>(&self, rows: CellRows<L>) {
        rows.press_placed(
            #[inline(always)]
            |x, z| {
                let mut heights = [L::all(self.bounds[0][1]), L::all(self.bounds[1][1])];
                if let Some(Round { middle, p, q, radius }) = self.round {
                    let (p, q, middle) = (p.over(x, z), q.over(x, z), middle.over(x, z));
                    // A line that misses has a negative square. Its NaN is carried through, and marks nothing.
                    let half = (L::all(radius * radius) - p * p - q * q).sqrt();
                    heights = [heights[0].greater(middle - half), heights[1].lesser(middle + half)];
                }
                for slab in &self.slabs[..self.count] {
                    heights = slab.cut(slab.middle.over(x, z), heights);
                }
                heights
            },
        );
    }
}
