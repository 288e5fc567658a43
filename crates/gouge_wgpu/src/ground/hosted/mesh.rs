//! The posed meshes that leave prints in a frame. A rigid mesh is the case of one joint.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use glam::{Mat4, Vec3};
use gouge::{Load, Maker};

use super::morph::MorphTarget;
use super::vertex::Vertex;

const EMPTY: [Vec3; 2] = [Vec3::INFINITY, Vec3::NEG_INFINITY];

/// Each vertex's joints, and their weights.
type Skin<'a> = (&'a [[u16; 4]], &'a [[f32; 4]]);

/// Triangles, with only what a capture needs.
pub struct PrintMesh {
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
    /// For each joint, the box of the unposed vertices that it moves.
    boxes: Vec<Option<[Vec3; 2]>>,
    limbs: Vec<Limb>,
    targets: Vec<MorphTarget>,
}

/// The triangles that mostly follow one joint, and every joint that moves any of them.
struct Limb {
    indices: Range<u32>,
    joints: Vec<u16>,
}

impl Limb {
    fn is_under(&self, ceiling: f32, lows: &[f32]) -> bool {
        self.joints.iter().any(|&joint| lows[usize::from(joint)] <= ceiling)
    }
}

/// Sorts the triangles into limbs.
fn sort_into_limbs(vertices: &[Vertex], indices: &mut [u32]) -> Vec<Limb> {
    let owner = |triangle: &[u32; 3]| vertices[triangle[0] as usize].main_joint();
    let (triangles, mut end) = (indices.as_chunks_mut().0, 0);
    triangles.sort_by_key(owner);
    let limb = |triangles: &[[u32; 3]]| {
        let indices = triangles.as_flattened();
        let joints = BTreeSet::from_iter(indices.iter().flat_map(|&index| vertices[index as usize].moved_by()));
        let start = end;
        end += indices.len() as u32;
        Limb { indices: start..end, joints: Vec::from_iter(joints) }
    };
    triangles.chunk_by(|a, b| owner(a) == owner(b)).map(limb).collect()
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
        let mut indices: Vec<_> = indices.chunks_exact(3).filter(whole).flatten().copied().collect();
        let mut boxes = vec![None; usize::from(vertices.iter().flat_map(|vertex| vertex.joints).max()?) + 1];
        for vertex in &vertices {
            for joint in vertex.moved_by() {
                let [low, high] = boxes[usize::from(joint)].get_or_insert(EMPTY);
                (*low, *high) = (low.min(vertex.position.into()), high.max(vertex.position.into()));
            }
        }
        let limbs = sort_into_limbs(&vertices, &mut indices);
        (!indices.is_empty()).then_some(PrintMesh { vertices, indices, boxes, limbs, targets: Vec::new() })
    }

    /// Adds the next morph target, which shifts each vertex so far.
    pub fn add_target(&mut self, shifts: impl Iterator<Item = [f32; 3]>) {
        self.targets.push(MorphTarget::new(&self.vertices, shifts));
    }

    /// The targets that have a weight.
    fn blended<'a>(&'a self, weights: &'a [f32]) -> impl Iterator<Item = (&'a MorphTarget, f32)> {
        self.targets.iter().zip(weights.iter().copied()).filter(|&(_, weight)| weight != 0.0 && weight.is_finite())
    }

    /// Whether these weights change any limb that may reach under `ceiling`.
    pub(super) fn is_morphed_under(&self, ceiling: f32, lows: &[f32], weights: &[f32]) -> bool {
        let low_joints = || self.limbs.iter().filter(|limb| limb.is_under(ceiling, lows)).flat_map(|limb| &limb.joints);
        self.blended(weights).any(|(target, _)| low_joints().any(|&joint| target.moves(joint)))
    }

    /// Appends the vertices as these weights leave them.
    pub(super) fn morph_into(&self, weights: &[f32], vertices: &mut Vec<Vertex>) {
        let first = vertices.len();
        vertices.extend_from_slice(&self.vertices);
        self.blended(weights).for_each(|(target, weight)| target.apply(weight, &mut vertices[first..]));
    }

    /// The runs of indices that may reach under `ceiling`, given how low each joint's box is.
    pub(super) fn runs_under<'a>(&'a self, ceiling: f32, lows: &'a [f32]) -> impl Iterator<Item = Range<u32>> + 'a {
        let is_low = move |limb: &Limb| limb.is_under(ceiling, lows);
        let runs = self.limbs.chunk_by(move |a, b| is_low(a) == is_low(b)).filter(move |run| is_low(&run[0]));
        runs.map(|run| run[0].indices.start..run[run.len() - 1].indices.end)
    }
}

/// Meshes that share a window.
#[derive(Clone)]
pub(super) struct Body {
    pub bounds: [Vec3; 2],
    pub parts: Range<usize>,
    pub errand: Errand,
}

/// How a body marks the ground.
#[derive(Clone, Copy, Default)]
pub struct Errand {
    /// The weight on it.
    pub load: Option<Load>,
    /// Who it is.
    pub maker: Option<Maker>,
    /// How far it has come since the last frame, unless it has jumped there.
    pub travel: Option<[f32; 3]>,
    /// Whether all of it came that way, so that it is swept.
    pub is_rigid: bool,
}

/// A mesh, with its matrices and morph weights among those of [`Printers`].
#[derive(Clone)]
pub(super) struct Part {
    pub mesh: Arc<PrintMesh>,
    pub joints: Range<usize>,
    pub weights: Range<usize>,
}

/// Everything that leaves prints in one frame.
#[derive(Clone, Default)]
pub struct Printers {
    pub(super) bodies: Vec<Body>,
    pub(super) parts: Vec<Part>,
    pub(super) weights: Vec<f32>,
    pub(super) joints: Vec<Mat4>,
    /// For each of those, the height of its posed box's bottom.
    pub(super) lows: Vec<f32>,
}

impl Printers {
    /// Starts a frame.
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.parts.clear();
        self.weights.clear();
        self.joints.clear();
        self.lows.clear();
    }

    /// Starts a body: the meshes added next share a window.
    pub fn begin_body(&mut self) {
        self.bodies.push(Body { bounds: EMPTY, parts: self.parts.len()..self.parts.len(), errand: Errand::default() });
    }

    /// Says how the last body marks the ground.
    pub fn end_body(&mut self, errand: Errand) {
        self.bodies.last_mut().into_iter().for_each(|body| body.errand = errand);
    }

    /// Adds a mesh with each joint's matrix to the world, and each morph target's weight. It is left out
    /// if any matrix is missing or not finite.
    pub fn add(&mut self, mesh: &Arc<PrintMesh>, joints: impl Iterator<Item = [f32; 16]>, weights: &[f32]) {
        let (Some(body), first) = (self.bodies.last_mut(), self.joints.len()) else { return };
        let matrices = joints.map(|matrix| Mat4::from_cols_array(&matrix));
        self.joints.extend(matrices.take(mesh.boxes.len()).take_while(Mat4::is_finite));
        if self.joints.len() - first < mesh.boxes.len() {
            return self.joints.truncate(first);
        }
        // A skinned vertex is a convex blend of points in its joints' boxes, so it cannot lie outside.
        self.lows.resize(self.joints.len(), f32::INFINITY);
        let posed = self.joints[first..].iter().zip(&mut self.lows[first..]);
        for ((joint, extent), (matrix, bottom)) in (0..=u16::MAX).zip(&mesh.boxes).zip(posed) {
            let Some(extent) = *extent else { continue };
            let [low, high] =
                mesh.blended(weights).fold(extent, |extent, (target, weight)| target.widen(joint, weight, extent));
            let centre = matrix.transform_point3((low + high) / 2.0);
            let half = matrix.abs().transform_vector3((high - low) / 2.0);
            *bottom = centre.y - half.y;
            body.bounds = [body.bounds[0].min(centre - half), body.bounds[1].max(centre + half)];
        }
        let first_weight = self.weights.len();
        self.weights.extend_from_slice(weights);
        let (joints, weights) = (first..self.joints.len(), first_weight..self.weights.len());
        self.parts.push(Part { mesh: mesh.clone(), joints, weights });
        body.parts.end = self.parts.len();
    }
}

#[cfg(test)]
mod tests {
    use gouge::internal::Random;

    use super::*;

    #[test]
    fn only_triangles_that_are_wholly_above_the_ceiling_are_left_out() {
        let (mut random, mut left_out) = (Random(7), 0);
        for _ in 0..50 {
            // A column of six joints, each blended with the next.
            let positions = Vec::from_iter((0..60).map(|i| [random.between(-0.2, 0.2), i as f32 / 10.0, 0.0]));
            let joints = Vec::from_iter((0..60).map(|i| [i / 10, (i / 10 + 1).min(5), 0, 0]));
            let weights = Vec::from_iter((0..60).map(|_| random.between(0.0, 1.0)).map(|w| [w, 1.0 - w, 0.0, 0.0]));
            let indices = Vec::from_iter((0..58).rev().flat_map(|i| [i, i + 1, i + 2]));
            let shifts = Vec::from_iter((0..60).map(|_| Vec3::Y * random.between(-0.3, 0.3)));
            let mut mesh = PrintMesh::new(&positions, Some((&joints, &weights)), &indices).unwrap();
            mesh.add_target(shifts.iter().map(Vec3::to_array));
            let (mesh, morph) = (Arc::new(mesh), random.between(-1.0, 1.0));
            let pose = [(); 6].map(|()| {
                Mat4::from_translation(Vec3::Y * random.between(-3.0, 1.0))
                    * Mat4::from_rotation_z(random.between(-1.0, 1.0))
            });
            let mut printers = Printers::default();
            printers.begin_body();
            printers.add(&mesh, pose.iter().map(Mat4::to_cols_array), &[morph]);

            let height = |i: usize| -> f32 {
                let morphed = Vec3::from(positions[i]) + shifts[i] * morph;
                (0..2).map(|k| weights[i][k] * pose[usize::from(joints[i][k])].transform_point3(morphed).y).sum()
            };
            let drawn = BTreeSet::from_iter(mesh.runs_under(0.0, &printers.lows).flatten());
            assert_eq!(mesh.indices.len(), indices.len());
            for (_, &vertex) in (0..).zip(&mesh.indices).filter(|(place, _)| !drawn.contains(place)) {
                assert!(height(vertex as usize) > 0.0);
                left_out += 1;
            }
        }
        assert!(left_out > 500, "only {left_out} corners were left out");
    }
}
