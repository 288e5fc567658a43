//! The mesh renderer's pipelines, and what is bound to them.

use gouge_harness::{fragment, layout, pipeline_layout, vertices_only};
use gouge_wgpu::wgpu::{self, CompareFunction as Compare, TextureFormat};

use super::mesh::Vertex;

pub const COLOUR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 3] {
    use wgpu::{BindingType as Type, BufferBindingType as Kind, SamplerBindingType as Sampler, ShaderStages as Stage};
    let data = |ty, has_dynamic_offset| Type::Buffer { ty, has_dynamic_offset, min_binding_size: None };
    let texture = |sample_type| Type::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let layout = |visibility, types: &[Type]| layout(device, visibility, types);
    let (depth, colour) = (wgpu::TextureSampleType::Depth, wgpu::TextureSampleType::Float { filterable: true });
    [
        layout(Stage::VERTEX, &[data(Kind::Uniform, true), data(Kind::Storage { read_only: true }, false)]),
        layout(Stage::FRAGMENT, &[data(Kind::Uniform, false), texture(depth), Type::Sampler(Sampler::Comparison)]),
        layout(Stage::FRAGMENT, &[texture(colour), Type::Sampler(Sampler::Filtering)]),
    ]
}

/// The lit, shadow, capture and sky pipelines.
pub fn pipelines(device: &wgpu::Device, layouts: &[wgpu::BindGroupLayout], samples: u32) -> [wgpu::RenderPipeline; 4] {
    let module = &device.create_shader_module(wgpu::include_wgsl!("mesh.wgsl"));
    let meshes = [
        wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4, 4 => Uint16x4, 5 => Float32x4
            ],
        },
        wgpu::VertexBufferLayout {
            array_stride: 16,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![6 => Float32x3, 7 => Uint32],
        },
    ];
    let targets = &[Some(COLOUR.into())];
    let pipeline = |vertex, buffers: &[_], shading: Option<&str>, groups: usize, compare| {
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            layout: Some(&pipeline_layout(device, &layouts[..groups])),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: shading.map_or(1, |_| samples), ..Default::default() },
            fragment: shading.map(|entry| fragment(module, Some(entry), targets)),
            ..vertices_only(module, Some(vertex), buffers)
        })
    };
    [
        pipeline("skin", &meshes, Some("lit"), 3, Compare::Greater),
        pipeline("skin", &meshes, None, 1, Compare::Greater),
        pipeline("skin", &meshes, None, 1, Compare::Less),
        pipeline("far_plane", &[], Some("sky"), 2, Compare::GreaterEqual),
    ]
}
