//! Soft ground: presses on a server, then captures and drawing.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_gouge::prelude::*;

/// The top of the snow, whose bare ground is at 0.
pub const TOP: f32 = 0.3;

pub fn field() -> SoftGround {
    SoftGround::builder([8.0, 8.0]).origin([-4.0, 0.0, -4.0]).depth(TOP).build().unwrap()
}

pub fn depth(app: &mut App, x: f32, z: f32) -> Option<f32> {
    app.world_mut().run_system_once(move |grounds: GroundQuery| grounds.depth(Vec2::new(x, z))).unwrap()
}

pub fn put(app: &mut App, entity: Entity, x: f32, y: f32, z: f32) {
    app.world_mut().entity_mut(entity).insert(Transform::from_xyz(x, y, z));
    app.update();
}

#[test]
fn a_source_makes_ground_once_its_maps_exist_and_again_only_when_one_changes() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), GougePlugin));
    let map = app.world().resource::<Assets<Heights>>().reserve_handle();
    let make = |[heights]: [Heightmap; 1]| SoftGround::builder([8.0, 8.0]).heights(heights.scaled(2.0, 0.0)?).build();
    let entity = app.world_mut().spawn(GroundSource::new([map.clone()], make)).id();
    app.update();
    assert!(app.world().get::<Ground>(entity).is_none());
    // The last is too large to double, and leaves the ground as it was.
    for (sample, bare, kept) in [(1.0, 2.0, false), (3.0, 6.0, false), (f32::MAX, 6.0, true)] {
        let heights = Heightmap::from_samples([1, 1], [sample]).unwrap();
        app.world_mut().resource_mut::<Assets<Heights>>().insert(&map, heights.into()).unwrap();
        app.update();
        let mut ground = app.world_mut().get_mut::<Ground>(entity).unwrap();
        assert_eq!((ground.bare_height([4.0, 4.0]), ground.name() == "played"), (Some(bare), kept));
        ground.set_name("played");
        app.update();
        assert_eq!(app.world().get::<Ground>(entity).unwrap().name(), "played");
    }
    let ball =
        |grounds: GroundQuery| grounds.rest_height(&Shape::sphere(0.5), &Transform::from_xyz(4.0, 0.0, 4.0), 0.0);
    assert!((app.world_mut().run_system_once(ball).unwrap().unwrap().unwrap() - 6.8).abs() < 1e-3);
}

#[test]
fn a_server_sweeps_presses_except_over_a_teleport_or_a_bad_pose() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, GougePlugin));
    app.world_mut().spawn(Ground::new(field()));
    let ball = app.world_mut().spawn(Presses::new(Shape::sphere(0.25))).id();
    put(&mut app, ball, -3.0, 0.4, 0.0);
    put(&mut app, ball, -1.0, 0.4, 0.0);
    app.world_mut().get_mut::<Presses>(ball).unwrap().teleport();
    put(&mut app, ball, 1.0, 0.4, 0.0);
    put(&mut app, ball, f32::NAN, 0.4, 0.0);
    put(&mut app, ball, 3.0, 0.4, 0.0);
    for (x, expected) in [(-2.0, 0.15), (0.0, 0.0), (1.0, 0.15), (2.0, 0.0), (3.0, 0.15)] {
        assert!((depth(&mut app, x, 0.0).unwrap() - expected).abs() < 0.005, "at {x}");
    }
    assert_eq!(depth(&mut app, 5.0, 0.0), None);
    let down = |grounds: GroundQuery| grounds.ray_cast(Vec3::new(-2.0, 2.0, 0.0), Vec3::NEG_Y, 9.0);
    let hit = app.world_mut().run_system_once(down).unwrap();
    assert!((hit.unwrap().1.distance() - 1.85).abs() < 0.01);
}

/// By Bekker's law for snow, under 1000 N on 1 by 0.4 m.
pub const SLAB_SINKAGE: f32 = 0.0632;

#[test]
fn a_loaded_press_sinks_as_far_as_the_query_says() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, GougePlugin));
    app.world_mut().spawn(Ground::new(field()));
    let slab = app.world_mut().spawn(Presses::new(Shape::cuboid([0.5, 0.1, 0.2])).load(1000.0)).id();
    app.update();
    let ask = |grounds: GroundQuery| grounds.sinkage(Vec2::ZERO, Load::new(1000.0, 0.4, 0.4)).unwrap();
    for found in [app.world_mut().run_system_once(ask).unwrap(), depth(&mut app, 0.0, 0.0)] {
        assert!((found.unwrap() - SLAB_SINKAGE).abs() < 2e-4, "{found:?}");
    }
    app.world_mut().get_mut::<Presses>(slab).unwrap().set_load(None);
    app.update();
    assert!(depth(&mut app, 0.0, 0.0) > Some(TOP - 2e-4));
}

#[cfg(feature = "3d")]
pub mod drawn {
    use bevy::camera::ScalingMode;
    use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass};
    use bevy::core_pipeline::tonemapping::Tonemapping;
    use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap};
    use bevy::mesh::VertexAttributeValues;
    use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
    use bevy::pbr::{DefaultOpaqueRendererMethod, ExtendedMaterial};
    use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
    use bevy::render::render_resource::{AsBindGroup, PollType};
    use bevy::render::renderer::RenderDevice;
    use bevy::shader::ShaderRef;

    use super::*;
    use crate::screen::Screen;

    /// Runs frames to their end on the GPU, so that their captures are merged.
    pub fn settle(screen: &mut Screen) {
        for _ in 0..5 {
            screen.run(1);
            screen.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
        }
    }

    /// A slab 1 by 0.4 m that rests 2 m up. Its left end follows one joint, and its right the other.
    fn slab(screen: &mut Screen, joints: [Transform; 2]) -> Entity {
        let mesh = Mesh::from(Cuboid::new(1.0, 0.2, 0.4)).translated_by(Vec3::Y * 2.1);
        let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
        let weights: Vec<_> = positions.iter().map(|p| [0.5 - p[0], 0.5 + p[0], 0.0, 0.0]).collect();
        let indices = VertexAttributeValues::Uint16x4(vec![[0, 1, 0, 0]; weights.len()]);
        let mesh = mesh
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, indices)
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights);
        let world = screen.app.world_mut();
        let inverses = SkinnedMeshInverseBindposes::from(vec![Mat4::from_translation(Vec3::Y * -2.0); 2]);
        let (mesh, inverse_bindposes) = (world.add_asset(mesh), world.add_asset(inverses));
        let root = screen.spawn((LeavesPrints, Visibility::default()));
        let joints = joints.map(|joint| screen.spawn((joint, ChildOf(root)))).to_vec();
        screen.spawn((Mesh3d(mesh), SkinnedMesh { inverse_bindposes, joints }, ChildOf(root)));
        root
    }

    #[test]
    fn a_skinned_mesh_prints_its_posed_underside() {
        let mut screen = Screen::new([8, 8]);
        screen.spawn(Ground::new(field()));
        // The underside runs from (-0.7, 0.05) to (0.9, 0.25).
        slab(&mut screen, [Transform::from_xyz(-0.2, 0.05, 0.1), Transform::from_xyz(0.4, 0.25, 0.1)]);
        settle(&mut screen);
        for (x, z) in (-12..=12).flat_map(|i| (-4..=5).map(move |j| (i as f32 * 0.1 + 0.05, j as f32 * 0.1 + 0.05))) {
            let under = (-0.7..0.9).contains(&x) && (-0.1..0.3).contains(&z);
            let expected = if under { TOP - 0.05 - 0.2 * (x + 0.7) / 1.6 } else { 0.0 };
            let found = depth(&mut screen.app, x, z).unwrap();
            assert!((found - expected).abs() < 0.002, "{found} for {expected} at {x}, {z}");
        }
    }

    #[test]
    fn a_loaded_mesh_prints_no_deeper_than_it_sinks() {
        let mut screen = Screen::new([8, 8]);
        screen.spawn(Ground::new(field()));
        let root = slab(&mut screen, [Transform::IDENTITY; 2]);
        screen.app.world_mut().entity_mut(root).insert(PrintLoad::new(Load::new(1000.0, 0.4, 0.4)));
        settle(&mut screen);
        assert!((depth(&mut screen.app, 0.0, 0.0).unwrap() - SLAB_SINKAGE).abs() < 2e-4);
    }

    /// The scene that `gouge run` needs to stand the same slab, with the same joints, at (4, 4).
    fn write_slab_scene(folder: &std::path::Path, [left, right]: [Vec3; 2]) {
        let corners = Mesh::from(Cuboid::new(1.0, 0.2, 0.4)).translated_by(Vec3::Y * 0.1).with_duplicated_vertices();
        let corners = corners.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
        let weights = corners.iter().flat_map(|p| [0.5 - p[0], 0.5 + p[0], 0.0, 0.0]);
        let floats = corners.iter().flatten().copied().chain(weights).flat_map(f32::to_le_bytes);
        std::fs::write(folder.join("slab.bin"), Vec::from_iter(floats.chain([0, 1, 0, 0].repeat(36)))).unwrap();
        let gltf = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2]}], "skins": [{"joints": [1, 2]}],
        "nodes": [{"mesh": 0, "skin": 0}, {"translation": LEFT}, {"translation": RIGHT}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 2}}]}],
        "buffers": [{"uri": "slab.bin", "byteLength": 1152}], "bufferViews": [{"buffer": 0, "byteLength": 1152}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3", "min": [-0.5, 0, -0.2], "max": [0.5, 0.2, 0.2]},
            {"bufferView": 0, "byteOffset": 432, "componentType": 5126, "count": 36, "type": "VEC4"},
            {"bufferView": 0, "byteOffset": 1008, "componentType": 5121, "count": 36, "type": "VEC4"}]}"#;
        std::fs::write(
            folder.join("slab.gltf"),
            gltf.replace("LEFT", &left.to_string()).replace("RIGHT", &right.to_string()),
        )
        .unwrap();
        let scene = "ground = { size = [8, 8], depth = 0.3 }\ncamera = { size = [16, 16] }\nprobe = { texels = [140, 170, 120, 60] }
        [[actor]]\nmodel = 'slab.gltf'\npath = [[0, 4, 0, 4]]";
        std::fs::write(folder.join("scene.toml"), scene).unwrap();
    }

    /// This runs the `gouge` binary, which `cargo test --workspace` builds beside the test's folder.
    #[test]
    fn a_skinned_meshs_prints_match_those_of_gouge_run() {
        let (joints, folder) =
            ([Vec3::new(-0.203, 0.05, -0.107), Vec3::new(0.411, 0.25, 0.193)], tempfile::tempdir().unwrap());
        write_slab_scene(folder.path(), joints);
        let gouge = std::env::current_exe().unwrap().parent().unwrap().with_file_name("gouge");
        let ran =
            std::process::Command::new(gouge).args(["run", "scene.toml", "--out", "."]).current_dir(&folder).status();
        assert!(ran.expect("the gouge command is built: test with --workspace").success());
        let theirs = gouge::Heightmap::open(folder.path().join("depth.png")).unwrap();

        let mut screen = Screen::new([8, 8]);
        let ground = screen.spawn(Ground::new(field()));
        slab(&mut screen, joints.map(Transform::from_translation));
        settle(&mut screen);
        let ground = screen.app.world().get::<Ground>(ground).unwrap();
        let ours = |i: usize| {
            ground.depth([140 + i % 120, 170 + i / 120].map(|texel| (texel as f32 + 0.5) * 0.02 - 4.0)).unwrap()
        };
        let marked = theirs.samples().iter().filter(|&&depth| depth > 0.0).count();
        let differing =
            theirs.samples().iter().enumerate().filter(|&(i, depth)| (ours(i) - depth * 1e-4).abs() > 0.001).count();
        assert!(marked > 1500 && differing <= marked / 200, "{differing} of {marked} texels differ");
    }

    #[test]
    fn a_foot_outside_the_rest_bounds_prints_but_a_hidden_or_airborne_one_does_not() {
        let mut screen = Screen::new([8, 8]);
        screen.spawn(Ground::new(field()));
        slab(&mut screen, [Transform::from_xyz(3.0, 0.1, -3.0); 2]);
        slab(&mut screen, [Transform::from_xyz(0.0, TOP + 0.01, 0.0); 2]);
        let hidden = slab(&mut screen, [Transform::from_xyz(-2.0, 0.1, 0.0); 2]);
        screen.app.world_mut().entity_mut(hidden).insert(Visibility::Hidden);
        let crate_mesh = Mesh3d(screen.app.world_mut().add_asset(Cuboid::from_length(0.5)));
        screen.spawn((LeavesPrints, crate_mesh, Transform::from_xyz(4.0, 0.45, 2.0)));
        settle(&mut screen);
        for (x, z, expected) in [(3.0, -3.0, 0.2), (0.0, 0.0, 0.0), (-2.0, 0.0, 0.0), (3.9, 2.0, 0.1)] {
            assert!((depth(&mut screen.app, x, z).unwrap() - expected).abs() < 0.002, "at {x}, {z}");
        }
    }

    /// A trench along z from x = -0.8 to 0.8, 0.25 m deep.
    pub fn trenched() -> Ground {
        let mut ground = field();
        ground.press(&Shape::cuboid([0.8, 0.5, 3.0]), [0.0, 0.55, 0.0]).unwrap();
        ground.into()
    }

    pub const SIZE: [u32; 2] = [64, 16];

    pub fn overhead(ground: Ground, camera: impl Bundle) -> (Screen, Entity) {
        overhead_in(Screen::new(SIZE), ground, camera)
    }

    /// Looks down on x from -1.6 to 1.6, with a sun on the left that rises 1 in 3.
    pub fn overhead_in(mut screen: Screen, ground: Ground, camera: impl Bundle) -> (Screen, Entity) {
        screen.app.insert_resource(DirectionalLightShadowMap { size: 512 });
        let ground = screen.spawn(ground);
        let scaling_mode = ScalingMode::Fixed { width: 3.2, height: 0.8 };
        let projection =
            Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() });
        let eye = Transform::from_xyz(0.0, 1.5, 0.0).looking_at(Vec3::ZERO, Vec3::NEG_Z);
        screen.spawn((Camera3d::default(), screen.target(), projection, eye, Tonemapping::None, Msaa::Off, camera));
        screen.spawn((
            DirectionalLight { illuminance: 6000.0, shadow_maps_enabled: true, ..default() },
            CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 3.0, ..default() }.build(),
            Transform::from_xyz(-3.0, 1.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y),
        ));
        (screen, ground)
    }

    /// Each column's mean red.
    pub fn columns(screen: &mut Screen) -> impl Fn(f32) -> u32 + use<> {
        screen.run(4);
        let picture = screen.picture();
        move |x| {
            (0..16).map(|y| u32::from(picture.as_rgba()[4 * (64 * y + ((x + 1.6) * 20.0) as usize)])).sum::<u32>() / 16
        }
    }

    /// The wall's shadow is 0.75 m long, so it ends at x = -0.05.
    pub fn assert_shadowed_trench(screen: &mut Screen) {
        let red = columns(screen);
        let (shade, floor, top) = ([-0.6, -0.25].map(&red), [0.15, 0.6].map(&red), [-1.2, 1.2].map(&red));
        let lit = floor.into_iter().chain(top).min().unwrap();
        assert!(shade.iter().all(|&shade| shade > 0 && shade * 3 < lit * 2), "{shade:?} {floor:?} {top:?}");
        assert!(floor[1] + 15 < top[1], "packed snow is darker: {floor:?} {top:?}");
    }

    #[test]
    fn a_trench_shades_its_own_floor_and_the_prepass_agrees() {
        // An undisplaced prepass would hide the floor, and leave it black.
        let (mut screen, _) = overhead(trenched(), (DepthPrepass, NormalPrepass, MotionVectorPrepass));
        assert_shadowed_trench(&mut screen);
    }

    #[test]
    fn a_trench_shades_its_own_floor_in_deferred_rendering() {
        let (mut screen, _) = overhead(trenched(), (DepthPrepass, DeferredPrepass));
        screen.app.insert_resource(DefaultOpaqueRendererMethod::deferred());
        assert_shadowed_trench(&mut screen);
    }

    const GAUGE: Handle<Shader> = bevy::asset::uuid_handle!("3d0f6b1e-77c2-4a59-b8e4-5a1c9e20d743");

    /// Shows the depth of prints as red.
    #[derive(Asset, AsBindGroup, Clone, Reflect)]
    struct Gauge {}

    impl Material for Gauge {
        fn fragment_shader() -> ShaderRef {
            GAUGE.into()
        }
    }

    #[test]
    fn a_material_on_another_mesh_reads_the_prints() {
        let source = "#import bevy_gouge::prints::gouge_surface
            #import bevy_pbr::forward_io::VertexOutput
            @fragment fn fragment(in: VertexOutput) -> @location(0) vec4f {
                return vec4(gouge_surface(in.world_position.xz, 0.0).pressed, 0.0, 0.0, 1.0);
            }";
        let plugin = GroundMaterialPlugin::<ExtendedMaterial<Gauge, Prints>>::default();
        let (mut screen, ground) = overhead_in(Screen::with(SIZE, |app| _ = app.add_plugins(plugin)), trenched(), ());
        let world = screen.app.world_mut();
        world.resource_mut::<Assets<Shader>>().insert(&GAUGE, Shader::from_wgsl(source, "gauge.wgsl")).unwrap();
        let material = world.add_asset(ExtendedMaterial { base: Gauge {}, extension: Prints::new(ground) });
        let sheet = world.add_asset(Plane3d::new(Vec3::Y, Vec2::splat(2.0)));
        screen.spawn((
            Mesh3d(sheet),
            MeshMaterial3d::<ExtendedMaterial<_, _>>(material),
            Transform::from_xyz(0.0, 1.0, 0.0),
        ));
        let red = columns(&mut screen);
        // 0.25 in sRGB is 137.
        assert!(red(0.0).abs_diff(137) <= 2 && red(1.2) == 0, "{} {}", red(0.0), red(1.2));
    }

    #[test]
    fn prints_are_drawn_again_after_a_lost_device() {
        let (mut screen, _) = overhead(trenched(), ());
        screen.app.insert_resource(RenderErrorHandler(|_, _, _| RenderErrorPolicy::Recover(default())));
        settle(&mut screen);
        let lost = screen.app.world().resource::<RenderDevice>().wgpu_device().clone();
        lost.destroy();
        _ = lost.poll(PollType::wait_indefinitely());
        screen.run(10);
        assert_shadowed_trench(&mut screen);
    }

    #[test]
    fn a_replaced_ground_is_drawn_and_a_despawned_one_frees_its_memory() {
        let (mut screen, ground) = overhead(field().into(), ());
        let red = columns(&mut screen);
        assert!(red(-0.5) > 100 && red(-0.5).abs_diff(red(1.2)) < 25, "{} {}", red(-0.5), red(1.2));
        screen.app.world_mut().entity_mut(ground).insert(trenched());
        assert_shadowed_trench(&mut screen);

        let held = |screen: &mut Screen| {
            settle(screen);
            let report = screen.app.world().resource::<RenderDevice>().wgpu_device().generate_allocator_report();
            let ours =
                report.unwrap().allocations.into_iter().filter(|allocation| allocation.name.starts_with("gouge"));
            ours.map(|allocation| allocation.size).sum::<u64>()
        };
        assert!(held(&mut screen) > 1 << 20);
        screen.app.world_mut().despawn(ground);
        assert_eq!(columns(&mut screen)(0.0), 0);
        assert_eq!(held(&mut screen), 0);
        let world = screen.app.world_mut();
        assert_eq!(world.query::<&Mesh3d>().iter(world).count(), 0);
    }
}
