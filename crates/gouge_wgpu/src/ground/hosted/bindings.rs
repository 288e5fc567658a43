//! What an engine's material binds to read the ground, and the WGSL that reads it.

use crate::device::first_lacking;
use crate::error::Refusal;
use crate::ground::bindings::{PATTERNS, Row, SURFACE, UNSAMPLED, declare};
use crate::ground::{constants, draw, surface};
use crate::shader;

/// Sampled textures in a stage that hold an engine's fullest view, its standard material and our seven.
const AMPLE_TEXTURES: u32 = 33;
/// Our two, and an engine's meshes and clustered lights.
const STORAGE_BUFFERS: u64 = 6;
/// The table, the surfaces and the maps, where none is sampled.
const STORAGE_TEXTURES: u64 = 3;

/// Whether a material on such a device reads the ground through samplers.
pub fn is_sampled(limits: &wgpu::Limits) -> bool {
    limits.max_sampled_textures_per_shader_stage >= AMPLE_TEXTURES
}

/// Whether a material on such a device can read the ground at all.
pub(super) fn check(limits: &wgpu::Limits) -> Result<(), Refusal> {
    let textures = if is_sampled(limits) { 0 } else { STORAGE_TEXTURES };
    first_lacking(&[
        ("max_storage_buffers_per_shader_stage", STORAGE_BUFFERS, limits.max_storage_buffers_per_shader_stage.into()),
        ("max_storage_textures_per_shader_stage", textures, limits.max_storage_textures_per_shader_stage.into()),
    ])
}

fn rows(sampled: bool) -> Vec<Row> {
    if sampled { [SURFACE, PATTERNS].concat() } else { UNSAMPLED.to_vec() }
}

/// The type of each binding, in order. A device that could not make their layout has none.
pub fn binding_types(limits: &wgpu::Limits) -> Vec<wgpu::BindingType> {
    check(limits).map_or(Vec::new(), |()| rows(is_sampled(limits)).into_iter().map(|(_, ty, _)| ty).collect())
}

/// The surface, its patches' vertices and its look, with bindings numbered from `first`.
pub fn wgsl(sampled: bool, group: &str, first: u32) -> String {
    let declarations = declare(&rows(sampled), group, first);
    let pieces: &[&str] = match sampled {
        true => &[&declarations, surface::SOURCE, draw::grain::SOURCE, draw::SHARED],
        false => &[&declarations, surface::UNSAMPLED_SOURCE, draw::SHARED],
    };
    shader::wgsl(&[constants::SURFACE], pieces)
}
