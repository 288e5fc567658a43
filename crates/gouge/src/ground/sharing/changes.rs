//! Telling readers what changed.

use std::sync::Arc;

use super::epochs::Clears;
use crate::Cursor;
use crate::ground::layers::LayerChanges;
use crate::ground::level::Land;
use crate::ground::marking::Stamp;
use crate::ground::weather::state::SECOND;
use crate::ground::{SoftGround, Weather};

/// What changed in a [`SoftGround`] since a cursor. It borrows nothing and can go to another
/// thread, where later presses do not alter it.
pub struct GroundChanges(GroundParts);

/// The inside of a [`GroundChanges`].
pub struct GroundParts {
    /// The ground's fixed part.
    pub land: Arc<Land>,
    /// Its state when the packet was made.
    pub stamp: Stamp,
    /// The regions lately cleared.
    pub clears: Clears,
    /// The blur's radius in texels.
    pub blur: f32,
    /// The changed tiles of each layer.
    pub layers: LayerChanges,
    /// The weather.
    pub weather: Weather,
    /// The flood's height above the origin.
    pub water_level: Option<f32>,
    /// From 0 to 1.
    pub wetness: f32,
    /// The weather's time past a whole second, in seconds.
    pub phase: f64,
}

/// Opens a packet, for a renderer.
pub fn ground_parts(changes: GroundChanges) -> GroundParts {
    changes.0
}

impl SoftGround {
    /// What changed since `cursor` was last passed here. It costs only the tiles that changed.
    pub fn changes(&self, cursor: &mut Cursor) -> GroundChanges {
        GroundChanges(GroundParts {
            land: self.land.clone(),
            stamp: self.stamp(),
            clears: self.clears.clone(),
            blur: self.blur_radius(),
            layers: self.layers.collect(cursor.readings(&self.layers.prints.tiles)),
            weather: self.weather(),
            water_level: self.flood_height().map(|height| height as f32),
            wetness: self.wetness(),
            phase: self.weather.now.phase as f64 / SECOND as f64,
        })
    }
}

impl std::fmt::Debug for GroundChanges {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GroundChanges").field("tiles", &self.0.layers.prints.tiles.len()).finish_non_exhaustive()
    }
}
