//! Small models, written here.

use glam::Vec3;
use gltf::mesh::Mode;
use serde_json::{Value, json};

use super::geometry::triangles;
use super::*;
use crate::model::mesh::Posture;

/// An unindexed unit square under a parent at z = 5, whose y is animated over two seconds.
fn load(change: impl FnOnce(&mut Value)) -> Result<Model> {
    load_noted(change).map(|(model, _)| model)
}

fn load_noted(change: impl FnOnce(&mut Value)) -> Result<(Model, BTreeSet<String>)> {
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
    read(&folder.path().join("model.gltf"))
}

/// Where the square's first corner is.
fn corner(model: &Model, animation: Option<usize>, seconds: f64) -> Vec3 {
    match model.pose(animation, seconds) {
        Posture::Joints(palette) => model.mesh.vertices[0].posed(&palette),
        Posture::Vertices(vertices) => vertices[0].position,
    }
}

fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

/// Adds a buffer of these bytes, and returns the index of a view of it.
fn view(file: &mut Value, bytes: &[u8]) -> usize {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let padded = [bytes, &[0; 2]].concat();
    let base64 = padded.as_chunks().0.iter().flat_map(|&[a, b, c]| {
        [18, 12, 6, 0].map(|shift| char::from(DIGITS[(u32::from_be_bytes([0, a, b, c]) >> shift & 63) as usize]))
    });
    let uri = format!("data:application/octet-stream;base64,{}", String::from_iter(base64));
    let buffer = push(&mut file["buffers"], json!({"uri": uri, "byteLength": bytes.len()}));
    push(&mut file["bufferViews"], json!({"buffer": buffer, "byteLength": bytes.len()}))
}

/// Adds an accessor of floats, and returns its index.
fn floats<const N: usize>(file: &mut Value, elements: &[[f32; N]]) -> usize {
    let view = view(file, bytemuck::cast_slice(elements.as_flattened()));
    let shape = if N == 1 { "SCALAR".to_owned() } else { format!("VEC{N}") };
    push(
        &mut file["accessors"],
        json!({"bufferView": view, "count": elements.len(), "type": shape, "componentType": 5126}),
    )
}

fn primitive(file: &mut Value) -> &mut Value {
    &mut file["meshes"][0]["primitives"][0]
}

/// One target lowers the square by 1 and the other moves it along x by 10.
fn add_targets(file: &mut Value) {
    let targets = [[0., -1., 0.], [10., 0., 0.]].map(|by| json!({"POSITION": floats(file, &[by; 4])}));
    (primitive(file)["targets"], file["meshes"][0]["weights"]) = (json!(targets), json!([0.5, 0.1]));
}

fn pointer(to: &str) -> Value {
    json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": to}}})
}

#[test]
fn each_interpolation_loops_from_time_zero() {
    // The cubic runs from 4 to 6, leaving at a slope of 8: halfway it is 5 + 2 x 8 / 8.
    for (interpolation, output, y) in [("LINEAR", 2, 2.0), ("STEP", 2, 0.0), ("CUBICSPLINE", 3, 7.0)] {
        let sampler = json!({"input": 1, "output": output, "interpolation": interpolation});
        let model = load(|file| file["animations"][0]["samplers"][0] = sampler).unwrap();
        assert_eq!(corner(&model, Some(0), 5.0), Vec3::new(0.0, y, 5.0));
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

#[test]
fn morph_targets_rest_at_the_weights_of_the_node_or_else_of_the_mesh() {
    assert_eq!(corner(&load(add_targets).unwrap(), None, 0.0), Vec3::new(1.0, -0.5, 5.0));
    let model = load(|file| {
        add_targets(file);
        file["nodes"][1]["weights"] = json!([-2, 0]);
    });
    assert_eq!(corner(&model.unwrap(), None, 0.0), Vec3::new(0.0, 2.0, 5.0));
}

#[test]
fn animated_weights_replace_those_at_rest_and_stay_in_bounds() {
    let plain = [0., 1., 4., 0.];
    // The first weight leaves 0 at a slope of 8, so halfway it is 2 + 2 x 8 / 8.
    let cubic = [0., 0., 0., 1., 8., 0., 0., 0., 4., 0., 0., 0.];
    for (interpolation, values, [x, y]) in
        [("LINEAR", &plain[..], [5., -2.]), ("STEP", &plain, [10., 0.]), ("CUBICSPLINE", &cubic, [5., -4.])]
    {
        for target in [json!({"node": 1, "path": "weights"}), pointer("/nodes/1/weights")] {
            let model = load(|file| {
                add_targets(file);
                let output = floats::<1>(file, values.as_chunks().0);
                file["animations"][0]["samplers"][0] =
                    json!({"input": 1, "output": output, "interpolation": interpolation});
                file["animations"][0]["channels"][0]["target"] = target;
            });
            let (model, low) = (model.unwrap(), Vec3::new(x, y, 5.0));
            assert_eq!(corner(&model, Some(0), 1.0), low, "{interpolation}");
            let extent = model.pose(Some(0), 1.0).extent(&model.mesh.bounds, Mat4::IDENTITY);
            assert_eq!(extent, [low, low + Vec3::new(1.0, 0.0, 1.0)]);
            assert_eq!(corner(&model, None, 0.0), Vec3::new(1.0, -0.5, 5.0));
        }
    }
}

#[test]
fn every_set_of_joints_counts_and_morphs_come_before_the_skin() {
    let model = load(|file| {
        add_targets(file);
        // Joint k doubles sizes and stands k high. All twelve pull equally.
        let joints = Vec::from_iter(
            (0..12).map(|k| push(&mut file["nodes"], json!({"translation": [0, k, 0], "scale": [2, 2, 2]}))),
        );
        joints.iter().for_each(|&joint| _ = push(&mut file["scenes"][0]["nodes"], joint.into()));
        (file["skins"], file["nodes"][1]["skin"]) = (json!([{"joints": joints}]), json!(0));
        for set in 0..3 {
            let used = view(file, &[0, 1, 2, 3].map(|k| 4 * set + k).repeat(4));
            let used = push(
                &mut file["accessors"],
                json!({"bufferView": used, "count": 4, "type": "VEC4", "componentType": 5121}),
            );
            primitive(file)["attributes"][format!("JOINTS_{set}")] = used.into();
            primitive(file)["attributes"][format!("WEIGHTS_{set}")] = floats(file, &[[0.1; 4]; 4]).into();
        }
    });
    assert!(corner(&model.unwrap(), None, 0.0).abs_diff_eq(Vec3::new(2.0, 5.5 - 1.0, 0.0), 1e-5));
}

#[test]
fn quantised_positions_are_whole_numbers_or_shares() {
    let shorts = |first: [u16; 4]| {
        bytemuck::cast_slice::<u16, u8>(&[first, [0, 0, 9, 0], [9, 0, 0, 0], [9, 0, 9, 0]].concat()).to_vec()
    };
    let bytes = |first: [u8; 4]| [first, [0, 0, 9, 0], [9, 0, 0, 0], [9, 0, 9, 0]].concat();
    for (kind, data, normalised, due) in [
        (5120, bytes([127, 128, 0, 9]), true, [1., -1., 5.]),
        (5121, bytes([255, 51, 0, 9]), true, [1., 0.2, 5.]),
        (5122, shorts([7, 65533, 0, 9]), false, [7., -3., 5.]),
        (5123, shorts([65535, 13107, 0, 9]), true, [1., 0.2, 5.]),
    ] {
        let model = load(|file| {
            let view = view(file, &data);
            file["bufferViews"][view]["byteStride"] = json!(data.len() / 4);
            file["accessors"][0] = json!({"bufferView": view, "count": 4, "type": "VEC3", "componentType": kind, "normalized": normalised});
            file["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
        });
        assert_eq!(corner(&model.unwrap(), None, 0.0), Vec3::from(due), "{kind}");
    }
}

#[test]
fn sparse_values_replace_a_buffer_or_zeros() {
    let model = load(|file| {
        let (indices, values) = (view(file, &[0]), view(file, bytemuck::cast_slice(&[0f32, -3., 0.])));
        let sparse = json!({"count": 1, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}});
        let mut target = json!({"count": 4, "type": "VEC3", "componentType": 5126});
        let zeros = push(&mut file["accessors"], target.clone());
        (file["accessors"][0]["sparse"], target["sparse"]) = (sparse.clone(), sparse);
        primitive(file)["targets"] = json!([{"POSITION": push(&mut file["accessors"], target)}, {"POSITION": zeros}]);
        file["meshes"][0]["weights"] = json!([0.5, 1]);
    });
    assert_eq!(Vec::from_iter(model.unwrap().mesh.vertices.iter().map(|vertex| vertex.position.y)), [-4.5, 0., 0., 0.]);
}

#[test]
fn copies_are_drawn_and_hidden_nodes_are_not() {
    let model = load(|file| {
        let copies =
            json!({"TRANSLATION": floats(file, &[[0.; 3], [4., -1., 0.]]), "SCALE": floats(file, &[[1.; 3], [2.; 3]])});
        file["nodes"][1]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": copies}});
        let hidden =
            json!({"mesh": 0, "translation": [0, -9, 0], "extensions": {"KHR_node_visibility": {"visible": false}}});
        file["nodes"][0]["children"] = json!([1, push(&mut file["nodes"], hidden)]);
    });
    let model = model.unwrap();
    let extent = model.pose(None, 0.0).extent(&model.mesh.bounds, Mat4::IDENTITY);
    assert_eq!(extent, [Vec3::new(0.0, -1.0, 5.0), Vec3::new(6.0, 0.0, 7.0)]);
}

#[test]
fn what_leaves_the_shape_alone_passes_without_a_note() {
    let (model, notes) = load_noted(|file| {
        let required = [
            "KHR_texture_transform",
            "KHR_materials_unlit",
            "KHR_materials_sheen",
            "KHR_texture_basisu",
            "KHR_lights_punctual",
            "KHR_animation_pointer",
        ];
        (file["extensionsRequired"], file["extensionsUsed"]) = (json!(required), json!(["KHR_draco_mesh_compression"]));
        file["textures"] = json!([{}]);
        primitive(file)["attributes"]["_BATCHID"] = json!(0);
        let longer = floats(file, &[[0.], [8.]]);
        push(&mut file["animations"][0]["samplers"], json!({"input": longer, "output": 1}));
        push(
            &mut file["animations"][0]["channels"],
            json!({"sampler": 1, "target": pointer("/materials/0/alphaCutoff")}),
        );
    })
    .unwrap();
    // The loop lasts as long as the material's channel, so the node has come to its last key.
    assert_eq!((corner(&model, Some(0), 5.0), notes), (Vec3::new(0.0, 4.0, 5.0), BTreeSet::new()));
}

#[test]
fn what_may_change_the_shape_and_is_not_applied_is_named() {
    let (_, notes) = load_noted(|file| {
        file["extensionsUsed"] = json!(["VRMC_springBone"]);
        file["animations"][0]["channels"][0]["target"] = pointer("/nodes/1/extensions/KHR_node_visibility/visible");
    })
    .unwrap();
    assert!(["VRMC_springBone", "/visible"].iter().all(|name| notes.iter().any(|note| note.contains(name))));
    for name in ["KHR_draco_mesh_compression", "EXT_meshopt_compression"] {
        assert!(load(|file| file["extensionsRequired"] = json!([name])).err().unwrap().to_string().contains(name));
    }
}

#[test]
fn a_material_gives_its_colour_and_moves_its_texture_and_takes_no_tint() {
    assert_eq!(load(|_| {}).unwrap().mesh.vertices[0].colour, [1.0; 4]);
    let moved = json!({"offset": [0.5, 0.5], "scale": [2, 2], "rotation": std::f32::consts::FRAC_PI_2});
    let (texture, factor) =
        (json!({"index": 0, "extensions": {"KHR_texture_transform": moved}}), [1.0, 0.5, 0.25, 1.0]);
    for material in [
        json!({"pbrMetallicRoughness": {"baseColorFactor": factor, "baseColorTexture": texture}}),
        json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": factor, "diffuseTexture": texture}}}),
    ] {
        let model = load(|file| {
            let mut webp = std::io::Cursor::new(Vec::new());
            image::RgbaImage::from_pixel(1, 1, [9, 8, 7, 255].into())
                .write_to(&mut webp, image::ImageFormat::WebP)
                .unwrap();
            file["images"] = json!([{"bufferView": view(file, webp.get_ref()), "mimeType": "image/webp"}]);
            file["textures"] = json!([{"extensions": {"EXT_texture_webp": {"source": 0}}}]);
            (file["materials"], primitive(file)["material"]) = (json!([material]), json!(0));
            primitive(file)["attributes"]["COLOR_0"] = floats(file, &[[0.5; 3]; 4]).into();
            primitive(file)["attributes"]["TEXCOORD_0"] = floats(file, &[[1., 0.]; 4]).into();
        });
        let mesh = model.unwrap().mesh;
        assert_eq!(
            (mesh.vertices[0].colour, &mesh.textures[0].as_raw()[..]),
            ([0.5, 0.25, 0.125, 0.0], &[9, 8, 7, 255][..])
        );
        assert!(mesh.vertices[0].uv.abs_diff_eq([0.5, -1.5].into(), 1e-5));
    }
}
