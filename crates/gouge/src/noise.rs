//! Integer hashes and the noise made of them. Each gives the same bits on every machine.

/// Scrambles a lattice point and a seed into 32 even bits.
#[inline]
pub fn hash2(x: i32, y: i32, seed: u32) -> u32 {
    // Odd multipliers spread the inputs. The last three lines are Chris Wellons's `lowbias32` mixer.
    let mut h = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77).rotate_left(13);
    h = h.wrapping_add(seed.wrapping_mul(0xC2B2_AE3D));
    h = (h ^ (h >> 16)).wrapping_mul(0x7FEB_352D);
    h = (h ^ (h >> 15)).wrapping_mul(0x846C_A68B);
    h ^ (h >> 16)
}

/// Smooth value noise from -1 to 1, with features about one unit wide.
#[inline]
fn value([x, y]: [f32; 2], seed: u32) -> f32 {
    // `f32::floor` is a call into the maths library on processors without SSE4.1.
    let floor = |v: f32| v as i32 - i32::from(v < (v as i32) as f32);
    let (i, j) = (floor(x), floor(y));
    // The quintic of Perlin's "Improving Noise" (2002), whose slope and curvature are zero at the lattice.
    let ease = |t: f32| t * t * t * (10.0 + t * (6.0 * t - 15.0));
    let (u, v) = (ease(x - i as f32), ease(y - j as f32));
    let corner = |di, dj| hash2(i.wrapping_add(di), j.wrapping_add(dj), seed) as i32 as f32 / 2_147_483_648.0;
    let row = |dj| corner(0, dj) * (1.0 - u) + corner(1, dj) * u;
    row(0) * (1.0 - v) + row(1) * v
}

/// Octaves of noise from -1 to 1, each turned, twice as fine and half as strong as the last.
pub fn fractal([mut x, mut y]: [f32; 2], octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
    for octave in 0..octaves {
        sum += weight * value([x, y], seed.wrapping_add(octave.wrapping_mul(7919)));
        total += weight;
        weight *= 0.5;
        // Twice a turn of about 37°, so that no two octaves' lattices line up.
        (x, y) = (1.6 * x + 1.2 * y, 1.6 * y - 1.2 * x);
    }
    sum / total
}

/// A small seeded generator (SplitMix64; Steele, Lea and Flood, 2014).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Random(pub u64);

impl Random {
    /// 64 even bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    }

    /// A whole number from 0 to `limit - 1`.
    pub fn below(&mut self, limit: u32) -> u32 {
        (((self.bits() >> 32) * u64::from(limit)) >> 32) as u32
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 40) as f32 / 16_777_216.0)
    }
}
