//! Reads glTF.

mod accessor;
mod buffers;
mod clip;
mod colour;
mod document;
mod geometry;
mod placing;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use buffers::Buffers;
use clip::read_clip;
use geometry::{Geometry, Owner, widen};
use glam::Mat4;

use super::mesh::Mesh;
use super::rig::{Clip, Model, Node, Property};

const MAX_NODES: usize = 65_536;

impl Model {
    /// Reads the default scene of a .glb or .gltf file, and tells the user what it left out.
    pub fn load(path: &Path) -> Result<Model> {
        // The crate may still panic on what is not checked here.
        let read = std::panic::catch_unwind(|| read(path)).unwrap_or_else(|_| bail!("it is malformed"));
        let (model, notes) = read.with_context(|| format!("cannot read the model {}", path.display()))?;
        notes.iter().for_each(|note| eprintln!("gouge: note: {}: {note}", path.display()));
        Ok(model)
    }
}

fn read(path: &Path) -> Result<(Model, BTreeSet<String>)> {
    let mut notes = BTreeSet::new();
    let (document, buffers) = buffers::open(path, &mut notes)?;
    let count = document.nodes().len();
    ensure!(count <= MAX_NODES, "too large: {count} nodes, and the limit is {MAX_NODES}");
    let scene = document.default_scene().or(document.scenes().next()).context("it has no scene")?;
    let mut nodes: Vec<_> = document.nodes().map(|node| read_node(&node, &buffers)).collect::<Result<_>>()?;
    let clips: Vec<Clip> =
        document.animations().map(|clip| read_clip(&clip, &nodes, &buffers)).collect::<Result<_>>()?;
    let channels = clips.iter().flat_map(|clip| &clip.channels);
    let morphing: HashSet<_> = channels.filter(|it| it.property == Property::Weights).map(|it| it.node).collect();

    let (mut order, mut joints, mut geometry) = (Vec::new(), Vec::new(), Geometry::default());
    let mut seen = vec![false; nodes.len()];
    let mut pending: Vec<_> = scene.nodes().map(|root| (root, None, false)).collect();
    while let Some((node, parent, parent_hidden)) = pending.pop() {
        let (index, hidden) = (node.index(), parent_hidden || placing::is_hidden(&node));
        ensure!(!std::mem::replace(&mut seen[index], true), "node {index} is its own ancestor, or has two parents");
        nodes[index].parent = parent;
        order.push(index);
        pending.extend(node.children().map(|child| (child, Some(index), hidden)));
        let Some(mesh) = node.mesh().filter(|_| !hidden) else { continue };
        let skin = node.skin().map(|skin| placing::skin_joints(&skin, &buffers)).transpose()?.unwrap_or_default();
        for place in placing::copies(&node, &document, &buffers)? {
            let first = joints.len();
            joints.push((index, place));
            joints.extend(&skin);
            let end = u16::try_from(joints.len()).ok().context("too large: the limit is 65535 joints")?;
            let (weights, morphs) = (&nodes[index].weights, morphing.contains(&index));
            let owner = Owner { node: index, joints: first as u16..end, weights, morphs };
            for primitive in mesh.primitives() {
                geometry.add(&primitive, &owner, &buffers).with_context(|| format!("mesh {}", mesh.index()))?;
            }
        }
    }
    ensure!(!geometry.indices.is_empty(), "it has no triangles");
    let mut mesh = Mesh::new(geometry.vertices, geometry.indices);
    mesh.parts = geometry.parts;
    let images = geometry.images.iter().filter_map(|&index| document.images().nth(index));
    mesh.textures = buffers.textures(images, &mut notes);
    Ok((Model { mesh, nodes, order, joints, clips, flex: geometry.flex }, notes))
}

fn read_node(node: &gltf::Node, buffers: &Buffers) -> Result<Node> {
    let matrix = match node.transform() {
        gltf::scene::Transform::Matrix { matrix } => Some(Mat4::from_cols_array_2d(&matrix)),
        gltf::scene::Transform::Decomposed { .. } => None,
    };
    let (shift, turn, scale) = node.transform().decomposed();
    let mut weights = Vec::new();
    if let Some(mesh) = node.mesh() {
        let targets = mesh.primitives().map(|primitive| primitive.morph_targets().len()).max().unwrap_or(0);
        // Many nodes can share a mesh that has many of either.
        buffers.spend(mesh.primitives().len() + targets)?;
        let given = node.weights().or(mesh.weights()).unwrap_or_default();
        weights.extend(given.iter().copied().chain(std::iter::repeat(0.0)).take(targets));
    }
    Ok(Node { parent: None, matrix, rest: [widen(shift), turn.into(), widen(scale)], weights })
}
