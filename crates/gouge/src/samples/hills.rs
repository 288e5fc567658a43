//! A square kilometre of snowy hills in a ring of mountains.

use std::sync::OnceLock;

use crate::ground::{Heightmap, SoftGround};
use crate::noise::fractal;

/// The level's side in metres.
const SIDE: f32 = 1024.0;

/// Snowy hills, 1024 m a side from the origin. The ground is gentle about (512, 512), and rises to
/// mountains at the edges.
pub fn hills() -> SoftGround {
    let builder = SoftGround::builder([SIDE; 2]).heights(hill_heights()).depths(hill_depths());
    builder.build().expect("the sample's settings are in range")
}

/// The bare heights of [`hills`] in metres, a sample to a metre. They are made once and shared.
pub fn hill_heights() -> Heightmap {
    static MAP: OnceLock<Heightmap> = OnceLock::new();
    MAP.get_or_init(|| sampled(1025, height)).clone()
}

/// The snow's depth on [`hills`]: about 0.16 m, with deeper drifts and a few patches scoured bare.
pub fn hill_depths() -> Heightmap {
    static MAP: OnceLock<Heightmap> = OnceLock::new();
    MAP.get_or_init(|| sampled(513, depth)).clone()
}

/// `value` takes metres from the level's middle.
fn sampled(side: u32, value: fn([f32; 2]) -> f32) -> Heightmap {
    let place = |index: u32| (index as f32 / (side - 1) as f32 - 0.5) * SIDE;
    Heightmap::from_fn([side; 2], |at| value(at.map(place))).expect("noise is finite")
}

fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Metres downwind and across the wind.
fn windward([x, z]: [f32; 2]) -> [f32; 2] {
    [0.8 * x + 0.6 * z, 0.8 * z - 0.6 * x]
}

/// Crests of 1 along the zeros of noise, rounded over a width of `blunt`.
fn crest(noise: f32, blunt: f32) -> f32 {
    1.0 + blunt - (noise * noise + blunt * blunt).sqrt()
}

fn height([x, z]: [f32; 2]) -> f32 {
    let out = (x * x + z * z).sqrt();
    // Bending the plane hides the noise's lattice, and makes the crests wind.
    let bend = |seed| fractal([x / 130.0 + 0.3, z / 130.0 + 0.7], 2, seed);
    let [down, side] = windward([x + 34.0 * bend(1), z + 34.0 * bend(2)]);
    let rolling = fractal([down / 105.0 + 0.4, side / 140.0 + 0.2], 3, 3) * (5.0 + 15.0 * ramp(20.0, 240.0, out));

    // Looking the drifts up a little upwind of themselves steepens their lee sides.
    let drift = |down: f32| crest(fractal([down / 24.0, side / 62.0], 2, 4), 0.13);
    let drifts = drift(down - 5.0 * drift(down)) * (0.8 + 1.8 * ramp(15.0, 130.0, out));
    let ripples = 0.07 * fractal([down / 9.0, side / 4.5], 1, 5);

    let rise = ramp(170.0, 500.0, out + 50.0 * bend(6));
    let (mut peaks, mut weight, mut at) = (0.0, 1.0, [down / 190.0, side / 190.0]);
    for octave in 0..if rise > 0.0 { 5 } else { 0 } {
        let ridge = crest(fractal(at, 1, 7 + octave), 0.05);
        peaks += weight * ridge * ridge;
        // Detail gathers on the ridges, and leaves the valleys smooth.
        weight *= 0.2 + 0.26 * ridge;
        at = [1.7 * at[0] + 1.2 * at[1] + 3.1, 1.7 * at[1] - 1.2 * at[0] + 1.7];
    }
    20.0 + rolling + drifts + ripples + rise * (14.0 + peaks * (56.0 + 24.0 * bend(12)))
}

fn depth([x, z]: [f32; 2]) -> f32 {
    let [down, side] = windward([x, z]);
    let lying = 0.16 + 0.03 * fractal([down / 15.0, side / 9.0], 2, 20);
    let drifted = 0.26 * ramp(0.2, 0.7, fractal([down / 30.0, side / 55.0], 2, 21));
    let scoured = ramp(0.5, 0.72, fractal([down / 48.0, side / 22.0], 3, 22));
    // The middle keeps an even cover, for a first walk.
    let away = ramp(12.0, 45.0, (x * x + z * z).sqrt());
    (lying + drifted * away) * (1.0 - scoured * away)
}
