//! How far from a print the soils move the drawn surface.

use super::soil::{Soil, SoilParts};
use crate::ground::tuning::{RAGGED_TEXELS, RIM_BASE, RIM_NARROWEST, RIM_SPREAD, RIM_WIDEST, SLUMP_TEXELS};

/// How far a rim gathers from. One that holds more is wider. A coarse texel counts as print if any of
/// it is, so a coarse rim starts farther out.
#[inline(always)]
pub fn rim_radius(share: f32, level: u32) -> f32 {
    ((RIM_BASE + RIM_SPREAD * share).min(RIM_WIDEST) / (1 << level) as f32 + 1.0).max(RIM_NARROWEST)
}

/// How many texels each step of drawing a print reaches, in the soil for which it is most.
#[derive(Clone, Copy)]
pub struct Reach {
    pub ragged: u16,
    pub slump: u16,
    pub rim: u16,
}

impl Reach {
    /// In the texels of `level`, which are 2 to that power of the ground's.
    pub fn of(palette: &[Soil], level: u32) -> Reach {
        let most = |constant: fn(SoilParts) -> f32| palette.iter().map(|soil| constant(soil.0)).fold(0.0, f32::max);
        let rim = most(|soil| soil.rim);
        Reach {
            ragged: if level == 0 { (RAGGED_TEXELS * most(|soil| soil.roughness)).ceil() as u16 } else { 0 },
            slump: if palette.iter().any(|soil| soil.0.repose < 90.0) { SLUMP_TEXELS.div_ceil(1 << level) } else { 0 },
            rim: if rim > 0.0 { rim_radius(rim, level).ceil() as u16 - 1 } else { 0 },
        }
    }

    /// All the steps together, under a blur that reaches `taps` texels.
    #[inline]
    pub fn influence(self, taps: u16) -> u16 {
        self.ragged + self.slump + self.rim.max(taps)
    }
}
