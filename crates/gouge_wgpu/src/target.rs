//! What the host's render pass looks like.

use wgpu::{CompareFunction, TextureFormat};

use crate::device::{create, require_limits};
use crate::error::Refusal;

/// The attachments of the pass that a renderer will draw into. A colour format converts into it.
///
/// ```
/// use gouge_wgpu::{Target, wgpu::TextureFormat};
///
/// let target = Target::new(TextureFormat::Bgra8UnormSrgb).depth(TextureFormat::Depth32Float).reversed_depth().samples(4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Target {
    pub(crate) colour: TextureFormat,
    pub(crate) depth: Option<TextureFormat>,
    pub(crate) reversed: bool,
    pub(crate) samples: u32,
}

impl From<TextureFormat> for Target {
    fn from(colour: TextureFormat) -> Target {
        Target::new(colour)
    }
}

impl Target {
    /// A pass with one colour attachment, no depth and one sample. An sRGB or float format is given
    /// linear light, and any other is given sRGB values.
    pub fn new(colour: TextureFormat) -> Target {
        Target { colour, depth: None, reversed: false, samples: 1 }
    }

    /// The pass has a depth attachment of this format.
    pub fn depth(self, format: TextureFormat) -> Target {
        Target { depth: Some(format), ..self }
    }

    /// Nearer things have greater depth.
    pub fn reversed_depth(self) -> Target {
        Target { reversed: true, ..self }
    }

    /// The pass has this many samples a pixel.
    pub fn samples(self, samples: u32) -> Target {
        Target { samples, ..self }
    }

    /// The format of the colour attachment.
    pub fn colour_format(&self) -> TextureFormat {
        self.colour
    }

    /// The format of the depth attachment, if there is one.
    pub fn depth_format(&self) -> Option<TextureFormat> {
        self.depth
    }

    /// Whether nearer things have greater depth.
    pub fn is_depth_reversed(&self) -> bool {
        self.reversed
    }

    /// The samples a pixel.
    pub fn sample_count(&self) -> u32 {
        self.samples
    }

    /// Whether shaders should write linear light.
    pub(crate) fn is_linear(&self) -> bool {
        self.colour.is_srgb() || self.is_float()
    }

    /// Whether it can hold light brighter than white.
    pub(crate) fn is_float(&self) -> bool {
        use TextureFormat::{R16Float, R32Float, Rg11b10Ufloat, Rg16Float, Rg32Float, Rgba16Float, Rgba32Float};
        matches!(self.colour, R16Float | Rg16Float | Rgba16Float | R32Float | Rg32Float | Rgba32Float | Rg11b10Ufloat)
    }

    /// Makes pipelines for it. Only the device knows which formats and sample counts it can draw.
    pub(crate) fn create<T>(&self, device: &wgpu::Device, pipelines: impl FnOnce() -> T) -> Result<T, Refusal> {
        require_limits!(device,
            max_color_attachments: 1,
            max_color_attachment_bytes_per_sample: self.colour.target_pixel_byte_cost().unwrap_or(0),
        )?;
        let mut made = create(device, "a pipeline for this target", pipelines);
        if let Err(Refusal::Refused { cause, .. }) = &mut made {
            *cause = format!("{self:?}: {cause}");
        }
        made
    }

    /// The depth test that passes what is at least as near.
    pub(crate) fn nearer(&self) -> CompareFunction {
        if self.reversed { CompareFunction::GreaterEqual } else { CompareFunction::LessEqual }
    }

    /// A pipeline that draws over whatever is there, ignoring depth.
    pub(crate) fn overlay(
        &self,
        device: &wgpu::Device,
        label: &str,
        module: &wgpu::ShaderModule,
        layout: &wgpu::BindGroupLayout,
        topology: wgpu::PrimitiveTopology,
        constants: &[(&str, f64)],
    ) -> wgpu::RenderPipeline {
        self.blended(device, label, (module, layout, topology), self.is_linear(), CompareFunction::Always, constants)
    }

    /// A pipeline in premultiplied alpha that writes no depth. The entry points are `vertex` and `fragment`.
    pub(crate) fn blended(
        &self,
        device: &wgpu::Device,
        label: &str,
        (module, layout, topology): (&wgpu::ShaderModule, &wgpu::BindGroupLayout, wgpu::PrimitiveTopology),
        linear: bool,
        compare: CompareFunction,
        constants: &[(&str, f64)],
    ) -> wgpu::RenderPipeline {
        let constants = [&[("LINEAR", f64::from(linear))], constants].concat();
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: Some(&crate::binding::pipeline_layout(device, &[layout])),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: options.clone(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: self.depth.map(|format| depth_state(format, false, compare)),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("fragment"),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { blend, ..self.colour.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

pub(crate) fn depth_state(format: TextureFormat, write: bool, compare: CompareFunction) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(write),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}
