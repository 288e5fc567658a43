//! A ground's mesh, as a pool of entities that Bevy culls and batches for each view.

use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{NoAutoAabb, RenderLayers};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::mesh::{Indices, MeshTag, PrimitiveTopology};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use gouge_wgpu::internal::hosted::{Layout, Patch, patch_mesh};

use super::render::Replaced;
use super::{Foci, GroundLook, GroundMaterial};
use crate::Ground;

/// A material of any type, and how to put it on an entity.
#[derive(Clone)]
struct Dress(UntypedHandle, fn(&mut EntityCommands, UntypedHandle));

impl Dress {
    fn new<M: Material>(material: Handle<M>) -> Dress {
        Dress(material.untyped(), |entity, material| _ = entity.insert(MeshMaterial3d(material.typed::<M>())))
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
}

#[derive(Component, Default)]
#[component(on_remove = despawn_patches)]
#[require(Replaced)]
pub(super) struct Patches {
    layout: Layout,
    /// The entity's own material, found afresh in each frame.
    chosen: Option<Dress>,
    standard: Option<Dress>,
    mesh: Option<Handle<Mesh>>,
    appearance: Option<Appearance>,
    entities: HashMap<Patch, Entity>,
}

fn despawn_patches(mut world: DeferredWorld, context: HookContext) {
    let entities = world.get_mut::<Patches>(context.entity).map(|mut patches| std::mem::take(&mut patches.entities));
    for entity in entities.unwrap_or_default().into_values() {
        world.commands().entity(entity).try_despawn();
    }
}

pub(super) fn survey(mut grounds: Query<(&Ground, &mut Patches, &mut Replaced)>) {
    for (ground, mut patches, mut replaced) in &mut grounds {
        replaced.0 = patches.layout.follow(ground, ground.options);
    }
}

type Worn<'a, M> = Option<&'a MeshMaterial3d<M>>;

pub(super) fn dress<M: Material>(
    mut grounds: Query<(&mut Patches, &Replaced, Worn<M>)>,
    mut materials: ResMut<Assets<M>>,
) {
    for (mut patches, replaced, material) in &mut grounds {
        if let Some(material) = material {
            patches.chosen = Some(Dress::new(material.0.clone()));
        }
        if replaced.0 {
            // A new level has new textures, and Bevy binds a material again only when it is modified.
            materials.iter_mut().for_each(drop);
        }
    }
}

/// The vertex shader uses only the position, as a place in the grid. The rest turn on Bevy's varyings.
fn mesh() -> Mesh {
    let (grid, indices) = patch_mesh();
    let positions: Vec<_> = grid.iter().map(|&[x, z]| [x, 0.0, z]).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; grid.len()])
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, grid)
        .with_inserted_indices(Indices::U16(indices))
}

type Copied<'a> = (&'a InheritedVisibility, Option<&'a RenderLayers>, Has<NotShadowCaster>, Has<NotShadowReceiver>);

pub(super) fn lay(
    mut commands: Commands,
    mut grounds: Query<(Entity, &mut Patches, &Replaced, Copied)>,
    foci: Res<Foci>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<GroundMaterial>>,
) {
    for (ground, patches, replaced, (visible, layers, no_cast, no_receive)) in &mut grounds {
        let patches = patches.into_inner();
        let standard = || {
            let base = StandardMaterial { perceptual_roughness: 0.85, reflectance: 0.25, ..default() };
            Dress::new(materials.add(GroundMaterial { base, extension: GroundLook::new(ground) }))
        };
        let Dress(material, wear) =
            patches.chosen.take().unwrap_or_else(|| patches.standard.get_or_insert_with(standard).clone());
        let layers = layers.cloned().unwrap_or_default();
        let look = Appearance { material, visible: visible.get(), layers, casts: !no_cast, receives: !no_receive };
        let afresh = replaced.0 || patches.appearance.as_ref() != Some(&look);
        let look = patches.appearance.insert(look);
        if afresh {
            patches.entities.drain().for_each(|(_, entity)| commands.entity(entity).try_despawn());
        }
        if !look.visible || !(patches.layout.choose(&foci.0) || afresh) {
            continue;
        }

        let mut old = std::mem::take(&mut patches.entities);
        patches.entities.extend(patches.layout.patches().filter_map(|patch| old.remove_entry(&patch)));
        let mut spare = old.into_values();
        let mesh = patches.mesh.get_or_insert_with(|| meshes.add(mesh()));
        for patch in patches.layout.patches() {
            patches.entities.entry(patch).or_insert_with(|| {
                let [corner, low, high] = patches.layout.place(patch).map(Vec3::from);
                // Transforms and visibility have been propagated for this frame already.
                let transforms = (Transform::from_translation(corner), GlobalTransform::from_translation(corner));
                let placed = (transforms, Aabb::from_min_max(low, high), MeshTag(patch.level()));
                if let Some(entity) = spare.next() {
                    return commands.entity(entity).try_insert(placed).id();
                }
                let shown = (Mesh3d(mesh.clone()), NoAutoAabb, InheritedVisibility::VISIBLE, look.layers.clone());
                let mut entity = commands.spawn((placed, shown));
                entity.insert_if(NotShadowCaster, || !look.casts).insert_if(NotShadowReceiver, || !look.receives);
                wear(&mut entity, look.material.clone());
                entity.id()
            });
        }
        spare.for_each(|entity| commands.entity(entity).try_despawn());
    }
}
