//! What presses and rays ask about heaps.

use crate::ground::SoftGround;
use crate::ground::layers::moved::RISE_UNIT;
use crate::rect::Rect;
use crate::tile;

impl SoftGround {
    /// Whether soil may have been moved. If not, nothing need look for any.
    #[inline]
    pub(crate) fn has_moved_soil(&self) -> bool {
        self.layers.moved.tiles.clock() > 0
    }

    /// The metres by which the highest heap stands over the untouched top, or 0.
    #[inline]
    pub(crate) fn highest_heap(&self) -> f64 {
        if self.has_moved_soil() { f64::from(self.crests.highest(&self.layers.moved.tiles)) * RISE_UNIT } else { 0.0 }
    }

    /// The same, in the tiles that some texels touch.
    #[inline]
    pub(crate) fn highest_heap_near(&self, texels: Rect) -> f64 {
        if !self.has_moved_soil() {
            return 0.0;
        }
        let near = tile::touching(texels.intersection(self.land.bounds()));
        let crest = near.filter_map(|coord| self.layers.moved.tiles.get(coord)).map(|tile| tile.crest).max();
        f64::from(crest.unwrap_or(0)) * RISE_UNIT
    }
}
