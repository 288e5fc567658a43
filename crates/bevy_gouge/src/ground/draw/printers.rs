//! Gathering the posed meshes under each [`LeavesPrints`].

use std::sync::Arc;

use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::mesh::{PrimitiveTopology, VertexAttributeValues as Values};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use gouge_wgpu::internal::hosted::{PrintMesh, Printers};

use crate::{LeavesPrints, PrintLoad};

#[derive(Resource, Default)]
pub(super) struct Posed {
    pub printers: Printers,
    /// Each mesh as rigid or as skinned. `None` is one that cannot print, and has been logged.
    meshes: HashMap<(AssetId<Mesh>, bool), Option<Arc<PrintMesh>>>,
}

fn convert(mesh: &Mesh, skinned: bool) -> Result<PrintMesh, BevyError> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3().ok_or("its positions are not 3D")?;
    let joints = mesh.try_attribute_option(Mesh::ATTRIBUTE_JOINT_INDEX)?;
    let skin = match (joints, mesh.try_attribute_option(Mesh::ATTRIBUTE_JOINT_WEIGHT)?) {
        _ if !skinned => None,
        (Some(Values::Uint16x4(joints)), Some(Values::Float32x4(weights))) => Some((&joints[..], &weights[..])),
        _ => return Err("it has a skin, but no joints or weights".into()),
    };
    let indices: Vec<u32> = match mesh.try_indices_option()? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    let triangles = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => indices,
        PrimitiveTopology::TriangleStrip => indices.windows(3).flatten().copied().collect(),
        _ => Vec::new(),
    };
    Ok(PrintMesh::new(positions, skin, &triangles).ok_or("it has no triangles")?)
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters")]
pub(super) fn pose(
    mut posed: ResMut<Posed>,
    mut events: MessageReader<AssetEvent<Mesh>>,
    roots: Query<(Entity, Option<&PrintLoad>), With<LeavesPrints>>,
    children: Query<&Children>,
    parts: Query<(&Mesh3d, &GlobalTransform, &InheritedVisibility, Option<&SkinnedMesh>)>,
    transforms: Query<&GlobalTransform>,
    assets: Res<Assets<Mesh>>,
    bindposes: Res<Assets<SkinnedMeshInverseBindposes>>,
) {
    let Posed { printers, meshes } = &mut *posed;
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = *event {
            meshes.remove(&(id, false));
            meshes.remove(&(id, true));
        }
    }
    printers.clear();
    for (root, load) in &roots {
        printers.begin_body(load.map(|load| **load));
        let family = std::iter::once(root).chain(children.iter_descendants(root));
        for (handle, transform, _, skin) in parts.iter_many(family).filter(|(_, _, visible, _)| visible.get()) {
            let Some(asset) = assets.get(handle) else { continue };
            let mesh = meshes.entry((handle.id(), skin.is_some())).or_insert_with(|| {
                let converted = convert(asset, skin.is_some());
                converted.inspect_err(|error| warn!("a mesh of {root} leaves no prints: {error}")).ok().map(Arc::new)
            });
            match (mesh, skin) {
                (None, _) => {}
                (Some(mesh), None) => printers.add(mesh, std::iter::once(transform.to_matrix().to_cols_array())),
                (Some(mesh), Some(skin)) => {
                    let Some(inverses) = bindposes.get(&skin.inverse_bindposes) else { continue };
                    let joints = skin.joints.iter().zip(inverses.iter()).map_while(|(&joint, &inverse)| {
                        Some((transforms.get(joint).ok()?.to_matrix() * inverse).to_cols_array())
                    });
                    printers.add(mesh, joints);
                }
            }
        }
    }
}
