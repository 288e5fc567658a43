//! Chance for the demos. A seed gives the same throws on every machine.

use fastrand::Rng;

/// A number from `low` to `high`.
pub fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

/// A smooth, irregular value from -1 to 1, with features about one unit wide: three waves that cross.
pub fn swell([x, y]: [f32; 2], seed: u64) -> f32 {
    let mut random = Rng::with_seed(seed);
    let waves = [[1.9, 0.5], [-1.2, 2.1], [0.7, -3.1]];
    waves.iter().map(|[u, v]| (u * x + v * y + between(&mut random, 0.0, 6.3)).sin()).sum::<f32>() / 3.0
}
