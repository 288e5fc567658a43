//! Turning the snowfall clock back, which uncovers tiles that had filled.
//!
//! A copy that follows another frees a tile only once [`FREEING_LAG`] more snow has fallen than fills it. So a
//! clock that stays within that of its highest, as in any rollback, uncovers nothing that a peer has lost. To go
//! farther is a *setback*, after which each cursor's next delta holds every tile.

use crate::ground::layers::FREEING_LAG;

#[derive(Clone, Copy, Default)]
pub(crate) struct Setbacks {
    /// How many this copy has had.
    pub count: u64,
    /// The highest total that the clock has gone back from since the last, in the unit of depths.
    peak: u64,
    /// Whether it has taken a save or a delta, and so may be turned back by their author.
    pub follows: bool,
}

impl Setbacks {
    /// How far freeing is behind the clock.
    pub fn lag(&self) -> u64 {
        if self.follows { FREEING_LAG } else { 0 }
    }

    /// Notes that the clock has gone from one total to another, which may be less.
    pub fn note(&mut self, from: u64, to: u64) {
        self.peak = self.peak.max(from);
        if self.peak.saturating_sub(to) > FREEING_LAG {
            (self.count, self.peak) = (self.count + 1, 0);
        }
    }
}
