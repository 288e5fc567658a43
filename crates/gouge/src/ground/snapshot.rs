//! Going back to an earlier state.

use std::sync::Arc;

use super::SoftGround;

impl SoftGround {
    /// The state as it stands, for [`restore`](Self::restore) or to save on another thread. It shares
    /// every tile until one side writes it.
    ///
    /// ```
    /// let mut ground = gouge::SoftGround::new([100.0, 100.0])?;
    /// let before = ground.snapshot();
    /// ground.press(&gouge::Shape::sphere(0.25), [10.0, 0.4, 10.0])?;
    /// ground.restore(&before);
    /// assert_eq!(ground.depth([10.0, 10.0]), Some(0.0));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    #[must_use]
    pub fn snapshot(&self) -> SoftGround {
        self.clone()
    }

    /// Takes a snapshot's prints, snowfall, blur and name. It costs only the tiles that differ, and
    /// cursors see just those change. Older deltas are dropped there, and captures in flight everywhere.
    ///
    /// A snapshot of another level replaces the whole ground, and each cursor is given everything again.
    pub fn restore(&mut self, snapshot: &SoftGround) {
        if !self.shares_land(snapshot) {
            *self = snapshot.clone();
            return;
        }
        self.epochs.latest = self.epochs.latest.max(snapshot.epochs.latest);
        let mut begun = None;
        self.tiles.restore(&snapshot.tiles, |coord| {
            let epoch = *begun.get_or_insert_with(|| self.epochs.begin());
            self.epochs.set(self.land.texels, coord, epoch);
        });
        if snapshot.clock < self.clock {
            self.epochs.clock = begun.unwrap_or_else(|| self.epochs.begin());
        }
        // A capture in flight may lie on a tile that does not differ yet.
        self.clears.push_everywhere();
        (self.clock, self.blur, self.name) = (snapshot.clock, snapshot.blur, snapshot.name.clone());
    }

    /// Whether the two have the same settings and heightmaps.
    pub(crate) fn shares_land(&self, other: &SoftGround) -> bool {
        Arc::ptr_eq(&self.land, &other.land) || self.land.hash() == other.land.hash()
    }
}
