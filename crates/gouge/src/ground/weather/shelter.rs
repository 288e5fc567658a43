//! Keeping snow off what lies under a roof.
//!
//! The snowfall clock fills every mark alike. So whenever it moves on, the marked tiles under roofs are written again,
//! with their sheltered texels as they were. That is deeper than the clock would have them, so peers merge it as any press.

use crate::ground::{Place, SoftGround};
use crate::tile;

impl SoftGround {
    /// Whether a place is under a [roof](crate::SoftGroundBuilder::roof). It is `None` outside the level.
    pub fn is_sheltered(&self, place: impl Into<Place>) -> Option<bool> {
        let (coord, [x, z]) = tile::locate(self.land.texel_at(self.land.inside(place.into())?));
        Some(self.land.roofs.sheltered.get(&coord).is_some_and(|roofed| roofed[z] >> x & 1 == 1))
    }

    /// Lets some nanometres of snow fall or drift.
    pub(super) fn snow(&mut self, nanometres: u64) {
        let before = self.fallen();
        self.snowfall = self.snowfall.saturating_add(nanometres);
        let now = self.fallen();
        if now > before && !self.land.roofs.sheltered.is_empty() {
            for layer in self.layers.all_mut() {
                layer.shelter(&self.land.roofs.sheltered, [before, now]);
            }
        }
    }
}
