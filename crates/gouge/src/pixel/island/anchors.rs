//! What holds land in place.

use crate::pixel::Edges;

/// What holds land in place. Indestructible pixels always do, and by default the bottom edge.
///
/// A terrain's solid edges hold nothing unless you pass them: `.edges(terrain.edges())`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Anchors {
    pub(super) edges: Edges,
    pub(super) max_area: u64,
    pub(super) largest: bool,
}

impl Default for Anchors {
    fn default() -> Anchors {
        Anchors { edges: Edges::OPEN.bottom(true), max_area: u64::MAX, largest: false }
    }
}

impl Anchors {
    /// For a loose piece that is carved again. No edge holds, and where nothing else in the terrain
    /// is held, its largest part is. Of equal parts, that is the first in reading order.
    ///
    /// A search with this reads the whole terrain.
    pub const fn largest() -> Anchors {
        Anchors { edges: Edges::OPEN, max_area: u64::MAX, largest: true }
    }

    /// Land that touches one of the solid `edges` is held, and the other edges hold nothing.
    pub const fn edges(self, edges: Edges) -> Anchors {
        Anchors { edges, ..self }
    }

    /// A piece with more pixels than this is held. That also limits how far a search goes.
    pub const fn max_area(self, pixels: u64) -> Anchors {
        Anchors { max_area: pixels, ..self }
    }
}
