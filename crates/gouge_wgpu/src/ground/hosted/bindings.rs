//! What an engine's material binds to read the ground, and the WGSL that reads it.

use super::unsampled::{self, Unsampled};
use crate::GroundRenderer;
use crate::binding::{READ, SAMPLER, UNIFORM};
use crate::device::first_lacking;
use crate::error::Refusal;
use crate::ground::{draw, surface};

/// Sampled textures in a stage that hold an engine's fullest view, its standard material and our six.
const AMPLE_TEXTURES: u32 = 32;
/// Our two, and an engine's meshes and clustered lights.
const STORAGE_BUFFERS: u64 = 6;
/// Bindings are numbered below this.
const NUMBERS: u32 = 12;

/// One of the resources that [`wgsl`] reads.
#[expect(missing_docs, reason = "each variant is its type")]
pub enum Binding {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

/// Whether a material on such a device reads the ground through samplers.
pub fn is_sampled(limits: &wgpu::Limits) -> bool {
    limits.max_sampled_textures_per_shader_stage >= AMPLE_TEXTURES
}

/// Whether a material on such a device can read the ground at all.
pub(super) fn check(limits: &wgpu::Limits) -> Result<(), Refusal> {
    let textures = if is_sampled(limits) { 0 } else { unsampled::TEXTURES.len() as u64 };
    first_lacking(&[
        ("max_storage_buffers_per_shader_stage", STORAGE_BUFFERS, limits.max_storage_buffers_per_shader_stage.into()),
        ("max_storage_textures_per_shader_stage", textures, limits.max_storage_textures_per_shader_stage.into()),
    ])
}

/// The numbers and types of [`Hosted::bindings`](super::Hosted::bindings). A device that could not
/// make their layout has none.
pub fn binding_types(limits: &wgpu::Limits) -> Vec<(u32, wgpu::BindingType)> {
    if check(limits).is_err() {
        Vec::new()
    } else if is_sampled(limits) {
        (0..).zip(surface::BINDINGS.into_iter().chain([draw::grain::LAYERS, SAMPLER])).collect()
    } else {
        [(0, UNIFORM), (7, UNIFORM), (9, READ)].into_iter().chain((1..).zip(unsampled::TEXTURES)).collect()
    }
}

/// The surface, its patches' vertices and its look, with bindings numbered from `first`.
pub fn wgsl(sampled: bool, group: &str, first: u32) -> String {
    let grain = "@group(0) @binding(10) var gouge_grain: texture_2d_array<f32>;\n\
                 @group(0) @binding(11) var gouge_grain_sampler: sampler;\n";
    let source = match sampled {
        true => [surface::SOURCE, grain, draw::grain::SOURCE, draw::SHARED].concat(),
        false => [surface::UNSAMPLED_SOURCE, draw::SHARED].concat(),
    };
    let source = crate::shader::wgsl(&[crate::ground::constants::SURFACE], &[&source]);
    (0..NUMBERS).rev().fold(source, |source, i| {
        source.replace(&format!("@group(0) @binding({i})"), &format!("@group({group}) @binding({})", first + i))
    })
}

pub(super) fn bindings(renderer: &GroundRenderer, unsampled: Option<&Unsampled>) -> Vec<(u32, Binding)> {
    let GroundRenderer { surface, level, drawer, .. } = renderer;
    let mut bindings = vec![
        (0, Binding::Buffer(surface.uniform.clone())),
        (2, Binding::Texture(level.store.surfaces.clone())),
        (7, Binding::Buffer(level.fields.soils.soils.clone())),
        (9, Binding::Buffer(surface.stains.clone())),
    ];
    if let Some(Unsampled { table, maps, .. }) = unsampled {
        bindings.extend([(1, Binding::Texture(table.clone())), (3, Binding::Texture(maps.clone()))]);
        return bindings;
    }
    let (grain, tiled) = drawer.grain();
    bindings.extend([
        (1, Binding::Buffer(level.store.table.clone())),
        (3, Binding::Texture(level.fields.bare.clone())),
        (4, Binding::Texture(level.fields.layer.clone())),
        (5, Binding::Texture(level.fields.slopes.clone())),
        (6, Binding::Sampler(surface.sampler.clone())),
        (8, Binding::Texture(level.fields.soils.shares.clone())),
        (10, Binding::Texture(grain.clone())),
        (11, Binding::Sampler(tiled.clone())),
    ]);
    bindings
}
