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
    max_corners: usize,
    pieces: OnceLock<Pieces>,
}

impl Region {
    pub(super) fn empty(max_corners: usize) -> Region {
        Region {
            rect: Rect::default(),
            loops: Lists::default(),
            surface: Vec::new(),
            max_corners,
            pieces: OnceLock::new(),
        }
    }

    /// Replaces the loops of a region whose pieces are never asked for.
    pub(super) fn draft(&mut self, rect: Rect, walks: &Lists<Corner>) {
        self.rect = rect;
        self.loops.clear();
        self.surface.clear();
        let place = |corner: Corner| [0, 1].map(|axis| rect.min[axis] + corner.at[axis]);
        for walk in walks.iter() {
            add_loops(walk, rect.min, &mut self.loops);
            self.surface.extend(ring(walk).filter(|edge| !edge[0].cut).map(|edge| edge.map(place)));
        }
    }

    /// Becomes a copy of `draft`, in the memory that it has, and says whether its loops changed.
    pub(super) fn adopt(&mut self, draft: &Region) -> bool {
        self.surface.clone_from(&draft.surface);
        let changed = self.loops != draft.loops;
        if changed {
            self.loops.copy(&draft.loops);
            (self.rect, self.pieces) = (draft.rect, OnceLock::new());
        }
        changed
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
    /// [`Outlines::max_corners`](super::Outlines::max_corners) limits their corners.
    pub fn pieces(&self) -> impl Iterator<Item = &[[f32; 2]]> {
        self.divided().convex.iter()
    }

    /// The same area as triangles, with no points but those of the loops.
    pub fn triangles(&self) -> impl Iterator<Item = [[f32; 2]; 3]> {
        self.divided().triangles.iter().copied()
    }

    fn divided(&self) -> &Pieces {
        self.pieces.get_or_init(|| Pieces::new(&self.loops, self.max_corners))
    }
}
