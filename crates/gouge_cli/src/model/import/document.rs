//! Turns a model's JSON into a document that the `gltf` crate takes.
//!
//! That crate refuses a whole file for any extension that it does not know. Here only what leaves a model with no
//! shape refuses it. What may change its shape and is not applied gets a note, and the rest is dropped.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use gltf::json::validation::{Error as Fault, Validate};
use serde_json::{Value, json};

/// Where one of these is required, the file holds no plain copy of its meshes.
const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
const APPLIED: [&str; 4] =
    ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_node_visibility", "KHR_animation_pointer"];
/// An extension with one of these in its name leaves the shape alone.
const SHAPELESS: [&str; 8] = ["material", "texture", "light", "xmp", "metadata", "audio", "technique", "features"];
/// The starts of the names of the attributes that are read.
const ATTRIBUTES: [&str; 6] = ["POSITION", "NORMAL", "TEXCOORD_", "COLOR_", "JOINTS_", "WEIGHTS_"];

pub fn parse(text: &[u8], notes: &mut BTreeSet<String>) -> Result<gltf::Document> {
    let mut file: Value = serde_json::from_slice(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text))?;
    ensure!(file.is_object(), "it is not glTF");
    check_extensions(&file, notes)?;
    items(&mut file, "meshes").flat_map(|mesh| items(mesh, "primitives")).for_each(drop_other_attributes);
    items(&mut file, "materials").for_each(use_diffuse_as_base);
    give_textures_images(&mut file);
    for channels in items(&mut file, "animations").filter_map(|clip| clip.get_mut("channels")?.as_array_mut()) {
        channels.retain_mut(|channel| channel.get_mut("target").is_some_and(|target| aim_at_node(target, notes)));
    }
    validated(serde_json::from_value(file)?)
}

fn items<'a>(parent: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    parent.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().filter(|item| item.is_object())
}

fn check_extensions(file: &Value, notes: &mut BTreeSet<String>) -> Result<()> {
    let names = |key: &str| file[key].as_array().into_iter().flatten().filter_map(Value::as_str);
    if let Some(name) = names("extensionsRequired").find(|name| COMPRESSIONS.contains(name)) {
        bail!("its meshes are packed with {name}, which is not read: export it without compression");
    }
    for name in names("extensionsRequired").chain(names("extensionsUsed")) {
        let known = COMPRESSIONS.contains(&name) || APPLIED.contains(&name);
        if !known && !SHAPELESS.iter().any(|word| name.contains(word)) {
            notes.insert(format!("the extension {name} is not applied, and may change its shape"));
        }
    }
    Ok(())
}

fn drop_other_attributes(primitive: &mut Value) {
    if let Some(attributes) = primitive["attributes"].as_object_mut() {
        attributes.retain(|name, _| ATTRIBUTES.iter().any(|start| name.starts_with(start)));
    }
}

/// Older exporters keep a material's colour in an extension.
fn use_diffuse_as_base(material: &mut Value) {
    let Some(old) = material.pointer("/extensions/KHR_materials_pbrSpecularGlossiness") else { return };
    let factor = old.get("diffuseFactor").cloned().unwrap_or(json!([1, 1, 1, 1]));
    material["pbrMetallicRoughness"] = json!({"baseColorFactor": factor, "baseColorTexture": old["diffuseTexture"]});
}

/// A texture in a newer format names its image in an extension. One with none gets an image that cannot be found.
fn give_textures_images(file: &mut Value) {
    let mut images = file["images"].as_array_mut().map(std::mem::take).unwrap_or_default();
    for texture in items(file, "textures").filter(|texture| texture["source"].is_null()) {
        let mut extensions = texture["extensions"].as_object().into_iter().flat_map(|all| all.values());
        let source = extensions.find_map(|extension| extension.get("source").cloned());
        texture["source"] = source.unwrap_or_else(|| {
            images.push(json!({"uri": ""}));
            (images.len() - 1).into()
        });
    }
    file["images"] = images.into();
}

/// Whether a channel moves a node. A `KHR_animation_pointer` that does is rewritten as a plain target.
fn aim_at_node(target: &mut Value, notes: &mut BTreeSet<String>) -> bool {
    let Some(pointer) = target["extensions"]["KHR_animation_pointer"]["pointer"].as_str() else {
        return target.get("node").is_some();
    };
    match Vec::from_iter(pointer.split('/'))[..] {
        ["", "nodes", node, path @ ("translation" | "rotation" | "scale" | "weights")] => {
            *target = json!({"node": node.parse::<u32>().ok(), "path": path});
            return true;
        }
        ["", "nodes" | "meshes", ..] => _ = notes.insert(format!("the animation of {pointer} is not applied")),
        _ => {}
    }
    false
}

fn validated(root: gltf::json::Root) -> Result<gltf::Document> {
    // Validation itself follows these indices unchecked.
    let mut attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|part| part.attributes.values());
    ensure!(attributes.all(|index| index.value() < root.accessors.len()), "a mesh names a missing accessor");
    let mut faults = Vec::new();
    root.validate(&root, gltf::json::Path::new, &mut |path, fault| {
        // What the crate finds missing is not needed: bounds, positions, and the buffer of an accessor of zeros.
        if !matches!(fault, Fault::Missing | Fault::Unsupported) {
            faults.push((path(), fault));
        }
    });
    ensure!(faults.is_empty(), gltf::Error::Validation(faults));
    Ok(gltf::Document::from_json_without_validation(root))
}
