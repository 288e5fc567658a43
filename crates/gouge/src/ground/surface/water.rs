//! How deep the water stands. Puddles are a water table, which the renderer's shader works out too.

use crate::ground::tuning::{DAMP, FREEBOARD, SLOPES, TABLE_RANGE};
use crate::ground::weather::state::NANO;
use crate::ground::{Place, SoftGround};

impl SoftGround {
    /// The depth of the flood or of a puddle over the drawn surface, whichever is deeper. It is 0 where
    /// there is neither, and `None` outside the level.
    pub fn water_depth(&self, place: impl Into<Place>) -> Option<f32> {
        let at = self.land.inside(place.into())?;
        let (flood, wetness) = (self.flood_height(), f64::from(self.weather.now.wetness) / NANO);
        if flood.is_none() && wetness == 0.0 {
            return Some(0.0);
        }
        let (height, layer, dryness) = (self.surface(at), self.land.layer.at(at), 1.0 - wetness);
        let table = self.land.bare.at(at) + layer - FREEBOARD - layer.min(TABLE_RANGE) * dryness * dryness;
        let flatness = ((SLOPES[1] - self.untouched_slope(at)) / (SLOPES[1] - SLOPES[0])).clamp(0.0, 1.0);
        let puddle = (table - height).max(0.0) * flatness * (wetness / DAMP).min(1.0);
        Some(flood.map_or(puddle, |level| puddle.max(level - height)) as f32)
    }

    /// The flood's height above the origin.
    pub(crate) fn flood_height(&self) -> Option<f64> {
        self.weather.now.water.map(|level| level as f64 / NANO - self.land.origin[1])
    }

    fn untouched_slope(&self, at: [f64; 2]) -> f64 {
        let top = |at: [f64; 2]| self.land.bare.at(at) + self.land.layer.at(at);
        let [x, z] = [0, 1].map(|axis| {
            let (mut before, mut after) = (at, at);
            before[axis] = (at[axis] - 1.0).max(0.0);
            after[axis] = (at[axis] + 1.0).min(self.land.size[axis] / self.land.texel);
            (top(after) - top(before)) / ((after[axis] - before[axis]) * self.land.texel)
        });
        (x * x + z * z).sqrt()
    }
}
