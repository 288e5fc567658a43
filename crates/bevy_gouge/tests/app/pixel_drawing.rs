//! Pixel terrain as cameras see it. Each screen is 64 pixels a side, with the world's origin at (32, 32).

use std::time::Duration;

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CompositingSpace, Hdr, Viewport};
use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::RenderDevice;
use bevy::render::{RenderApp, RenderStartup};
use bevy::time::TimeUpdateStrategy;
use bevy_gouge::prelude::*;

use crate::pixel::{SOIL, deform, slab};
use crate::screen::Screen;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const RED: [u8; 4] = [255, 0, 0, 255];

fn screen() -> (Screen, Entity) {
    let mut screen = Screen::new([64, 64]);
    let camera = screen.spawn((Camera2d, screen.target(), Msaa::Off));
    screen.run(2);
    (screen, camera)
}

fn insert(screen: &mut Screen, entity: Entity, bundle: impl Bundle) {
    screen.app.world_mut().entity_mut(entity).insert(bundle);
}

#[track_caller]
fn assert_shows(screen: &mut Screen, expected: &[([u32; 2], [u8; 4])]) {
    screen.run(2);
    let picture = screen.picture();
    for &(at, colour) in expected {
        let found = picture.pixel(at).unwrap();
        assert!((0..4).all(|i| found[i].abs_diff(colour[i]) <= 1), "{at:?} is {found:?}, not {colour:?}");
    }
}

#[test]
fn a_carve_changes_the_drawn_pixels_in_every_kind_of_pass() {
    let (mut screen, camera) = screen();
    let terrain = screen.spawn(slab([64, 64]));
    assert_shows(&mut screen, &[([20, 12], SOIL)]);
    deform(&mut screen.app, |deform| _ = deform.carve(Brush::circle(9), Spot::Viewport(vec2(20.5, 12.5))));
    let hole = |x: u32, y: u32| (x as i32 - 20).pow(2) + (y as i32 - 12).pow(2) <= 81;
    let every = (0..64).flat_map(|x| (0..64).map(move |y| ([x, y], if hole(x, y) { BLACK } else { SOIL })));
    let expected: Vec<_> = every.collect();
    assert_shows(&mut screen, &expected);

    insert(&mut screen, camera, (Hdr, Msaa::Sample4));
    assert_shows(&mut screen, &expected);
    screen.app.world_mut().entity_mut(camera).remove::<Hdr>().insert(CompositingSpace::Srgb);
    assert_shows(&mut screen, &expected);

    screen.app.world_mut().despawn(terrain);
    assert_shows(&mut screen, &[([50, 50], BLACK)]);
}

#[test]
fn terrain_is_sorted_with_sprites_and_opaque_meshes_by_z() {
    let (mut screen, _) = screen();
    screen.spawn((slab([64, 64]), Transform::from_xyz(0.0, 0.0, 5.0)));
    let red = Color::srgb(1.0, 0.0, 0.0);
    let mesh = screen.app.world_mut().add_asset::<Mesh>(Rectangle::new(16.0, 16.0));
    let material = screen.app.world_mut().add_asset::<ColorMaterial>(red);
    for (x, z) in [(-16.0, 4.0), (16.0, 6.0)] {
        screen.spawn((Sprite::from_color(red, Vec2::splat(16.0)), Transform::from_xyz(x, 16.0, z)));
        screen.spawn((Mesh2d(mesh.clone()), MeshMaterial2d(material.clone()), Transform::from_xyz(x, -16.0, z)));
    }
    screen.run(5);
    assert_shows(&mut screen, &[([16, 16], SOIL), ([48, 16], RED), ([16, 48], SOIL), ([48, 48], RED)]);
    deform(&mut screen.app, |deform| _ = deform.carve(Brush::rectangle([8, 64]), vec2(-16.0, 0.0)));
    assert_shows(&mut screen, &[([16, 16], RED), ([16, 48], RED), ([16, 32], BLACK), ([10, 16], SOIL)]);
}

#[test]
fn terrain_follows_its_transform_visibility_and_layers_for_each_camera() {
    let (mut screen, left) = screen();
    let half = |order: u32| Camera {
        order: order as isize,
        viewport: Some(Viewport { physical_position: uvec2(32 * order, 0), physical_size: uvec2(32, 64), ..default() }),
        ..default()
    };
    insert(&mut screen, left, half(0));
    screen.spawn((Camera2d, screen.target(), Msaa::Off, half(1), RenderLayers::from_layers(&[0, 1])));
    // Only its top left quarter is land. Stretched, and turned to the left, that is 8 by 24 at the bottom left.
    let mut terrain = Terrain::new(PixelTerrain::blank([16, 16]).unwrap());
    terrain.fill(&Brush::rectangle([8, 8]), [4, 4], SOIL);
    let turned = Transform::from_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    let terrain = screen.spawn((terrain, turned.with_scale(vec3(3.0, 1.0, 1.0))));
    let around = [[12, 28], [19, 44], [5, 44], [12, 59]].map(|at| (at, BLACK));
    assert_shows(&mut screen, &[&[([12, 36], SOIL), ([12, 52], SOIL), ([44, 52], SOIL)], &around[..]].concat());

    insert(&mut screen, terrain, RenderLayers::layer(1));
    assert_shows(&mut screen, &[([12, 52], BLACK), ([44, 52], SOIL)]);
    insert(&mut screen, terrain, Visibility::Hidden);
    assert_shows(&mut screen, &[([44, 52], BLACK)]);
}

#[test]
fn edits_are_still_drawn_after_the_renderer_starts_again() {
    let (mut screen, _) = screen();
    screen.spawn(slab([64, 64]));
    deform(&mut screen.app, |deform| _ = deform.carve(Brush::circle(9), Vec2::ZERO));
    screen.run(2);
    screen.app.sub_app_mut(RenderApp).world_mut().run_schedule(RenderStartup);
    assert_shows(&mut screen, &[([32, 32], BLACK), ([5, 5], SOIL)]);
}

#[test]
fn debris_flies_from_a_carve_that_asks_for_it() {
    let (mut screen, _) = screen();
    screen.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    let mut lit_after = |debris: bool| {
        screen.spawn(slab([16, 16]));
        deform(&mut screen.app, move |deform| {
            let edit = deform.carve(Brush::circle(20), Vec2::ZERO);
            _ = debris.then(|| edit.debris());
        });
        screen.run(4);
        let picture = screen.picture();
        let outside = |&[x, y]: &[u32; 2]| !(24..40).contains(&x) || !(24..40).contains(&y);
        let places = (0..64).flat_map(|x| (0..64).map(move |y| [x, y]));
        places.filter(outside).filter(|&at| picture.pixel(at) != Some(BLACK)).count()
    };
    assert_eq!(lit_after(false), 0);
    let lit = lit_after(true);
    assert!((40..=256).contains(&lit), "{lit}");
}

#[test]
fn despawning_frees_the_gpu_memory_of_land_and_debris() {
    let (mut screen, _) = screen();
    let allocated = |screen: &mut Screen| {
        screen.run(3);
        let device = screen.app.world().resource::<RenderDevice>();
        device.poll(PollType::wait_indefinitely()).unwrap();
        device.wgpu_device().generate_allocator_report().expect("the backend reports memory").total_allocated_bytes
    };
    let before = allocated(&mut screen);
    let terrain = screen.spawn(slab([1024, 1024]));
    let land = allocated(&mut screen);
    deform(&mut screen.app, |deform| _ = deform.carve(Brush::circle(4), Vec2::ZERO).debris());
    let debris = allocated(&mut screen);
    screen.app.world_mut().despawn(terrain);
    let after = allocated(&mut screen);
    assert!(land > before + (4 << 20) && debris > land + (5 << 20), "{before}, {land}, {debris}");
    assert!(after < before + (32 << 10), "{before}, then {after}");
}
