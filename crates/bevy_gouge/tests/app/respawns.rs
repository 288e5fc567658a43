//! A drawn ground that is respawned, disabled, or given another's material.

use bevy::ecs::entity_disabling::Disabled;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy_gouge::prelude::*;

use crate::ground::drawn::{SIZE, assert_shadowed_trench, columns, overhead, overhead_in, settle, trenched};
use crate::ground::{depth, field};
use crate::log;
use crate::screen::Screen;

/// A game's own extension, which hides the ground's look one level down.
#[derive(Asset, AsBindGroup, Clone, Reflect)]
struct Own {}

impl MaterialExtension for Own {}

type Nested = ExtendedMaterial<GroundMaterial, Own>;

fn matt(ground: Entity) -> GroundMaterial {
    let base = StandardMaterial { perceptual_roughness: 0.85, reflectance: 0.25, ..default() };
    GroundMaterial { base, extension: GroundLook::new(ground) }
}

#[test]
fn a_material_draws_whichever_ground_wears_it() {
    let screen = Screen::with(SIZE, |app| _ = app.add_plugins(GroundMaterialPlugin::<Nested>::default()));
    let (mut screen, first) = overhead_in(screen, field().into(), ());
    let material =
        MeshMaterial3d::<Nested>(screen.app.world_mut().add_asset(Nested { base: matt(first), extension: Own {} }));
    screen.app.world_mut().entity_mut(first).insert(material.clone());
    screen.run(3);
    screen.app.world_mut().despawn(first);
    let second = screen.spawn((trenched(), material.clone()));
    assert_shadowed_trench(&mut screen);

    // Two at once, with a gap between them, in a material that was made for neither and is then changed.
    screen.app.world_mut().despawn(second);
    for x in [-2.0, 0.5] {
        screen.spawn((
            Ground::new(SoftGround::builder([1.5, 2.0]).origin([x, 0.0, -1.0]).build().unwrap()),
            material.clone(),
        ));
    }
    let red = columns(&mut screen);
    assert!(red(-1.0) > 100 && red(0.0) == 0 && red(1.0) > 100, "{:?}", [-1.0, 0.0, 1.0].map(&red));
    screen.app.world_mut().resource_mut::<Assets<Nested>>().get_mut(&material).unwrap().base.base.base_color =
        Color::BLACK;
    let red = columns(&mut screen);
    assert!(red(-1.0) < 50 && red(1.0) < 50, "{:?}", [-1.0, 1.0].map(&red));
}

#[test]
fn prints_of_a_despawned_ground_are_logged_once() {
    type Grass = ExtendedMaterial<StandardMaterial, Prints>;
    let mut screen = Screen::with([8, 8], |app| _ = app.add_plugins(GroundMaterialPlugin::<Grass>::default()));
    let ground = screen.spawn(());
    let _held = screen.app.world_mut().add_asset::<Grass>(Grass { base: default(), extension: Prints::new(ground) });
    screen.run(3);
    assert_eq!(log::lines_with(&["`Prints`", "despawned"]), 0);
    screen.app.world_mut().despawn(ground);
    screen.run(4);
    assert_eq!(log::lines_with(&["`Prints`", "despawned"]), 1);
}

#[test]
fn a_disabled_ground_is_not_drawn_and_is_up_to_date_when_it_comes_back() {
    let (mut screen, ground) = overhead(field().into(), ());
    screen.run(3);
    screen.app.world_mut().entity_mut(ground).insert(Disabled);
    let while_disabled = columns(&mut screen)(0.0);
    let mut entity = screen.app.world_mut().entity_mut(ground);
    entity.get_mut::<Ground>().unwrap().press(&Shape::cuboid([0.8, 0.5, 3.0]), [0.0, 0.55, 0.0]).unwrap();
    entity.remove::<Disabled>();
    let red = columns(&mut screen);
    assert!(while_disabled == 0 && red(-0.5) * 3 < red(1.2) * 2, "{while_disabled}, then {:?}", [-0.5, 1.2].map(red));
}

#[test]
fn a_ground_is_drawn_after_it_is_put_back_and_after_every_mesh_is_despawned() {
    let (mut screen, ground) = overhead(field().into(), ());
    screen.run(3);
    let world = screen.app.world_mut();
    world.commands().entity(ground).remove::<Ground>().insert(trenched());
    world.flush();
    assert_shadowed_trench(&mut screen);

    let world = screen.app.world_mut();
    for mesh in Vec::from_iter(world.query_filtered::<Entity, With<Mesh3d>>().iter(world)) {
        world.despawn(mesh);
    }
    assert_shadowed_trench(&mut screen);

    // A standard material is the base of the ground's own, and its alpha counts.
    let clear = StandardMaterial { base_color: Color::NONE, alpha_mode: AlphaMode::Mask(0.5), ..default() };
    let clear = MeshMaterial3d::<StandardMaterial>(screen.app.world_mut().add_asset(clear));
    screen.app.world_mut().entity_mut(ground).insert(clear);
    assert_eq!(columns(&mut screen)(1.2), 0);
}

#[test]
fn a_print_on_its_way_back_outlives_the_disabling_of_its_ground() {
    let mut screen = Screen::new([8, 8]);
    let ground = screen.spawn(Ground::new(field()));
    screen.run(2);
    let cube = Mesh3d(screen.app.world_mut().add_asset(Cuboid::from_length(0.5)));
    let cube = screen.spawn((LeavesPrints, cube, Transform::from_xyz(0.0, 0.45, 0.0)));
    screen.run(1);
    screen.app.world_mut().despawn(cube);
    screen.app.world_mut().entity_mut(ground).insert(Disabled);
    settle(&mut screen);
    screen.app.world_mut().entity_mut(ground).remove::<Disabled>();
    screen.run(1);
    assert!((depth(&mut screen.app, 0.0, 0.0).unwrap() - 0.1).abs() < 0.002);
}
