//! Going back to an earlier state.

use crate::ground::SoftGround;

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

    /// Takes a snapshot's prints, stains, moved soil, snowfall, weather, water, blur and name. It costs only the tiles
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
        // With less snow fallen, tiles that we freed would show again on a peer that still holds them.
        let snow_goes_back = snapshot.snowfall < self.snowfall;
        let mut differing = if snow_goes_back { self.layers.freed_since(Some(&snapshot.layers)) } else { Vec::new() };
        for layer in self.layers.all_mut() {
            layer.restore(&snapshot.layers, &mut differing);
        }
        // Going back is not `max`, so peers follow only if it begins an epoch.
        if snow_goes_back || !differing.is_empty() {
            let epoch = self.epochs.begin();
            if snow_goes_back {
                self.epochs.clock = epoch;
            }
            for coord in differing {
                self.set_epoch(coord, epoch);
            }
        }
        self.weather.set(snapshot.weather.now);
        // A capture in flight may lie on a tile that does not differ yet.
        self.clears.push_everywhere();
        self.set_snowfall(snapshot.snowfall);
        self.blur = snapshot.blur;
        self.name = snapshot.name.clone();
        self.sliding.follows = snapshot.sliding.follows;
        self.take_looks(snapshot);
        self.refresh_land();
    }

    /// Becomes a ground of another level, with the same author, placement and textures.
    pub(super) fn replace_with(&mut self, other: SoftGround) {
        *self = SoftGround { staging: self.staging.clone(), ..other };
        self.refresh_land();
    }
}
