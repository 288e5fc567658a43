//! What soft ground asks of a device, whatever the level. What grows with a level is checked as it does.

use super::constants::LANES;
use super::draw::{grain, lod::Patch};
use super::surface::SurfaceUniform;
use super::update;
use crate::device::{require_limits, require_storage, require_uniform_slots, require_workgroups};
use crate::error::Refusal;

/// The buffers of a fixed size fit this, and so do enough pages to draw from.
const LEAST_STORAGE: u64 = 1 << 19;

pub(super) fn require_compute(device: &wgpu::Device) -> Result<(), Refusal> {
    crate::device::require_compute(device, "the renderers of soft ground")
}

pub(super) fn check(device: &wgpu::Device) -> Result<(), Refusal> {
    require_compute(device)?;
    // The update.
    require_limits!(device,
        max_storage_buffers_per_shader_stage: 6,
        max_storage_textures_per_shader_stage: 1,
        max_bindings_per_bind_group: 12,
    )?;
    require_workgroups(device, LANES, update::WORKGROUP_BYTES)?;
    require_storage(device, LEAST_STORAGE)?;
    // The lit pass.
    require_limits!(device,
        max_bind_groups: 3,
        max_sampled_textures_per_shader_stage: 8,
        max_samplers_per_shader_stage: 3,
        max_uniform_buffers_per_shader_stage: 3,
        max_uniform_buffer_binding_size: size_of::<SurfaceUniform>(),
        max_texture_dimension_2d: grain::SIDE,
        max_texture_array_layers: 2 * super::constants::MAX_TEXTURES,
        max_vertex_buffers: 1,
        max_vertex_attributes: 1,
        max_vertex_buffer_array_stride: size_of::<Patch>(),
        max_inter_stage_shader_variables: 4,
    )?;
    require_uniform_slots(device)
}
