//! Going back to an earlier state.

use super::PixelTerrain;
use super::living::state::Living;

impl PixelTerrain {
    /// The present state, for undo or rollback. It shares every tile until one side edits it, and
    /// can be saved on another thread while play goes on.
    ///
    /// ```
    /// # use gouge::{Brush, PixelTerrain};
    /// # let mut terrain = PixelTerrain::builder().size([640, 480]).solid([120, 80, 40]).build()?;
    /// let before = terrain.snapshot();
    /// terrain.carve(&Brush::circle(32), [410, 220]);
    /// terrain.restore(&before);
    /// assert!(terrain.is_solid([410, 220]));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn snapshot(&self) -> PixelTerrain {
        self.clone()
    }

    /// Becomes equal to `snapshot`. It costs only the tiles that the two do not share, and cursors
    /// see just those as changed. After a snapshot of another size or background, they start over.
    pub fn restore(&mut self, snapshot: &PixelTerrain) {
        if self.size != snapshot.size || self.background != snapshot.background {
            *self = snapshot.clone();
            return;
        }
        self.tiles.restore(&snapshot.tiles, |_| {});
        // An equal picture may be another copy, which the next restore would have to read again.
        self.background.clone_from(&snapshot.background);
        (self.coloured, self.hardness, self.edges) = (snapshot.coloured, snapshot.hardness, snapshot.edges);
        self.name.clone_from(&snapshot.name);
        Living::restore(&mut self.living, snapshot.living.as_deref());
    }
}
