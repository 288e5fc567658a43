//! The outline of one tile.

use std::sync::OnceLock;

use super::pieces::Pieces;
use super::polygon::{Corner, Lists, Point, add_loops, ring};
use crate::rect::Rect;

/// The land in one tile of a level, as polygons in the terrain's coordinates.
///
/// Outer loops, pieces and triangles have a positive shoelace area: they run clockwise as seen with
/// y down. Holes run the other way. No polygon repeats its first point.
#[derive(Clone, Debug)]
pub struct Region {
    rect: Rect,
    loops: Lists<[f32; 2]>,
    /// The edges between land and air: those of the loops, less the cuts between tiles.
    pub(super) surface: Vec<[Point; 2]>,
    pieces: OnceLock<Pieces>,
}

impl Region {
    pub(super) fn new(rect: Rect, walks: &Lists<Corner>) -> Region {
        let (mut loops, mut surface) = (Lists::default(), Vec::new());
        loops.items.reserve(walks.items.len());
        surface.reserve(walks.items.iter().filter(|corner| !corner.cut).count());
        let place = |corner: Corner| [0, 1].map(|axis| rect.min[axis] + corner.at[axis]);
        for walk in walks.iter() {
            add_loops(walk, rect.min, &mut loops);
            surface.extend(ring(walk).filter(|edge| !edge[0].cut).map(|edge| edge.map(place)));
        }
        Region { rect, loops, surface, pieces: OnceLock::new() }
    }

    pub(super) fn has_loops_of(&self, other: &Region) -> bool {
        self.loops == other.loops
    }

    /// The tile, cut off at the level's edges.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Simple loops round the land and its holes, closed along the tile's borders. Two loops never
    /// cross, and share a point only where pixels touch at a corner.
    pub fn loops(&self) -> impl Iterator<Item = &[[f32; 2]]> {
        self.loops.iter()
    }

    /// Convex polygons that cover the area inside the loops exactly once, with no repeated or
    /// collinear points. They are worked out when first asked for.
    pub fn pieces(&self) -> impl Iterator<Item = &[[f32; 2]]> {
        self.divided().convex.iter()
    }

    /// The same area as triangles, with no points but those of the loops.
    pub fn triangles(&self) -> impl Iterator<Item = [[f32; 2]; 3]> {
        self.divided().triangles.iter().copied()
    }

    fn divided(&self) -> &Pieces {
        self.pieces.get_or_init(|| Pieces::new(&self.loops))
    }
}
