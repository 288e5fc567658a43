//! Removing marks.

use crate::error::{Error, require};
use crate::ground::{Place, SoftGround};
use crate::rect::Rect;
use crate::tile::{self, SIDE};

/// A clear of up to this many texels a side gives an epoch to its untouched tiles too.
const SMALL_CLEAR: u32 = 64 * SIDE as u32;

impl SoftGround {
    /// Removes every print and stain. Captures and deltas that were taken before this and arrive after it are dropped.
    pub fn clear(&mut self) {
        self.clear_texels(self.land.bounds());
    }

    /// Removes the prints and stains in the rectangle between two corners. Captures that were taken before this
    /// and arrive after it leave nothing there. It fails if a corner is NaN.
    pub fn clear_region(&mut self, corner: impl Into<Place>, opposite: impl Into<Place>) -> Result<(), Error> {
        let corners = [corner.into(), opposite.into()];
        require(corners.iter().flat_map(|place| place.0).all(|v| !v.is_nan()), "corners", corners, "numbers")?;
        let [a, b] = corners.map(|place| self.land.to_texels(place));
        self.clear_texels(self.land.covered([0, 1].map(|i| a[i].min(b[i])), [0, 1].map(|i| a[i].max(b[i]))));
        Ok(())
    }

    fn clear_texels(&mut self, rect: Rect) {
        if rect.is_empty() {
            return;
        }
        self.clears.push(rect);
        let epoch = self.epochs.begin();
        let places = if rect == self.land.bounds() {
            // One number covers the whole level, so only marked tiles need a visit.
            self.epochs.cover_level(epoch);
            self.layers.places().into_iter().filter(|&coord| self.layers.hold(coord)).collect()
        } else if rect.size().iter().all(|&side| side <= SMALL_CLEAR) {
            // The epoch on an untouched tile drops a peer's prints that are still on their way.
            tile::touching(rect).collect()
        } else {
            self.layers.places()
        };
        let fallen = self.fallen();
        for coord in places {
            let part = tile::rect_of(coord).intersection(rect);
            if !part.is_empty() {
                self.set_epoch(coord, epoch);
                for layer in self.layers.all_mut() {
                    layer.erase(coord, part, fallen);
                }
            }
        }
    }
}
