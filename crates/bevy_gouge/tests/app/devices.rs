//! Devices with low limits, and one that is lost.

use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::DirectionalLightShadowMap;
use bevy::pbr::{DefaultOpaqueRendererMethod, ScreenSpaceAmbientOcclusion};
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::PollType;
use bevy::render::renderer::RenderDevice;
use bevy::render::settings::{WgpuFeatures, WgpuLimits, WgpuSettings};
use bevy_gouge::prelude::*;

use crate::ground::drawn::{SIZE, assert_shadowed_trench, overhead_in, settle, trenched};
use crate::ground::field;
use crate::log;
use crate::pixel::{SOIL, deform, slab};
use crate::screen::{Screen, limited};

fn dim_sky(screen: &mut Screen) -> EnvironmentMapLight {
    let sky =
        EnvironmentMapLight::solid_color(&mut screen.app.world_mut().resource_mut::<Assets<Image>>(), Color::WHITE);
    EnvironmentMapLight { intensity: 50.0, ..sky }
}

const PREPASSES: (DepthPrepass, NormalPrepass, MotionVectorPrepass) =
    (DepthPrepass, NormalPrepass, MotionVectorPrepass);

#[test]
fn the_ground_fits_webgpus_limits_in_a_view_that_leaves_no_sampled_texture() {
    // Bevy's ambient occlusion itself needs one more storage texture than WebGPU promises, and one more format.
    let limits = WgpuLimits { max_storage_textures_per_shader_stage: 5, ..default() };
    let device = WgpuSettings { features: WgpuFeatures::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES, ..limited(limits) };
    let mut screen = Screen::on(device, SIZE, |_| {});
    let view = (PREPASSES, dim_sky(&mut screen), ScreenSpaceAmbientOcclusion::default());
    assert_shadowed_trench(&mut overhead_in(screen, trenched(), view).0);
}

#[test]
fn the_ground_fits_webgpus_limits_with_sorted_transparency_and_deferred() {
    let mut screen = Screen::on(limited(default()), SIZE, |_| {});
    let view = (PREPASSES, dim_sky(&mut screen), OrderIndependentTransparencySettings::default());
    let (mut screen, ground) = overhead_in(screen, trenched(), view);
    assert_shadowed_trench(&mut screen);

    let world = screen.app.world_mut();
    let camera = world.query_filtered::<Entity, With<Camera>>().single(world).unwrap();
    world.entity_mut(camera).remove::<NormalPrepass>().insert(DeferredPrepass);
    world.insert_resource(DefaultOpaqueRendererMethod::deferred());
    world.entity_mut(ground).insert(trenched());
    assert_shadowed_trench(&mut screen);
}

/// Hills of snow, textured sand and mud, with a rut, a flood and a late stain, from eye height.
fn varied_picture(device: WgpuSettings) -> gouge::Image {
    let mut screen = Screen::on(device, [96, 64], |_| {});
    let map =
        |size: [u32; 2], at: fn(f32, f32) -> f32| Heightmap::from_fn(size, |[x, z]| at(x as f32, z as f32)).unwrap();
    let mut land = SoftGround::builder([6.0, 6.0])
        .origin([-3.0, 0.0, -3.0])
        .heights(map([13, 9], |x, z| 0.15 * x.sin() + 0.1 * (1.3 * z).cos()))
        .depths(map([3, 4], |x, z| 0.15 + 0.03 * (x + z)))
        .soil_where(Soil::SAND, map([8, 3], |x, _| f32::from(x > 4.0)))
        .soil_where(Soil::MUD, map([8, 3], |x, _| f32::from(x < 3.0)))
        .build()
        .unwrap();
    land.press(&Shape::cuboid([2.5, 0.5, 0.15]), [0.0, 0.55, 0.8]).unwrap();
    land.set_water_level(Some(0.12)).unwrap();
    let bands = gouge::Image::from_fn([16, 8], |[x, y]| [200, 120 + 12 * y as u8, 100 + 8 * x as u8, 255]).unwrap();
    land.set_soil_textures(1, &GroundTexture::new(&bands, 4.0), &GroundTexture::new(&bands, 3.0)).unwrap();
    let ground = screen.spawn(Ground::new(land));
    let eye = Transform::from_xyz(0.0, 1.7, 2.8).looking_at(Vec3::ZERO, Vec3::Y);
    screen.spawn((Camera3d::default(), screen.target(), eye, Tonemapping::None, Msaa::Off));
    let sun = DirectionalLight { illuminance: 3000.0, ..default() };
    screen.spawn((sun, Transform::from_xyz(-2.0, 1.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y)));
    screen.run(2);
    screen
        .app
        .world_mut()
        .get_mut::<Ground>(ground)
        .unwrap()
        .stain(&Brush::circle(20), [0.0, 0.0], [160, 0, 0, 255])
        .unwrap();
    screen.run(4);
    screen.picture()
}

#[test]
fn the_ground_looks_the_same_without_samplers() {
    let [sampled, unsampled] = [default(), limited(default())].map(varied_picture);
    let differences = Vec::from_iter(sampled.as_rgba().iter().zip(unsampled.as_rgba()).map(|(a, b)| a.abs_diff(*b)));
    let lit = sampled.as_rgba().iter().step_by(4).filter(|&&red| red > 40).count();
    let (far_off, total) = (
        differences.iter().filter(|&&by| by > 12).count(),
        differences.iter().map(|&by| usize::from(by)).sum::<usize>(),
    );
    assert!(
        lit > 3000 && far_off < lit / 100 && total < 2 * lit,
        "{lit} are lit, {far_off} far off, and {total} in all"
    );
}

/// Adds land that has just been blasted, and a snowy ground that a cube stands in.
fn spawn_everything(screen: &mut Screen) -> Entity {
    screen.app.insert_resource(DirectionalLightShadowMap { size: 64 });
    let eye = Transform::from_xyz(0.0, 2.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y);
    screen.spawn((Camera3d::default(), screen.target(), eye, Tonemapping::None, Msaa::Off));
    screen.spawn((Camera2d, Camera { order: 1, ..default() }, screen.target(), Msaa::Off));
    screen.spawn(slab([16, 16]));
    deform(&mut screen.app, |deform| _ = deform.carve(Brush::circle(2), vec2(6.0, -6.0)).debris());
    let cube = screen.app.world_mut().add_asset(Cuboid::from_length(0.5));
    screen.spawn((LeavesPrints, Mesh3d(cube), Transform::from_xyz(0.0, 0.45, 0.0)));
    let mut snow = field();
    snow.set_weather(Weather::CLEAR.snowfall(0.005)).unwrap();
    screen.spawn(Ground::new(snow))
}

#[test]
fn a_device_with_no_storage_textures_draws_pixel_terrain_and_logs_why_not_the_ground() {
    let limits = WgpuLimits { max_storage_textures_per_shader_stage: 0, ..default() };
    let mut screen = Screen::on(limited(limits), [16, 16], |_| {});
    spawn_everything(&mut screen);
    screen.run(4);
    assert_eq!(screen.picture().pixel([1, 1]), Some(SOIL));
    assert_eq!(log::lines_with(&["cannot be drawn", "storage_textures", "limit is 0"]), 1);
}

/// Bevy decides once in a process whether there are storage buffers, so this device needs one to itself.
#[test]
fn a_device_with_webgl2s_limits_draws_pixel_terrain_and_logs_what_needs_compute() {
    let mut alone = std::process::Command::new(std::env::current_exe().unwrap());
    let ran = alone.args(["--ignored", "--exact", "devices::alone_with_webgl2s_limits"]).output().unwrap();
    let said = String::from_utf8_lossy(&ran.stdout);
    assert!(said.contains("1 passed"), "{said}{}", String::from_utf8_lossy(&ran.stderr));
}

#[test]
#[ignore = "the test above runs it, in a process of its own"]
fn alone_with_webgl2s_limits() {
    let mut screen = Screen::on(limited(WgpuLimits::downlevel_webgl2_defaults()), [16, 16], |_| {});
    let ground = spawn_everything(&mut screen);
    screen.app.world_mut().entity_mut(ground).insert(AwaitCaptures);
    screen.run(4);
    assert_eq!(screen.picture().pixel([1, 1]), Some(SOIL));
    assert!(!screen.app.world().entity(ground).contains::<AwaitCaptures>());
    assert_eq!(log::lines_with(&["the ground", "cannot be drawn", "need compute"]), 1);
    assert_eq!(log::lines_with(&["the terrain", "is not drawn"]), 0);
}

#[test]
fn a_game_goes_on_and_can_save_when_its_device_is_lost_for_good() {
    let mut screen = Screen::new([16, 16]);
    screen.app.insert_resource(RenderErrorHandler(|_, _, _| RenderErrorPolicy::StopRendering));
    let ground = spawn_everything(&mut screen);
    // Bevy's own read-backs panic if they end after the loss.
    settle(&mut screen);
    let device = screen.app.world().resource::<RenderDevice>().wgpu_device().clone();
    device.destroy();
    _ = device.poll(PollType::wait_indefinitely());
    screen.app.world_mut().entity_mut(ground).insert(AwaitCaptures);
    screen.run(5);
    assert!(!screen.app.world().entity(ground).contains::<AwaitCaptures>());
}
