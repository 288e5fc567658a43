//! Movers and projectiles on slopes of every angle, at every step rate, against smooth geometry.

mod balls;
mod footing;
mod walkers;

use gouge::{Image, PixelTerrain};

use super::DIRT;

const GRAVITY: f32 = 600.0;
const RATES: [u32; 4] = [30, 60, 144, 240];
const SIDE: u32 = 768;
const MIDDLE: f32 = SIDE as f32 / 2.0;

/// Land wherever `is_solid` holds for a pixel's centre, measured from the middle of the level.
fn land(is_solid: impl Fn(f32, f32) -> bool + Sync) -> PixelTerrain {
    let pixel =
        |[x, y]: [u32; 2]| if is_solid(x as f32 + 0.5 - MIDDLE, y as f32 + 0.5 - MIDDLE) { DIRT } else { [0; 4] };
    PixelTerrain::from_image(&Image::from_fn([SIDE; 2], pixel).unwrap())
}

fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

/// A straight slope through the middle of the level.
struct Slope {
    /// Positive if it rises to the right.
    degrees: f32,
    /// The sign of x that leads uphill.
    uphill: f32,
    sin: f32,
    cos: f32,
    terrain: PixelTerrain,
}

impl Slope {
    fn new(degrees: f32) -> Slope {
        let (uphill, (sin, cos)) = (degrees.signum(), degrees.abs().to_radians().sin_cos());
        Slope { degrees, uphill, sin, cos, terrain: land(|x, y| uphill * x * sin + y * cos > 0.0) }
    }

    /// Each of these angles, rising both ways.
    fn all(angles: &[f32]) -> impl Iterator<Item = Slope> {
        angles.iter().flat_map(|&degrees| [degrees, -degrees]).map(Slope::new)
    }

    /// A vector from its parts up the slope and out of it.
    fn vector(&self, up: f32, out: f32) -> [f32; 2] {
        [self.uphill * (up * self.cos - out * self.sin), -up * self.sin - out * self.cos]
    }

    fn place(&self, up: f32, out: f32) -> [f32; 2] {
        self.vector(up, out).map(|v| v + MIDDLE)
    }

    /// A vector's parts up the slope and out of it.
    fn parts(&self, vector: [f32; 2]) -> [f32; 2] {
        [self.vector(1.0, 0.0), self.vector(0.0, 1.0)].map(|axis| dot(vector, axis))
    }

    fn parts_of_place(&self, at: [f32; 2]) -> [f32; 2] {
        self.parts(at.map(|v| v - MIDDLE))
    }
}

/// The cases of a sweep that came out wrong, so that a failure shows its pattern.
#[derive(Default)]
struct Misses(Vec<String>);

impl Misses {
    fn check(&mut self, holds: bool, case: std::fmt::Arguments) {
        self.0.extend((!holds).then(|| case.to_string()));
    }

    fn near(&mut self, got: f32, due: f32, tolerance: f32, case: std::fmt::Arguments) {
        self.check((got - due).abs() <= tolerance, format_args!("{case}: {got:.2} for {due:.2}"));
    }

    #[track_caller]
    fn assert_none(self) {
        let some: Vec<_> = self.0.iter().step_by(self.0.len().div_ceil(20).max(1)).map(String::as_str).collect();
        assert!(some.is_empty(), "{} cases are wrong, such as:\n{}", self.0.len(), some.join("\n"));
    }
}
