//! Triangles and convex polygons from loops.
//!
//! The area is triangulated, and then neighbouring triangles are merged for as long as they stay convex (Hertel and
//! Mehlhorn, 1983). That gives at most four times the fewest pieces possible. Corners are whole numbers, so every test
//! is exact.

use std::collections::BTreeMap;

use super::polygon::{Corner, Lists, Point, add_polygon, along, ring, turn};
use crate::order::Order;

/// The area inside a region's loops, divided in two ways.
#[derive(Clone, Debug, Default)]
pub(super) struct Pieces {
    pub triangles: Vec<[[f32; 2]; 3]>,
    pub convex: Lists<[f32; 2]>,
}

impl Pieces {
    pub fn new(loops: &Lists<[f32; 2]>, max_corners: usize) -> Pieces {
        let edges = |points| ring(points).map(|edge: [[f32; 2]; 2]| edge.map(|point| point.map(|v| v as i32)));
        let is_hole = |points| edges(points).map(|[a, b]| turn([0; 2], a, b)).sum::<i64>() < 0;
        let mut triangles = Vec::new();
        // The time grows faster than the number of edges, so loops go one by one unless a hole ties them together.
        if loops.iter().any(is_hole) {
            triangulate(loops.iter().flat_map(edges).collect(), &mut triangles);
        } else {
            loops.iter().for_each(|points| triangulate(edges(points).collect(), &mut triangles));
        }
        let mut convex = Lists::default();
        merge(&triangles).iter().for_each(|polygon| add_halved(polygon, max_corners, &mut convex));
        Pieces { triangles: triangles.iter().map(|t| t.map(|point| point.map(|v| v as f32))).collect(), convex }
    }
}

/// Constrained Delaunay triangulation by gift wrapping. `front` bounds the area still to be covered,
/// so holes and loops that touch need no special case.
///
/// Each step takes an edge of the front, and builds on it the triangle with the widest angle at its apex that
/// nothing blocks.
fn triangulate(mut front: Vec<[Point; 2]>, out: &mut Vec<[Point; 3]>) {
    let mut apexes = Vec::new();
    while let Some([a, b]) = front.pop() {
        apexes.clear();
        apexes.extend(front.iter().map(|edge| edge[0]).filter(|&c| turn(a, b, c) > 0));
        // The widest angle over the edge has the least cotangent.
        let wider = |p: Point, q: Point| (along(p, a, b) * turn(a, b, q)).cmp(&(along(q, a, b) * turn(a, b, p)));
        let c = loop {
            let &c = apexes.iter().min_by(|&&p, &&q| wider(p, q)).expect("an edge of an area has a triangle");
            let Some(&wall) = front.iter().find(|&&edge| blocks(edge, [a, b, c])) else { break c };
            // One wall usually hides many.
            apexes.retain(|&other| other != c && !blocks(wall, [a, b, other]));
        };
        out.push([a, b, c]);
        // A side that lies on the front closes it there. Any other joins it, facing away from the triangle.
        for [from, to] in [[b, c], [c, a]] {
            match front.iter().rposition(|&edge| edge == [from, to]) {
                Some(index) => _ = front.swap_remove(index),
                None => front.push([to, from]),
            }
        }
    }
}

/// Whether an edge starts in the triangle, or crosses one of its two new sides.
fn blocks([p, q]: [Point; 2], [a, b, c]: [Point; 3]) -> bool {
    let crosses = |from| turn(from, c, p) * turn(from, c, q) < 0 && turn(p, q, from) * turn(p, q, c) < 0;
    let inside = turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
    inside && p != a && p != b && p != c || crosses(a) || crosses(b)
}

/// Hertel-Mehlhorn: removes each diagonal that leaves both its ends convex. The longest go first,
/// since they bound the thinnest pieces.
fn merge(triangles: &[[Point; 3]]) -> Lists<[f32; 2]> {
    // Half-edges, each named by the index of its first point.
    let points = triangles.as_flattened();
    let step = |by: usize| (0..points.len()).map(|edge| edge - edge % 3 + (edge + by) % 3).collect::<Vec<_>>();
    let (mut next, mut previous) = (step(1), step(2));
    // A diagonal is an edge that two triangles share.
    let (mut unpaired, mut diagonals) = (BTreeMap::new(), Vec::new());
    for (edge, &a) in points.iter().enumerate() {
        let b = points[next[edge]];
        if let Some(twin) = unpaired.insert([a.min(b), a.max(b)], edge) {
            let length_squared = along(a, b, b);
            diagonals.push((-length_squared, edge, twin));
        }
    }
    diagonals.order();

    let mut done = vec![false; points.len()];
    for (_, edge, twin) in diagonals {
        // At each end, the two half-edges that would follow one another with the diagonal gone.
        let joints = [[previous[edge], next[twin]], [previous[twin], next[edge]]];
        if joints.iter().all(|&[from, to]| turn(points[from], points[to], points[next[to]]) >= 0) {
            for [from, to] in joints {
                (next[from], previous[to]) = (to, from);
            }
            (done[edge], done[twin]) = (true, true);
        }
    }

    // Each ring of the half-edges that remain is a piece.
    let (mut out, mut corners) = (Lists::default(), Vec::new());
    for mut edge in 0..points.len() {
        corners.clear();
        while !std::mem::replace(&mut done[edge], true) {
            corners.push(Corner { at: points[edge], cut: false, pinch: false });
            edge = next[edge];
        }
        if !corners.is_empty() {
            add_polygon(&corners, [0; 2], &mut out);
        }
    }
    out
}

/// Adds a convex polygon, cut in two until no part has more than `max_corners`. Cutting across the middle
/// leaves the fattest parts.
fn add_halved(polygon: &[[f32; 2]], max_corners: usize, out: &mut Lists<[f32; 2]>) {
    if polygon.len() <= max_corners {
        out.items.extend_from_slice(polygon);
        out.close();
    } else {
        let opposite = polygon.len() / 2;
        add_halved(&polygon[..=opposite], max_corners, out);
        add_halved(&[&polygon[opposite..], &polygon[..1]].concat(), max_corners, out);
    }
}
