//! Gathers a file's primitives into one mesh.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use glam::{Vec3, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::{Semantic, mesh::Mode};

use crate::model::MAX_VERTICES;
use crate::model::buffers::Buffers;
use crate::model::mesh::{Part, Vertex, smooth_normals};

pub const FLOAT: &[DataType] = &[DataType::F32];
const FRACTION: &[DataType] = &[DataType::F32, DataType::U8, DataType::U16];
const MAX_TRIANGLES: usize = 4_000_000;
/// Each is drawn by itself.
const MAX_PARTS: usize = 10_000;

pub fn widen(value: [f32; 3]) -> Vec4 {
    Vec3::from(value).extend(0.0)
}

#[derive(Default)]
pub struct Geometry {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub parts: Vec<Part>,
    /// The file's index for each texture in use.
    pub images: Vec<usize>,
}

impl Geometry {
    pub fn add(&mut self, primitive: &gltf::Primitive, joints: Range<u16>, buffers: &Buffers) -> Result<()> {
        use DataType::{U8, U16, U32};
        use Dimensions as Shape;
        let material = primitive.material().pbr_metallic_roughness();
        let set = material.base_color_texture().map_or(0, |info| info.tex_coord());
        buffers.check(primitive.indices(), &[Shape::Scalar], &[U8, U16, U32])?;
        buffers.check(primitive.get(&Semantic::Positions), &[Shape::Vec3], FLOAT)?;
        buffers.check(primitive.get(&Semantic::Normals), &[Shape::Vec3], FLOAT)?;
        buffers.check(primitive.get(&Semantic::TexCoords(set)), &[Shape::Vec2], FRACTION)?;
        buffers.check(primitive.get(&Semantic::Colors(0)), &[Shape::Vec3, Shape::Vec4], FRACTION)?;
        buffers.check(primitive.get(&Semantic::Joints(0)), &[Shape::Vec4], &[U8, U16])?;
        buffers.check(primitive.get(&Semantic::Weights(0)), &[Shape::Vec4], FRACTION)?;

        let count = primitive.get(&Semantic::Positions).map_or(0, |positions| positions.count());
        let corners = primitive.indices().map_or(count, |indices| indices.count());
        let added = if primitive.mode() == Mode::Triangles { corners / 3 } else { corners };
        for (what, found, limit) in [
            ("vertices", self.vertices.len() + count, MAX_VERTICES),
            ("triangles", self.indices.len() / 3 + added, MAX_TRIANGLES),
            ("primitives", self.parts.len() + 1, MAX_PARTS),
        ] {
            ensure!(found <= limit, "too large: {found} {what}, and the limit is {limit}");
        }

        let reader = primitive.reader(|buffer| buffers.get(buffer));
        let colour = Vec4::from(material.base_color_factor()).with_w(1.0);
        let rigid =
            |at: [f32; 3]| Vertex { joints: [joints.start; 4], ..Vertex::rigid(at.into(), Vec3::Y, colour.into()) };
        let mut vertices: Vec<_> = reader.read_positions().context("it has no positions")?.map(rigid).collect();
        ensure!(vertices.iter().all(|vertex| vertex.position.is_finite()), "a position is not finite");
        let listed: Vec<_> = match reader.read_indices() {
            Some(indices) => indices.into_u32().collect(),
            None => (0..vertices.len() as u32).collect(),
        };
        ensure!(listed.iter().all(|&index| (index as usize) < vertices.len()), "an index is past the last vertex");
        let indices = triangles(primitive.mode(), &listed);
        match reader.read_normals() {
            Some(normals) => {
                vertices.iter_mut().zip(normals).for_each(|(vertex, normal)| vertex.normal = normal.into())
            }
            None => smooth_normals(&mut vertices, &indices),
        }
        if let Some(uvs) = reader.read_tex_coords(set) {
            vertices.iter_mut().zip(uvs.into_f32()).for_each(|(vertex, uv)| vertex.uv = uv.into());
        }
        if let Some(colours) = reader.read_colors(0) {
            for (vertex, own) in vertices.iter_mut().zip(colours.into_rgb_f32()) {
                vertex.colour = (colour * widen(own).with_w(1.0)).into();
            }
        }
        if let (2.., Some(used), Some(weights)) = (joints.len(), reader.read_joints(0), reader.read_weights(0)) {
            for (vertex, (used, weights)) in vertices.iter_mut().zip(used.into_u16().zip(weights.into_f32())) {
                weigh(vertex, used, weights, &joints)?;
            }
        }

        let texture = material.base_color_texture().map(|info| self.texture(info.texture().source().index()));
        let (base, start) = (self.vertices.len() as u32, self.indices.len() as u32);
        self.indices.extend(indices.iter().map(|index| base + index));
        self.vertices.extend(vertices);
        self.parts.push(Part { indices: start..self.indices.len() as u32, texture });
        Ok(())
    }

    fn texture(&mut self, image: usize) -> usize {
        self.images.iter().position(|&known| known == image).unwrap_or_else(|| {
            self.images.push(image);
            self.images.len() - 1
        })
    }
}

fn weigh(vertex: &mut Vertex, used: [u16; 4], weights: [f32; 4], joints: &Range<u16>) -> Result<()> {
    let weights = weights.map(|weight| weight.max(0.0));
    let sum: f32 = weights.iter().sum();
    if sum.is_normal() {
        vertex.weights = weights.map(|weight| weight / sum);
        for k in (0..4).filter(|&k| weights[k] > 0.0) {
            vertex.joints[k] = used[k].saturating_add(joints.start + 1);
            ensure!(joints.contains(&vertex.joints[k]), "the skin has no joint {}", used[k]);
        }
    }
    Ok(())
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
