//! Islands: land that an edit has cut loose.

mod anchors;
mod found;
mod mass;
mod piece;
mod search;

use std::cmp::Reverse;

pub use anchors::Anchors;
pub use found::Island;
pub use mass::Mass;
pub use piece::Piece;

use super::PixelTerrain;
use crate::rect::Rect;
use crate::tile;
use search::Search;

impl PixelTerrain {
    /// The islands that have a pixel in `around` or next to it. Give it a carve's
    /// [`bounds`](super::Report::bounds). The order is the same on every machine.
    ///
    /// ```
    /// use gouge::{Anchors, Brush, PixelTerrain};
    ///
    /// let mut terrain = PixelTerrain::blank([200, 200])?;
    /// terrain.fill(&Brush::rectangle([10, 200]), [100, 100], [120, 80, 40]);
    /// let cut = terrain.carve(&Brush::rectangle([40, 20]), [100, 60]).bounds().unwrap();
    /// let islands = terrain.islands(cut, Anchors::default());
    /// let piece = terrain.detach(&islands[0]).unwrap();
    /// assert_eq!((piece.origin(), piece.area()), ([95, 0], 500));
    /// terrain.stamp(piece.terrain(), [170.0, 190.0], std::f32::consts::FRAC_PI_2)?;
    /// assert!(terrain.is_solid([120, 199]));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn islands(&self, around: Rect, anchors: Anchors) -> Vec<Island> {
        let window = around.grown(1).intersection(self.bounds());
        if around.is_empty() || window.is_empty() {
            return Vec::new();
        }
        let mut search = Search::new(self, anchors);
        let mut islands = Vec::new();
        for coord in tile::touching(window) {
            search.start_in(coord, window, &mut islands);
        }
        if anchors.largest && !islands.is_empty() {
            // The largest part may lie away from the window.
            let near = islands.len();
            self.tiles.for_each(|coord, _| search.start_in(coord, self.bounds(), &mut islands));
            let largest = (0..islands.len()).max_by_key(|&i| (islands[i].area, Reverse(islands[i].start())));
            // The far parts were found only to be compared.
            islands.truncate(near);
            if let Some(largest) = largest.filter(|&index| index < near && !search.met_anchor()) {
                islands.remove(largest);
            }
        }
        islands
    }
}
