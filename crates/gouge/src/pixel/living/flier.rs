//! A pixel in the air.

use super::matter::Grain;
use crate::noise::hash2;
use crate::pixel::Material;

/// The steps of a place in one pixel.
pub(crate) const FINE: i32 = 256;
/// In fine steps a step, along either axis.
pub(crate) const FASTEST: i32 = 32 * FINE;
/// How far above the level a flier can be, in pixels. At the fastest, it climbs 2,048.
pub(crate) const SKY: i32 = 4096;
/// The most that are in the air at once.
pub(crate) const MAX_FLIERS: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flier {
    pub at: [i32; 2],
    pub velocity: [i32; 2],
    pub material: Material,
    pub colour: [u8; 4],
}

impl Flier {
    /// A pixel that a blast throws up and away from its centre, at up to `speed` pixels a step.
    pub fn thrown(pixel: [i32; 2], centre: [i32; 2], speed: u8, grain: Grain, steps: u64) -> Flier {
        let dice = hash2(pixel[0], pixel[1], steps as u32).to_le_bytes().map(i64::from);
        let [across, down] = [0, 1].map(|axis| i64::from(pixel[axis]) - i64::from(centre[axis]));
        let distance = (across.abs().max(down.abs())).max(1);
        // What would go down into the crater's floor goes up instead, and all of it is spread a little.
        let fine = i64::from(FINE);
        let way = [
            across * fine / distance / 2 + (dice[0] - 128) / 2,
            -fine / 2 - down.abs() * fine / distance / 4 - dice[1] / 4,
        ];
        let velocity = way.map(|v| (v * i64::from(speed) * (128 + dice[2] / 2) / 256) as i32);
        let Grain { material, colour } = grain;
        Flier {
            at: pixel.map(|v| v * FINE + FINE / 2),
            velocity: velocity.map(|v| v.clamp(-FASTEST, FASTEST)),
            material,
            colour,
        }
    }

    pub fn pixel(&self) -> [i32; 2] {
        self.at.map(|v| v.div_euclid(FINE))
    }
}
