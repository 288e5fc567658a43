//! Gathering the posed meshes under each [`LeavesPrints`].

use std::sync::Arc;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::mesh::morph::{MeshMorphWeights, MorphWeights};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::mesh::{PrimitiveTopology, VertexAttributeValues as Values};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use gouge_wgpu::internal::hosted::{Errand, PrintMesh, Printers};

use super::travels::Travels;
use crate::{LeavesPrints, PrintLoad, PrintMaker};

/// How far a vertex's joint weights may be from adding up to one. Four that are stored as bytes are nearer.
const WEIGHT_SLACK: f32 = 0.02;

#[derive(Resource, Default)]
pub(super) struct Posed {
    pub printers: Printers,
    travels: Travels,
    /// Each mesh as rigid or as skinned. `None` is one that cannot print, and has been logged.
    meshes: HashMap<(AssetId<Mesh>, bool), Option<Arc<PrintMesh>>>,
}

/// Where each vertex's shift lies within a morph target, given how many shifts all the targets have.
///
/// To give a glTF mesh with no normals flat ones, Bevy splits its vertices, but not its targets. Vertices
/// that are alike are then taken for one, in the order of their first use.
fn morph_rows(mesh: &Mesh, positions: &[[f32; 3]], shifts: usize, root: Entity) -> Vec<usize> {
    if shifts.is_multiple_of(positions.len()) {
        return (0..positions.len()).collect();
    }
    warn!(
        "a mesh of {root} may leave the wrong prints: its morph targets do not match its vertices, \
         as when Bevy loads a glTF file that has no normals"
    );
    let uvs = match mesh.try_attribute(Mesh::ATTRIBUTE_UV_0) {
        Ok(Values::Float32x2(uvs)) => &uvs[..],
        _ => &[],
    };
    let mut distinct = HashMap::new();
    let row = |(index, position): (usize, &[f32; 3])| {
        let (key, next) = ((position.map(f32::to_bits), uvs.get(index).map(|uv| uv.map(f32::to_bits))), distinct.len());
        *distinct.entry(key).or_insert(next)
    };
    let rows = positions.iter().enumerate().map(row).collect();
    if shifts.is_multiple_of(distinct.len()) { rows } else { Vec::new() }
}

fn convert(mesh: &Mesh, skinned: bool, root: Entity) -> Result<PrintMesh, BevyError> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3().ok_or("its positions are not 3D")?;
    let joints = mesh.try_attribute_option(Mesh::ATTRIBUTE_JOINT_INDEX)?;
    let skin = match (joints, mesh.try_attribute_option(Mesh::ATTRIBUTE_JOINT_WEIGHT)?) {
        _ if !skinned => None,
        (Some(Values::Uint16x4(joints)), Some(Values::Float32x4(weights))) => Some((&joints[..], &weights[..])),
        _ => return Err("it has a skin, but no joints or weights".into()),
    };
    let is_short = |weights: &[f32; 4]| (weights.iter().sum::<f32>() - 1.0).abs() > WEIGHT_SLACK;
    if skin.is_some_and(|(_, weights)| weights.iter().any(is_short)) {
        warn!(
            "a mesh of {root} may leave the wrong prints: its joint weights do not add up to one. \
             Bevy keeps four joints to a vertex, and drops a glTF file's JOINTS_1 and WEIGHTS_1"
        );
    }
    let indices: Vec<u32> = match mesh.try_indices_option()? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    let triangles = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => indices,
        PrimitiveTopology::TriangleStrip => indices.windows(3).flatten().copied().collect(),
        _ => Vec::new(),
    };
    let mut converted = PrintMesh::new(positions, skin, &triangles).ok_or("it has no triangles")?;
    if let Ok(shifts) = mesh.try_morph_targets() {
        let rows = morph_rows(mesh, positions, shifts.len(), root);
        for target in rows.iter().max().into_iter().flat_map(|last| shifts.chunks_exact(last + 1)) {
            converted.add_target(rows.iter().map(|&row| target[row].position.into()));
        }
    }
    Ok(converted)
}

type Root<'a> = (Entity, &'a GlobalTransform, Option<&'a PrintLoad>, Option<&'a PrintMaker>);
type Part<'a> = (
    Entity,
    &'a Mesh3d,
    &'a GlobalTransform,
    &'a InheritedVisibility,
    Option<&'a SkinnedMesh>,
    Option<&'a MeshMorphWeights>,
);

/// The entities that make up whatever leaves prints.
#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    roots: Query<'w, 's, Root<'static>, With<LeavesPrints>>,
    /// Disabling an entity does not disable its children, which Bevy still draws.
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    parts: Query<'w, 's, Part<'static>>,
    joints: Query<'w, 's, &'static GlobalTransform>,
    morphs: Query<'w, 's, &'static MorphWeights>,
}

impl Bodies<'_, '_> {
    /// A root and its descendants, short of any that is a root itself, with a load of its own.
    fn family(&self, root: Entity) -> impl Iterator<Item = Entity> {
        let mut unvisited = vec![root];
        std::iter::from_fn(move || {
            let entity = unvisited.pop()?;
            let children = self.children.get(entity).into_iter().flatten().copied();
            unvisited.extend(children.filter(|&child| !matches!(self.roots.get(child), Ok((_, _, Some(_), _)))));
            Some(entity)
        })
    }

    fn morph_weights<'a>(&'a self, morph: Option<&'a MeshMorphWeights>) -> &'a [f32] {
        match morph {
            Some(MeshMorphWeights::Value { weights }) => weights,
            Some(&MeshMorphWeights::Reference(owner)) => self.morphs.get(owner).map_or(&[], MorphWeights::weights),
            None => &[],
        }
    }
}

pub(super) fn pose(
    mut posed: ResMut<Posed>,
    mut events: MessageReader<AssetEvent<Mesh>>,
    bodies: Bodies,
    assets: Res<Assets<Mesh>>,
    bindposes: Res<Assets<SkinnedMeshInverseBindposes>>,
) {
    let Posed { printers, travels, meshes } = &mut *posed;
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = *event {
            meshes.remove(&(id, false));
            meshes.remove(&(id, true));
        }
    }
    printers.clear();
    travels.begin_frame();
    for (root, transform, load, maker) in &bodies.roots {
        printers.begin_body();
        let (travel, mut is_rigid) = (travels.of(root, transform.translation()), true);
        for (part, handle, transform, visible, skin, morph) in bodies.parts.iter_many(bodies.family(root)) {
            is_rigid &= travels.keeps_up(part, transform.translation(), travel) && skin.is_none() && morph.is_none();
            let Some(asset) = assets.get(handle).filter(|_| visible.get()) else { continue };
            let mesh = meshes.entry((handle.id(), skin.is_some())).or_insert_with(|| {
                let converted = convert(asset, skin.is_some(), root);
                converted.inspect_err(|error| warn!("a mesh of {root} leaves no prints: {error}")).ok().map(Arc::new)
            });
            let weights = bodies.morph_weights(morph);
            match (mesh, skin) {
                (None, _) => {}
                (Some(mesh), None) => {
                    printers.add(mesh, std::iter::once(transform.to_matrix().to_cols_array()), weights)
                }
                (Some(mesh), Some(skin)) => {
                    let Some(inverses) = bindposes.get(&skin.inverse_bindposes) else { continue };
                    let joints = skin.joints.iter().zip(inverses.iter()).map_while(|(&joint, &inverse)| {
                        Some((bodies.joints.get(joint).ok()?.to_matrix() * inverse).to_cols_array())
                    });
                    printers.add(mesh, joints, weights);
                }
            }
        }
        let (load, maker) = (load.map(|load| **load), maker.map(|maker| **maker));
        printers.end_body(Errand { load, maker, travel: travel.map(Vec3::into), is_rigid });
    }
}
