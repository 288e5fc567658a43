//! The ground's render pipelines. Each [`Variant`] has its own, so that a pixel pays nothing for what is not in use.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::lod::Patch;
use crate::binding;
use crate::device::create;
use crate::error::Refusal;
use crate::target::{Target, depth_state};

/// What the shaders are specialised for.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    /// The ground is anything but one snow, clean and dry.
    pub varied: bool,
    pub textured: bool,
    pub shadowed: bool,
    pub wireframe: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pass {
    Lit,
    Depth,
    /// The surface of the water near a focus, which is blended over its bed.
    Water,
}

/// One set, which siblings share. Each pipeline is made when it is first needed.
pub(super) struct Pipelines {
    target: Target,
    shadow_format: wgpu::TextureFormat,
    module: wgpu::ShaderModule,
    layouts: [wgpu::PipelineLayout; 2],
    made: Mutex<FxHashMap<(Pass, Variant), Result<wgpu::RenderPipeline, Refusal>>>,
}

impl Pipelines {
    /// The depth pass lacks the last of `groups`.
    pub fn new(
        device: &wgpu::Device,
        module: wgpu::ShaderModule,
        target: Target,
        shadow_format: wgpu::TextureFormat,
        groups: [&wgpu::BindGroupLayout; 3],
    ) -> Pipelines {
        let layouts = [3, 2].map(|count| binding::pipeline_layout(device, &groups[..count]));
        Pipelines { target, shadow_format, module, layouts, made: Mutex::default() }
    }

    pub fn get(&self, device: &wgpu::Device, pass: Pass, variant: Variant) -> Result<wgpu::RenderPipeline, Refusal> {
        // Each leaves out what its pass does not read.
        let variant = match pass {
            Pass::Lit => variant,
            Pass::Depth => Variant { varied: variant.varied, ..Variant::default() },
            Pass::Water => Variant { shadowed: variant.shadowed, ..Variant::default() },
        };
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        made.entry((pass, variant)).or_insert_with(|| self.make(device, pass, variant)).clone()
    }

    fn make(&self, device: &wgpu::Device, pass: Pass, variant: Variant) -> Result<wgpu::RenderPipeline, Refusal> {
        let Pipelines { target, shadow_format, module, layouts, .. } = self;
        let constants = [
            ("TONE", f64::from(!target.is_float())),
            ("LINEAR", f64::from(target.is_linear())),
            ("VARIED", f64::from(variant.varied)),
            ("TEXTURED", f64::from(variant.textured)),
            ("SHADOWED", f64::from(variant.shadowed)),
            ("WIREFRAME", f64::from(variant.wireframe)),
        ];
        let compilation_options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let (vertex, fragment, blend) = match pass {
            Pass::Water => ("water_vertex", "water_fragment", Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            _ => ("vertex", "fragment", None),
        };
        let colour = [Some(wgpu::ColorTargetState { blend, ..target.colour.into() })];
        let lit = wgpu::RenderPipelineDescriptor {
            label: Some("gouge ground"),
            layout: Some(&layouts[0]),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: compilation_options.clone(),
                buffers: &[wgpu::VertexBufferLayout {
                    array_stride: size_of::<Patch>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &wgpu::vertex_attr_array![0 => Sint32x3],
                }],
            },
            // Nothing is culled, since a mirrored or left-handed view would turn the triangles over.
            primitive: Default::default(),
            // Water writes depth too, so what a game draws afterwards is hidden by it, and not drawn over it.
            depth_stencil: target.depth.map(|format| depth_state(format, true, target.nearer())),
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options,
                targets: &colour,
            }),
            multiview_mask: None,
            cache: None,
        };
        if pass != Pass::Depth {
            return target.create(device, || device.create_render_pipeline(&lit));
        }
        let depth_only = wgpu::RenderPipelineDescriptor {
            layout: Some(&layouts[1]),
            depth_stencil: Some(depth_state(*shadow_format, true, target.nearer())),
            multisample: Default::default(),
            fragment: None,
            ..lit
        };
        create(device, "a pipeline for this shadow format", || device.create_render_pipeline(&depth_only))
    }
}
