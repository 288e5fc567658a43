//! Reads glTF.

mod clip;
mod geometry;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clip::read_clip;
use geometry::{FLOAT, Geometry, widen};
use glam::Mat4;
use gltf::accessor::Dimensions;

use super::buffers;
use super::mesh::Mesh;
use super::rig::{Model, Node};

const MAX_NODES: usize = 65_536;

impl Model {
    /// Reads the default scene of a .glb or .gltf file.
    pub fn load(path: &Path) -> Result<Model> {
        // The crate may still panic on what is not checked here.
        let read = std::panic::catch_unwind(|| read(path)).unwrap_or_else(|_| bail!("it is malformed"));
        read.with_context(|| format!("cannot read the model {}", path.display()))
    }
}

fn read(path: &Path) -> Result<Model> {
    let (document, buffers) = buffers::open(path)?;
    let count = document.nodes().len();
    ensure!(count <= MAX_NODES, "too large: {count} nodes, and the limit is {MAX_NODES}");
    let scene = document.default_scene().or(document.scenes().next()).context("it has no scene")?;
    let mut nodes: Vec<_> = document.nodes().map(|node| read_node(&node)).collect();
    let (mut order, mut joints, mut geometry) = (Vec::new(), Vec::new(), Geometry::default());
    let mut seen = vec![false; nodes.len()];
    let mut pending: Vec<_> = scene.nodes().map(|root| (root, None)).collect();
    while let Some((node, parent)) = pending.pop() {
        let index = node.index();
        ensure!(!std::mem::replace(&mut seen[index], true), "node {index} is its own ancestor, or has two parents");
        nodes[index].parent = parent;
        order.push(index);
        pending.extend(node.children().map(|child| (child, Some(index))));
        let Some(mesh) = node.mesh() else { continue };
        // The node itself is the first joint, for whatever has no weights.
        let first = joints.len();
        joints.push((index, Mat4::IDENTITY));
        if let Some(skin) = node.skin() {
            buffers.check(skin.inverse_bind_matrices(), &[Dimensions::Mat4], FLOAT)?;
            let reader = skin.reader(|buffer| buffers.get(buffer));
            let mut unbind = reader.read_inverse_bind_matrices().into_iter().flatten();
            let mut next = || unbind.next().map_or(Mat4::IDENTITY, |matrix| Mat4::from_cols_array_2d(&matrix));
            joints.extend(skin.joints().map(|joint| (joint.index(), next())));
        }
        let range = first as u16..u16::try_from(joints.len()).ok().context("too large: the limit is 65535 joints")?;
        for primitive in mesh.primitives() {
            geometry.add(&primitive, range.clone(), &buffers).with_context(|| format!("mesh {}", mesh.index()))?;
        }
    }
    ensure!(!geometry.indices.is_empty(), "it has no triangles");
    let mut mesh = Mesh::new(geometry.vertices, geometry.indices);
    mesh.parts = geometry.parts;
    mesh.textures = buffers.textures(geometry.images.iter().filter_map(|&index| document.images().nth(index)));
    let clips = document.animations().map(|clip| read_clip(&clip, &buffers)).collect::<Result<_>>()?;
    Ok(Model { mesh, nodes, order, joints, clips })
}

fn read_node(node: &gltf::Node) -> Node {
    let matrix = match node.transform() {
        gltf::scene::Transform::Matrix { matrix } => Some(Mat4::from_cols_array_2d(&matrix)),
        gltf::scene::Transform::Decomposed { .. } => None,
    };
    let (shift, turn, scale) = node.transform().decomposed();
    Node { parent: None, matrix, rest: [widen(shift), turn.into(), widen(scale)] }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use gltf::mesh::Mode;
    use serde_json::{Value, json};

    use super::geometry::triangles;
    use super::*;

    /// An unindexed unit square under a parent at z = 5, whose y is animated over two seconds.
    fn load(change: impl FnOnce(&mut Value)) -> Result<Model> {
        let mut data = vec![0f32, 0., 0., 0., 0., 1., 1., 0., 0., 1., 0., 1., 0., 2.];
        data.extend([0., 4., 8., 0., 6., 0.].into_iter().flat_map(|y| [0., y, 0.]));
        let accessor = |first: usize, count: usize, shape: &str| json!({"bufferView": 0, "byteOffset": 4 * first, "count": count, "type": shape, "componentType": 5126});
        let mut file = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
            "nodes": [{"children": [1], "translation": [0, 0, 5]}, {"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
            "buffers": [{"uri": "data.bin", "byteLength": 128}], "bufferViews": [{"buffer": 0, "byteLength": 128}],
            "accessors": [accessor(0, 4, "VEC3"), accessor(12, 2, "SCALAR"), accessor(14, 2, "VEC3"), accessor(14, 6, "VEC3")],
            "animations": [{"name": "Rise", "samplers": [{"input": 1, "output": 2}],
                "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
        });
        (file["accessors"][0]["min"], file["accessors"][0]["max"]) = (json!([0, 0, 0]), json!([1, 0, 1]));
        change(&mut file);
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("data.bin"), bytemuck::cast_slice(&data))?;
        std::fs::write(folder.path().join("model.gltf"), file.to_string())?;
        Model::load(&folder.path().join("model.gltf"))
    }

    #[test]
    fn each_interpolation_loops_from_time_zero() {
        // The cubic runs from 4 to 6, leaving at a slope of 8: halfway it is 5 + 2 x 8 / 8.
        for (interpolation, output, y) in [("LINEAR", 2, 2.0), ("STEP", 2, 0.0), ("CUBICSPLINE", 3, 7.0)] {
            let sampler = json!({"input": 1, "output": output, "interpolation": interpolation});
            let model = load(|file| file["animations"][0]["samplers"][0] = sampler).unwrap();
            assert_eq!(model.mesh.vertices[0].posed(&model.pose(Some(0), 5.0)), Vec3::new(0.0, y, 5.0));
        }
    }

    #[test]
    fn strips_and_fans_keep_their_winding() {
        assert_eq!(triangles(Mode::TriangleFan, &[4, 5, 6, 7]), [4, 5, 6, 4, 6, 7]);
        assert!(load(|_| {}).unwrap().mesh.vertices.iter().all(|vertex| vertex.normal == Vec3::Y));
    }

    #[test]
    fn a_missing_animation_lists_those_there_are() {
        let model = load(|_| {}).unwrap();
        assert_eq!((model.animation("Rise").unwrap(), model.animation("0").unwrap()), (0, 0));
        assert!(model.animation("1").unwrap_err().to_string().contains("0 (Rise)"));
    }

    #[test]
    fn a_missing_buffer_is_named() {
        let error = load(|file| file["buffers"][0]["uri"] = json!("missing.bin")).err().unwrap();
        assert!(format!("{error:#}").contains("missing.bin"), "{error:#}");
    }

    #[test]
    fn vertices_that_no_buffer_backs_are_refused_from_their_count() {
        let indices = json!({"bufferView": 0, "componentType": 5125});
        let sparse = json!({"count": 1, "indices": indices, "values": {"bufferView": 0}});
        let error = load(|file| {
            let accessor = file["accessors"][0].as_object_mut().unwrap();
            accessor.retain(|key, _| key != "bufferView" && key != "byteOffset");
            accessor.extend([("count".into(), json!(16_000_000)), ("sparse".into(), sparse)]);
        });
        assert!(format!("{:#}", error.err().unwrap()).contains("16000000 vertices"));
    }

    #[test]
    fn a_texture_that_cannot_be_read_is_white() {
        let model = load(|file| {
            (file["images"], file["textures"]) = (json!([{"uri": "data.bin"}]), json!([{"source": 0}]));
            file["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
            file["meshes"][0]["primitives"][0]["material"] = json!(0);
        });
        assert_eq!(model.unwrap().mesh.textures[0].as_raw(), &[255; 4]);
    }

    #[test]
    fn malformed_files_are_errors() {
        for (place, value) in [
            ("/accessors/0/count", json!(400)),
            ("/accessors/0/count", json!(0)),
            ("/accessors/2/count", json!(1)),
            ("/accessors/2/type", json!("VEC2")),
            ("/bufferViews/0/byteLength", json!(999)),
            ("/nodes/0/children", json!([0, 1])),
            ("/meshes/0/primitives/0/mode", json!(0)),
            ("/meshes/0/primitives/0/attributes/POSITION", json!(9)),
            ("/buffers/0/uri", json!("missing.bin")),
        ] {
            assert!(load(|file| *file.pointer_mut(place).unwrap() = value).is_err(), "{place}");
        }
    }
}
