//! Gathers a file's primitives into one mesh.

use std::ops::Range;

use anyhow::{Result, ensure};
use glam::{Vec3, Vec4};
use gltf::{Semantic, mesh::Mode};

use super::buffers::Buffers;
use super::colour::paint;
use crate::model::MAX_VERTICES;
use crate::model::flex::{Flex, Influence, Morph};
use crate::model::mesh::{Part, Vertex, smooth_normals};

const MAX_TRIANGLES: usize = 4_000_000;
/// Each is drawn by itself.
pub const MAX_PARTS: usize = 10_000;
/// How many elements of accessors a morph target counts as, beside its own.
const MORPH_COST: usize = 8;

pub fn widen(value: [f32; 3]) -> Vec4 {
    Vec3::from(value).extend(0.0)
}

#[derive(Default)]
pub(super) struct Geometry {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub parts: Vec<Part>,
    /// The file's index for each texture in use.
    pub images: Vec<usize>,
    pub flex: Flex,
}

/// What a primitive needs to know of the node that draws it.
pub struct Owner<'a> {
    pub node: usize,
    /// The node's own, for whatever has no weights, and then its skin's.
    pub joints: Range<u16>,
    /// Of its morph targets, at rest.
    pub weights: &'a [f32],
    /// Whether an animation changes those.
    pub morphs: bool,
}

impl Geometry {
    pub fn add(&mut self, primitive: &gltf::Primitive, owner: &Owner, buffers: &Buffers) -> Result<()> {
        let Some(positions) = primitive.get(&Semantic::Positions) else { return buffers.spend(1) };
        self.check_room(primitive, positions.count())?;
        let rigid =
            |at: [f32; 3]| Vertex { joints: [owner.joints.start; 4], ..Vertex::rigid(at.into(), Vec3::Y, [1.0; 4]) };
        let mut vertices: Vec<_> = buffers.read(&positions)?.into_iter().map(rigid).collect();
        let listed: Vec<_> = match primitive.indices() {
            Some(indices) => buffers.read(&indices)?.into_iter().map(|[index]| index as u32).collect(),
            None => (0..vertices.len() as u32).collect(),
        };
        ensure!(listed.iter().all(|&index| (index as usize) < vertices.len()), "an index is past the last vertex");
        let indices = triangles(primitive.mode(), &listed);
        let normals = primitive.get(&Semantic::Normals).map(|normals| buffers.read(&normals)).transpose()?;
        vertices
            .iter_mut()
            .zip(normals.iter().flatten())
            .for_each(|(vertex, &normal)| vertex.normal = Vec3::from_array(normal));
        self.morph(&mut vertices, primitive, owner, buffers)?;
        ensure!(vertices.iter().all(|vertex| vertex.position.is_finite()), "a position is not finite");
        if normals.is_none() {
            smooth_normals(&mut vertices, &indices);
        }
        if owner.joints.len() > 1 {
            self.skin(&mut vertices, primitive, &owner.joints, buffers)?;
        }

        let texture = paint(&mut vertices, primitive, buffers)?.map(|image| self.texture(image));
        let (base, start) = (self.vertices.len() as u32, self.indices.len() as u32);
        self.indices.extend(indices.iter().map(|index| base + index));
        self.vertices.extend(vertices);
        self.parts.push(Part { indices: start..self.indices.len() as u32, texture });
        Ok(())
    }

    fn check_room(&self, primitive: &gltf::Primitive, count: usize) -> Result<()> {
        let corners = primitive.indices().map_or(count, |indices| indices.count());
        let added = if primitive.mode() == Mode::Triangles { corners / 3 } else { corners };
        for (what, found, limit) in [
            ("vertices", count.saturating_add(self.vertices.len()), MAX_VERTICES),
            ("triangles", added.saturating_add(self.indices.len() / 3), MAX_TRIANGLES),
            ("primitives", self.parts.len() + 1, MAX_PARTS),
        ] {
            ensure!(found <= limit, "too large: {found} {what}, and the limit is {limit}");
        }
        Ok(())
    }

    /// Gives the vertices their shape at rest, and keeps the targets if an animation needs them.
    fn morph(
        &mut self,
        vertices: &mut [Vertex],
        primitive: &gltf::Primitive,
        owner: &Owner,
        buffers: &Buffers,
    ) -> Result<()> {
        let (node, first_vertex, count) = (owner.node, self.vertices.len(), vertices.len());
        let offsets = |accessor: Option<gltf::Accessor>| {
            let Some(accessor) = accessor else { return Ok(Vec::new()) };
            ensure!(accessor.count() == count, "a morph target does not match its vertices");
            let offsets = buffers.read(&accessor)?;
            ensure!(offsets.as_flattened().iter().all(|offset| offset.is_finite()), "a morph target is not finite");
            Ok(offsets)
        };
        for (target, (stored, &weight)) in primitive.morph_targets().zip(owner.weights).enumerate() {
            // An empty target takes time and memory too.
            buffers.spend(MORPH_COST)?;
            if owner.morphs || weight != 0.0 {
                let (positions, normals) = (offsets(stored.positions())?, offsets(stored.normals())?);
                let morph = Morph { node, target, first_vertex, positions, normals };
                morph.add_to(vertices, weight);
                self.flex.morphs.extend(owner.morphs.then_some(morph));
            }
        }
        Ok(())
    }

    /// Gives each vertex its joints from every set, with weights that add up to one.
    fn skin(
        &mut self,
        vertices: &mut [Vertex],
        primitive: &gltf::Primitive,
        joints: &Range<u16>,
        buffers: &Buffers,
    ) -> Result<()> {
        let mut sets = Vec::new();
        for set in 0.. {
            let accessors = primitive.get(&Semantic::Joints(set)).zip(primitive.get(&Semantic::Weights(set)));
            let Some((used, weights)) = accessors else { break };
            ensure!([used.count(), weights.count()] == [vertices.len(); 2], "its joints do not match its vertices");
            sets.push((buffers.read::<4>(&used)?, buffers.read::<4>(&weights)?));
        }
        for (index, vertex) in vertices.iter_mut().enumerate() {
            let all = sets.iter().flat_map(|(used, weights)| used[index].into_iter().zip(weights[index]));
            let pulling = all.filter(|&(_, weight)| weight > 0.0);
            let sum: f32 = pulling.clone().map(|(_, weight)| weight).sum();
            for (slot, (used, weight)) in pulling.filter(|_| sum.is_normal()).enumerate() {
                let (joint, weight) = ((used as u16).saturating_add(joints.start + 1), weight / sum);
                ensure!(joints.contains(&joint), "the skin has no joint {used}");
                if slot < vertex.joints.len() {
                    (vertex.joints[slot], vertex.weights[slot]) = (joint, weight);
                } else {
                    self.flex.further_joints.push(Influence { vertex: self.vertices.len() + index, joint, weight });
                }
            }
        }
        Ok(())
    }

    fn texture(&mut self, image: usize) -> usize {
        self.images.iter().position(|&known| known == image).unwrap_or_else(|| {
            self.images.push(image);
            self.images.len() - 1
        })
    }
}

/// A plain list of triangles. Points and lines have no underside, and give none.
pub fn triangles(mode: Mode, listed: &[u32]) -> Vec<u32> {
    let runs = listed.windows(3);
    match mode {
        Mode::Triangles => listed[..listed.len() / 3 * 3].to_vec(),
        Mode::TriangleStrip => runs.enumerate().flat_map(|(k, run)| [run[0], run[1 + k % 2], run[2 - k % 2]]).collect(),
        Mode::TriangleFan => runs.flat_map(|run| [listed[0], run[1], run[2]]).collect(),
        _ => Vec::new(),
    }
}
