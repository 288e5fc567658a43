//! Material extensions that read a ground's prints.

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

/// What a [`Ground`](crate::Ground) is drawn with by default. The base's colour multiplies the soil's.
pub type GroundMaterial = ExtendedMaterial<StandardMaterial, GroundLook>;

/// Lets a material on any mesh read a ground, with `#import bevy_gouge::prints::gouge_surface`.
/// It takes bindings 200 to 219, and changes no shader.
#[derive(Asset, Clone, Debug, Reflect)]
pub struct Prints {
    ground: Entity,
}

/// [`Prints`], with the shaders that displace a ground's own mesh and shade its soils, stains and water.
#[derive(Asset, Clone, Debug, Reflect)]
pub struct GroundLook {
    ground: Entity,
}

macro_rules! binds_a_ground {
    ($extension:ident) => {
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
                let bindings = renderers.get(self.ground).ok_or(AsBindGroupError::RetryNextUpdate)?.bindings();
                Ok(UnpreparedBindGroup {
                    bindings: BindingResources((FIRST_BINDING..).zip(bindings.map(own)).collect()),
                })
            }

            fn bind_group_layout_entries(_: &RenderDevice, _: bool) -> Vec<BindGroupLayoutEntry> {
                let visibility = ShaderStages::VERTEX_FRAGMENT;
                let entry = |(binding, ty)| BindGroupLayoutEntry { binding, visibility, ty, count: None };
                (FIRST_BINDING..).zip(hosted::binding_types()).map(entry).collect()
            }
        }
    };
}

binds_a_ground!(Prints);
binds_a_ground!(GroundLook);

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

pub(super) fn plugin(app: &mut App) {
    let prints = hosted::wgsl("#{MATERIAL_BIND_GROUP}", FIRST_BINDING);
    let sources = [
        (PRINTS, "prints", format!("#define_import_path bevy_gouge::prints\n{prints}")),
        (LOOK, "look", include_str!("look.wgsl").into()),
        (VERTEX, "vertex", include_str!("vertex.wgsl").into()),
        (FRAGMENT, "fragment", include_str!("fragment.wgsl").into()),
    ];
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for (handle, name, source) in sources {
        let shader = Shader::from_wgsl(source, format!("bevy_gouge/{name}.wgsl"));
        shaders.insert(&handle, shader).expect("a UUID is always a valid id");
    }
}
