//! What the vertex shader cannot do to a mesh: animated morph targets, and more than four joints to a vertex.
//! A model with either is posed on the CPU.

use glam::{Mat3, Mat4, Vec3};

use super::mesh::Vertex;

#[derive(Default)]
pub(super) struct Flex {
    pub morphs: Vec<Morph>,
    /// In the order of their vertices.
    pub further_joints: Vec<Influence>,
}

/// One morph target of one primitive.
pub(super) struct Morph {
    /// The node that weighs it, and its place among that node's weights.
    pub node: usize,
    pub target: usize,
    pub first_vertex: usize,
    /// What each vertex gains at a weight of one. Either list may be empty.
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
}

/// A joint that moves a vertex, beyond the four that the vertex has room for.
pub(super) struct Influence {
    pub vertex: usize,
    pub joint: u16,
    pub weight: f32,
}

impl Morph {
    /// `vertices` start with the primitive's first.
    pub fn add_to(&self, vertices: &mut [Vertex], weight: f32) {
        if weight == 0.0 {
            return;
        }
        vertices.iter_mut().zip(&self.positions).for_each(|(vertex, &by)| vertex.position += weight * Vec3::from(by));
        vertices.iter_mut().zip(&self.normals).for_each(|(vertex, &by)| vertex.normal += weight * Vec3::from(by));
    }
}

impl Flex {
    /// The vertices morphed and then skinned, as a rigid mesh. `weight` is measured from the target's weight at rest,
    /// which `rest` already has.
    pub fn apply(&self, rest: &[Vertex], palette: &[Mat4], weight: impl Fn(&Morph) -> f32) -> Vec<Vertex> {
        let mut vertices = rest.to_vec();
        self.morphs.iter().for_each(|morph| morph.add_to(&mut vertices[morph.first_vertex..], weight(morph)));
        let mut further = self.further_joints.iter().peekable();
        for (index, vertex) in vertices.iter_mut().enumerate() {
            let more = std::iter::from_fn(|| further.next_if(|influence| influence.vertex == index));
            let joints = vertex.joints.into_iter().zip(vertex.weights).chain(more.map(|by| (by.joint, by.weight)));
            let skin: Mat4 = joints.map(|(joint, weight)| palette[usize::from(joint)] * weight).sum();
            // Cofactors keep normals true under uneven scales.
            let [x, y, z] = [skin.x_axis, skin.y_axis, skin.z_axis].map(|axis| axis.truncate());
            let normal = (Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * vertex.normal).normalize_or(Vec3::Y);
            let position = (skin * vertex.position.extend(1.0)).truncate();
            *vertex = Vertex { uv: vertex.uv, ..Vertex::rigid(position, normal, vertex.colour) };
        }
        vertices
    }
}
