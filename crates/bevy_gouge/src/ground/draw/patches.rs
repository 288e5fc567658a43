//! A ground's mesh, as a pool of entities that Bevy culls and batches for each view.

use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{NoAutoAabb, RenderLayers};
use bevy::ecs::entity::EntityHashMap;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::mesh::{Indices, MeshTag, PrimitiveTopology};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use gouge_wgpu::GroundOptions;
use gouge_wgpu::internal::hosted::{Layout, PatchId, patch_mesh};

use super::budget::SharedGroundOptions;
use super::foci::Foci;
use crate::Ground;

/// A material of any type, and how to put it on an entity.
pub(super) struct Dress(UntypedHandle, fn(&mut EntityCommands, UntypedHandle));

impl Dress {
    pub fn new<M: Material>(material: &Handle<M>) -> Dress {
        Dress(material.clone().untyped(), |entity, material| _ = entity.insert(MeshMaterial3d(material.typed::<M>())))
    }
}

/// What the patches copy from the ground's entity. They are not its children, which would move with it.
#[derive(PartialEq)]
struct Appearance {
    material: UntypedHandle,
    visible: bool,
    layers: RenderLayers,
    casts: bool,
    receives: bool,
    has_water: bool,
}

#[derive(Default)]
pub(super) struct Patches {
    /// Whether the level is new in this frame, and so are its textures.
    pub replaced: bool,
    /// The material, chosen afresh in each frame.
    pub dress: Option<Dress>,
    /// That of its water, once it has had any.
    pub water: Option<Dress>,
    /// Its own, or its share of the common ones.
    pub options: GroundOptions,
    layout: Layout,
    mesh: Option<Handle<Mesh>>,
    appearance: Option<Appearance>,
    /// By their place, and whether they are its water's surface.
    entities: HashMap<(PatchId, bool), Entity>,
}

impl Patches {
    pub fn lacks_water(&self) -> bool {
        self.water.is_none() && self.layout.has_water()
    }

    fn despawn(&mut self, commands: &mut Commands) {
        self.entities.drain().for_each(|(_, entity)| commands.entity(entity).try_despawn());
    }
}

/// The grounds that are drawn. Kept apart from their entities, it treats one that is disabled, despawned or
/// no longer a ground alike, and each starts afresh if it comes back.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Laid(EntityHashMap<Patches>);

pub(super) fn survey(
    mut commands: Commands,
    mut laid: ResMut<Laid>,
    grounds: Query<(Entity, &Ground)>,
    shared: Res<SharedGroundOptions>,
) {
    for (_, mut gone) in laid.extract_if(|&entity, _| !grounds.contains(entity)) {
        gone.despawn(&mut commands);
    }
    let sharing = grounds.iter().filter(|(_, ground)| ground.options.is_none());
    let mut shares = shared.0.shared_among(sharing.map(|(_, ground)| &**ground)).into_iter();
    for (entity, ground) in &grounds {
        let patches = laid.entry(entity).or_default();
        patches.options = ground.options.or_else(|| shares.next()).unwrap_or_default();
        patches.replaced = patches.layout.follow(ground, patches.options);
    }
}

/// The vertex shader uses only the position, as a place in the grid. The rest turn on Bevy's varyings.
fn mesh() -> Mesh {
    let (grid, indices) = patch_mesh();
    let positions: Vec<_> = grid.iter().map(|&[x, z]| [x, 0.0, z]).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; grid.len()])
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, vec![[1.0, 0.0, 0.0, 1.0]; grid.len()])
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, grid)
        .with_inserted_indices(Indices::U16(indices))
}

type Copied<'a> = (&'a InheritedVisibility, Option<&'a RenderLayers>, Has<NotShadowCaster>, Has<NotShadowReceiver>);

pub(super) fn lay(
    mut commands: Commands,
    mut laid: ResMut<Laid>,
    grounds: Query<Copied>,
    spawned: Query<(), With<MeshTag>>,
    foci: Res<Foci>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    for (&ground, patches) in laid.iter_mut() {
        let Ok((visible, layers, no_cast, no_receive)) = grounds.get(ground) else { continue };
        let Some(Dress(material, wear)) = patches.dress.take() else { continue };
        let layers = layers.cloned().unwrap_or_default();
        let has_water = patches.layout.has_water();
        let look =
            Appearance { material, visible: visible.get(), layers, casts: !no_cast, receives: !no_receive, has_water };
        // A game that clears a level may despawn every mesh.
        let intact = patches.entities.values().all(|&patch| spawned.contains(patch));
        let afresh = patches.replaced || !intact || patches.appearance.as_ref() != Some(&look);
        if afresh {
            patches.despawn(&mut commands);
        }
        let look = patches.appearance.insert(look);
        let has_moved = patches.layout.has_moved();
        if !look.visible || !(patches.layout.choose(&foci.0) || afresh || has_moved) {
            continue;
        }

        let Patches { layout, entities, water, .. } = patches;
        let surfaces = layout.patches().filter(|patch| has_water && patch.has_clear_water());
        let wanted =
            Vec::from_iter(layout.patches().map(|patch| (patch, false)).chain(surfaces.map(|patch| (patch, true))));
        let mut old = std::mem::take(entities);
        entities.extend(wanted.iter().filter(|_| !has_moved).filter_map(|key| old.remove_entry(key)));
        let mut spares = [Vec::new(), Vec::new()];
        old.into_iter().for_each(|((_, is_water), entity)| spares[usize::from(is_water)].push(entity));
        let mesh = patches.mesh.get_or_insert_with(|| meshes.add(mesh()));
        for key @ (patch, is_water) in wanted {
            entities.entry(key).or_insert_with(|| {
                let [corner, low, high] = layout.place(patch).map(Vec3::from);
                // Transforms and visibility have been propagated for this frame already.
                let transform =
                    Transform::from_translation(corner).with_rotation(Quat::from_rotation_y(layout.radians()));
                let placed = (
                    transform,
                    GlobalTransform::from(transform),
                    Aabb::from_min_max(low, high),
                    MeshTag(patch.level()),
                );
                if let Some(entity) = spares[usize::from(is_water)].pop() {
                    return commands.entity(entity).try_insert(placed).id();
                }
                let shown = (Mesh3d(mesh.clone()), NoAutoAabb, InheritedVisibility::VISIBLE, look.layers.clone());
                let mut entity = commands.spawn((placed, shown));
                entity.insert_if(NotShadowCaster, || !look.casts).insert_if(NotShadowReceiver, || !look.receives);
                match water.as_ref().filter(|_| is_water) {
                    Some(Dress(material, put_on)) => put_on(&mut entity, material.clone()),
                    None => wear(&mut entity, look.material.clone()),
                }
                entity.id()
            });
        }
        spares.concat().into_iter().for_each(|entity| commands.entity(entity).try_despawn());
    }
}
