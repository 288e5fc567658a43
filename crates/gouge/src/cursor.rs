//! Each reader's place in a terrain's history.

use crate::ground::LAYER_COUNT;
use crate::ground::level::Placement;
use crate::tile::{Grid, Packet, Reading};

/// How far one reader has followed a terrain's changes.
///
/// A renderer, the colliders and the network each keep their own. A new cursor, or one last used
/// with another terrain, is given everything.
///
/// ```
/// use gouge::{Cursor, PixelTerrain};
///
/// let (terrain, mut cursor) = (PixelTerrain::blank([640, 480])?, Cursor::new());
/// assert!(terrain.changes(&mut cursor).is_whole());
/// assert!(terrain.changes(&mut cursor).is_empty());
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    /// One for each of the terrain's grids. Pixel terrain has only the first.
    readings: [Reading; LAYER_COUNT],
    /// A ground's total of snowfall and its blur's radius at its last packet. Both change prints without a write.
    pub(crate) snow_and_blur: Option<(u64, f32)>,
    /// The snow that had piled up on a ground by then, in metres.
    pub(crate) piled: f64,
    /// How far it has followed a ground's puddles.
    pub(crate) puddles: Reading,
    /// Where that ground lay.
    pub(crate) placement: Placement,
    /// How many setbacks a ground's snowfall had had at its last delta.
    #[cfg(feature = "save")]
    pub(crate) setbacks: u64,
    /// A ground as it was at this place, if a delta brought the cursor here.
    #[cfg(feature = "save")]
    pub(crate) sent_ground: Option<std::sync::Arc<crate::SoftGround>>,
    /// Pixel terrain as it was at this place, if a delta brought the cursor here.
    #[cfg(feature = "save")]
    pub(crate) sent: Option<std::sync::Arc<crate::PixelTerrain>>,
}

impl Cursor {
    /// A cursor that has seen nothing.
    pub fn new() -> Cursor {
        Cursor::default()
    }

    /// The readings of the terrain whose first grid this is, for the caller to move on.
    pub(crate) fn readings<T>(&mut self, first: &Grid<T>) -> &mut [Reading; LAYER_COUNT] {
        if !self.readings[0].is_of(first) {
            (self.readings, self.puddles) = Default::default();
        }
        #[cfg(feature = "save")]
        self.sent.take();
        #[cfg(feature = "save")]
        self.sent_ground.take();
        &mut self.readings
    }

    /// Moves to the present of a terrain with one grid, and collects the tiles changed on the way.
    pub(crate) fn collect<T>(&mut self, grid: &Grid<T>) -> Packet<T> {
        self.readings(grid)[0].collect(grid)
    }
}
