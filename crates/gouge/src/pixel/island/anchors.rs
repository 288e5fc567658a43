//! What holds land in place.

use crate::pixel::tile::{Channel, EMPTY, Plane, Tile};
use crate::pixel::{Edges, Filter, Material};
use crate::tile::SIDE;

/// What holds land in place. Indestructible pixels always do, and by default the bottom edge.
///
/// A terrain's solid edges hold nothing unless you pass them: `.edges(terrain.edges())`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Anchors {
    pub(super) edges: Edges,
    pub(super) max_area: u64,
    pub(super) largest: bool,
    /// Sees the materials that hold, if any do.
    materials: Option<Filter>,
}

impl Default for Anchors {
    fn default() -> Anchors {
        Anchors { edges: Edges::OPEN.bottom(true), max_area: u64::MAX, largest: false, materials: None }
    }
}

impl Anchors {
    /// For a loose piece that is carved again. No edge holds, and where nothing else in the terrain
    /// is held, its largest part is. Of equal parts, that is the first in reading order.
    ///
    /// A search with this reads the whole terrain.
    pub const fn largest() -> Anchors {
        Anchors { edges: Edges::OPEN, max_area: u64::MAX, largest: true, materials: None }
    }

    /// Land that touches one of the solid `edges` is held, and the other edges hold nothing.
    pub const fn edges(self, edges: Edges) -> Anchors {
        Anchors { edges, ..self }
    }

    /// Land of this material holds, as indestructible land does, until it is carved away. Each call adds one.
    pub const fn material(self, material: Material) -> Anchors {
        let materials = match self.materials {
            Some(others) => others.with(material),
            None => Filter::ALL.only(material),
        };
        Anchors { materials: Some(materials), ..self }
    }

    /// A piece with more pixels than this is held. That also limits how far a search goes.
    pub const fn max_area(self, pixels: u64) -> Anchors {
        Anchors { max_area: pixels, ..self }
    }

    /// The pixels of a tile that hold by their material, if there are any.
    #[inline]
    pub(super) fn held_by_material(&self, tile: &Tile) -> Option<Plane> {
        let materials = self.materials.as_ref()?;
        let held = match tile.materials {
            Channel::Uniform(material) => materials.sees(material).then(|| tile.solid())?,
            Channel::Varied(_) => materials.pixels(tile, &[u64::MAX; SIDE]),
        };
        (held != EMPTY).then_some(held)
    }
}
