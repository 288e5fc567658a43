//! Where a node draws its mesh: by its skin, in several copies, or not at all.

use anyhow::{Context, Result, ensure};
use glam::{Mat4, Quat, Vec4};
use serde_json::Value;

use super::buffers::Buffers;

/// `KHR_node_visibility`, which hides a node's descendants too.
pub fn is_hidden(node: &gltf::Node) -> bool {
    node.extension_value("KHR_node_visibility").is_some_and(|extension| extension["visible"] == false)
}

/// The node and the inverse bind matrix of each of a skin's joints.
pub fn skin_joints(skin: &gltf::Skin, buffers: &Buffers) -> Result<Vec<(usize, Mat4)>> {
    let matrices = skin.inverse_bind_matrices().map(|accessor| buffers.read(&accessor)).transpose()?;
    let unbind = matrices.iter().flatten().map(Mat4::from_cols_array).chain(std::iter::repeat(Mat4::IDENTITY));
    Ok(skin.joints().map(|joint| joint.index()).zip(unbind).collect())
}

/// The place within its node of each copy of a mesh. There is one, unless `EXT_mesh_gpu_instancing` lists more.
pub fn copies(node: &gltf::Node, document: &gltf::Document, buffers: &Buffers) -> Result<Vec<Mat4>> {
    let attributes = node.extension_value("EXT_mesh_gpu_instancing").map_or(&Value::Null, |all| &all["attributes"]);
    let accessor = |name: &str| {
        let find = |index: u64| document.accessors().nth(index as usize).context("a node names a missing accessor");
        attributes[name].as_u64().map(find).transpose()
    };
    let shifts = accessor("TRANSLATION")?.map(|shifts| buffers.read(&shifts)).transpose()?.unwrap_or_default();
    let turns = accessor("ROTATION")?.map(|turns| buffers.read(&turns)).transpose()?.unwrap_or_default();
    let scales = accessor("SCALE")?.map(|scales| buffers.read(&scales)).transpose()?.unwrap_or_default();
    let count = shifts.len().max(turns.len()).max(scales.len()).max(1);
    ensure!(count <= super::geometry::MAX_PARTS, "too large: {count} copies of a mesh");
    let place = |copy: usize| {
        let turn = turns.get(copy).map_or(Vec4::W, |&turn| Vec4::from_array(turn).normalize_or(Vec4::W));
        let (scale, shift) = (*scales.get(copy).unwrap_or(&[1.0; 3]), *shifts.get(copy).unwrap_or(&[0.0; 3]));
        Mat4::from_scale_rotation_translation(scale.into(), Quat::from_vec4(turn), shift.into())
    };
    Ok((0..count).map(place).collect())
}
