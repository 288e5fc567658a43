//! The plugin's shaders as Bevy composes them. `scripts/check-shaders` has them written to a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use bevy::asset::uuid_handle;
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::pbr::{DefaultOpaqueRendererMethod, ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::{AsBindGroup, CachedPipelineState, PipelineCache, PipelineDescriptor};
use bevy::render::renderer::{RenderAdapter, RenderDevice};
use bevy::render::settings::WgpuSettings;
use bevy::shader::{ShaderCache, ShaderCacheSource, ShaderDefVal, ShaderRef, ValidateShader};
use bevy_gouge::prelude::*;
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::screen::{Screen, limited};

const LAVA: Handle<Shader> = uuid_handle!("5d0e6b1c-7f42-4c83-a9d6-0b3f8e27c514");

/// The material of the `custom_material` example.
#[derive(Asset, AsBindGroup, Clone, Reflect)]
struct Lava {
    #[uniform(100)]
    glow: LinearRgba,
}

impl MaterialExtension for Lava {
    fn fragment_shader() -> ShaderRef {
        LAVA.into()
    }
}

/// One shader, with the definitions of one pipeline.
type Variant = (AssetId<Shader>, Vec<ShaderDefVal>);

/// The plugin's shaders, and those that import any.
fn is_ours(shader: &Shader) -> bool {
    shader.path.contains("bevy_gouge") || shader.source.as_str().contains("bevy_gouge::")
}

/// Draws a ground forward, with prepasses, with the example's material, and deferred, all with shadows.
fn draw_every_way(device: WgpuSettings) -> Screen {
    let mut screen = Screen::on(device, [8, 8], |app| {
        app.add_plugins(GroundMaterialPlugin::<ExtendedMaterial<GroundMaterial, Lava>>::default());
    });
    let lava = Shader::from_wgsl(include_str!("../../examples/custom_material.wgsl"), "lava.wgsl");
    screen.app.world_mut().resource_mut::<Assets<Shader>>().insert(&LAVA, lava).unwrap();
    let above = Transform::from_xyz(0.5, 2.0, 0.5).looking_to(-Vec3::Y, Vec3::Z);
    screen.spawn((DirectionalLight { shadow_maps_enabled: true, ..default() }, above));
    let camera = screen.spawn((Camera3d::default(), screen.target(), Msaa::Off, Tonemapping::AcesFitted, above));
    let snow = || Ground::new(SoftGround::new([1.0, 1.0]).unwrap());

    let crust = screen.spawn(snow());
    let world = screen.app.world_mut();
    let base = GroundMaterial { base: default(), extension: GroundLook::new(crust) };
    let material = world
        .resource_mut::<Assets<ExtendedMaterial<GroundMaterial, Lava>>>()
        .add(ExtendedMaterial { base, extension: Lava { glow: LinearRgba::RED } });
    world.entity_mut(crust).insert(MeshMaterial3d(material));
    let bumpy: Handle<StandardMaterial> =
        world.add_asset(StandardMaterial { normal_map_texture: Some(default()), ..default() });
    let mut flooded = snow();
    flooded.set_water_level(Some(0.4)).unwrap();
    let forward = screen.spawn((flooded, MeshMaterial3d(bumpy)));
    screen.run(6);

    screen.app.world_mut().despawn(crust);
    screen.app.world_mut().entity_mut(camera).insert((DepthPrepass, NormalPrepass, MotionVectorPrepass));
    screen.run(4);

    screen.app.world_mut().despawn(forward);
    screen.app.world_mut().entity_mut(camera).remove::<NormalPrepass>().insert(DeferredPrepass);
    screen.app.insert_resource(DefaultOpaqueRendererMethod::deferred());
    screen.spawn(snow());
    screen.run(6);
    screen
}

/// Our shaders among the stages of the app's pipelines, all of which must have compiled.
fn variants(app: &App) -> Vec<Variant> {
    let shaders = app.world().resource::<Assets<Shader>>();
    let mut variants = Vec::new();
    for pipeline in app.sub_app(RenderApp).world().resource::<PipelineCache>().pipelines() {
        let stages = match &pipeline.descriptor {
            PipelineDescriptor::ComputePipelineDescriptor(compute) => vec![(&compute.shader, &compute.shader_defs)],
            PipelineDescriptor::RenderPipelineDescriptor(render) => {
                let fragment = render.fragment.iter().map(|fragment| (&fragment.shader, &fragment.shader_defs));
                fragment.chain([(&render.vertex.shader, &render.vertex.shader_defs)]).collect()
            }
        };
        for (shader, defs) in stages.into_iter().filter(|(shader, _)| shaders.get(*shader).is_some_and(is_ours)) {
            assert!(matches!(pipeline.state, CachedPipelineState::Ok(_)), "{:?}", pipeline.state);
            variants.push((shader.id(), defs.clone()));
        }
    }
    variants
}

/// A cache like the app's own, whose modules are WGSL after the settings that the script reads.
fn composer(app: &App) -> ShaderCache<String, ()> {
    let render_world = app.sub_app(RenderApp).world();
    let device = render_world.resource::<RenderDevice>();
    let downlevel = render_world.resource::<RenderAdapter>().get_downlevel_capabilities().flags;
    let mut cache = ShaderCache::new((), device.features(), downlevel, |_, source, validate| {
        let ShaderCacheSource::Naga(module) = source else { panic!("the shader was not composed") };
        let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).unwrap();
        let wgsl = naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty()).unwrap();
        let checked = u8::from(matches!(validate, ValidateShader::Enabled));
        Ok(format!("//! checks_bounds {checked}\n//! counts_loops {checked}\n{wgsl}"))
    });
    let buffers = device.limits().max_storage_buffers_per_shader_stage;
    for (id, shader) in app.world().resource::<Assets<Shader>>().iter() {
        let mut shader = shader.clone();
        shader.shader_defs.push(ShaderDefVal::UInt("AVAILABLE_STORAGE_BUFFER_BINDINGS".into(), buffers));
        cache.set_shader(id, shader);
    }
    cache
}

#[test]
fn every_branch_of_the_grounds_shaders_composes() {
    compose_every_branch("bevy", default());
}

#[test]
fn every_branch_composes_without_samplers() {
    compose_every_branch("bevy_unsampled", limited(default()));
}

#[cfg(feature = "2d")]
#[test]
fn the_lamp_examples_shader_composes() {
    let (screen, _) = crate::pixel_materials::covered(default(), include_str!("../../examples/lamp.wgsl"));
    let (app, variants) = (&screen.app, variants(&screen.app));
    let [(id, defs)] = &variants[..] else { panic!("{} pipelines use it", variants.len()) };
    let shaders = app.world().resource::<Assets<Shader>>().iter().map(|(_, shader)| shader.source.as_str());
    let sources = String::from_iter(shaders.filter(|source| source.contains("bevy_gouge::terrain")));
    let composed = composer(app).get(0, *id, defs).unwrap().to_string();
    export([("bevy_lamp.wgsl".into(), composed), ("bevy_lamp_sources.txt".into(), sources)]);
}

fn export(files: impl IntoIterator<Item = (String, String)>) {
    if let Some(folder) = std::env::var_os("GOUGE_EXPORT_SHADERS") {
        files.into_iter().for_each(|(name, text)| std::fs::write(Path::new(&folder).join(name), text).unwrap());
    }
}

fn compose_every_branch(prefix: &str, device: WgpuSettings) {
    let app = draw_every_way(device).app;
    let mut variants = variants(&app);
    // Bevy asks for this in the sun's shadow pass, where the device cannot turn depth clipping off.
    let is_shadow = |(_, defs): &&Variant| defs.contains(&"PREPASS_PIPELINE".into());
    let mut unclipped = variants.iter().find(is_shadow).expect("a shadow pass was drawn").clone();
    unclipped.1.push("UNCLIPPED_DEPTH_ORTHO_EMULATION".into());
    variants.push(unclipped);

    let (shaders, mut composer) = (app.world().resource::<Assets<Shader>>(), composer(&app));
    let (mut files, mut defined) = (BTreeMap::new(), BTreeSet::new());
    for (index, (id, defs)) in variants.iter().enumerate() {
        let name = Path::new(&shaders.get(*id).unwrap().path).file_stem().unwrap().display();
        files.insert(format!("{prefix}_{name}_{index}.wgsl"), composer.get(index, *id, defs).unwrap().to_string());
        let name_of = |def: &ShaderDefVal| match def {
            ShaderDefVal::Bool(name, _) | ShaderDefVal::Int(name, _) | ShaderDefVal::UInt(name, _) => name.clone(),
        };
        defined.extend(defs.iter().map(name_of));
    }
    for (index, (id, shader)) in shaders.iter().filter(|(_, shader)| is_ours(shader)).enumerate() {
        let source = shader.source.as_str();
        let is_used = source.contains("#define_import_path") || variants.iter().any(|(used, _)| *used == id);
        assert!(is_used, "no pipeline here uses {}", shader.path);
        for condition in source.lines().filter_map(|line| line.trim().strip_prefix("#ifdef ")) {
            assert!(defined.contains(condition), "no pipeline here defines {condition}, for {}", shader.path);
        }
        files.insert(format!("{prefix}_source_{index}.txt"), source.to_owned());
    }
    export(files);
}
