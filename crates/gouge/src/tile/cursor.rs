//! Each reader's place in a terrain's history, and the packets that carry changes to it.

use std::any::Any;
use std::sync::{Arc, Mutex};

use super::{Coord, Grid};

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
#[derive(Debug, Default)]
pub struct Cursor {
    terrain: u64,
    clock: u64,
    /// The clock of the terrain's second grid, if it has one.
    second: u64,
    /// The epoch of a ground's snowfall at its last delta.
    #[cfg(feature = "save")]
    pub(crate) snow_epoch: u64,
    /// The list of the last packet dropped, kept so that a steady frame allocates none.
    spare: Option<Arc<dyn Any + Send + Sync>>,
    /// The terrain as it was at this place, if a delta brought the cursor here.
    pub(crate) sent: Option<Arc<dyn Any + Send + Sync>>,
}

impl Clone for Cursor {
    fn clone(&self) -> Cursor {
        Cursor { spare: None, sent: self.sent.clone(), ..*self }
    }
}

impl Cursor {
    /// A cursor that has seen nothing.
    pub fn new() -> Cursor {
        Cursor::default()
    }

    /// Moves to the grid's present, and returns the history passed over.
    pub(crate) fn advance<T>(&mut self, grid: &Grid<T>) -> Span {
        let since = (self.terrain == grid.identity()).then_some(self.clock);
        (self.terrain, self.clock, self.sent) = (grid.identity(), grid.clock(), None);
        Span { terrain: self.terrain, since, until: self.clock }
    }

    /// Moves to the grid's present, and collects the tiles changed on the way.
    pub(crate) fn collect<T: Send + Sync + 'static>(&mut self, grid: &Grid<T>) -> Packet<T> {
        let span = self.advance(grid);
        let home: Arc<Mutex<Tiles<T>>> = self.spare.take().and_then(|any| any.downcast().ok()).unwrap_or_default();
        self.spare = Some(home.clone());
        let mut tiles = home.lock().map(|mut spare| std::mem::take(&mut *spare)).unwrap_or_default();
        gather(grid, span.since, &mut tiles);
        Packet { span, tiles, home }
    }

    /// Collects what changed in a second grid over `span`, which the cursor has just passed in the first.
    pub(crate) fn collect_second<T>(&mut self, span: Span, grid: Option<&Grid<T>>) -> Tiles<T> {
        let (since, mut tiles) = (span.since.map(|_| self.second), Vec::new());
        self.second = grid.map_or(0, Grid::clock);
        grid.into_iter().for_each(|grid| gather(grid, since, &mut tiles));
        tiles
    }
}

/// Lists the slots written since a reading of the clock, or else every tile.
fn gather<T>(grid: &Grid<T>, since: Option<u64>, tiles: &mut Tiles<T>) {
    if since != Some(grid.clock()) {
        grid.changed_since(since.unwrap_or(0), |coord, tile| {
            if tile.is_some() || since.is_some() {
                tiles.push((coord, tile.cloned()));
            }
        });
    }
}

/// A stretch of one terrain's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    terrain: u64,
    /// `None` from the very start: the reader must forget what it holds.
    since: Option<u64>,
    until: u64,
}

impl Span {
    /// Whether it covers the whole history, and so replaces whatever the reader holds.
    pub fn is_whole(&self) -> bool {
        self.since.is_none()
    }

    /// Whether a reader that last took `previous` misses nothing by taking this.
    pub fn follows(&self, previous: Option<Span>) -> bool {
        self.is_whole() || previous.is_some_and(|last| last.terrain == self.terrain && self.since == Some(last.until))
    }
}

type Tiles<T> = Vec<(Coord, Option<triomphe::Arc<T>>)>;

/// The tiles changed in a span, shared with the terrain until it writes them again.
pub struct Packet<T> {
    /// The history covered.
    pub span: Span,
    /// Each tile's place and content, `None` where it was emptied.
    pub tiles: Tiles<T>,
    home: Arc<Mutex<Tiles<T>>>,
}

impl<T> Drop for Packet<T> {
    fn drop(&mut self) {
        self.tiles.clear();
        if let Ok(mut spare) = self.home.lock() {
            *spare = std::mem::take(&mut self.tiles);
        }
    }
}
