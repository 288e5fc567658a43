//! Turning the snowfall clock back, which uncovers tiles that had filled.
//!
//! A copy that follows another frees a tile only once [`FREEING_LAG`] more snow has fallen than fills it. So a
//! clock that stays within that of its highest, as in any rollback, uncovers nothing that a peer has lost. To go
//! farther is a *setback*, after which each cursor's next delta holds every tile.

use crate::ground::SoftGround;

/// In the unit of depths: 1 cm.
pub(super) const FREEING_LAG: u64 = 100;

#[derive(Clone, Copy, Default)]
pub(crate) struct Setbacks {
    /// How many this copy has had.
    pub count: u64,
    /// The highest total that the clock has gone back from since the last, in the unit of depths.
    peak: u64,
    /// Whether it has taken a save or a delta, and so may be turned back by their author.
    pub follows: bool,
}

impl SoftGround {
    /// The total of snowfall by which a tile must have filled, to be freed now.
    pub(crate) fn freeing_clock(&self) -> u64 {
        self.fallen().saturating_sub(if self.setbacks.follows { FREEING_LAG } else { 0 })
    }

    /// Sets the total of snowfall, in nanometres, to one that may be less.
    pub(super) fn set_snowfall(&mut self, snowfall: u64) {
        let peak = self.setbacks.peak.max(self.fallen());
        self.snowfall = snowfall;
        self.setbacks = match peak.saturating_sub(self.fallen()) > FREEING_LAG {
            true => Setbacks { count: self.setbacks.count + 1, peak: 0, ..self.setbacks },
            false => Setbacks { peak, ..self.setbacks },
        };
    }
}
