//! Prints of meshes whose shape is not that of their vertices alone.

use bevy::mesh::VertexAttributeValues;
use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bevy_gouge::prelude::*;

use crate::ground::drawn::settle;
use crate::ground::{depth, field};
use crate::log;
use crate::pixel::run_until;
use crate::screen::Screen;

fn snowfield() -> Screen {
    let mut screen = Screen::new([8, 8]);
    screen.spawn(Ground::new(field()));
    screen
}

#[track_caller]
fn assert_depths(screen: &mut Screen, expected: &[(f32, f32)]) {
    settle(screen);
    for &(x, expected) in expected {
        let found = depth(&mut screen.app, x, 0.0).unwrap();
        assert!((found - expected).abs() < 0.002, "{found} for {expected} at {x}");
    }
}

#[test]
fn a_models_morph_is_applied_and_its_fifth_joint_is_named_once() {
    let mut screen = snowfield();
    for (name, x) in [("models/morph.gltf", 0.0), ("models/joints1.gltf", 2.0)] {
        let scene = screen.app.world().resource::<AssetServer>().load(GltfAssetLabel::Scene(0).from_asset(name));
        let root = screen.spawn((WorldAssetRoot(scene), LeavesPrints, Transform::from_xyz(x, 0.25, 0.0)));
        run_until(&mut screen.app, |app| app.world().get::<Children>(root).is_some());
    }
    assert_depths(&mut screen, &[(-0.2, 0.15), (0.0, 0.15), (0.2, 0.15)]);
    assert_eq!(log::lines_with(&["bevy_gouge", "JOINTS_1"]), 1);
    assert_eq!(log::lines_with(&["morph targets", "no normals"]), 1);
}

#[test]
fn morphs_are_blended_before_the_skin_for_each_entity_that_shares_a_mesh() {
    let mut screen = snowfield();
    // A square 0.4 m across. One target lowers it by a metre, and the other doubles its width.
    let mesh = Mesh::from(Plane3d::new(Vec3::Y, Vec2::splat(0.2)));
    let corners = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    let shifts = [Vec3::NEG_Y; 4].into_iter().chain(corners.iter().map(|corner| Vec3::X * corner[0]));
    let targets = shifts.map(|position| MorphAttributes { position, ..default() }).collect();
    let mesh = mesh
        .with_morph_targets(targets)
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(vec![[0; 4]; 4]))
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![[1.0, 0.0, 0.0, 0.0]; 4]);
    let world = screen.app.world_mut();
    let (mesh, inverse_bindposes) =
        (world.add_asset(mesh), world.add_asset(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY])));
    let [_, _, last] = [(-2.0, [0.4, 0.0]), (0.0, [0.45, 1.0]), (2.0, [-0.4, f32::NAN])].map(|(x, weights)| {
        // The joint is clear of the snow, and doubles each shift in height.
        let joint = screen.spawn(Transform::from_xyz(x, 1.0, 0.0).with_scale(vec3(1.0, 2.0, 1.0)));
        let skin = SkinnedMesh { inverse_bindposes: inverse_bindposes.clone(), joints: vec![joint] };
        screen.spawn((LeavesPrints, Mesh3d(mesh.clone()), skin, MeshMorphWeights::Value { weights: weights.into() }))
    });
    assert_depths(&mut screen, &[(-2.0, 0.1), (-1.7, 0.0), (0.0, 0.2), (0.3, 0.2), (0.5, 0.0), (2.0, 0.0)]);
    screen.app.world_mut().entity_mut(last).insert(MeshMorphWeights::Value { weights: vec![0.375] });
    assert_depths(&mut screen, &[(2.0, 0.05)]);
}

#[test]
fn a_mirrored_mesh_prints_and_a_child_with_its_own_load_keeps_it() {
    let mut screen = snowfield();
    let slab = Mesh::from(Cuboid::new(1.0, 0.2, 0.4)).translated_by(vec3(2.0, 0.2, 0.0));
    let slab = Mesh3d(screen.app.world_mut().add_asset(slab));
    let mirrored = screen.spawn((LeavesPrints, slab.clone(), Transform::from_scale(vec3(-1.0, 1.0, 1.0))));
    let load = PrintLoad::new(Load::new(1000.0, 0.4, 0.4));
    screen.spawn((LeavesPrints, slab, load, Transform::from_xyz(-2.0, 0.0, 0.0), ChildOf(mirrored)));
    assert_depths(&mut screen, &[(-2.0, 0.2), (0.0, crate::ground::SLAB_SINKAGE), (2.0, 0.0)]);
}
