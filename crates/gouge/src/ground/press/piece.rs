//! Convex pieces, as the heights between which they hold each vertical line.

use super::pose::{Vector, along, scale};
use super::raster::{Body, Bounds, LANES, Lanes, greater, lesser};

/// A wall is given this much lean, so that it too is a bound on heights, if a very steep one.
pub(super) const LEAST_LEAN: f64 = 1e-7;

/// The coordinates of one step: x and z count texels from `anchor`, and y is metres above `height`.
/// They stay small, so `f32` is as exact at the level's far corner as at its origin.
pub(super) struct Frame {
    pub(super) anchor: [i32; 2],
    pub(super) height: f64,
    /// The step's middle, from the middle of the anchor, in texels.
    offset: [f64; 2],
    texel: f64,
}

impl Frame {
    pub(super) fn new([x, height, z]: Vector, texel: f64) -> Frame {
        let at = [x / texel, z / texel];
        let anchor = at.map(|v| v.clamp(-1e9, 1e9) as i32);
        Frame { anchor, height, offset: [0, 1].map(|i| at[i] - f64::from(anchor[i]) - 0.5), texel }
    }

    /// Where a point is, given in metres from the step's middle.
    pub(super) fn locate(&self, [x, y, z]: Vector) -> Spot {
        Spot { at: [self.offset[0] + x / self.texel, y, self.offset[1] + z / self.texel], texel: self.texel }
    }
}

/// A point in a frame's coordinates.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    at: Vector,
    texel: f64,
}

impl Spot {
    /// The function that is `value` here, and changes by so much a metre along x and z.
    pub(super) fn linear(&self, [x, _, z]: Vector, value: f64) -> Linear {
        let [x, z] = [x * self.texel, z * self.texel];
        Linear([x, z, value - x * self.at[0] - z * self.at[2]].map(|v| v as f32))
    }

    /// The box that reaches so many metres each way.
    pub(super) fn bounds(&self, [x, y, z]: Vector) -> Bounds {
        let extent = [x / self.texel, y, z / self.texel];
        [-1.0, 1.0].map(|sign| along(self.at, extent, sign).map(|v| v as f32))
    }
}

/// The factors of x, z and 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Linear([f32; 3]);

impl Linear {
    #[inline(always)]
    pub(super) fn at(self, x: f32, z: f32) -> f32 {
        self.0[0] * x + (self.0[1] * z + self.0[2])
    }
}

/// Heights within `half` of a plane.
#[derive(Clone, Copy, Default)]
struct Slab {
    middle: Linear,
    half: f32,
}

/// Heights within `stretch * sqrt(radius² - p² - q²)` of a plane.
#[derive(Clone, Copy)]
struct Round {
    middle: Linear,
    p: Linear,
    q: Linear,
    radius: f32,
    stretch: f32,
}

/// What lies within up to six slabs, and perhaps a ball or an endless tube, all about one middle.
#[derive(Clone, Copy, Default)]
pub(super) struct Piece {
    spot: Spot,
    bounds: Bounds,
    round: Option<Round>,
    slabs: [Slab; 6],
    count: usize,
}

impl Piece {
    pub(super) fn place(&mut self, frame: &Frame, middle: Vector, extent: Vector) -> &mut Piece {
        self.spot = frame.locate(middle);
        self.bounds = self.spot.bounds(extent);
        self
    }

    /// The plane through the middle with this normal, and the height that a unit along the normal takes.
    fn plane(&self, normal: Vector) -> (Linear, f64) {
        let stretch = 1.0 / normal[1].abs().max(LEAST_LEAN);
        let slope = if normal[1] < 0.0 { stretch } else { -stretch };
        (self.spot.linear(scale(normal, slope), self.spot.at[1]), stretch)
    }

    pub(super) fn slab(&mut self, normal: Vector, half: f64) {
        let (middle, stretch) = self.plane(normal);
        self.slabs[self.count] = Slab { middle, half: (half * stretch) as f32 };
        self.count += 1;
    }

    pub(super) fn ball(&mut self, radius: f64) {
        self.round([0.0, 1.0, 0.0], [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]], radius);
    }

    /// Keeps the points whose products with two vectors lie in a circle.
    pub(super) fn tube(&mut self, [a, b]: [Vector; 2], radius: f64) -> &mut Piece {
        // The circle is turned until only one of the products depends on height.
        let rise = (a[1] * a[1] + b[1] * b[1]).sqrt();
        let [cosine, sine] = if rise > 1e-12 { [a[1] / rise, b[1] / rise] } else { [1.0, 0.0] };
        self.round(along(scale(a, cosine), b, sine), [along(scale(b, cosine), a, -sine), [0.0; 3]], radius);
        self
    }

    fn round(&mut self, upward: Vector, level: [Vector; 2], radius: f64) {
        let ((middle, stretch), [p, q]) = (self.plane(upward), level.map(|form| self.spot.linear(form, 0.0)));
        self.round = Some(Round { middle, p, q, radius: radius as f32, stretch: stretch as f32 });
    }
}

impl Body for Piece {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn strips(&self, [low, high]: [f32; 2], mut strip: impl FnMut([f32; 3], f32)) {
        let (level, spread) = ((low + high) / 2.0, (high - low) / 2.0);
        let mut near = |Linear([x, z, one]): Linear, half: f32| strip([x, z, one - level], half + spread);
        self.slabs[..self.count].iter().for_each(|slab| near(slab.middle, slab.half));
        if let Some(Round { middle, p, q, radius, stretch }) = self.round {
            near(middle, radius * stretch);
            // While its middle is above the layer, only the narrower part beneath can touch.
            let [min, max] = self.bounds;
            let corner = |factor: f32, axis: usize| if factor > 0.0 { min[axis] } else { max[axis] };
            let clear = greater(middle.at(corner(middle.0[0], 0), corner(middle.0[1], 2)) - high, 0.0) / stretch;
            let chord = greater(radius * radius - clear * clear, 0.0).sqrt();
            strip(p.0, chord);
            strip(q.0, chord);
        }
    }

    #[inline(always)]
    fn heights(&self, x: Lanes, z: f32) -> [Lanes; 2] {
        let [mut low, mut high] = self.bounds.map(|corner| [corner[1]; LANES]);
        if let Some(Round { middle, p, q, radius, stretch }) = self.round {
            for i in 0..LANES {
                let (p, q, middle) = (p.at(x[i], z), q.at(x[i], z), middle.at(x[i], z));
                let room = radius * radius - p * p - q * q;
                // A miss is marked apart from the square root. A branch around it would stop vectorisation.
                let (half, ceiling) = (room.abs().sqrt() * stretch, if room > 0.0 { f32::MAX } else { f32::MIN });
                low[i] = greater(low[i], middle - half);
                high[i] = lesser(lesser(high[i], ceiling), middle + half);
            }
        }
        for slab in &self.slabs[..self.count] {
            for i in 0..LANES {
                let middle = slab.middle.at(x[i], z);
                low[i] = greater(low[i], middle - slab.half);
                high[i] = lesser(high[i], middle + slab.half);
            }
        }
        [low, high]
    }
}
