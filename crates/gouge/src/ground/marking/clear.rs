//! Removing marks.

use crate::error::{Error, require};
use crate::ground::{Place, SoftGround};
use crate::rect::Rect;
use crate::tile::{self, SIDE};

/// A clear of up to this many texels a side gives an epoch to its untouched tiles too.
const SMALL_CLEAR: u32 = 64 * SIDE as u32;
/// Emptied places stay in the directory, so that cursors find them. A clear of everything drops a directory of
/// more bytes than this. Renderers then start over, which is too dear to do for a small one.
const LARGE_DIRECTORY: usize = 1 << 20;

impl SoftGround {
    /// Removes every print and stain. Captures and deltas that were taken before this and arrive after it are dropped.
    ///
    /// Where the marks lay far and wide it frees their index too, and each cursor is then given everything again.
    pub fn clear(&mut self) {
        self.clear_texels(self.land.bounds());
    }

    /// Removes the prints and stains in the rectangle between two corners. Captures that were taken before this
    /// and arrive after it leave nothing there. Its sides are along the ground's own. It fails if a corner is NaN.
    pub fn clear_region(&mut self, corner: impl Into<Place>, opposite: impl Into<Place>) -> Result<(), Error> {
        let corners = [corner.into(), opposite.into()];
        require(corners.iter().flat_map(|place| place.0).all(|v| !v.is_nan()), "corners", corners, "numbers")?;
        let [a, b] = corners.map(|place| self.land.to_texels(Place(place.0.map(|v| v.clamp(-1e100, 1e100)))));
        self.clear_texels(self.land.covered([0, 1].map(|i| a[i].min(b[i])), [0, 1].map(|i| a[i].max(b[i]))));
        Ok(())
    }

    fn clear_texels(&mut self, rect: Rect) {
        if rect.is_empty() {
            return;
        }
        self.clears.push(rect);
        let epoch = self.epochs.begin();
        if rect == self.land.bounds() {
            return self.clear_before(epoch);
        }
        let places = if rect.size().iter().all(|&side| side <= SMALL_CLEAR) {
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

    /// Gives the whole level an epoch. Only tiles from that or a later one stay.
    pub(crate) fn clear_before(&mut self, epoch: u64) {
        let (kept, cleared): (Vec<_>, Vec<_>) =
            self.layers.places().into_iter().partition(|&coord| self.epochs.own(coord) >= epoch);
        let kept_epochs = Vec::from_iter(kept.iter().map(|&coord| self.epochs.own(coord)));
        self.epochs.cover_level(epoch);

        let directory: usize = self.layers.all().iter().map(|layer| layer.directory_memory()).sum();
        let fallen = self.fallen();
        for layer in self.layers.all_mut() {
            if directory > LARGE_DIRECTORY && cleared.len() > kept.len() {
                layer.start_over(&kept);
            } else {
                cleared.iter().for_each(|&coord| layer.erase(coord, tile::rect_of(coord), fallen));
            }
        }
        kept.into_iter().zip(kept_epochs).for_each(|(coord, epoch)| self.set_epoch(coord, epoch));
    }
}
