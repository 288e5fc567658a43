//! Registers what a glTF model is made of. Bevy's default `reflect_auto_register` feature does this for a game.

use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{DynamicSkinnedMeshBounds, VisibilityClass};
use bevy::gltf::{GltfMaterialExtras, GltfMaterialName, GltfMeshExtras, GltfMeshName, GltfSceneExtras, GltfSceneName};
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use bevy::render::sync_world::SyncToRenderWorld;
use bevy::transform::components::TransformTreeChanged;

pub fn plugin(app: &mut App) {
    // A tuple registers each of its members.
    app.register_type::<(Name, ChildOf, Children, Transform, GlobalTransform, TransformTreeChanged)>()
        .register_type::<(Visibility, InheritedVisibility, ViewVisibility, VisibilityClass, SyncToRenderWorld)>()
        .register_type::<(Mesh3d, Aabb, SkinnedMesh, DynamicSkinnedMeshBounds, MorphWeights, MeshMorphWeights)>()
        .register_type::<(AnimationPlayer, AnimationTargetId, AnimatedBy)>()
        .register_type::<(GltfExtras, GltfSceneExtras, GltfMeshExtras, GltfMaterialExtras)>()
        .register_type::<(GltfSceneName, GltfMeshName, GltfMaterialName)>();
}
