//! What a tile holds besides, while something in it can move or react.

use crate::tile::{EMPTY, Plane};

/// The bits of a pixel's speed.
pub(crate) const SPEED_BITS: usize = 3;

/// The first two fields are state: they are hashed and saved. The rest only index the pixels by what their
/// materials do. Edits leave those stale, and a step works them out again for each tile that was edited.
#[derive(Clone, PartialEq)]
pub(crate) struct Life {
    /// Liquid and gas. Such a pixel has a colour and a material, and is in no other plane of its tile.
    pub fluid: Plane,
    /// How far each pixel moved in the last step, lowest bit first. Edits leave these bits alone, even where
    /// they empty a pixel, and the next step clears them.
    pub speed: [Plane; SPEED_BITS],
    /// Powder and liquid.
    pub falls: Plane,
    /// Pixels that have a lifetime.
    pub mortal: Plane,
    /// Pixels that come first in some reaction.
    pub agent: Plane,
}

pub(crate) static LIFELESS: Life =
    Life { fluid: EMPTY, speed: [EMPTY; SPEED_BITS], falls: EMPTY, mortal: EMPTY, agent: EMPTY };

impl Life {
    #[inline]
    pub fn gas(&self, y: usize) -> u64 {
        self.fluid[y] & !self.falls[y]
    }

    /// The pixels of a row that moved in the last step.
    #[inline]
    pub fn moving(&self, y: usize) -> u64 {
        self.speed[0][y] | self.fast(y)
    }

    /// Those that moved by more than one pixel, and so are in free fall.
    #[inline]
    pub fn fast(&self, y: usize) -> u64 {
        self.speed[1][y] | self.speed[2][y]
    }

    pub fn is_moving(&self) -> bool {
        self.speed.iter().any(has_any)
    }

    /// Whether there is anything to hash or save.
    pub fn has_state(&self) -> bool {
        has_any(&self.fluid) || self.is_moving()
    }

    pub fn is_empty(&self) -> bool {
        !(has_any(&self.falls) || self.has_state() || has_any(&self.mortal) || has_any(&self.agent))
    }
}

/// It folds rather than stops early, so that it compiles to vector code.
#[inline]
pub(crate) fn has_any(plane: &Plane) -> bool {
    plane.iter().fold(0, |all, row| all | row) != 0
}
