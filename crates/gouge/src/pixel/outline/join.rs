//! Joining the regions' edges into the loops of the whole level.

use super::polygon::{Corner, Lists, Point, add_loops, turn};
use crate::order::Order;

/// `edges` holds every edge between land and air. One leaves each corner, and two leave a pinch.
pub(super) fn join(mut edges: Vec<[Point; 2]>) -> Vec<Vec<[f32; 2]>> {
    // Sorted by their starts, the edges that leave a corner are found by bisection, and lie together.
    edges.order();
    let mut walked = vec![false; edges.len()];
    let (mut loops, mut walk) = (Lists::default(), Vec::new());
    for mut index in 0..edges.len() {
        walk.clear();
        while !std::mem::replace(&mut walked[index], true) {
            let [from, at] = edges[index];
            index = edges.partition_point(|edge| edge[0] < at);
            let other = edges.get(index + 1).filter(|edge| edge[0] == at);
            if let Some(&[_, second]) = other {
                // The sharper turn towards the land stays with the same pixel.
                let first = edges[index][1];
                let sides = turn(from, at, second).signum().cmp(&turn(from, at, first).signum());
                index += usize::from(sides.then(turn(at, first, second).cmp(&0)).is_gt());
            }
            walk.push(Corner { at, cut: false, pinch: other.is_some() });
        }
        if !walk.is_empty() {
            add_loops(&walk, [0; 2], &mut loops);
        }
    }
    loops.iter().map(<[_]>::to_vec).collect()
}
