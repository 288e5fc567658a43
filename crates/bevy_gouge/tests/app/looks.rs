//! Soils, stains, water, glints and normal maps in Bevy's PBR.

use bevy::asset::RenderAssetUsages;
use bevy::camera::ScalingMode;
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass, NormalPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::DirectionalLightShadowMap;
use bevy::pbr::DefaultOpaqueRendererMethod;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_gouge::prelude::*;
use gouge::{Brush, Heightmap, Soil};

use crate::screen::Screen;

/// The colours at x = -3, -1 and 3.
fn colours(screen: &mut Screen) -> [[u8; 4]; 3] {
    screen.run(4);
    let picture = screen.picture();
    [8, 24, 56].map(|x| picture.pixel([x, 4]).unwrap())
}

#[test]
fn soils_a_late_stain_and_a_rising_flood_all_show() {
    let mut screen = Screen::new([64, 8]);
    let east = Heightmap::from_fn([10, 2], |[x, _]| f32::from(x >= 5)).unwrap();
    let field = SoftGround::builder([8.0, 8.0]).origin([-4.0, 0.0, -4.0]).soil(Soil::SNOW).soil_where(Soil::SAND, east);
    let ground = screen.spawn(Ground::new(field.build().unwrap()));
    let scaling_mode = ScalingMode::Fixed { width: 8.0, height: 1.0 };
    let lens = OrthographicProjection { scaling_mode, far: 10.0, ..OrthographicProjection::default_3d() };
    let eye = |y: f32| Transform::from_xyz(0.0, y, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
    let camera =
        screen.spawn((Camera3d::default(), screen.target(), Projection::from(lens), eye(2.0), Tonemapping::None));
    let sun = DirectionalLight { illuminance: 3000.0, ..default() };
    screen.spawn((sun, Transform::from_xyz(-1.0, 1.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y)));

    let [snow, _, sand] = colours(&mut screen);
    assert!(snow[2] >= snow[0] && snow[0] > 150 && sand[0] > sand[2] + 40, "{snow:?} {sand:?}");

    let world = screen.app.world_mut();
    world.get_mut::<Ground>(ground).unwrap().stain(&Brush::circle(30), [-1.0, 0.0], [160, 0, 0, 255]).unwrap();
    let [clean, stained, _] = colours(&mut screen);
    assert!(clean == snow && stained[0] / 2 > stained[1], "{clean:?} {stained:?}");

    // From here the ground is past the far plane, so only boxes that cover the flood are drawn.
    let world = screen.app.world_mut();
    world.entity_mut(camera).insert(eye(22.0));
    world.get_mut::<Ground>(ground).unwrap().set_water_level(Some(20.0)).unwrap();
    let flooded = colours(&mut screen);
    assert!(flooded.iter().all(|[red, green, ..]| *green > red + 15), "{flooded:?}");
}

/// A camera that looks straight down on a square of this side about the origin.
fn look_down(screen: &mut Screen, side: f32) -> Entity {
    let scaling_mode = ScalingMode::Fixed { width: side, height: side };
    let lens = Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() });
    let eye = Transform::from_xyz(0.0, 2.0, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
    screen.spawn((Camera3d::default(), screen.target(), lens, eye, Tonemapping::None, Msaa::Off))
}

fn defer(screen: &mut Screen, camera: Entity, ground: Entity) {
    let world = screen.app.world_mut();
    world.insert_resource(DefaultOpaqueRendererMethod::deferred());
    world.entity_mut(camera).remove::<NormalPrepass>().insert((DepthPrepass, DeferredPrepass));
    // Bevy chooses a material's method when it is bound.
    let level = world.get::<Ground>(ground).unwrap().clone();
    world.entity_mut(ground).insert(level);
}

#[test]
fn a_normal_map_tilts_the_ground_as_it_does_bevys_plane() {
    let mut screen = Screen::new([16, 16]);
    let camera = look_down(&mut screen, 4.0);
    let sun = screen.spawn(DirectionalLight { illuminance: 2500.0, ..default() });
    // The ground is the picture's left half, and the plane its right. The map leans 30 degrees to +u and to its top.
    let ground = screen.spawn(Ground::new(SoftGround::builder([2.0, 4.0]).origin([-2.0, 0.0, -2.0]).build().unwrap()));
    let (texel, format) = ([185, 185, 226, 255], TextureFormat::Rgba8Unorm);
    let map = Image::new_fill(Extent3d::default(), TextureDimension::D2, &texel, format, RenderAssetUsages::default());
    let world = screen.app.world_mut();
    let normal_map_texture = Some(world.add_asset(map));
    let base =
        StandardMaterial { normal_map_texture, perceptual_roughness: 1.0, base_color: Color::WHITE, ..default() };
    let material: Handle<GroundMaterial> =
        world.add_asset(GroundMaterial { base: base.clone(), extension: GroundLook::new(ground) });
    world.entity_mut(ground).insert(MeshMaterial3d(material));
    let plane = Mesh::from(Plane3d::new(Vec3::Y, vec2(1.0, 2.0)));
    let plane = plane.with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, vec![[1.0, 0.0, 0.0, 1.0]; 4]);
    let plane = (Mesh3d(world.add_asset(plane)), MeshMaterial3d::<StandardMaterial>(world.add_asset(base)));
    screen.spawn((plane, Transform::from_xyz(1.0, 0.0, 0.0)));

    let compare = |screen: &mut Screen, pass: &str| {
        for from in [Vec3::X, Vec3::NEG_X, Vec3::Z] {
            screen.app.world_mut().entity_mut(sun).insert(Transform::default().looking_to(-from - Vec3::Y, Vec3::Y));
            screen.run(3);
            let picture = screen.picture();
            let mean = |left: u32| {
                (0..96).map(|i| u32::from(picture.pixel([left + i % 6, i / 6]).unwrap()[2])).sum::<u32>() / 96
            };
            assert!(mean(9) > 40 && mean(1).abs_diff(mean(9)) < 12, "{} for {}, {pass}, from {from}", mean(1), mean(9));
        }
    };
    compare(&mut screen, "forward");
    screen.app.world_mut().entity_mut(camera).insert((DepthPrepass, NormalPrepass));
    compare(&mut screen, "with a prepass");
    defer(&mut screen, camera, ground);
    compare(&mut screen, "deferred");
}

#[test]
fn snow_glints_in_the_sun_and_not_in_shade_nor_on_sand() {
    let mut screen = Screen::new([128, 128]);
    screen.app.insert_resource(DirectionalLightShadowMap { size: 256 });
    let camera = look_down(&mut screen, 1.0);
    let level =
        |soil| Ground::new(SoftGround::builder([2.0, 2.0]).origin([-1.0, 0.0, -1.0]).soil(soil).build().unwrap());
    let ground = screen.spawn(level(Soil::SNOW));
    let sun = DirectionalLight { illuminance: 1200.0, shadow_maps_enabled: true, ..default() };
    let cascades =
        bevy::light::CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 3.0, ..default() }.build();
    screen.spawn((sun, cascades, Transform::default().looking_to(vec3(0.0, -1.0, 1.0), Vec3::Y)));
    // Out of sight, it shades the picture's right half.
    let world = screen.app.world_mut();
    let wall = (
        Mesh3d(world.add_asset(Cuboid::new(2.0, 3.0, 0.1))),
        MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::WHITE)),
    );
    screen.spawn((wall, Transform::from_xyz(1.0, 1.5, -1.0)));

    // In each half, the pixels that are much brighter than its mean.
    let glints = |screen: &mut Screen| {
        screen.run(4);
        let picture = screen.picture();
        [4, 74].map(|left| {
            let reds =
                Vec::from_iter((0..50 * 128).map(|i| u32::from(picture.pixel([left + i % 50, i / 50]).unwrap()[0])));
            let mean = reds.iter().sum::<u32>() / reds.len() as u32;
            assert!(mean > 20);
            reds.iter().filter(|&&red| red > mean * 4 / 3).count()
        })
    };
    let forward = glints(&mut screen);
    defer(&mut screen, camera, ground);
    let deferred = glints(&mut screen);
    assert!(
        [forward, deferred].iter().all(|&[sun, shade]| (4..64).contains(&sun) && shade == 0),
        "{forward:?} {deferred:?}"
    );
    screen.app.world_mut().entity_mut(ground).insert(level(Soil::SAND));
    assert_eq!(glints(&mut screen), [0, 0]);
}
