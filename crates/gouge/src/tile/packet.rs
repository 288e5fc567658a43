//! Following a grid's history: a reader's place in it, and the packets that carry changed tiles.

use std::sync::{Arc, Mutex};

use super::{Coord, Grid};

/// A list of places with their tiles, `None` where one was emptied.
type Tiles<T> = Vec<(Coord, Option<triomphe::Arc<T>>)>;

/// How far a reader has followed one grid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    /// The grid's identity, or 0 before the first reading.
    grid: u64,
    clock: u64,
}

impl Reading {
    pub fn is_of<T>(&self, grid: &Grid<T>) -> bool {
        self.grid == grid.identity()
    }

    /// Moves to the grid's present, and returns the history passed over.
    pub fn advance<T>(&mut self, grid: &Grid<T>) -> Span {
        let since = self.is_of(grid).then_some(self.clock);
        *self = Reading { grid: grid.identity(), clock: grid.clock() };
        Span { grid: self.grid, since, until: self.clock }
    }

    /// Moves to the grid's present, and collects the tiles changed on the way.
    pub fn collect<T>(&mut self, grid: &Grid<T>) -> Packet<T> {
        let span = self.advance(grid);
        if span.since.unwrap_or(0) == span.until {
            return Packet { span, tiles: Vec::new(), spares: None };
        }
        let spares = grid.spare_lists().clone();
        let mut tiles = spares.lock().ok().and_then(|mut lists| lists.pop()).unwrap_or_default();
        grid.changed_since(span.since.unwrap_or(0), |coord, tile| {
            // A reader that starts from nothing need not hear of what was emptied.
            if tile.is_some() || !span.is_whole() {
                tiles.push((coord, tile.cloned()));
            }
        });
        Packet { span, tiles, spares: Some(spares) }
    }
}

/// A stretch of one grid's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    grid: u64,
    /// `None` from the very start: the reader must forget what it holds.
    pub(crate) since: Option<u64>,
    until: u64,
}

impl Span {
    /// Whether it covers the whole history, and so replaces whatever the reader holds.
    pub fn is_whole(&self) -> bool {
        self.since.is_none()
    }

    /// Whether a reader that last took `previous` misses nothing by taking this.
    pub fn follows(&self, previous: Option<Span>) -> bool {
        self.is_whole() || previous.is_some_and(|last| last.grid == self.grid && self.since == Some(last.until))
    }
}

/// The tiles changed in a span, shared with the terrain until it writes them again.
pub struct Packet<T> {
    /// The history covered.
    pub span: Span,
    /// Each tile's place and content, `None` where it was emptied.
    pub tiles: Tiles<T>,
    /// Where the list goes back to, so that a steady frame allocates none.
    spares: Option<Arc<Mutex<Vec<Tiles<T>>>>>,
}

impl<T> Drop for Packet<T> {
    fn drop(&mut self) {
        self.tiles.clear();
        if let Some(Ok(mut spares)) = self.spares.as_ref().map(|spares| spares.lock())
            && spares.len() < SPARE_LISTS
        {
            spares.push(std::mem::take(&mut self.tiles));
        }
    }
}

/// How many lists a grid keeps: one for each packet that a game is likely to hold at once.
const SPARE_LISTS: usize = 8;
