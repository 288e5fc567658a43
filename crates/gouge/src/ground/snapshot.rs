//! Going back to an earlier state.

use super::SoftGround;
use crate::tile::Grid;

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

    /// Takes a snapshot's prints, stains, snowfall, weather, water, blur and name. It costs only the tiles
    /// that differ, and cursors see just those change. Older deltas are dropped there, and captures in
    /// flight everywhere.
    ///
    /// A snapshot of another level replaces the whole ground, and each cursor is given everything again.
    /// So it is when the snapshot's soils look different, and this ground takes their looks.
    pub fn restore(&mut self, snapshot: &SoftGround) {
        if !self.shares_land(snapshot) {
            self.replace_with(snapshot.clone());
            return;
        }
        self.epochs.latest = self.epochs.latest.max(snapshot.epochs.latest);
        let (texels, goes_back) = (self.land.texels, snapshot.clock < self.clock);
        let mut differing = if goes_back { self.freed_since(Some(snapshot)) } else { Vec::new() };
        let mut begun = goes_back.then(|| self.epochs.begin());
        self.epochs.clock = begun.unwrap_or(self.epochs.clock);
        if self.stains.tiles.is_some() || snapshot.stains.tiles.is_some() {
            let (ours, differs) = (self.stains.grid(texels), |coord| differing.push(coord));
            match &snapshot.stains.tiles {
                Some(theirs) => ours.restore(theirs, differs),
                None => ours.restore(&Grid::new(texels), differs),
            }
        }
        self.tiles.restore(&snapshot.tiles, |coord| {
            let epoch = *begun.get_or_insert_with(|| self.epochs.begin());
            self.epochs.set(texels, coord, epoch);
            self.stains.put(texels, coord, self.stains.get(coord).cloned());
        });
        for coord in differing {
            let epoch = *begun.get_or_insert_with(|| self.epochs.begin());
            self.set_epoch(coord, epoch);
        }
        self.stains.tick = self.stains.tick.max(snapshot.stains.tick);
        self.climate.set(snapshot.climate.now);
        // A capture in flight may lie on a tile that does not differ yet.
        self.clears.push_everywhere();
        (self.clock, self.blur, self.name) = (snapshot.clock, snapshot.blur, snapshot.name.clone());
        self.take_looks(snapshot);
    }

    /// Becomes a ground of another level, with the same author.
    pub(super) fn replace_with(&mut self, mut other: SoftGround) {
        other.stains.author = self.stains.author;
        *self = other;
    }
}
