//! 2D materials that read a terrain's land.
//!
//! Bevy binds a material early in a frame, and only when it has changed. A terrain's buffers are brought
//! up to date later, and an edit may replace them. So a material starts out bound to no land, and
//! `rebind` gives it its terrain's buffers just before each frame is drawn.

use std::hash::Hash;
use std::marker::PhantomData;

use bevy::asset::uuid_handle;
use bevy::ecs::system::SystemParamItem;
use bevy::math::Affine2;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    AsBindGroup, AsBindGroupError, BindGroupEntry, BindGroupLayout, BindGroupLayoutEntry, BufferDescriptor,
    BufferUsages, OwnedBindingResource, PipelineCache, RenderPipelineDescriptor, ShaderStages,
    SpecializedMeshPipelineError, UnpreparedBindGroup,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::{Extract, Render, RenderApp, RenderSystems};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{
    AlphaMode2d, Material2d, Material2dKey, Material2dPipeline, Material2dPlugin, PreparedMaterial2d,
};
use gouge_wgpu::internal::{LOOKUP_BINDINGS, lookup_wgsl};
use gouge_wgpu::wgpu;

use super::draw::{self, Mirrors};

const TERRAIN: Handle<Shader> = uuid_handle!("6f1d0c52-8a47-4b0e-9d35-2c7e51a9b305");
/// The binding of `GougePlacing` in `material.wgsl`. The land's own follow it.
const PLACING: u32 = 200;
const PLACING_BYTES: u64 = 32;
/// In one stage: the land's two, and Bevy's list of meshes.
const STORAGE_BUFFERS: u32 = 3;

/// A 2D material of your own, whose shader can read a [`Terrain`](super::Terrain). It dereferences to yours,
/// and takes bindings 200 to 219. Add a [`TerrainMaterialPlugin`] for it.
///
/// ```wgsl
/// #import bevy_gouge::terrain::{gouge_to_pixels, gouge_is_solid}
///
/// let solid = gouge_is_solid(vec2i(floor(gouge_to_pixels(in.world_position.xy))));
/// ```
///
/// `gouge_to_pixels` takes a point of the world to the land's pixels. These take such a pixel as a `vec2i`:
///
/// | Function | Gives |
/// | --- | --- |
/// | `gouge_is_solid`, `gouge_is_indestructible` | A `bool` |
/// | `gouge_material` | Its id, or -1 where it is not solid. Needs [`readable_materials`](Self::readable_materials) |
/// | `gouge_colour`, `gouge_linear_colour` | A `vec4f`, in sRGB or linear light. Needs [`readable_colours`](Self::readable_colours) |
///
/// `gouge_size()` is the land's size. They all answer for the whole level, with this frame's edits.
#[derive(Asset, TypePath, Clone, Debug, Deref, DerefMut)]
#[must_use]
pub struct TerrainMaterial<M: Material2d> {
    #[deref]
    base: M,
    reads: Reads,
}

#[derive(Clone, Copy, Debug)]
struct Reads {
    terrain: Entity,
    materials: bool,
    colours: bool,
}

impl<M: Material2d> TerrainMaterial<M> {
    /// Lets `base` read the terrain on this entity, even if it is hidden. While there is none, it reads no land.
    pub fn new(terrain: Entity, base: M) -> Self {
        Self { base, reads: Reads { terrain, materials: false, colours: false } }
    }

    /// Whether it reads materials. They take 4 KiB of GPU memory for each square of 64 pixels that holds more than one.
    pub fn readable_materials(self, materials: bool) -> Self {
        Self { reads: Reads { materials, ..self.reads }, ..self }
    }

    /// Whether it reads colours. They take 16 KiB of GPU memory for each square of 64 pixels that holds more than one.
    pub fn readable_colours(self, colours: bool) -> Self {
        Self { reads: Reads { colours, ..self.reads }, ..self }
    }
}

fn can_read(device: &RenderDevice) -> bool {
    device.limits().max_storage_buffers_per_shader_stage >= STORAGE_BUFFERS
}

fn binding_types() -> impl Iterator<Item = (u32, wgpu::BindingType)> {
    let ty = wgpu::BufferBindingType::Uniform;
    let placing = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    (PLACING..).zip([placing].into_iter().chain(LOOKUP_BINDINGS))
}

impl<M: Material2d> AsBindGroup for TerrainMaterial<M> {
    type Data = M::Data;
    type Param = M::Param;

    fn label() -> &'static str {
        M::label()
    }

    fn bind_group_data(&self) -> M::Data {
        self.base.bind_group_data()
    }

    fn unprepared_bind_group(
        &self,
        layout: &BindGroupLayout,
        device: &RenderDevice,
        param: &mut SystemParamItem<'_, '_, M::Param>,
        _: bool,
    ) -> Result<UnpreparedBindGroup, AsBindGroupError> {
        if !can_read(device) {
            error_once!("a `TerrainMaterial` is not drawn: it needs {STORAGE_BUFFERS} storage buffers in a stage");
            return Err(AsBindGroupError::RetryNextUpdate);
        }
        let mut group = self.base.unprepared_bind_group(layout, device, param, true)?;
        // While the placing is all zeros, it can stand in for the land's buffers too, as a level with no pixels.
        let placing = device.create_buffer(&BufferDescriptor {
            label: Some("gouge placing"),
            size: PLACING_BYTES,
            usage: BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        group
            .bindings
            .extend(binding_types().map(|(binding, _)| (binding, OwnedBindingResource::Buffer(placing.clone()))));
        Ok(group)
    }

    fn bind_group_layout_entries(device: &RenderDevice, _: bool) -> Vec<BindGroupLayoutEntry> {
        let mut entries = M::bind_group_layout_entries(device, true);
        if can_read(device) {
            let visibility = ShaderStages::VERTEX_FRAGMENT;
            entries.extend(binding_types().map(|(binding, ty)| BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            }));
        }
        entries
    }
}

impl<M: Material2d> Material2d for TerrainMaterial<M> {
    fn vertex_shader() -> ShaderRef {
        M::vertex_shader()
    }

    fn fragment_shader() -> ShaderRef {
        M::fragment_shader()
    }

    fn depth_bias(&self) -> f32 {
        self.base.depth_bias()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        self.base.alpha_mode()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        Material2dKey { mesh_key, bind_group_data }: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        M::specialize(descriptor, layout, Material2dKey { mesh_key, bind_group_data })
    }
}

/// Takes the place of `Material2dPlugin`, for a [`TerrainMaterial<M>`]. Add it after [`GougePlugin`](crate::GougePlugin).
pub struct TerrainMaterialPlugin<M>(PhantomData<M>);

impl<M> Default for TerrainMaterialPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: Material2d<Data: Eq + Hash + Clone>> Plugin for TerrainMaterialPlugin<M> {
    fn build(&self, app: &mut App) {
        let Some(render) = app.get_sub_app_mut(RenderApp) else { return };
        render
            .insert_resource(Readers::<M>(Vec::new()))
            .add_systems(ExtractSchedule, extract::<M>.after(draw::extract))
            .add_systems(Render, rebind::<M>.in_set(RenderSystems::PrepareBindGroups));
        app.add_plugins(Material2dPlugin::<TerrainMaterial<M>>::default());

        let source = include_str!("material.wgsl").to_owned() + &lookup_wgsl("#{MATERIAL_BIND_GROUP}", PLACING + 1);
        let shader = Shader::from_wgsl(source, "bevy_gouge/terrain.wgsl");
        app.world_mut().resource_mut::<Assets<Shader>>().insert(&TERRAIN, shader).expect("a UUID is always a valid id");
    }
}

/// Each material of one type, and the terrain that it reads.
#[derive(Resource)]
struct Readers<M: Material2d>(Vec<(AssetId<TerrainMaterial<M>>, Entity)>);

fn extract<M: Material2d>(
    mut readers: ResMut<Readers<M>>,
    mut mirrors: ResMut<Mirrors>,
    materials: Extract<Res<Assets<TerrainMaterial<M>>>>,
) {
    readers.0.clear();
    for (id, material) in materials.iter() {
        let Reads { terrain, materials, colours } = material.reads;
        mirrors.make_readable(terrain, materials, colours);
        readers.0.push((id, terrain));
    }
}

fn rebind<M: Material2d>(
    (readers, mirrors): (Res<Readers<M>>, Res<Mirrors>),
    mut materials: ResMut<RenderAssets<PreparedMaterial2d<TerrainMaterial<M>>>>,
    (pipeline, cache): (Res<Material2dPipeline<TerrainMaterial<M>>>, Res<PipelineCache>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    for &(id, terrain) in &readers.0 {
        let Some(material) = materials.get_mut(id) else { continue };
        let mut ours = material.bindings.iter_mut().filter_map(|(binding, resource)| match resource {
            OwnedBindingResource::Buffer(buffer) if binding_types().any(|(own, _)| own == *binding) => Some(buffer),
            _ => None,
        });
        let Some(placing) = ours.next() else { continue };

        let land = mirrors.land(terrain).and_then(|land| {
            land.inspect_err(|error| error_once!("a material cannot read the terrain of {terrain}: {error}")).ok()
        });
        let pixels_from_world = land.map_or(Affine2::ZERO, |(_, pixels_from_world)| pixels_from_world);
        queue.write_buffer(placing, 0, pixels_from_world.to_cols_array().map(f32::to_le_bytes).as_flattened());

        let mut is_stale = false;
        for (index, bound) in ours.enumerate() {
            let due: &wgpu::Buffer = land.map_or(&**placing, |(buffers, _)| &buffers[index]);
            if **bound != *due {
                (*bound, is_stale) = (due.clone().into(), true);
            }
        }
        if is_stale {
            let bindings = material.bindings.iter();
            let entries =
                bindings.map(|(binding, own)| BindGroupEntry { binding: *binding, resource: own.get_binding() });
            let layout = cache.get_bind_group_layout(&pipeline.material2d_layout);
            material.bind_group = device.create_bind_group(M::label(), &layout, &Vec::from_iter(entries));
        }
    }
}
