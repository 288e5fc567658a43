//! The posed meshes that leave prints in a frame. A rigid mesh is the case of one joint.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use gouge::Load;

const EMPTY: [Vec3; 2] = [Vec3::INFINITY, Vec3::NEG_INFINITY];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: [f32; 3],
    joints: [u16; 4],
    weights: [f32; 4],
}

/// Each vertex's joints, and their weights.
type Skin<'a> = (&'a [[u16; 4]], &'a [[f32; 4]]);

/// Triangles, with only what a capture needs.
pub struct PrintMesh {
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
    /// For each joint, the box of the unposed vertices that it moves.
    boxes: Vec<Option<[Vec3; 2]>>,
}

impl PrintMesh {
    /// Triangles that name a missing vertex are dropped, and it is `None` if none is left.
    pub fn new(positions: &[[f32; 3]], skin: Option<Skin>, indices: &[u32]) -> Option<PrintMesh> {
        let vertex = |(i, &position): (usize, &[f32; 3])| {
            let Some((joints, weights)) = skin else {
                return Some(Vertex { position, joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] });
            };
            let (joints, weights) = (joints.get(i)?, weights.get(i)?.map(|weight| weight.max(0.0)));
            // A joint with no weight is still read, so it must be one that exists.
            let joints = std::array::from_fn(|k| if weights[k] > 0.0 { joints[k] } else { 0 });
            Some(Vertex { position, joints, weights })
        };
        let vertices: Vec<_> = positions.iter().enumerate().map_while(vertex).collect();
        let whole = |triangle: &&[u32]| triangle.iter().all(|&index| (index as usize) < vertices.len());
        let indices: Vec<_> = indices.chunks_exact(3).filter(whole).flatten().copied().collect();
        let mut boxes = vec![None; usize::from(vertices.iter().flat_map(|vertex| vertex.joints).max()?) + 1];
        for vertex in &vertices {
            for (joint, _) in vertex.joints.into_iter().zip(vertex.weights).filter(|&(_, weight)| weight > 0.0) {
                let [low, high] = boxes[usize::from(joint)].get_or_insert(EMPTY);
                (*low, *high) = (low.min(vertex.position.into()), high.max(vertex.position.into()));
            }
        }
        (!indices.is_empty()).then_some(PrintMesh { vertices, indices, boxes })
    }
}

/// Meshes that share a window.
#[derive(Clone)]
pub(super) struct Body {
    pub bounds: [Vec3; 2],
    pub parts: Range<usize>,
    pub load: Option<Load>,
}

/// Everything that leaves prints in one frame.
#[derive(Clone, Default)]
pub struct Printers {
    pub(super) bodies: Vec<Body>,
    /// Each mesh, and its matrices in `joints`.
    pub(super) parts: Vec<(Arc<PrintMesh>, Range<usize>)>,
    pub(super) joints: Vec<Mat4>,
}

impl Printers {
    /// Starts a frame.
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.parts.clear();
        self.joints.clear();
    }

    /// Starts a body: the meshes added next share a window, and a load.
    pub fn begin_body(&mut self, load: Option<Load>) {
        self.bodies.push(Body { bounds: EMPTY, parts: self.parts.len()..self.parts.len(), load });
    }

    /// Adds a mesh with each joint's matrix to the world. It is left out if any is missing or not finite.
    pub fn add(&mut self, mesh: &Arc<PrintMesh>, joints: impl Iterator<Item = [f32; 16]>) {
        let (Some(body), first) = (self.bodies.last_mut(), self.joints.len()) else { return };
        let matrices = joints.map(|matrix| Mat4::from_cols_array(&matrix));
        self.joints.extend(matrices.take(mesh.boxes.len()).take_while(Mat4::is_finite));
        if self.joints.len() - first < mesh.boxes.len() {
            return self.joints.truncate(first);
        }
        // A skinned vertex is a convex blend of points in its joints' boxes, so it cannot lie outside.
        for (extent, matrix) in mesh.boxes.iter().zip(&self.joints[first..]) {
            let Some([low, high]) = *extent else { continue };
            let centre = matrix.transform_point3((low + high) / 2.0);
            let half = matrix.abs().transform_vector3((high - low) / 2.0);
            body.bounds = [body.bounds[0].min(centre - half), body.bounds[1].max(centre + half)];
        }
        self.parts.push((mesh.clone(), first..self.joints.len()));
        body.parts.end = self.parts.len();
    }
}
