//! Skinned triangles. A rigid mesh is the case of one joint.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec3};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// Linear red, green and blue, then how much of the instance's tint multiplies them.
    pub colour: [f32; 4],
    pub joints: [u16; 4],
    /// Never negative, and they add up to one with those of any further joints.
    pub weights: [f32; 4],
}

impl Vertex {
    pub fn rigid(position: Vec3, normal: Vec3, colour: [f32; 4]) -> Vertex {
        Vertex { position, normal, uv: Vec2::ZERO, colour, joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] }
    }

    /// Where the vertex shader puts it.
    #[cfg(test)]
    pub fn posed(&self, palette: &[Mat4]) -> Vec3 {
        (0..4).map(|k| palette[usize::from(self.joints[k])].transform_point3(self.position) * self.weights[k]).sum()
    }
}

/// How a mesh stands in one frame.
pub enum Posture {
    /// A matrix for each joint, for the vertex shader to apply. Joints past the last are unposed.
    Joints(Vec<Mat4>),
    /// Rigid vertices that are posed already, in place of the mesh's own.
    Vertices(Vec<Vertex>),
}

impl Posture {
    pub const UNPOSED: Posture = Posture::Joints(Vec::new());

    /// The lowest and highest corners of a box round a mesh with these bounds.
    pub fn extent(&self, bounds: &Bounds, transform: Mat4) -> [Vec3; 2] {
        match self {
            Posture::Joints(palette) => bounds.posed(palette, transform),
            Posture::Vertices(vertices) => {
                let points = vertices.iter().map(|vertex| transform.transform_point3(vertex.position));
                points.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)])
            }
        }
    }
}

/// A run of indices with one texture.
pub struct Part {
    pub indices: Range<u32>,
    pub texture: Option<usize>,
}

pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub parts: Vec<Part>,
    pub textures: Vec<image::RgbaImage>,
    pub bounds: Bounds,
}

/// For each joint, the box of the unposed vertices that it moves.
#[derive(Clone)]
pub struct Bounds(Vec<Option<[Vec3; 2]>>);

impl Mesh {
    /// An untextured mesh.
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Mesh {
        let joints = vertices.iter().flat_map(|vertex| vertex.joints).max().unwrap_or(0);
        let mut boxes = vec![None; usize::from(joints) + 1];
        for vertex in &vertices {
            for (joint, _) in vertex.joints.into_iter().zip(vertex.weights).filter(|&(_, weight)| weight > 0.0) {
                let [low, high] = boxes[usize::from(joint)].get_or_insert([vertex.position; 2]);
                (*low, *high) = (low.min(vertex.position), high.max(vertex.position));
            }
        }
        let parts = vec![Part { indices: 0..indices.len() as u32, texture: None }];
        Mesh { vertices, indices, parts, textures: Vec::new(), bounds: Bounds(boxes) }
    }

    pub fn joint_count(&self) -> usize {
        self.bounds.0.len()
    }
}

impl Bounds {
    /// The lowest and highest corners of a box round the posed mesh. A skinned vertex is a convex
    /// blend of points in its joints' boxes, so it cannot lie outside.
    pub fn posed(&self, palette: &[Mat4], transform: Mat4) -> [Vec3; 2] {
        let mut bounds = [Vec3::INFINITY, Vec3::NEG_INFINITY];
        for (extent, matrix) in self.0.iter().zip(placed(palette, transform)) {
            let Some([low, high]) = *extent else { continue };
            let centre = matrix.transform_point3((low + high) / 2.0);
            let half = matrix.abs().transform_vector3((high - low) / 2.0);
            bounds = [bounds[0].min(centre - half), bounds[1].max(centre + half)];
        }
        bounds
    }
}

/// Each joint's whole matrix, without end. Joints past the palette's last are unposed.
pub(super) fn placed(palette: &[Mat4], transform: Mat4) -> impl Iterator<Item = Mat4> {
    palette.iter().map(move |&joint| transform * joint).chain(std::iter::repeat(transform))
}

/// Gives each vertex the area-weighted normal of its triangles.
pub(super) fn smooth_normals(vertices: &mut [Vertex], indices: &[u32]) {
    let mut sums = vec![Vec3::ZERO; vertices.len()];
    for triangle in indices.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|k| vertices[triangle[k] as usize].position);
        triangle.iter().for_each(|&index| sums[index as usize] += (b - a).cross(c - a));
    }
    for (vertex, sum) in vertices.iter_mut().zip(sums) {
        vertex.normal = sum.normalize_or(Vec3::Y);
    }
}
