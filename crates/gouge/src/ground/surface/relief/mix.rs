//! The soils over the texels that are being worked out.

use crate::ground::level::{MAX_SOILS, SoilMix};
use crate::rect::Rect;

/// The soils' shares at a texel, and their constants weighted by those.
#[derive(Clone, Copy)]
pub(super) struct Blend {
    pub shares: [f32; MAX_SOILS],
    pub rim: f32,
    pub roughness: f32,
    /// The share of the soils that slump.
    pub loose: f32,
}

/// The blend at any texel of a rectangle. Most lie in one soil, and then it is worked out only once.
pub(super) struct Mix<'a> {
    pub soils: &'a SoilMix,
    /// The blend, if it is the same all over.
    pub even: Option<Blend>,
}

impl Mix<'_> {
    pub fn over(soils: &SoilMix, texels: Rect) -> Mix<'_> {
        // The samples of the soils' map that any of the texels reads.
        let [columns, rows] = [0, 1].map(|axis| {
            let sample = |texel: i32| (f64::from(texel) * soils.step[axis]).clamp(0.0, f64::from(soils.size[axis] - 1));
            sample(texels.min[axis]) as usize..=sample(texels.max[axis]).ceil() as usize
        });
        let row = |z: usize| &soils.shares[z * soils.size[0] as usize..][columns.clone()];
        let first = row(*rows.start())[0];
        let even = rows.flat_map(row).all(|shares| *shares == first);
        Mix { soils, even: even.then(|| blend_at(soils, texels.min)) }
    }

    #[inline]
    pub fn blend(&self, texel: [i32; 2]) -> Blend {
        match self.even {
            Some(blend) => blend,
            None => blend_at(self.soils, texel),
        }
    }
}

fn blend_at(soils: &SoilMix, texel: [i32; 2]) -> Blend {
    let shares = soils.shares_at(texel.map(|v| f64::from(v) + 0.5)).map(|share| share as f32);
    let mut blend = Blend { shares, rim: 0.0, roughness: 0.0, loose: 0.0 };
    for (soil, share) in soils.parts().zip(shares) {
        blend.rim += share * soil.rim;
        blend.roughness += share * soil.roughness;
        blend.loose += share * f32::from(soil.repose < 90.0);
    }
    blend
}
