//! Material extensions that read a ground's prints.

use std::cell::Cell;

use bevy::asset::uuid_handle;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::SRes;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, AsBindGroupError, BindGroupLayout, BindGroupLayoutEntry, BindingResources, OwnedBindingResource,
    SamplerBindingType, ShaderStages, TextureViewDimension, UnpreparedBindGroup,
};
use bevy::render::renderer::RenderDevice;
use bevy::shader::ShaderRef;
use gouge_wgpu::internal::hosted::{self, Binding};

use super::render::Renderers;

/// Clear of `StandardMaterial`'s bindings, and of the 100 and up that extensions use by custom.
const FIRST_BINDING: u32 = 200;

const PRINTS: Handle<Shader> = uuid_handle!("6f1d0c52-8a47-4b0e-9d35-2c7e51a9b301");
const LOOK: Handle<Shader> = uuid_handle!("6f1d0c52-8a47-4b0e-9d35-2c7e51a9b302");
const VERTEX: Handle<Shader> = uuid_handle!("6f1d0c52-8a47-4b0e-9d35-2c7e51a9b303");
const FRAGMENT: Handle<Shader> = uuid_handle!("6f1d0c52-8a47-4b0e-9d35-2c7e51a9b304");
const WATER: Handle<Shader> = uuid_handle!("6f1d0c52-8a47-4b0e-9d35-2c7e51a9b305");

/// What a [`Ground`](crate::Ground) is drawn with by default. The base's colour multiplies the soil's.
pub type GroundMaterial = ExtendedMaterial<StandardMaterial, GroundLook>;

/// Lets a material on any mesh read a ground, with `#import bevy_gouge::prints::gouge_surface`.
/// It takes bindings 200 to 219, and changes no shader.
#[derive(Asset, Clone, Debug, Reflect)]
pub struct Prints {
    ground: Entity,
}

/// [`Prints`], with the shaders that displace a ground's own mesh and shade its soils, stains and water.
/// As a ground's `MeshMaterial3d` it draws that ground, whichever it was made for.
#[derive(Asset, Debug, Reflect)]
pub struct GroundLook {
    ground: Entity,
}

pub(super) type WaterMaterial = ExtendedMaterial<StandardMaterial, WaterLook>;

/// The surface of a ground's water near a focus, which can be seen through.
#[derive(Asset, Clone, Debug, Reflect)]
pub(super) struct WaterLook {
    ground: Entity,
}

thread_local! {
    /// During [`refit`]: the ground that a cloned [`GroundLook`] is for, and whether any was for another.
    static REFIT: Cell<Option<(Entity, bool)>> = const { Cell::new(None) };
}

impl Clone for GroundLook {
    fn clone(&self) -> GroundLook {
        let Some((ground, differed)) = REFIT.get() else { return GroundLook::new(self.ground) };
        REFIT.set(Some((ground, differed || self.ground != ground)));
        GroundLook::new(ground)
    }
}

/// A copy of a material for this ground, if it was made for another. A game's material may hold its
/// [`GroundLook`] at any depth, and `Clone` is the one trait of a `Material` that reaches it.
pub(super) fn refit<M: Material>(material: &M, ground: Entity) -> Option<M> {
    REFIT.set(Some((ground, false)));
    let copy = material.clone();
    REFIT.take().is_some_and(|(_, differed)| differed).then_some(copy)
}

macro_rules! binds_a_ground {
    ($extension:ident, $find:ident) => {
        impl $extension {
            /// For the [`Ground`](crate::Ground) on this entity. Nothing is drawn until it has one.
            pub fn new(ground: Entity) -> Self {
                Self { ground }
            }
        }

        impl AsBindGroup for $extension {
            type Data = ();
            type Param = SRes<Renderers>;

            fn label() -> &'static str {
                "gouge ground"
            }

            fn bind_group_data(&self) {}

            fn unprepared_bind_group(
                &self,
                _: &BindGroupLayout,
                _: &RenderDevice,
                renderers: &mut SystemParamItem<'_, '_, Self::Param>,
                _: bool,
            ) -> Result<UnpreparedBindGroup, AsBindGroupError> {
                let bindings = renderers.$find(self.ground).ok_or(AsBindGroupError::RetryNextUpdate)?.bindings();
                let owned = (FIRST_BINDING..).zip(bindings.into_iter().map(own));
                Ok(UnpreparedBindGroup { bindings: BindingResources(owned.collect()) })
            }

            fn bind_group_layout_entries(device: &RenderDevice, _: bool) -> Vec<BindGroupLayoutEntry> {
                let visibility = ShaderStages::VERTEX_FRAGMENT;
                let entry = |(binding, ty)| BindGroupLayoutEntry { binding, visibility, ty, count: None };
                (FIRST_BINDING..).zip(hosted::binding_types(&device.limits())).map(entry).collect()
            }
        }
    };
}

binds_a_ground!(Prints, get_or_report);
binds_a_ground!(GroundLook, get);
binds_a_ground!(WaterLook, get);

fn own(binding: Binding) -> OwnedBindingResource {
    match binding {
        Binding::Buffer(buffer) => OwnedBindingResource::Buffer(buffer.into()),
        Binding::Texture(view) => OwnedBindingResource::TextureView(TextureViewDimension::D2, view.into()),
        Binding::Sampler(sampler) => OwnedBindingResource::Sampler(SamplerBindingType::Filtering, sampler.into()),
    }
}

impl MaterialExtension for Prints {}

impl MaterialExtension for GroundLook {
    fn vertex_shader() -> ShaderRef {
        VERTEX.into()
    }

    fn prepass_vertex_shader() -> ShaderRef {
        VERTEX.into()
    }

    fn deferred_vertex_shader() -> ShaderRef {
        VERTEX.into()
    }

    fn fragment_shader() -> ShaderRef {
        FRAGMENT.into()
    }

    fn deferred_fragment_shader() -> ShaderRef {
        FRAGMENT.into()
    }
}

impl MaterialExtension for WaterLook {
    fn vertex_shader() -> ShaderRef {
        WATER.into()
    }

    fn fragment_shader() -> ShaderRef {
        WATER.into()
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}

fn insert_shader(shaders: &mut Assets<Shader>, handle: &Handle<Shader>, name: &str, source: String) {
    let shader = Shader::from_wgsl(source, format!("bevy_gouge/{name}.wgsl"));
    shaders.insert(handle, shader).expect("a UUID is always a valid id");
}

/// How the prints are bound depends on the device, and the one that follows a lost one may differ.
fn write_prints_shader(
    device: Res<RenderDevice>,
    mut shaders: ResMut<Assets<Shader>>,
    mut written: Local<Option<bool>>,
) {
    let sampled = hosted::is_sampled(&device.limits());
    if written.replace(sampled) != Some(sampled) {
        let prints = hosted::wgsl(sampled, "#{MATERIAL_BIND_GROUP}", FIRST_BINDING);
        insert_shader(&mut shaders, &PRINTS, "prints", format!("#define_import_path bevy_gouge::prints\n{prints}"));
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, write_prints_shader.run_if(resource_exists_and_changed::<RenderDevice>));
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    insert_shader(&mut shaders, &WATER, "water", include_str!("water.wgsl").into());
    insert_shader(&mut shaders, &LOOK, "look", include_str!("look.wgsl").into());
    insert_shader(&mut shaders, &VERTEX, "vertex", include_str!("vertex.wgsl").into());
    insert_shader(&mut shaders, &FRAGMENT, "fragment", include_str!("fragment.wgsl").into());
}
