//! Morph targets. They are blended on the CPU, and only in a frame when what they move is near the ground.

use std::collections::BTreeMap;

use glam::Vec3;

use super::vertex::Vertex;

/// What one target does at a weight of 1.
pub(super) struct MorphTarget {
    /// The vertices that it moves, and how far.
    shifts: Vec<(usize, Vec3)>,
    /// For each joint that has any of those, the box round their shifts and zero.
    spans: BTreeMap<u16, [Vec3; 2]>,
}

impl MorphTarget {
    /// From a shift for each vertex. One that is not finite counts as none.
    pub fn new(vertices: &[Vertex], shifts: impl Iterator<Item = [f32; 3]>) -> MorphTarget {
        let moves = |(_, shift): &(usize, Vec3)| shift.is_finite() && *shift != Vec3::ZERO;
        let shifts = Vec::from_iter((0..vertices.len()).zip(shifts.map(Vec3::from)).filter(moves));
        let mut spans = BTreeMap::new();
        for &(vertex, shift) in &shifts {
            for joint in vertices[vertex].moved_by() {
                let [low, high] = spans.entry(joint).or_insert([Vec3::ZERO; 2]);
                (*low, *high) = (low.min(shift), high.max(shift));
            }
        }
        MorphTarget { shifts, spans }
    }

    pub fn moves(&self, joint: u16) -> bool {
        self.spans.contains_key(&joint)
    }

    /// Grows a joint's box to hold its vertices wherever this weight takes them.
    pub fn widen(&self, joint: u16, weight: f32, [low, high]: [Vec3; 2]) -> [Vec3; 2] {
        let [a, b] = self.spans.get(&joint).map_or([Vec3::ZERO; 2], |span| span.map(|shift| shift * weight));
        [low + a.min(b), high + a.max(b)]
    }

    pub fn apply(&self, weight: f32, vertices: &mut [Vertex]) {
        for &(vertex, shift) in &self.shifts {
            let position = &mut vertices[vertex].position;
            *position = (Vec3::from(*position) + shift * weight).into();
        }
    }
}
