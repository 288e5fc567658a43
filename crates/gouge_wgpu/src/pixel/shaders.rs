//! The shaders of pixel terrain, which any number of renderers can share.

use wgpu::ShaderStages;

use super::planes::{PLANE_CONSTANTS, PLANE_WGSL};
use super::scatter::Scatter;
use super::store::{LAYER_ROWS, LEAST_LAYERS, TEXTURE_BINDING, TEXTURE_CONSTANTS};
use super::view::MAX_VIEWS;
use crate::binding::{self, READ, UNIFORM_SLOT, UNIFORM_STRIDE};
use crate::device::{create, has_storage, require_limits, require_uniform_slots};
use crate::error::Refusal;
use crate::shader::{Constant, Shader};

const FILTERS: &[Constant] =
    &[Constant::U32("ROUNDED", Filter::Rounded as u32), Constant::U32("SNAPPED", Filter::Snapped as u32)];

const DRAWING: &str = concat!(
    include_str!("../colour.wgsl"),
    include_str!("draw.wgsl"),
    include_str!("mix.wgsl"),
    include_str!("taps.wgsl")
);

pub(super) const DRAW: Shader = Shader {
    choices: &[("FILTER", Filter::ALL.len())],
    ..Shader::new("gouge pixels", &[DRAWING, PLANE_WGSL, include_str!("buffers.wgsl")])
        .with(&[PLANE_CONSTANTS, FILTERS])
};

pub(super) const DRAW_FROM_TEXTURES: Shader = Shader {
    label: "gouge pixels from textures",
    pieces: &[DRAWING, include_str!("planes.wgsl"), include_str!("textures.wgsl")],
    constants: &[PLANE_CONSTANTS, FILTERS, TEXTURE_CONSTANTS],
    ..DRAW
};

/// Room for a uniform for each view.
pub(super) const UNIFORM_BYTES: u64 = MAX_VIEWS as u64 * UNIFORM_STRIDE as u64;

/// How texels become screen pixels.
#[derive(Clone, Copy)]
pub(crate) enum Filter {
    /// A screen pixel is the mean of the texels under it, by area. It suits any view.
    Averaged,
    /// Magnified, with a smooth outline.
    Rounded,
    /// Each screen pixel lies in one texel of the land and one of the background.
    Snapped,
}

impl Filter {
    pub const ALL: [Filter; 3] = [Filter::Averaged, Filter::Rounded, Filter::Snapped];

    /// A pipeline for each, from its constants. All are made at once, since a pan or a zoom can call
    /// for another in any frame, and compiling it then would stall that frame.
    pub fn pipelines(make: impl Fn(&[(&str, f64)]) -> wgpu::RenderPipeline) -> [wgpu::RenderPipeline; 3] {
        Filter::ALL.map(|filter| make(&[("FILTER", f64::from(filter as u8))]))
    }
}

pub(crate) struct Shaders {
    pub layout: wgpu::BindGroupLayout,
    pub draw: wgpu::ShaderModule,
    pub(super) scatter: Scatter,
}

impl Shaders {
    pub fn new(device: &wgpu::Device) -> Result<Shaders, Refusal> {
        let (shader, store) = if has_storage(device) {
            require_limits!(device, max_storage_buffers_per_shader_stage: 2)?;
            (DRAW, READ)
        } else {
            require_limits!(device,
                max_sampled_textures_per_shader_stage: 2,
                max_texture_dimension_2d: LAYER_ROWS,
                max_texture_array_layers: LEAST_LAYERS,
            )?;
            (DRAW_FROM_TEXTURES, TEXTURE_BINDING)
        };
        require_limits!(device,
            max_uniform_buffers_per_shader_stage: 1,
            max_bind_groups: 1,
            max_bindings_per_bind_group: 3,
            max_inter_stage_shader_variables: 1,
            max_buffer_size: UNIFORM_BYTES,
        )?;
        require_uniform_slots(device)?;
        let bindings = [
            (ShaderStages::VERTEX_FRAGMENT, UNIFORM_SLOT),
            (ShaderStages::FRAGMENT, store),
            (ShaderStages::FRAGMENT, store),
        ];
        create(device, DRAW.label, || Shaders {
            layout: binding::layout(device, "gouge pixels", &bindings),
            draw: shader.compile(device),
            scatter: Scatter::new(device),
        })
    }
}
