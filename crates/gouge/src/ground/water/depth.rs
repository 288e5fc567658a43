//! How deep the water stands.

use super::puddles::Source;
use crate::ground::tuning::{DAMP, FREEBOARD};
use crate::ground::weather::state::NANO;
use crate::ground::{Place, SoftGround};

impl SoftGround {
    /// The depth of the flood or of a puddle over the drawn surface, whichever is deeper. It is 0 where
    /// there is neither, and `None` outside the level.
    ///
    /// On wet ground, the first call after a change works out the puddles there again. The first of all works out every one.
    pub fn water_depth(&self, place: impl Into<Place>) -> Option<f32> {
        let at = self.land.inside(place.into())?;
        let puddle = self.puddle_drop().map_or(f64::NEG_INFINITY, |drop| {
            let brim =
                self.puddles.brim_at(self.puddle_source(), self.land.texel_at(at)).max(self.land.basins().brim_at(at));
            f64::from(brim) - drop
        });
        let level = self.flood_height().map_or(puddle, |flood| flood.max(puddle));
        Some(if level.is_finite() { (level - self.surface(at)).max(0.0) as f32 } else { 0.0 })
    }

    pub(crate) fn puddle_source(&self) -> Source<'_> {
        Source { land: &self.land, layers: &self.layers, fallen: self.fallen() }
    }

    /// The flood's height above the origin.
    pub(crate) fn flood_height(&self) -> Option<f64> {
        self.weather.now.water.map(|level| level as f64 / NANO - self.land.origin[1])
    }

    /// How far under its brim each puddle lies, unless the ground is dry. Brims leave out the snow that has piled up.
    pub(crate) fn puddle_drop(&self) -> Option<f64> {
        let wetness = f64::from(self.weather.now.wetness) / NANO;
        let (range, dryness) = (self.land.puddle_range(), 1.0 - wetness);
        // In the last of the drying, even the deepest print empties.
        let draining = (1.0 - wetness / DAMP).max(0.0) * self.land.layer.highest();
        (wetness > 0.0).then(|| FREEBOARD + range * dryness * dryness + draining - self.land.layer.raised)
    }
}
