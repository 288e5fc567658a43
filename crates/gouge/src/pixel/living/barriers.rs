//! What is in the way besides land: the level's solid edges, and a step's bodies.

use std::collections::BTreeMap;

use super::stepping::Body;
use super::tile_set::Place;
use crate::pixel::Edges;
use crate::rect::Rect;
use crate::tile::{EMPTY, Plane, SIDE, run};

/// The pixels of one tile that are closed.
#[derive(Clone, PartialEq)]
pub(super) struct Barrier {
    /// To everything.
    pub walls: Plane,
    /// To powder. It includes the walls.
    pub screens: Plane,
}

pub(super) static OPEN: Barrier = Barrier { walls: EMPTY, screens: EMPTY };

#[derive(Clone, Default, PartialEq)]
pub(super) struct Barriers {
    pub level: Rect,
    pub edges: Edges,
    pub bodies: BTreeMap<Place, Barrier>,
}

impl Barriers {
    pub fn new(level: Rect, edges: Edges, bodies: &[Body]) -> Barriers {
        let mut barriers = Barriers { level, edges, bodies: BTreeMap::new() };
        for body in bodies {
            let (stencil, corner) = body.shape.stencil(body.at, level);
            for (coord, mask) in stencil.planes(corner, level) {
                let barrier = barriers.bodies.entry(coord.map(|v| v as i32)).or_insert_with(|| OPEN.clone());
                for (y, row) in mask.into_iter().enumerate() {
                    barrier.screens[y] |= row;
                    barrier.walls[y] |= if body.stops_fluids { row } else { 0 };
                }
            }
        }
        barriers
    }

    /// A bit for each column or row of a tile that is before the level, and for each that is past it.
    pub fn outside(&self, place: Place, axis: usize) -> [u64; 2] {
        let inside = (self.level.max[axis] - place[axis] * SIDE as i32).clamp(0, SIDE as i32);
        [if place[axis] < 0 { u64::MAX } else { 0 }, !run(0, inside as u32)]
    }

    /// The walls and the screens of one row of a tile.
    pub fn row(&self, place: Place, y: usize) -> [u64; 2] {
        let bodies = self.bodies.get(&place).unwrap_or(&OPEN);
        let [columns, rows] = self.solid_edges(place);
        let edge = if rows >> y & 1 != 0 { u64::MAX } else { columns };
        [bodies.walls[y] | edge, bodies.screens[y] | edge]
    }

    /// Whether a pixel lies in a body, porous or not.
    pub fn is_in_body(&self, at: [i32; 2]) -> bool {
        let [x, y] = crate::tile::locate(at).1;
        self.bodies.get(&at.map(|v| v.div_euclid(SIDE as i32))).is_some_and(|body| body.screens[y] >> x & 1 != 0)
    }

    /// The columns and the rows of a tile that lie beyond a solid edge.
    fn solid_edges(&self, place: Place) -> [u64; 2] {
        [0, 1].map(|axis| {
            let [before, past] = self.outside(place, axis);
            (if self.edges.low[axis] { before } else { 0 }) | (if self.edges.high[axis] { past } else { 0 })
        })
    }

    /// A tile's barrier, unless it is all open.
    pub fn at(&self, place: Place) -> Option<Box<Barrier>> {
        let (bodies, [columns, rows]) = (self.bodies.get(&place), self.solid_edges(place));
        if bodies.is_none() && columns | rows == 0 {
            return None;
        }
        let mut barrier = Box::new(bodies.unwrap_or(&OPEN).clone());
        for y in 0..SIDE {
            let edge = if rows >> y & 1 != 0 { u64::MAX } else { columns };
            barrier.walls[y] |= edge;
            barrier.screens[y] |= edge;
        }
        Some(barrier)
    }
}
