//! The ground's render pipelines. Each [`Variant`] has its own, so that a pixel pays nothing for what is not in use.

use super::lod::Patch;
use crate::binding;
use crate::device::create;
use crate::error::Refusal;
use crate::target::{Target, depth_state};

/// What the shaders are specialised for.
#[derive(Clone, Copy, Default)]
pub(super) struct Variant {
    /// The ground is anything but one snow, clean and dry.
    pub varied: bool,
    pub shadowed: bool,
    pub wireframe: bool,
}

impl Variant {
    const COUNT: usize = 8;

    fn index(self) -> usize {
        usize::from(self.varied) | usize::from(self.shadowed) << 1 | usize::from(self.wireframe) << 2
    }
}

pub(super) struct Pipelines {
    target: Target,
    shadow_format: wgpu::TextureFormat,
    module: wgpu::ShaderModule,
    layouts: [wgpu::PipelineLayout; 2],
    /// For each variant, made when it is first needed: lit, and depth alone.
    made: [Option<Result<[wgpu::RenderPipeline; 2], Refusal>>; Variant::COUNT],
    variant: Variant,
}

impl Pipelines {
    /// Only the lit pass has the last of `groups`.
    pub fn new(
        device: &wgpu::Device,
        module: wgpu::ShaderModule,
        target: Target,
        shadow_format: wgpu::TextureFormat,
        groups: [&wgpu::BindGroupLayout; 3],
    ) -> Pipelines {
        let layouts = [3, 2].map(|count| binding::pipeline_layout(device, &groups[..count]));
        Pipelines { target, shadow_format, module, layouts, made: Default::default(), variant: Variant::default() }
    }

    pub fn choose(&mut self, device: &wgpu::Device, variant: Variant) -> Result<(), Refusal> {
        self.variant = variant;
        let made = self.made[variant.index()].take().unwrap_or_else(|| self.make(device));
        self.made[variant.index()].insert(made).as_ref().map(drop).map_err(Refusal::clone)
    }

    pub fn get(&self, lit: bool) -> Option<&wgpu::RenderPipeline> {
        self.made[self.variant.index()].as_ref()?.as_ref().ok().map(|pair| &pair[usize::from(!lit)])
    }

    fn make(&self, device: &wgpu::Device) -> Result<[wgpu::RenderPipeline; 2], Refusal> {
        let Pipelines { target, shadow_format, module, layouts, variant, .. } = self;
        let constants = [
            ("TONE", f64::from(!target.is_float())),
            ("LINEAR", f64::from(target.is_linear())),
            ("VARIED", f64::from(variant.varied)),
            ("SHADOWED", f64::from(variant.shadowed)),
            ("WIREFRAME", f64::from(variant.wireframe)),
        ];
        let compilation_options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let colour = [Some(target.colour.into())];
        let lit = wgpu::RenderPipelineDescriptor {
            label: Some("gouge ground"),
            layout: Some(&layouts[0]),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: compilation_options.clone(),
                buffers: &[wgpu::VertexBufferLayout {
                    array_stride: size_of::<Patch>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &wgpu::vertex_attr_array![0 => Sint32x3],
                }],
            },
            // Nothing is culled, since a mirrored or left-handed view would turn the triangles over.
            primitive: Default::default(),
            depth_stencil: target.depth.map(|format| depth_state(format, true, target.nearer())),
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("fragment"),
                compilation_options,
                targets: &colour,
            }),
            multiview_mask: None,
            cache: None,
        };
        let depth_only = wgpu::RenderPipelineDescriptor {
            layout: Some(&layouts[1]),
            depth_stencil: Some(depth_state(*shadow_format, true, target.nearer())),
            multisample: Default::default(),
            fragment: None,
            ..lit.clone()
        };
        Ok([
            target.create(device, || device.create_render_pipeline(&lit))?,
            create(device, "a pipeline for this shadow format", || device.create_render_pipeline(&depth_only))?,
        ])
    }
}
